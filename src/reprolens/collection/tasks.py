"""The work on one artifact, as a worker does it. Whatever goes wrong becomes part of the result."""

import os
import time
from functools import lru_cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.collection.record import Fingerprint, Queued, Record, unscored, with_report
from reprolens.errors import ReprolensError
from reprolens.jobs.check import report_on
from reprolens.model.collection import Entry, ErrorKind
from reprolens.readers.garbage_collection import collector_paused
from reprolens.scoring.rubric import Rubric
from reprolens.sources import Source, locate
from reprolens.sources.folder import Folder, file_stamp
from reprolens.sources.origin import FIXED, AbsentError, UnavailableError
from reprolens.version import __version__
lazy from reprolens.repair.rungs import run
lazy from reprolens.sandbox import NoSandboxError
lazy from reprolens.sandbox.options import RunOptions


def scan(queued: Queued, rubric: bytes, redo: Literal["all", "errors", ""]) -> Record | None:
    """None if the stored result still holds."""
    started = time.perf_counter()
    again = redo == "all" or (redo == "errors" and queued.error_kind not in (None, "run"))
    entry, known = queued.entry, None if again else queued.fingerprint
    record = unscored(entry)
    try:
        if known and known.source.startswith(FIXED) and _fingerprint(entry, known.source).matches(known):
            return None
        origin = locate(entry.source)
        record = unscored(entry, fingerprint := _fingerprint(entry, origin.fingerprint()))
        if fingerprint.matches(known):
            return None
        with origin.open() as source:
            if queued.fingerprint and queued.fingerprint.content:
                record = unscored(entry, replace(fingerprint, content=origin.content_id(source.subject)))
            record = _checked(record, source, _rubric(rubric))
    except Exception as error:
        kind, message = _describe(error)
        if kind == "unavailable" or isinstance(error, AbsentError):
            record = replace(record, fingerprint=None)
        record = record.with_error(kind, message)
    return replace(record, row=replace(record.row, seconds=round(time.perf_counter() - started, 3)))


def execute(queued: Queued, rubric: bytes, options: RunOptions) -> Record | ReprolensError:
    """An error is returned where this machine can run no artifact at all."""
    entry = queued.entry
    try:
        origin = locate(entry.source)
        fingerprint = _fingerprint(entry, origin.fingerprint())
        report = run(entry.source, rubric=_rubric(rubric), options=options)
        if report.subject.kind != "folder" or fingerprint == fingerprint_of(entry):  # Not edited meanwhile.
            fingerprint = replace(fingerprint, content=origin.content_id(report.subject))
        return with_report(unscored(entry, fingerprint), report)
    except Exception as error:
        if isinstance(error, NoSandboxError) or isinstance(error.__cause__, ModuleNotFoundError):
            return ReprolensError(str(error))
        return unscored(entry).with_error(*_describe(error))


def fingerprint_of(entry: Entry) -> Fingerprint | None:
    try:
        return _fingerprint(entry, locate(entry.source).fingerprint())
    except Exception:
        return None


@collector_paused()
def _checked(record: Record, source: Source, rubric: Rubric) -> Record:
    facts = read_artifact(source.listing)
    if record.row.paper:
        try:
            return with_report(record, report_on(source.subject, facts, rubric, record.row.paper))
        except Exception as error:
            record = record.with_error("paper", _describe(error)[1])
    return with_report(record, report_on(source.subject, facts, rubric))


def _fingerprint(entry: Entry, source: str) -> Fingerprint:
    paper = f"{entry.paper} {_paper_stamp(entry.paper)}" if entry.paper else ""
    return Fingerprint(source, paper, __version__)


def _paper_stamp(path: str) -> str:
    """A paper may be a folder of LaTeX sources."""
    return Folder(path, Path(path)).fingerprint() if os.path.isdir(path) else file_stamp(path)


def _describe(error: Exception) -> tuple[ErrorKind, str]:
    if isinstance(error, UnavailableError | OSError):
        return "unavailable", str(error)
    if isinstance(error, ReprolensError):
        return "source", str(error)
    if isinstance(error, MemoryError):
        return "memory", "The machine had too little memory for it."
    # The message may quote a file, and so a secret.
    return "internal", f"A fault in reprolens ({type(error).__name__}). `reprolens check` on it shows more."


@lru_cache(maxsize=2)
def _rubric(encoded: bytes) -> Rubric:
    """Rubrics travel as JSON, which costs far less per artifact than pickling them."""
    return msgspec.json.decode(encoded, type=Rubric)
