"""The few lines that every format opens with: does it run, what fails first, the results, what it needs."""

import shlex
from collections.abc import Sequence

from reprolens.model.inventory import Need, Step
from reprolens.model.outcome import Failure, Outcome, Reach
from reprolens.model.report import Report
from reprolens.reports.causes import Causes, causes_of
from reprolens.reports.charts import Tone
from reprolens.reports.document import Answer, Text, code, joined, plain, strong
from reprolens.reports.wording import MODES, listed, sentence, where
from reprolens.text import plural

RESULT_VERDICTS: dict[str, tuple[str, Tone]] = {
    "reproduced": ("Yes", "good"),
    "partly": ("Partly", "fair"),
    "differs": ("No", "poor"),
    "not_checked": ("Not checked", "muted"),
}
_SHOWN = 3


def answers(report: Report, causes: Causes, *, for_authors: bool = False) -> list[Answer]:
    """A text `for_authors` is sent on, so it names none of our options and none of the report's sections."""
    found = [
        verdict(report, causes, for_authors),
        *_failures(report, causes, for_authors),
        _results(report, for_authors),
        _needs(report),
        _plan(report),
        None if for_authors else _paper(report),
    ]
    return [answer for answer in found if answer]


def as_sentences(answer: Answer) -> str:
    """For the formats that hold plain strings."""
    return " ".join([answer.question, *(sentence(plain(line)) for line in (answer.text, *answer.more))])


def verdict(report: Report, causes: Causes, for_authors: bool = False) -> Answer:
    return _ran(report, report.outcome, for_authors) if report.outcome else _foreseen(report, causes)


def _foreseen(report: Report, causes: Causes) -> Answer:
    """What the files alone say. It is never a yes."""
    mode = report.forecast.mode
    declared = report.forecast.as_declared or mode
    more: list[Text] = []
    tone: Tone
    if mode == "unknown":
        word, tone = "Cannot tell.", "muted"
        rest = "We could not read the code to run." if is_partial(report) else "No code to run was found."
    elif causes.first and causes.first.place in causes.restricted:
        word, tone, rest = "Not without restricted data,", "fair", "which a reader must apply for."
    elif mode != "success" and declared == "success":
        word, tone, rest = "In doubt.", "fair", f"Unless a Python is chosen to suit it, {MODES[mode]}."
    elif mode != "success":
        word, tone, rest = "Probably not:", "poor", f"{MODES[mode]}."
        if declared not in (mode, "unknown"):
            more.append(f"As declared, it has a second reason to stop: {MODES[declared]}.")
    elif declared != "success":
        word, tone, rest = "Probably not as declared:", "fair", f"{MODES[declared]}."
        more.append("With the usual scientific packages installed by hand, no failure is foreseen.")
    elif causes.on_plan:
        word, tone, rest = "In doubt.", "fair", f"{plural(len(causes.on_plan), 'blocker')} may stop it."
    else:
        scope = " in what was read" if is_partial(report) else ""
        word, tone, rest = f"No failure is foreseen{scope}.", "accent", "That is not proof."
    more += filter(None, [not_read(report)])
    if not report.forecast.covers_plan and not report.forecast.not_read:
        more += report.forecast.not_followed[:1]
    return Answer("Will it run?", (strong(word, tone), f" {rest} Nothing was run."), more, tone)


def is_partial(report: Report) -> bool:
    return bool(report.forecast.not_read or report.forecast.not_followed or report.unread)


def not_read(report: Report) -> str:
    """What no forecast covers, or nothing."""
    if phrases := report.forecast.not_read:
        return sentence(f"Not read: {'; '.join(phrases)}")
    return f"Not read: {listed([item.path for item in report.unread], _SHOWN)}." if report.unread else ""


def _ran(report: Report, outcome: Outcome, for_authors: bool) -> Answer:
    def reason(run: Outcome) -> str:
        hint = failure.hint if for_authors and (failure := first_failure(run)) else ""
        return run.reason.replace(hint, "").strip()

    repaired = report.repaired
    after = repaired.outcome if repaired else None
    declared = reason(outcome) if outcome.mode == "inconclusive" else MODES[outcome.mode]
    more: list[Text] = []
    tone: Tone
    if outcome.mode == "success":
        word, tone = ("In part:", "fair") if _skipped(report, outcome) else ("Yes, as declared:", "good")
        rest = _ended(outcome)
        more += _not_run(report, outcome)
    elif after and after.mode == "success":
        word, tone, rest = "Only after repair:", "fair", _ended(after)
        more += [sentence(f"As declared: {declared}"), *_not_run(report, after)]
    elif outcome.mode == "inconclusive":
        word, tone, rest = "Could not tell.", "muted", declared
    else:
        word, tone, rest = "No:", "poor", f"{declared}."
        if after and after.mode == "inconclusive":
            word = "Not as declared:"
            more.append(f"After repair we could not tell. {reason(after)}")
        elif after:
            more.append(f"It still fails after repair: {MODES[after.mode]}.")
        if repaired and repaired.left:
            more.append(f"It needs its author for {plural(len(repaired.left), 'thing')}, listed below.")
    if not outcome.environment:
        more.append("This is from another runner's probe values.")
    return Answer("Did it run?", (strong(word, tone), " ", rest), more, tone)


def _ended(outcome: Outcome) -> str:
    count = len(outcome.steps)
    return f"{plural(count, 'step') if count else 'it'} ran to the end."


def _skipped(report: Report, outcome: Outcome) -> list[str]:
    """The plan's steps that an option left out. Another runner's outcome names no steps."""
    ran = {step.path for step in outcome.steps}
    return [typed(step) for step in report.inventory.steps if ran and step.path not in ran]


def _not_run(report: Report, outcome: Outcome) -> list[str]:
    inventory = report.inventory
    lines = [f"Not run: {listed(skipped, _SHOWN)}."] if (skipped := _skipped(report, outcome)) else []
    if count := len(inventory.incomplete):
        lines.append(f"Not run: {plural(count, 'documented command')} with a blank to fill in.")
    return [*lines, *inventory.left_out]


def first_failure(outcome: Outcome) -> Failure | None:
    """The one that gave the run its mode."""
    return next((failure for failure in outcome.failures if failure.mode == outcome.mode), None)


def _failures(report: Report, causes: Causes, for_authors: bool) -> list[Answer]:
    outcome = report.outcome
    first = causes.first or next(iter(causes.on_plan), None)
    question = "What fails first?" if causes.first and not outcome else "What may fail?"
    expected = (
        [Answer(question, (code(first.place), ": ", first.message), [_fix(first.fix)])] if first else []
    )
    if not outcome:
        return expected
    after = report.repaired.outcome if report.repaired else None
    opening = "Where did it stop?" if outcome.mode == "inconclusive" else "What failed first?"
    found = []
    for question, stage in ((opening, outcome), ("And after repair?", after)):
        failure = first_failure(stage) if stage else None
        # A limit that stopped no step in particular is all said by the verdict.
        if stage and failure and (failure.mode != "inconclusive" or failure.step or failure.path):
            reach = next(
                (step.reach for step in stage.steps if step.path == failure.step and step.reach), None
            )
            more: list[Text] = [
                *filter(None, [started_by(failure)]),
                *(reach_sentences(reach) if reach else ()),
            ]
            if (fix := fix_for(report, failure)) and not (for_authors and fix == failure.hint):
                more += [] if fix in stage.reason else [_fix(fix)]
            found.append(Answer(question, failure_text(failure), more))
    # A run that we cut short says nothing about what lies further on.
    return found + expected if outcome.mode == "inconclusive" and not after else found


def first_failure_line(report: Report) -> str | None:
    """'fit.py:3: what is wrong', for a table's cell: from the run, or else as it is foreseen."""
    if report.outcome:
        failure = first_failure(report.outcome) if report.outcome.mode != "inconclusive" else None
        return plain(failure_text(failure)) if failure else None
    first = causes_of(report).first
    return f"{first.place}: {first.message}" if first else None


def _fix(text: str) -> Text:
    return strong("Fix:"), " ", text


def failure_text(failure: Failure) -> Text:
    return joined([code(where(failure) or failure.step or ""), failure.error, failure.message], ": ")


def started_by(failure: Failure) -> str:
    """How the step came to the place that failed, or nothing."""
    if failure.command:
        return f"It ran as `{failure.command}`, from {failure.started_at or failure.step}."
    return (
        f"While running {failure.step}." if failure.path and failure.step not in (None, failure.path) else ""
    )


def reach_sentences(reach: Reach) -> list[str]:
    """How far a step had come when a limit of ours stopped it."""
    imports = {True: ["its imports passed"], False: ["its imports had not passed"], None: []}
    facts = [
        *imports[reach.imports_passed],
        f"{plural(reach.inputs_read, 'input')} read",
        f"{plural(reach.files_written, 'file')} written",
    ]
    lines = [f"It got {f'as far as {reach.at}' if reach.at else 'this far'}: {', '.join(facts)}."]
    if reach.names_checked:
        absent = f"{len(reach.absent):,} missing" if reach.absent else "none missing"
        lines.append(
            f"{plural(reach.names_checked, 'name')} that it uses from libraries looked up, {absent}."
        )
    return lines + [f"{name.at}: {sentence(name.message)}" for name in reach.absent[:_SHOWN]]


def is_about(failure: Failure, subject: str, at: str) -> bool:
    """Whether the failure names that subject, or arose at that line."""
    return bool(subject and subject == failure.subject) or bool(failure.line and at == where(failure))


def fix_for(report: Report, failure: Failure) -> str:
    """What the repair did about it or asks of the author, else the advice of a blocker that foresaw it."""

    repaired = report.repaired
    # A request that only quotes the error is no advice.
    requests = [item for item in (repaired.left if repaired else ()) if failure.message not in item.message]
    advice = [(item.subject, where(item), item.message) for item in requests]
    advice += [(item.subject, where(item), item.fix) for item in report.blockers]
    advice += [(item.subject, where(item), item.message) for item in (repaired.repairs if repaired else ())]
    hint = "" if repaired and "--repair" in failure.hint else failure.hint
    return next((text for subject, at, text in advice if is_about(failure, subject, at)), hint)


def _results(report: Report, for_authors: bool) -> Answer:
    question = "Same results?"
    if not (results := report.results):
        why = (
            "No results were compared."
            if report.outcome or for_authors
            else "`reprolens run` runs it and compares them."
        )
        return Answer(question, (strong("Not checked."), " ", why))
    word, tone = RESULT_VERDICTS[results.verdict]
    rung = ", after repair" if results.rung == "repaired" and results.verdict != "not_checked" else ""
    opening = strong(f"{word}{rung}{':' if results.summary else '.'}", tone)
    return Answer(question, (opening, " ", sentence(results.summary)), tone=tone)


def need_text(need: Need) -> Text:
    return (need.message.rstrip("."), " (", code(where(need)), ").") if need.path else sentence(need.message)


def leading_needs(needs: Sequence[Need]) -> list[Need]:
    """All of a few, or else the first of each kind."""
    first_of_kind = {need.kind: need for need in reversed(needs)}
    return [need for need in needs if len(needs) <= _SHOWN or first_of_kind[need.kind] is need]


def _needs(report: Report) -> Answer:
    needs = report.inventory.needs
    shown = leading_needs(needs)
    lines = list(map(need_text, shown))
    lines += [f"And {len(needs) - len(shown):,} more."] * (len(needs) > len(shown))
    if not lines:
        scope = "" if report.forecast.covers_plan else " in what was read"
        seen = f"No need for special hardware, software or data was seen{scope}."
        lines = ["Not known." if report.forecast.mode == "unknown" else seen]
    return Answer("What does it need?", lines[0], lines[1:])


def command_text(step: Step) -> Text:
    is_elsewhere = (step.shell or step.command) and step.folder.strip("./")
    return code(typed(step)), (" in ", code(step.folder)) if is_elsewhere else ""


def typed(step: Step) -> str:
    """The step as a reader would type it, or the file to open."""
    return step.shell or shlex.join(step.command) or step.path


def _plan(report: Report) -> Answer:
    steps = report.inventory.steps
    if not steps:
        count = len(report.inventory.incomplete)
        blanks = f"{plural(count, 'documented command')} with a blank to fill in, listed below."
        return Answer(
            "What do I run?", blanks if count else "No command, script or notebook to run was found."
        )
    rest = f", then {plural(len(steps) - 1, 'more step')}" if steps[1:] else ""
    return Answer("What do I run?", (command_text(steps[0]), rest))


def _paper(report: Report) -> Answer | None:
    if not (paper := report.paper):
        return None
    word = {"ready": "Yes.", "not_ready": "No.", "undecided": "Undecided."}[paper.verdict]
    return Answer("Paper detailed enough?", (strong(word), " Its rating is below."))
