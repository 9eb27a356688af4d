"""The grid of cells in CSV or TSV text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Set

from reprolens.errors import ReprolensError
from reprolens.readers.tables.layout import MAX_CELLS, MAX_ROWS, count_names, opening, too_large
from reprolens.readers.tables.table import Row

SEPARATORS = ("\t", ";", ",", "|")
_SAMPLE_CHARACTERS = 200_000


def split_text(label: str, text: str, expected: Set[str]) -> tuple[list[Row], str]:
    """The rows, and the separator between their cells."""
    if text.startswith("```"):  # Copied out of Markdown with its fences.
        text = re.sub(r"(?m)^```\w*(?=\r?$)", "", text)
    if hint := re.match(r'"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() :]  # Excel's own way to say so. It hides this line.
    else:
        separator = max(SEPARATORS, key=lambda mark: _fit(text[:_SAMPLE_CHARACTERS], mark, expected))
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS or text.count(separator) > MAX_CELLS:
        raise too_large(label)
    rows: list[Row] = []
    try:
        rows.extend(_rows(text, separator, strict=True))
    except csv.Error as error:
        # Text after a closing quote is harmless, but a quote that never closes swallows the rows below it.
        if (
            "expected after" not in str(error)
            or (lenient := _one_line_rows(text, separator, len(rows))) is None
        ):
            raise ReprolensError(
                f"{label}, row {len(rows) + 1}: a quote is opened and not properly closed, "
                f"or a cell has more than {csv.field_size_limit():,} characters."
            ) from error
        rows = lenient
    return rows, separator


def _rows(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _one_line_rows(text: str, separator: str, doubtful: int) -> list[Row] | None:
    """The rows read loosely, unless a cell from the `doubtful` row on runs over a line end."""
    try:
        rows = list(_rows(text, separator))
    except csv.Error:
        return None
    return None if any("\n" in cell or "\r" in cell for row in rows[doubtful:] for cell in row) else [*rows]


def _fit(sample: str, separator: str, expected: Set[str]) -> tuple[int, int, int]:
    """The right separator shows the expected headings, or else gives most rows one width."""
    try:
        top = [row for _, row in opening(_rows(sample, separator))]
    except csv.Error:
        return 0, 0, 0
    widths = Counter(len(row) for row in top if len(row) > 1)
    width, count = max(widths.items(), key=lambda item: (item[1], item[0]), default=(0, 0))
    named = max((count_names(row, expected) for row in top), default=0) if expected else 0
    return named, count, width
