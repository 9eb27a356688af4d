"""Steps for scripts and notebooks that come without a command."""

import json
import shlex
from functools import cache

from msgspec.structs import replace

from reprolens.facts.code import ROOT, START, Script
from reprolens.facts.plan import Call, PlanStep, StepKind
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.model.location import Location
from reprolens.project.layout import Layout, is_outside, joined, relative
from reprolens.project.plan.graph import is_compiling, is_named, is_notebook
from reprolens.project.programs import Programs
from reprolens.readers.paths import folder_of, name_of, suffix_of

MAX_ACCESSES = 200
"""Of one script, by which its working folder is chosen."""


def language_of(path: str, programs: Programs) -> str:
    if script := programs.scripts.get(path):
        return script.language
    return str(table("plan")["scripts"].get(suffix_of(path), ["other"])[0])


def kind_of(path: str, programs: Programs) -> StepKind:
    script = programs.scripts.get(path)
    if is_notebook(path) or (script and script.notebook):
        return "notebook"
    if script and script.language == "shell" and set(map(name_of, programs.steps_of(path))) <= {"setup.py"}:
        compiles = any(map(is_compiling, script.commands)) and not programs.installs(path)
        if compiles and is_named(path, "building"):
            return "build"
        if script.downloads and all(command.program in _fetching_tools() for command in script.commands):
            return "download"
    return "download" if is_named(path, "fetchers") else "script"


@cache
def _fetching_tools() -> frozenset[str]:
    return words("documents", "housekeeping") | {
        name.partition(" ")[0] for name in table("shell")["data_clients"]
    }


def starter_of(path: str, programs: Programs) -> str | None:
    """The command that starts a script, with {} for its path."""
    known, language = table("plan")["scripts"], language_of(path, programs)
    fitting = [known[suffix_of(path)]] if suffix_of(path) in known else known.values()
    return next((command for name, command in fitting if name == language), None)


def script_step(
    path: str, programs: Programs, reason: str, at: Location | None = None, likely: str | None = None
) -> PlanStep:
    """`likely` is the folder to start in where its paths do not tell."""
    kind, script = kind_of(path, programs), programs.scripts.get(path)
    folder = (
        _working_folder(script, programs.layout, likely) if script and kind != "notebook" else folder_of(path)
    )
    given = relative(path, folder)
    given = f"./{given}" if given.startswith("-") or not starter_of(path, programs) else given
    command = (starter_of(path, programs) or "{}").replace("{}", shlex.quote(given))
    words = ("jupyter", "execute", given) if kind == "notebook" else tuple(shlex.split(command))
    absent = not programs.layout.may_have(path)
    return PlanStep(
        path=path,
        kind=kind,
        language=language_of(path, programs),
        command="" if kind == "notebook" else command,
        folder=folder,
        at=at,
        reason=reason,
        calls=(Call(Command(words, at or Location(path)), folder, script=path, absent=absent),),
        absent=absent,
    )


def _working_folder(script: Script, layout: Layout, likely: str | None) -> str:
    """Its own folder or one above, wherever most of its paths lead somewhere."""
    paths = {item.path for item in script.accesses[:MAX_ACCESSES] if not item.path.startswith((ROOT, START))}
    folders = [folder_of(script.path)]
    while folders[-1] and paths:
        folders.append(folder_of(folders[-1]))

    def fit(folder: str) -> int:
        points = 0
        for given in paths:
            path, above = joined(folder, given), folder_of(given.partition(UNKNOWN)[0])
            if layout.has_file(path) or (path and layout.has_folder(path)):
                points += 3
            elif above.strip("./"):
                top = joined(folder, above)
                points += -1 if is_outside(top) else layout.has_folder(top)
        return points

    return max(folders if likely is None else [likely, *folders], key=fit)


def in_one_session(steps: list[PlanStep]) -> PlanStep:
    """R scripts that hand their variables to one another, as one step."""
    first = steps[0]
    given = [json.dumps(relative(step.path, first.folder), ensure_ascii=False) for step in steps]
    code = [word for path in given for word in ("-e", f"source({path}, print.eval = TRUE)")]
    calls = [replace(step.calls[0], folder=first.folder, shares_session=step is not first) for step in steps]
    return replace(
        first,
        command=shlex.join(["Rscript", *code]),
        calls=tuple(calls),
        reason="The README says to run these scripts in one R session.",
    )
