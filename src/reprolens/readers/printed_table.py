"""A table as a document prints it."""

import re

from msgspec import Struct

_VALUE = re.compile(r"[\s(\[<>≈~$*]*[-+−–]?\s?\.?\d[\d.,]*(?![\d.,]*[-\s]?[A-Za-z]{3})")


class PrintedTable(Struct, frozen=True, kw_only=True):
    rows: list[list[str]]
    """All of one length, headings first. A heading that spans columns stands in each."""
    caption: str = ""
    """With its label, as in 'Table 2: Accuracy'. In Markdown, the heading and the text above it."""
    page: int | None = None
    lines: tuple[int, ...] = ()
    """The source line of each row. Empty for a PDF."""
    heading_rows: int | None = None
    """None where the format does not mark them."""

    @property
    def body_starts(self) -> int:
        """Unless the headings are marked, at the first row below the top that holds a value."""
        if self.heading_rows is not None:
            return self.heading_rows
        valued = (n for n, row in enumerate(self.rows) if any(map(is_value, row[1:])))
        first = next(valued, 1)
        return first if first or any("." in cell for cell in self.rows[0][1:] if is_value(cell)) else 1

    @property
    def headings(self) -> list[str]:
        above = self.rows[: self.body_starts]
        return [" ".join(dict.fromkeys(row[n] for row in above if row[n])) for n in range(len(self.rows[0]))]


def is_value(cell: str) -> bool:
    """It starts with a number, and is no name such as '3-layer net'."""
    return bool(_VALUE.match(cell))


def padded(rows: list[list[str]]) -> list[list[str]]:
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]
