"""The tables of plain text, whose cells are parted by bars, tabs or runs of spaces."""

import re
from collections.abc import Iterator
from itertools import groupby

from reprolens.paper.readers.document import Place, Table
from reprolens.readers.printed_table import PrintedTable

_CELL_BREAK = re.compile(r"\||\t|(?<! )  +(?![ |])")
_RULE = re.compile(r"[-=+|: ]{3,}")


def text_tables(text: str) -> Iterator[Table]:
    """Each is a run of lines with the same number of cells."""
    lines = text.split("\n")
    rows = [(at, _cells(line)) for at, line in enumerate(lines) if not _RULE.fullmatch(line)]
    for width, run in groupby(rows, key=lambda row: len(row[1])):
        starts, cells = zip(*run, strict=True)
        if width > 1 and len(cells) > 1:
            caption = " ".join(lines[max(0, starts[0] - 3) : starts[0]]).strip()
            printed = PrintedTable(rows=list(cells), caption=caption, lines=tuple(at + 1 for at in starts))
            yield Table(printed, Place(line=starts[0] + 1))


def _cells(line: str) -> list[str]:
    return [cell.strip() for cell in _CELL_BREAK.split(line.strip("| \t\f"))]
