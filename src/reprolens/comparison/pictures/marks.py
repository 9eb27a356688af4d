"""Lays the data of one panel over those of another: lines, points, bars and fields of colour."""

from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from reprolens.comparison.pictures.layout import Box, Layout, chroma, commonest, contrast, extent

_MARK = 40
_FLAT = 12
_LONGEST_SIDE = 700


class Overlay(NamedTuple):
    stray: float
    """The share of the marks that have no counterpart."""
    strays: int
    """The same, in pixels."""
    far: int
    """Pixels that lie far from any counterpart."""
    distance: float
    """The mean distance to a counterpart, as a share of the panel."""
    hidden: float = 0.0
    """The share of the marks that lie under words or legends, and were not compared."""
    recoloured: bool = False
    """A field of colour has another palette, so that its values cannot be compared."""


class Marks:
    """A panel without its frame, ticks, grid and words."""

    def __init__(self, layout: Layout, panel: Box) -> None:
        self.layout, self.panel = layout, panel
        self.pixels = layout.pixels[panel.area]
        self.ground, share = commonest(self.pixels[::3, ::3])
        is_tint = share > 0.15 and contrast(self.ground, layout.paper) < 45
        self.ground = self.ground if is_tint else layout.paper
        self.strength = np.minimum(contrast(self.pixels, self.ground), layout.darkness[panel.area])
        self.mask = self.strength > _MARK
        # A faint band is data too, where it is coloured.
        self.mask |= (self.strength > 15) & (chroma(self.pixels) > chroma(self.ground) + 12)
        self.is_field = ndimage.minimum_filter(self.mask, 3).mean() > 0.7
        self.covered = np.zeros_like(self.mask)
        if not self.is_field:
            self._remove_rules()
        self._cover_words()

    def _remove_rules(self) -> None:
        grey = self.mask & self.layout.is_grey[self.panel.area]
        thick = ndimage.maximum_filter(ndimage.minimum_filter(grey, 5), 7)
        rules = np.zeros_like(grey)
        for lines, found, strength in (
            (grey & ~thick, rules, self.strength),
            ((grey & ~thick).T, rules.T, self.strength.T),
        ):
            eighths = np.array(
                [part.mean(1) for part in np.array_split(lines, min(8, lines.shape[1]), axis=1)]
            )
            spans = np.sort(eighths, 0)[min(2, len(eighths) - 1)] > 0.12
            is_faint = (strength * lines).sum(1) < 130 * lines.sum(1)
            # One dark line is data. Several, or faint ones, are a grid.
            rows = spans if ndimage.label(spans[4:-4])[1] > 2 else spans & is_faint
            if self.layout.has_axes:
                rim = max(2, round(0.018 * max(grey.shape)))
                found[:rim] = found[-rim:] = True
            found[ndimage.maximum_filter1d(rows, 3)] = True
        self.mask &= ~(rules & grey & ~thick)
        if self.layout.has_axes:
            self.mask[:2] = self.mask[-2:] = self.mask[:, :2] = self.mask[:, -2:] = False

    def _cover_words(self) -> None:
        top, _, left, _ = self.panel
        for word in self.layout.words:
            if self.panel.holds(word):
                size = word.height
                # A legend has its samples to the left, and its frame around.
                zone = Box(word.top - top, word.bottom - top, word.left - left - 4 * size, word.right - left)
                self.covered[zone.grown(size).area] = True

    @property
    def extent(self) -> Box | None:
        return extent(self.mask & ~self.covered)

    @property
    def all(self) -> Box:
        return Box(0, self.panel.height, 0, self.panel.width)


def overlay(old: Marks, new: Marks, views: tuple[Box, Box], *, exact: bool, same_palette: bool) -> Overlay:
    """`views` are the parts of the two panels that are laid over each other."""
    height, width = min(view.height for view in views), min(view.width for view in views)
    shrink = 1 if exact else min(1, _LONGEST_SIDE / max(height, width))
    size = max(1, round(width * shrink)), max(1, round(height * shrink))
    pairs = list(zip((old, new), views, strict=True))
    masks = [_resized(marks.mask[view.area], size) for marks, view in pairs]
    compared = ~np.logical_or(*(_resized(marks.covered[view.area], size) for marks, view in pairs))
    total = sum(int(mask.sum()) for mask in masks)
    shown = [mask & compared for mask in masks]
    count = sum(int(mask.sum()) for mask in shown)
    if not count:
        return Overlay(0, 0, 0, 0, hidden=float(total > 0))
    widths = [min(_half_stroke(mask), 4) for mask in shown]
    reach = (1.0 if exact else max(2.0, 0.006 * max(size))) + 1.5 * abs(widths[0] - widths[1])
    gaps = [
        np.minimum(ndimage.distance_transform_edt(~other), max(size)) * mask
        if other.any()
        else mask * max(size)
        for mask, other in zip(shown, masks[::-1], strict=True)
    ]
    strays = sum(int((gap > reach + 0.01).sum()) for gap in gaps)
    far = sum(int((gap > 2.5 * reach).sum()) for gap in gaps)
    colours = [_resized_colours(marks.pixels[view.area], size) for marks, view in pairs]
    both = masks[0] & masks[1] & compared
    unlike = _other_colours(colours, both, round(reach)) if same_palette else _regrouped(colours, both)
    recoloured = not same_palette and new.is_field and not _keep_their_order(colours, both)
    distance = sum(float(gap.sum()) for gap in gaps) / count / max(size) + 0.1 * unlike / count
    strays += 0 if recoloured else unlike
    return Overlay(strays / count, strays, far, distance, 1 - count / total, recoloured)


def have_one_palette(old: Layout, new: Layout) -> bool:
    """Whether most of the coloured ink of each has a colour that the other uses too."""
    counts = []
    for layout in (old, new):
        coloured = layout.pixels[~layout.is_grey] // 24
        counts.append(np.bincount(coloured.astype(np.int32) @ (121, 11, 1), minlength=11**3))
    totals = [count.sum() for count in counts]
    if min(totals) < 20:
        return bool(max(totals) < 20)
    return all(
        one[other > one.sum() / 5000].sum() > 0.85 * one.sum() for one, other in (counts, counts[::-1])
    )


def _resized(mask: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    return np.asarray(Image.fromarray(mask.astype(np.float32)).resize(size, Image.Resampling.BOX)) > 0.1


def _resized_colours(pixels: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    picture = Image.fromarray(pixels.astype(np.uint8))
    return np.asarray(picture.resize(size, Image.Resampling.BOX)).astype(np.int16)


def _half_stroke(mask: np.ndarray) -> float:
    outline = (mask[1:] != mask[:-1]).sum() + (mask[:, 1:] != mask[:, :-1]).sum()
    return float(mask.sum() / max(outline, 1))


def _range(pixels: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
    window = (2 * reach + 1, 2 * reach + 1, 1)
    return ndimage.minimum_filter(pixels, window), ndimage.maximum_filter(pixels, window)


def _other_colours(colours: list[np.ndarray], both: np.ndarray, reach: int) -> int:
    """Pixels whose colour is found nowhere near in the other picture. Smoothing blurs all but flat areas."""
    ranges = [_range(pixels, reach) for pixels in colours]
    unlike = 0
    for pixels, own, (low, high) in zip(colours, ranges, ranges[::-1], strict=True):
        allowed = np.where(contrast(*own) < _FLAT, _FLAT, 85)
        unlike += int((both & (contrast(pixels, pixels.clip(low, high)) > allowed)).sum())
    return unlike


def _regrouped(colours: list[np.ndarray], both: np.ndarray) -> int:
    """Under another palette: pixels of flat areas that are alike in one picture and not in the other."""
    for pixels in colours:
        both = both & (contrast(*_range(pixels, 2)) < _FLAT)
    if not both.any():
        return 0
    unlike = []
    for one, other in (colours, colours[::-1]):
        groups = np.unique((one[both] // 8).astype(np.int32) @ (1024, 32, 1), return_inverse=True)[1]
        index = np.arange(groups.max() + 1)
        usual = np.stack([ndimage.median(channel, groups, index) for channel in other[both].T], 1)
        unlike.append(int((contrast(other[both], usual[groups]) > 60).sum()))
    return 2 * max(unlike)


def _keep_their_order(colours: list[np.ndarray], both: np.ndarray) -> bool:
    """Whether lightness rises or falls together, or so many colours pair off that it can be no chance."""
    one, other = (pixels[both][::7] for pixels in colours)
    if len(np.unique(one // 8, axis=0)) > 40:
        return True
    lightness = [pixels @ (0.3, 0.6, 0.1) for pixels in (one, other)]
    return bool(len(one) and min(map(np.std, lightness)) > 0 and abs(np.corrcoef(lightness)[0, 1]) > 0.98)
