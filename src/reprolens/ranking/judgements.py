"""Pairwise statements: judgements between criteria for AHP, and preferences between papers for LINMAP."""

import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from math import isclose

from reprolens.errors import ReprolensError
from reprolens.ranking.ratings import RATER_NAMES, identity, is_summary
from reprolens.readers.tables import Table, name_key, read_table
from reprolens.readers.tables.cells import Cell, as_number, as_text

Judgements = dict[tuple[str, str], float]
"""How many times the first of two criteria matters more than the second."""

FIRST_NAMES = ("first", "Criterion A", "Criterion 1", "Left", "More important", "A", "Criterion")
SECOND_NAMES = ("second", "Criterion B", "Criterion 2", "Right", "Less important", "B", "Against", "Versus")
RATIO_NAMES = ("ratio", "Value", "Judgement", "Judgment", "Importance", "Intensity", "Score", "Times")
BETTER_NAMES = ("better", "Preferred", "Winner", "First", "A")
WORSE_NAMES = ("worse", "Over", "Loser", "Second", "Other", "B")
MAX_PREFERENCES = 50_000


def saaty_ratio(cell: Cell) -> float | None:
    """3, 1/3, 1:3 or 0.33. None for a blank; a ValueError for what is not on Saaty's scale."""
    parts = [cell]
    if isinstance(cell, str):
        text = unicodedata.normalize("NFKC", as_text(cell)).removeprefix("=").replace(",", ".")
        parts = [text] if as_text(text).casefold() == "n/a" else [*re.split("[/:⁄]", text, maxsplit=1)]
    top, bottom = as_number(parts[0]), as_number(parts[1]) if len(parts) > 1 else 1.0
    if top is None and len(parts) == 1:
        return None
    ratio = top / bottom if top and bottom else 0
    if len(parts) == 1:  # 0.33 and 0.143 are 1/3 and 1/7 cut short.
        ratio = next((1 / n for n in range(3, 10) if abs(ratio - 1 / n) < 0.0051), ratio)
    if not 1 / 9 <= ratio <= 9:
        raise ValueError("is not on Saaty's scale, which runs from 1/9 to 9")
    return ratio


def judges_in(table: Table, judge: str, names: Mapping[str, str]) -> dict[str, Judgements]:
    """From a matrix or a list of pairs. `names` gives the criterion for each heading's key."""
    # A matrix worked by hand has a row of column sums.
    table.drop({at for at, row in enumerate(table.rows) if any(is_summary(as_text(cell)) for cell in row)})
    judge_at = table.find(*RATER_NAMES)
    by_row = (
        [name or judge for name in table.texts(judge_at)] if judge_at is not None else [judge] * len(table)
    )
    judges: dict[str, Judgements] = {}
    spellings: dict[str, str] = {}
    places: dict[tuple[str, str, str], str] = {}
    for row, column, first, second, ratio in _statements(table, judge_at, names):
        who = spellings.setdefault(identity(by_row[row]), by_row[row])
        if first == second:
            if ratio != 1:
                raise table.error(row, column, f"{first} against itself must be 1.")
            continue
        if first > second:
            first, second, ratio = second, first, 1 / ratio
        earlier = judges.setdefault(who, {}).setdefault((first, second), ratio)
        place = places.setdefault((who, first, second), table.address(row, column))
        if not isclose(earlier, ratio, rel_tol=0.03):
            raise table.error(
                row, column, f"it contradicts cell {place}. If A against B is 3, then B against A is 1/3."
            )
    if not judges:
        raise ReprolensError(f"{table.label}: it holds no judgements.")
    return judges


def _statements(
    table: Table, judge_at: int | None, names: Mapping[str, str]
) -> Iterator[tuple[int, int, str, str, float]]:
    def criterion(cell: Cell) -> str:
        if (name := names.get(name_key(as_text(cell)))) is None:
            raise ValueError(f"is not one of {', '.join(dict.fromkeys(names.values()))}")
        return name

    across = {at: names[key] for at, key in enumerate(map(name_key, table.header)) if key in names}
    if len(across) > 1:
        others = (at for at in range(len(table.header)) if at != judge_at and at not in across)
        label_at = next(
            (at for at in others if any(name_key(text) in names for text in table.texts(at))), None
        )
        if label_at is None:
            raise ReprolensError(f"{table.label}: the matrix needs rows, each with its criterion's name.")
        firsts = table.convert(label_at, criterion)
        columns = {at: [second] * len(table) for at, second in across.items()}
    else:
        firsts = table.convert(table.column(*FIRST_NAMES), criterion)
        columns = {table.column(*RATIO_NAMES): table.convert(table.column(*SECOND_NAMES), criterion)}
    for at, seconds in columns.items():
        for row, ratio in enumerate(table.convert(at, saaty_ratio)):
            if ratio is not None:
                yield row, at, firsts[row], seconds[row], ratio


def read_preferences(path: str | os.PathLike[str], ids: Sequence[str]) -> list[tuple[int, int]]:
    """Rows of (better, worse), as places in `ids`."""
    table = read_table(path, expect=BETTER_NAMES[:3] + WORSE_NAMES[:3])
    columns = table.column(*BETTER_NAMES), table.column(*WORSE_NAMES)
    if not 0 < len(table) <= MAX_PREFERENCES:
        raise ReprolensError(
            f"{table.label}: expected 1 to {MAX_PREFERENCES:,} preferences, not {len(table):,}."
        )
    places = {identity(paper_id): at for at, paper_id in enumerate(ids)}

    def paper(cell: Cell) -> int:
        if (place := places.get(identity(as_text(cell)))) is None:
            raise ValueError("is not the id of a rated paper")
        return place

    pairs = list(zip(table.convert(columns[0], paper), table.convert(columns[1], paper), strict=True))
    for row, (better, worse) in enumerate(pairs):
        if better == worse:
            raise table.error(row, columns[1], "a paper cannot be better than itself.")
    return pairs
