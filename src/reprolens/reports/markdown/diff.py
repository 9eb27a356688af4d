"""What changed between two reports."""

from reprolens.model.diff import Diff
from reprolens.reports import wording
from reprolens.reports.markdown.syntax import bullets, code, document, table, text


def diff_to_markdown(diff: Diff) -> str:
    changes = [*wording.headline_changes(diff), *((code(change.name), change) for change in diff.metrics)]
    rows = [(label, *wording.change_figures(change)) for label, change in changes]
    blocks = ["## What changed", table(("", "Before", "After", "Change"), rows, numeric=(1, 2, 3))]
    if not diff.same_rubric:
        blocks.append(wording.RUBRICS_DIFFER)
    for title, entries in wording.changed_findings(diff):
        blocks += [f"### {title}", bullets(map(text, entries))]
    return document(blocks)
