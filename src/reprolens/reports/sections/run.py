"""What happened in the sandbox."""

import os
from collections.abc import Iterator

from reprolens.model.location import place
from reprolens.model.outcome import EnvironmentUsed, Failure, Log, Outcome, StepResult
from reprolens.model.report import Report
from reprolens.reports.answers import first_failure, fix_for, reach_sentences, started_by
from reprolens.reports.charts import Axis, Row, RowChart, score_bar
from reprolens.reports.document import (
    Block,
    Finding,
    Findings,
    Heading,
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
from reprolens.reports.numbers import duration, number, share
from reprolens.reports.wording import MODES, mode_tone, sentence, where, words
from reprolens.text import plural

_DIFFERENCES = {
    "rerun": ["Changed between runs", "First run", "Later run"],
    "saved": ["Not as saved in the notebook", "Saved", "Now"],
}


def section(report: Report) -> Section | None:
    if not (outcome := report.outcome):
        return None
    probes = [
        Row(words(name), score_bar(probe.score, "run"), number(probe.score), probe.detail)
        for name, probe in outcome.probes.items()
        if outcome.coverage
    ]
    caption = (
        f"Each out of 100. A dash was not measured; the rest carry {share(outcome.coverage)} of the weight."
    )
    blocks = [
        *run_blocks(outcome, report),
        RowChart("What the outcome is made of", probes, Axis(high=100), caption),
    ]
    return Section("outcome", "Run as declared", blocks, MODES[outcome.mode])


def run_blocks(outcome: Outcome, report: Report | None = None) -> Iterator[Block]:
    """What a run as declared and a run of a repaired copy share. The report supplies fixes."""
    yield Table(["Step", "Result", ">Time"], list(map(step_row, outcome.steps)))
    # Several probes often meet the same error.
    distinct = {(where(failure), failure.message): failure for failure in reversed(outcome.failures)}
    failures = sorted(distinct.values(), key=outcome.failures.index)
    yield Findings([_finding(item, fix_for(report, item) if report else item.hint) for item in failures], 3)
    if log := failing_log(outcome):
        yield Heading("End of the log", log.name)
        yield Listing(log_text(log), "log")
    for against, header in _DIFFERENCES.items():
        rows = [
            (
                (code(place(item.path, item.cell)), note("printed" * (item.kind == "printed"))),
                code(item.expected),
                code(item.found),
            )
            for item in outcome.differences
            if item.against == against
        ]
        yield Table(header, rows, 5)
    if used := outcome.environment:
        yield Paragraph(faint(" ".join([environment_sentence(used), *used.notes])))


def step_row(step: StepResult) -> list[Text]:
    facts = [f"{step.cells_run} of {plural(step.cells, 'cell')}"] if step.cells else []
    facts += [f"outputs {'as' if step.saved_outputs == 'match' else 'not as'} saved"] * bool(
        step.saved_outputs
    )
    cut_short = "Not finished" if step.seconds or step.reach else "Not started"
    ending = {"success": "Ran to the end", "inconclusive": cut_short}.get(step.mode, "Failed")
    result = (
        status(ending, mode_tone(step.mode)),
        note(" ".join(reach_sentences(step.reach)) if step.reach else ", ".join(facts)),
    )
    return [code(step.command or step.path), result, duration(step.seconds)]


def _finding(failure: Failure, fix: str) -> Finding:
    raised = f"Raised at {failure.raised_at}." if failure.raised_at else ""
    ours = failure.mode == "inconclusive"
    return Finding(
        label="Stopped" if ours else "Failed",
        tone="fair" if ours else "poor",
        message=": ".join(filter(None, [failure.error, failure.message])),
        place=where(failure) or failure.step or "",
        source=failure.probe,
        fix=fix,
        note=f"{started_by(failure)} {raised}".strip(),
    )


def log_text(log: Log) -> str:
    """Tracebacks name the home folder of whoever ran it, and a reviewer is often anonymous."""
    home = os.path.expanduser("~")
    return log.tail.replace(f"{home}{os.sep}", f"~{os.sep}") if home != os.sep else log.tail


def failing_log(outcome: Outcome) -> Log | None:
    """That of the failure which decided the run."""
    if not (failure := first_failure(outcome)):
        return None
    logs = {log.name: log for log in outcome.logs if log.tail.strip()}
    return logs.get(failure.step or "") or logs.get(failure.probe)


def environment_sentence(used: EnvironmentUsed) -> str:
    interpreters = ", ".join(f"{words(name)} {version}" for name, version in used.interpreters.items())
    if used.interpreter_reason:
        interpreters = (
            f"{interpreters} ({used.interpreter_reason})" if interpreters else used.interpreter_reason
        )
    parts = [
        interpreters,
        plural(len(used.packages), "package") if used.interpreters else "",
        f"from {', '.join(used.files)}" if used.files else "",
        f"as of {used.as_of}" if used.as_of else "",
        f"in a {used.sandbox} sandbox with the network {'on' if used.network else 'off'}",
    ]
    return sentence("Environment: " + ", ".join(filter(None, parts)))
