"""The report of `fix`: the repairs, and the artifact before and after them."""

from reprolens.model.fix import FixReport, State
from reprolens.reports.answers import failure_text, first_failure
from reprolens.reports.document import Answer, Block, Document, Paragraph, Section, Table, faint, strong
from reprolens.reports.numbers import number
from reprolens.reports.sections.repairs import attempts_note, repairs_table, requests_table
from reprolens.reports.sections.run import run_blocks
from reprolens.reports.wording import MODES, mode_tone, source_name
from reprolens.text import plural


def fix_document(report: FixReport) -> Document:
    states = {"Before": report.before, "After": report.after} if report.repairs else {"Now": report.before}
    rows = list(zip(("Likely blockers", "Readiness", "Run"), *map(_figures, states.values()), strict=True))
    notes = Paragraph(faint(" ".join([*attempts_note(report.attempts), *report.notes])))
    blocks: list[Block] = [repairs_table(report.repairs), Table(["", *states], rows), notes]
    proved = sum(repair.proof == "proved" for repair in report.repairs)
    proof = f"{proved:,} proved by a run" if report.after.outcome else "not run"
    count = f"{len(report.repairs):,}, {proof}" if report.repairs else "nothing to repair"
    sections = [Section("repairs", "Repairs", blocks, count)]
    if report.left:
        sections.append(
            Section("left", "For the author", [requests_table(report.left)], number(len(report.left)))
        )
    if (after := report.after.outcome) and after.mode != "success":
        sections.append(Section("outcome", "Last run", list(run_blocks(after)), MODES[after.mode]))
    title = source_name(report.subject.source)
    return Document(kind="Repair report", title=title, answers=_answers(report), sections=sections)


def _figures(state: State) -> tuple[str, str, str]:
    run = MODES[state.outcome.mode] if state.outcome else "not run"
    if steps := state.outcome and state.outcome.steps:
        run += f" ({sum(step.mode == 'success' for step in steps)} of {plural(len(steps), 'step')} ended)"
    return number(sum(blocker.likely for blocker in state.blockers)), number(state.readiness, 1), run


def _answers(report: FixReport) -> list[Answer]:
    question = "Does it run now?" if report.repairs else "Does it run?"
    if not (outcome := report.after.outcome):
        return [Answer(question, (strong("Not known."), " Nothing was run."), tone="muted")]
    tone = mode_tone(outcome.mode)
    word, rest = {
        "success": ("Yes:", "the repaired copy ran to the end." if report.repairs else "it ran to the end."),
        "inconclusive": ("Could not tell.", outcome.reason),
    }.get(outcome.mode, ("No:", f"{MODES[outcome.mode]}."))
    answers = [Answer(question, (strong(word, tone), " ", rest), tone=tone)]
    if failure := first_failure(outcome):
        answers.append(Answer("Where does it stop?", failure_text(failure)))
    return answers
