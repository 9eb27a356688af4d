"""One sheet or text file under its header, read by column."""

from collections.abc import Callable, Sequence, Set
from operator import itemgetter

from reprolens.errors import ReprolensError
from reprolens.readers.tables.cells import (
    Cell,
    as_number,
    as_text,
    as_texts,
    column_letters,
    decimal_mark_of,
    heading_keys,
    name_key,
)

Row = Sequence[Cell]
_SHOWN_CHARACTERS = 60


class Table:
    """Rows and columns count from 0 here; `address` gives what a spreadsheet shows. No row is blank."""

    def __init__(
        self, label: str, header: list[str], rows: list[Row], row_numbers: list[int], decimal_mark: str | None
    ) -> None:
        self.label = label
        """The file, and in a workbook the sheet."""
        self.header = header
        self.rows = rows
        self.row_numbers = row_numbers
        self._decimal_mark = decimal_mark
        self._keys = [heading_keys(heading) for heading in header]

    def __len__(self) -> int:
        return len(self.rows)

    def find(self, *names: str) -> int | None:
        """The column under the first of these names that is there, in any case and punctuation."""
        for form in (0, 1):
            for name in map(name_key, filter(None, names)):
                found = [at for at, keys in enumerate(self._keys) if keys[form] == name]
                if len(found) > 1:
                    raise self.clash(found[0], found[1])
                if found:
                    return found[0]
        return None

    def column(self, *names: str) -> int:
        """As `find`, but a missing column is an error."""
        if (found := self.find(*names)) is None:
            raise ReprolensError(f"{self.label}: no column '{names[0]}'. {self.list_columns()}")
        return found

    def list_columns(self) -> str:
        headings = [shorten(heading) for heading in self.header if heading]
        return f"Its columns are: {', '.join(headings[:40])}{', ...' if len(headings) > 40 else ''}."

    def clash(self, first: int, second: int) -> ReprolensError:
        both = " and ".join(f"{column_letters(at)} ('{shorten(self.header[at])}')" for at in (first, second))
        return ReprolensError(f"{self.label}: columns {both} mean the same. Rename or remove one.")

    def texts(self, column: int) -> list[str]:
        """Trimmed text; a blank is ''."""
        return as_texts(list(map(itemgetter(column), self.rows)))

    def numbers(self, column: int) -> list[float | None]:
        """A blank, NA or the like is None. Any other text is an error that names its cell."""
        mark = self.decimal_mark(column)
        return self.convert(column, lambda cell: as_number(cell, mark))

    def decimal_mark(self, column: int) -> str | None:
        texts = {cell for cell in map(itemgetter(column), self.rows) if isinstance(cell, str)}
        if not any("," in text for text in texts):
            return "."
        return decimal_mark_of(texts) or self._decimal_mark

    def convert[T](self, column: int, read: Callable[[Cell], T]) -> list[T]:
        """`read` each distinct cell once. A ValueError such as 'is too big' gets the cell and its text."""
        cells = list(map(itemgetter(column), self.rows))
        values: dict[Cell, T] = {}
        for cell in dict.fromkeys(cells):
            try:
                values[cell] = read(cell)
            except ValueError as error:
                raise self.error(cells.index(cell), column, f"'{shorten(as_text(cell))}' {error}.") from error
        return list(map(values.__getitem__, cells))

    def drop(self, unwanted: Set[int]) -> None:
        if unwanted:
            self.rows = [row for at, row in enumerate(self.rows) if at not in unwanted]
            self.row_numbers = [number for at, number in enumerate(self.row_numbers) if at not in unwanted]

    def address(self, row: int, column: int) -> str:
        """'C7'."""
        return f"{column_letters(column)}{self.row_numbers[row]}"

    def error(self, row: int, column: int, problem: str) -> ReprolensError:
        heading = f", column '{shorten(self.header[column])}'" if self.header[column] else ""
        place = f"cell {self.address(row, column)} (row {self.row_numbers[row]}{heading})"
        return ReprolensError(f"{self.label}, {place}: {problem}")


def shorten(text: str) -> str:
    """A cell's text as a message quotes it."""
    line = " ".join(text[: 4 * _SHOWN_CHARACTERS].split())
    return line if len(line) <= _SHOWN_CHARACTERS else line[: _SHOWN_CHARACTERS - 3] + "..."
