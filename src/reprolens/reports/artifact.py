"""The report on one artifact: its answers first, then its scores and sections."""

from collections.abc import Iterator

from reprolens.model.report import Report
from reprolens.reports.answers import answers
from reprolens.reports.causes import causes_of
from reprolens.reports.document import Card, Document
from reprolens.reports.numbers import number
from reprolens.reports.sections import SECTIONS
from reprolens.reports.wording import source_name, stamp


def artifact_document(report: Report) -> Document:
    subject = report.subject
    checksum = f" Checksum {subject.checksum}." if subject.checksum else ""
    return Document(
        kind="Artifact report",
        title=source_name(subject.source),
        facts={"Version": subject.version, "Commit": (subject.commit or "")[:12], "Dated": subject.date},
        answers=answers(report, causes_of(report)),
        cards=list(_scores(report)),
        sections=[section for make in SECTIONS if (section := make(report))],
        footer=f"{stamp(report.tool, report.rubric)}.{checksum} "
        "`reprolens explain ID` explains a metric or rule.",
    )


def _scores(report: Report) -> Iterator[Card]:
    """A report of `check` has one score, and its section gives that."""
    if not (outcome := report.outcome) or outcome.score is None:
        return
    yield Card("Readiness", number(report.readiness.score, 1), "of 100", "How well its files are prepared.")
    yield Card("Outcome", number(outcome.score, 1), "of 100", "How the run went, as declared.", "run")
    blend = f"Both together. The outcome weighs {report.composite.alpha:.0%}."
    yield Card("Composite", number(report.composite.score, 1), "of 100", blend, "ink")
