"""The parts of a study's report, and how its figures are written."""

from collections.abc import Sequence

from msgspec import Struct

from reprolens.model.paper import Range
from reprolens.model.study import Confusion, CorpusStudy, RatingsStudy, Study
from reprolens.reports import wording

RATES = {"accuracy": "Accuracy", "precision": "Precision", "recall": "Recall", "f1": "F1"}
RATE_HEADINGS = [f">{title}" for title in RATES.values()]


class Headline(Struct, frozen=True):
    title: str
    value: str
    note: str
    question: str = ""


class Grid(Struct, frozen=True):
    """A heading that opens with '>' is over numbers. A `detail` is folded away, or left to --verbose."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    detail: bool = False
    bars: Sequence[float | None] = ()
    """For a terminal, which has no charts: a length for each row, drawn to scale. It may be negative."""


class Section(Struct, frozen=True):
    id: str
    title: str
    intro: str
    grids: Sequence[Grid]


class Outline(Struct, frozen=True):
    kind: str
    title: str
    facts: dict[str, str]
    headlines: Sequence[Headline]
    sections: Sequence[Section]
    notes: Sequence[str]
    footer: str


def number(value: float | None, digits: int = 3, sign: str = "") -> str:
    return "–" if value is None else f"{value:{sign}z,.{digits}f}"


def signed(value: float | None, digits: int = 3) -> str:
    return number(value, digits, "+")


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
    stamped = wording.rubric_line(study)  # type: ignore[arg-type]
    return f"{stamped}, {study.draws:,} bootstrap draws, seed {study.seed}"


def facts_of(study: Study, rows: str, positives: str) -> dict[str, str]:
    return {
        rows: f"{study.rows:,}",
        positives: f"{study.positives:,} ({study.positives / study.rows:.0%})",
        "Outcomes from": study.label,
    }
