"""What happened in the sandbox."""

from collections.abc import Sequence

from click import style

from reprolens.model.location import place
from reprolens.model.outcome import Difference, EnvironmentUsed, Failure, Outcome, Probe, StepResult
from reprolens.model.report import Report
from reprolens.reports.terminal.layout import bar, clipped, dim, heading, paragraph, width
from reprolens.reports.wording import MODES, where
from reprolens.text import plural, printable

_SHOWN = 5
_LOG_LINES = 15
_LANGUAGES = {"python": "Python", "r": "R"}


def outcome_lines(report: Report, verbose: bool) -> list[str]:
    outcome = report.outcome
    if not outcome:
        return []
    colour = {"success": "green", "inconclusive": "yellow"}.get(outcome.mode, "red")
    verdict = MODES[outcome.mode] + (f" ({outcome.mode})" if colour == "red" else "")
    summary = [f"{heading('Run')}  {style(verdict, fg=colour, bold=True)}", *paragraph(outcome.reason)]
    summary += _environment_lines(outcome.environment)
    summary += [_probe_line(name, probe) for name, probe in outcome.probes.items()]
    sections = [
        summary,
        _step_lines(outcome.steps, verbose),
        _failure_lines(outcome.failures, verbose, report.repaired is not None),
        _confirmed_lines(report, outcome, verbose),
        _difference_lines("Changed between runs", outcome.differences, "rerun", verbose),
        _difference_lines("Not as saved in the notebooks", outcome.differences, "saved", verbose),
        _log_lines(outcome, verbose),
        _score_lines(report, outcome),
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def _environment_lines(used: EnvironmentUsed | None) -> list[str]:
    if not used:
        return [dim("  The probe values are another runner's.")]
    interpreters = [f"{_LANGUAGES.get(name, name)} {version}" for name, version in used.interpreters.items()]
    if used.interpreter_reason:
        interpreters[:1] = (
            [f"{interpreters[0]} ({used.interpreter_reason})"] if interpreters else [used.interpreter_reason]
        )
    parts = [*interpreters, f"from {', '.join(used.files)}" if used.files else ""]
    parts += [plural(len(used.packages), "package") if used.interpreters else ""]
    parts += [
        f"as of {used.as_of}" if used.as_of else "",
        f"{used.sandbox}, network {'on' if used.network else 'off'}",
    ]
    sentences = ["; ".join(filter(None, parts)) + ".", *used.notes]
    return [line for sentence in sentences for line in paragraph(sentence, faint=True)]


def _probe_line(name: str, probe: Probe) -> str:
    value = f"{'-':>5} {'':12}" if probe.score is None else f"{probe.score:5.0f} {bar(probe.score, 12)}"
    detail = probe.detail or ("not measured" if probe.score is None else "")
    return f"  {name:<12}{value}  {dim(clipped(detail, width() - 34))}"


def _more(total: int, verbose: bool, shown: int = _SHOWN) -> list[str]:
    return [dim(f"  and {total - shown:,} more")] if total > shown and not verbose else []


def _step_lines(steps: Sequence[StepResult], verbose: bool) -> list[str]:
    lines = []
    for step in steps if verbose else steps[: 2 * _SHOWN]:
        mark, colour = {"success": ("ok", "green"), "inconclusive": ("?", "yellow")}.get(
            step.mode, ("failed", "red")
        )
        facts = [f"{step.seconds:g} s"]
        facts += [f"{step.cells_run} of {plural(step.cells, 'cell')}"] if step.cells else []
        facts += {"match": ["outputs as saved"], "differ": ["outputs not as saved"], None: []}[
            step.saved_outputs
        ]
        lines.append(f"  {style(f'{mark:<7}', fg=colour)}{clipped(step.path, 200)}  {dim(', '.join(facts))}")
    return [heading("Steps"), *lines, *_more(len(steps), verbose, 2 * _SHOWN)] if steps else []


def _failure_lines(failures: Sequence[Failure], verbose: bool, repaired: bool) -> list[str]:
    first_at: dict[tuple[object, ...], Failure] = {}
    for failure in failures:
        first_at.setdefault((failure.path, failure.cell, failure.line, failure.message), failure)
    lines = []
    for failure in list(first_at.values())[: None if verbose else _SHOWN]:
        at = (
            place(failure.path, failure.cell, failure.line) if failure.path else failure.step or failure.probe
        )
        context = [failure.probe] if at != failure.probe else []
        context += [f"in {failure.step}"] if failure.step and failure.path not in (None, failure.step) else []
        context += [f"raised at {failure.raised_at}"] if failure.raised_at else []
        lines.append(f"  {style(clipped(at, 200), bold=True)}  {dim(', '.join(context))}")
        lines += paragraph(f"{failure.error}: {failure.message}", "    ")
        if not (repaired and "--repair" in failure.hint):
            lines += paragraph(failure.hint, "    ")
    return [heading("Failures"), *lines, *_more(len(first_at), verbose)] if lines else []


def _confirmed_lines(report: Report, outcome: Outcome, verbose: bool) -> list[str]:
    blockers = [report.blockers[index] for index in outcome.confirmed]
    lines = [
        printable(f"  {where(blocker)}  {blocker.rule}: {blocker.subject}")
        for blocker in blockers[: None if verbose else _SHOWN]
    ]
    title = heading("Blockers that the run confirmed", f"{len(blockers)} of {len(report.blockers)}")
    return [title, *lines, *_more(len(blockers), verbose)] if blockers else []


def _difference_lines(
    title: str, differences: Sequence[Difference], against: str, verbose: bool
) -> list[str]:
    chosen = [item for item in differences if item.against == against]
    lines = []
    for item in chosen[: None if verbose else _SHOWN]:
        lines.append(
            f"  {clipped(place(item.path, item.cell), 200)}" + dim(" (printed)" * (item.kind == "printed"))
        )
        lines.append(style(f"    - {clipped(item.expected, width() - 6)}", fg="red"))
        lines.append(style(f"    + {clipped(item.found, width() - 6)}", fg="green"))
    return [heading(title), *lines, *_more(len(chosen), verbose)] if chosen else []


def _log_lines(outcome: Outcome, verbose: bool) -> list[str]:
    failed = {failure.probe for failure in outcome.failures} | {failure.step for failure in outcome.failures}
    lines = []
    for log in outcome.logs:
        if verbose and log.name in failed:
            lines.append(heading("Log", log.name))
            lines += [dim(f"  {line[:400]}") for line in log.tail.rstrip().splitlines()[-_LOG_LINES:]]
    if file := next((log.file for log in outcome.logs if log.file), None):
        lines.append(dim(f"Logs are in {file.rpartition('/')[0] or '.'}"))
    return lines


def _score_lines(report: Report, outcome: Outcome) -> list[str]:
    ros = "none" if outcome.score is None else f"{outcome.score:.1f}"
    return [
        "   ".join(
            [
                heading("Readiness", f"{report.readiness.score:.1f}"),
                heading("Outcome", f"{ros} (coverage {outcome.coverage:.2f})"),
                heading("Composite", f"{report.composite.score:.1f} (alpha {report.composite.alpha:.2f})"),
            ]
        )
    ]
