"""The charts that pages use. Show one in a template with `ui.chart(chart, title, caption)`.

Only numbers go into the drawings. Names stay in the page's own text, where they wrap and can be searched.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Literal
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup
from msgspec import Struct

from reprolens.reports.html import drawing
from reprolens.reports.html.filters import figure, share

Tone = Literal["accent", "run", "third", "good", "fair", "poor", "muted", "ink"]
Shape = Literal["bar", "track", "whisker", "dot", "ring", "tick"]
SERIES_TONES: tuple[Tone, ...] = ("accent", "fair", "third", "run", "poor", "muted")


def plain(value: float) -> str:
    return figure(value) if value == int(value) else f"{value:g}".replace("-", "−")


def whole(value: float) -> str:
    """For an axis of counts, which has no tick at 2.5."""
    return plain(value) if value == int(value) else ""


class Axis(Struct, frozen=True):
    """It reaches from `low` to `high` at least, and further if the data do."""

    title: str = ""
    low: float | None = 0
    high: float | None = None
    label: Callable[[float], str] = plain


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


class Series(Struct, frozen=True):
    name: str
    points: Sequence[tuple[float, float]]
    shape: Literal["line", "dashed", "dot"] = "line"
    tone: Tone = "accent"


class RowChart(Struct, frozen=True):
    rows: list[tuple[Row, Markup]]
    ticks: Markup
    x_title: str
    legend: Sequence[Key]


class Plot(Struct, frozen=True):
    svg: Markup
    description: str
    x_title: str
    y_title: str
    legend: Sequence[Key] = ()
    tall: bool = False


_AUTOMATIC = Axis()


def row_chart(
    rows: Sequence[Row], x: Axis = _AUTOMATIC, *, reference: float | None = None, legend: Sequence[Key] = ()
) -> RowChart:
    """Labelled rows on one axis: bars, intervals, boxes or a waterfall. `reference` is a dashed line."""
    ends = [end for row in rows for mark in row.marks for end in (mark.start, mark.end)]
    scale, height = _scale(x, [*ends, reference]), drawing.linear(0, 1)
    grid, ticks = drawing.axis(scale, "bottom", x.label)
    backdrop = drawing.markup([grid, *_reference(reference, scale, height)])

    def draw(mark: Mark) -> Element:
        classes = f"{mark.shape} {mark.tone}"
        if mark.shape in ("dot", "ring"):
            return drawing.dots([(mark.start, 0.5)], scale, height, classes)
        if mark.end is None:
            return drawing.line([(mark.start, 0.18), (mark.start, 0.82)], scale, height, classes)
        return drawing.line([(mark.start, 0.5), (mark.end, 0.5)], scale, height, classes)

    drawn = [(row, backdrop + drawing.markup(map(draw, row.marks))) for row in rows]
    return RowChart(drawn, drawing.markup([ticks]), x.title, legend)


def count_chart(
    counts: Mapping[str, int], total: int, tone: Tone | Mapping[str, Tone] = "accent"
) -> RowChart:
    """Each count as a share of `total`."""
    rows = [
        Row(
            name,
            [Mark("bar", 0, count / total, tone if isinstance(tone, str) else tone[name])],
            f"{count:,} ({share(count / total)})",
        )
        for name, count in counts.items()
    ]
    return row_chart(rows, Axis(high=1, label=share))


def box(
    least: float, lower: float, median: float, upper: float, most: float, tone: Tone = "accent"
) -> list[Mark]:
    """The marks of one box plot."""
    return [
        Mark("whisker", least, most, tone),
        Mark("bar", lower, upper, tone),
        Mark("tick", median, tone="ink"),
    ]


def histogram(
    counts: Sequence[int], x: Axis, y_title: str, *, tone: Tone = "accent", reference: float | None = None
) -> Plot:
    """`counts` are of equal steps between the ends of `x`, which are round numbers."""
    low, high = x.low or 0, x.high or 1
    edges = [x.label(round(low + (high - low) * at / len(counts), 6)) for at in range(len(counts) + 1)]
    names = [f"{start} to {end}" for start, end in pairwise(edges)]
    across, up = drawing.linear(low, high), drawing.linear(0, max(*counts, 4))
    bars = drawing.columns(list(zip(names, counts, strict=True)), drawing.bands(names), up, f"columns {tone}")
    told = [f"{name}: {count:,}" for name, count in zip(names, counts, strict=True)]
    for bar, text in zip(bars, told, strict=True):
        SubElement(bar, "title").text = text
    _, ticks = drawing.axis(across, "bottom", x.label)
    parts = [
        *drawing.axis(up, "left", whole),
        ticks,
        bars,
        *_reference(reference, across, drawing.linear(0, 1)),
    ]
    return Plot(drawing.markup(parts), f"{y_title} by {x.title}. {'; '.join(told)}", x.title, y_title)


def xy_chart(series: Sequence[Series], x: Axis, y: Axis, description: str) -> Plot:
    """Lines and scatters. `description` is read out in place of the picture. A nameless series has no key."""
    series = [one for one in series if one.points]
    across = _scale(x, [point[0] for one in series for point in one.points])
    up = _scale(y, [point[1] for one in series for point in one.points])
    parts = [*drawing.axis(across, "bottom", x.label), *drawing.axis(up, "left", y.label)]
    for one in series:
        if one.shape == "dot":
            parts.append(drawing.dots(one.points, across, up, f"scatter {one.tone}", radius=3.5))
        else:
            parts.append(drawing.line(one.points, across, up, f"{one.shape} {one.tone}"))
    legend = [Key(one.name, one.shape, one.tone) for one in series if one.name]
    return Plot(drawing.markup(parts), description, x.title, y.title, legend, tall=True)


def _scale(axis: Axis, values: Sequence[float | None]) -> drawing.Scale:
    known = [value for value in (axis.low, axis.high, *values) if value is not None]
    return drawing.linear(min(known, default=0), max(known, default=1))


def _reference(at: float | None, across: drawing.Scale, up: drawing.Scale) -> list[Element]:
    return [] if at is None else [drawing.line([(at, 0), (at, 1)], across, up, "dashed ink")]
