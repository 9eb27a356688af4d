"""A PDF's tables by row and column, and its captions. Call these in the worker process."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

lazy import pypdfium2

from reprolens.errors import UnreadableError
from reprolens.readers.printed_table import PrintedTable, is_value

MAX_PAGES = 500
_CAPTION = re.compile(
    r"(?:Table|TABLE|Tab\.|Figure|FIGURE|Fig\.|FIG\.) ?[A-Z]?\.?[\dIVX]{1,4}(?:\.\d)?(?: ?[.:|–—]| [A-Z]|$)"
)
_CELL_GAP = 0.75
"""In type sizes. Even a stretched space between words is narrower."""


class _Cell(NamedTuple):
    text: str
    left: float
    right: float

    @property
    def middle(self) -> float:
        return (self.left + self.right) / 2


class _Line(NamedTuple):
    cells: list[_Cell]
    baseline: float
    size: float

    @property
    def text(self) -> str:
        return " ".join(cell.text for cell in self.cells)


def read_pdf_tables(path: str, pages: Collection[int] | None = None) -> tuple[list[PrintedTable], list[str]]:
    """The tables, and the first line of each caption of a figure or table. Pages count from 1."""
    tables: list[PrintedTable] = []
    captions: list[str] = []
    with pypdfium2.PdfDocument(path) as document:
        numbers = [n for n in range(1, len(document) + 1) if pages is None or n in pages]
        if len(numbers) > MAX_PAGES:
            raise UnreadableError(f"it has more than {MAX_PAGES} pages, the limit for reading tables")
        for number in numbers:
            lines = list(_lines(document[number - 1].get_textpage()))
            captions += [line.text for line in lines if _CAPTION.match(line.text)]
            for start, end in _runs_of_rows(lines):
                if rows := _in_columns(lines[start:end]):
                    tables.append(PrintedTable(rows=rows, caption=_caption(lines, start, end), page=number))
    return tables, captions


def _lines(text_page: Any) -> Iterator[_Line]:
    """In the file's order, which keeps a table's rows together and apart from the page's other column."""
    text = text_page.get_text_range(errors="replace")
    index_of = pypdfium2.raw.FPDFText_GetCharIndexFromTextIndex
    line = _Line([], 0, 0)
    # PDFium counts in UTF-16 units, and mathematical letters take two.
    units = re.sub("[\U00010000-\U0010ffff]", lambda found: found[0] + "\0", text)
    for word in re.finditer(r"[^\s\ufffe]+", units):
        first, last = (index_of(text_page.raw, offset) for offset in (word.start(), word.end() - 1))
        if first < 0:
            continue
        left, bottom, _, top = text_page.get_charbox(first, loose=True)
        right = text_page.get_charbox(max(first, last), loose=True)[2]
        cell, size = _Cell(word[0].replace("\0", ""), left, right), min(max(top - bottom, 4), 14)
        if line.cells and abs(bottom - line.baseline) < 0.6 * line.size and left > line.cells[-1].left:
            before = line.cells[-1]
            gap = (left - before.right) / line.size
            are_numbers = (
                is_value(cell.text) and cell.text[0] != "(" and re.fullmatch(r"\S*\d\.\d+\W?", before.text)
            )
            if gap < (0.2 if are_numbers else _CELL_GAP):
                line.cells[-1] = _Cell(f"{before.text}{' ' * (gap > 0.08)}{cell.text}", before.left, right)
            else:
                line.cells.append(cell)
        else:
            if line.cells:
                yield line
            line = _Line([cell], bottom, size)
    if line.cells:
        yield line


def _runs_of_rows(lines: list[_Line]) -> Iterator[tuple[int, int]]:
    """Lines of several cells that follow each other closely. A short line between them may head a group."""
    start = end = 0
    for index, line in enumerate(lines):
        if len(line.cells) < 2 or _CAPTION.match(line.text):
            continue
        between = lines[end:index]
        is_next = (
            end > start and abs(lines[end - 1].baseline - line.baseline) < (3 + len(between)) * line.size
        )
        if (
            not is_next
            or len(between) > 2
            or any(len(x.text) > 45 or _CAPTION.match(x.text) for x in between)
        ):
            if end - start > 1:
                yield start, end
            start = index
        end = index + 1
    if end - start > 1:
        yield start, end


def _in_columns(lines: list[_Line]) -> list[list[str]]:
    valued = [line for line in lines if any(is_value(cell.text) for cell in line.cells[1:])]
    if not valued:
        return []
    widths = Counter(len(line.cells) for line in valued)
    width = max(count for count, times in widths.items() if times >= max(widths.values()) / 4)
    full = [line.cells for line in valued if len(line.cells) == width]
    columns = [
        _Cell("", min(row[n].left for row in full), max(row[n].right for row in full)) for n in range(width)
    ]
    first_value = lines.index(valued[0])
    rows = []
    for number, line in enumerate(lines):
        row = [""] * width
        for cell in line.cells:
            index = min(
                range(width), key=lambda n: (_apart(cell, columns[n]), abs(cell.middle - columns[n].middle))
            )
            row[index] = f"{row[index]} {cell.text}".strip()
        spanning = [cell for cell in line.cells if cell.left > columns[0].right]
        if number < first_value - 1 and 0 < len(spanning) <= (width - 1) / 2:
            # Headings of groups stand centred over their columns.
            row[1:] = [
                min(spanning, key=lambda cell: abs(cell.middle - column.middle)).text
                for column in columns[1:]
            ]
        rows.append(row)
    return rows


def _apart(one: _Cell, other: _Cell) -> float:
    return max(0, one.left - other.right, other.left - one.right)


def _caption(lines: list[_Line], start: int, end: int) -> str:
    """The nearer of the captions just above and just below, with its next lines."""
    above = [(start - n - 1, n) for n in range(max(0, start - 10), start) if _CAPTION.match(lines[n].text)][
        -1:
    ]
    below = [(n - end, n) for n in range(end, min(len(lines), end + 4)) if _CAPTION.match(lines[n].text)][:1]
    found = [
        (
            abs(
                lines[start - 1 if n < start else n].baseline
                - lines[start if n < start else end - 1].baseline
            ),
            n,
        )
        for _, n in above + below
        if lines[n].text[0] == "T" and (n >= end or all(len(line.cells) < 3 for line in lines[n:start]))
    ]
    if not found:
        return ""
    first = min(found)[1]
    caption = lines[first : start if first < start else first + 4]
    close = [
        line
        for n, line in enumerate(caption)
        if abs(line.baseline - caption[0].baseline) <= 1.5 * n * line.size
    ]
    return " ".join(line.text for line in close)
