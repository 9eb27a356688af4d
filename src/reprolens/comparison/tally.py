"""Counts the values of two outputs as they are compared, and judges the whole."""

from collections import defaultdict
from collections.abc import Sequence
from math import isfinite, log, sqrt
from statistics import fmean, variance

from msgspec import Struct

from reprolens.comparison.numbers import Tolerance, agreement
from reprolens.model.results import Change, OutputKind, OutputStatus, Pictures
from reprolens.text import plural

MAX_KEPT = 5000
MAX_LISTED = 20
_WITHIN_SPREAD, _BEYOND_SPREAD = 3, 10
"""In standard deviations. Three runs estimate one so loosely that between these nothing can be said."""

Place = tuple[str, int | str, int | str]
"""A value's part of the file, row and column: the same in every run."""


class Finding(Struct, frozen=True, kw_only=True):
    """How one output compares."""

    status: OutputStatus
    detail: str = ""
    kind: OutputKind = "file"
    moved: int = 0
    changes: tuple[Change, ...] = ()
    pictures: Pictures | None = None


class Tally:
    def __init__(self, tolerance: Tolerance) -> None:
        self.tolerance = tolerance
        self.values = self.moved = self.about_zero = 0
        self.changes: dict[Place, Change] = {}
        self.excused: dict[str, None] = {}
        """What differs without the results differing, such as 'timings'."""
        self.mismatch = ""
        """A difference that no single value shows, such as another number of rows."""
        self.doubt = ""

    def excuse(self, what: str) -> None:
        self.excused[what] = None

    def numbers_moved(self, shipped: str, regenerated: str) -> bool:
        """Raises ValueError unless both are numbers."""
        found = agreement(shipped, regenerated, self.tolerance)
        if found == "about_zero":
            self.about_zero += 1
        elif found == "rounding":
            self.excused["rounding" if self.tolerance == _EXACT else "the allowed tolerance"] = None
        return found == "moved"

    def move(self, place: Place, row: str, column: str, shipped: str, regenerated: str) -> None:
        self.moved += 1
        if len(self.changes) < MAX_KEPT:
            self.changes[place] = Change(
                row=row[:120],
                column=column[:120],
                shipped=shipped[:120],
                regenerated=regenerated[:120],
                difference=_difference(shipped, regenerated),
            )

    def finding(self, kind: OutputKind, reruns: Sequence[Tally] = ()) -> Finding:
        """Each of `reruns` has a rerun's output in the place of the shipped one."""
        status, detail = self._judged(reruns)
        listed = tuple(self.changes.values())[:MAX_LISTED]
        return Finding(status=status, detail=detail, kind=kind, moved=self.moved, changes=listed)

    def _judged(self, reruns: Sequence[Tally]) -> tuple[OutputStatus, str]:
        if self.mismatch and any(rerun.mismatch for rerun in reruns):
            return "not_checked", f"{self.mismatch}, but it also changes in this way from run to run."
        if self.mismatch:
            return "differs", f"{self.mismatch}."
        if self.moved:
            said = f"{self.moved:,} of {plural(max(self.values, self.moved), 'value')} moved"
            deviations = self._deviations(reruns)
            # Of many random values, some lie far out.
            allowance = 1 + log(len(self.changes)) / 8
            if deviations > _BEYOND_SPREAD * allowance:
                return "differs", f"{said}."
            if deviations > _WITHIN_SPREAD * allowance or self.doubt:
                return (
                    "not_checked",
                    f"{said}. They vary from run to run, and too few runs were made to tell.",
                )
            return "close", f"{said}, within the spread of our own reruns."
        if self.doubt:
            return "not_checked", f"{self.doubt}."
        if self.about_zero > max(3, self.values / 3):
            return "not_checked", "Its tiny values moved. They may be noise around zero, or real."
        if self.about_zero:
            self.excuse("rounding")
        if not self.values and "timings" in self.excused:
            return "not_checked", "It holds only timings, which depend on the machine."
        return ("close", f"Equal but for {' and '.join(self.excused)}.") if self.excused else ("same", "")

    def _deviations(self, reruns: Sequence[Tally]) -> float:
        """How far the furthest shipped value lies from our runs' mean, in standard deviations."""
        samples: dict[Place, list[float]] = {}
        columns: dict[tuple[str, int | str], list[float]] = defaultdict(list)
        for place in {place for rerun in reruns for place in rerun.changes}:
            gaps = [rerun.changes[place].difference if place in rerun.changes else 0.0 for rerun in reruns]
            samples[place] = [0.0, *(gap for gap in gaps if gap is not None and abs(gap) < 1e150)]
            if len(samples[place]) > 1:
                columns[place[0], place[2]].append(variance(samples[place]))
        pooled = {column: fmean(variances) for column, variances in columns.items()}
        furthest = 0.0
        for place, change in self.changes.items():
            sample = samples.get(place, [0.0])
            spread = max(variance(sample) if len(sample) > 1 else 0.0, pooled.get((place[0], place[2]), 0.0))
            if change.difference is not None and spread:
                furthest = max(furthest, abs(change.difference - fmean(sample)) / sqrt(spread))
            elif any(other[::2] == place[::2] for other in samples):
                furthest = max(furthest, _BEYOND_SPREAD)  # Words that vary have no spread to go by.
            else:
                return float("inf")
        return furthest


_EXACT = Tolerance()


def _difference(shipped: str, regenerated: str) -> float | None:
    try:
        difference = float(f"{float(regenerated) - float(shipped):.6g}")
    except ValueError:
        return None
    return difference if isfinite(difference) else None
