"""The artifact report in a screen or two."""

from reprolens.model.report import Report
from reprolens.reports import wording
from reprolens.reports.terminal.blockers import blocker_lines, inventory_lines
from reprolens.reports.terminal.layout import dim, heading, paragraph
from reprolens.reports.terminal.readiness import fix_lines, readiness_lines
from reprolens.text import plural

_UNREAD_SHOWN = 5


def to_terminal(report: Report, verbose: bool = False) -> str:
    subject = report.subject
    sections = [
        [heading(wording.title(report), f"at {subject.commit[:12]}" if subject.commit else "")],
        blocker_lines(report, verbose),
        inventory_lines(report.inventory, verbose),
        readiness_lines(report.readiness, verbose),
        fix_lines(report.readiness, verbose),
        _unread_lines(report, verbose),
    ]
    if report.outcome:
        from reprolens.reports.terminal.outcome import outcome_lines

        sections.append(outcome_lines(report, verbose))
    if report.repaired:
        from reprolens.reports.terminal.repair import repaired_lines

        sections.append(repaired_lines(report, verbose))
    if report.paper:
        from reprolens.reports.terminal.paper import paper_lines

        sections.append(paper_lines(report.paper, verbose))
    footer = [dim(wording.rubric_line(report))]
    if not verbose:
        footer.append(dim("--verbose shows all evidence; `reprolens explain ID` explains a metric or rule."))
    return "\n\n".join("\n".join(lines) for lines in [*sections, footer] if lines) + "\n"


def _unread_lines(report: Report, verbose: bool) -> list[str]:
    if not report.unread:
        return []
    shown = report.unread if verbose else report.unread[:_UNREAD_SHOWN]
    lines = [heading("Not read", f"{plural(len(report.unread), 'file')}, left out of every score")]
    for item in shown:
        lines += paragraph(f"{item.path}: {item.reason}", "  - ")
    if hidden := len(report.unread) - len(shown):
        lines.append(dim(f"  and {hidden:,} more"))
    return lines
