"""Compares two tables cell by cell. Rows stream through, so it takes little more memory than their text."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, takewhile, zip_longest

from msgspec import Struct

from reprolens.comparison.clock import TIME, Clock, is_timing_column, name_words, without_timestamps
from reprolens.comparison.numbers import NUMBER, plain
from reprolens.comparison.tally import Place, Tally
from reprolens.knowledge.vocabulary import words
from reprolens.readers.printed_table import is_value
from reprolens.text import plural

_SAMPLE = 1000
_MISSING = frozenset({"", "na", "nan", "n/a", "<na>", "null", "none"})


class Grid(Struct, frozen=True):
    name: str
    """A sheet's, or that of one table among several."""
    rows: Callable[[], Iterable[list[str]]]
    """Gives them afresh at each call, the headings first."""

    def split(self) -> tuple[list[str], Iterator[list[str]]]:
        """The headings, or none, and the other rows. A title and empty rows are left out."""
        rows: Iterator[list[str]] = filter(any, self.rows())
        top = list(islice(rows, 10))
        titles = len(
            list(takewhile(lambda row: sum(map(bool, row)) == 1 and row[0] and not is_value(row[0]), top))
        )
        rows = chain(top[titles:] if titles < len(top) - 1 and titles <= 4 else top, rows)
        first, second = next(rows, []), next(rows, None)
        rest = chain([second] if second else [], rows)
        named = [cell for cell in first if cell.strip()]
        has_headings = second and (
            len(named) < len(first) or not any(is_value(c) and "." in c for c in named)
        )
        if has_headings and (not all(map(is_value, named)) or len(named) < len(first)):
            return [cell.strip() for cell in first], rest
        return [], chain([first] if first else [], rest)


def compare_grids(shipped: list[Grid], regenerated: list[Grid], clock: Clock, tally: Tally) -> None:
    ours = {grid.name: grid for grid in regenerated}
    if all(grid.name in ours for grid in shipped):
        regenerated = [ours[grid.name] for grid in shipped]
    if len(shipped) != len(regenerated):
        tally.mismatch = f"It has {plural(len(regenerated), 'table')}, where {len(shipped)} were shipped"
    for old, new in zip(shipped, regenerated, strict=False):
        _GridComparison(old, new, new.name if len(shipped) > 1 else "", clock, tally).compare()


def compare_cells(
    old: str, new: str, clock: Clock, tally: Tally, place: Place, row: str, column: str
) -> None:
    """For cells whose text is not the same."""
    try:
        moved = tally.numbers_moved(old, new)
    except ValueError:
        old, new = old.strip(), new.strip()
        if (
            old == new
            or {old.lower(), new.lower()} <= _MISSING
            or old.lower() == new.lower() in ("true", "false")
        ):
            return
        if TIME in without_timestamps(new, clock):
            moved = without_timestamps(old, None) != without_timestamps(new, None)
            tally.excuse("timestamps")
        elif NUMBER.sub("#", old).split() == NUMBER.sub("#", new).split():  # as in '0.81 ± 0.02'
            pairs = zip(map(plain, NUMBER.findall(old)), map(plain, NUMBER.findall(new)), strict=True)
            changed = [pair for pair in pairs if tally.numbers_moved(*pair)]
            moved = bool(changed)
            old, new = changed[0] if changed and is_value(new) else (old, new)
        else:
            members = [sorted(re.split(r"[;,|] ?", cell.strip("[]{}"))) for cell in (old, new)]
            moved = members[0] != members[1]  # Python prints a set in any order.
    if moved:
        tally.move(place, row, column, old, new)


def describes_machine(name: str) -> bool:
    said = name_words(name)
    return bool(said) and said[-1] in words("results", "machine")


class _GridComparison:
    def __init__(self, old: Grid, new: Grid, name: str, clock: Clock, tally: Tally) -> None:
        self._old, self._new, self._name, self._clock, self._tally = old, new, name, clock, tally
        self._headings, rows = new.split()
        self._sample = list(islice(rows, _SAMPLE))
        self._ignored: dict[int, str] = {}
        self._is_labelled = any(not is_value(row[0]) for row in self._sample[:20])

    def compare(self) -> None:
        tally = self._tally
        headings, old_rows = self._old.split()
        new_rows = self._new.split()[1]
        if headings != self._headings:
            old_rows = self._in_our_columns(headings, old_rows)
        ignored = self._ignored | self._ignored_columns()
        old_sample = list(islice(old_rows, _SAMPLE))
        old_rows = chain(old_sample, old_rows)
        if self._is_reordered(old_sample):
            old_rows, new_rows = (iter(sorted(rows, key=_row_order)) for rows in (old_rows, new_rows))
            tally.excuse("the order of rows")
        lengths = [0, 0]
        for old, new in zip_longest(old_rows, new_rows):
            lengths[0] += old is not None
            lengths[1] += new is not None
            if old and new:
                tally.values += len(new) - len(ignored) - self._is_labelled * (len(new) > 1)
                if old != new:
                    self._compare_row(lengths[1], old, new, ignored)
        if lengths[0] != lengths[1]:
            tally.mismatch = f"It has {plural(lengths[1], 'row')}, where {lengths[0]:,} were shipped"

    def _is_reordered(self, old_sample: list[list[str]]) -> bool:
        """Rows that have names or keys mean the same in any order. Those of one bare column do not."""
        if all(
            _row_label(old) == _row_label(new) for old, new in zip(old_sample, self._sample, strict=False)
        ):
            return False
        if len(self._headings) < 2:
            return False
        keys = (sum(hash(row[0]) for row in grid.split()[1]) for grid in (self._old, self._new))
        return len(set(keys)) == 1

    def _in_our_columns(self, headings: list[str], rows: Iterator[list[str]]) -> Iterator[list[str]]:
        """The shipped rows, with their columns in our order. Those that only we have are noted."""
        tally = self._tally
        theirs, ours = ([name.casefold() for name in names] for names in (headings, self._headings))
        if not theirs or not ours:
            return chain([headings], rows) if theirs else islice(rows, 1, None)
        lost, added = ([name for name in a if name not in b] for a, b in ((theirs, ours), (ours, theirs)))
        if (lost and added) or len({*ours} - {""}) < len([*filter(None, ours)]):
            if len(theirs) != len(ours):
                tally.mismatch = f"It has {plural(len(ours), 'column')}, where {len(theirs)} were shipped"
            elif any(lost) and any(added):
                tally.doubt = (
                    f"Its values agree, but it has the column “{max(added)[:40]}” for “{max(lost)[:40]}”"
                )
            return rows
        if any(lost):
            tally.doubt = f"Its values agree, but it lacks the column “{max(lost)[:40]}”"
        self._ignored |= {index: "added columns" for index, name in enumerate(ours) if name in added}
        tally.excuse("the layout of its columns")
        order = [theirs.index(name) if name in theirs else len(theirs) + 1 for name in ours]
        return ([row[index] if index < len(row) else "" for index in order] for row in rows)

    def _ignored_columns(self) -> dict[int, str]:
        ignored = {}
        for index, heading in enumerate(self._headings):
            if is_timing_column(
                heading, (row[index] for row in self._sample if index < len(row)), self._clock
            ):
                ignored[index] = "timings"
            elif describes_machine(heading):
                ignored[index] = "details of the machine"
        return ignored

    def _compare_row(self, number: int, old: list[str], new: list[str], ignored: dict[int, str]) -> None:
        tally, label = self._tally, ""
        for index, (before, after) in enumerate(zip_longest(old, new, fillvalue="")):
            if before == after:
                continue
            if index in ignored:
                tally.excuse(ignored[index])
                continue
            if not label:
                label = " ".join(_row_label(new)[:3]) if self._is_labelled else f"row {number}"
                label = f"{self._name}: {label}" if self._name else label
            if self._is_labelled and index and is_timing_column(new[0], [after], self._clock):
                tally.excuse("timings")
                continue
            column = (self._headings[index] if index < len(self._headings) else "") or f"column {index + 1}"
            compare_cells(before, after, self._clock, tally, (self._name, number, index), label, column)


def _row_order(row: list[str]) -> tuple[str, list[str]]:
    return row[0], [cell for cell in row[1:4] if not is_value(cell) and len(cell) < 60]


def _row_label(row: list[str]) -> list[str]:
    return [row[0], *(cell for cell in row[1:4] if not is_value(cell))]
