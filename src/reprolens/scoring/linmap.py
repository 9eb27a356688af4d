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
    # The unknowns are w, v and each weight's distance from the prior. Each row of `rules` bounds them.
    gaps = np.pad(pairs, ((0, 0), (0, size)))
    shape = np.block([[one, -one, none], [off_prior, none, one], [-off_prior, none, one]])
    rules = np.vstack([repeats @ gaps / repeats.sum(), shape, gaps])
    least = np.concatenate([[1], np.zeros(len(shape)), np.full(len(gaps), MARGIN)])
    penalties = np.concatenate([np.full(1 + len(shape), np.inf), repeats])
    solution = _minimise(PULL * np.repeat([1.0, -1.0, 1.0], size), rules, least, penalties)
    weights, pulls = solution[:size], solution[size : 2 * size]
    ideal = np.divide(pulls, weights, out=np.ones(size), where=weights > 1e-9)
    return weights / weights.sum(), np.clip(ideal, 0, 1)


def _minimise(costs: Floats, rules: Floats, least: Floats, penalties: Floats) -> Floats:
    """The x >= 0 with the least costs @ x, plus a penalty for each unit that rules @ x falls below `least`.

    The first rule is an equation. The dual program is solved, since it has a row for each unknown and not
    for each preference.
    """
    count, size = rules.shape
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("presolve", "off")
    solver.setOptionValue("primal_feasibility_tolerance", PULL * 1e-3)
    solver.addVars(count, np.append(-np.inf, np.zeros(count - 1)), penalties)
    columns = np.arange(count, dtype=np.int32)
    solver.changeColsCost(count, columns, -least)
    for at in range(size):
        solver.addRow(-np.inf, costs[at], count, columns, np.ascontiguousarray(rules[:, at]))
    solver.run()
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        raise ReprolensError(
            "LINMAP can learn nothing from preferences that cancel out or compare papers with equal levels."
        )
    solution: Floats = np.maximum(-np.array(solver.getSolution().row_dual), 0)
    return solution


def distances(low: Floats, high: Floats, weights: Floats, ideal: Floats) -> Ends:
    """The farthest and the nearest that each profile can be from the ideal."""
    farthest = np.maximum(abs(low - ideal), abs(high - ideal))
    nearest = np.clip(ideal, low, high) - ideal
    return np.sqrt(farthest**2 @ weights), np.sqrt(nearest**2 @ weights)
