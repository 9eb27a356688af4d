"""What will stop a run, as the files show it."""

from collections.abc import Sequence

from reprolens.model.report import Report
from reprolens.reports.answers import is_partial
from reprolens.reports.causes import causes_of
from reprolens.reports.document import Block, Bullets, Findings, Fold, Paragraph, Section, Text, faint
from reprolens.reports.numbers import number
from reprolens.reports.wording import listed


def section(report: Report) -> Section:
    causes = causes_of(report)
    apart = {
        "In code that the steps do not run": causes.elsewhere,
        "Doubts, which may well be harmless": causes.doubts,
        "Waived by the author": causes.waived,
    }
    blocks: list[Block] = [Findings(causes.on_plan)]
    blocks += [
        Fold(title, [Findings(items, 10)], number(len(items)), announced=True)
        for title, items in apart.items()
        if items
    ]
    blocks.append(Bullets(_limits(report.forecast.not_followed), shown=2))
    # The assumptions are about Python. Older reports name no language.
    is_python = "Python" in report.languages or not report.languages
    if (
        (assumes := report.forecast.assumes)
        and is_python
        and report.forecast.mode != "unknown"
        and not report.outcome
    ):
        blocks.append(Paragraph(faint(f"The forecast assumes that {assumes[0].lower()}{assumes[1:]}")))
    return Section("blockers", "Blockers", blocks, causes.count or _none_found(report), _intro(report))


def _limits(sentences: Sequence[str]) -> list[Text]:
    """Each reads 'place: reason'. Those with the same reason share a line."""
    places: dict[str, list[str]] = {}
    for at, _, reason in (text.rpartition(": ") for text in sentences):
        places.setdefault(reason, []).append(at)
    return [faint(f"{listed(ats, 3)}: {reason}".removeprefix(": ")) for reason, ats in places.items()]


def _none_found(report: Report) -> str:
    if report.forecast.mode == "unknown":
        return "not known"
    return "none found in what was read" if is_partial(report) else "none found"


def _intro(report: Report) -> str:
    if report.forecast.mode == "unknown":
        return "The code to run was not read, so it may hold any number of blockers."
    if report.outcome and report.outcome.mode == "success" and report.blockers:
        return "Found by reading the files. None of them stopped this run."
    return "Found by reading the files. The one foreseen to fail first comes first." * (
        report.forecast.first is not None
    )
