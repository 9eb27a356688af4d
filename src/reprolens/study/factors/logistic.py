"""Unpenalised logistic regression on all rows, with each feature scaled from 0 to 1."""

import warnings
from itertools import permutations
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict
from scipy import special, stats
from sklearn.preprocessing import minmax_scale
from statsmodels.discrete.discrete_model import Logit

from reprolens.model.paper import Range
from reprolens.model.study import Coefficient, Logistic, Regression
from reprolens.study.factors.features import Features
from reprolens.study.measures import Flags, Floats, varies
from reprolens.text import plural

SIGNIFICANT = 0.05
_ROWS_PER_FEATURE = 5


class _Fit(NamedTuple):
    likelihood: float
    """Its logarithm."""
    intercept: float | None
    coefficients: dict[str, Coefficient]
    separating: list[str]


class _NoFitError(Exception):
    """Why no regression exists."""


def fit_logistic(features: Features) -> tuple[Logistic, list[str]]:
    """Drop the least significant feature until all that are left have p < 0.05. Also returns notes."""
    truth = features.truth
    scaled = dict(zip(features.names, minmax_scale(features.values).T.copy(), strict=True))
    if len(scaled) >= len(truth) - 1:
        return Logistic(), [
            f"No logistic regression: {len(truth)} rows are too few for {len(scaled)} features."
        ]
    columns, notes = _independent(scaled), []
    if redundant := [name for name in scaled if name not in columns]:
        notes.append(
            f"Left out of the regression, as it follows from earlier features: {', '.join(redundant)}."
        )
    try:
        full = kept = _tested(columns, truth)
        while kept.coefficients:
            weakest = max(kept.coefficients, key=lambda name: kept.coefficients[name].p)
            if kept.coefficients[weakest].p < SIGNIFICANT:
                break
            kept = _tested({name: columns[name] for name in kept.coefficients if name != weakest}, truth)
    except _NoFitError as reason:
        return Logistic(), [*notes, f"No logistic regression: {reason}"]
    notes += [
        f"Separation: at one end of '{name}' every row has the same outcome, so its coefficient would be "
        "infinite. Its p is from a likelihood-ratio test."
        for name in dict.fromkeys(full.separating + kept.separating)
    ]
    if (rarer := min(truth.sum(), (~truth).sum())) < _ROWS_PER_FEATURE * len(columns):
        notes.append(
            f"{plural(len(columns), 'feature')} on {rarer} rows of the rarer outcome: "
            "some may look significant by chance."
        )
    null = _fit({}, truth).likelihood

    def regression(fit: _Fit) -> Regression:
        pseudo_r2 = max(0.0, 1 - fit.likelihood / null)
        return Regression(pseudo_r2=pseudo_r2, intercept=fit.intercept, coefficients=fit.coefficients)

    return Logistic(**asdict(regression(kept)), all_features=regression(full)), notes


def _independent(columns: dict[str, Floats]) -> dict[str, Floats]:
    """Without the columns that are constant, or are sums of multiples of earlier ones."""
    names = [name for name, column in columns.items() if varies(column)]
    correlations = (
        np.atleast_2d(np.corrcoef([columns[name] for name in names])) if names else np.empty((0, 0))
    )
    kept: list[int] = []
    for at in range(len(names)):
        if np.linalg.matrix_rank(correlations[np.ix_([*kept, at], [*kept, at])], tol=1e-10) > len(kept):
            kept.append(at)
    return {names[at]: columns[names[at]] for at in kept}


def _tested(columns: dict[str, Floats], truth: Flags) -> _Fit:
    """Wald's test where a coefficient is finite, and the likelihood ratio where it is not."""
    fit = _fit(columns, truth)
    found = dict(fit.coefficients)
    for name in columns.keys() - found.keys():
        rest = _fit({other: column for other, column in columns.items() if other != name}, truth)
        found[name] = Coefficient(None, None, float(stats.chi2.sf(2 * (fit.likelihood - rest.likelihood), 1)))
    return fit._replace(coefficients={name: found[name] for name in columns})


def _fit(columns: dict[str, Floats], truth: Flags) -> _Fit:
    """Rows that one feature settles have a likelihood of 1 in the limit, so the rest are fitted alone."""
    separating: list[str] = []
    while found := _separation(columns, truth):
        name, unsettled = found
        separating.append(name)
        truth = truth[unsettled]
        if not varies(truth):
            raise _NoFitError(
                f"perfect separation. The outcome follows from {' and '.join(map(repr, separating))} "
                "alone, so coefficients would be infinite. If that only restates the outcome, --ignore it."
            )
        columns = _independent({other: column[unsettled] for other, column in columns.items()})
    design = np.array([np.ones(len(truth)), *columns.values()]).T
    try:
        with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
            model = Logit(truth.astype(float), design, check_rank=False, hasconst=True)
            fitted = model.fit(disp=False, maxiter=40)
            converged = fitted.mle_retvals["converged"] and np.isfinite(fitted.bse).all()
    except np.linalg.LinAlgError:
        converged = False
    if not converged:
        raise _NoFitError(
            "separation. Some mix of the features foretells the outcome without error, for all rows or for a "
            "part, so coefficients would be infinite. Use fewer features or more rows."
        )
    intervals = fitted.conf_int().tolist()
    coefficients = {
        name: Coefficient(float(fitted.params[at]), Range(*intervals[at]), float(fitted.pvalues[at]))
        for at, name in enumerate(columns, 1)
    }
    likelihood = special.log_expit(np.where(truth, 1, -1) * (design @ fitted.params)).sum()
    return _Fit(float(likelihood), None if separating else float(fitted.params[0]), coefficients, separating)


def _separation(columns: dict[str, Floats], truth: Flags) -> tuple[str, Flags] | None:
    """A feature on which the two outcomes do not overlap, and the rows on which they touch."""
    sides = np.flatnonzero(truth), np.flatnonzero(~truth)
    for name, column in columns.items():
        for lower, upper in permutations(map(column.take, sides)):
            if (top := lower.max()) <= (bottom := upper.min()):
                return name, (column == top) & (column == bottom)
    return None
