"""A store as JSON Lines, CSV, Parquet or a web page. The first three stream."""

import io
import os
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec
from msgspec.structs import asdict
lazy import pyarrow
lazy import pyarrow.parquet

from reprolens.collection.store import Store, StorePath, decode_report, open_store, refuse_overwriting
from reprolens.collection.summary import summary_of
from reprolens.errors import ReprolensError, needs_extra
from reprolens.files import replacing
from reprolens.model.collection import Row
from reprolens.model.report import Report
from reprolens.reports.answers import first_failure_line
from reprolens.reports.spreadsheet import write_csv
from reprolens.reports.wording import why_not_measured
from reprolens.scoring.rubric import RubricSource
lazy from reprolens.reports.render import write
lazy from reprolens.reports.store import ROWS_WITH_DETAIL, digest, store_document

_ROWS_PER_GROUP = 10_000
_NESTED = ("categories", "rules")
_ADDED_LATER = ("repaired", "results")
_WHOLE_NUMBERS = ("blockers", "steps", "unread")
_FROM_REPORT: dict[str, Callable[[Report], str | None]] = {
    "language": lambda report: "; ".join(report.languages),
    "licence": lambda report: report.licence,
    "first_failure": first_failure_line,
    "not_read": lambda report: "; ".join(report.forecast.not_read),
    "results_summary": lambda report: report.results.summary if report.results else None,
}
_FRACTIONS = ("readiness", "risk", "outcome", "composite", "paper_low", "paper_high", "seconds")


def export(
    store: StorePath, output: StorePath | IO[bytes], format: str = "jsonl", *, rubric: RubricSource = None
) -> None:
    """Write every artifact of a store, errors included, to a path or a binary file."""
    if format not in FORMATS:
        raise ReprolensError(f"Unknown format {format!r}. The formats are {', '.join(FORMATS)}.")
    with open_store(store, rubric=rubric) as opened:
        if not isinstance(output, str | os.PathLike):
            FORMATS[format](opened, output)
            return
        refuse_overwriting(store, Path(output))
        with replacing(Path(output)) as draft, draft.open("wb") as file:
            FORMATS[format](opened, file)


def _write_json_lines(store: Store, file: IO[bytes]) -> None:
    """A line is the report that `check` gives, plus `label` and `error`."""
    for record in store.records():
        row = record.row
        error = {"kind": row.error_kind, "message": row.error} if row.error_kind else None
        added = msgspec.json.encode({"label": row.label, "error": error})
        report = record.report or msgspec.json.encode({"schema": 1, "subject": {"source": row.source}})
        file.write(b"%s,%s\n" % (report[:-1], added[1:]))


def table_columns(store: Store) -> dict[str, type]:
    def kind(name: str) -> type:
        return int if name in _WHOLE_NUMBERS else float if name in _FRACTIONS else str

    # New columns go last, so that a program which counts columns keeps working.
    plain = {name: kind(name) for name in Row.__struct_fields__ if name not in (*_NESTED, *_ADDED_LATER)}
    scores = dict.fromkeys([*store.rubric.categories, *store.rubric.metrics], float)
    return plain | {"rules": str} | scores | dict.fromkeys((*_ADDED_LATER, *_FROM_REPORT), str)


def table_rows(store: Store) -> Iterator[list[Any]]:
    columns = table_columns(store)
    for record in store.records():
        row = record.row
        values = asdict(row) | {"rules": " ".join(row.rules)}
        if record.report:
            report = decode_report(record.report)
            values |= {name: read(report) or None for name, read in _FROM_REPORT.items()} | _scores(report)
        if row.forecast == "unknown":
            values["blockers"] = row.blockers or None
        yield list(map(values.get, columns))


def _scores(report: Report) -> dict[str, float | None]:
    """A category that was not measured is blank: its number would pass for a result."""
    readiness = report.readiness
    blank = {letter for letter in readiness.categories if why_not_measured(readiness, letter)}
    categories = {letter: item.score for letter, item in readiness.categories.items() if letter not in blank}
    return categories | {
        name: item.score for name, item in readiness.metrics.items() if item.category not in blank
    }


def _write_csv(store: Store, file: IO[bytes]) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        write_csv(text, list(table_columns(store)), table_rows(store))
    finally:
        text.detach()


def _write_parquet(store: Store, file: IO[bytes]) -> None:
    with needs_extra("parquet"):
        writer_class = pyarrow.parquet.ParquetWriter
    kinds = {int: pyarrow.int64(), float: pyarrow.float64(), str: pyarrow.string()}
    schema = pyarrow.schema([(name, kinds[kind]) for name, kind in table_columns(store).items()])
    rows = table_rows(store)
    with writer_class(file, schema, compression="zstd") as writer:
        while group := list(islice(rows, _ROWS_PER_GROUP)):
            writer.write_table(pyarrow.table(list(map(list, zip(*group, strict=True))), schema=schema))


def _write_html(store: Store, file: IO[bytes]) -> None:
    records = islice(store.records(), ROWS_WITH_DETAIL)
    details = [digest(decode_report(record.report)) if record.report else None for record in records]
    file.write(write(store_document(summary_of(store), list(store.rows()), details), "html").encode())


FORMATS: dict[str, Callable[[Store, IO[bytes]], None]] = {
    "jsonl": _write_json_lines,
    "csv": _write_csv,
    "parquet": _write_parquet,
    "html": _write_html,
}
