"""LINMAP (Srinivasan and Shocker, 1973): weights and an ideal paper from preferences between pairs."""

import highspy
import numpy as np

from reprolens.errors import ReprolensError
from reprolens.scoring.relative import Ends, Floats

MARGIN = 1e-3
"""A preference is strict: its gap must be this share of the mean gap."""
PULL = 1e-6
"""Among equally good fits, a slight pull takes the one nearest the rubric's weights and the top levels."""


def fit(better: Floats, worse: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """Weights and ideal under which each row of `better` is, as far as can be, nearer than that of `worse`.

    With v = w * ideal, the gap between two squared distances is linear in w and v. The linear program
    minimises the sum of the gaps that fall short, with the mean gap held at 1 and the ideal within 0 to 1.
    """
    size = len(prior)
    pairs, repeats = np.unique(
        np.hstack([worse**2 - better**2, 2 * (better - worse)]), axis=0, return_counts=True
    )
    one, none = np.eye(size), np.zeros((size, size))
    off_prior = one - np.outer(prior, np.ones(size))
    # The variables are w, v, each weight's distance from the prior, and then each pair's shortfall.
    fixed = np.block([[one, -one, none], [off_prior, none, one], [-off_prior, none, one]])
    costs = np.concatenate([PULL * np.repeat([1.0, -1.0, 1.0], size), repeats])

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("dual_feasibility_tolerance", PULL * 1e-3)
    solver.addVars(len(costs), np.zeros(len(costs)), np.full(len(costs), np.inf))
    solver.changeColsCost(len(costs), np.arange(len(costs), dtype=np.int32), costs.astype(float))

    def require(columns: list[int], factors: Floats, least: float, most: float = np.inf) -> None:
        solver.addRow(least, most, len(columns), np.array(columns, dtype=np.int32), factors)

    require([*range(2 * size)], repeats @ pairs / repeats.sum(), 1, 1)
    for row in fixed:
        require([*range(3 * size)], row, 0)
    for at, gap in enumerate(pairs):
        require([*range(2 * size), 3 * size + at], np.append(gap, 1), MARGIN)
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise ReprolensError(
            "LINMAP can learn nothing from preferences that cancel out or compare papers with equal levels."
        )
    solution = np.maximum(solver.getSolution().col_value, 0)
    weights, pulls = solution[:size], solution[size : 2 * size]
    ideal = np.divide(pulls, weights, out=np.ones(size), where=weights > 1e-9)
    return weights / weights.sum(), np.clip(ideal, 0, 1)


def distances(low: Floats, high: Floats, weights: Floats, ideal: Floats) -> Ends:
    """The farthest and the nearest that each profile can be from the ideal."""
    farthest = np.maximum(abs(low - ideal), abs(high - ideal))
    nearest = np.clip(ideal, low, high) - ideal
    return np.sqrt(farthest**2 @ weights), np.sqrt(nearest**2 @ weights)
