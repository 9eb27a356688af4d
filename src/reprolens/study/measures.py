"""How well a score or a verdict tells good outcomes from bad."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from reprolens.errors import ReprolensError
from reprolens.model.paper import Range
from reprolens.model.study import Confusion, Curve, Discrimination

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Numbers = NDArray[Any]
MIN_DRAWS, MAX_DRAWS = 100, 100_000
_CURVE_POINTS = 200
_VALUES_AT_ONCE = 20_000


def check_bootstrap(draws: int, seed: int) -> None:
    if not MIN_DRAWS <= draws <= MAX_DRAWS:
        raise ReprolensError(f"draws: {draws:,} is not from {MIN_DRAWS} to {MAX_DRAWS:,}")
    check_seed(seed)


def check_seed(seed: int) -> None:
    if not 0 <= seed < 2**32:
        raise ReprolensError(f"seed: {seed} is not from 0 to 2^32 - 1")


def auc(scores: Numbers, truth: Flags) -> float:
    return float(wins(np.sort(scores[truth]), scores[~truth]).mean() / (~truth).sum())


def wins(positives: Numbers, negatives: Numbers) -> Floats:
    """How many negatives each positive beats; a tie is half. A library's AUC is too slow for a grid."""
    negatives = np.sort(negatives)
    return (negatives.searchsorted(positives, "left") + negatives.searchsorted(positives, "right")) / 2


def discrimination(scores: Numbers, truth: Flags, draws: int, seed: int) -> Discrimination:
    """The interval is a percentile bootstrap within each outcome, so no draw lacks one of them."""
    values, places = np.unique(scores, return_inverse=True)
    positives, negatives = (np.bincount(places[side], minlength=len(values)) for side in (truth, ~truth))
    random = np.random.default_rng(seed)
    classes = [(counts, np.repeat(np.arange(len(values)), counts)) for counts in (positives, negatives)]

    def redraw(counts: Numbers, members: Numbers, times: int) -> Numbers:
        """How often each value is drawn, a row for each time."""
        if len(counts) * 10 < len(members):
            return random.multinomial(len(members), counts / len(members), times)
        picked = members[random.integers(len(members), size=(times, len(members)))]
        picked += len(counts) * np.arange(times)[:, None]
        return np.bincount(picked.ravel(), minlength=times * len(counts)).reshape(times, -1)

    drawn: list[int] = []
    step = max(1, _VALUES_AT_ONCE // len(values))
    for done in range(0, draws, step):
        good, bad = (redraw(*one, min(step, draws - done)) for one in classes)
        drawn += np.einsum("ij,ij->i", good, 2 * bad.cumsum(axis=1) - bad).tolist()
    ends = np.quantile(drawn, [0.025, 0.975]) / (2 * positives.sum() * negatives.sum())
    return Discrimination(
        auc=auc(scores, truth), auc_interval=Range(*ends.tolist()), roc=_roc(positives, negatives)
    )


def _roc(positives: Numbers, negatives: Numbers) -> Curve:
    across, up = (np.append(0, counts[::-1].cumsum()) / counts.sum() for counts in (negatives, positives))
    kept = np.unique((across + up).searchsorted(np.linspace(0, 2, _CURVE_POINTS)))
    # With the point before each, so that a long run of ties keeps its corners.
    kept = np.union1d(kept, kept[1:][np.diff(across + up)[kept[1:] - 1] > 2 / _CURVE_POINTS] - 1)
    return tuple(zip(across[kept].round(6).tolist(), up[kept].round(6).tolist(), strict=True))


def confusion(said: Flags, truth: Flags) -> Confusion:
    tn, fn, fp, tp = np.bincount(2 * said + truth, minlength=4).tolist()
    return Confusion(
        tp=tp,
        fp=fp,
        fn=fn,
        tn=tn,
        accuracy=(tp + tn) / len(truth),
        precision=tp / (tp + fp) if tp + fp else None,
        recall=tp / (tp + fn) if tp + fn else None,
        f1=2 * tp / (2 * tp + fp + fn) if tp + fp + fn else None,
    )


def intervals(counts: Confusion) -> dict[str, Range | None]:
    """Wilson's intervals. F1 is 2J / (1 + J) of the share J = TP / (TP + FP + FN), and so are its ends."""
    tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
    overlap = _wilson(tp, tp + fp + fn)
    return {
        "accuracy": _wilson(tp + tn, tp + fp + fn + tn),
        "precision": _wilson(tp, tp + fp),
        "recall": _wilson(tp, tp + fn),
        "f1": Range(*(2 * end / (1 + end) for end in (overlap.low, overlap.high))) if overlap else None,
    }


def _wilson(hits: int, tries: int) -> Range | None:
    return Range(*map(float, stats.binomtest(hits, tries).proportion_ci(method="wilson"))) if tries else None


def mcnemar(first_right: Flags, second_right: Flags) -> float:
    differ = first_right != second_right
    tries = int(differ.sum())
    return float(stats.binomtest(int(first_right[differ].sum()), tries).pvalue) if tries else 1.0


def varies(values: Numbers) -> bool:
    return bool(len(values) and values.min() < values.max())


def mean(values: Floats) -> float | None:
    """Of those that are known."""
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else None
