"""Opens a file of tables by its content, whatever its suffix."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from reprolens.errors import ReprolensError
from reprolens.readers.tables.cells import name_key
from reprolens.readers.tables.delimited import split_text
from reprolens.readers.tables.layout import build_table, count_names, find_header, opening
from reprolens.readers.tables.table import Row, Table
from reprolens.text import decode
lazy from reprolens.readers.tables.workbook import Workbook

MAX_BYTES = 256 * 2**20
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(
    path: str | os.PathLike[str], sheet: str | None = None, expect: Iterable[str] = (), header: bool = True
) -> Table:
    """One table. `expect` names headings that it may have, which find the header, separator and sheet.

    `header=False` makes every row data. The path '-' is standard input.
    """
    return TableFile(path, expect).table(sheet, header)


class TableFile:
    """A text file with one table, or a workbook with one on each sheet."""

    def __init__(self, path: str | os.PathLike[str], expect: Iterable[str] = ()) -> None:
        self.label = "standard input" if path == "-" else os.fspath(path)
        self._expected = {name_key(name) for name in expect if name}
        self._grids: dict[str, list[Row]] = {}
        self._book = None
        self._text = ""
        data = read_input(path, self.label)
        if data.startswith(_WORKBOOK_SIGNATURES):
            self._book = Workbook(self.label, data)
            return
        self._text = decode(data).rstrip("\x1a")
        if data.startswith(b"%PDF"):
            raise ReprolensError(f"{self.label}: a PDF, not a table. `reprolens paper` reads papers.")
        if "\0" in self._text:
            line = self._text.count("\n", 0, self._text.index("\0")) + 1
            raise ReprolensError(
                f"{self.label}, line {line}: a NUL byte, so it is not text. Expected CSV, TSV or xlsx."
            )

    @property
    def sheets(self) -> list[str]:
        """Empty for a text file."""
        return self._book.names if self._book else []

    def match_sheet(self, typed: str) -> str | None:
        """The sheet of this name, in any case."""
        loosely = (name for name in self.sheets if name.strip().casefold() == typed.strip().casefold())
        return typed if typed in self.sheets else next(loosely, None)

    def likely_sheets(self) -> list[str]:
        """The visible sheets that show the expected headings; if none does, all that hold something."""
        named = {
            name: max(count_names(row, self._expected) for _, row in top)
            for name in (self._book.visible if self._book else ())
            if (top := opening(self._grid(name)))
        }
        enough = min(max(named.values(), default=0), 3)  # A sheet of notes may well mention one or two.
        return [name for name, count in named.items() if count >= enough]

    def table(self, sheet: str | None = None, header: bool = True) -> Table:
        """Of several likely sheets none is guessed: the error lists them."""
        if self._book is None:
            if sheet is not None:
                raise ReprolensError(f"{self.label}: a text file has no sheets, so none named '{sheet}'.")
            rows, separator = split_text(self.label, self._text, self._expected)
            return self._build(self.label, rows, header, separator)
        name = self._only_sheet() if sheet is None else self.match_sheet(sheet)
        if name is None:
            raise ReprolensError(f"{self.label}: no sheet '{sheet}'. Its sheets are:{_listed(self.sheets)}")
        table = self._build(f"{self.label}, sheet '{name}'", self._grid(name), header, None)
        del self._grids[name]
        return table

    def _only_sheet(self) -> str:
        likely = self.likely_sheets()
        if not likely:
            raise ReprolensError(f"{self.label}: the workbook is empty.")
        if len(likely) > 1:
            raise ReprolensError(
                f"{self.label} has several sheets. Choose with --sheet NAME:{_listed(likely)}"
            )
        return likely[0]

    def _build(self, label: str, rows: list[Row], header: bool, separator: str | None) -> Table:
        header_at = find_header(rows, self._expected)
        if header_at is None:
            raise ReprolensError(f"{label}: it is empty.")
        # Semicolons separate cells where the comma is taken for decimals.
        return build_table(
            label, rows, header_at if header else None, "," if separator == ";" else None, separator
        )

    def _grid(self, name: str) -> list[Row]:
        if name not in self._grids and self._book:
            self._grids[name] = self._book.rows(name)
        return self._grids[name]


def read_input(path: str | os.PathLike[str], label: str) -> bytes:
    """A file, or for '-' standard input, up to the limit. Errors call it `label`."""
    try:
        if path == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise ReprolensError(f"Cannot read {label}: {error.strerror or error}") from error
    if len(data) > MAX_BYTES:
        raise ReprolensError(f"{label}: larger than the limit of {MAX_BYTES >> 20} MiB.")
    return data


def _listed(names: list[str]) -> str:
    return "".join(f"\n  {name}" for name in names)
