"""CSV and xlsx in which no cell is a formula, whatever users' text holds."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import IO, Any

from msgspec import Struct
lazy from xlsxwriter import Workbook

from reprolens.errors import ReprolensError
from reprolens.readers.tables.cells import FORMULA_STARTS
from reprolens.text import printable

Value = str | int | float | bool | None
MAX_SHEET_ROWS = 2**20
MAX_CELL_CHARACTERS = 32_767
# The earliest date that a zip file can hold.
_NO_DATE = datetime(1980, 1, 1)
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")


class Sheet(Struct):
    """A column `id` is formatted as text, so that 007 or 2401.01230 keep their zeros when they are typed."""

    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Value]]
    widths: Mapping[str, float] = {}
    """In characters, by heading. A column wider than 30 wraps its text."""
    drop_downs: dict[str, dict[str, Any]] = {}
    """By heading, as the writer's data validations. They cover the rows given, blank ones too."""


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


def to_xlsx(sheets: Sequence[Sheet]) -> bytes:
    """Each table stands under a frozen header with filters. The same tables give the same bytes."""
    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True, "nan_inf_to_errors": True}) as workbook:
        workbook.set_properties({"created": _NO_DATE})
        for sheet in sheets:
            _write_sheet(workbook, sheet)
    return file.getvalue()


def _write_sheet(workbook: Workbook, sheet: Sheet) -> None:
    page = workbook.add_worksheet(sheet.name)
    page.add_write_handler(str, _write_text)
    for at, name in enumerate(sheet.header):
        width = sheet.widths.get(name, min(max(len(name) + 4, 9), 30))
        look = (
            {"num_format": "@"}
            if name == "id"
            else {"text_wrap": True, "valign": "top"}
            if width > 30
            else {}
        )
        page.set_column(at, at, width, workbook.add_format(look))
    page.write_row(
        0, 0, sheet.header, workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#EEEEEE"})
    )
    last = 0
    for last, row in enumerate(sheet.rows, 1):
        if last == MAX_SHEET_ROWS:
            raise ReprolensError(f"A sheet holds at most {MAX_SHEET_ROWS:,} rows. Use CSV or JSON.")
        page.write_row(last, 0, row)
    page.freeze_panes(1, 1)
    page.autofilter(0, 0, last, len(sheet.header) - 1)
    for name, validation in sheet.drop_downs.items():
        at = sheet.header.index(name)
        page.data_validation(1, at, max(last, 1), at, validation)


def _write_text(page: Any, row: int, column: int, text: str, *look: Any) -> Any:
    """Left to itself, the library makes formulas and links of some texts."""
    if not text:
        return 0
    return page.write_string(row, column, _storable(text), *look)


def _storable(text: str) -> str:
    text = text[:MAX_CELL_CHARACTERS]
    return text if text.isascii() else text.encode(errors="replace").decode()
