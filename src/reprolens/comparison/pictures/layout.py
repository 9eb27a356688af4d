"""Finds the panels of a figure and its words."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

_INK = 14
"""A pixel differs from the page by this much, of 255, where anything is drawn: even a panel's tint."""
_DARK, _GREY = 95, 45
_EIGHT_WAYS = np.ones((3, 3), bool)


class Box(NamedTuple):
    """The bottom and the right lie just outside."""

    top: int
    bottom: int
    left: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def size(self) -> int:
        return self.height * self.width

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(max(self.top, 0), max(self.bottom, 0)), slice(max(self.left, 0), max(self.right, 0))

    @property
    def middle(self) -> tuple[float, float]:
        return (self.top + self.bottom) / 2, (self.left + self.right) / 2

    def grown(self, by: int) -> Box:
        return Box(self.top - by, self.bottom + by, self.left - by, self.right + by)

    def holds(self, other: Box) -> bool:
        y, x = other.middle
        return self.top <= y < self.bottom and self.left <= x < self.right


def boxes_of(mask: np.ndarray) -> tuple[np.ndarray, list[Box]]:
    """The connected parts: a picture of their numbers, from 1, and their boxes."""
    labels, _ = ndimage.label(mask, _EIGHT_WAYS)
    return labels, [Box(y.start, y.stop, x.start, x.stop) for y, x in ndimage.find_objects(labels)]


def extent(mask: np.ndarray) -> Box | None:
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return Box(int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1) if len(rows) else None


def contrast(pixels: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The largest difference in any channel."""
    gap = np.abs(pixels - other)
    return np.asarray(np.maximum(np.maximum(gap[..., 0], gap[..., 1]), gap[..., 2]))


def chroma(pixels: np.ndarray) -> np.ndarray:
    return contrast(pixels, np.roll(pixels, 1, -1))


def commonest(pixels: np.ndarray) -> tuple[np.ndarray, float]:
    """A colour, and its share."""
    colours, counts = np.unique(pixels.reshape(-1, 3).astype(np.int32) @ (65536, 256, 1), return_counts=True)
    code = int(colours[counts.argmax()])
    return np.array([code >> 16, code >> 8 & 255, code & 255], np.int16), counts.max() / counts.sum()


class Layout:
    def __init__(self, page: Image.Image) -> None:
        self.pixels = np.asarray(page).astype(np.int16)
        self.whole = Box(0, page.height, 0, page.width)
        rim = np.concatenate([self.pixels[0], self.pixels[-1], self.pixels[:, 0], self.pixels[:, -1]])
        self.paper = commonest(rim)[0]
        self.darkness = contrast(self.pixels, self.paper)
        self.is_grey = chroma(self.pixels) < _GREY
        self._tallest_type = max(16, min(round(0.09 * min(page.size)), round(0.045 * max(page.size))))

    @cached_property
    def panels(self) -> list[Box]:
        """Axes, images and colour bars, in reading order. The whole page where it has none."""
        # Closing bridges the white grid of a tinted panel or a heat map.
        tint = ndimage.maximum_filter((self.darkness > _INK) & (self.darkness < 45), 5)
        colour = ndimage.maximum_filter(ndimage.minimum_filter(~self.is_grey, 5), 9)
        drawn = (self.darkness > _INK) | ndimage.minimum_filter(tint, 7) | ndimage.minimum_filter(colour, 5)
        large = [
            box
            for box in boxes_of(drawn)[1]
            if max(box.height, box.width) > 2.5 * self._tallest_type and min(box.height, box.width) > 5
        ]
        panels: list[Box] = []
        for box in sorted(large, key=lambda box: -box.size)[:400]:
            if not any(panel.holds(box) for panel in panels) and (frame := self._frame(box, drawn)):
                panels.append(frame)
        rows: list[list[Box]] = []
        for panel in sorted(panels, key=lambda box: box.middle[0]):
            if not rows or panel.middle[0] - rows[-1][0].middle[0] > rows[-1][0].height / 4:
                rows.append([])
            rows[-1].append(panel)
        panels = [panel for row in rows for panel in sorted(row, key=lambda box: box.left)]
        # A plain block of colour is a bar, and so the page is the panel.
        blocks = (box for box in panels if self._is_block(box))
        return panels if panels and not any(blocks) else [self.whole]

    def _is_block(self, box: Box) -> bool:
        colour, share = commonest(self.pixels[box.area][::2, ::2])
        is_solid = share > 0.97 and contrast(colour, self.paper) > 60
        return bool(is_solid and (self.darkness[box.grown(-1).area] > 60).all())

    @staticmethod
    def _frame(box: Box, drawn: np.ndarray) -> Box | None:
        """The box less its ticks, if straight lines span it both ways."""
        inside = drawn[box.area]
        rows, columns = np.flatnonzero(inside.mean(1) > 0.7), np.flatnonzero(inside.mean(0) > 0.7)
        # A colour bar is so narrow that its ticks would hide its ends.
        if len(columns) > 3 and box.width < box.height / 4:
            rows = np.flatnonzero(inside[:, columns].mean(1) > 0.7)
            box, inside = box._replace(right=box.left + int(columns[-1]) + 1), inside[:, : columns[-1] + 1]
        if not len(rows) or not len(columns):
            return None
        ys, xs = np.flatnonzero(inside[:, columns[0]]), np.flatnonzero(inside[rows[-1]])
        top = rows[0] if rows[0] < 0.12 * box.height else ys[0]
        right = columns[-1] if columns[-1] > min(0.88 * box.width, box.width - 12) else xs[-1]
        bottom = rows[-1] if rows[-1] > min(0.75 * box.height, box.height - 12) else ys[-1]
        left = columns[0] if columns[0] < max(0.25 * box.width, 12) else xs[0]
        frame = Box(*map(int, (box.top + top, box.top + bottom + 1, box.left + left, box.left + right + 1)))
        if frame.height < 0.7 * box.height - 12:  # Bars on a baseline, of which the first is no frame.
            frame = frame._replace(top=box.top)
        is_ruled = min(drawn[frame.area].mean(1).max(), drawn[frame.area].mean(0).max()) > 0.97
        return (
            frame if min(frame.height, frame.width) > 3 and is_ruled and _has_straight_side(inside) else None
        )

    @property
    def has_axes(self) -> bool:
        return self.panels != [self.whole]

    @cached_property
    def words(self) -> list[Box]:
        """Runs of small, dark, grey shapes. Among the data, a run must also look like type."""
        labels, parts = boxes_of((self.darkness > _DARK) & self.is_grey)
        tallest = self._tallest_type
        is_small = np.array([False, *(p.height <= tallest and p.width <= 6 * tallest for p in parts)])
        for number, part in enumerate(parts[:5000], 1):  # Some styles set a tick just apart from its panel.
            if min(part.height, part.width) <= 2 and not self.is_inside(part):
                is_small[number] &= not any(
                    panel.grown(2 + max(part.height, part.width) // 2).holds(part) for panel in self.panels
                )
        glyphs = is_small[labels]
        if self.has_axes:
            for panel in self.panels:  # Ticks, and what is left of a frame.
                inner = glyphs[panel.grown(-2).area].copy()
                glyphs[panel.grown(1).area] = False
                glyphs[panel.grown(-2).area] = inner
        heights = [
            part.height for part, small in zip(parts, is_small[1:], strict=True) if small and part.height > 4
        ]
        gap = max(2, round(0.33 * float(np.percentile(heights, 70)))) if heights else 2
        words = []
        labels, runs = boxes_of(ndimage.maximum_filter1d(glyphs, 2 * gap + 1, axis=1))
        for number, run in enumerate(runs[:5000], 1):
            shape = glyphs[run.area] & (labels[run.area] == number)
            if 4 < run.height <= 1.5 * tallest and (tight := extent(shape)):
                word = Box(run.top, run.bottom, run.left + tight.left, run.left + tight.right)
                if not self.is_inside(word) or _looks_like_type(shape[tight.area]):
                    words.append(word)
        return words

    def is_inside(self, word: Box) -> bool:
        return any(panel.holds(word) for panel in self.panels)

    def tick_labels(self, panel: Box, axis: int) -> list[Box]:
        """The words along a panel: for axis 0 at its left or else its right, for axis 1 below it."""
        outside = [word for word in self.words if not self.is_inside(word) and word.width > 1]
        if axis:
            beside = [w for w in outside if panel.left - 4 <= w.middle[1] <= panel.right + 4]
            sides = [[(w.top - panel.bottom, w) for w in beside]]
        else:
            beside = [w for w in outside if panel.top - 4 <= w.middle[0] <= panel.bottom + 4]
            sides = [[(panel.left - w.right, w) for w in beside], [(w.left - panel.right, w) for w in beside]]
        for side in sides:
            near = [(gap, word) for gap, word in side if 0 <= gap <= 1.6 * word.height + 4]
            nearest = min((gap for gap, _ in near), default=0)
            labels = [word for gap, word in near if gap <= nearest + 0.6 * word.height]
            if len(labels) > 1 or (labels and axis):
                return sorted(labels, key=lambda word: word.middle[axis])
        return []


def _has_straight_side(drawn: np.ndarray) -> bool:
    """A frame has one; a disc or a cluster of points has none."""
    return all(np.abs(np.diff(drawn.mean(axis), prepend=0, append=0)).max() > 0.45 for axis in (0, 1))


def _looks_like_type(shape: np.ndarray) -> bool:
    """Thin strokes along one baseline, unlike a cluster of dots, a dash or a piece of a curve."""
    height, width = shape.shape
    if width < 1.3 * height or not 0.14 < shape.mean() < 0.68:
        return False
    strokes = (shape[:, 1:] & ~shape[:, :-1]).sum(1)
    return bool(strokes.max() >= max(2, 0.8 * width / height) and shape.mean(1).max() > 0.3)
