"""The settings that a paper gives in its tables."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from reprolens.paper.cues import lexicon, words_of
from reprolens.paper.readers.document import Sentence, Table
from reprolens.readers.printed_table import is_value

_MOST_ROWS = 60
_LONGEST_NAME = 60


class Setting(NamedTuple):
    name: str
    value: str
    row: Sentence
    """Its row, with each cell after its heading."""


def settings_in(table: Table) -> Iterator[Setting]:
    """A name heads its column or its row. In a table of settings, any name will do."""
    printed = table.printed
    headings, top = printed.headings, printed.body_starts
    described = lexicon("setup", "tables").find(words_of(" ".join([printed.caption[-200:], *headings])))
    lists_settings = "settings" in described and "results" not in described
    column_names = [_known_name(heading) for heading in headings]
    for at, row in enumerate(printed.rows[:_MOST_ROWS]):
        place = (
            replace(table.place, line=printed.lines[at])
            if printed.lines and not table.place.path
            else table.place
        )
        above = headings if at >= top else [""] * len(row)
        cells = (
            f"{heading}: {cell}" if heading else cell
            for heading, cell in zip(above, row, strict=True)
            if cell
        )
        sentence = Sentence("; ".join(cells)[:900], place, "prose", "")
        values = [(column, cell) for column, cell in enumerate(row) if is_value(cell.lstrip("{"))]
        by_column = [
            (column_names[column], cell) for column, cell in values if column_names[column] and at >= top
        ]
        yield from (Setting(name, cell[:30], sentence) for name, cell in by_column)
        if not values or by_column:
            continue
        column, cell = values[0]
        labels = [label for label in row[:column] if label]
        name = next(filter(None, map(_known_name, labels)), "")
        if not name and lists_settings and labels and at >= top:
            name = labels[0][:_LONGEST_NAME]
        if name:
            yield Setting(name, cell[:30], sentence)


def _known_name(label: str) -> str:
    words = words_of(label) if len(label) < _LONGEST_NAME else []
    return next(iter(lexicon("setup", "named").find(words) | lexicon("setup", "labels").find(words)), "")
