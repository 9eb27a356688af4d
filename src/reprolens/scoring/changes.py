"""The fewest steps of one level that would make a paper ready."""

from math import floor

from reprolens.model.paper import NOT_APPLICABLE
from reprolens.model.ranking import Change
from reprolens.scoring.paper_rubric import PaperRubric
from reprolens.scoring.paper_score import Profile, Scorer

_Plan = tuple[int, tuple[Change, ...]]
"""The merit reached, and the changes that reach it."""


class Planner:
    """Merits add up over criteria, so the best plan for each number of steps is found half by half.

    Profiles share their halves, which are solved once. A blank counts from its lowest level, so a plan
    holds whatever the blank turns out to be.
    """

    def __init__(self, rubric: PaperRubric, scorer: Scorer) -> None:
        self._names = list(rubric.criteria)
        self._required = [rubric.require.get(name, 0) for name in self._names]
        self._scorer = scorer
        self._solved: dict[tuple[int, Profile], list[_Plan]] = {}

    def changes(self, profile: Profile) -> tuple[Change, ...] | None:
        """Of the shortest plans, the one that scores most. None if even the top levels fall short."""
        left, right = self._halves(0, profile)
        bar = self._scorer.bar
        for steps in range(len(left) + len(right) - 1):
            merit, changes = _best(left, right, steps)
            if merit > bar:
                return changes
        return None

    def _halves(self, start: int, levels: Profile) -> tuple[list[_Plan], list[_Plan]]:
        middle = len(levels) // 2
        return self._plans(start, levels[:middle]), self._plans(start + middle, levels[middle:])

    def _plans(self, start: int, levels: Profile) -> list[_Plan]:
        """The best plan for 0, 1, 2... steps beyond those that the required levels force."""
        if (plans := self._solved.get((start, levels))) is None:
            if len(levels) > 1:
                left, right = self._halves(start, levels)
                plans = [_best(left, right, steps) for steps in range(len(left) + len(right) - 1)]
            else:
                plans = self._ladder(start, levels[0]) if levels else [(0, ())]
            self._solved[start, levels] = plans
        return plans

    def _ladder(self, at: int, level: float | None) -> list[_Plan]:
        if level == NOT_APPLICABLE:
            return [(self._scorer.merit(at, level), ())]
        now = level or 0
        rungs = [now, *range(floor(now) + 1, self._scorer.tops[at] + 1)]
        return [
            (self._scorer.merit(at, to), () if to == now else (Change(self._names[at], level, float(to)),))
            for to in rungs
            if to >= self._required[at] - 1e-9
        ]


def _best(left: list[_Plan], right: list[_Plan], steps: int) -> _Plan:
    most, split = -1, 0
    for taken in range(max(0, steps - len(right) + 1), min(steps + 1, len(left))):
        if (merit := left[taken][0] + right[steps - taken][0]) >= most:
            most, split = merit, taken
    return most, left[split][1] + right[steps - split][1]
