"""Small pieces of a terminal report. All text passes through `printable` here."""

import shutil
import textwrap

from click import style

from reprolens.reports.wording import grade
from reprolens.text import printable

BAR_WIDTH = 24
VERDICT_COLOURS = {"ready": "green", "not ready": "red", "undecided": "yellow"}
_MIN_WIDTH, _MAX_WIDTH = 50, 110


def width() -> int:
    return max(_MIN_WIDTH, min(_MAX_WIDTH, shutil.get_terminal_size((100, 24)).columns))


def heading(title: str, detail: str = "") -> str:
    return style(printable(title), bold=True) + (f"  {printable(detail)}" if detail else "")


def dim(text: str) -> str:
    return style(printable(text), dim=True)


def paragraph(text: str, lead: str = "  ", *, faint: bool = False) -> list[str]:
    """`text` wrapped to the screen, hanging under a `lead` of plain characters."""
    room = width() - len(lead)
    lines = textwrap.wrap(printable(text), room, break_long_words=False, break_on_hyphens=False)
    lines = [(" " * len(lead) if index else lead) + line for index, line in enumerate(lines)]
    return [style(line, dim=True) for line in lines] if faint else lines


def clipped(text: str, room: int) -> str:
    text = printable(text)
    return text if len(text) <= room else text[: max(room, 1) - 1] + "…"


def colour_of(score: float) -> str:
    return {"good": "green", "fair": "yellow", "poor": "red"}[grade(score)]


def bar(score: float, length: int = BAR_WIDTH) -> str:
    """A score from 0 to 100."""
    filled = round(length * score / 100)
    return style("█" * filled, fg=colour_of(score)) + style("░" * (length - filled), dim=True)
