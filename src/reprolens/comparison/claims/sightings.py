"""The numbers that a run gave, each with the words around it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from reprolens.comparison import formats
from reprolens.comparison.claims.terms import term_list, vocabulary
from reprolens.comparison.normalise import as_left_on_screen, is_text
from reprolens.comparison.numbers import NUMBER, plain
from reprolens.comparison.tables import Grid
from reprolens.readers.printed_table import is_value

MAX_SIGHTINGS = 20_000
"""From one file or stream. In more, any number turns up by chance."""
_MAX_ARRAY = 200
_FIELD = re.compile(r"[^\s|&,;]+")
_WIDE_FIELD = re.compile(r"[^\s|&,;]+(?: [^\s|&,;]+)*")


class Sighting(NamedTuple):
    text: str
    """As `float` reads it."""
    name: str
    """The words just before it, or its column's heading."""
    row: str
    """What its line or row begins with."""
    heading: str
    """The last line above it that held only words."""
    place: str
    """Its line or cell, as it follows a path."""


def file_sightings(path: str, data: bytes) -> list[Sighting]:
    """This runs in the worker process."""
    path, data = formats.unpacked(path, data)
    format_ = formats.format_of(path)
    found: Iterator[Sighting]
    if format_ == "workbook":
        found = _in_grids(formats.workbook_grids(data))
    elif format_ == "arrays":
        small = {
            name: a
            for name, a in formats.arrays(path, data).items()
            if a.size <= _MAX_ARRAY and a.dtype.kind in "fiu"
        }
        found = (Sighting(str(value), name, "", "", "") for name, a in small.items() for value in a.flat)
    elif not is_text(data) and format_ == "other":
        return []
    elif format_ == "tree":
        leaves = formats.leaves(path, formats.as_string(data))
        found = _in_leaves(leaves)
    elif format_ == "delimited":
        found = _in_grids([formats.delimited_grid(formats.as_string(data))])
    elif format_ == "markup" and (tables := formats.printed_tables(path, formats.as_string(data))):
        found = _in_grids(formats.printed_grids(tables))
    else:
        return text_sightings(formats.as_string(data))
    return list(islice((item for item in found if NUMBER.fullmatch(item.text)), MAX_SIGHTINGS))


def _in_leaves(leaves: dict[tuple[str, ...], str]) -> Iterator[Sighting]:
    names: dict[tuple[str, ...], str] = {}
    for keys, value in leaves.items():
        if not is_value(value):  # {"model": "ridge", "r2": 0.8}: the words of a record name its numbers.
            names[keys[:-1]] = f"{names.get(keys[:-1], '')} {value[:40]}"[:120]
    for keys, value in leaves.items():
        *above, name = [key for key in keys if not key.isdigit()] or [""]
        yield Sighting(value, name, " ".join(above) + names.get(keys[:-1], ""), "", f", {'.'.join(keys)}")


def _in_grids(grids: list[Grid]) -> Iterator[Sighting]:
    for grid in grids:
        headings, rows = grid.split()
        for number, row in enumerate(rows, 1 + bool(headings)):
            label = " ".join(
                cell[:40] for n, cell in enumerate(row[:8]) if not is_value(cell) or n == 0 < len(row) - 1
            )
            place = f", {grid.name}, row {number}" if grid.name else f":{number}"
            for index, cell in enumerate(row):
                if is_value(cell) and (found := NUMBER.search(cell)):
                    heading = headings[index] if index < len(headings) else ""
                    yield Sighting(plain(found[0]), heading, label if index else "", "", place)


def text_sightings(text: str) -> list[Sighting]:
    """Of a long text, those of its start and its end."""
    lines = list(enumerate(as_left_on_screen(text).split("\n"), 1))
    found = list(islice(_in_lines(lines), MAX_SIGHTINGS + 1))
    if len(found) > MAX_SIGHTINGS:
        found = found[: MAX_SIGHTINGS // 2] + list(_in_lines(lines[-2000:]))[-MAX_SIGHTINGS // 2 :]
    return found


def _in_lines(lines: list[tuple[int, str]]) -> Iterator[Sighting]:
    heading = columns = ""
    for number, line in lines:
        line = line[:2000]
        found = list(NUMBER.finditer(line))
        if not any("." in item[0] or item.end() == len(line.rstrip(" |%")) for item in found):
            if term_list(line):
                heading, columns = f"{columns[:100]} {line[:100]}", line
            if not found:
                continue
        first_value = next((item for item in found if "." in item[0]), found[-1])
        row = _without_quantity(line[: first_value.start()][-120:])
        start = 0
        for index, item in enumerate(found):
            between = line[start : item.start()]
            name = re.split(r"[,;|]", between)[-1][-60:]
            if index and "." not in found[index - 1][0] and not re.search(r"[,;|]|  ", between):
                name = line[max(0, found[index - 1].start() - 20) : item.start()]  # as in 'top-1 accuracy'
            if re.search(r"±|\+/?-", between):
                name = "std"
            elif not re.search(r"[:=] *$", name) and (above := _column_above(columns, line, item)):
                name = above.strip()
            elif not term_list(name):
                name = re.split(r"[\d,;|(]", line[item.end() :])[0][:30]  # as in '81% accuracy'
            start = item.end()
            own_row = row if item.start() > first_value.start() else line[: item.start()][-120:]
            yield Sighting(plain(item[0]), name, own_row, heading, f":{number}")


def _without_quantity(start: str) -> str:
    """'tides accuracy: ' names the row of the line's later numbers, and the quantity of only its first."""
    others = vocabulary("metrics") | vocabulary("quoted")
    return " ".join(word for word in term_list(start) if word not in others)


def _column_above(columns: str, line: str, number: re.Match[str]) -> str:
    """The heading of a printed table's column: by its place on the line, or by its count from the right."""
    if not re.search(r"  |[|&,;\t]", line.strip()) and len(_FIELD.findall(line)) != len(
        _FIELD.findall(columns)
    ):
        return ""
    if "  " in columns and (
        flush := [h[0] for h in _WIDE_FIELD.finditer(columns) if h.end() == number.end()]
    ):
        return flush[0]  # pandas and R set headings flush right.
    for field in (_WIDE_FIELD, _FIELD):
        headings, cells = list(field.finditer(columns.rstrip(" \\"))), list(field.finditer(line))
        from_right = sum(cell.start() > number.start() for cell in cells)
        if len(cells) - len(headings) in (0, 1) and len(cells) > 1 and from_right < len(headings):
            return headings[-1 - from_right][0]
    above = (
        h[0] for h in _WIDE_FIELD.finditer(columns) if h.start() < number.end() and number.start() < h.end()
    )
    return next(above, "") if "  " in columns else ""
