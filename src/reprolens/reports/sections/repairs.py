"""The repairs, how the repaired copy ran, and what is left to the author."""

from collections.abc import Sequence

from reprolens.model.repair import Repair, Request
from reprolens.model.report import Report
from reprolens.reports.charts import Tone
from reprolens.reports.document import (
    Block,
    Fold,
    Listing,
    Paragraph,
    Section,
    Table,
    Text,
    code,
    faint,
    note,
    status,
)
from reprolens.reports.numbers import number
from reprolens.reports.sections.run import run_blocks
from reprolens.reports.wording import MODES, where
from reprolens.text import plural

_PROOFS: dict[str, tuple[str, Tone]] = {
    "proved": ("proved by a run", "good"),
    "not-proved": ("not proved", "muted"),
    "not-verified": ("not run", "muted"),
}


def section(report: Report) -> Section | None:
    if not (repaired := report.repaired):
        return None
    after = repaired.outcome
    blocks: list[Block] = [repairs_table(repaired.repairs), requests_table(repaired.left)]
    notes = list(repaired.notes)
    if after:
        blocks += run_blocks(after, report)
        notes += attempts_note(repaired.attempts)
        if after.score is not None and report.outcome:
            before = number(report.outcome.score, 1)
            notes.append(f"Its outcome would be {after.score:.1f} of 100, against {before} as declared.")
    blocks.append(Paragraph(faint(" ".join(notes))))
    if repaired.diff:
        blocks.append(Fold("The changes", [Listing(repaired.diff, "diff")]))
    result = MODES[after.mode] if after else "not run" if repaired.repairs else "nothing was repaired"
    intro = "Only a copy is repaired, and it changes no score."
    return Section("repaired", "Run after repair", blocks, result, intro)


def repairs_table(repairs: Sequence[Repair]) -> Table:
    rows = [(item.message, code(where(item)), _proof(item)) for item in repairs]
    return Table(["Repair", "Where", "Proof"], rows, 15)


def _proof(repair: Repair) -> Text:
    confirm = "The author should confirm the package." if repair.confirm else ""
    return status(*_PROOFS[repair.proof]), note(f"{repair.doubt} {confirm}".strip())


def requests_table(requests: Sequence[Request]) -> Table:
    return Table(
        ["Left to the author", "Where"], [(item.message, code(where(item))) for item in requests], 15
    )


def attempts_note(attempts: int) -> list[str]:
    return [f"The repaired copy was run {plural(attempts, 'time')}."] * (attempts > 1)
