"""Methods that score a paper against the others in its table: classic TOPSIS, PROMETHEE II and VIKOR.

Each takes the distinct profiles, with blanks at their lowest and at their highest, and how many papers have
each. It returns the scores at those two ends. A criterion on which all papers are equal counts for nothing.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Ends = tuple[Floats, Floats]
VIKOR_MAJORITY = 0.5


def topsis_classic(low: Floats, high: Floats, counts: Ints, weights: Floats) -> Ends:
    """Vector normalisation, and ideals from the table. Where the two ideals are one, the score is 0.5."""
    scale = _ratio(weights, np.sqrt(counts @ ((low + high) / 2) ** 2))
    best, worst = high.max(axis=0), low.min(axis=0)

    def closeness(values: Floats) -> Floats:
        to_best = np.linalg.norm((values - best) * scale, axis=1)
        to_worst = np.linalg.norm((values - worst) * scale, axis=1)
        return _ratio(to_worst, to_best + to_worst, otherwise=0.5)

    return closeness(low), closeness(high)


def promethee(low: Floats, high: Floats, counts: Ints, weights: Floats) -> Ends:
    """Net flow with the usual criterion, counted in sorted columns. Another's blank is no preference."""
    flows = np.zeros((2, len(low)))
    for column, weight in enumerate(weights):
        known = low[:, column] == high[:, column]
        order = np.argsort(low[known, column])
        values = low[known, column][order]
        before = np.concatenate([[0], np.cumsum(counts[known][order])])
        for flow, end in zip(flows, (low, high), strict=True):
            beaten = before[np.searchsorted(values, end[:, column], side="left")]
            beaten_by = before[-1] - before[np.searchsorted(values, end[:, column], side="right")]
            flow += weight * (beaten - beaten_by)
    flows /= max(int(counts.sum()) - 1, 1)
    return flows[0], flows[1]


def vikor(low: Floats, high: Floats, counts: Ints, weights: Floats) -> Ends:
    """Q, for which lower is better."""
    best, worst = high.max(axis=0), low.min(axis=0)
    regrets = (best - np.stack([low, high])) * _ratio(weights, best - worst)

    def stretched(values: Floats) -> Floats:
        span = np.ptp(values)
        # Sums that are equal but for rounding must not be pulled apart to 0 and 1.
        return (values - values.min()) / span if span > 1e-12 else np.zeros_like(values)

    q = VIKOR_MAJORITY * stretched(regrets.sum(axis=2)) + (1 - VIKOR_MAJORITY) * stretched(
        regrets.max(axis=2)
    )
    return q[0], q[1]


def _ratio(top: Floats, bottom: Floats, otherwise: float = 0.0) -> Floats:
    quotient = np.full(top.shape, otherwise)
    np.divide(top, bottom, out=quotient, where=bottom > 0)
    return quotient
