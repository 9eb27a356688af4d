"""The grids of cells in an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import python_calamine as calamine

from reprolens.errors import ReprolensError
from reprolens.readers.tables.formulas import with_unsaved_formulas_marked
from reprolens.readers.tables.layout import MAX_CELLS, too_large
from reprolens.readers.tables.table import Row

MAX_UNPACKED_BYTES = 1024 * 2**20
_MERGES, _ERRORS, _FORMULAS = _FEATURES = b"mergeCell ", b' t="e"', b"</f>"
_FREE_AREA = 3_000_000
"""A sheet may span this many cells however empty it is. A filled cell takes twenty bytes or more."""
_FAR_OFF = re.compile(rb' r=["\'][A-Z](?:[A-Z]|\d{6})')
_FILLED_CELL = re.compile(rb' r=["\']([A-Z]{1,3})(\d{1,9})["\'][^<>/]{0,200}>')


class Workbook:
    def __init__(self, label: str, data: bytes) -> None:
        self._label = label
        with self._explained():
            self._features = _survey(label, data) if data.startswith(b"PK") else {_MERGES, _ERRORS}
            if _FORMULAS in self._features:
                data = with_unsaved_formulas_marked(data)
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            sheet for sheet in self._book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]

    def rows(self, name: str) -> list[Row]:
        """From cell A1, so that positions are addresses."""
        with self._explained():
            merged = _MERGES in self._features
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=merged)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
                raise too_large(self._label)
            rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            merges = sheet.merged_cell_ranges if merged else []
        if _ERRORS in self._features:  # As '#REF!', the way a text file has them.
            rows = [[c.value if isinstance(c, calamine.CellError) else c for c in row] for row in rows]
        # A cell merged downwards, such as one id beside two raters, stands in each of its rows.
        filled = 0
        for (top, left), (bottom, right) in merges:
            if left == right and top < len(rows) and left < len(rows[top]):
                if (filled := filled + bottom - top) > MAX_CELLS:
                    raise too_large(self._label)
                for row in rows[top + 1 : bottom + 1]:
                    row[left] = rows[top][left]
        return [*rows]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except calamine.PasswordError as error:
            raise ReprolensError(f"{self._label}: it has a password. Save a copy without one.") from error
        except ReprolensError, KeyboardInterrupt:
            raise
        except BaseException as error:  # The reader's panics are no Exception.
            raise ReprolensError(f"{self._label}: not a workbook, or a damaged one ({error}).") from error


def _survey(label: str, data: bytes) -> set[bytes]:
    """Which of the costly features the workbook uses. It is refused if a sheet is too large.

    The reader lays a sheet out in full, so one far-off cell would take all memory and end the process.
    """
    features: set[bytes] = set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ReprolensError(
                f"{label}: it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB."
            )
        sheets = [name for name in archive.namelist() if re.search(r"(?i)worksheets/[^/]+\.xml$", name)]
        for name in sheets:
            far = False
            for block in _blocks(archive, name):
                features.update(feature for feature in _FEATURES if feature in block)
                far = far or bool(_FAR_OFF.search(block))
            most = min(MAX_CELLS, max(_FREE_AREA, archive.getinfo(name).file_size))
            if far and _area(archive, name) > most:
                raise too_large(label)
    return features if sheets else {_ERRORS}


def _blocks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """They overlap, so that no tag is missed for being cut in two."""
    with archive.open(name) as part:
        block = b""
        while more := part.read(2**20):
            block = block[-256:] + more
            yield block


def _area(archive: zipfile.ZipFile, name: str) -> int:
    width = height = 0
    for block in _blocks(archive, name):
        cells = _FILLED_CELL.findall(block)
        width = max([width, *map(_column_number, {letters for letters, _ in cells})])
        height = max([height, *map(int, {number for _, number in cells})])
    return width * height


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
