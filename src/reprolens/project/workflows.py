"""Files of workflow engines, and scripts that run the steps of an analysis in order."""

import re
from collections.abc import Iterator

from reprolens.facts.code import Mention, Script
from reprolens.facts.project import Workflow
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.shell import script_run_by, unwrap
from reprolens.model.location import Location
from reprolens.project.layout import Layout, is_chore, is_in
from reprolens.project.programs import Programs
from reprolens.project.terms import name_phrase
from reprolens.readers.paths import folder_of, name_of, shallow_first, stem_of

MAX_PIPELINES = 3
"""Enough for evidence."""
_EVERY_NOTEBOOK = "each notebook in turn"


def read_workflows(layout: Layout, scripts: tuple[Script, ...]) -> tuple[Workflow, ...]:
    found = [*_files(layout), *_libraries(scripts)]
    return tuple(sorted(found, key=lambda item: (not item.default, shallow_first(item.at.path))))


def _files(layout: Layout) -> Iterator[Workflow]:
    files = layout.files
    for engine, known in table("automation")["engines"].items():
        paths = files.named(*known.get("names", "").split()) + files.with_suffix(
            *known.get("suffixes", "").split()
        )
        if engine == "snakemake":
            paths += [path for path in layout.top if name_of(path).lower().startswith("snakefile")]
        for path in dict.fromkeys(paths):
            text = "" if is_in(path, "tests") else layout.text(path)
            if text and (match := re.search(known["content"], text, re.MULTILINE)):
                is_top = folder_of(path).removeprefix(layout.home).strip("/") in ("", "workflow")
                is_default = is_top and name_of(path).lower() in known.get("default", "").split()
                yield Workflow(
                    engine, Location(path, None, text.count("\n", 0, match.start()) + 1), is_default
                )


def _libraries(scripts: tuple[Script, ...]) -> Iterator[Workflow]:
    engines = words("automation", "libraries")
    for script in scripts:
        used = next((item for item in script.imports if item.module.partition(".")[0] in engines), None)
        if used and not used.level and not is_in(script.path, "tests", "docs") and script.lines > 3:
            yield Workflow(used.module.partition(".")[0].lower(), used.at)


def read_pipelines(programs: Programs) -> tuple[Mention, ...]:
    found: list[Mention] = []
    for script in sorted(programs.scripts.values(), key=lambda script: shallow_first(script.path)):
        if len(found) == MAX_PIPELINES:
            break
        is_named = name_phrase(stem_of(script.path)).has("pipeline_scripts", "layout")
        may_run = is_named or script.commands or any(item.action == "run" for item in script.accesses)
        if may_run and not script.has_tests and not is_chore(script.path):
            steps = _steps(script, programs, is_named)
            if len(steps) > 1 or steps == [_EVERY_NOTEBOOK]:
                found.append(Mention(", ".join(steps[:5]) + ", …" * (len(steps) > 5), Location(script.path)))
    return tuple(found)


def _steps(script: Script, programs: Programs, is_named: bool) -> list[str]:
    steps = [path for path in programs.steps_of(script.path) if not programs.is_upkeep(path)]
    is_driver = is_named or name_phrase(stem_of(script.path)).has("entry_scripts", "layout")
    if script.language != "shell" and not is_driver:
        # R and notebooks also run files only to load their functions.
        started = {programs.target_of(command) for command in script.commands if command.program != "run"}
        steps = [path for path in steps if path in started or stem_of(path)[0].isdigit()]
    steps = [path for path in steps if not name_phrase(stem_of(path)).has("helpers", "layout")]
    if len(steps) > 1 or script.notebook:
        return list(map(name_of, steps))
    if script.language == "shell":
        return _shell_steps(script, programs)
    local = [item.module for item in script.imports if item.module.partition(".")[0] in programs.modules]
    is_whole = name_phrase(stem_of(script.path)).has("whole_run", "layout") and script.runs_at_top_level
    return list(dict.fromkeys(local)) if is_whole else []


def _shell_steps(script: Script, programs: Programs) -> list[str]:
    """Steps that are not distinct scripts: a loop over notebooks, subcommands, or a chain of other tools."""
    name = name_phrase(stem_of(script.path))
    is_whole = name.has("pipeline_scripts", "layout") or name.tokens in (
        ["run"],
        ["main"],
        ["run", "analysis"],
    )
    is_driver = is_whole or name.has("entry_scripts", "layout") or script.path.count("/") < 2
    commands = list(map(unwrap, {command.words: command for command in script.commands}.values()))
    if any(map(_runs_every_notebook, commands)):
        return [_EVERY_NOTEBOOK]
    not_tools = words("documents", "programs").union(_functions_of(script)) if is_whole else ()
    steps = []
    for command in commands if is_driver else ():
        program = command.program
        if program in words("documents", "housekeeping"):
            continue
        if programs.is_analysis(command):
            given = script_run_by(command) or ""
            start = command.words.index(given) + 1 if given in command.words else 1
            verb = filter(str.isalpha, command.words[start : start + 1])
            steps.append(" ".join([name_of(programs.target_of(command) or program), *verb]))
        elif (
            is_whole
            and len(command.words) > 2
            and program not in not_tools
            and program.replace("-", "").isalnum()
        ):
            steps.append(program)
    return list(dict.fromkeys(steps))


def _runs_every_notebook(command: Command) -> bool:
    executes = "--execute" in command.words or command.program == "papermill"
    if not executes or command.program in words("documents", "housekeeping"):
        return False
    given = script_run_by(command) or ""
    return "*" in given or UNKNOWN in given or (not given and UNKNOWN in command.words)


def _functions_of(script: Script) -> set[str]:
    defined = re.findall(r"(?m)^[ \t]*+(?:function +([\w-]+)|([\w-]++) ?\(\))", script.text.get(None, ""))
    return set(map("".join, defined))
