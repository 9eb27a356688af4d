"""Targets of Makefiles and other task runners."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from reprolens.facts.project import Task
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.languages.shell import parse_commands, script_run_by, unwrap
from reprolens.languages.shell.programs import is_script_name
from reprolens.model.location import Location
from reprolens.project.engines.makefile import Makefile
from reprolens.project.layout import Layout, is_in
from reprolens.project.programs import Programs
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import name_of, shallow_first
from reprolens.readers.structured import as_dict, as_list, as_strings, line_of, load_toml, load_yaml

_NAMES = ("makefile", "gnumakefile", "justfile", ".justfile", "taskfile.yml", "taskfile.yaml", "pixi.toml")


def read_tasks(programs: Programs) -> tuple[Task, ...]:
    files = programs.layout.files
    tasks: list[Task] = []
    read: set[str] = set()
    paths = [*files.named(*_NAMES, "pyproject.toml"), *files.with_suffix(".mk")]
    for path in sorted(paths, key=shallow_first):
        # A file that another includes has been read with it.
        if not is_in(path, "tests", "docs") and path not in read:
            found = files.attempt(path, lambda path: list(_read(path, programs.layout)))
            tasks += _with_analysis(found or [], programs)
            read.update(task.at.path for task in found or ())
    return tuple(tasks)


def _read(path: str, layout: Layout) -> Iterator[Task]:
    name, text = name_of(path).lower(), layout.files.text(path)
    if name.endswith(".toml"):
        if "tasks" in text:
            data = load_toml(text)
            pixi = data if name == "pixi.toml" else as_dict(data, "tool", "pixi")
            yield from _declared("pixi", as_dict(pixi, "tasks"), path, text)
            yield from _declared("poe", as_dict(data, "tool", "poe", "tasks"), path, text)
    elif name.startswith("taskfile"):
        yield from _declared("task", as_dict(load_yaml(text), "tasks"), path, text)
    else:
        yield from _targets(Makefile(path, layout), "just" if "just" in name else "make")


def _targets(makefile: Makefile, runner: str) -> Iterator[Task]:
    default = makefile.default
    for rule in makefile.rules:
        if not re.fullmatch(r"\.[A-Z_]+", rule.targets[0]):
            commands = makefile.commands_of(rule)
            started = (
                word for c in commands if c.program == runner for word in c.words[1:] if word[:1] != "-"
            )
            needs = (*rule.needs, *rule.order_only, *started)
            for name in rule.targets[:20]:
                yield Task(runner, name, rule.at, commands, needs, name == default)


def _declared(runner: str, tasks: dict[str, Any], path: str, text: str) -> Iterator[Task]:
    """Tasks as data: a command, a list of them, or a table that holds them."""
    keys = {line.partition("=")[0].strip(): n for n, line in reversed([*enumerate(text.split("\n"), 1)])}
    for name, task in tasks.items():
        at = Location(path, None, line_of(name) or keys.get(name, 1))
        table = as_dict(task)
        given = next((table[key] for key in ("cmds", "cmd", "shell") if key in table), task)
        steps = [as_dict(step).get("cmd", step) for step in as_list(given)]
        lines = [" ".join(as_strings(steps))] if runner == "pixi" else as_strings(steps)
        needs = [
            name
            for key in ("deps", "depends-on", "depends_on", "sequence")
            for name in as_strings(table.get(key))
        ]
        needs += as_strings([as_dict(step).get("task") for step in steps])
        commands = (c for line in lines for c in parse_commands(re.sub(r"\{\{[^{}]*\}\}", "${_}", line), at))
        yield Task(runner, str(name), at, tuple(commands), tuple(needs), default=name == "default")


def _with_analysis(tasks: list[Task], programs: Programs) -> list[Task]:
    """Mark the tasks that run the analysis, and those that need one that does."""
    wanted: dict[str, list[str]] = {}
    for task in tasks:
        for need in task.needs:
            wanted.setdefault(_kind(need), []).append(task.name)
            wanted.setdefault(need, []).append(task.name)
    pending = [
        t.name for t in tasks if not _is_chore(t.name) and any(_analyses(c, programs) for c in t.commands)
    ]
    marked = set(pending)
    while pending:
        name = pending.pop()
        fresh = {n for n in wanted.pop(_kind(name) if "%" in name else name, ()) if not _is_chore(n)} - marked
        marked |= fresh
        pending += fresh
    return [replace(task, analysis=task.name in marked) for task in tasks]


def _kind(name: str) -> str:
    """What a pattern rule and the files that it makes have in common."""
    return "%." + name.rpartition(".")[2]


def _is_chore(name: str) -> bool:
    if "." in name or "%" in name:
        return name.endswith(("%", ".o", ".h", ".c", ".cpp", ".f90", ".so", ".a", ".mod"))
    phrase = name_phrase(name)
    return phrase.has("chores", "layout") and not phrase.has("run_tasks", "layout")


def _analyses(command: Command, programs: Programs) -> bool:
    if programs.is_analysis(command):
        return command.program not in ("sh", "bash") or bool(programs.target_of(command))
    # A rule may take its script from a pattern, as in `python $<`.
    script = script_run_by(unwrap(command)) or ""
    return UNKNOWN in script and is_script_name(script)
