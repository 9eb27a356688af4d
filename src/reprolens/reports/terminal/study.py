"""A study in a terminal."""

from collections.abc import Sequence

from click import style, unstyle
from rich.cells import cell_len

from reprolens.model.study import AnyStudy
from reprolens.reports.study import outline_of
from reprolens.reports.study.outline import Grid, Headline, Section
from reprolens.reports.terminal.layout import dim, heading, paragraph, width
from reprolens.reports.terminal.table import table_lines
from reprolens.text import printable

_LONGEST_BAR, _SHORTEST_BAR = 20, 6


def study_to_terminal(study: AnyStudy, verbose: bool = False) -> str:
    outline = outline_of(study)
    facts = "; ".join(f"{name}: {value}" for name, value in outline.facts.items())
    folded = not verbose and any(grid.detail for section in outline.sections for grid in section.grids)
    parts = [
        [heading(outline.kind, outline.title), *paragraph(facts, faint=True)],
        _headlines(outline.headlines),
        [line for note in outline.notes for line in paragraph(note, "  Note: ")],
        *(_section(section, verbose) for section in outline.sections if section.grids),
        [
            *([dim("--verbose shows every table.")] if folded else []),
            *paragraph(outline.footer, "", faint=True),
        ],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def _headlines(headlines: Sequence[Headline]) -> list[str]:
    room = max(len(one.title) for one in headlines)
    lines = []
    for one in headlines:
        lead = f"  {one.title:<{room}}  {one.value:>5}  "
        first, *rest = paragraph(one.note, lead)
        lines += [style(lead, bold=True) + first[len(lead) :], *rest]
    return lines


def _section(section: Section, verbose: bool) -> list[str]:
    lines = [heading(section.title), *paragraph(section.intro, faint=True)]
    for grid in section.grids:
        if verbose or not grid.detail:
            lines += ["", *([f"  {printable(grid.caption)}"] if len(section.grids) > 1 else []), *_grid(grid)]
    return lines


def _grid(grid: Grid) -> list[str]:
    header = [name[1:] if name.startswith(">") else f"<{name}" for name in grid.header]
    top, *lines = table_lines(header, grid.rows)
    used = max(cell_len(unstyle(line)) for line in (top, *lines))
    room = min(_LONGEST_BAR, width() - used - 3)
    lengths = [length or 0.0 for length in grid.bars]
    if room < _SHORTEST_BAR or not any(lengths):
        return [top, *lines]
    scale = room / (max(0, *lengths) - min(0, *lengths))
    origin = round(-min(0, *lengths) * scale)
    for at, length in enumerate(lengths):
        if filled := round(abs(length) * scale):
            gap = used - cell_len(lines[at]) + 2 + (origin - filled if length < 0 else origin)
            lines[at] += " " * gap + style("█" * filled, fg="yellow" if length < 0 else "blue")
    return [top, *lines]
