"""Weights from pairwise judgements, by Saaty's analytic hierarchy process."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from reprolens.errors import ReprolensError
from reprolens.model.ranking import Consistency
from reprolens.ranking.judgements import Judgements
from reprolens.scoring.relative import Floats

MAX_CR = 0.1
RANDOM_INDEX = (0, 0, 0, 0.58, 0.90, 1.12, 1.24, 1.32, 1.41, 1.45, 1.49, 1.51, 1.53, 1.56, 1.57, 1.59)
"""By the number of criteria. The last serves for more."""


def derive(
    names: Sequence[str], judges: Mapping[str, Judgements]
) -> tuple[dict[str, float], Consistency, dict[str, Consistency]]:
    """The weights and consistency of the judges' geometric mean, and each judge's own consistency.

    Every judge must be consistent: a mean can hide contradictions that point opposite ways.
    """
    matrices = {judge: _matrix(names, judgements, judge) for judge, judgements in judges.items()}
    each = {judge: _solve(names, matrix, judge)[1] for judge, matrix in matrices.items()}
    weights, joint = _solve(names, np.exp(np.log(list(matrices.values())).mean(axis=0)), "The judges' mean")
    return dict(zip(names, weights.tolist(), strict=True)), joint, each


def _matrix(names: Sequence[str], judgements: Judgements, judge: str) -> Floats:
    matrix = np.ones((len(names), len(names)))
    missing = []
    for (i, first), (j, second) in combinations(enumerate(names), 2):
        if (first, second) in judgements:
            matrix[i, j] = judgements[first, second]
        elif (second, first) in judgements:
            matrix[i, j] = 1 / judgements[second, first]
        else:
            missing.append(f"{first} with {second}")
        matrix[j, i] = 1 / matrix[i, j]
    if missing:
        more = f", and {len(missing) - 6} more" if len(missing) > 6 else ""
        raise ReprolensError(f"{judge}: no judgement compares {', '.join(missing[:6])}{more}.")
    return matrix


def _eigen(matrix: Floats) -> tuple[Floats, float]:
    values, vectors = np.linalg.eig(matrix)
    principal = values.real.argmax()
    weights = abs(vectors[:, principal].real)
    return (weights / weights.sum()).round(14), round(float(values[principal].real), 10)


def _solve(names: Sequence[str], matrix: Floats, judge: str) -> tuple[Floats, Consistency]:
    size = len(names)
    weights, lambda_max = _eigen(matrix)
    index = RANDOM_INDEX[min(size, len(RANDOM_INDEX) - 1)]
    cr = max(lambda_max - size, 0) / (size - 1) / index if index else 0.0
    if cr > MAX_CR:
        raise InconsistentError(judge, names, matrix, Consistency(lambda_max, cr))
    return weights, Consistency(lambda_max, cr)


class InconsistentError(ReprolensError):
    """`pair` is the judgement that is furthest from what the others imply."""

    def __init__(self, judge: str, names: Sequence[str], matrix: Floats, found: Consistency) -> None:
        logs = np.log(matrix)
        # The mean of a_ik * a_kj over every other criterion k, in logarithms.
        implied = (logs.sum(axis=1)[:, None] + logs.sum(axis=0) - 2 * logs) / (len(names) - 2)
        i, j = divmod(int(np.triu(abs(logs - implied)).round(9).argmax()), len(names))
        self.pair = names[i], names[j]
        given, expected = _on_scale(float(matrix[i, j])), _on_scale(float(np.exp(implied[i, j])))
        super().__init__(
            f"{judge}: the judgements contradict each other: CR is {found.cr:.3f}, above {MAX_CR} "
            f"(lambda max {found.lambda_max:.3f}).\n"
            f"The most inconsistent one is {names[i]} against {names[j]}: "
            f"it is {given}, where the others imply about {expected}."
        )


def _on_scale(ratio: float) -> str:
    times = f"{min(max(ratio, 1 / ratio), 9):.2g}"
    return times if ratio >= 1 or times == "1" else f"1/{times}"
