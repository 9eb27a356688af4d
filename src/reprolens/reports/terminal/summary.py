"""A whole store in one screen."""

from click import style

from reprolens.model.collection import Distribution, Summary, Triage
from reprolens.reports import wording
from reprolens.reports.terminal.layout import BAR_WIDTH, bar, clipped, dim, heading, paragraph, width
from reprolens.text import plural, printable

_SHOWN = 8
_LABEL_WIDTH = 26


def summary_to_terminal(summary: Summary, verbose: bool = False) -> str:
    limit = None if verbose else _SHOWN
    unscored = summary.artifacts - summary.scored
    counts = f"{plural(summary.artifacts, 'artifact')}, " + (
        f"{summary.scored:,} scored, {unscored:,} not" if unscored else "all scored"
    )
    sections = [
        [heading(summary.store, counts if summary.artifacts else "no artifacts")],
        _readiness_lines(summary),
        _forecast_lines(summary),
        _shares(
            heading(
                "Commonest blockers", f"{summary.with_blockers:,} of {summary.scored:,} have one or more"
            ),
            {blocker.rule: blocker.artifacts for blocker in summary.blockers[:limit]},
            summary.scored,
        ),
        _fix_lines(summary, limit),
        _outcome_lines(summary),
        _shares(heading("Papers"), summary.paper_verdicts, sum(summary.paper_verdicts.values())),
        _error_lines(summary),
        [dim(wording.rubric_line(summary))],
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines) + "\n"


def triage_to_terminal(triage: Triage) -> str:
    if not triage.artifacts:
        return (
            "Nothing to run: no artifact that has code to run, and has not been run, meets the conditions.\n"
        )
    outcome = "" if triage.dry_run else f"{'Outcome':>7}  {'Result':<14}  "
    lines = [heading(f"{'Readiness':>9}  {'Risk':>4}  {'Forecast':<14}  {outcome}Source")]
    for row in triage.artifacts:
        if not triage.dry_run:
            failed = row.error_kind == "run"
            score = "" if failed or row.outcome is None else f"{row.outcome:.1f}"
            result = "not run" if failed and row.mode != "inconclusive" else row.mode
            outcome = f"{score:>7}  {result or '':<14}  "
        figures = f"{row.readiness or 0:9.1f}  {row.risk or 0:4.2f}  {row.forecast or '':<14}"
        lines.append(printable(f"{figures}  {outcome}{row.source}"))
        if row.error_kind == "run":
            lines += paragraph(row.error or "", " " * 11, faint=True)
    return "\n".join(lines) + "\n"


def _middle(values: Distribution, digits: int = 1) -> str:
    low, median, high = (
        f"{value:.{digits}f}" for value in (values.lower_quartile, values.median, values.upper_quartile)
    )
    return f"median {median}, middle half {low} to {high}"


def _count_line(label: str, count: int, total: int, longest: int) -> str:
    length = min(BAR_WIDTH, width() - _LABEL_WIDTH - 18)
    filled = max(round(length * count / longest), bool(count))
    drawn = style("█" * filled, fg="blue") + " " * (length - filled)
    digits = len(f"{total:,}")
    return f"  {clipped(label, _LABEL_WIDTH):<{_LABEL_WIDTH}} {drawn} {count:>{digits},} {count / total:5.0%}"


def _shares(title: str, counts: dict[str, int], total: int) -> list[str]:
    return (
        [title, *(_count_line(name, count, total, total) for name, count in counts.items())] if counts else []
    )


def _readiness_lines(summary: Summary) -> list[str]:
    if not (scores := summary.readiness):
        return []
    step = scores.scale / len(scores.bins)
    lines = [heading("Readiness", _middle(scores))]
    for at, count in reversed(list(enumerate(scores.bins))):
        lines.append(
            _count_line(f"{at * step:2.0f} to {(at + 1) * step:.0f}", count, scores.count, max(scores.bins))
        )
    lines += ["", heading("Categories", "mean score")]
    for category in summary.categories.values():
        mean = category.scores.mean
        lines.append(f"  {printable(category.name):<{_LABEL_WIDTH}} {bar(mean)} {mean:3.0f}")
    lines += paragraph(wording.READINESS_IS_NOT_PROOF, faint=True)
    if summary.with_unread:
        lines += paragraph(f"Files that could not be read: in {plural(summary.with_unread, 'artifact')}.")
    return lines


def _forecast_lines(summary: Summary) -> list[str]:
    if not summary.risk:
        return []
    named = {"no failure foreseen" if mode == "success" else mode: n for mode, n in summary.forecasts.items()}
    return _shares(heading("Forecast", f"risk: {_middle(summary.risk, 2)}"), named, summary.scored)


def _fix_lines(summary: Summary, limit: int | None) -> list[str]:
    if not summary.fixes:
        return []
    lines = [f"{heading('Fixes that would help most')}  {dim('(artifacts helped, mean points gained)')}"]
    digits = len(f"{summary.scored:,}")
    for fix in summary.fixes[:limit]:
        start = f"  {printable(fix.metric):<{_LABEL_WIDTH}} {fix.artifacts:>{digits},} "
        gain = f"{fix.mean_gain:+5.1f}"
        about = clipped(fix.about, width() - len(start) - len(gain) - 2)
        lines.append(f"{start}{style(gain, fg='green')}  {dim(about)}")
    return lines


def _outcome_lines(summary: Summary) -> list[str]:
    ran = sum(summary.modes.values())
    detail = f"{ran:,} run" + (f"; {_middle(summary.outcome)}" if summary.outcome else "")
    return _shares(heading("Outcome", detail), summary.modes, ran)


def _error_lines(summary: Summary) -> list[str]:
    if not summary.errors:
        return []
    lines = [f"{heading('Errors')}  {dim('(`reprolens export` lists them all)')}"]
    for group in summary.errors:
        lines.append(f"  {style(printable(group.kind), fg='red')}: {plural(group.artifacts, 'artifact')}")
        for source, message in group.examples.items():
            lines += paragraph(message if source in message else f"{source}: {message}", "    - ", faint=True)
    return lines
