"""RRS for a whole corpus, under the rubric and under changes to its weights and gates."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
from msgspec.structs import replace
from scipy import stats

from reprolens.model.study import Curve, GateSweep, WeightGrid
from reprolens.scoring import formulas
from reprolens.scoring.rubric import Rubric
from reprolens.study.measures import Flags, Floats, Numbers, auc, varies, wins

WEIGHT_FACTORS = np.linspace(0.5, 1.5, 20)
GATES = range(10, 71, 5)
GRID_STEPS = 20
GRID_ROWS = 5_000
GRID_FOLDS = 5
_GRID_BINS = 50
_DIGITS = 8
"""Scores are rounded to these, or floating point would break ties."""


class Scores:
    """A metric that is NaN is unknown: its category is the mean of the rest, and it earns no penalty."""

    def __init__(self, metrics: Mapping[str, Floats], given: Mapping[str, Floats], rubric: Rubric) -> None:
        self.rubric = rubric
        totals = formulas.category_scores({name: np.nan_to_num(x) for name, x in metrics.items()}, rubric)
        known = formulas.category_scores({name: ~np.isnan(x) for name, x in metrics.items()}, rubric)
        self.categories: dict[str, Floats] = {
            letter: np.nan_to_num(given[letter])
            if letter in given
            else np.round(totals[letter] / np.where(known[letter], known[letter], 1), _DIGITS)
            for letter in rubric.categories
        }
        self.weights = np.array([rule.weight for rule in rubric.categories.values()])
        self.gated = self._gate(None)
        self._penalties = formulas.penalties(metrics, self.categories, rubric)
        self.lost: Floats = np.sum(list(self._penalties.values()), axis=0)
        self.unclamped: Floats = (self.weights @ self.gated - self.lost).round(_DIGITS)
        self.rrs = _rrs(self.weights, self.gated, self.lost)

    def _gate(self, tau: float | None) -> Floats:
        """What each category would add with a weight of 1, a row for each."""
        return np.array(
            [
                formulas.category_points(
                    self.categories[letter], replace(rule, weight=1, tau=rule.tau if tau is None else tau)
                )
                for letter, rule in self.rubric.categories.items()
            ]
        )

    def _scaled(self, letter: str, factor: float) -> Floats | None:
        """One weight times `factor`, and the others sharing what is left. None if there are no others."""
        chosen = np.array([name == letter for name in self.categories])
        total, others = self.weights.sum(), self.weights[~chosen].sum()
        weight = min(self.weights[chosen][0] * factor, total)
        return np.where(chosen, weight, self.weights * (total - weight) / others) if others else None

    def stability(self, letter: str) -> Curve:
        points = []
        for factor in WEIGHT_FACTORS.tolist():
            weights = self._scaled(letter, factor)
            if (
                weights is not None
                and varies(self.rrs)
                and varies(moved := _rrs(weights, self.gated, self.lost))
            ):
                points.append((round(factor, 6), float(stats.kendalltau(self.rrs, moved).statistic)))
        return tuple(points)

    def auc_without(self, letter: str, truth: Flags) -> float | None:
        """The penalties that watch the category, or one of its metrics, go with it."""
        if (weights := self._scaled(letter, 0)) is None:
            return None
        own = {letter, *(name for name, rule in self.rubric.metrics.items() if rule.category == letter)}
        dropped = {rule.id for rule in formulas.penalty_rules(self.rubric) if rule.watches in own}
        lost = np.sum([points for name, points in self._penalties.items() if name not in dropped], axis=0)
        return auc(_rrs(weights, self.gated, lost), truth)

    def gate_sweep(self, truth: Flags) -> GateSweep:
        aucs = [auc(_rrs(self.weights, self._gate(tau), self.lost), truth) for tau in GATES]
        return GateSweep(max(aucs) - min(aucs), tuple(zip(map(float, GATES), aucs, strict=True)))

    def weight_grid(self, truth: Flags, seed: int) -> WeightGrid:
        """A large corpus is searched on a seeded sample, with at most half of `GRID_ROWS` of each outcome."""
        cuts = np.array(list(combinations(range(1, GRID_STEPS), len(self.weights) - 1)))
        grid = np.diff(cuts, prepend=0, append=GRID_STEPS) / GRID_STEPS
        # The nearest to the rubric's own weights comes first, and so wins a tie.
        grid = grid[np.argsort(abs(grid - self.weights).sum(axis=1).round(_DIGITS), kind="stable")]
        random = np.random.default_rng(seed)
        order = np.argsort(self.unclamped, kind="stable")  # So that the order of the input does not matter.
        most = GRID_ROWS // 2 if len(truth) > GRID_ROWS else None
        sides = [random.permutation(order[side[order]])[:most] for side in (truth, ~truth)]
        parts = [(self.gated[:, rows], self.lost[rows]) for rows in sides]
        won = np.array([_wins_by_fold(*(_rrs(weights, *part) for part in parts)) for weights in grid])
        pairs = len(sides[0]) * len(sides[1])
        totals = won.sum(axis=(1, 2), keepdims=True)
        aucs = totals.ravel() / pairs
        # Each fold of successes meets each fold of failures, under the weights that are best without both.
        elsewhere = totals - won.sum(axis=1, keepdims=True) - won.sum(axis=2, keepdims=True) + won
        held_out = np.take_along_axis(won, elsewhere.argmax(axis=0, keepdims=True), axis=0).sum() / pairs
        return WeightGrid(
            step=1 / GRID_STEPS,
            weightings=len(grid),
            rows=sum(map(len, sides)),
            least_auc=float(aucs.min()),
            median_auc=float(np.median(aucs)),
            best_auc=float(aucs.max()),
            best_weights=dict(zip(self.categories, grid[aucs.argmax()].tolist(), strict=True)),
            held_out_auc=float(held_out) if min(map(len, sides)) >= GRID_FOLDS else None,
            counts=tuple(np.histogram(aucs, _GRID_BINS, (0, 1))[0].tolist()),
        )


def _rrs(weights: Floats, gated: Floats, lost: Floats) -> Floats:
    scores: Floats = formulas.clamp((weights @ gated - lost).round(_DIGITS))
    return scores


def _wins_by_fold(good: Floats, bad: Floats) -> list[Numbers]:
    """The pairs in which the success scores higher, for each fold of failures and each of successes."""
    order = good.argsort()  # Sorted, they are found faster.
    good, folds = good[order], order % GRID_FOLDS
    return [np.bincount(folds, wins(good, bad[at::GRID_FOLDS]), GRID_FOLDS) for at in range(GRID_FOLDS)]
