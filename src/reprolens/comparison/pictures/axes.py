"""The scales of two panels. The same shape on another scale is other data."""

from typing import Literal

import numpy as np

from reprolens.comparison.pictures.digits import glyphs_of, likeness, read_word, scale_of
from reprolens.comparison.pictures.layout import Box
from reprolens.comparison.pictures.marks import Marks

Span = tuple[int, int]


class AxisPair:
    """Axis 0 is the vertical one. Spans are in pixels from a panel's corner."""

    def __init__(self, old: Marks, new: Marks, axis: int) -> None:
        self._marks, self._axis = (old, new), axis
        self.labels = [marks.layout.tick_labels(marks.panel, axis) for marks in self._marks]
        self._starts = [marks.panel[2 * axis] for marks in self._marks]
        self._lengths = [marks.mask.shape[axis] for marks in self._marks]
        scales = [
            scale_of(marks.layout, side, axis) for marks, side in zip(self._marks, self.labels, strict=True)
        ]
        self._scales = [scale for scale in scales if scale] if all(scales) else []

    def _values(self, side: int, span: Span) -> np.ndarray:
        slope, start = self._scales[side]
        return np.asarray(slope * (np.array(span) + self._starts[side]) + start)

    def common_spans(self) -> tuple[Span, Span] | None:
        """Those that cover the same values in both panels, where the scales could be read."""
        if not self._scales:
            return None
        slope, start = self._scales[0]
        first, last = (self._values(1, (0, self._lengths[1])) - start) / slope - self._starts[0]
        low, high = min(first, 0), max(last, self._lengths[0])
        if last - first < 0.5 * (high - low) or self._lengths[0] < 0.5 * (high - low):
            return None
        stretch = self._lengths[1] / (last - first)
        return (round(low), round(high)), (round((low - first) * stretch), round((high - first) * stretch))

    def error(self, spans: tuple[Span, Span]) -> float | None:
        """How far the values of these spans lie apart, as a share of their length."""
        if not self._scales:
            return None
        old, new = (self._values(side, span) for side, span in enumerate(spans))
        return float(np.abs(old - new).max() / np.ptp(new))

    def marking(
        self, spans: tuple[Span, Span], least: float
    ) -> Literal["alike", "unlike", "elsewhere", "none"]:
        """How the numbers that stand at the same places along these spans look."""
        numbers = [
            [label for label in side[:30] if _is_number(read_word(marks.layout, label))]
            for marks, side in zip(self._marks, self.labels, strict=True)
        ]
        if any(
            len(found) < max(2, 0.6 * len(side)) for found, side in zip(numbers, self.labels, strict=True)
        ):
            return "none"

        def place(side: int, label: Box) -> float:
            first, last = spans[side]
            return (label.middle[self._axis] - self._starts[side] - first) / (last - first)

        old, new = (marks.layout for marks in self._marks)
        alike = [
            likeness(glyphs_of(old, a), glyphs_of(new, b))
            for a in numbers[0]
            for b in numbers[1]
            if abs(place(0, a) - place(1, b)) < 0.015
        ]
        if len(alike) < max(2, min(map(len, numbers)) - 1):
            return "elsewhere"
        # Type that runs together cannot be cut into glyphs, and gives no likeness at all.
        cut = [value for value in alike if value]
        return "alike" if len(cut) >= len(alike) / 2 and min(cut) > least else "unlike"


def _is_number(text: str) -> bool:
    return bool(text.strip(".-")) and text.count("?") <= len(text) / 5 and "-" not in text[1:-2]
