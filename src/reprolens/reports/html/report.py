"""The report on one artifact, as a page and as a notebook's output."""

from collections import Counter
from typing import Any

from reprolens.checks.readiness import METRICS
from reprolens.model.blockers import Blocker
from reprolens.model.readiness import Readiness
from reprolens.model.report import Report
from reprolens.reports import wording
from reprolens.reports.html.charts import Axis, Key, Mark, Row, RowChart, row_chart
from reprolens.reports.html.filters import figure, words
from reprolens.reports.html.outcome import outcome_values
from reprolens.reports.html.page import render_page
from reprolens.reports.html.paper import paper_values
from reprolens.reports.reference import summary

_IN_VIEW = 6
_SCORE = Axis(high=100)


def to_html(report: Report) -> str:
    """One file that makes no requests."""
    return render_page("report.html", **_values(report))


def to_fragment(report: Report) -> str:
    """For `_repr_html_`: no scripts, no ids, and styles that reach only its own element."""
    return render_page("fragment.html", **_values(report))


def _values(report: Report) -> dict[str, Any]:
    readiness = report.readiness
    values: dict[str, Any] = {
        "report": report,
        "readiness": readiness,
        "outcome": report.outcome,
        "repaired": report.repaired,
        "paper": None,
        "profile": _profile(readiness),
        "waterfall": _waterfall(readiness),
        "about": {name: summary(METRICS[name].doc) for name in readiness.metrics if name in METRICS},
        "inputs": sorted(report.inventory.inputs, key=lambda item: item.status != "missing"),
        **_blocker_groups(report),
    }
    if report.outcome:
        values |= outcome_values(report, report.outcome)
    if report.paper:
        values |= paper_values(report.paper)
    return values


def _blocker_groups(report: Report) -> dict[str, Any]:
    ordered = wording.blockers_by_urgency(report)
    active = [blocker for blocker in ordered if blocker.waived is None]
    likely = [blocker for blocker in active if blocker.likely]
    folded: dict[str, list[Blocker]] = {
        "More blockers": likely[_IN_VIEW:],
        "Low confidence": active[len(likely) :],
        "Waived by the author": ordered[len(active) :],
    }
    return {
        "active": active,
        "likely": likely,
        "by_rule": Counter(blocker.rule for blocker in active).most_common(),
        "in_view": likely[:_IN_VIEW],
        "folded": {title: blockers for title, blockers in folded.items() if blockers},
        "confirmed": {report.blockers[at] for at in report.outcome.confirmed} if report.outcome else set(),
    }


def _profile(readiness: Readiness) -> RowChart:
    rows = [
        Row(
            category.name,
            [
                Mark("track", 0, 100),
                Mark("bar", 0, category.score),
                Mark("tick", category.threshold, tone="ink"),
            ],
            figure(category.score),
        )
        for category in readiness.categories.values()
    ]
    gate = Key("Gate: a score below it earns less than its share", "tick", "ink")
    return row_chart(rows, _SCORE, legend=[Key("Score", "bar"), gate])


def _waterfall(readiness: Readiness) -> RowChart:
    rows, total = [], 0.0
    for category in readiness.categories.values():
        start, total = total, min(total + category.points, 100)
        gained = f"+{figure(category.points, 1)} of {category.weight * 100:.3g}"
        rows.append(Row(category.name, [Mark("bar", start, total)], gained))
    for penalty in readiness.penalty_details:
        start, total = total, total - penalty.points
        rows.append(
            Row(words(penalty.reason), [Mark("bar", total, start, "poor")], figure(-penalty.points, 1))
        )
    held = "held at 0" if readiness.unclamped < 0 else ""
    rows.append(
        Row(
            "Readiness",
            [Mark("bar", 0, readiness.score, "ink")],
            figure(readiness.score, 1),
            held,
            strong=True,
        )
    )
    legend = [Key("Points earned", "bar"), *([Key("Penalty", "bar", "poor")] * bool(readiness.penalties))]
    return row_chart(rows, _SCORE, legend=legend)
