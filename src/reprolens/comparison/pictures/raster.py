"""A figure's pages as pixels on white."""

import io
from xml.etree import ElementTree

import numpy as np
from PIL import Image, UnidentifiedImageError
lazy import pypdfium2
lazy import resvg_py

from reprolens.errors import UnreadableError

MAX_PIXELS = 120_000_000
MAX_PAGES = 40
_DRAWN_SIDE, _LONGEST_SIDE, _PREVIEW_SIDE = 1100, 1800, 640
_FORMATS = ("PNG", "JPEG", "GIF", "TIFF", "BMP", "WEBP")
"""Pillow would hand others, such as EPS, to outside programs."""


def pages_of(data: bytes) -> list[Image.Image]:
    """The format is told by the content."""
    if data.startswith(b"%PDF"):
        return _pdf_pages(data)
    if data.startswith((b"%!PS", b"\xc5\xd0\xd3\xc6")):
        raise UnreadableError("PostScript is a program, and is not drawn")
    if b"<svg" in data[:4096]:
        data = _drawn_svg(data)
    Image.MAX_IMAGE_PIXELS = None  # Refused below, with a message of ours.
    try:
        picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    except UnidentifiedImageError:
        raise UnreadableError("it is damaged, or no picture") from None
    frames = getattr(picture, "n_frames", 1)
    if picture.width * picture.height > MAX_PIXELS or frames > MAX_PAGES:
        raise UnreadableError(f"it has more than {MAX_PIXELS:,} pixels or {MAX_PAGES} frames, the limit")
    pages = []
    for frame in range(frames):
        picture.seek(frame)
        pages.append(_on_white(picture))
    return pages


def preview(page: Image.Image) -> bytes:
    small = page.copy()
    small.thumbnail((_PREVIEW_SIDE, _PREVIEW_SIDE))
    small.quantize(128, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _on_white(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith(("I", "F")):  # Measurements of more than 8 bits, which converting would clip.
        raise UnreadableError("it holds measurements of more than 8 bits, and is not compared as a picture")
    page = picture.convert("RGBA")
    page.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.BOX)
    return Image.alpha_composite(Image.new("RGBA", page.size, "white"), page).convert("RGB")


def _pdf_pages(data: bytes) -> list[Image.Image]:
    with pypdfium2.PdfDocument(data) as document:
        if len(document) > MAX_PAGES:
            raise UnreadableError(f"it has more than {MAX_PAGES} pages, the limit")
        return [
            page.render(scale=_drawn_side(*page.get_size()) / max(page.get_size())).to_pil().convert("RGB")
            for page in document
        ]


def _drawn_side(width: float, height: float) -> float:
    """Large enough for small type to be read."""
    return float(np.clip(2 * max(width, height), _DRAWN_SIDE, _LONGEST_SIDE))


def _drawn_svg(data: bytes) -> bytes:
    root = ElementTree.fromstring(data)
    for element in root.iter():
        # The renderer would read any file of this machine that a link names.
        for name, value in list(element.attrib.items()):
            if name.endswith("href") and not value.lstrip().startswith(
                ("#", "data:image/png", "data:image/jp")
            ):
                del element.attrib[name]
    source = ElementTree.tostring(root, encoding="unicode")
    return bytes(resvg_py.svg_to_bytes(svg_string=source, width=_DRAWN_SIDE, height=_DRAWN_SIDE, dpi=96))
