"""What changed between two reports."""

from click import style

from reprolens.model.diff import Change, Diff
from reprolens.reports import wording
from reprolens.reports.terminal.layout import heading, paragraph
from reprolens.text import printable


def diff_to_terminal(diff: Diff) -> str:
    lines = [
        _change_line(change, heading(f"{label:<12}")) for label, change in wording.headline_changes(diff)
    ]
    if not diff.same_rubric:
        lines += paragraph(wording.RUBRICS_DIFFER)
    if diff.metrics:
        lines += ["", heading("Metrics")]
        lines += [_change_line(change, f"  {printable(change.name):<28}") for change in diff.metrics]
    for title, entries in wording.changed_findings(diff):
        lines += ["", heading(title)]
        for entry in entries:
            lines += paragraph(entry, "  - ")
    return "\n".join(lines) + "\n"


def _change_line(change: Change, label: str) -> str:
    improved = change.gain < 0 if change.name == "risk" else change.gain > 0
    old, new, gain = wording.change_figures(change)
    return f"{label}{old:>7} -> {new:<7} {style(gain, fg='green' if improved else 'red')}"
