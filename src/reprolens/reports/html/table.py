"""A table to sort and filter. Show one in a template with `ui.data_table(table, caption)`.

The page holds each column as its distinct texts, in order, and a small number for each row. So the browser
sorts by counting, tests a filter once for each distinct text, and draws only one page of rows.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import msgspec
from markupsafe import Markup
from msgspec import Struct

from reprolens.reports.html.filters import one_line

_PAGE_LENGTH = 25
_LONG = 20
_MOST_CHOICES = 100


class Column(Struct, frozen=True):
    """`values` are hashable and can be ordered; None is a blank, which sorts last either way."""

    title: str
    values: Sequence[Any]
    text: Callable[[Any], str] = str
    kind: Literal["name", "text", "word", "number"] = "word"
    """A name is set in bold and text in grey. All but numbers are searched."""
    filter: Literal["choice", "member", "range"] | None = None
    """'member' is for values that are tuples of names."""
    tones: Mapping[Any, str] = {}
    """The colour of a dot before some values."""


class Encoded(Struct, frozen=True):
    title: str
    kind: str
    """Its cells' classes."""
    texts: list[str]
    codes: list[int]
    """For each row, its place in `texts`. The last text is the blank."""
    tones: dict[int, str]
    choices: dict[str, list[int]] | None
    numbers: list[float] | None


class DataTable(Struct, frozen=True):
    columns: list[Encoded]
    length: int
    page_length: int = _PAGE_LENGTH

    @property
    def json(self) -> Markup:
        return Markup(msgspec.json.encode(self).replace(b"<", rb"\u003c").decode())


def data_table(columns: Sequence[Column]) -> DataTable:
    """Columns that are blank throughout are left out."""
    encoded = [column for column in map(_encode, columns) if any(column.texts)]
    return DataTable(encoded, len(columns[0].values))


def _encode(column: Column) -> Encoded:
    distinct = dict.fromkeys(column.values)
    distinct.pop(None, None)
    is_text = all(isinstance(value, str) for value in distinct)
    ordered = sorted(distinct, key=str.casefold if is_text else None)
    code_of = {value: code for code, value in enumerate([*ordered, None])}
    texts = list(map(one_line, map(column.text, ordered)))
    return Encoded(
        title=one_line(column.title),
        kind=column.kind + " long" * (column.kind != "number" and max(map(len, texts), default=0) > _LONG),
        texts=[*texts, ""],
        codes=list(map(code_of.__getitem__, column.values)),
        tones={code_of[value]: tone for value, tone in column.tones.items() if value in distinct},
        choices=_choices(column, ordered, texts),
        numbers=ordered if column.filter == "range" else None,
    )


def _choices(column: Column, ordered: list[Any], texts: list[str]) -> dict[str, list[int]] | None:
    if column.filter not in ("choice", "member"):
        return None
    choices: dict[str, list[int]] = {}
    for code, value in enumerate(ordered):
        for name in map(one_line, value) if column.filter == "member" else [texts[code]]:
            choices.setdefault(name, []).append(code)
    # A menu of thousands is no help, and the search box finds them.
    return dict(sorted(choices.items())) if len(choices) <= _MOST_CHOICES else None
