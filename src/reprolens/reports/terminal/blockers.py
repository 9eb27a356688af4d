"""Blockers, shown as a compiler shows errors, and the inventory."""

from collections import Counter

from click import style

from reprolens.model.blockers import Blocker
from reprolens.model.inventory import Inventory
from reprolens.model.report import Report
from reprolens.reports import wording
from reprolens.reports.terminal.layout import clipped, dim, heading, paragraph, width
from reprolens.text import plural, printable

_IN_FULL, _IN_BRIEF, _STEPS = 5, 8, 4
_LABELS = {"high": ("error", "red"), "medium": ("warning", "yellow"), "low": ("note", "cyan")}


def blocker_lines(report: Report, verbose: bool) -> list[str]:
    ordered = wording.blockers_by_urgency(report)
    active = [blocker for blocker in ordered if blocker.waived is None]
    if verbose:
        lines = [line for blocker in active for line in (*_diagnostic(blocker, verbose), "")]
    else:
        lines = _condensed(active)
    for blocker in ordered[len(active) :]:
        about = f"{wording.where(blocker)}: {blocker.subject}: {blocker.waived}"
        lines += paragraph(about, f"waived[{blocker.rule}] ", faint=True)
    if lines and lines[-1]:
        lines.append("")
    return [
        *lines,
        heading("Forecast", wording.blocker_count(report)),
        *paragraph(wording.forecast_sentence(report)),
        *paragraph(wording.forecast_caveat(report), faint=True),
    ]


def _condensed(blockers: list[Blocker]) -> list[str]:
    """The first few in full, some more in brief, and a count of the rest."""
    likely = [blocker for blocker in blockers if blocker.likely]
    common = [
        blocker for blocker in likely if (blocker.rule, blocker.kind) == ("undeclared-import", "common")
    ]
    if len(common) < 2:
        common = []
    grouped = set(common)
    apart = [blocker for blocker in likely if blocker not in grouped][: _IN_FULL + _IN_BRIEF]
    lines = [line for blocker in apart[:_IN_FULL] for line in (*_diagnostic(blocker, False), "")]
    for blocker in apart[_IN_FULL:]:
        lines += _labelled(blocker, f"{blocker.message} ({wording.where(blocker)})")
    if common:
        names = ", ".join(blocker.subject for blocker in common)
        lines += _labelled(common[0], f"These common packages are imported but not declared: {names}.")
    if hidden := len(blockers) - len(apart) - len(common):
        lines.append(dim(f"{plural(hidden, 'more finding')} with --verbose"))
    return lines


def _labelled(blocker: Blocker, message: str) -> list[str]:
    word, colour = _LABELS[blocker.confidence]
    label = f"{word}[{blocker.rule}]"
    first, *rest = paragraph(f"{label}: {message}", "")
    return [style(label, fg=colour, bold=True) + first[len(label) :], *rest]


def _diagnostic(blocker: Blocker, verbose: bool) -> list[str]:
    number = str(blocker.line or "")
    gutter = " " * max(len(number), 1)
    lines = [
        *_labelled(blocker, blocker.message),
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
