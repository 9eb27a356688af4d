"""WSM and TOPSIS with fixed ideals, in whole numbers, so that rounding never decides a verdict."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm, sqrt
from operator import getitem
from typing import Literal

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.paper import NOT_APPLICABLE, Range
from reprolens.model.ranking import Verdict
from reprolens.scoring.paper_rubric import CriterionRule, PaperRubric, load_paper_rubric

Profile = tuple[float | None, ...]
"""One level for each criterion, in the rubric's order. None is unknown, and NOT_APPLICABLE is n/a."""
Basis = Literal["wsm", "topsis"]


class PaperScore(Struct, frozen=True, gc=False):
    """Each range runs from every unknown level at its lowest to every one at its highest."""

    wsm: Range
    topsis: Range
    verdict: Verdict
    unmet: tuple[str, ...]
    """The criteria known to be below their required level."""


def score_paper(
    levels: Mapping[str, float | None], rubric: PaperRubric | None = None, basis: Basis = "wsm"
) -> PaperScore:
    """Score one paper. A criterion that is None or absent is unknown."""
    rubric = rubric or load_paper_rubric()
    for name, level in levels.items():
        if name not in rubric.criteria:
            raise ReprolensError(f"No criterion {name!r}; expected one of {', '.join(rubric.criteria)}.")
        if level is not None and level != NOT_APPLICABLE and not 0 <= level <= rubric.criteria[name].max:
            raise ReprolensError(f"{name} has levels 0 to {rubric.criteria[name].max}, not {level:g}.")
    profile = tuple(levels.get(name) for name in rubric.criteria)
    return Scorer(rubric, [profile], basis).score(profile)


@lru_cache(maxsize=4096)
def exact(number: float) -> Fraction:
    """The fraction that a person meant: 0.1 is 1/10, and a spreadsheet's 1.666666667 is 5/3."""
    if float(short := f"{number:.8g}") == number:
        return Fraction(short)
    simple = Fraction(number).limit_denominator(1000)
    return simple if abs(float(simple) - number) <= 5e-9 * number else Fraction(f"{number:.13g}")


def worth(rule: CriterionRule, level: float) -> Fraction:
    """A level on the scale of 0 to 1. A mean of levels lies on the line between its neighbours."""
    if not rule.values:
        return exact(level) / rule.max
    below = min(int(level), rule.max - 1)
    low, high = exact(rule.values[below]), exact(rule.values[below + 1])
    return low + (high - low) * (exact(level) - below)


class Scorer:
    """Scores profiles made of whole levels and of the levels that occur in `profiles`.

    With weights that sum to 1, both methods follow from two sums, S = sum(w x) and Q = sum(w x^2):
    WSM = S, D-^2 = Q and D+^2 = 1 - 2S + Q. Their terms are kept as multiples of 1 / `unit`.
    A criterion that does not apply adds to neither sum, and its weight is taken out of the unit.
    """

    def __init__(self, rubric: PaperRubric, profiles: Iterable[Profile], basis: Basis = "wsm") -> None:
        rules = list(rubric.criteria.values())
        seen = [set(column) for column in zip(*profiles, (0,) * len(rules), strict=True)]
        required = [rubric.require.get(name, 0) for name in rubric.criteria]
        worths = [
            {
                level: worth(rule, level)
                for level in {*levels, *range(rule.max + 1), least}
                if level is not None and level != NOT_APPLICABLE
            }
            for rule, levels, least in zip(rules, seen, required, strict=True)
        ]
        ratios = [exact(weight) for weight in rubric.raw_weights().values()]
        common = lcm(*(ratio.denominator for ratio in ratios))
        weights = [int(ratio * common) for ratio in ratios]
        whole = lcm(*(x.denominator for by_level in worths for x in by_level.values()))
        parts = [{level: x.numerator * (whole // x.denominator) for level, x in xs.items()} for xs in worths]

        self.basis = basis
        self.tops = tuple(rule.max for rule in rules)
        self.minimums = [(at, name, required[at]) for at, name in enumerate(rubric.criteria) if required[at]]
        self.unit = sum(weights) * whole * whole
        pairs = list(zip(weights, parts, strict=True))
        self._sums = [{level: w * x * whole for level, x in xs.items()} for w, xs in pairs]
        self._squares = [{level: w * x * x for level, x in xs.items()} for w, xs in pairs]
        self._units = [weight * whole * whole for weight in weights]
        for terms in (*self._sums, *self._squares):
            terms[NOT_APPLICABLE] = 0
        self._cut, self._of = exact(rubric.threshold).as_integer_ratio()

    def score(self, profile: Profile) -> PaperScore:
        if NOT_APPLICABLE in profile and not self._unit_of(profile):
            return PaperScore(Range(0, 1), Range(0, 1), "undecided", ())
        low = high = self._measure(profile if None not in profile else self.lowest(profile))
        if None in profile:
            high = self._measure([top if x is None else x for x, top in zip(profile, self.tops, strict=True)])
        unmet: tuple[str, ...] = ()
        in_doubt = False
        for at, name, least in self.minimums:
            if (level := profile[at]) is None:
                in_doubt = True
            elif level != NOT_APPLICABLE and exact(level) < exact(least):
                unmet += (name,)
        verdict: Verdict = (
            "not_ready" if unmet or not high[2] else "ready" if low[2] and not in_doubt else "undecided"
        )
        return PaperScore(Range(low[0], high[0]), Range(low[1], high[1]), verdict, unmet)

    @staticmethod
    def lowest(profile: Profile) -> list[float]:
        return [level or 0 for level in profile]

    def merit(self, at: int, level: float) -> int:
        """What one criterion adds towards `bar`. One that does not apply brings just its own share of it."""
        if level == NOT_APPLICABLE:
            return self._bar(self._units[at])
        return self._merit(self._sums[at][level], self._squares[at][level])

    @property
    def bar(self) -> int:
        """A score is above the threshold exactly when its merits sum to more than this."""
        return self._bar(self.unit)

    def _bar(self, unit: int) -> int:
        return unit * (self._cut if self.basis == "wsm" else self._cut**2)

    def _unit_of(self, levels: Sequence[float | None]) -> int:
        return sum(unit for unit, level in zip(self._units, levels, strict=True) if level != NOT_APPLICABLE)

    def _merit(self, total: int, squares: int) -> int:
        if self.basis == "wsm":
            return total * self._of
        # D- / (D+ + D-) > t  is  (1 - t)^2 Q > t^2 (1 - 2S + Q).
        return (self._of - self._cut) ** 2 * squares + self._cut**2 * (2 * total - squares)

    def _measure(self, levels: Sequence[float | None]) -> tuple[float, float, bool]:
        total: int = sum(map(getitem, self._sums, levels, strict=False))
        squares: int = sum(map(getitem, self._squares, levels, strict=False))
        unit = self._unit_of(levels) if NOT_APPLICABLE in levels else self.unit
        # One correctly rounded division each, so equal scores are equal floats.
        topsis = 1 / (1 + sqrt((unit - 2 * total + squares) / squares)) if squares else 0.0
        return total / unit, topsis, self._merit(total, squares) > self._bar(unit)
