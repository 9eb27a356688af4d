"""Lays the data of one panel over those of another: lines, points, bars and fields of colour."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from reprolens.comparison.pictures.layout import Box, Layout, boxes_of, chroma, commonest, contrast, extent

_MARK, _FIRM = 40, 120
_FLAT = 12
_LONGEST_SIDE = 700


class Overlay(NamedTuple):
    stray: float
    """The share of the marks that have no counterpart."""
    strays: int
    """The same, in pixels."""
    far: int
    """Pixels that lie far from any counterpart."""
    plain: int
    """Those of them that are plainly data, and no scrap of a legend or label."""
    distance: float
    """The mean distance to a counterpart, as a share of the panel."""
    hidden: float = 0.0
    """The share of the marks that lie under words or legends, and were not compared."""
    recoloured: bool = False
    """A field of colour has another palette, so that its values cannot be compared."""
    texture: float = 1.0
    """How alike the crowded parts are, up to 1. There every mark has a neighbour, whatever the data."""


class Marks:
    """A panel without its frame, ticks, grid and words."""

    def __init__(self, layout: Layout, panel: Box) -> None:
        self.layout, self.panel = layout, panel
        self.pixels, self.is_grey = layout.pixels[panel.area], layout.is_grey[panel.area]
        ground, share = commonest(self.pixels[::3, ::3])
        self.ground = ground if share > 0.15 and contrast(ground, layout.paper) < 45 else layout.paper
        self.strength = np.minimum(contrast(self.pixels, self.ground), layout.darkness[panel.area])
        # A faint band is data too, where it is coloured.
        is_tinted = (self.strength > 15) & (chroma(self.pixels) > chroma(self.ground) + 12)
        self.mask = (self.strength > _MARK) | is_tinted
        self.is_field = ndimage.minimum_filter(self.mask, 3).mean() > 0.7
        self.ink = self.mask
        """What may answer to the other picture's marks: these marks, also where a grid crosses them."""
        thin_grey = self.mask & self.is_grey & ~is_tinted
        thin_grey &= ~ndimage.maximum_filter(ndimage.minimum_filter(self.mask, 5), 7)
        if not self.is_field:
            self.mask = self.mask & ~self._rules(thin_grey)
            self.ink = ndimage.maximum_filter(self.mask, 9) & (self.strength > 15)
            rim = self._rim
            for side in np.s_[:rim], np.s_[-rim:], np.s_[:, :rim], np.s_[:, -rim:]:
                self.ink[side] |= self.strength[side] > _FIRM
        self.covered = self._under_words()
        self.faint = thin_grey & (ndimage.maximum_filter(self.strength, 3) < _FIRM)
        """Such as the frame of a legend, which one library draws and another does not."""
        if (self.mask & ~self.faint & ~self.covered).sum() < 0.3 * (self.mask & ~self.covered).sum():
            self.faint[:] = False

    @property
    def _rim(self) -> int:
        """As far as a tick may reach in from the frame."""
        return max(2, round(0.018 * max(self.mask.shape)))

    def _rules(self, thin_grey: np.ndarray) -> np.ndarray:
        rules = np.zeros_like(thin_grey)
        for lines, found, strength in (
            (thin_grey, rules, self.strength),
            (thin_grey.T, rules.T, self.strength.T),
        ):
            eighths = np.array(
                [part.mean(1) for part in np.array_split(lines, min(8, lines.shape[1]), axis=1)]
            )
            spans = np.sort(eighths, 0)[min(2, len(eighths) - 1)] > 0.12
            is_faint = (strength * lines).sum(1) < _FIRM * lines.sum(1)
            # One dark line is data. Several, or faint ones, are a grid.
            found[spans if ndimage.label(spans[4:-4])[1] > 2 else spans & is_faint] = True
            if self.layout.has_axes:
                found[: self._rim] = found[-self._rim :] = True
        rules &= thin_grey
        if self.layout.has_axes:
            edge = 2 + max(rules.shape) // 400
            rules[:edge] = rules[-edge:] = rules[:, :edge] = rules[:, -edge:] = True
        return rules

    def _under_words(self) -> np.ndarray:
        """A legend has its samples to the left of its words, and its frame around them."""
        top, _, left, _ = self.panel
        zones = np.zeros_like(self.mask)
        words = [word for word in self.layout.words if self.panel.holds(word)]
        size = round(float(np.median([word.height for word in words]))) if words else 0
        for word in words:
            zone = Box(word.top - top, word.bottom - top, word.left - left - 4 * size, word.right - left)
            zones[zone.grown(size).area] = True
        covered = zones.copy()
        lines = self.is_grey & (self.strength > 18)
        lines[:3] = lines[-3:] = lines[:, :3] = lines[:, -3:] = False
        edges = np.zeros_like(lines)
        for axis in (0, 1) if words else ():
            edges |= ndimage.maximum_filter1d(ndimage.minimum_filter1d(lines, size, axis), 2 * size, axis)
        for box in boxes_of(edges)[1]:
            on_page = Box(box.top + top, box.bottom + top, box.left + left, box.right + left)
            if (
                box.size < 0.4 * zones.size
                and any(map(on_page.holds, words))
                and zones[box.area].mean() > 0.3
            ):
                covered[box.grown(2).area] = True
        for zone in boxes_of(zones)[1]:
            if zones[zone.area].mean() > 0.6:
                covered[zone.area] = True
                covered[zone.grown(size).area] |= (self.is_grey & self.mask)[zone.grown(size).area]
        return np.asarray(covered)

    @property
    def extent(self) -> Box | None:
        """Through the middle of its outermost strokes, which another style draws thicker."""
        shown = self.mask & ~self.covered & ~self.faint
        box = extent(shown)
        inset = round(_half_stroke(shown)) if _half_stroke(shown) < 6 else 0
        return box.grown(-inset) if box and min(box.height, box.width) > 2 * inset + 10 else None

    @property
    def stroke(self) -> float:
        return min(_half_stroke(self.mask & ~self.covered), 3)

    @property
    def all(self) -> Box:
        return Box(0, self.panel.height, 0, self.panel.width)


def overlay(old: Marks, new: Marks, views: tuple[Box, Box], *, exact: bool, same_palette: bool) -> Overlay:
    """`views` are the parts of the two panels that are laid over each other. They may reach outside."""
    height, width = min(view.height for view in views), min(view.width for view in views)
    shrink = 1 if exact else min(1, _LONGEST_SIDE / max(height, width))
    size = max(1, round(width * shrink)), max(1, round(height * shrink))

    def both(layer: Callable[[Marks], np.ndarray]) -> list[np.ndarray]:
        return [_resized(layer(marks), view, size) for marks, view in zip((old, new), views, strict=True)]

    masks = both(lambda marks: marks.mask if exact else marks.mask & ~marks.faint)
    compared = ~np.logical_or(*both(lambda marks: marks.covered))
    shown = [mask & compared for mask in masks]
    total, count = (sum(int(mask.sum()) for mask in pair) for pair in (masks, shown))
    if not count:
        return Overlay(0, 0, 0, 0, 0, hidden=float(total > 0))
    widths = [min(_half_stroke(mask), 5) for mask in shown]
    reach = (1.0 if exact else max(2.0, 0.006 * max(size))) + 2.5 * abs(widths[0] - widths[1])
    gaps = [
        mask * (ndimage.distance_transform_edt(~other) if other.any() else max(size))
        for mask, other in zip(shown, both(lambda marks: marks.ink)[::-1], strict=True)
    ]
    strays, far = (sum(int((gap > limit).sum()) for gap in gaps) for limit in (reach + 0.01, 2 * reach))
    coloured = both(lambda marks: marks.mask & ~marks.is_grey)
    in_colour = sum(int(((gap > 2 * reach) & mask).sum()) for gap, mask in zip(gaps, coloured, strict=True))
    is_grey_data = far > 0.7 * max(size) or sum(int(mask.sum()) for mask in coloured) < 0.5 * total
    colours, shared = both(lambda marks: marks.pixels), shown[0] & shown[1]
    if same_palette:
        shaded = _other_shades(colours, shared, round(reach) + (not exact), 60 if exact else 255)
        unlike = shaded + _other_hues(colours, [mask & compared for mask in coloured], round(2 * reach))
    else:
        unlike = shaded = _regrouped(colours, shared)
    recoloured = not same_palette and new.is_field and not _keep_their_order(colours, shared)
    distance = sum(float(gap.sum()) for gap in gaps) / count / max(size) + 0.1 * unlike / count
    strays += 0 if recoloured else unlike
    texture = _texture(colours, shown, round(reach))
    distance += 0.02 * (1 - texture)
    plain = (far if is_grey_data else in_colour) + (
        shaded if shaded > 0.008 * count and not recoloured else 0
    )
    return Overlay(strays / count, strays, far, plain, distance, 1 - count / total, recoloured, texture)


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


def _resized(layer: np.ndarray, view: Box, size: tuple[int, int]) -> np.ndarray:
    """A mask, in which thin strokes survive, or colours."""
    picture = Image.fromarray(layer.astype(np.uint8) * (255 if layer.ndim == 2 else 1))
    small = np.asarray(
        picture.crop((view.left, view.top, view.right, view.bottom)).resize(size, Image.Resampling.BOX)
    )
    return small > 25 if layer.ndim == 2 else small.astype(np.int16)


def _half_stroke(mask: np.ndarray) -> float:
    outline = (mask[1:] != mask[:-1]).sum() + (mask[:, 1:] != mask[:, :-1]).sum()
    return float(mask.sum() / max(outline, 1))


def _range(pixels: np.ndarray, reach: int) -> tuple[np.ndarray, np.ndarray]:
    window = (2 * reach + 1, 2 * reach + 1, 1)
    return ndimage.minimum_filter(pixels, window), ndimage.maximum_filter(pixels, window)


def _other_shades(colours: list[np.ndarray], shared: np.ndarray, reach: int, uneven: int) -> int:
    """Pixels whose colour the other picture has nowhere near. Outside flat areas, `uneven` is allowed."""
    shared = ndimage.minimum_filter(shared, 5)
    ranges = [_range(pixels, reach) for pixels in colours]
    return sum(
        int(
            (
                shared
                & (contrast(pixels, pixels.clip(*other)) > np.where(contrast(*own) < _FLAT, _FLAT, uneven))
            ).sum()
        )
        for pixels, own, other in zip(colours, ranges, ranges[::-1], strict=True)
    )


def _other_hues(colours: list[np.ndarray], coloured: list[np.ndarray], reach: int) -> int:
    """Coloured pixels near which the other picture has only other hues. Smoothing leaves a hue as it is."""
    hues = []
    for pixels, mask in zip(colours, coloured, strict=True):
        shades = np.asarray(Image.fromarray(pixels.astype(np.uint8)).convert("HSV"))[..., 0]
        hues.append(np.where(mask & (chroma(pixels) > 30), shades.astype(np.int16) * 12 // 256, -1))
    unlike = 0
    for own, other in (hues, hues[::-1]):
        has_colour = ndimage.maximum_filter(other >= 0, reach + 1)
        for hue in np.unique(own[own >= 0]):
            similar = (other >= 0) & ((other - hue + 1) % 12 <= 2)
            unlike += int(((own == hue) & has_colour & ~ndimage.maximum_filter(similar, 2 * reach + 1)).sum())
    return unlike


def _texture(colours: list[np.ndarray], masks: list[np.ndarray], reach: int) -> float:
    """The correlation of fine detail, where both pictures are crowded with as much of it."""
    crowded = np.logical_and(*(ndimage.maximum_filter(mask, 2 * reach + 1) for mask in masks))
    crowded = ndimage.minimum_filter(crowded, 6 * reach + 3)
    if crowded.mean() < 0.02:
        return 1.0
    details = []
    for pixels in colours:
        blurred = ndimage.gaussian_filter(pixels @ np.array([0.3, 0.6, 0.1], np.float32), reach / 2)
        details.append((blurred - ndimage.uniform_filter(blurred, 6 * reach + 1))[crowded])
    low, high = sorted(float(detail.std()) for detail in details)
    return float(abs(np.corrcoef(details)[0, 1])) if low > max(2.5, high / 2.5) else 1.0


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
