"""Finds the table in a grid of cells: its header, and the rows that hold something."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from itertools import islice, pairwise

from reprolens.errors import ReprolensError
from reprolens.readers.tables.cells import as_text, column_letters, heading_keys
from reprolens.readers.tables.table import Row, Table

ROWS_SEARCHED = 60
MAX_COLUMNS = 2_000
MAX_ROWS = 5_000_000
MAX_CELLS = 30_000_000


def is_blank(row: Row) -> bool:
    return row.count("") == len(row) or not any(map(as_text, row))


def opening(rows: Iterable[Row]) -> list[tuple[int, list[str]]]:
    """The first rows that hold something, each with its index."""
    filled = ((at, row) for at, row in enumerate(rows) if not is_blank(row))
    return [(at, list(map(as_text, row[:MAX_COLUMNS]))) for at, row in islice(filled, ROWS_SEARCHED)]


def count_names(row: Sequence[str], expected: Set[str]) -> int:
    """How many of the expected headings are in this row."""
    found = (
        next(filter(expected.__contains__, heading_keys(text)), "") for text in row if 0 < len(text) < 200
    )
    return len(set(found) - {""})


def find_header(rows: Iterable[Row], expected: Set[str]) -> int | None:
    """The first row with the most expected headings; with none, the first that is as full as the rest."""
    top = opening(rows)
    if not top:
        return None
    named = [count_names(row, expected) for _, row in top] if expected else [0]
    if max(named):
        return top[named.index(max(named))][0]
    filled = [sum(map(bool, row)) for _, row in top]
    usual = max(Counter(filled).items(), key=lambda item: item[0] * item[1])[0]
    full = [entry for entry, count in zip(top, filled, strict=True) if count > 0.6 * usual]
    return next(at for (at, row), (_, below) in pairwise([*full, (0, [])]) if not _is_title(row, below))


def _is_title(row: list[str], below: list[str]) -> bool:
    """A title with a comma in it has cells too, but fewer than the row of words that follows."""
    return any(below[len(row) :]) and all(any(map(str.isalpha, text)) for text in below)


def build_table(
    label: str, rows: list[Row], header_at: int | None, decimal_mark: str | None, separator: str | None
) -> Table:
    """With no `header_at`, every row is data under blank headings."""
    if header_at is None:
        header, start = [""] * max(map(len, rows), default=0), 0
    else:
        header, start = list(map(as_text, rows[header_at])), header_at + 1
    width = len(header)
    if width > MAX_COLUMNS or width * len(rows) > MAX_CELLS:
        raise too_large(label)
    named = next((at for at, heading in enumerate(header) if heading), 0)
    body = rows[start:]
    for at in [at for at, row in enumerate(body) if len(row) != width]:
        row = body[at]
        if not is_blank(row[width:]):
            raise ReprolensError(
                f"{label}, row {start + at + 1}: {len(row)} cells, but the header ends at column "
                f"{column_letters(width - 1)}. Put quotes around a value that holds {separator!r}."
            )
        body[at] = [*row[:width], *[""] * (width - len(row))]
    table = Table(label, header, body, list(range(start + 1, len(rows) + 1)), decimal_mark)
    # Blank rows go, and so do the headers that pasting tables together repeats. One column shows most.
    suspects = (at for at, text in enumerate(table.texts(named)) if not text or text == header[named])
    table.drop({at for at in suspects if is_blank(body[at]) or list(map(as_text, body[at])) == header})
    return table


def too_large(label: str) -> ReprolensError:
    return ReprolensError(
        f"{label}: beyond the limit of {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells. "
        "If the table is smaller than that, delete the stray cell far to its right or below it."
    )
