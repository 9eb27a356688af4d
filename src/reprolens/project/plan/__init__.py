"""Works out what a careful reader would run."""

import shlex

from reprolens.ecosystems.install_commands import read_installs
from reprolens.facts.code import Script
from reprolens.facts.plan import Call, InstallLine, Plan, PlanStep
from reprolens.facts.project import Readme
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.model.location import Location
from reprolens.project.programs import Programs
from reprolens.readers.paths import folder_of, name_of

_INTERPRETERS = {"python": "python", "r": "Rscript", "julia": "julia", "shell": "bash"}


def read_plan(readme: Readme, programs: Programs) -> Plan:
    steps = [
        _step(programs.scripts[run.target], run.command, folder_of(run.at.path), run.at)
        for run in readme.runs
        if run.target in programs.scripts and run.command and UNKNOWN not in "".join(run.command.words)
    ] or [
        _step(script, _started(script), folder_of(script.path), None)
        for script in programs.scripts.values()
        if script.notebook or (script.runs_at_top_level and not programs.is_upkeep(script.path))
    ]
    installs = [InstallLine(line, folder_of(line.at.path)) for line in readme.setup if read_installs([line])]
    called = frozenset(call.command.program for step in steps for call in step.calls)
    return Plan(tuple(steps), installs=tuple(installs), programs=called)


def _started(script: Script) -> Command:
    return Command((_INTERPRETERS.get(script.language, "bash"), name_of(script.path)), Location(script.path))


def _step(script: Script, command: Command, folder: str, at: Location | None) -> PlanStep:
    return PlanStep(
        path=script.path,
        kind="notebook" if script.notebook else "script",
        language=script.language,
        command="" if script.notebook else shlex.join(command.words),
        folder=folder,
        at=at,
        reason="The README says to run it." if at else "Nothing documents what to run.",
        calls=(Call(command, folder, script=script.path, arguments=command.words[2:]),),
    )
