"""The work on one artifact, as a worker does it. Whatever goes wrong becomes part of the result."""

import time
from functools import lru_cache
from typing import Literal

import msgspec
from msgspec.structs import replace

from reprolens.collection.record import Fingerprint, Queued, Record, unscored, with_report
from reprolens.errors import ReprolensError
from reprolens.jobs.check import report_on
from reprolens.readers.artifact import read_artifact
from reprolens.results.collection import Entry, ErrorKind
from reprolens.scoring.rubric import Rubric
from reprolens.sources import locate
from reprolens.sources.folder import file_stamp
from reprolens.sources.origin import FIXED, UnavailableError
from reprolens.version import __version__


def scan(queued: Queued, rubric: bytes, redo: Literal["all", "errors", ""]) -> Record | None:
    """None if the stored result still holds."""
    started = time.perf_counter()
    again = redo == "all" or (redo == "errors" and queued.error_kind not in (None, "run"))
    entry, known = queued.entry, None if again else queued.fingerprint
    record = unscored(entry)
    try:
        if known and known.source.startswith(FIXED) and known == _fingerprint(entry, known.source):
            return None
        origin = locate(entry.source)
        record = unscored(entry, _fingerprint(entry, origin.fingerprint()))
        if record.fingerprint == known:
            return None
        with origin.open() as source:
            report = report_on(source.subject, read_artifact(source.listing), _rubric(rubric))
        record = with_report(record, report)
    except Exception as error:
        kind, message = _describe(error)
        if kind == "unavailable":
            record = replace(record, fingerprint=None)
        record = record.with_error(kind, message)
    return replace(record, row=replace(record.row, seconds=round(time.perf_counter() - started, 3)))


def fingerprint_of(entry: Entry) -> Fingerprint | None:
    try:
        return _fingerprint(entry, locate(entry.source).fingerprint())
    except Exception:
        return None


def _fingerprint(entry: Entry, source: str) -> Fingerprint:
    return Fingerprint(source, file_stamp(entry.paper) if entry.paper else "", __version__)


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
