"""Reads the numbers in a figure, by matching each glyph with the digits of a few common typefaces."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pypdfium2
from PIL import Image
from scipy import ndimage

from reprolens.comparison.pictures.layout import Box, Layout, boxes_of, extent

_FACES = ("Helvetica", "Helvetica-Bold", "Times-Roman", "Courier", "Courier-Bold")
"""Every PDF renderer carries these."""
_HEIGHT = 32
_LIKE_A_DIGIT = 0.62


def glyphs_of(layout: Layout, word: Box) -> list[np.ndarray | str]:
    """From left to right: the shape of each tall glyph, and '.' or '-' for a small one."""
    crop = layout.darkness[word.grown(1).area].astype(np.float32)
    crop -= crop.min()
    scale = _HEIGHT / word.height
    size = max(1, round(crop.shape[1] * scale)), max(1, round(crop.shape[0] * scale))
    ink = np.asarray(Image.fromarray(crop).resize(size, Image.Resampling.BICUBIC)) / max(crop.max(), 1)
    mask = ink > 0.36
    glyphs: list[np.ndarray | str] = []
    for column in boxes_of(mask.any(0)[None])[1]:
        pieces = max(1, round(column.width / (0.8 * _HEIGHT)))  # Small digits run together.
        edges = np.linspace(column.left, column.right, pieces + 1).round().astype(int)
        for left, right in pairwise(edges):
            if not (box := extent(mask[:, left:right])):
                continue
            if box.height > 0.45 * _HEIGHT:
                glyphs.append(_shape(ink[:, left:right][box.area]))
            else:
                glyphs.append("." if box.middle[0] > 0.72 * len(mask) else "-")
    return glyphs


def read_word(layout: Layout, word: Box) -> str:
    """With '?' for what is no digit."""
    return "".join(glyph if isinstance(glyph, str) else _digit(glyph) for glyph in glyphs_of(layout, word))


def likeness(one: Sequence[np.ndarray | str], other: Sequence[np.ndarray | str]) -> float:
    """That of the least alike pair of glyphs in two words, up to 1."""
    shapes = [[glyph for glyph in word if not isinstance(glyph, str)] for word in (one, other)]
    if len(shapes[0]) != len(shapes[1]):
        return 0.0
    return min((float(a @ b) for a, b in zip(*shapes, strict=True)), default=1.0)


def scale_of(layout: Layout, labels: Sequence[Box], axis: int) -> tuple[float, float] | None:
    """A linear axis's value per pixel, and at pixel 0. Labels that lie on one line check each other."""
    ticks = [
        (label.middle[axis], float(text))
        for label in labels[:30]
        if re.fullmatch(r"-?\d+(\.\d+)?", text := read_word(layout, label))
    ]
    best: list[tuple[float, float]] = []
    for (at, value), (other_at, other) in combinations(ticks, 2):
        if value != other and at != other_at:
            slope = (other - value) / (other_at - at)
            slack = abs(slope) * max(2.0, 0.25 * labels[0].height)
            best = max(
                best, [(p, v) for p, v in ticks if abs(value + slope * (p - at) - v) <= slack], key=len
            )
    if len(best) < max(3, 0.6 * len(labels)):
        return None
    slope, start = np.polyfit([at for at, _ in best], [value for _, value in best], 1)
    return float(slope), float(start)


def _digit(shape: np.ndarray) -> str:
    scores = _digits() @ shape
    return str(scores.argmax() % 10) if scores.max() > _LIKE_A_DIGIT else "?"


def _shape(ink: np.ndarray) -> np.ndarray:
    """A vector of length 1 that changes little with size and weight."""
    spare = max(0, round(0.5 * ink.shape[0]) - ink.shape[1])  # A narrow '1' stays narrow.
    ink = np.pad(ink.clip(0, 1), ((0, 0), (spare // 2, spare - spare // 2)))
    small = np.asarray(Image.fromarray(ink.astype(np.float32)).resize((12, 18), Image.Resampling.BILINEAR))
    shape = ndimage.gaussian_filter(small, 0.9).ravel()
    shape -= shape.mean()
    return np.asarray(shape / max(float(np.linalg.norm(shape)), 1e-9))


@cache
def _digits() -> np.ndarray:
    shapes = []
    for face in _FACES:
        drawing = "BT /F 40 Tf 12 Tc 5 10 Td (0123456789) Tj ET"
        source = (
            "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
            "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
            "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 400 50]/Contents 4 0 R"
            f"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/{face}>>>>>>>>endobj\n"
            f"4 0 obj<</Length {len(drawing)}>>stream\n{drawing}\nendstream endobj trailer<</Root 1 0 R>>"
        )
        with pypdfium2.PdfDocument(source.encode()) as document:
            ink = 1 - np.asarray(document[0].render().to_pil().convert("L")) / 255
        for column in boxes_of((ink > 0.36).any(0)[None])[1]:
            digit = ink[:, column.left : column.right]
            shapes.append(_shape(digit[(digit > 0.36).any(1)]))
    return np.array(shapes)
