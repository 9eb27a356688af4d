"""What the reports of all studies are built from, and how their figures are written."""

from collections.abc import Sequence

from msgspec import Struct

from reprolens.model.paper import Range
from reprolens.model.study import Confusion, CorpusStudy, RatingsStudy, Study
from reprolens.reports import numbers
from reprolens.reports.document import Block, Card, Fold, Heading, Section, Table
from reprolens.reports.wording import stamp
from reprolens.text import plural

RATES = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}
RATE_HEADINGS = [f">{title}" for title in RATES.values()]


class Grid(Struct, frozen=True):
    """A table with a caption. A `detail` is folded away, or left to --verbose."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    detail: bool = False
    bars: Sequence[float | None] = ()


def section(id: str, title: str, intro: str, grids: Sequence[Grid]) -> Section:
    blocks: list[Block] = []
    for grid in grids:
        table = Table(grid.header, grid.rows, None, grid.bars)
        if grid.detail:
            blocks.append(Fold(grid.caption, [table], plural(len(grid.rows), "row"), announced=True))
        else:
            blocks += [Heading(grid.caption), table] if len(grids) > 1 else [table]
    return Section(id, title, blocks, intro=intro)


def headline(title: str, value: str, note: str, question: str) -> Card:
    return Card(title, value, note=note, question=question)


def number(value: float | None, digits: int = 3) -> str:
    return numbers.number(value, digits)


def signed(value: float | None, digits: int = 3) -> str:
    return numbers.number(value, digits, "+")


def p_value(p: float | None) -> str:
    return "<0.001" if p is not None and p < 0.001 else number(p)


def span(ends: Range | None, digits: int = 2) -> str:
    return "–" if ends is None else f"{number(ends.low, digits)} to {number(ends.high, digits)}"


def rates(counts: Confusion | None) -> list[str]:
    return [number(getattr(counts, name, None)) for name in RATES]


def against_chance(interval: Range) -> str:
    """Judged by the interval, so that a small sample is not over-read."""
    verdict = (
        "better than chance"
        if interval.low > 0.5
        else "worse than chance"
        if interval.high < 0.5
        else "not shown to differ from chance"
    )
    return f"95% interval {span(interval)}: {verdict}."


def footer_of(study: CorpusStudy | RatingsStudy) -> str:
    return f"{stamp(study.tool, study.rubric)}, {study.draws:,} bootstrap draws, seed {study.seed}"


def facts_of(study: Study, rows: str, positives: str) -> dict[str, str]:
    return {
        rows: f"{study.rows:,}",
        positives: f"{study.positives:,} ({study.positives / study.rows:.0%})",
        "Outcomes from": study.label,
    }
