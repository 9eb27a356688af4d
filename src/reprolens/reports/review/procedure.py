"""The part of a review that says what was done, so that the authors can do the same."""

from collections.abc import Iterator

from reprolens.model.outcome import Outcome
from reprolens.model.report import Report
from reprolens.reports.document import Block, Bullets, Listing, Paragraph, Section, Table, code, strong
from reprolens.reports.sections.plan import step_text
from reprolens.reports.sections.run import environment_sentence, failing_log, log_text, step_row
from reprolens.reports.wording import MODES, listed, sentence, where

_MOST_STEPS, _LOG_LINES = 25, 10


def procedure(report: Report) -> Section:
    written_in = f" The code is in {listed(report.languages, 4)}." if report.languages else ""
    blocks: list[Block] = []
    if report.outcome:
        blocks += [Paragraph(f"The files were read, and a copy was run in a clean environment.{written_in}")]
        blocks += _run("As declared", report.outcome)
    else:
        steps = report.inventory.steps
        to_run = " These are the steps that a reader would run:" * bool(steps)
        blocks += [
            Paragraph(f"The files were read, and nothing was run.{written_in}{to_run}"),
            Bullets([step_text(step) for step in steps[:_MOST_STEPS]], numbered=True),
            _more_steps(len(steps)),
        ]
    if (repaired := report.repaired) and repaired.outcome:
        repairs = [(code(where(item)), ": ", item.message) for item in repaired.repairs]
        blocks += [Paragraph("These changes were then made to the copy:"), Bullets(repairs)]
        blocks += _run("After these changes", repaired.outcome)
    return Section("procedure", "How it was checked", blocks)


def _more_steps(count: int) -> Paragraph:
    return Paragraph(f"And {count - _MOST_STEPS:,} more steps." if count > _MOST_STEPS else "")


def _run(title: str, outcome: Outcome) -> Iterator[Block]:
    environment = environment_sentence(outcome.environment) if outcome.environment else ""
    yield Paragraph((strong(f"{title}:"), " ", sentence(MODES[outcome.mode]), " ", environment))
    yield Table(["Step", "Result", ">Time"], list(map(step_row, outcome.steps[:_MOST_STEPS])))
    yield _more_steps(len(outcome.steps))
    if log := failing_log(outcome):
        yield Paragraph(("The log of ", code(log.name), " ends:"))
        yield Listing("\n".join(log_text(log).rstrip().split("\n")[-_LOG_LINES:]))
