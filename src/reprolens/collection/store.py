"""Reading a store. A reader sees one moment, whatever a batch writes meanwhile."""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from reprolens.collection.database import connect, explained
from reprolens.collection.record import Fingerprint, Record, with_report
from reprolens.errors import ReprolensError
from reprolens.model.collection import Row
from reprolens.model.report import Report
from reprolens.scoring.report import rescore
from reprolens.scoring.rubric import Rubric, RubricSource, load_rubric
from reprolens.sources import names

StorePath = str | os.PathLike[str]
ROW_COLUMNS = ", ".join(f'"{name}"' for name in Row.__struct_fields__)
_CATEGORIES, _RULES = (Row.__struct_fields__.index(name) for name in ("categories", "rules"))
_WITH_REPORTS = f"SELECT {ROW_COLUMNS}, fingerprint, report FROM artifacts LEFT JOIN reports USING (id)"
decode_report = msgspec.json.Decoder(Report).decode
_decode_fingerprint = msgspec.json.Decoder(Fingerprint | None).decode


@contextmanager
def open_store(path: StorePath, *, rubric: RubricSource = None) -> Iterator[Store]:
    """Open a store for reading. With `rubric`, all is rescored as it is read, and the file stays as it is."""
    wanted = None if rubric is None else load_rubric(rubric)
    with explained(Path(path)), closing(connect(Path(path), write=False)) as connection:
        connection.execute("BEGIN")
        yield Store(Path(path), connection, wanted)


def refuse_overwriting(store: StorePath, output: Path | None) -> None:
    if output and output.resolve() == Path(store).resolve():
        raise ReprolensError(f"{output} is the store itself. Name another file for the output.")


class Store:
    """Everything comes in the order of the sources' names, one artifact at a time."""

    def __init__(self, path: Path, connection: sqlite3.Connection, rubric: Rubric | None = None) -> None:
        self.path = path
        self._connection = connection
        self._stored_rubric = self._read_rubric()
        self._dictionary = b""
        self.rubric = rubric or self._stored_rubric
        """The rubric behind every score that is read."""

    def __len__(self) -> int:
        return int(self._connection.execute("SELECT count(*) FROM artifacts").fetchone()[0])

    def rows(self) -> Iterator[Row]:
        """Each artifact's figures, errors included. Far quicker than reading the reports."""
        if self.rubric != self._stored_rubric:
            return (record.row for record in self.records())
        return self.select("1", (), "source")

    def rows_with_gains(self) -> Iterator[tuple[Row, dict[str, float]]]:
        """With each row, the points that following each metric's advice would gain."""
        if self.rubric != self._stored_rubric:
            yield from ((record.row, record.gains) for record in self.records())
            return
        metrics = sorted(self.rubric.metrics)
        for *values, gains in self._connection.execute(
            f"SELECT {ROW_COLUMNS}, gains FROM artifacts ORDER BY source"
        ):
            yield _row(values), dict(zip(metrics, msgspec.json.decode(gains), strict=False))

    def reports(self) -> Iterator[tuple[Row, Report]]:
        """Each scored artifact's row and whole report."""
        return ((record.row, decode_report(record.report)) for record in self.records() if record.report)

    def report(self, source: str) -> Report:
        """One artifact's report, by the source that it was scored from."""
        record = self.record(source) or self.record(names.shown(names.absolute(source)))
        if record is None:
            raise ReprolensError(f"The store {self.path} does not hold {names.shown(source)}.")
        if record.report is None:
            raise ReprolensError(f"{record.row.source} was not scored: {record.row.error}")
        return decode_report(record.report)

    def records(self) -> Iterator[Record]:
        return map(self._record, self._connection.execute(f"{_WITH_REPORTS} ORDER BY source"))

    def record(self, source: str) -> Record | None:
        found = self._connection.execute(f"{_WITH_REPORTS} WHERE source = ?", (source,)).fetchone()
        return self._record(found) if found else None

    def select(
        self, condition: str, values: Sequence[object], order: str, limit: int | None = None
    ) -> Iterator[Row]:
        """Rows by SQL on the stored figures."""
        query = f"SELECT {ROW_COLUMNS} FROM artifacts WHERE {condition} ORDER BY {order} LIMIT ?"
        cursor = self._connection.execute(query, (*values, -1 if limit is None else limit))
        return (_row(list(found)) for found in cursor)

    def _record(self, found: Sequence[Any]) -> Record:
        *values, fingerprint, packed = found
        row = _row(values)
        record = Record(row, read_fingerprint(fingerprint), packed and self._unpack(packed, row))
        if record.report and self.rubric != self._stored_rubric:
            return with_report(record, rescore(decode_report(record.report), self.rubric))
        return record

    def _unpack(self, packed: bytes, row: Row) -> bytes:
        self._dictionary = self._dictionary or self._setting("dictionary")
        try:
            return zlib.decompressobj(zdict=self._dictionary).decompress(packed)
        except zlib.error as error:
            raise ReprolensError(f"Store {self.path}: the report on {row.source} is damaged.") from error

    def _read_rubric(self) -> Rubric:
        return msgspec.json.decode(self._setting("rubric"), type=Rubric)

    def _setting(self, name: str) -> bytes:
        found = self._connection.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return bytes(found[0]) if found else b""


def read_fingerprint(stored: str | None) -> Fingerprint | None:
    fingerprint: Fingerprint | None = _decode_fingerprint(stored or "null")
    return fingerprint


def _row(values: list[Any]) -> Row:
    values[_CATEGORIES] = msgspec.json.decode(values[_CATEGORIES])
    values[_RULES] = tuple(values[_RULES].split())
    return Row(*values)
