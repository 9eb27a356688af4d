"""Judges whether two pictures show the same data."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image
from scipy import ndimage

from reprolens.comparison.pictures.axes import AxisPair, Span
from reprolens.comparison.pictures.digits import glyphs_of, read_word
from reprolens.comparison.pictures.layout import Box, Layout, contrast
from reprolens.comparison.pictures.marks import Marks, Overlay, have_one_palette, overlay
from reprolens.comparison.pictures.raster import pages_of, preview
from reprolens.comparison.tally import Finding
from reprolens.model.results import OutputStatus, Pictures

_SEVERITY: tuple[OutputStatus, ...] = ("same", "close", "not_checked", "differs")
_FAINT = 10
_MAX_RERUNS = 3


class _Judgement(NamedTuple):
    status: OutputStatus
    detail: str = ""
    distance: float = 0.0


_RESTYLED = _Judgement("close", "It shows the same data, drawn a little differently.")
_UNSURE = _Judgement("not_checked", "Parts of it differ, which may be style or data.")
_Views = tuple[Box, Box]


def compare_pictures(shipped: bytes, runs: Sequence[bytes]) -> Finding:
    """`runs` holds what the first run drew, and then its reruns."""
    if shipped == runs[0]:
        small = preview(pages_of(shipped)[0])
        return Finding(status="same", kind="figure", pictures=Pictures(small, small))
    old, new = pages_of(shipped), pages_of(runs[0])
    judged, page = _judge_pages(old, new)
    if judged.status in ("differs", "not_checked"):
        others = list({*runs[1:]} - {runs[0]})[:_MAX_RERUNS]
        judged = _beside_reruns(judged, [_judge_pages(pages_of(data), new)[0] for data in others])
    return Finding(
        status=judged.status,
        detail=f"Page {page + 1}: {judged.detail}" if len(new) > 1 and judged.detail else judged.detail,
        kind="figure",
        pictures=Pictures(preview(old[page]), preview(new[page])),
    )


def _beside_reruns(judged: _Judgement, reruns: list[_Judgement]) -> _Judgement:
    spread = [rerun.distance for rerun in reruns if rerun.status in ("differs", "not_checked")]
    if not spread or judged.distance > 5 * max(spread) + 0.01:
        return judged
    if 0 < judged.distance <= 1.5 * max(spread):
        return _Judgement("close", "It differs no more than our own reruns do.")
    return _Judgement("not_checked", "It varies from run to run, and too few runs were made to tell.")


def _worst(judgements: Sequence[_Judgement]) -> _Judgement:
    worst = max(judgements, key=lambda judged: _SEVERITY.index(judged.status))
    return worst._replace(distance=max(judged.distance for judged in judgements))


def _judge_pages(old: list[Image.Image], new: list[Image.Image]) -> tuple[_Judgement, int]:
    if len(old) != len(new):
        return _Judgement("differs", f"It has {len(new)} pages, where {len(old)} were shipped.", 1), 0
    pages = []
    for before, after in zip(old, new, strict=True):
        is_same = before.size == after.size and before.tobytes() == after.tobytes()
        pages.append(_Judgement("same") if is_same else _Pair(Layout(before), Layout(after)).judge())
    worst = _worst(pages)
    return worst, [judged.status for judged in pages].index(worst.status)


class _Pair:
    def __init__(self, old: Layout, new: Layout) -> None:
        self._old, self._new = old, new
        self._changed = contrast(old.pixels, new.pixels) > _FAINT if old.whole == new.whole else None
        self._same_palette = have_one_palette(old, new)

    def judge(self) -> _Judgement:
        old, new = self._old, self._new
        if self._changed is not None and not self._changed.any():
            return _RESTYLED
        blank = [not (layout.darkness > _FAINT).any() for layout in (old, new)]
        if any(blank):
            said = "It is blank." if blank[1] else "The shipped one is blank."
            return _Judgement("differs" if blank[1] else "not_checked", said, 1)
        self._rewritten = [word for word in new.words if self._is_changed(word)]
        # Where type is set pixel for pixel alike, one library drew both, and the least change is in the data.
        self._exact = self._changed is not None and len(self._rewritten) <= 0.7 * len(new.words)
        self._same_type = self._exact or self._share_type()
        if pairs := self._paired_panels():
            judged = [self._judge_panel(*pair) for pair in pairs]
            for side, layout in enumerate((old, new)):
                unpaired = set(layout.panels) - {pair[side] for pair in pairs}
                if any(len(layout.tick_labels(panel, axis)) > 1 for panel in unpaired for axis in (0, 1)):
                    judged.append(_Judgement("not_checked", "It is laid out in another way."))
            return _worst([*judged, self._judge_words(), self._judge_margins(pairs), self._judge_rest(pairs)])
        judged = [self._judge_panel(old.whole, new.whole)]
        if judged[0].status == "differs" and not self._exact:
            return _Judgement("not_checked", "It is laid out in another way.", judged[0].distance)
        return _worst([*judged, self._judge_words()])

    def _paired_panels(self) -> list[tuple[Box, Box]]:
        """A legend's frame or a colour bar may be taken for a panel in only one of the two."""
        if self._old.has_axes and self._new.has_axes:
            for least in (0, 0.05, 0.25):
                old, new = (
                    [box for box in panels if box.size > least * max(other.size for other in panels)]
                    for panels in (self._old.panels, self._new.panels)
                )
                shapes = (a.height * b.width / (a.width * b.height) for a, b in zip(old, new, strict=False))
                if len(old) == len(new) and all(0.4 < shape < 2.5 for shape in shapes):
                    return list(zip(old, new, strict=True))
        return [] if self._old.has_axes or self._new.has_axes else [(self._old.whole, self._new.whole)]

    def _is_changed(self, word: Box) -> bool:
        return self._changed is None or bool(self._changed[word.area].any())

    def _share_type(self) -> bool:
        """Whether the two have many glyphs in common, wherever they stand."""
        shapes = [
            [g for word in layout.words[:60] for g in glyphs_of(layout, word) if not isinstance(g, str)]
            for layout in (self._old, self._new)
        ]
        return all(shapes) and float(np.median((np.array(shapes[0]) @ np.array(shapes[1]).T).max(0))) > 0.995

    def _judge_panel(self, before: Box, after: Box) -> _Judgement:
        if before == after and not self._is_changed(after.grown(max(after.height, after.width) // 4 + 40)):
            return _RESTYLED
        old, new = Marks(self._old, before), Marks(self._new, after)
        axes = [AxisPair(old, new, axis) for axis in (0, 1)]
        exact = self._same_type and old.all == new.all and abs(old.stroke - new.stroke) < 0.4
        views = old.all, new.all
        fit = overlay(old, new, views, exact=exact, same_palette=self._same_palette)
        # Another style leaves other margins around the data. With no axes, the page is all that places them.
        is_placed = self._exact or (exact and not old.layout.has_axes)
        for others in () if is_placed else _other_views(old, new, axes):
            if fit.strays < 4 if exact else _fits(fit):
                break
            closer = overlay(old, new, others, exact=False, same_palette=self._same_palette)
            if _fits(closer) if exact else closer.stray < fit.stray:
                fit, views, exact = closer, others, False
        if (judged := self._judge_fit(fit, exact)).status == "differs" and not self._same_type:
            is_aligned = (
                all(axis.common_spans() or not any(axis.labels) for axis in axes) or self._same_palette
            )
            if not is_aligned and fit.stray < 0.3:
                judged = _UNSURE._replace(distance=fit.distance)
        return _worst(
            [judged, *(self._judge_axis(axes[n], n, views, (old.all, new.all), exact) for n in (0, 1))]
        )

    def _judge_fit(self, fit: Overlay, exact: bool) -> _Judgement:
        if exact:
            differs = (
                fit.strays >= 4 if self._exact and self._new.words else fit.plain > 5 or fit.stray > 0.01
            )
        elif self._same_palette:
            differs = fit.plain > 30 or (fit.stray > 0.06 and fit.far == fit.plain)
        else:
            differs = fit.stray > 0.15 or fit.plain > max(60, 0.3 * fit.strays)
        if differs or fit.texture < (0.8 if exact else 0.3):
            return _Judgement("differs", "It shows other data.", fit.distance)
        if fit.recoloured:
            return _Judgement(
                "not_checked", "Its colours are others, which may be style or data.", fit.distance
            )
        is_unsure = not exact and (not _fits(fit) or fit.hidden > 0.6)
        return (_UNSURE if is_unsure else _RESTYLED)._replace(distance=fit.distance)

    def _judge_axis(
        self, pair: AxisPair, axis: int, views: _Views, panels: _Views, exact: bool
    ) -> _Judgement:
        spans = _span(views[0], axis), _span(views[1], axis)
        if (
            self._exact
            and pair.labels[0] == pair.labels[1]
            and not any(map(self._is_changed, pair.labels[1]))
        ):
            return _RESTYLED
        rescaled = _Judgement(
            "differs", f"Its {('vertical', 'horizontal')[axis]} axis has other values.", 0.05
        )
        unread = _Judgement("not_checked", "Its axes are marked in another way, and could not be read.")
        marking = pair.marking(spans, 0.97 if self._exact else 0.9)
        if marking == "alike" and not self._exact:
            return _RESTYLED
        if (error := pair.error(spans)) is not None:
            is_near = error < 0.015 + 3 / min(map(np.ptp, spans))
            return _RESTYLED if is_near else rescaled._replace(distance=min(error, 10) / 4)
        if marking == "none":
            shares = [np.ptp(span) / _span(panel, axis)[1] for span, panel in zip(spans, panels, strict=True)]
            return (
                unread
                if self._exact or (any(pair.labels) and abs(shares[0] - shares[1]) > 0.12)
                else _RESTYLED
            )
        if exact and marking != "alike":
            return rescaled
        return _RESTYLED if pair.marking(spans, 0.8 if self._same_type else 0.6) == "alike" else unread

    def _judge_words(self) -> _Judgement:
        """Numbers that are written among the data, or in a title."""
        if self._exact and not self._rewritten:
            return _RESTYLED
        numbers = []
        for layout in (self._old, self._new):
            ticks = {
                word for panel in layout.panels for axis in (0, 1) for word in layout.tick_labels(panel, axis)
            }
            words = [word for word in layout.words[:300] if word not in ticks and self._is_changed(word)]
            text = " ".join(read_word(layout, word) for word in words)
            numbers.append(
                sorted(re.findall(r"(?<!\S)[\d.]+(?!\S)|\d\.\d+" if self._exact else r"\d\.\d\d+", text))
            )
        if numbers[0] != numbers[1] and all(numbers):
            if self._same_type:
                return _Judgement("differs", "A number that is written in it has changed.", 0.01)
            if len(numbers[0]) == len(numbers[1]):
                return _Judgement("not_checked", "A number that is written in it may have changed.")
        if self._exact and any(map(self._new.is_inside, self._rewritten)):
            return _Judgement("not_checked", "Something changed in or under its legend or labels.")
        return _RESTYLED

    def _judge_rest(self, pairs: list[_Views]) -> _Judgement:
        """Where one library drew both, only words may change outside the panels that stayed in place."""
        if not self._exact or not self._old.has_axes:
            return _RESTYLED
        changed = contrast(self._old.pixels, self._new.pixels) > 100
        for box in (*self._old.words, *self._new.words):
            changed[box.grown(box.height).area] = False
        for before, after in pairs:
            if max(abs(a - b) for a, b in zip(before, after, strict=True)) <= 2:
                changed[after.grown(12).area] = False
        if ndimage.minimum_filter(changed, 3).sum() > 10:
            return _Judgement("differs", "It shows other data.", float(changed.mean()))
        return _RESTYLED

    def _judge_margins(self, pairs: list[_Views]) -> _Judgement:
        """Data may lie outside every panel, as in a pie chart beside a plot."""
        outside = []
        for side, layout in enumerate((self._old, self._new)):
            coloured = ~layout.is_grey
            for pair in pairs:
                coloured[pair[side].grown(4).area] = False
            outside.append(coloured)
        if min(int(mask.sum()) for mask in outside) < 0.004 * outside[1].size:
            return _RESTYLED
        old, new = Marks(self._old, self._old.whole), Marks(self._new, self._new.whole)
        old.mask, new.mask = old.ink, new.ink = outside
        views = old.extent or old.all, new.extent or new.all
        exact = self._exact and views[0] == views[1]
        judged = self._judge_fit(
            overlay(old, new, views, exact=exact, same_palette=self._same_palette), exact
        )
        if judged.status == "differs" and not self._same_type:
            return _Judgement("not_checked", "What lies outside its axes differs.", judged.distance)
        return judged


def _span(view: Box, axis: int) -> Span:
    return view[2 * axis], view[2 * axis + 1]


def _other_views(old: Marks, new: Marks, axes: list[AxisPair]) -> Iterator[_Views]:
    """Ways to align two panels along each axis: by its values, the data's extent or the frame."""
    frames, extents = (old.all, new.all), (old.extent or old.all, new.extent or new.all)
    ways = [
        [axes[axis].common_spans(), *((_span(a, axis), _span(b, axis)) for a, b in (extents, frames))]
        for axis in (0, 1)
    ]
    tried = {frames}
    for down, across in ((0, 0), (1, 1), (0, 1), (1, 0), (0, 2), (2, 1), (1, 2)):
        if (rows := ways[0][down]) and (columns := ways[1][across]):
            views = Box(*rows[0], *columns[0]), Box(*rows[1], *columns[1])
            if views not in tried and len(tried) < 5:
                tried.add(views)
                yield views


def _fits(fit: Overlay) -> bool:
    return fit.texture > 0.75 and fit.stray < 0.006 and fit.plain < 5 and fit.far < 60
