"""Leather's axes and shapes as SVG that stretches to any width while its text and strokes keep their size.

Everything is drawn on a canvas of 100 by 100, and the coordinates then become percentages. Colours come
from the style sheet, by class.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from math import floor, isclose
from typing import Any, Literal
from xml.etree.ElementTree import Element, tostring

import leather
from markupsafe import Markup

_CANVAS = 100
_COORDINATES = ("x", "y", "x1", "x2", "y1", "y2", "cx", "cy", "width", "height")
_LONG_FRACTION = re.compile(r"\d+\.\d{3,}(?:[Ee]-\d+)?")

Scale = Any
Point = tuple[float | str, float]


def linear(low: float, high: float) -> Scale:
    """From a round number at or below `low` to one at or above `high`."""
    if isclose(low, high, rel_tol=1e-5, abs_tol=1e-9):
        low, high = floor(low), high + max(abs(high), 1)
    # Through text, since the float nearest to 0.8 is above it, and would earn one more tick.
    return leather.Linear(*(Decimal(f"{end:.9g}") for end in (low, high)))


def bands(names: Sequence[str]) -> Scale:
    return leather.Ordinal(names)


def axis(
    scale: Scale, side: Literal["left", "bottom"], label: Callable[[float], str]
) -> tuple[Element, Element]:
    """The grid lines, and their labels. A tick whose label is empty is left out."""
    ticks = [tick for tick in scale.ticks() if label(float(tick))]
    drawn = leather.Axis(ticks, lambda tick, *_: label(float(tick))).to_svg(_CANVAS, _CANVAS, scale, side)
    grid, labels = Element("g", {"class": "grid"}), Element("g", {"class": f"ticks {side}"})
    along, across = ("x", "y") if side == "bottom" else ("y", "x")
    for text in drawn.iter("text"):
        at = _percent(text.get(along))
        grid.append(Element("line", {f"{along}1": at, f"{along}2": at, f"{across}2": "100%"}))
        text.attrib = {"x": at, "y": "100%", "dy": "1.4em"} if side == "bottom" else {"y": at, "x": "-8"}
        labels.append(text)
    return grid, labels


def line(points: Sequence[Point], x: Scale, y: Scale, classes: str) -> Element:
    stretched = Element(
        "svg", {"class": classes, "viewBox": f"0 0 {_CANVAS} {_CANVAS}", "preserveAspectRatio": "none"}
    )
    for path in _draw(leather.Line("currentColor"), points, x, y):
        path.attrib = {"d": _LONG_FRACTION.sub(lambda number: f"{float(number[0]):.2f}", path.attrib["d"])}
        stretched.append(path)
    return stretched


def dots(points: Sequence[Point], x: Scale, y: Scale, classes: str, radius: float = 4.5) -> Element:
    return _in_percent(_draw(leather.Dots("currentColor", radius), points, x, y), classes)


def columns(points: Sequence[Point], x: Scale, y: Scale, classes: str) -> Element:
    return _in_percent(_draw(leather.Columns("currentColor"), points, x, y), classes)


def markup(elements: Iterable[Element]) -> Markup:
    return Markup("".join(tostring(element, encoding="unicode") for element in elements))


def _draw(shape: leather.Shape, points: Sequence[Point], x: Scale, y: Scale) -> Element:
    group: Element = shape.to_svg(_CANVAS, _CANVAS, x, y, leather.Series(points), None)
    return group


def _in_percent(group: Element, classes: str) -> Element:
    group.set("class", classes)
    for mark in group:
        mark.attrib.update(
            {name: _percent(mark.attrib[name]) for name in _COORDINATES if name in mark.attrib}
        )
    return group


def _percent(coordinate: str) -> str:
    return f"{round(float(coordinate), 2):g}%"
