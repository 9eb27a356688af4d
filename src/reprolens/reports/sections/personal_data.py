"""Shipped columns that may identify people."""

from reprolens.model.report import Report
from reprolens.reports.document import Section, Table, code
from reprolens.text import plural


def section(report: Report) -> Section | None:
    if not (columns := report.personal_data):
        return None
    rows = [(code(item.path), code(item.column), item.kind.replace("_", " ")) for item in columns]
    return Section(
        "personal-data",
        "Personal data",
        [Table(["File", "Column", "Looks like"], rows, 5)],
        plural(len(columns), "column"),
        "These may identify people. Have a person look at them before the artifact is published.",
    )
