"""The first rows of each table in a data file."""

import csv
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest
lazy import zipfile

from reprolens.checks.personal_data.identifiers import (
    SAMPLE_ROWS,
    Column,
    may_hold_email,
    may_name_identifiers,
)
from reprolens.errors import ReprolensError, UnreadableError
from reprolens.readers.project_files import LFS_POINTER
from reprolens.sources.listing import Listing
from reprolens.text import decode
lazy from reprolens.checks.personal_data.r_data import r_tables
lazy from reprolens.checks.personal_data.statistical import read_columns
lazy from reprolens.readers.tables.cells import as_text
lazy from reprolens.readers.tables.delimited import SEPARATORS
lazy from reprolens.readers.tables.layout import find_header
lazy from reprolens.readers.tables.workbook import Workbook
lazy from reprolens.workers import run_limited

_TEXT = (".csv", ".tsv", ".tab", ".csv.gz", ".tsv.gz")
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_STATISTICAL = (".dta", ".sav", ".zsav")
SUFFIXES = (*_TEXT, *_WORKBOOKS, *_STATISTICAL, ".rds", ".rdata", ".rda")
TEXT_SAMPLE_BYTES = 128 * 2**10
SHEET_SAMPLE_BYTES = 256 * 2**10
STATISTICAL_SAMPLE_BYTES = 2**20
MAX_WHOLE_FILE_BYTES = 64 * 2**20
"""Workbooks and R data cannot be sampled from their start alone."""
MAX_BYTES_IN_ALL = 128 * 2**20
"""Of R data and the older kinds of workbook, whose time grows with their size."""
_HEADER_LINES = 8


class Sampler:
    def __init__(self, listing: Listing) -> None:
        self._listing = listing
        self._spare_bytes = MAX_BYTES_IN_ALL

    def tables(self, path: str) -> Iterable[Sequence[Column]]:
        name = path.lower()
        size = STATISTICAL_SAMPLE_BYTES if name.endswith(_STATISTICAL) else TEXT_SAMPLE_BYTES
        head = self._listing.read(path, size, head=True)
        if not head or head.startswith(LFS_POINTER):
            return ()
        if head.startswith(b"PK\x03\x04") and not name.endswith(".ods"):
            return _sheets(_shortened(self._whole(path, is_unpacked=False)))
        if head.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            # These cannot be shortened, and a small file can describe a sheet that fills the memory.
            return run_limited(_sheets, self._whole(path))
        if name.endswith(_STATISTICAL):
            return self._statistical(path, head)
        if name.endswith(".gz"):
            return _delimited(zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(head, TEXT_SAMPLE_BYTES))
        if name.endswith(_TEXT + _WORKBOOKS):  # Many programs export text under Excel's suffix.
            return _delimited(head)
        return r_tables(self._whole(path))

    def _whole(self, path: str, *, is_unpacked: bool = True) -> bytes:
        size = self._listing.size(path) if is_unpacked else 0
        if self._spare_bytes < size <= MAX_WHOLE_FILE_BYTES:
            raise UnreadableError(f"past the limit of {MAX_BYTES_IN_ALL >> 20} MiB for all such files")
        data = self._listing.read(path, MAX_WHOLE_FILE_BYTES)
        self._spare_bytes -= size
        return data

    def _statistical(self, path: str, head: bytes) -> Iterator[Sequence[Column]]:
        if head.startswith(b"\x80"):
            return  # Python's pickles are often named .sav too.
        if may_hold_email(head) or may_name_identifiers(_dictionary(head).decode("latin-1")):
            yield run_limited(read_columns, f"{self._listing.root}/{path}")


def _dictionary(head: bytes) -> bytes:
    """The part of a Stata or SPSS file that names and labels its variables."""
    if head.startswith(b"$FL"):
        return head.partition(b"\xe7\x03\0\0\0\0\0\0")[0]
    if head.startswith(b"<stata_dta>"):
        return head.partition(b"<characteristics>")[0].replace(b"_names>", b">")
    variables = int.from_bytes(head[4:6], "big" if head[1:2] == b"\1" else "little")
    return head[: 110 + 200 * variables]


def _delimited(head: bytes) -> Iterator[Sequence[Column]]:
    top = b"\n".join(head.replace(b"\0", b"").lstrip().split(b"\n", _HEADER_LINES)[:_HEADER_LINES])
    if not (
        may_name_identifiers(top.decode("latin-1"))
        or (b"@" in head and may_hold_email(head.replace(b"\0", b"")))
    ):
        return
    if len(head) == TEXT_SAMPLE_BYTES and b"\0" not in head:
        head = head.rpartition(b"\n")[0] or head  # The sample may end inside a character.
    text = decode(head)
    separator = max(SEPARATORS, key=text.count)
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    yield _columns(list(islice(rows, SAMPLE_ROWS)))


def _sheets(data: bytes) -> list[list[Column]]:
    try:
        book = Workbook("", data)
        sheets = [book.rows(name)[:SAMPLE_ROWS] for name in book.names]
    except ReprolensError:  # Its message may quote a value.
        raise UnreadableError("a damaged, locked or oversized workbook") from None
    return [_columns(rows) for rows in sheets if _may_hold_identifiers(rows)]


def _may_hold_identifiers(rows: Sequence[Sequence[object]]) -> bool:
    lines = ["\n".join(cell for cell in row if isinstance(cell, str)) for row in rows]
    top = "\n".join(islice(filter(None, lines), _HEADER_LINES))
    return may_name_identifiers(top) or may_hold_email("\n".join(lines).encode(errors="replace"))


def _shortened(workbook: bytes) -> bytes:
    """An xlsx file with only the first rows of each sheet, since its reader loads a sheet whole."""
    with zipfile.ZipFile(io.BytesIO(workbook)) as whole, zipfile.ZipFile(short := io.BytesIO(), "w") as copy:
        room = MAX_WHOLE_FILE_BYTES
        for name in whole.namelist():
            if "/worksheets/" in name:
                part = whole.open(name).read(SHEET_SAMPLE_BYTES)
                if len(part) == SHEET_SAMPLE_BYTES and (rows := re.match(rb"(?s).*</(\w+:|)row>", part)):
                    part = rows[0] + b"</%bsheetData></%bworksheet>" % (rows[1], rows[1])
            elif re.search(
                r"(?i)(?:workbook|strings|styles|content|manifest|types\])\.xml|mimetype|rels$", name
            ):
                part = whole.open(name).read(room + 1)
            else:
                continue
            if (room := room - len(part)) < 0:
                raise UnreadableError(f"its text passes the limit of {MAX_WHOLE_FILE_BYTES >> 20} MiB")
            copy.writestr(name, part)
    return short.getvalue()


def _columns(rows: Sequence[Sequence[object]]) -> list[Column]:
    start = find_header(rows, frozenset())
    if start is None:
        return []
    header = [as_text(cell) for cell in rows[start]]
    body = [[as_text(cell) for cell in row] for row in rows[start + 1 :]]
    labels: list[str] = []
    if len(body) > 1 and body[1] and body[1][0].startswith('{"ImportId"'):
        labels, _, *body = body  # Qualtrics puts each question's text and its id under the headings.
    table = zip_longest(header, labels, *body, fillvalue="")
    return [Column(heading, values, label) for heading, label, *values in table]
