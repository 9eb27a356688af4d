"""Repairs, and what they did."""

from collections.abc import Sequence

from click import style

from reprolens.model.fix import FixReport, State
from reprolens.model.location import place
from reprolens.model.outcome import Outcome
from reprolens.model.repair import Repair, Request
from reprolens.model.report import Report
from reprolens.reports.terminal.layout import dim, heading, paragraph
from reprolens.reports.wording import MODES
from reprolens.text import plural, printable

_SHOWN = 15
_PROOFS = {"proved": "green", "not-proved": "yellow", "not-verified": "yellow"}
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def to_terminal(report: FixReport, verbose: bool = False) -> str:
    before, after = report.before, report.after
    rows = [
        ("Blockers", _blockers(before), _blockers(after)),
        ("Readiness", f"{before.readiness:.1f}", f"{after.readiness:.1f}"),
        *_run_rows(before.outcome, after.outcome),
    ]
    sections = [
        _repair_lines(report.repairs, verbose) or [heading("Nothing to repair")],
        _table(rows, "Before", "After") if report.repairs else _table([row[:2] for row in rows], "Now"),
        _left_lines(report.left, verbose),
        _note_lines(report.notes, after.outcome, report.attempts),
    ]
    return "\n\n".join("\n".join(section) for section in sections if section) + "\n"


def repaired_lines(report: Report, verbose: bool) -> list[str]:
    repaired = report.repaired
    if not repaired:
        return []
    lines = [heading("After repair", "The scores above are for the artifact as declared.")]
    if repaired.outcome and report.outcome:
        scores = ("none" if o.score is None else f"{o.score:.1f}" for o in (report.outcome, repaired.outcome))
        rows = [*_run_rows(report.outcome, repaired.outcome), ("Outcome", *scores)]
        lines += _table(rows, "As declared", "Repaired")
    else:
        lines.append("  Nothing was repaired.")
    sections = [
        lines + _note_lines(repaired.notes, repaired.outcome, repaired.attempts),
        _repair_lines(repaired.repairs, verbose),
        _left_lines(repaired.left, verbose),
        diff_lines(repaired.diff) if verbose else [],
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def diff_lines(diff: str) -> list[str]:
    lines = (line.removesuffix("\r") for line in diff.split("\n")[:-1])
    return [style(printable(line), fg=_DIFF_COLOURS.get(line[:1])) for line in lines]


def _blockers(state: State) -> str:
    return str(sum(not blocker.waived for blocker in state.blockers))


def _run_rows(*outcomes: Outcome | None) -> list[tuple[str, ...]]:
    def ended(outcome: Outcome | None) -> str:
        steps = outcome.steps if outcome else ()
        return f"{sum(step.mode == 'success' for step in steps)} of {len(steps)}" if steps else "none"

    verdicts = ("Run", *(MODES[outcome.mode] if outcome else "not run" for outcome in outcomes))
    return [verdicts, ("Steps ended", *map(ended, outcomes))] if any(outcomes) else [verdicts]


def _table(rows: Sequence[tuple[str, ...]], *titles: str) -> list[str]:
    room = max(len(text) for row in [("", *titles), *rows] for text in row[1:]) + 3
    lines = [
        f"  {name:<13}{''.join(text.ljust(room) for text in rest)}".rstrip()
        for name, *rest in [("", *titles), *rows]
    ]
    return [style(lines[0], bold=True), *lines[1:]]


def _more(total: int, verbose: bool) -> list[str]:
    return [dim(f"  and {total - _SHOWN:,} more (--verbose)")] if total > _SHOWN and not verbose else []


def _repair_lines(repairs: Sequence[Repair], verbose: bool) -> list[str]:
    if not repairs:
        return []
    proved = sum(item.proof == "proved" for item in repairs)
    detail = "not verified" if repairs[0].proof == "not-verified" else f"{proved} proved by a run"
    lines = [heading("Repairs", f"{len(repairs)}, {detail}")]
    room = max(len(item.proof) for item in repairs) + 4
    for item in repairs[: None if verbose else _SHOWN]:
        first, *rest = paragraph(f"{place(item.path, item.cell, item.line)}: {item.message}", " " * room)
        mark = f"  {item.proof.replace('-', ' ')}".ljust(room)
        lines += [style(mark, fg=_PROOFS[item.proof]) + first[room:], *rest]
    return lines + _more(len(repairs), verbose)


def _left_lines(left: Sequence[Request], verbose: bool) -> list[str]:
    lines = [heading("Left to the author", str(len(left)))]
    for item in left[: None if verbose else _SHOWN]:
        at = f"{place(item.path, item.cell, item.line)}: " if item.path else ""
        lines += paragraph(at + item.message, "  - ")
    return lines + _more(len(left), verbose) if left else []


def _note_lines(notes: Sequence[str], outcome: Outcome | None, attempts: int) -> list[str]:
    said = [f"The repaired copy was run {plural(attempts, 'time')}."] if attempts > 1 else []
    said += [f"Inconclusive: {outcome.reason}"] if outcome and outcome.reason else []
    return [line for note in (*said, *notes) for line in paragraph(note, faint=True)]
