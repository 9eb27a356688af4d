"""Where a value lies on a chart, in percent, so that a drawing stretches while its text keeps its size."""

from collections.abc import Callable, Iterable
from math import ceil, floor, isclose, log10

from msgspec import Struct

from reprolens.reports.charts import Axis, Plot, RowChart

_MOST_STEPS = 6


class Scale(Struct, frozen=True):
    """It runs from the first of its round `ticks` to the last."""

    ticks: list[float]

    def across(self, value: float) -> float:
        return round(100 * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 2)

    def up(self, value: float) -> float:
        return round(100 - self.across(value), 2)

    def labels(self, label: Callable[[float], str]) -> list[tuple[float, str]]:
        return [(tick, text) for tick in self.ticks if (text := label(tick))]


def between(low: float, high: float) -> Scale:
    """From a round number at or below `low` to one at or above `high`."""
    if isclose(low, high, rel_tol=1e-5, abs_tol=1e-9):
        low, high = floor(low), high + max(abs(high), 1)
    power = 10.0 ** floor(log10((high - low) / _MOST_STEPS))
    step = next(power * size for size in (1, 2, 2.5, 5, 10) if power * size * _MOST_STEPS >= high - low)
    # Rounded, since the float nearest to 0.8 is above it and would earn one more tick.
    first, last = floor(round(low / step, 6)), ceil(round(high / step, 6))
    return Scale([float(f"{at * step:.12g}") for at in range(first, last + 1)])


def of_rows(chart: RowChart) -> Scale:
    ends = [end for row in chart.rows for mark in row.marks for end in (mark.start, mark.end)]
    return _covering(chart.axis, [*ends, chart.reference])


def of_plot(plot: Plot) -> tuple[Scale, Scale]:
    points = [point for series in plot.series for point in series.points]
    return _covering(plot.x, (x for x, _ in points)), _covering(plot.y, (y for _, y in points))


def _covering(axis: Axis, values: Iterable[float | None]) -> Scale:
    known = [value for value in (axis.low, axis.high, *values) if value is not None]
    return between(min(known, default=0), max(known, default=1))
