"""A table of papers as its distinct profiles, and their scores and ranks under each method."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from reprolens.model.paper import NOT_APPLICABLE
from reprolens.model.ranking import Method, Standing, Tally
from reprolens.scoring import relative
from reprolens.scoring.paper_rubric import CriterionRule, PaperRubric
from reprolens.scoring.paper_score import Basis, PaperScore, Profile, Scorer
from reprolens.scoring.relative import Ends, Floats, Ints

LOWER_IS_BETTER: frozenset[Method] = frozenset({"vikor", "linmap"})
_RELATIVE = {
    "topsis-classic": relative.topsis_classic,
    "promethee": relative.promethee,
    "vikor": relative.vikor,
}


class Standings(Struct, frozen=True):
    """One method's result for each profile. `low` and `high` differ only where a level is blank."""

    ranks: Ints
    low: Floats
    high: Floats

    def records(self) -> list[Standing]:
        return list(map(Standing, self.ranks.tolist(), self.low.tolist(), self.high.tolist(), strict=False))


class Profiles:
    """Many papers share one profile, so all arithmetic is on the distinct ones.

    Index any per-profile array with `of_paper` to get it per paper.
    """

    def __init__(self, rubric: PaperRubric, papers: Sequence[Profile]) -> None:
        places = {profile: at for at, profile in enumerate(dict.fromkeys(papers))}
        self.distinct = list(places)
        self.of_paper = np.array(list(map(places.__getitem__, papers)), dtype=np.int64)
        self.counts = np.bincount(self.of_paper)
        levels = np.array(self.distinct, dtype=float)
        blank = np.isnan(levels)
        self.low, self.high = np.empty_like(levels), np.empty_like(levels)
        for at, rule in enumerate(rubric.criteria.values()):
            self.low[:, at] = worths(rule, np.where(blank[:, at], 0, levels[:, at]))
            self.high[:, at] = worths(rule, np.where(blank[:, at], rule.max, levels[:, at]))
        if (left_out := levels == NOT_APPLICABLE).any():
            # The relative methods need a value in each cell. The paper's own mean leaves its WSM as it is.
            weights = ~left_out * np.array(list(rubric.shares().values()))
            totals = np.maximum(weights.sum(axis=1, keepdims=True), np.finfo(float).tiny)
            for ends in (self.low, self.high):
                np.copyto(ends, (ends * weights).sum(axis=1, keepdims=True) / totals, where=left_out)

    def score(self, rubric: PaperRubric, basis: Basis = "wsm") -> list[PaperScore]:
        return list(map(Scorer(rubric, self.distinct, basis).score, self.distinct))

    def tally(self, scores: Sequence[PaperScore]) -> Tally:
        verdicts = np.array([score.verdict for score in scores])
        return Tally(*(int(self.counts[verdicts == verdict].sum()) for verdict in Tally.__struct_fields__))

    def standings(self, method: Method, rubric: PaperRubric, scores: Sequence[PaperScore]) -> Standings:
        """By any method but LINMAP, whose distances go to `place`. `scores` is `self.score(rubric)`."""
        if method in _RELATIVE:
            weights = np.array(list(rubric.shares().values()))
            return self.place(method, _RELATIVE[method](self.low, self.high, self.counts, weights), scores)
        ranges = [getattr(score, method) for score in scores]
        ends = np.array([one.low for one in ranges]), np.array([one.high for one in ranges])
        return self.place(method, ends, scores)

    def place(self, method: Method, ends: Ends, scores: Sequence[PaperScore]) -> Standings:
        """Rank by the worse end, then the better. Profiles below a required level come last."""
        if method not in ("wsm", "topsis"):
            ends = ends[0].round(12) + 0.0, ends[1].round(12) + 0.0  # Or rounding errors would break ties.
        sign = 1 if method in LOWER_IS_BETTER else -1
        barred = np.array([bool(score.unmet) for score in scores], dtype=float)
        keys = np.stack([sign * ends[1], sign * ends[0], barred])
        order = np.lexsort(keys)
        ranks = np.empty(len(order), dtype=np.int64)
        ranks[order] = shared_ranks(self.counts[order], abs(np.diff(keys[:, order])).max(axis=0) > 0)
        return Standings(ranks, np.minimum(*ends), np.maximum(*ends))

    def spearman(self, first: Ints, second: Ints) -> float | None:
        """Rank correlation over the papers, with tied papers at their mean rank."""
        middle = (self.counts.sum() + 1) / 2
        a, b = (
            ranks + (np.bincount(ranks, self.counts)[ranks] - 1) / 2 - middle for ranks in (first, second)
        )
        scale = np.sqrt((self.counts @ a**2) * (self.counts @ b**2))
        return round(float(self.counts @ (a * b) / scale), 12) if scale else None


def worths(rule: CriterionRule, levels: Floats) -> Floats:
    """`paper_score.worth` for arrays."""
    if not rule.values:
        return levels / rule.max
    return np.interp(levels, np.arange(len(rule.values)), rule.values)


def shared_ranks(counts: NDArray[Any], differs: NDArray[np.bool_]) -> NDArray[Any]:
    """Ranks 1, 2, 2, 4 for groups of papers sorted along the last axis; `differs` compares neighbours."""
    ranks = np.ones_like(counts)
    later = ranks[..., 1:]
    np.cumsum(counts[..., :-1], axis=-1, out=later)
    later += 1
    if not differs.all():
        later *= differs
        np.maximum.accumulate(ranks, axis=-1, out=ranks)
    return ranks
