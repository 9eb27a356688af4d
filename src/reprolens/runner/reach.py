"""Says how far a step got that we had to stop, and checks the names that the rest of its code uses."""

import posixpath
import re
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.building.built import Built
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.model.location import Location
from reprolens.model.outcome import AbsentName, Reach
from reprolens.runner.ran import Ran
from reprolens.runner.tasks import files_of
from reprolens.sandbox.job import EXCHANGE, Mount
from reprolens.sandbox.scratch import read_left_file, remove
from reprolens.sandbox.session import Session

_CUT_SHORT = ("time limit", "no GPU", "memory limit")
_MAX_LISTED = 20
_SECONDS = 120


class _Answer(Struct):
    checked: int
    absent: list[AbsentName]


def reach_of(session: Session, facts: Facts, built: Built, ran: Ran) -> Reach | None:
    """None for a step that ended, failed by itself or never began."""
    failure = ran.failure
    if not failure or failure.error not in _CUT_SHORT or not ran.seconds:
        return None
    read = [re.sub(r"__pycache__/(\w+)\..*", r"\1.py", path) for path in ran.files_read]
    inputs = [p for p in dict.fromkeys(read) if p not in facts.script_at and p not in ran.written]
    written = [path for path in ran.written if "__pycache__" not in path]
    at = Location(failure.path, failure.cell, failure.line) if failure.path else None
    reach = Reach(
        at=ran.stopped_at or (at if at and (at.cell or at.line) else None),
        inputs_read=len(inputs),
        files_written=len(written),
        inputs=tuple(inputs[:_MAX_LISTED]),
        files=tuple(sorted(written)[:_MAX_LISTED]),
    )
    paths = dict.fromkeys([*files_of([ran.step]), *read])
    scripts = [s for path in paths if (s := facts.script_at.get(path)) and s.language == "python"]
    if (
        not scripts
        or "python" not in built.versions
        or not (answer := _look_up(session, facts, built, scripts))
    ):
        return reach
    return replace(
        reach,
        imports_passed=all(item.kind != "module" for item in answer.absent),
        names_checked=answer.checked,
        absent=tuple(answer.absent[:_MAX_LISTED]),
    )


def _look_up(session: Session, facts: Facts, built: Built, scripts: list[Script]) -> _Answer | None:
    session.progress("Checking the names that the rest of the code uses")
    files = [
        {
            "path": script.path,
            "cells": list(script.text.items()),
            "local": [
                item.module for item in script.imports if facts.imports.origin(script, item) == "local"
            ],
        }
        for script in _with_local_modules(facts, scripts)
    ]
    exchange = session.folder("exchange")
    (exchange / "code.json").write_bytes(msgspec.json.encode(files))
    job = built.job(
        session, ("python", "/probes/names.py"), (Mount(exchange, EXCHANGE, writable=True),), "/tmp"
    )
    limits = replace(session.options.limits, seconds=min(_SECONDS, session.seconds_left()))
    session.run(job, "names", limits=limits)
    answer = read_left_file(exchange / "names.json")
    remove(exchange)
    with suppress(msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(answer, type=_Answer)
    return None


def _with_local_modules(facts: Facts, scripts: list[Script]) -> list[Script]:
    """Also those that the step had yet to import, from beside their importer or from the root."""
    found = {script.path: script for script in scripts}
    for script in (pending := list(scripts)):
        for item in script.imports:
            stem = item.module.replace(".", "/")
            stems = [stem, *(posixpath.join(stem, name) for name in item.names)]
            for folder in (posixpath.dirname(script.path), ""):
                for path in (posixpath.join(folder, f"{stem}.py") for stem in stems):
                    if path in facts.script_at and path not in found:
                        found[path] = facts.script_at[path]
                        pending.append(found[path])
    return list(found.values())
