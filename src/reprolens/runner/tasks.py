"""What to run, and how."""

import posixpath
import re
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.model.inventory import Inventory, Step
from reprolens.sandbox.options import RunOptions

_DOCUMENTS = (".ipynb", ".rmd", ".qmd")
_PROGRAMS = {
    "python": ("python",),
    "r": ("Rscript",),
    "shell": ("bash",),
    "julia": ("julia",),
    "matlab": ("octave", "--no-gui"),
}


class Task(Struct, frozen=True):
    name: str
    """A path, or a command that the user gave."""
    kind: Literal["entry_point", "notebook", "script"]
    language: str
    command: tuple[str, ...] = ()
    """Empty for a Jupyter notebook."""
    folder: str = ""
    after: tuple[str, ...] = ()
    unreadable: str = ""


def plan(facts: Facts, inventory: Inventory, options: RunOptions) -> list[Task]:
    scripts = {script.path: script for script in facts.scripts}
    if options.commands or options.only:
        steps = {step.path: step for step in inventory.steps}
        chosen = [posixpath.normpath(path) for path in options.only]
        for path in chosen:
            if path not in scripts:
                raise ReprolensError(f"{path} is not a readable script or notebook of the artifact.")
        given = [Task(line, "entry_point", "shell", ("bash", "-c", line)) for line in options.commands]
        return [*given, *(_task(scripts[path], steps.get(path)) for path in chosen)]
    tasks = []
    # Entry points are other ways to do the same work, the best first.
    spare = [step for step in inventory.steps if step.kind == "entry_point"][1:]
    for step in inventory.steps:
        if step in spare:
            continue
        if step.command and not step.path.lower().endswith(_DOCUMENTS):
            tasks.append(Task(step.path, step.kind, step.language, step.command, step.folder, step.after))
        elif step.path in scripts:
            task = _task(scripts[step.path], step)
            tasks.append(replace(task, kind="entry_point") if step.kind == "entry_point" else task)
    tasks += [
        Task(item.path, "notebook", "", unreadable=item.reason)
        for item in facts.unread
        if item.path.lower().endswith(".ipynb") and item.path in facts.own and item.path not in scripts
    ]
    if not tasks:
        # The inventory passes over a script that only imports and asserts.
        loose = [s for s in facts.scripts if not (s.has_tests or s.public_definitions or s.notebook)]
        return [_task(s, None) for s in loose if s.lines and "/" not in s.path and s.language in _PROGRAMS]
    if all(task.kind == "script" for task in tasks):
        return tasks
    # Beside an entry point or notebooks, a loose script runs only where one of those needs its output.
    needed: set[str] = set()
    for task in reversed(tasks):
        if task.kind != "script" or task.name in needed:
            needed.update(task.after)
    return [task for task in tasks if task.kind != "script" or task.name in needed]


def _task(script: Script, step: Step | None) -> Task:
    after = step.after if step else ()
    folder, name = posixpath.split(script.path)
    if name.lower().endswith(".ipynb"):
        return Task(script.path, "notebook", script.language, (), folder, after)
    if name.lower().endswith(_DOCUMENTS):
        command = ("Rscript", "/probes/kernel.R", "knit", f"./{name}")
        return Task(script.path, "notebook", script.language, command, folder, after)
    folder = step.folder if step else folder
    path = "./" + posixpath.relpath(f"/{script.path}", f"/{folder}")
    return Task(
        script.path, "script", script.language, (*_PROGRAMS.get(script.language, ()), path), folder, after
    )


def needs(tasks: list[Task], facts: Facts) -> set[str]:
    """The interpreters and kernels that the tasks need. A shell command may start any of the artifact's."""
    found = {task.language for task in tasks if not task.unreadable}
    if found - {"python", "r"} or not tasks:
        words = " ".join(word for task in tasks for word in task.command)
        called = {command.program for script in facts.scripts for command in script.commands}
        has_r = any(script.language == "r" for script in facts.scripts)
        if has_r and (called & {"R", "Rscript"} or re.search(r"\b(R|Rscript|make)\b", words) or not tasks):
            found.add("r")
        found.add("python")
    for task in tasks:
        if task.language == "r" and (not task.command or "knit" in task.command):
            found.add("r-markdown" if task.command else "r-notebook")
    return found
