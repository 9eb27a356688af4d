"""What happened in the sandbox, as declared and after repairs."""

from typing import Any

from reprolens.model.outcome import Failure, Outcome, Probe
from reprolens.model.report import Report
from reprolens.reports import wording
from reprolens.reports.html.charts import Axis, Key, Mark, Row, RowChart, row_chart
from reprolens.reports.html.filters import figure, words

_SCORE = Axis(high=100)


def outcome_values(report: Report, outcome: Outcome) -> dict[str, Any]:
    """What parts/outcome.html and parts/repaired.html need."""
    after = report.repaired.outcome if report.repaired else None
    return {
        "probes": _probes(outcome),
        "blend": _blend(report, outcome),
        "before_and_after": after and _before_and_after(outcome, after),
        "distinct_failures": _distinct_failures,
    }


def _probes(outcome: Outcome) -> RowChart:
    def row(name: str, probe: Probe) -> Row:
        marks = (
            [] if probe.score is None else [Mark("track", 0, 100, "run"), Mark("bar", 0, probe.score, "run")]
        )
        return Row(words(name), marks, figure(probe.score), probe.detail)

    return row_chart([row(*item) for item in outcome.probes.items()], _SCORE)


def _blend(report: Report, outcome: Outcome) -> RowChart | None:
    if outcome.score is None:
        return None
    readiness, composite, alpha = report.readiness.score, report.composite.score, report.composite.alpha
    rows = [
        Row("Readiness", [Mark("bar", 0, readiness)], figure(readiness, 1), f"× {1 - alpha:.2f}"),
        Row("Outcome", [Mark("bar", 0, outcome.score, "run")], figure(outcome.score, 1), f"× {alpha:.2f}"),
        Row("Composite", [Mark("bar", 0, composite, "ink")], figure(composite, 1), strong=True),
    ]
    return row_chart(rows, _SCORE)


def _before_and_after(declared: Outcome, repaired: Outcome) -> RowChart:
    def row(name: str, before: float | None, after: float | None, digits: int = 0) -> Row:
        marks = [Mark("whisker", before, after, "muted")] if before is not None and after is not None else []
        marks += [Mark("ring", after, tone="third")] if after is not None else []
        marks += [Mark("dot", before, tone="run")] if before is not None else []
        return Row(name, marks, f"{figure(before, digits)} → {figure(after, digits)}", strong=bool(digits))

    rows = [
        row(words(name), probe.score, repaired.probes[name].score)
        for name, probe in declared.probes.items()
        if name in repaired.probes and (probe.score, repaired.probes[name].score) != (None, None)
    ]
    rows.append(row("Outcome", declared.score, repaired.score, digits=1))
    return row_chart(
        rows, _SCORE, legend=[Key("As declared", "dot", "run"), Key("Repaired", "ring", "third")]
    )


def _distinct_failures(outcome: Outcome) -> list[Failure]:
    """Several probes often meet the same error."""
    first: dict[tuple[str, str], Failure] = {}
    for failure in outcome.failures:
        first.setdefault((wording.where(failure), failure.message), failure)
    return list(first.values())
