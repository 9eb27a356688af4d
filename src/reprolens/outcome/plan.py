"""What to run, and how."""

import posixpath
import re
from typing import Literal

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.outcome.options import RunOptions
from reprolens.readers.facts.artifact import Facts
from reprolens.readers.facts.code import Script
from reprolens.results.blockers import Inventory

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


def plan(facts: Facts, inventory: Inventory, options: RunOptions) -> list[Task]:
    scripts = {script.path: script for script in facts.scripts}
    if options.commands or options.only:
        chosen = [posixpath.normpath(path) for path in options.only]
        for path in chosen:
            if path not in scripts:
                raise ReprolensError(f"{path} is not a readable script or notebook of the artifact.")
        given = [Task(line, "entry_point", "shell", ("bash", "-c", line)) for line in options.commands]
        return [*given, *(_task(scripts[path], facts) for path in chosen)]
    tasks = []
    for step in inventory.steps:
        script = scripts.get(step.path)
        if step.command and not step.path.lower().endswith(".ipynb"):
            tasks.append(Task(step.path, step.kind, step.language, step.command, "", step.after))
        elif script:
            tasks.append(_task(script, facts, step.after, entry=step.kind == "entry_point"))
    if any(task.kind == "entry_point" for task in tasks):
        # The entry point runs the scripts that it needs.
        tasks = [task for task in tasks if task.kind != "script"]
    return tasks or [_task(script, facts) for script in facts.scripts if script.notebook]


def _task(script: Script, facts: Facts, after: tuple[str, ...] = (), *, entry: bool = False) -> Task:
    folder, name = posixpath.split(script.path)
    kind: Literal["entry_point", "notebook", "script"] = "notebook" if script.notebook else "script"
    kind = "entry_point" if entry else kind
    command: tuple[str, ...] = ()
    if name.lower().endswith((".rmd", ".qmd")):
        command, kind = (
            ("Rscript", "/probes/kernel.R", "knit", f"./{name}"),
            "entry_point" if entry else "notebook",
        )
    elif not name.lower().endswith(".ipynb"):
        if not _starts_in_its_folder(script, facts):
            folder, name = "", script.path
        command = (*_PROGRAMS.get(script.language, ()), f"./{name}")
    return Task(script.path, kind, script.language, command, folder, after)


def _starts_in_its_folder(script: Script, facts: Facts) -> bool:
    """By where the paths that it uses make sense."""
    folder = posixpath.dirname(script.path)
    present = facts.listing.folders.union(facts.listing.files)
    paths = [access.path for access in script.accesses if not access.path.startswith("/")]
    tops = [re.match(r"(?:\.\.?/)*[^/]*", path) for path in paths]

    def hits(start: str) -> int:
        return sum(posixpath.normpath(posixpath.join(start, top[0])) in present for top in tops if top)

    return hits(folder) > hits("")


def needs(tasks: list[Task], facts: Facts) -> set[str]:
    """The interpreters and kernels that the tasks need. A shell command may start any of the artifact's."""
    found = {task.language for task in tasks}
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
