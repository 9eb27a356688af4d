"""The grids of cells in an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

import python_calamine as calamine

from reprolens.errors import ReprolensError
from reprolens.readers.tables.layout import MAX_CELLS, too_large
from reprolens.readers.tables.table import Row

MAX_UNPACKED_BYTES = 1024 * 2**20
_SHEET_ROWS = 2**20
_BEYOND_Z = re.compile(rb' r=["\']([A-Z]{2,3})\d')
_ROW = re.compile(rb'row r=["\'](\d{1,9})')


class Workbook:
    def __init__(self, label: str, data: bytes) -> None:
        self._label = label
        with self._explained():
            if data.startswith(b"PK"):
                _refuse_oversize(label, data)
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            sheet for sheet in self._book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        self.names = [sheet.name for sheet in sheets]
        self.visible = [sheet.name for sheet in sheets if sheet.visible == calamine.SheetVisibleEnum.Visible]

    def rows(self, name: str) -> list[Row]:
        """From cell A1, so that positions are addresses."""
        with self._explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            if sheet.end and (sheet.end[0] + 1) * (sheet.end[1] + 1) > MAX_CELLS:
                raise too_large(self._label)
            return [*sheet.to_python(skip_empty_area=False, preserve_errors=True)]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except calamine.PasswordError as error:
            raise ReprolensError(f"{self._label}: it has a password. Save a copy without one.") from error
        except (ReprolensError, KeyboardInterrupt):
            raise
        except BaseException as error:  # The reader's panics are no Exception.
            raise ReprolensError(f"{self._label}: not a workbook, or a damaged one ({error}).") from error


def _refuse_oversize(label: str, data: bytes) -> None:
    """The reader lays a sheet out in full, so one far-off cell would take all memory and end the process."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise ReprolensError(
                f"{label}: it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB."
            )
        for name in archive.namelist():
            if "worksheets/" in name.lower() and name.lower().endswith(".xml"):
                with archive.open(name) as sheet:
                    letters: set[bytes] = set()
                    height, tail = 0, b""
                    while block := sheet.read(2**22):
                        block = tail + block
                        letters.update(_BEYOND_Z.findall(block))
                        height = max(height, *map(int, _ROW.findall(block)), 0)
                        tail = block[-24:]
                width = max(map(_column_number, letters), default=26)
                if width * (height or _SHEET_ROWS) > MAX_CELLS:
                    raise too_large(label)


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
