"""A table's columns as numbers that a model can take."""

from collections import Counter
from contextlib import suppress
from math import nan

import numpy as np
from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.ranking.ratings import ID_NAMES, TITLE_NAMES
from reprolens.readers.tables import Table, name_key
from reprolens.readers.tables.cells import Cell, as_number, as_text, column_letters
from reprolens.readers.tables.table import shorten
from reprolens.study import labels
from reprolens.study.factors.presets import Preset, Recoding
from reprolens.study.measures import Flags, Floats, varies
from reprolens.text import plural

MAX_FEATURES = 100
MAX_LEVELS = 12
MIN_OF_EACH = 5
_LARGEST = 1e30
"""Trees work in single precision."""
_IDENTIFIERS = {*map(name_key, (*ID_NAMES, *TITLE_NAMES, "", "#", "No", "Nr", "Index", "Unnamed: 0"))}


class Features(Struct, frozen=True):
    """`values` has a row for each case. Features from one text column share a number in `origins`."""

    names: list[str]
    values: Floats
    origins: list[int]
    truth: Flags
    label: str
    notes: list[str]

    def binary(self) -> list[int]:
        return np.flatnonzero(np.isin(self.values, (0, 1)).all(axis=0)).tolist()


class _UnusableError(Exception):
    """Why a column is no feature."""


def read_features(table: Table, preset: Preset) -> Features:
    label_at = labels.label_column(table, preset.label)
    notes = labels.drop_totals(table)
    outcomes = labels.read_truths(table, label_at, [str(code) for code in preset.positive])
    table.drop({at for at, outcome in enumerate(outcomes) if outcome is None})
    truth = np.array([outcome for outcome in outcomes if outcome is not None], dtype=bool)
    labels.require_both(table.label, int(truth.sum()), len(truth), MIN_OF_EACH)

    notes += labels.cautions(int(truth.sum()), len(truth), len(outcomes) - len(truth))
    columns: dict[str, Floats] = {}
    origins: list[int] = []
    left_out: dict[str, list[str]] = {}
    filled = []
    for origin, (name, (at, recoding)) in enumerate(_chosen(table, preset, label_at).items()):
        try:
            if not preset.features and _is_identifier(table, at):
                raise _UnusableError("names the rows")
            made, blanks = _encode(table, at, name, recoding, preset)
        except _UnusableError as reason:
            left_out.setdefault(str(reason), []).append(name)
            continue
        filled += [f"{name} ({blanks:,})"] if blanks else []
        columns |= made
        origins += [origin] * (len(columns) - len(origins))
        if len(columns) > MAX_FEATURES:
            raise ReprolensError(
                f"{table.label}: more than the limit of {MAX_FEATURES} features. "
                "Choose with --feature or --ignore."
            )
    notes += [f"Left out, as it {reason}: {', '.join(names)}." for reason, names in left_out.items()]
    if not columns:
        raise ReprolensError(" ".join([f"{table.label}: no column can serve as a feature.", *notes]))
    if filled:
        notes.append(f"Blanks count as the column's median or commonest value: {', '.join(filled)}.")
    values = np.column_stack(list(columns.values()))
    return Features(list(columns), values, origins, truth, table.header[label_at], notes)


def _chosen(table: Table, preset: Preset, label_at: int) -> dict[str, tuple[int, Recoding | None]]:
    named = {name_key(name) for name in preset.ignore} & {*map(name_key, preset.features)}
    ignored = {table.column(name) for name in preset.ignore if name_key(name) not in named}
    chosen: dict[str, tuple[int, Recoding | None]] = {}
    for name, recoding in preset.features.items():
        if (at := table.column(recoding.column)) == label_at:
            raise ReprolensError(f"'{recoding.column}' is the label, so it cannot be a feature too.")
        if at not in ignored and name_key(name) not in named:
            chosen[name] = at, recoding
    if preset.features:
        return chosen
    for at, heading in enumerate(table.header):
        if at != label_at and at not in ignored and (heading or any(table.texts(at))):
            name = shorten(heading) or f"column {column_letters(at)}"
            if name in chosen:
                raise table.clash(chosen[name][0], at)
            chosen[name] = at, None
    return chosen


def _is_identifier(table: Table, column: int) -> bool:
    """Row numbers would let a model learn the order in which the table was sorted."""
    heading = table.header[column]
    by_name = name_key(heading) in _IDENTIFIERS or heading.casefold().endswith((" id", "_id"))
    return (by_name and len(set(table.texts(column))) > 2) or not heading


def _encode(
    table: Table, column: int, name: str, recoding: Recoding | None, preset: Preset
) -> tuple[dict[str, Floats], int]:
    """The features from one column, and how many of its cells were blank."""
    blank = "" if preset.blank is None else labels.spelling(str(preset.blank))
    mark = table.decimal_mark(column)

    def read(cell: Cell) -> float | str:
        """A number (NaN for a blank), or else the spelling of a word."""
        text = as_text(cell)
        with suppress(ValueError):
            if (number := as_number(text.removesuffix("%"), mark)) is not None:
                return number
        key = labels.spelling(text) or blank
        with suppress(ValueError):
            return nan if (number := as_number(key)) is None or key != blank else number
        return key if (answer := labels.yes_or_no(key)) is None else float(answer)

    cells = table.convert(column, read)
    if recoding and (codes := recoding.zero or recoding.one):
        listed = set(map(read, map(str, codes)))
        cells = [cell if cell != cell else float((cell in listed) == bool(recoding.one)) for cell in cells]
    counts = Counter(cell for cell in cells if cell == cell)
    blanks = len(cells) - counts.total()
    if 2 * blanks > len(cells):
        raise _UnusableError("is mostly blank")
    words = sum(count for cell, count in counts.items() if isinstance(cell, str))
    if not words:
        return _from_numbers(table, column, name, np.array(cells)), blanks
    numbers = {cell for cell in counts if isinstance(cell, float)}
    if 5 * words < counts.total() and (numbers - {0, 1} or words == 1):
        row = next(at for at, cell in enumerate(cells) if isinstance(cell, str))
        text = shorten(table.texts(column)[row])
        raise table.error(
            row, column, f"'{text}' is not a number like the rest. Correct it, or --ignore the column."
        )
    return _from_words(name, cells, counts), blanks


def _from_numbers(table: Table, column: int, name: str, values: Floats) -> dict[str, Floats]:
    for row in np.flatnonzero(abs(values) > _LARGEST)[:1].tolist():
        raise table.error(row, column, f"{values[row]:g} is beyond the limit of {_LARGEST:g}.")
    values = np.where(np.isnan(values), np.nanquantile(values, 0.5, method="lower"), values)
    if not varies(values):
        raise _UnusableError("is constant")
    if len(distinct := np.unique(values)) == 2 and distinct.tolist() != [0, 1]:
        return {f"{name} = {distinct[1]:g}": (values == distinct[1]).astype(float)}
    return {name: values}


def _from_words(name: str, cells: list[float | str], counts: Counter[float | str]) -> dict[str, Floats]:
    """A feature for each value but the commonest, against which the others are measured."""
    if len(counts) == 1:
        raise _UnusableError("is constant")
    if len(counts) > MAX_LEVELS or 2 * len(counts) > counts.total():
        raise _UnusableError(f"is free text or has more than {plural(MAX_LEVELS, 'value')}")
    levels = sorted(counts, key=lambda level: (-counts[level], str(level)))
    held = np.array(cells, dtype=object)
    return {f"{name} = {shorten(as_text(level))}": (held == level).astype(float) for level in levels[1:]}
