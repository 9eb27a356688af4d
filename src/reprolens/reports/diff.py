"""What changed between two reports."""

from reprolens.model.diff import Change, Diff
from reprolens.reports.causes import as_finding
from reprolens.reports.document import Bullets, Document, Findings, Section, Table, Text, code, strong
from reprolens.reports.numbers import number
from reprolens.reports.wording import where, words

_RUBRICS_DIFFER = "The reports used different rubrics. Pass --rubric to score both by one."
_NEWLY_UNKNOWN = "Code that the steps run is no longer read, so blockers may be hidden, not fixed."


def diff_document(diff: Diff) -> Document:
    rows = [_row("Readiness", diff.readiness)]
    if (diff.unclamped.old, diff.unclamped.new) != (diff.readiness.old, diff.readiness.new):
        rows.append(_row("Readiness before it is held at 0", diff.unclamped))
    rows.append(_row("Risk (0 to 1, lower is better)", diff.risk))
    if diff.outcome.old is not None or diff.outcome.new is not None:
        rows.append(_row("Outcome", diff.outcome))
    if any(diff.results):
        rows.append(["Results", *(words(verdict or "not run").lower() for verdict in diff.results), ""])
    rows += [_row(code(change.name), change) for change in diff.metrics]

    fixed = [(code(where(item)), f": {item.message} [{item.rule}]") for item in diff.fixed_blockers]
    unread = [(code(item.path), f": {item.reason}") for item in diff.newly_unread]
    new = Findings([as_finding([blocker]) for blocker in diff.new_blockers], len(diff.new_blockers))
    lists = [
        Section("new", "New blockers", [new]),
        Section("unread", "No longer readable", [Bullets(unread, shown=None)]),
        Section("fixed", "Fixed or waived", [Bullets(fixed, shown=None)]),
    ]
    return Document(
        kind="What changed",
        title="",
        notes=[_RUBRICS_DIFFER] * (not diff.same_rubric) + [_NEWLY_UNKNOWN] * diff.newly_unknown,
        sections=[
            *lists,
            Section("scores", "Scores", [Table(["", ">Before", ">After", ">Change"], rows, None)]),
        ],
    )


def _row(label: Text, change: Change) -> list[Text]:
    digits = 2 if change.name == "risk" else 1
    improved = change.gain < 0 if change.name == "risk" else change.gain > 0
    old, new = ("unknown" if value is None else number(value, digits) for value in (change.old, change.new))
    gain = strong(number(change.gain, digits, "+"), "good" if improved else "poor") if change.gain else ""
    return [label, old, new, gain]
