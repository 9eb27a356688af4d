"""The `imports` probe: tries what each script and notebook imports, without running it."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.building.built import Built
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script
from reprolens.model.outcome import Failure, Probe
from reprolens.sandbox.diagnosis import Raised, diagnose
from reprolens.sandbox.job import ARTIFACT, EXCHANGE, Mount
from reprolens.sandbox.scratch import read_left_file, remove
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import copy_artifact
from reprolens.sources.listing import Listing

_OF_THE_KERNEL = frozenset({"IPython", "ipykernel", "matplotlib_inline", "IRdisplay", "repr", "knitr"})
_OF_PYTEST = frozenset({"pytest", "_pytest"})
_NAME = re.compile(r"\w+(\.\w+)*")


class _Wanted(Struct, frozen=True):
    language: str
    statement: str
    path: tuple[str, ...] = ()
    """For one of the artifact's own modules: where to look for it."""


_Answers = dict[_Wanted, tuple[str, str]]


def probe_imports(
    session: Session, facts: Facts, listing: Listing, built: Built, ran_through: set[str]
) -> tuple[Probe, list[Failure]]:
    """Files in `ran_through` have just run to the end, which settles it for them."""
    scripts = [script for script in facts.scripts if script.language in built.versions and script.lines]
    wishes = {s.path: [] if s.path in ran_through else list(_wishes(facts, s)) for s in scripts}
    answers = _ask(session, listing, built, {wanted for pairs in wishes.values() for _, wanted in pairs})
    failures, passed, unknown = [], 0, 0
    for pairs in wishes.values():
        found = (
            _failure(session, item, wanted, answers[wanted]) for item, wanted in pairs if wanted in answers
        )
        failed = list(filter(None, found))
        if real := next((failure for failure in failed if failure.mode != "inconclusive"), None):
            failures.append(real)
        elif failed or any(wanted not in answers for _, wanted in pairs):
            unknown += 1
        else:
            passed += 1
    if not (known := passed + len(failures)):
        return Probe(None, "could not be tried" if unknown else "no Python or R code"), []
    detail = f"{passed} of {known} files" + (f"; {unknown} could not be tried" if unknown else "")
    return Probe(100 * passed / known, detail), failures


def _wishes(facts: Facts, script: Script) -> Iterator[tuple[Import, _Wanted]]:
    provided = _OF_PYTEST | _OF_THE_KERNEL if script.notebook else _OF_PYTEST
    for item in script.imports:
        top = item.module.partition(".")[0]
        if item.guarded or item.level or top in provided or top == "__future__":
            continue
        if not _NAME.fullmatch(item.module):
            continue
        is_local = facts.imports.origin(script, item) == "local"
        if script.language == "r":
            yield from [] if is_local else [(item, _Wanted("r", item.module))]
            continue
        names = ", ".join(name for name in item.names if name.isidentifier())
        statement = f"from {item.module} import {names}" if names else f"import {item.module}"
        folder = posixpath.join(ARTIFACT, posixpath.dirname(script.path))
        yield item, _Wanted("python", statement, (folder, ARTIFACT, f"{ARTIFACT}/src") if is_local else ())


def _ask(session: Session, listing: Listing, built: Built, wishes: set[_Wanted]) -> _Answers:
    if not wishes:
        return {}
    session.progress("Trying the imports")
    # Libraries first: each local module is tried in a fork, which then has them loaded.
    ordered = sorted(wishes, key=lambda wanted: (bool(wanted.path), wanted.statement, wanted.path))
    answers: _Answers = {}
    exchange = session.folder("exchange")
    copy = copy_artifact(session, listing) if any(w.path for w in ordered) else session.folder("artifact")
    mounts = (Mount(copy, ARTIFACT, writable=True), Mount(exchange, EXCHANGE, writable=True))
    python = [(index, wanted) for index, wanted in enumerate(ordered) if wanted.language == "python"]
    r = [f"{index} {wanted.statement}\n" for index, wanted in enumerate(ordered) if wanted.language == "r"]
    (exchange / "imports.json").write_bytes(msgspec.json.encode(python))
    (exchange / "imports.txt").write_text("".join(r))
    for asked, command in (
        (python, ("python", "/probes/imports.py")),
        (r, ("Rscript", "/probes/imports.R")),
    ):
        if asked:
            session.run(built.job(session, command, mounts, "/tmp"), "imports")
    for line in read_left_file(exchange / "imports.jsonl").splitlines():
        with suppress(msgspec.DecodeError, IndexError, UnicodeError):
            index, error, message = msgspec.json.decode(line, type=tuple[int, str, str])
            answers[ordered[index]] = (error, message)
    remove(copy)
    return answers


def _failure(session: Session, item: Import, wanted: _Wanted, answer: tuple[str, str]) -> Failure | None:
    if not answer[0]:
        return None
    failure = diagnose(Raised(*answer), "imports", network=session.options.network)
    # The module is in the artifact, and the code may reach it by changing sys.path as it runs.
    if wanted.path and "No module named" in answer[1] and failure.subject == item.module.partition(".")[0]:
        return None
    return replace(failure, path=item.at.path, cell=item.at.cell, line=item.at.line)
