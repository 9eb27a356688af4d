"""Judges whether two pictures show the same data."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from reprolens.comparison.pictures.digits import glyphs_of, likeness, read_word, scale_of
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


def compare_pictures(shipped: bytes, runs: Sequence[bytes]) -> Finding:
    """`runs` holds what the first run drew, and then its reruns."""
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
        self._rewritten = [word for word in new.words if self._is_changed(word)]
        # Where type is set pixel for pixel alike, one library drew both, and the least change is in the data.
        self._exact = self._changed is not None and len(self._rewritten) <= 0.7 * len(new.words)
        self._same_type = self._exact or self._share_type()
        if len(old.panels) == len(new.panels) and old.has_axes == new.has_axes:
            judged = [self._judge_panel(*pair) for pair in zip(old.panels, new.panels, strict=True)]
            return _worst([*judged, self._judge_words(), self._judge_margins()])
        judged = [self._judge_panel(old.whole, new.whole)]
        if judged[0].status == "differs" and not (self._exact or self._same_type):
            return _Judgement("not_checked", "It is laid out in another way.", judged[0].distance)
        return _worst([*judged, self._judge_words()])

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
        old, new = Marks(self._old, before), Marks(self._new, after)
        exact = self._exact and before == after
        views = old.all, new.all
        fit = overlay(old, new, views, exact=exact, same_palette=self._same_palette)
        # Another style leaves other margins around the data.
        if not exact and not _fits(fit) and (one := old.extent) and (other := new.extent):
            closer = overlay(old, new, (one, other), exact=False, same_palette=self._same_palette)
            if closer.stray < fit.stray:
                fit, views = closer, (one, other)
        axes = [self._judge_axis(old, new, views, axis, exact) for axis in (0, 1)]
        return _worst([self._judge_fit(fit, exact), *axes])

    def _judge_fit(self, fit: Overlay, exact: bool) -> _Judgement:
        if exact:
            differs = fit.strays >= 4
        elif self._same_palette:
            differs = fit.stray > 0.04 or fit.far > 25 or (self._same_type and not _fits(fit))
        else:
            differs = fit.stray > 0.12 or (fit.stray > 0.03 and fit.far > 0.4 * fit.strays)
        if differs:
            return _Judgement("differs", "It shows other data.", fit.distance)
        if fit.recoloured:
            return _Judgement(
                "not_checked", "Its colours are others, which may be style or data.", fit.distance
            )
        if not _fits(fit) or (fit.hidden > 0.6 and not exact):
            return _Judgement("not_checked", "Small parts differ, which may be style or data.", fit.distance)
        return _RESTYLED._replace(distance=fit.distance)

    def _judge_axis(
        self, old: Marks, new: Marks, views: tuple[Box, Box], axis: int, exact: bool
    ) -> _Judgement:
        """The same shape on another scale is other data."""
        labels = [marks.layout.tick_labels(marks.panel, axis) for marks in (old, new)]
        ends = [
            np.array(view[2 * axis : 2 * axis + 2]) + marks.panel[2 * axis]
            for marks, view in zip((old, new), views, strict=True)
        ]
        rescaled = _Judgement(
            "differs", f"Its {('vertical', 'horizontal')[axis]} axis has other values.", 0.05
        )
        unread = _Judgement("not_checked", "Its axes are marked in another way, and could not be read.")
        if not any(labels):
            shares = [
                np.ptp(end) / (m.panel.height, m.panel.width)[axis]
                for end, m in zip(ends, (old, new), strict=True)
            ]
            return unread if abs(shares[0] - shares[1]) > 0.12 else _RESTYLED
        if exact and labels[0] == labels[1] and not any(map(self._is_changed, labels[1])):
            return _RESTYLED
        places = [
            (np.array([label.middle[axis] for label in side]) - end[0]) / np.ptp(end)
            for side, end in zip(labels, ends, strict=True)
        ]
        alike = 0.0
        if len(places[0]) == len(places[1]) and np.abs(places[0] - places[1]).max() < 0.02:
            pairs = zip(*labels, strict=True)
            alike = min(likeness(glyphs_of(old.layout, a), glyphs_of(new.layout, b)) for a, b in pairs)
        if alike > 0.9 and not exact:
            return _RESTYLED
        scales = [scale_of(marks.layout, side, axis) for marks, side in zip((old, new), labels, strict=True)]
        if scales[0] and scales[1]:
            values = scales[0][0] * ends[0] + scales[0][1], scales[1][0] * ends[1] + scales[1][1]
            error = float(np.abs(values[0] - values[1]).max() / np.ptp(values[1]))
            if error < 0.015 + 3 / min(map(np.ptp, ends)):
                return _RESTYLED
            return rescaled._replace(distance=min(error, 10) / 4)
        if alike > (0.97 if exact else 0.62):
            return _RESTYLED
        return rescaled if self._same_type and all(labels) else unread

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

    def _judge_margins(self) -> _Judgement:
        """Data may lie outside every panel, as in a pie chart beside a plot."""
        outside = []
        for layout in (self._old, self._new):
            coloured = ~layout.is_grey
            for panel in layout.panels:
                coloured[panel.grown(4).area] = False
            outside.append(coloured)
        if min(int(mask.sum()) for mask in outside) < 0.004 * outside[1].size:
            return _RESTYLED
        old, new = Marks(self._old, self._old.whole), Marks(self._new, self._new.whole)
        old.mask, new.mask = outside
        views = old.extent or old.all, new.extent or new.all
        exact = self._exact and views[0] == views[1]
        judged = self._judge_fit(
            overlay(old, new, views, exact=exact, same_palette=self._same_palette), exact
        )
        if judged.status == "differs" and not self._same_type:
            return _Judgement("not_checked", "What lies outside its axes differs.", judged.distance)
        return judged


def _fits(fit: Overlay) -> bool:
    return fit.stray < 0.006 and fit.far < 5
