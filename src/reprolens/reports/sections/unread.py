"""The files that could not be read."""

from reprolens.model.report import Report
from reprolens.reports.document import Section, Table, code
from reprolens.text import plural


def section(report: Report) -> Section | None:
    if not report.unread:
        return None
    return Section(
        "unread",
        "Not read",
        [Table(["File", "Why"], [(code(item.path), item.reason) for item in report.unread], 5)],
        plural(len(report.unread), "file"),
        "These are left out of every score, and may hide blockers.",
    )
