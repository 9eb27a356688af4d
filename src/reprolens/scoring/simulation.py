"""Monte Carlo over the weights and, where raters differ or a level is blank, over the levels.

Papers with the same ratings are simulated once. Each criterion of each such group has a few slots, which hold
its raters' levels equally often in a shuffled order. A draw picks one slot for each criterion, so that the
scores of many draws are one matrix product, and can be made again block by block instead of being kept.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import lcm, prod

import numpy as np
from numpy.typing import NDArray

from reprolens.model.paper import NOT_APPLICABLE
from reprolens.model.ranking import Firmness, Simulation
from reprolens.ranking.levels import counted_levels
from reprolens.scoring.paper_rubric import PaperRubric
from reprolens.scoring.paper_score import Basis, Profile
from reprolens.scoring.relative import Floats, Ints
from reprolens.scoring.standings import shared_ranks, worths

Choices = tuple[float, ...]
"""The levels that one criterion of one paper may take, each as likely as the next."""

_BLOCK = 2**17  # Scores in hand at once: small enough for a processor's cache.
_LEAST_ROWS = 8
_SLOT_BUDGET = 2**22
_FEWEST_SLOTS, _MOST_SLOTS = 12, 120
_ROUNDING = 1e-12
_SCORE_STEPS = 2.0**36


def simulate(
    rubric: PaperRubric, papers: Sequence[tuple[Profile, ...]], basis: Basis, settings: Simulation
) -> list[Firmness]:
    """For each paper, given as its raters' profiles."""
    groups, of_paper = _group(rubric, papers)
    draws = _Draws(rubric, groups, basis, settings)
    columns = [*draws.summaries(), *draws.rank_ranges(np.bincount(of_paper))]
    mean, p5, p95, ready, best, worst = (column.tolist() for column in columns)
    results = list(map(Firmness, mean, p5, p95, best, worst, ready, strict=False))
    return list(map(results.__getitem__, of_paper))


def _group(
    rubric: PaperRubric, papers: Sequence[tuple[Profile, ...]]
) -> tuple[list[tuple[Choices, ...]], list[int]]:
    @cache
    def choices(top: int, given: tuple[float | None, ...]) -> Choices:
        known = sorted(counted_levels(given)) or range(top + 1)
        return (known[0],) if known[0] == known[-1] else tuple(known)

    tops = [rule.max for rule in rubric.criteria.values()]
    cells = {rows: tuple(map(choices, tops, zip(*rows, strict=True), strict=False)) for rows in set(papers)}
    # Sorted, so that the order of rows and raters in the input changes nothing.
    places = {group: at for at, group in enumerate(sorted(set(cells.values())))}
    place_of_rows = {rows: places[group] for rows, group in cells.items()}
    return list(places), list(map(place_of_rows.__getitem__, papers))


def _slots(cells: Sequence[Choices], room: int, random: np.random.Generator) -> Floats:
    """One criterion's levels, as groups by slots."""
    places = {cell: at for at, cell in enumerate(dict.fromkeys(cells))}
    sizes = {len(cell) for cell in places}
    even = lcm(*sizes)  # With a multiple of this many slots, every level has its exact share.
    most = max(room, _FEWEST_SLOTS, *sizes)
    count = 1 if even == 1 else most if even > most else even * max(room // even, 1)
    table = np.array(
        [np.resize(cell, max(sizes)) for cell in places] if even > 1 else list(places), dtype=float
    )
    codes = np.array(list(map(places.__getitem__, cells)))[:, None]
    lengths = np.array([len(cell) for cell in places])[codes]
    picks = (np.arange(count) + random.integers(lengths)) % lengths
    return random.permuted(table[codes, picks], axis=1)


class _Draws:
    def __init__(
        self, rubric: PaperRubric, groups: list[tuple[Choices, ...]], basis: Basis, settings: Simulation
    ) -> None:
        random = np.random.default_rng(settings.seed)
        shares = np.array(list(rubric.shares().values()))
        weights = shares * random.uniform(
            1 - settings.spread, 1 + settings.spread, (settings.draws, len(shares))
        )
        weights /= weights.sum(axis=1, keepdims=True)
        self._threshold = rubric.threshold
        self._groups, self._count = len(groups), settings.draws

        # More slots make two papers' draws less alike. That shows only in the ranks of a short table.
        cells = max(len(groups) * settings.draws // 64, len(groups), settings.draws) * len(shares)
        room = min(_SLOT_BUDGET // cells, _MOST_SLOTS)
        levels = [_slots(cells, room, random) for cells in zip(*groups, strict=True)]
        widths = np.array([slots.shape[1] for slots in levels])
        picks = random.integers(widths, size=weights.shape)
        self._levels, self._picks = levels, picks
        # Draws by slots: each criterion's weight, on the slot that the draw picked.
        self._mix = np.zeros((settings.draws, widths.sum()))
        np.put_along_axis(self._mix, np.cumsum(widths) - widths + picks, weights, axis=1)
        self._worths = np.vstack(
            [*map(worths, rubric.criteria.values(), (slots.T for slots in levels), strict=True)]
        )
        applies = np.vstack([slots.T != NOT_APPLICABLE for slots in levels])
        self._worths *= applies
        self._applies = None if applies.all() else applies.astype(float)
        self._squares = (self._worths**2, (applies - self._worths) ** 2) if basis == "topsis" else None
        self._too_low = [
            (
                picks[:, at],
                (rubric.require[name] - _ROUNDING > levels[at].T) & (levels[at].T != NOT_APPLICABLE),
            )
            for at, name in enumerate(rubric.criteria)
            if name in rubric.require
        ]

    def summaries(self) -> Floats:
        """Rows of the mean, the two percentiles and the share of ready draws."""
        results = np.empty((4, self._groups))
        for groups in _blocks(self._groups, max(_BLOCK // self._count, _LEAST_ROWS)):
            scores = self._scores(self._mix, groups, by_group=True)
            ready = scores > self._threshold + _ROUNDING
            for picks, too_low in self._too_low:
                ready &= ~too_low[:, groups].T[:, picks]
            results[0, groups] = scores.mean(axis=1)
            results[3, groups] = np.count_nonzero(ready, axis=1) / self._count
            results[1:3, groups] = _percentile(scores, 0.05), _percentile(scores, 0.95)
        return results.round(12)

    def rank_ranges(self, counts: Ints) -> tuple[Ints, Ints]:
        """Each group's best and worst rank."""
        best, worst = np.full(self._groups, counts.sum()), np.zeros(self._groups, dtype=np.int64)
        for draws, groups, stand_ins in self._batches():
            sizes = np.bincount(stand_ins, counts).astype(np.int32)
            for block in _blocks(len(draws), max(_BLOCK // len(sizes), _LEAST_ROWS)):
                ranks = _ranks(self._ranking_scores(draws[block], groups), sizes)
                np.minimum(best, ranks.min(axis=0)[stand_ins], out=best)
                np.maximum(worst, ranks.max(axis=0)[stand_ins], out=worst)
        return best, worst

    def _batches(self) -> Iterator[tuple[Ints, Ints | slice, Ints]]:
        """Draws, the groups to rank in them, and which of those stands in for each group.

        In draws that pick the same slots many groups have the same levels, and one of them will do.
        """
        widths = [slots.shape[1] for slots in self._levels]
        kinds = (
            [np.unique(slots) for slots in self._levels] if prod(widths) * _LEAST_ROWS <= self._count else []
        )
        if not kinds or prod(map(len, kinds)) >= 2**62:
            yield np.arange(self._count), slice(None), np.arange(self._groups)
            return
        codes = [np.searchsorted(kind, slots.T) for kind, slots in zip(kinds, self._levels, strict=True)]
        patterns, of_draw = np.unique(self._picks, axis=0, return_inverse=True)
        for at, pattern in enumerate(patterns):
            profiles = np.zeros(self._groups, dtype=np.int64)
            for kind, code, slot in zip(kinds, codes, np.ravel(pattern), strict=True):
                profiles = profiles * len(kind) + code[slot]
            _, groups, stand_ins = np.unique(profiles, return_index=True, return_inverse=True)
            yield np.flatnonzero(of_draw.ravel() == at), groups, stand_ins

    def _ranking_scores(self, draws: Ints, groups: Ints | slice) -> Floats:
        """A group that misses a required level falls below all others."""
        scores = self._scores(self._mix[draws], groups, by_group=False)
        if self._too_low:
            scores -= 2 * np.any(
                [too_low[:, groups][picks[draws]] for picks, too_low in self._too_low], axis=0
            )
        return scores

    def _scores(self, mix: Floats, groups: Ints | slice, by_group: bool) -> Floats:
        def weighted(values: Floats) -> Floats:
            product: Floats = values[:, groups].T @ mix.T if by_group else mix @ values[:, groups]
            return product

        if self._squares is None:
            sums = weighted(self._worths)
            return sums if self._applies is None else sums / weighted(self._applies)
        to_worst, to_best = (np.sqrt(weighted(squares)) for squares in self._squares)
        closeness: Floats = to_worst / (to_worst + to_best)
        return closeness


def _ranks(scores: Floats, sizes: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each row of scores, which is used up, the ranks of groups of these sizes."""
    count = len(sizes)
    bits = count.bit_length()
    # Sorting whole numbers that carry their group is several times faster than argsort.
    scores *= -_SCORE_STEPS
    keys = np.rint(scores, out=scores).astype(np.int64)
    keys <<= bits
    keys |= np.arange(count)
    keys.sort(axis=1)
    order = keys & (2**bits - 1)
    keys >>= bits
    ranked = shared_ranks(sizes.take(order), keys[:, 1:] != keys[:, :-1])
    order += np.arange(0, order.size, count)[:, None]
    ranks = np.empty(keys.shape, dtype=np.int32)
    ranks.ravel()[order.ravel()] = ranked.ravel()
    return ranks


def _percentile(scores: Floats, share: float) -> Floats:
    """As numpy's, for each row, but reordering in place around one position, which is vectorised."""
    below, part = divmod(share * (scores.shape[1] - 1), 1)
    scores.partition(int(below), axis=1)
    lower: Floats = scores[:, int(below)].copy()
    if part:
        lower += part * (scores[:, int(below) + 1 :].min(axis=1) - lower)
    return lower


def _blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))
