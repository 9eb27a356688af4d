"""What a report shows about one item of a review, and what it would ask of the authors."""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from reprolens.model.report import Report
from reprolens.reports.answers import not_read, typed
from reprolens.reports.causes import causes_of
from reprolens.reports.document import Text, code, joined
from reprolens.reports.review.changes import Change
from reprolens.reports.wording import PORTABILITY, sentence, where
from reprolens.text import plural

type Status = Literal["unmet", "partly", "unknown", "met", "not_applicable"]
_SHOWN = 5
_WORDS_OF_A_SECTION, _WORDS_OF_A_SHORT_README = 5, 50


class Evidence(Struct, frozen=True):
    """`changes` are as pressing as the item says; `suggestions` are never required."""

    status: Status
    lines: Sequence[Text]
    changes: Sequence[Change] = ()
    suggestions: Sequence[Change] = ()


NOT_RECORDED = Evidence("unknown", ["The report was saved by a version that did not record this."])


def is_old(report: Report) -> bool:
    """Whether it is from before 0.3.0."""
    return report.forecast.as_declared is None


def first_lines(lines: Sequence[Text], most: int = _SHOWN) -> list[Text]:
    return list(lines) if len(lines) <= most + 1 else [*lines[:most], f"And {len(lines) - most:,} more."]


def some_paths(paths: Sequence[str]) -> Text:
    rest = f" and {len(paths) - _SHOWN:,} more" if paths[_SHOWN:] else ""
    return joined([code(path) for path in paths[:_SHOWN]]), rest


def of_metric(report: Report, name: str, at_least: float) -> Evidence:
    if not (metric := report.readiness.metrics.get(name)):
        return Evidence("unknown", [f"The report has no metric {name}."])
    seen = list(dict.fromkeys(metric.evidence))
    lines = [
        (code(where(item)), ": ", sentence(item.message))
        if item.path
        else sentence(item.message[:1].upper() + item.message[1:])
        for item in seen[:_SHOWN]
    ]
    if metric.score is None or metric.status == "not_applicable":
        return Evidence("unknown" if metric.score is None else "not_applicable", lines)
    advice = [metric.advice.text] if metric.advice else []
    if metric.score >= at_least and metric.category == PORTABILITY and report.forecast.not_read:
        return Evidence("met" if report.forecast.covers_plan else "unknown", [*lines, not_read(report)])
    if metric.score >= at_least:
        return Evidence("met", lines)
    return Evidence("partly", lines, suggestions=advice) if metric.score else Evidence("unmet", lines, advice)


def of_rule(report: Report, rule: str) -> Evidence:
    causes = causes_of(report)
    found = [item for item in (*causes.on_plan, *causes.elsewhere) if item.source == rule]
    if found:
        lines = [(code(item.place), ": ", item.message) for item in found]
        return Evidence("unmet", first_lines(lines), [(code(item.place), ": ", item.fix) for item in found])
    if not report.forecast.covers_plan:
        return Evidence("unknown", [not_read(report) or "No code to run was found."])
    return Evidence("met", ["Nothing of this kind was found in the code.", not_read(report)])


def of_headings(report: Report, wanted: Sequence[str]) -> Evidence:
    """Whether a section of the README, with some text in it, has one of the words in its heading."""
    pattern = re.compile("|".join(rf"\b{re.escape(word)}" for word in wanted), re.IGNORECASE)
    sections = [item for item in report.inventory.readme if pattern.search(item.heading)]
    lines = [(code(str(item.at)), f": “{item.heading}”, {plural(item.words, 'word')}.") for item in sections]
    if any(item.words >= _WORDS_OF_A_SECTION for item in sections):
        return Evidence("met", first_lines(lines, 3))
    if not report.inventory.readme:
        return of_readme(report)
    # A longer README may well cover it under another heading, or under none.
    is_short = sum(item.words for item in report.inventory.readme) < _WORDS_OF_A_SHORT_README
    return Evidence("unmet" if is_short else "unknown", lines or ["No heading of the README names it."])


def of_files(report: Report, wanted: Sequence[str]) -> Evidence:
    """A name proves nothing, so this only tells the reviewer where to look."""
    commands = map(typed, (*report.inventory.steps, *report.inventory.incomplete))
    found = [command for command in commands if any(word.lower() in command.lower() for word in wanted)]
    if not found:
        return Evidence("unknown", [f"No step has any of these in its command: {', '.join(wanted)}."])
    return Evidence("unknown", first_lines([("By its name: ", code(command)) for command in found], 3))


def of_readme(report: Report) -> Evidence:
    if sections := report.inventory.readme:
        return Evidence("met", [("The README is ", code(sections[0].at.path), ".")])
    if is_old(report):
        return NOT_RECORDED
    if unread := [item for item in report.unread if "readme" in item.path.lower()]:
        return Evidence("unknown", [(code(item.path), f" was not read: {item.reason}.") for item in unread])
    return Evidence("unmet", ["No README was found."], ["Add a README."])
