"""Adds a statement where the code relies on its author's set-up: a folder, or a module's place."""

import json
import re
import tokenize
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from reprolens.checks.blockers.analysis.files import file_runs
from reprolens.checks.blockers.analysis.imports import module_finder
from reprolens.checks.blockers.analysis.wording import from_folder
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.finding import Finding
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of
from reprolens.repair.draft import Claim, Draft, Edit, Revision, claim

_NO_PLACE = re.compile(r"\s*(?:(?:else|elif|except|finally|case|def|class)\b|@|%%|from __future__)")
_UNFINISHED_R = re.compile(r"(?:[-+*/,(=&|~>%)]|else)\s*(?:#.*)?$")


def folder_edits(
    draft: Draft, revision: Revision, facts: Facts, findings: Sequence[Finding]
) -> Iterator[Edit]:
    """A folder once made serves all later writes, and an import all later statements."""
    done: set[str] = set()
    folders: set[tuple[str, str]] = set()
    for finding in _in_order([item for item in findings if item.kind == "absent"]):
        via = finding.via or finding.at
        run = file_runs(facts).get(via.path)
        if not run or via.path in done or not finding.subject.isprintable():
            continue
        if (via.path, finding.subject) in folders:
            continue
        accesses = run.script.accesses
        top = finding.subject.partition("/")[0]
        # A later plain mkdir would fail on ours, and a change of folder would move it.
        if any(a.action == "mkdir" and (top in a.path or "\0" in a.path) for a in accesses) or any(
            a.action == "chdir" and (a.via or a.at) == via for a in accesses
        ):
            continue
        cwd = next(v.cwd for v in run.visits if v.access.at == finding.at and v.path == finding.subject)
        folder = json.dumps(from_folder(finding.subject, cwd), ensure_ascii=False)
        message = f"Create the folder {finding.subject} before writing into it."
        made = replace(claim("create-folder", finding.subject, via, message, [via]), uses=(finding.subject,))
        if run.script.language == "python":
            edit = _in_python(
                draft, revision, run.script, made, "os", f"os.makedirs({folder}, exist_ok=True)"
            )
        else:
            statement = f"dir.create({folder}, recursive = TRUE, showWarnings = FALSE)"
            edit = _in_r(draft, revision, via, made, statement) if run.script.language == "r" else None
        if edit:
            parts = finding.subject.split("/")
            folders.update((via.path, "/".join(parts[: end + 1])) for end in range(len(parts)))
            if edit.text.count("\n") > 1:
                done.add(via.path)
            yield edit


def module_edits(
    draft: Draft, revision: Revision, facts: Facts, findings: Sequence[Finding]
) -> Iterator[Edit]:
    """Where just one folder of the artifact holds a module of that name."""
    finder, done = module_finder(facts), set()
    for finding in _in_order([f for f in findings if f.kind == "out-of-reach" and f.confidence != "low"]):
        via = finding.via or finding.at
        script = facts.script_at[via.path]
        stems = [s for s in {*finder.files, *finder.packages} if s.rpartition("/")[2] == finding.subject]
        stems = [stem for stem in stems if stem in finder.files] or stems
        importable = [stem for stem in stems if not finder.is_package(folder_of(stem))] or stems
        is_moved = any(access.action == "chdir" for access in script.accesses) and script.notebook
        if len(importable) != 1 or via.path in done or is_moved:
            continue
        home = folder_of(importable[0])
        folder = json.dumps(from_folder(home, folder_of(via.path)), ensure_ascii=False)
        if not script.notebook:
            folder = f"os.path.join(os.path.dirname(__file__), {folder})"
        message = f"Look for {finding.subject} in {home or 'the root folder'}."
        made = replace(claim("reach-module", finding.subject, via, message, [via]), uses=(importable[0],))
        modules = "sys" if script.notebook else "os sys"
        if edit := _in_python(draft, revision, script, made, modules, f"sys.path.append({folder})"):
            done.add(via.path)
            yield edit


def _in_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda item: _position(item.via or item.at))


def _position(at: Location) -> tuple[int, int]:
    return at.cell or 0, at.line or 0


def _in_python(
    draft: Draft, revision: Revision, script: Script, made: Claim, modules: str, statement: str
) -> Edit | None:
    at = Location(script.path, made.repair.cell, made.repair.line)
    lines = draft.lines(revision, at)
    start = _statement_start(lines, at.line or 0)
    if not start or _NO_PLACE.match(line := lines[start - 1]):
        return None
    code = "\n".join(script.text.values())
    added = []
    for module in modules.split():
        if re.search(rf"(?m)^\s*{module}\s*=[^=]|\b(?:as|for|def) {module}\b", code):
            return None
        is_bound = re.search(rf"(?m)^import (?:[\w.]+(?: as \w+)?, *)*{module}\b(?! as)", code) and any(
            item.module == module
            and not item.names
            and not item.deferred
            and _position(item.at) < _position(at)
            for item in script.imports
        )
        added += [] if is_bound else [f"import {module}"]
    indent = line[: len(line) - len(line.lstrip())]
    text = "".join(f"{indent}{new}\n" for new in [*added, statement]) + line
    return Edit(Location(at.path, at.cell, start), text, (replace(made, statement=statement),))


def _statement_start(lines: list[str], number: int) -> int | None:
    """The first line of the statement that holds this line."""
    plain = (re.sub(r"^(\s*)[!%].*", r"\1pass", line) + "\n" for line in lines)
    start = None
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(plain.__next__):
            if token.type == tokenize.NEWLINE:
                if token.start[0] >= number:
                    return start if start and start <= number else None
                start = None
            elif token.string.strip() and token.type != tokenize.COMMENT:
                start = start or token.start[0]
    return None


def _in_r(draft: Draft, revision: Revision, at: Location, made: Claim, statement: str) -> Edit | None:
    """Only before a line that plainly begins a statement."""
    lines = draft.lines(revision, at)[: at.line]
    above = [line for line in lines[:-1] if line.strip() and not line.lstrip().startswith("#")]
    if not lines or not re.match(r"[\w.]", lines[-1]) or lines[-1].startswith("else"):
        return None
    last, text = "".join(above[-1:]).strip(), "".join(above)
    is_whole_call = last.endswith(")") and not re.search(r"\b(if|for|while|function) ?\(", last)
    if (_UNFINISHED_R.search(last) and not is_whole_call) or text.count("(") != text.count(")"):
        return None
    return Edit(at, f"{statement}\n{lines[-1]}", (replace(made, statement=statement),))
