"""The steps that a run takes: the plan's, or those that the user names."""

import posixpath
import shlex

from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.facts.plan import PlanStep
from reprolens.sandbox.options import RunOptions

_STARTED_BY = {
    "python": "python",
    "r": "Rscript",
    "julia": "julia",
    "matlab": "octave --no-gui",
    "stata": "stata -b do",
}
_ASKED = "The user asked for it."


def steps_to_run(facts: Facts, options: RunOptions) -> list[PlanStep]:
    if not (options.commands or options.only):
        return list(facts.project.plan.steps)
    steps = [
        PlanStep(path=line, kind="command", language="shell", command=line, reason=_ASKED)
        for line in options.commands
    ]
    for path in map(posixpath.normpath, options.only):
        steps += [step for step in facts.project.plan.steps if step.path == path] or [_alone(facts, path)]
    return steps


def _alone(facts: Facts, path: str) -> PlanStep:
    if not (script := facts.script_at.get(path)):
        raise ReprolensError(f"{path} is not a readable script or notebook of the artifact.")
    folder, name = posixpath.split(path)
    command = f"{_STARTED_BY.get(script.language, 'bash')} {shlex.quote(f'./{name}')}"
    return PlanStep(
        path=path,
        kind="notebook" if script.notebook else "script",
        language=script.language,
        command="" if script.notebook else command,
        folder=folder,
        reason=_ASKED,
    )


def is_knitted(step: PlanStep) -> bool:
    return not step.command and step.language == "r" and not step.path.lower().endswith(".ipynb")


def files_of(steps: list[PlanStep]) -> list[str]:
    """The scripts and notebooks that the steps are known to start."""
    paths = (path for step in steps for path in (step.path, *(call.script for call in step.calls)))
    return list(dict.fromkeys(filter(None, paths)))


def needs(steps: list[PlanStep], facts: Facts) -> set[str]:
    """The languages, kernels and programs that the steps call for."""
    scripts = [facts.script_at[path] for path in files_of(steps) if path in facts.script_at]
    programs = {call.command.program for step in steps for call in step.calls}
    programs |= {command.program for script in scripts for command in script.commands}
    found = {step.language for step in steps} | {script.language for script in scripts}
    if found - {"python", "r", "julia", "matlab", "stata"} or not steps:
        # A shell command may start any of the artifact's scripts.
        programs |= {command.program for script in facts.scripts for command in script.commands}
        programs |= {word for step in steps if step.kind == "command" for word in step.command.split()}
        found.add("python")
    if programs & {"R", "Rscript"}:
        found.add("r")
    if programs & {"python", "python3"}:
        found.add("python")
    for step in steps:
        if step.language == "r" and not step.command:
            found.add("r-markdown" if is_knitted(step) else "r-notebook")
    return found | {
        f"program:{call.command.program}" for step in steps if step.command for call in step.calls
    }
