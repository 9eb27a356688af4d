"""Figures as pictures: another style is close, and other data differs."""

import io
from functools import cache

import numpy as np
import pytest
from matplotlib import style
from matplotlib.figure import Figure
from PIL import Image

SERIF = (("font.family", "serif"), ("font.size", 12))


@cache
def drawn(kind, suffix="png", look=(), change=0.0, scale=1.0):
    x, numbers = np.linspace(0, 10, 50), np.random.default_rng(1)
    with style.context(look if isinstance(look, str) else dict(look)):
        axes = (figure := Figure(figsize=(5, 4))).subplots()
        if kind == "lines":
            axes.plot(x, scale * np.sin(x), label="ours")
            axes.plot(x, scale * np.exp(-x / (4 + 2 * change)), label="baseline")
            axes.legend()
        elif kind == "bars":
            axes.bar(list("abc"), scale * np.array([3, 5, 2 + change]))
        else:
            figure.colorbar(axes.imshow(scale * numbers.random((5, 5)) + change * np.eye(5) / 2))
        axes.set(xlabel="time", title="A result")
        figure.savefig(file := io.BytesIO(), format=suffix)
    return file.getvalue()


def status(compared, name, shipped, *runs):
    (output,) = compared({name: shipped}, *({name: data} for data in runs)).outputs
    return output.status


@pytest.mark.parametrize(
    ("kind", "suffix", "look"),
    [("lines", "png", "ggplot"), ("lines", "svg", SERIF), ("bars", "pdf", SERIF), ("heat", "jpg", SERIF)],
)
def test_style_is_close_and_data_differs(compared, kind, suffix, look):
    def against(**changes):
        return status(compared, f"f.{suffix}", drawn(kind, suffix), drawn(kind, suffix, **changes))

    assert against(look=look) == "close"
    assert against(look=look, change=1.0) == "differs"
    assert against(look=look if suffix != "svg" else (), scale=10.0) == "differs"


def bars(heights, font="serif", colour="#444"):
    shapes = "".join(
        f'<rect x="{20 + 60 * n}" y="{200 - height}" width="40" height="{height}" fill="{colour}"/>'
        f'<text x="{25 + 60 * n}" y="220" font-family="{font}">set</text>'
        for n, height in enumerate(heights)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="300" height="230">{shapes}</svg>'


def noise(seed, size=120, dots=False):
    values = np.random.default_rng(seed).integers(0, 256, (size, size, 3), np.uint8)
    Image.fromarray(values[..., 0] > 40 if dots else values).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_pictures_without_axes(compared):
    shipped = bars([80, 150, 120])
    assert status(compared, "f.svg", shipped, bars([80, 150, 120], "monospace", "teal")) == "close"
    assert status(compared, "f.svg", shipped, bars([80, 150, 100])) == "differs"
    assert status(compared, "f.svg", shipped, bars([40, 75, 60])) == "differs"
    assert status(compared, "f.svg", shipped, bars([])) == "differs"
    for options in ({}, {"dots": True}, {"size": 4}, {"size": 1}):
        assert status(compared, "f.png", noise(1, **options), noise(2, **options)) == "differs"


def test_both_pictures_are_kept_for_the_page(compared):
    (output,) = compared({"f.png": drawn("bars")}, {"f.png": drawn("bars", change=0.5)}).outputs
    pictures = output.pictures.shipped, output.pictures.regenerated
    assert len({Image.open(io.BytesIO(data)).tobytes() for data in pictures}) == 2


def test_a_figure_within_the_spread_of_reruns_is_close(compared):
    runs = [drawn("bars", change=change) for change in (0.5, 1.0, 0.0)]
    assert status(compared, "f.png", drawn("bars", change=0.7), *runs) == "close"


def test_what_cannot_be_drawn_is_not_judged(compared):
    Image.new("1", (12_000, 12_000)).save(huge := io.BytesIO(), "PNG")
    assert status(compared, "f.png", drawn("bars"), huge.getvalue()) == "not_checked"
    assert status(compared, "f.png", drawn("bars"), drawn("bars")[:500]) == "not_checked"
    assert status(compared, "f.eps", "%!PS\n1 2 lineto", "%!PS\n1 3 lineto") == "not_checked"
    assert status(compared, "f.eps", "%!PS\n%%Date: 1\n1 2 lineto", "%!PS\n%%Date: 2\n1 2 lineto") == "same"


def test_a_drawing_cannot_show_a_file_of_this_machine(compared, tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "private.png")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{}</svg>'.format
    linking = svg(f'<image href="{tmp_path}/private.png" width="9" height="9"/>')
    (output,) = compared({"f.svg": svg("")}, {"f.svg": linking}).outputs
    assert output.pictures.regenerated == output.pictures.shipped
