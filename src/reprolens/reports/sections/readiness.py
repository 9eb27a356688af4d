"""The readiness score, the changes that would raise it most, and its evidence."""

from reprolens.checks.readiness import METRICS
from reprolens.model.readiness import Category, Metric, Readiness
from reprolens.model.report import Report
from reprolens.reports.charts import Axis, Key, Mark, Row, RowChart, score_bar
from reprolens.reports.document import (
    Block,
    Fold,
    Only,
    Paragraph,
    Section,
    SideBySide,
    Table,
    Text,
    faint,
    note,
    status,
    strong,
)
from reprolens.reports.numbers import number, share
from reprolens.reports.reference import summary
from reprolens.reports.wording import (
    PORTABILITY,
    READINESS_IS_NOT_PROOF,
    grade,
    where,
    why_not_measured,
    words,
)

_SCORE = Axis(high=100)


def section(report: Report) -> Section:
    readiness = report.readiness
    penalties = [f"{words(item.reason)}: {item.points:g} points off." for item in readiness.penalty_details]
    held = f" The sum is {readiness.unclamped:.1f}, and the score is held at 0." * (readiness.unclamped < 0)
    fixes = [
        (strong(f"{fix.gain:+.1f}", "good"), (fix.text, " ", faint(f"[{fix.metric}]")))
        for fix in readiness.fixes
    ]
    blocks: list[Block] = [
        SideBySide([_categories(report), Only("page", [_waterfall(readiness)])]),
        Only("text", [Paragraph(" ".join(penalties) + held)]),
        Table([">Gain", "Changes that raise it most (each alone: the gains overlap)"], fixes, 5),
        *(_evidence(readiness, letter, category) for letter, category in readiness.categories.items()),
    ]
    return Section("readiness", "Readiness", blocks, f"{readiness.score:.1f} of 100", READINESS_IS_NOT_PROOF)


def _categories(report: Report) -> RowChart:
    def row(letter: str, category: Category) -> Row:
        if why := why_not_measured(report.readiness, letter):
            return Row(category.name, [], "–", why)
        is_partial = letter == PORTABILITY and report.forecast.not_read
        marks = [
            *score_bar(category.score, grade(category.score)),
            Mark("tick", category.threshold, tone="ink"),
        ]
        return Row(category.name, marks, number(category.score), "of what was read" if is_partial else "")

    rows = [row(*item) for item in report.readiness.categories.items()]
    gate = Key("Below this, a category earns less than its share", "tick", "ink")
    return RowChart("Categories", rows, _SCORE, "Each out of 100.", [gate])


def _waterfall(readiness: Readiness) -> RowChart:
    rows, total = [], 0.0
    for letter, category in readiness.categories.items():
        start, total = total, min(total + category.points, 100)
        gained = f"+{category.points:.1f} of {category.weight * 100:.3g}"
        unmeasured = "not measured" if why_not_measured(readiness, letter) else ""
        rows.append(Row(category.name, [Mark("bar", start, total)], gained, unmeasured))
    for penalty in readiness.penalty_details:
        start, total = total, total - penalty.points
        rows.append(
            Row(words(penalty.reason), [Mark("bar", total, start, "poor")], number(-penalty.points, 1))
        )
    held = "held at 0" if readiness.unclamped < 0 else ""
    rows.append(
        Row("Readiness", [Mark("bar", 0, readiness.score, "ink")], number(readiness.score, 1), held, True)
    )
    return RowChart("How the points add up", rows, _SCORE, "Each category by its weight, less penalties.")


def _evidence(readiness: Readiness, letter: str, category: Category) -> Fold:
    rows = [
        _metric_row(name, metric) for name, metric in readiness.metrics.items() if metric.category == letter
    ]
    table = Table(["Metric", ">Score", ">Weight", "Evidence"], rows, None)
    return Fold(f"Evidence: {category.name}", [table], f"{share(category.weight)} of the score")


def _metric_row(name: str, metric: Metric) -> list[Text]:
    if metric.score is None or metric.status == "not_applicable":
        score = status("n/a" if metric.status == "not_applicable" else "unknown")
    else:
        score = status(number(metric.score), grade(metric.score))
    about = summary(METRICS[name].doc) if name in METRICS else ""
    evidence = tuple(note(f"{where(item)}: " * bool(item.path) + item.message) for item in metric.evidence)
    return [(strong(name), note(about)), score, share(metric.weight), evidence]
