"""Blockers, shown as a compiler shows errors, and the inventory."""

from collections import Counter

from click import style

from reprolens.reports import wording
from reprolens.reports.terminal.layout import clipped, dim, heading, paragraph, width
from reprolens.results.blockers import Blocker, Inventory
from reprolens.results.report import Report
from reprolens.text import plural, printable

_IN_FULL, _IN_BRIEF, _STEPS = 5, 8, 4
_LABELS = {"high": ("error", "red"), "medium": ("warning", "yellow"), "low": ("note", "cyan")}


def blocker_lines(report: Report, verbose: bool) -> list[str]:
    ordered = wording.blockers_by_urgency(report)
    active = [blocker for blocker in ordered if blocker.waived is None]
    in_full = active if verbose else active[:_IN_FULL]
    in_brief = active[len(in_full) :][:_IN_BRIEF]
    lines = []
    for blocker in in_full:
        lines += [*_diagnostic(blocker, verbose), ""]
    lines += map(_one_line, in_brief)
    if hidden := len(active) - len(in_full) - len(in_brief):
        lines.append(dim(f"and {hidden} more: see --verbose"))
    for blocker in ordered[len(active) :]:
        about = f"{wording.where(blocker)}: {blocker.subject}: {blocker.waived}"
        lines += paragraph(about, f"waived[{blocker.rule}] ", faint=True)
    if lines and lines[-1]:
        lines.append("")
    return [
        *lines,
        heading("Forecast", wording.blocker_count(report)),
        *paragraph(wording.forecast_sentence(report)),
        *paragraph(wording.FORECAST_ASSUMES, faint=True),
    ]


def _label(blocker: Blocker) -> tuple[str, str]:
    word, colour = _LABELS[blocker.confidence]
    plain = f"{word}[{blocker.rule}]"
    return plain, style(plain, fg=colour, bold=True)


def _diagnostic(blocker: Blocker, verbose: bool) -> list[str]:
    plain, styled = _label(blocker)
    first, *rest = paragraph(f"{plain}: {blocker.message}", "")
    number = str(blocker.line or "")
    gutter = " " * max(len(number), 1)
    lines = [
        styled + first[len(plain) :],
        *rest,
        f"{gutter}{style('-->', fg='blue')} {printable(wording.where(blocker))}"
        + dim(f"  ({blocker.confidence} confidence)"),
    ]
    if blocker.excerpt:
        code = clipped(blocker.excerpt, width() - len(gutter) - 3)
        lines.append(style(f"{number or gutter} |", fg="blue") + f" {code}")
    lines += paragraph(blocker.fix, f"{gutter} = fix: ")
    if blocker.repeats:
        shown = blocker.repeats if verbose else blocker.repeats[:1]
        more = len(blocker.repeats) - len(shown)
        places = ", ".join(map(str, shown)) + (f" and {more} more" if more else "")
        lines += paragraph(places, f"{gutter} = also: ", faint=True)
    return lines


def _one_line(blocker: Blocker) -> str:
    plain, styled = _label(blocker)
    return f"{styled} {clipped(f'{wording.where(blocker)}: {blocker.message}', width() - len(plain) - 1)}"


def inventory_lines(inventory: Inventory, verbose: bool) -> list[str]:
    if not inventory.steps and not inventory.inputs:
        return []
    lines = [heading("What to run")]
    steps = inventory.steps if verbose else inventory.steps[:_STEPS]
    for number, step in enumerate(steps, 1):
        lines.append(f"  {number}. {printable(step.path)}  {dim(step.reason)}")
    if hidden := len(inventory.steps) - len(steps):
        lines.append(dim(f"  and {plural(hidden, 'more step')}"))
    if inventory.inputs:
        counts = Counter(item.status for item in inventory.inputs)
        lines.append("  Inputs: " + ", ".join(f"{count} {status}" for status, count in counts.most_common()))
    if verbose:
        for item in inventory.inputs:
            lines += paragraph(
                f"{item.path}: {wording.input_status(item)} (read at {item.read_at})", "    - "
            )
    return lines
