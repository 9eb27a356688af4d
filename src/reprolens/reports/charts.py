"""The charts of a document. A page draws them all; the text formats show the rows and the counts."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from reprolens.reports.numbers import number, share, shortest

type Tone = Literal["accent", "run", "third", "good", "fair", "poor", "muted", "ink"]
type Shape = Literal["bar", "track", "whisker", "dot", "ring", "tick"]
SERIES_TONES: tuple[Tone, ...] = ("accent", "fair", "third", "run", "poor", "muted")


class Axis(Struct, frozen=True):
    """It reaches from `low` to `high` at least, and further if the data do. An empty label hides its tick."""

    title: str = ""
    low: float | None = 0
    high: float | None = None
    label: Callable[[float], str] = shortest


class Mark(Struct, frozen=True):
    """A bar, track or whisker runs from `start` to `end`. A dot, ring or tick stands at `start`."""

    shape: Shape
    start: float
    end: float | None = None
    tone: Tone = "accent"


class Key(Struct, frozen=True):
    """An entry in a legend."""

    name: str
    shape: Shape | Literal["line", "dashed"]
    tone: Tone = "accent"


class Row(Struct, frozen=True):
    """`value` says in text what the marks show."""

    label: str
    marks: Sequence[Mark]
    value: str = ""
    note: str = ""
    strong: bool = False
    rank: int | None = None


class RowChart(Struct, frozen=True):
    """Labelled rows on one axis: bars, intervals, boxes or a waterfall. `reference` is a dashed line."""

    title: str
    rows: Sequence[Row]
    axis: Axis = Axis()
    caption: str = ""
    legend: Sequence[Key] = ()
    reference: float | None = None


class Histogram(Struct, frozen=True):
    """`counts` are of equal steps between the ends of the axis, which are round numbers."""

    title: str
    counts: Sequence[int]
    axis: Axis
    counted: str
    caption: str = ""
    tone: Tone = "accent"
    reference: float | None = None

    @property
    def bins(self) -> list[tuple[str, int]]:
        """Each step's name and count."""
        low, high, steps = self.axis.low or 0, self.axis.high or 1, len(self.counts)
        edges = [self.axis.label(round(low + (high - low) * at / steps, 6)) for at in range(steps + 1)]
        return [(f"{a} to {b}", count) for (a, b), count in zip(pairwise(edges), self.counts, strict=True)]


class Series(Struct, frozen=True):
    """One without a name is not in the legend."""

    name: str
    points: Sequence[tuple[float, float]]
    shape: Literal["line", "dashed", "dot"] = "line"
    tone: Tone = "accent"


class Plot(Struct, frozen=True):
    """Lines and scatters."""

    title: str
    series: Sequence[Series]
    x: Axis
    y: Axis
    caption: str = ""


def score_bar(score: float | None, tone: Tone = "accent", highest: float = 100) -> list[Mark]:
    return [] if score is None else [Mark("track", 0, highest, tone), Mark("bar", 0, score, tone)]


def box(least: float, lower: float, median: float, upper: float, most: float, tone: Tone) -> list[Mark]:
    """The marks of one box plot."""
    return [
        Mark("whisker", least, most, tone),
        Mark("bar", lower, upper, tone),
        Mark("tick", median, tone="ink"),
    ]


def count_chart(
    title: str, counts: Mapping[str, int], total: int, tones: Mapping[str, Tone], caption: str = ""
) -> RowChart:
    """Each count as a share of `total`."""
    rows = [
        Row(
            name,
            [Mark("bar", 0, count / total, tones.get(name, "muted"))],
            f"{number(count)} ({share(count / total)})",
        )
        for name, count in counts.items()
    ]
    return RowChart(title, rows, Axis(high=1, label=share), caption)
