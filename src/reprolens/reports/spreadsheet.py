"""CSV and xlsx in which no cell is a formula, whatever users' text holds."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import lru_cache
from typing import IO, Any

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.readers.tables.cells import FORMULA_STARTS
from reprolens.text import printable

Value = str | int | float | bool | None
MAX_SHEET_ROWS = 2**20
MAX_CELL_CHARACTERS = 32_767
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class Sheet(Struct):
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]
    widths: Mapping[str, float] = {}
    """In characters, by heading. A column wider than 30 wraps its text."""


def write_csv(file: IO[str], header: Sequence[str], rows: Iterable[Sequence[Value]]) -> None:
    """Stream rows to a file opened with newline=''. Text that opens like a formula gets an apostrophe."""
    writer = csv.writer(file)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def to_csv(header: Sequence[str], rows: Iterable[Sequence[Value]]) -> str:
    text = io.StringIO(newline="")
    write_csv(text, header, rows)
    return text.getvalue()


@lru_cache(maxsize=2**15, typed=True)  # Spelling a float is slow, and scores repeat.
def _inert(value: Value) -> str:
    if isinstance(value, str):
        # Whatever dropped a control code later could bring a formula's sign to the front.
        value = _CONTROL.sub(lambda found: printable(found[0]), value)
        risky = value.startswith(FORMULA_STARTS) or value.lstrip().startswith(FORMULA_STARTS)
        return "'" + value if risky else value
    return "" if value is None else str(value).lower()


def to_xlsx(sheets: Iterable[Sheet]) -> bytes:
    file = io.BytesIO()
    with workbook(file) as book:
        for sheet in sheets:
            add_sheet(book, sheet)
    return file.getvalue()


@contextmanager
def workbook(file: IO[bytes]) -> Iterator[Any]:
    """An XlsxWriter workbook that holds one row in memory and gives the same bytes every time."""
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"constant_memory": True, "nan_inf_to_errors": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})
        yield book


def add_sheet(book: Any, sheet: Sheet) -> Any:
    """Write a table under a frozen header with filters, and return the XlsxWriter worksheet."""
    page = book.add_worksheet(sheet.name)
    bold = book.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEEE"})
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    for column, heading in enumerate(sheet.header):
        width = sheet.widths.get(heading, min(max(len(heading) + 4, 9), 30))
        page.set_column(column, column, width, wrapped if width > 30 else None)
        page.write_string(0, column, heading, bold)
    at = 0
    for at, row in enumerate(sheet.rows, 1):
        if at == MAX_SHEET_ROWS:
            raise ReprolensError(f"A sheet holds at most {MAX_SHEET_ROWS:,} rows. Use CSV or JSON.")
        for column, value in enumerate(row):
            if isinstance(value, str):
                if value:
                    page.write_string(at, column, _storable(value))
            elif isinstance(value, bool):
                page.write_boolean(at, column, value)
            elif value is not None:
                page.write_number(at, column, value)
    page.freeze_panes(1, 1)
    page.autofilter(0, 0, at, len(sheet.header) - 1)
    return page


def _storable(text: str) -> str:
    text = text[: MAX_CELL_CHARACTERS - 1]
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for rich-text XML.
        text += " "
    return text if text.isascii() else text.encode(errors="replace").decode()
