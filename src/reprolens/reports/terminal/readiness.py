"""The readiness score, its evidence and the fixes worth most."""

from click import style

from reprolens.model.readiness import Readiness
from reprolens.reports import wording
from reprolens.reports.terminal.layout import bar, colour_of, dim, heading, paragraph
from reprolens.text import printable

_TOP_FIXES = 5


def readiness_lines(readiness: Readiness, verbose: bool) -> list[str]:
    score = style(f"{readiness.score:.1f} / 100", fg=colour_of(readiness.score), bold=True)
    lines = [f"{heading('Readiness')}  {score}  {dim(f'({wording.score_sum(readiness)})')}"]
    for letter, category in readiness.categories.items():
        adds = dim(f"adds {category.points:4.1f} of {100 * category.weight:.0f}")
        lines.append(f"  {printable(category.name):<14} {bar(category.score)} {category.score:3.0f}  {adds}")
        if verbose:
            lines += _metric_lines(readiness, letter)
    for penalty in readiness.penalty_details:
        lines.append(
            f"  {'Penalty':<14} {style(f'-{penalty.points:g}', fg='red')}  {printable(penalty.reason)}"
        )
    return [*lines, *paragraph(wording.READINESS_IS_NOT_PROOF, faint=True)]


def _metric_lines(readiness: Readiness, letter: str) -> list[str]:
    lines = []
    for name, metric in readiness.metrics.items():
        if metric.category == letter:
            lines.append(f"    {style(f'{name:<30}', bold=True)}{wording.metric_score(metric):>11}")
            for item in metric.evidence:
                text = f"{wording.where(item)}: {item.message}" if item.path else item.message
                lines += paragraph(text, "      - ", faint=True)
    return [*lines, ""]


def fix_lines(readiness: Readiness, verbose: bool) -> list[str]:
    if not readiness.fixes:
        return []
    note = "points that each gains alone"
    if readiness.unclamped < 0:
        note += f", from {readiness.unclamped:.1f}: the score before it is held at 0"
    lines = [f"{heading('Fixes worth most')}  {dim(f'({note})')}"]
    for fix in readiness.fixes if verbose else readiness.fixes[:_TOP_FIXES]:
        gain = f"{fix.gain:+7.1f}  "
        first, *rest = paragraph(f"{fix.text} [{fix.metric}]", gain)
        lines += [style(gain, fg="green") + first[len(gain) :], *rest]
    return lines
