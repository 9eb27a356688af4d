"""CSV and xlsx in which no cell is a formula, whatever users' text holds."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, zip_longest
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
    """Each table stands under a frozen header with filters. One row is held in memory at a time."""
    from rustpy_xlsxwriter import Format, write_worksheets

    bold = Format().set_bold().set_border_bottom("thin").set_background_color("#EEEEEE")
    wrapped = Format().set_text_wrap().set_align("top")
    as_text = Format().set_num_format("@")
    file = io.BytesIO()
    write_worksheets(
        [(sheet.name, _records(sheet)) for sheet in sheets],
        file,
        freeze_panes={"general": {"row": 1, "col": 1}},
        autofilter={"general": True},
        header_format={"general": bold},
        column_widths={
            sheet.name: [sheet.widths.get(name, min(max(len(name) + 4, 9), 30)) for name in sheet.header]
            for sheet in sheets
        },
        column_formats={
            sheet.name: {
                name: as_text if name == "id" else wrapped
                for name in sheet.header
                if name == "id" or sheet.widths.get(name, 0) > 30
            }
            for sheet in sheets
        },
        data_validations={sheet.name: sheet.drop_downs for sheet in sheets},
    )
    return file.getvalue()


def _records(sheet: Sheet) -> Iterator[dict[str, Value]]:
    """The writer takes the header from the first row, so an empty table gets a blank one."""
    # A rubric may call a criterion 'score', as we do a column. A space keeps the two keys apart.
    header = [name + " " * sheet.header[:at].count(name) for at, name in enumerate(sheet.header)]
    rows = iter(sheet.rows)
    for number, row in enumerate(chain([next(rows, ())], rows), 1):
        if number == MAX_SHEET_ROWS:
            raise ReprolensError(f"A sheet holds at most {MAX_SHEET_ROWS:,} rows. Use CSV or JSON.")
        cells = [_storable(value) if isinstance(value, str) else value for value in row]
        yield dict(zip_longest(header, cells))


def _storable(text: str) -> str:
    text = text[:MAX_CELL_CHARACTERS]
    return text if text.isascii() else text.encode(errors="replace").decode()
