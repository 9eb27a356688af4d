"""Sentences that every format of the artifact report shares."""

from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from reprolens.model.blockers import Blocker, Confidence
from reprolens.model.diff import Change, Diff
from reprolens.model.inventory import Input
from reprolens.model.location import place
from reprolens.model.outcome import Failure
from reprolens.model.readiness import Evidence, Metric, Readiness
from reprolens.model.report import Report
from reprolens.text import plural

if TYPE_CHECKING:
    from reprolens.model.collection import Summary

READINESS_IS_NOT_PROOF = "Readiness measures preparation. It is not proof that the work runs."
RISK_IS_AN_ORDERING = "Risk is an ordering, not a probability."
MODES = {
    "success": "ran to the end",
    "install_dep": "the environment does not install",
    "missing_module": "a module is missing",
    "missing_data": "a file is missing",
    "code_error": "an error in the code",
    "inconclusive": "inconclusive",
}
RUBRICS_DIFFER = "The reports used different rubrics. Pass --rubric to score both by one."
CONFIDENCE_ORDER = get_args(Confidence)


def grade(score: float) -> Literal["good", "fair", "poor"]:
    """Chooses a colour, and nothing else."""
    return "good" if score >= 70 else "fair" if score >= 40 else "poor"


def title(report: Report) -> str:
    """The source as given, except that '.' and '..' are named."""
    source = report.subject.source
    return source if source.strip("./") else Path(source).resolve().name or source


def where(item: Blocker | Evidence | Failure) -> str:
    return place(item.path, item.cell, item.line) if item.path else ""


def blockers_by_urgency(report: Report) -> list[Blocker]:
    """Waived ones last; otherwise the surest first, and among those the weightiest in the forecast."""
    weightiest = {index: rank for rank, index in enumerate(report.forecast.because)}

    def urgency(index: int) -> tuple[bool, int, int]:
        blocker = report.blockers[index]
        rank = weightiest.get(index, len(weightiest))
        return blocker.waived is not None, CONFIDENCE_ORDER.index(blocker.confidence), rank

    return [report.blockers[index] for index in sorted(range(len(report.blockers)), key=urgency)]


def blocker_count(report: Report) -> str:
    waived = sum(blocker.waived is not None for blocker in report.blockers)
    likely = sum(blocker.likely for blocker in report.blockers)
    doubts = len(report.blockers) - waived - likely
    counts = [
        plural(likely, "blocker") if likely else "no blockers",
        plural(doubts, "doubt") if doubts else "",
        f"{waived} waived" if waived else "",
    ]
    return ", ".join(filter(None, counts))


def no_failure(report: Report) -> str:
    if any(blocker.likely for blocker in report.blockers):
        return "What was found weighs too little to foresee a failure."
    return "No failure is foreseen."


def forecast_sentence(report: Report) -> str:
    forecast = report.forecast
    if forecast.mode == "success":
        return f"Risk {forecast.risk:.2f}. {no_failure(report)}"
    behind = [report.blockers[index] for index in forecast.because]
    names = list(dict.fromkeys(blocker.rule for blocker in behind))
    return f"Risk {forecast.risk:.2f}. Likeliest first failure: {MODES.get(forecast.mode, 'unknown')}. From {', '.join(names)}."


def forecast_caveat(report: Report) -> str:
    assumes = report.forecast.assumes
    return RISK_IS_AN_ORDERING + (f" It assumes that {assumes[0].lower()}{assumes[1:]}" if assumes else "")


def score_sum(readiness: Readiness) -> str:
    if not readiness.penalties:
        return "no penalties"
    return f"{readiness.before_penalties:.1f} before {readiness.penalties:g} points of penalties"


def metric_score(metric: Metric) -> str:
    if metric.score is None:
        return "unknown"
    return "n/a" if metric.status == "not_applicable" else f"{metric.score:.0f}"


def input_status(item: Input) -> str:
    if not item.origin:
        return item.status
    return f"{item.status} {'by' if item.status == 'generated' else 'from'} {item.origin}"


def rubric_line(report: Report | Summary) -> str:
    rubric = report.rubric
    return f"reprolens {report.tool.version}, rubric {rubric.name} {rubric.version} ({rubric.sha256[:12]})"


def headline_changes(diff: Diff) -> list[tuple[str, Change]]:
    changes = [("Readiness", diff.readiness)]
    if (diff.unclamped.old, diff.unclamped.new) != (diff.readiness.old, diff.readiness.new):
        changes.append(("Unclamped", diff.unclamped))
    changes.append(("Risk", diff.risk))
    if diff.outcome.old is not None or diff.outcome.new is not None:
        changes.append(("Outcome", diff.outcome))
    return changes


def change_figures(change: Change) -> tuple[str, str, str]:
    """Old, new and the signed difference."""
    digits = 2 if change.name == "risk" else 1
    old, new = ("unknown" if value is None else f"{value:.{digits}f}" for value in (change.old, change.new))
    return old, new, f"{change.gain:+.{digits}f}" if change.gain else ""


def changed_findings(diff: Diff) -> list[tuple[str, list[str]]]:
    """Titled lists, without the empty ones."""
    lists = [
        (title, [f"{where(blocker)}: {blocker.message} [{blocker.rule}]" for blocker in blockers])
        for title, blockers in (("New blockers", diff.new_blockers), ("Fixed or waived", diff.fixed_blockers))
    ]
    lists.append(("No longer readable", [f"{item.path}: {item.reason}" for item in diff.newly_unread]))
    return [(title, entries) for title, entries in lists if entries]
