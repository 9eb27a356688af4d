"""What a store adds up to, in one pass and in flat memory."""

from bisect import bisect_right
from collections import Counter, defaultdict
from itertools import accumulate

from reprolens.collection.store import Store, StorePath, open_store
from reprolens.model.collection import (
    CategorySummary,
    CommonBlocker,
    CommonFix,
    Distribution,
    ErrorGroup,
    ErrorKind,
    Row,
    Summary,
)
from reprolens.scoring.rubric import RubricSource
from reprolens.scoring.yaml_file import stamp
lazy from reprolens.checks.readiness import METRICS
lazy from reprolens.reports.reference import summary

BINS = 10
_EXAMPLES = 3


def summarize(store: StorePath, *, rubric: RubricSource = None) -> Summary:
    """Distributions, the commonest blockers and the fixes that would help most."""
    with open_store(store, rubric=rubric) as opened:
        return summary_of(opened)


def summary_of(store: Store) -> Summary:
    totals = _Totals()
    for row, gains in store.rows_with_gains():
        totals.add(row, gains)
    return Summary(
        store=store.path.name,
        rubric=stamp(store.rubric),
        artifacts=totals.counts["artifacts"],
        scored=totals.counts["scored"],
        with_blockers=totals.counts["with_blockers"],
        with_unread=totals.counts["with_unread"],
        readiness=distribution(totals.values["readiness"], 100),
        categories={
            key: CategorySummary(rule.name, scores)
            for key, rule in store.rubric.categories.items()
            if (scores := distribution(totals.values[key], 100))
        },
        risk=distribution(totals.values["risk"], 1),
        forecasts=_largest_first(totals.names["forecast"]),
        blockers=tuple(CommonBlocker(*item) for item in _largest_first(totals.names["rule"]).items()),
        fixes=_common_fixes(totals),
        outcome=distribution(totals.values["outcome"], 100),
        modes=_largest_first(totals.names["mode"]),
        repaired_modes=_largest_first(totals.names["repaired"]),
        results=_largest_first(totals.names["results"]),
        paper_verdicts=_largest_first(totals.names["paper_verdict"]),
        errors=tuple(
            ErrorGroup(kind, count, totals.examples[kind]) for kind, count in totals.errors.most_common()
        ),
    )


def distribution(values: Counter[float], scale: float) -> Distribution | None:
    """From each value's count. Quartiles are interpolated, as NumPy and R do."""
    if not values:
        return None
    ordered = sorted(values)
    reached = list(accumulate(values[value] for value in ordered))
    count = reached[-1]

    def quantile(share: float) -> float:
        whole, part = divmod(share * (count - 1), 1)
        low, high = (ordered[bisect_right(reached, min(at, count - 1))] for at in (whole, whole + 1))
        return round(low + part * (high - low), 4)

    bins = [0] * BINS
    for value, times in values.items():
        bins[min(int(round(value * BINS / scale, 6)), BINS - 1)] += times
    mean = round(sum(value * times for value, times in values.items()) / count, 4)
    quartiles = quantile(0.25), quantile(0.5), quantile(0.75)
    return Distribution(count, mean, ordered[0], *quartiles, ordered[-1], scale, tuple(bins))


class _Totals:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.values: defaultdict[str, Counter[float]] = defaultdict(Counter)
        self.names: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.gained: defaultdict[str, float] = defaultdict(float)
        self.errors: Counter[ErrorKind] = Counter()
        self.examples: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def add(self, row: Row, gains: dict[str, float]) -> None:
        self.counts["artifacts"] += 1
        if row.error_kind:
            self.errors[row.error_kind] += 1
            if self.errors[row.error_kind] <= _EXAMPLES:
                self.examples[row.error_kind][row.source] = row.error or ""
        if row.readiness is None:
            return
        self.counts["scored"] += 1
        self.counts["with_blockers"] += bool(row.blockers)
        self.counts["with_unread"] += bool(row.unread)
        figures = {"readiness": row.readiness, "risk": row.risk, "outcome": row.outcome, **row.categories}
        for name, value in figures.items():
            if value is not None:
                self.values[name][round(value, 3 if name == "risk" else 2)] += 1
        for group in ("forecast", "mode", "repaired", "results", "paper_verdict"):
            if word := getattr(row, group):
                self.names[group][word] += 1
        self.names["rule"].update(row.rules)
        helped = self.names["fix"]
        for metric, gain in gains.items():
            if gain:
                helped[metric] += 1
                self.gained[metric] += gain


def _largest_first(counts: Counter[str]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))


def _common_fixes(totals: _Totals) -> tuple[CommonFix, ...]:
    def about(metric: str) -> str:
        return summary(METRICS[metric].doc) if metric in METRICS else ""

    helped = totals.names["fix"]
    return tuple(
        CommonFix(metric, about(metric), helped[metric], round(gained / helped[metric], 2))
        for metric, gained in sorted(totals.gained.items(), key=lambda item: (-item[1], item[0]))
    )
