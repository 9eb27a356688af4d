"""How far raters agree: Cohen's kappa, Krippendorff's alpha, and where they differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise
from statistics import fmean

from msgspec.structs import astuple

from reprolens.model.paper import NOT_APPLICABLE
from reprolens.model.ranking import Agreement, Alpha, CriterionAgreement, Disagreement, Kappa
from reprolens.ranking.ratings import Ratings

MAX_RATERS_FOR_KAPPA = 12
"""Beyond this, pairs share too few papers for their kappas to mean much; alpha is made for that case."""


def agreement(ratings: Ratings, criteria: Sequence[str]) -> Agreement | None:
    """None unless some paper has two raters. An n/a is on no scale, so it counts as a gap."""
    shared = [at for at, by_rater in enumerate(ratings.given) if len(by_rater) > 1]
    if not shared:
        return None
    raters = [tuple(ratings.given[at]) for at in shared]
    cells_by_criterion = zip(*(zip(*ratings.given[at].values(), strict=True) for at in shared), strict=True)
    figures: dict[str, CriterionAgreement] = {}
    found: list[tuple[float, int, int, Disagreement]] = []
    for column, (name, cells) in enumerate(zip(criteria, cells_by_criterion, strict=True)):
        units: Counter[tuple[float, ...]] = Counter()
        pairs: dict[tuple[int, int], Counter[tuple[float, float]]] = defaultdict(Counter)
        split: dict[object, tuple[float, dict[str, float]]] = {}
        for (who, cell), count in Counter(zip(raters, cells, strict=True)).items():
            given = sorted(
                (rater, level)
                for rater, level in zip(who, cell, strict=True)
                if level is not None and level != NOT_APPLICABLE
            )
            if len(given) < 2:
                continue
            levels = tuple(level for _, level in given)
            units[levels] += count
            if len(ratings.raters) <= MAX_RATERS_FOR_KAPPA:
                for (first, a), (second, b) in combinations(given, 2):
                    pairs[first, second][a, b] += count
            if gap := max(levels) - min(levels):
                split[who, cell] = gap, {ratings.raters[rater]: level for rater, level in given}
        for paper, case in zip(shared, map(split.get, zip(raters, cells, strict=True)), strict=True):
            if case:
                found.append((-case[0], paper, column, Disagreement(ratings.ids[paper], name, case[1])))
        unanimous = sum(count for levels, count in units.items() if len(set(levels)) == 1)
        kappa = _mean(Kappa, map(cohen_kappa, pairs.values()))
        figures[name] = CriterionAgreement(units.total(), unanimous, kappa, krippendorff_alpha(units))
    return Agreement(
        _mean(Kappa, (one.kappa for one in figures.values())),
        _mean(Alpha, (one.alpha for one in figures.values())),
        figures,
        tuple(entry[-1] for entry in sorted(found)),
    )


def cohen_kappa(pairs: Mapping[tuple[float, float], int]) -> Kappa:
    """From how often each pair of levels was given. The weights are the distances between levels."""
    total = sum(pairs.values())
    first: Counter[float] = Counter()
    second: Counter[float] = Counter()
    for (a, b), count in pairs.items():
        first[a] += count
        second[b] += count
    if len(first | second) < 2:
        return Kappa(None, None, None)
    # The disagreement expected by chance, summed over all total^2 pairings without listing them.
    plain = total**2 - sum(count * second[level] for level, count in first.items())
    linear, first_below, second_below = 0.0, 0, 0
    for level, above in pairwise(sorted(first | second)):
        first_below += first[level]
        second_below += second[level]
        linear += (above - level) * (
            first_below * (total - second_below) + second_below * (total - first_below)
        )
    quadratic = _squared_gaps(first + second) - _squared_gaps(first) - _squared_gaps(second)
    seen = [
        sum(count * abs(a - b) ** power for (a, b), count in pairs.items() if a != b) for power in range(3)
    ]
    return Kappa(*(1 - total * o / e for o, e in zip(seen, (plain, linear, quadratic), strict=True)))


def krippendorff_alpha(units: Mapping[tuple[float, ...], int]) -> Alpha:
    """From how often each set of two or more levels was given to one paper."""
    overall: Counter[float] = Counter()
    for levels, count in units.items():
        for level in levels:
            overall[level] += count
    if len(overall) < 2:
        return Alpha(None, None, None)
    total, below, midranks = overall.total(), 0, {}
    for level in sorted(overall):
        midranks[level] = below + overall[level] / 2
        below += overall[level]

    def gaps(levels: Counter[float]) -> tuple[float, float, float]:
        """Summed over all pairs. The ordinal distance is the interval distance between midranks."""
        unequal = (levels.total() ** 2 - sum(count**2 for count in levels.values())) / 2
        ranked = {midranks[level]: count for level, count in levels.items()}
        return unequal, _squared_gaps(ranked), _squared_gaps(levels)

    within = [
        [gap * count / (len(levels) - 1) for gap in gaps(Counter(levels))] for levels, count in units.items()
    ]
    seen = map(sum, zip(*within, strict=True))
    return Alpha(*(1 - (total - 1) * o / e for o, e in zip(seen, gaps(overall), strict=True)))


def _squared_gaps(values: Mapping[float, int]) -> float:
    """The sum of (a - b)^2 over all unordered pairs."""
    total = sum(values.values())
    mean = sum(value * count for value, count in values.items()) / total
    return total * sum(count * (value - mean) ** 2 for value, count in values.items())


def _mean[Figures: (Kappa, Alpha)](shape: type[Figures], figures: Iterable[Figures]) -> Figures:
    columns = zip(*map(astuple, figures), (None, None, None), strict=True)
    defined = [[value for value in column if value is not None] for column in columns]
    return shape(*(fmean(values) if values else None for values in defined))
