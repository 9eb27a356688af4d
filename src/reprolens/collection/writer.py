"""Writing a store. An artifact has one row, keyed by its source: a repeated result replaces itself."""

import time
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict

from reprolens.collection.database import connect, explained, transaction
from reprolens.collection.record import Queued, Record
from reprolens.collection.store import ROW_COLUMNS, Store, StorePath, read_fingerprint
from reprolens.errors import ReprolensError
from reprolens.model.collection import Entry, Row
from reprolens.scoring.rubric import Rubric, load_rubric
from reprolens.sources.names import HIDDEN, shown

_PAGE = 500
_SAVE_EVERY_SECONDS = 0.25
_DICTIONARY_BYTES = 20_000
_EXTRA_COLUMNS = ("gains", "fingerprint", "stored_at")
_COLUMNS = ", ".join([ROW_COLUMNS, *_EXTRA_COLUMNS])
_PLACES = ", ".join(f":{name}" for name in (*Row.__struct_fields__, *_EXTRA_COLUMNS))
_UPSERT = f"""INSERT INTO artifacts ({_COLUMNS}) VALUES ({_PLACES})
    ON CONFLICT (source) DO UPDATE SET ({_COLUMNS}) = ({_PLACES})"""
_ENQUEUE = """INSERT INTO queue VALUES (?1, ?2, ?3, ?4) ON CONFLICT (source) DO UPDATE
    SET paper = coalesce(?3, paper), label = coalesce(?4, label)"""
_FIRST_TYPED = "SELECT typed FROM queue WHERE source = ?"
_ID = "(SELECT id FROM artifacts WHERE source = ?)"


@contextmanager
def open_writer(path: StorePath, rubric: Rubric | None = None, *, create: bool = False) -> Iterator[Writer]:
    """With no `rubric`, the store's own goes on being used."""
    settings = {"rubric": msgspec.json.encode(load_rubric(rubric))} if create else None
    with explained(Path(path)), closing(connect(Path(path), write=True, create=settings)) as connection:
        writer = Writer(Path(path), connection, rubric)
        try:
            yield writer
        finally:
            writer.save()


class Writer(Store):
    _unsaved: tuple[Record, ...] = ()
    _saved_at = 0.0

    def add(self, records: Iterable[Record]) -> None:
        """Results are saved a few times a second, so call this now and then even with none."""
        self._unsaved += tuple(records)
        if time.monotonic() - self._saved_at >= _SAVE_EVERY_SECONDS or len(self._unsaved) >= _PAGE:
            self.save()

    def save(self) -> None:
        records, self._unsaved = self._unsaved, ()
        if records:
            with self._writing():
                for record in records:
                    self._write(record)
        self._saved_at = time.monotonic()

    def adopt_rubric(self) -> int:
        """Rescore every stored report under this writer's rubric, all or none. Returns how many."""
        if self.rubric == self._stored_rubric:
            return 0
        count = 0
        with self._writing():
            for (source,) in self._paged("SELECT id, source FROM artifacts JOIN reports USING (id)", "id"):
                if record := self.record(source):
                    self._write(record)
                    count += 1
            self._set("rubric", msgspec.json.encode(self.rubric))
        self._stored_rubric = self.rubric
        return count

    def entries(self) -> Iterator[Entry]:
        return (Entry(source) for (source,) in self._paged("SELECT id, source FROM artifacts", "id"))

    def enqueue(self, entries: Iterable[Entry]) -> int:
        """Set the work, without repeats, and return its size. It waits on disk, so memory stays flat."""
        run = self._connection.execute
        run("CREATE TEMP TABLE queue (source TEXT UNIQUE, typed BLOB, paper TEXT, label TEXT)")
        run("BEGIN")
        with self._connection:
            for entry in entries:
                source, typed = shown(entry.source), entry.source.encode(errors="surrogatepass")
                run(_ENQUEUE, (source, typed, entry.paper, entry.label))
                if f"={HIDDEN}" in source and run(_FIRST_TYPED, (source,)).fetchone() != (typed,):
                    raise ReprolensError(
                        f"Two sources would both be stored as {source}, since keys and tokens are hidden. "
                        "Drop one, or tell them apart by ending one with #2."
                    )
        run("""UPDATE artifacts SET label = (SELECT label FROM queue WHERE source = artifacts.source)
            WHERE id IN (SELECT id FROM queue JOIN artifacts USING (source)
                         WHERE queue.label IS NOT NULL AND queue.label IS NOT artifacts.label)""")
        return int(run("SELECT count(*) FROM queue").fetchone()[0])

    def prune(self) -> int:
        """Remove each artifact that is not in the queue, and return how many."""
        unnamed = "FROM artifacts WHERE source NOT IN (SELECT source FROM queue)"
        with self._writing():
            self._connection.execute(f"DELETE FROM reports WHERE id IN (SELECT id {unnamed})")
            return self._connection.execute(f"DELETE {unnamed}").rowcount

    def queue(self) -> Iterator[Queued]:
        query = """SELECT queue.rowid, typed, coalesce(queue.paper, artifacts.paper),
            coalesce(queue.label, artifacts.label), fingerprint, error_kind
            FROM queue LEFT JOIN artifacts USING (source)"""
        for typed, paper, label, fingerprint, error_kind in self._paged(query, "queue.rowid"):
            entry = Entry(typed.decode(errors="surrogatepass"), paper, label)
            yield Queued(entry, read_fingerprint(fingerprint), error_kind)

    def _paged(self, query: str, key: str) -> Iterator[list[Any]]:
        """No cursor stays open, since one would keep the write-ahead log from being reused."""
        last = 0
        while page := self._connection.execute(
            f"{query} WHERE {key} > ? ORDER BY {key} LIMIT {_PAGE}", (last,)
        ).fetchall():
            last = page[-1][0]
            yield from (values for _, *values in page)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with transaction(self._connection):
            if self._read_rubric() != self._stored_rubric:
                raise ReprolensError(
                    f"Another command has changed the rubric of {self.path}. Run this again."
                )
            self._dictionary = self._setting("dictionary")
            yield

    def _write(self, record: Record) -> None:
        row, run = record.row, self._connection.execute
        gains = [round(record.gains.get(name, 0), 2) or 0 for name in sorted(self.rubric.metrics)]
        run(
            _UPSERT,
            asdict(row)
            | {
                "categories": _json(row.categories),
                "rules": " ".join(row.rules),
                "gains": _json(gains),
                "fingerprint": record.fingerprint and _json(record.fingerprint),
                "stored_at": int(time.time()),
            },
        )
        if record.report is None:
            run(f"DELETE FROM reports WHERE id = {_ID}", (row.source,))
        else:
            run(f"REPLACE INTO reports VALUES ({_ID}, ?)", (row.source, self._pack(record.report)))

    def _pack(self, report: bytes) -> bytes:
        # Reports share most of their words, so the store's first one is the dictionary for all.
        if not self._dictionary:
            self._dictionary = report[:_DICTIONARY_BYTES]
            self._set("dictionary", self._dictionary)
        packer = zlib.compressobj(zdict=self._dictionary)
        return packer.compress(report) + packer.flush()

    def _set(self, name: str, value: bytes) -> None:
        self._connection.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
