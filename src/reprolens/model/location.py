"""Places in an artifact."""

from msgspec import Struct


class Location(Struct, frozen=True, gc=False):
    """A path relative to the artifact. Cells and lines count from 1; in a notebook, lines count per cell.

    Every cell of a notebook counts, Markdown too.
    """

    path: str
    cell: int | None = None
    line: int | None = None

    def __str__(self) -> str:
        return place(self.path, self.cell, self.line)


def place(path: str, cell: int | None = None, line: int | None = None) -> str:
    """'fit.py:3' or 'fit.ipynb:cell 2:3'."""
    return path + (f":cell {cell}" if cell else "") + (f":{line}" if line else "")


class Unread(Struct, frozen=True):
    """A file or folder that could not be read, and why."""

    path: str
    reason: str
