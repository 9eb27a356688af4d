"""A DataTable as the page's script reads it.

Each column is held as its distinct texts, in order, and a small number for each row. So the browser sorts by
counting, tests a filter once for each distinct text, and draws only one page of rows.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec import Struct

from reprolens.reports.document import Column, DataTable, RowDetail, plain
from reprolens.text import printable

_LONG = 20
_MOST_CHOICES = 100


class EncodedColumn(Struct, frozen=True):
    title: str
    kind: str
    """Its cells' classes."""
    texts: list[str]
    codes: list[int]
    """For each row, its place in `texts`. The last text is the blank."""
    tones: dict[int, str]
    choices: dict[str, list[int]] | None
    numbers: list[float] | None


class EncodedTable(Struct, frozen=True):
    columns: list[EncodedColumn]
    length: int
    details: list[Any]
    """For each row: its answers, findings and note, with every text as its place in `phrases`."""
    phrases: list[str]
    page_length: int = 25

    @property
    def json(self) -> Markup:
        return Markup(msgspec.json.encode(self).replace(b"<", rb"\u003c").decode())


def encode(table: DataTable) -> EncodedTable:
    columns = [column for column in map(_column, table.columns) if any(column.texts)]
    return EncodedTable(columns, len(table.columns[0].values), *_details(table.details))


def one_line(text: str) -> str:
    return text if text.isprintable() else printable(" ".join(text.splitlines()))


def _column(column: Column) -> EncodedColumn:
    distinct = dict.fromkeys(column.values)
    distinct.pop(None, None)
    is_text = all(isinstance(value, str) for value in distinct)
    ordered = sorted(distinct, key=str.casefold if is_text else None)
    code_of = {value: code for code, value in enumerate([*ordered, None])}
    texts = list(map(one_line, map(column.text, ordered)))
    return EncodedColumn(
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


def _details(details: Sequence[RowDetail | None]) -> tuple[list[Any], list[str]]:
    """Most sentences repeat from row to row, so each is held once."""
    phrases: dict[str, int] = {"": 0}

    def codes(*texts: str) -> list[int]:
        return [phrases.setdefault(text, len(phrases)) for text in texts]

    encoded = [
        detail
        and (
            [codes(one.question, plain(one.text), *map(plain, one.more)) for one in detail.answers],
            [codes(one.tone, one.label, one.place, one.message, one.fix) for one in detail.findings],
            *codes(detail.note),
        )
        for detail in details
    ]
    return encoded, list(map(one_line, phrases))
