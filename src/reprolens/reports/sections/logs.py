"""The logs and packages of the runs. They come last, as print unfolds them all."""

from reprolens.model.report import Report
from reprolens.reports.document import Block, Fold, Listing, Paragraph, Section, faint
from reprolens.reports.sections.run import failing_log, log_text
from reprolens.text import plural


def section(report: Report) -> Section | None:
    runs = {
        "as declared": report.outcome,
        "after repair": report.repaired.outcome if report.repaired else None,
    }
    blocks: list[Block] = []
    for rung, outcome in runs.items():
        if not outcome:
            continue
        if outcome.environment and (packages := outcome.environment.packages):
            versions = Paragraph(", ".join(f"{name} {version}" for name, version in packages.items()))
            blocks.append(Fold(plural(len(packages), "package"), [versions], rung))
        # That one stands beside its failure.
        shown = failing_log(outcome)
        logs = [log for log in outcome.logs if log is not shown and log.tail.strip()]
        blocks += [Fold(log.name, [Listing(log_text(log), "log")], rung) for log in logs]
        if file := next((log.file for log in outcome.logs if log.file), None):
            blocks.append(Paragraph(faint(f"The whole logs are in {file.rpartition('/')[0] or '.'}")))
    return Section("logs", "Logs", blocks) if blocks else None
