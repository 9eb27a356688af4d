"""Columns that stay aligned whatever the width of their characters."""

from collections.abc import Sequence

from click import style
from rich.cells import cell_len

from reprolens.reports.terminal.layout import VERDICT_COLOURS, dim
from reprolens.text import printable


def table_lines(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """Columns align right, but left under a heading that opens with '<'."""
    grid = [[name.lstrip("<") for name in header], *([printable(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*grid, strict=True)]
    lines = []
    for row in grid:
        cells = []
        for name, cell, room in zip(header, row, widths, strict=True):
            gap = " " * (room - cell_len(cell))
            if name == "<Verdict" and cell in VERDICT_COLOURS:
                cell = style(cell, fg=VERDICT_COLOURS[cell])
            cells.append(cell + gap if name.startswith("<") else gap + cell)
        lines.append(("  " + "  ".join(cells)).rstrip())
    return [dim(lines[0]), *lines[1:]]
