"""A whole store: what it adds up to, and a row for each artifact."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from reprolens.model.collection import Distribution, Row, Summary
from reprolens.reports.html import charts
from reprolens.reports.html.charts import Axis, Mark, Plot, RowChart, Tone
from reprolens.reports.html.filters import figure, shared_folder, words
from reprolens.reports.html.page import render_page
from reprolens.reports.html.paper import VERDICT_TONES, verdict_column
from reprolens.reports.html.table import Column, DataTable, data_table

_FIELDS = (
    "source", "label", "readiness", "risk", "forecast", "blockers", "rules", "outcome", "mode", "composite",
    "paper_verdict", "error_kind", "error",
)  # fmt: skip
_FAILURES = {
    "install_dep": "Install fails",
    "missing_module": "Missing module",
    "missing_data": "Missing file",
    "code_error": "Code error",
}
_FORECASTS = {"success": "None foreseen", **_FAILURES}
_RESULTS = {"success": "Ran to the end", "inconclusive": "Inconclusive", **_FAILURES}
_MODE_TONES: dict[str, Tone] = {"success": "good", "inconclusive": "muted"}
_MODE_TONES |= dict.fromkeys(_FAILURES, "poor")


def store_to_html(summary: Summary, rows: Iterable[Row]) -> str:
    """One file that makes no requests. It holds every row, and shows a page of them at a time."""
    rules = {blocker.rule: blocker.artifacts for blocker in summary.blockers}
    return render_page(
        "store.html",
        summary=summary,
        ran=sum(summary.modes.values()),
        readiness=_histogram(summary.readiness, "Readiness", "accent"),
        risk=_histogram(summary.risk, "Risk", "muted"),
        outcome=_histogram(summary.outcome, "Outcome", "run"),
        categories=_categories(summary),
        blockers=charts.count_chart(rules, summary.scored, "muted"),
        forecasts=_shares(summary.forecasts, _FORECASTS.__getitem__, _MODE_TONES),
        modes=_shares(summary.modes, _RESULTS.__getitem__, _MODE_TONES),
        verdicts=_shares(summary.paper_verdicts, words, VERDICT_TONES),
        table=_table(rows),
    )


def _histogram(values: Distribution | None, title: str, tone: Tone) -> Plot | None:
    if values is None:
        return None
    return charts.histogram(values.bins, Axis(title, 0, values.scale), "Artifacts", tone=tone)


def _categories(summary: Summary) -> RowChart:
    def marks(of: Distribution) -> list[Mark]:
        return charts.box(of.minimum, of.lower_quartile, of.median, of.upper_quartile, of.maximum)

    rows = [
        charts.Row(category.name, marks(category.scores), figure(category.scores.median))
        for category in summary.categories.values()
    ]
    legend = [
        charts.Key("Median", "tick", "ink"),
        charts.Key("Middle half", "bar"),
        charts.Key("All", "whisker"),
    ]
    return charts.row_chart(rows, Axis(high=100), legend=legend)


def _shares(counts: dict[str, int], name: Callable[[str], str], tones: Mapping[str, Tone]) -> RowChart:
    named = {name(key): count for key, count in counts.items()}
    return charts.count_chart(named, sum(counts.values()), {name(key): tones[key] for key in counts})


def _table(rows: Iterable[Row]) -> DataTable:
    by_field = list(zip(*map(attrgetter(*_FIELDS), rows), strict=True)) or [()] * len(_FIELDS)
    of: dict[str, Any] = dict(zip(_FIELDS, by_field, strict=True))
    folder = shared_folder(of["source"])

    # Without a run the composite is only the readiness again.
    composites = [
        None if ran is None else both for ran, both in zip(of["outcome"], of["composite"], strict=True)
    ]
    errors = [
        kind and f"{kind}: {message.replace(folder, '')}"
        for kind, message in zip(of["error_kind"], of["error"], strict=True)
    ]
    return data_table(
        [
            Column("Artifact", [source.removeprefix(folder) for source in of["source"]], kind="name"),
            Column("Label", of["label"], filter="choice"),
            _scores("Readiness", of["readiness"]),
            _scores("Outcome", of["outcome"]),
            Column("Run", of["mode"], _RESULTS.__getitem__, filter="choice", tones=_MODE_TONES),
            replace(_scores("Composite", composites), filter=None),
            _scores("Risk", of["risk"], 2),
            Column("Forecast", of["forecast"], _FORECASTS.__getitem__, filter="choice", tones=_MODE_TONES),
            Column("Blockers", of["blockers"], figure, "number"),
            Column("Rules", [rules or None for rules in of["rules"]], ", ".join, "text", "member"),
            verdict_column(of["paper_verdict"], "Paper"),
            Column("Error", errors, kind="text"),
        ]
    )


def _scores(title: str, values: Iterable[float | None], digits: int = 1) -> Column:
    # Rounded first, so that a filter agrees with what is shown.
    rounded = [value and round(value, digits) for value in values]
    return Column(title, rounded, partial(figure, digits=digits), "number", "range")
