"""What the comparison of outputs ignores, and what it must not."""

import io
import struct
import zipfile
import zlib
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reprolens.comparison.normalise import steady

MOMENTS = st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1))
FORMATS = [
    "%Y-%m-%d %H:%M:%S,%f",
    "%Y-%m-%dT%H:%M:%SZ",
    "%c",
    "%a, %d %b %Y %H:%M:%S",
    "%H:%M:%S",
    "%Y%m%d_%H%M%S",
]


@given(MOMENTS, MOMENTS, st.sampled_from(FORMATS))
def test_timestamps_are_ignored(one, other, form):
    assert steady(f"at {one:{form}}: 5".encode()) == steady(f"at {other:{form}}: 5".encode())


@given(st.lists(st.floats(-1e8, 1e8) | st.integers(-(10**8), 10**8), min_size=1), st.sampled_from(", \t\n"))
def test_numbers_are_kept(numbers, separator):
    text = separator.join(map(str, numbers)).encode()
    assert steady(text) == text


@given(
    st.sampled_from([b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff", b"\x1f\x8b", b"PK\x03\x04", b"%PDF"]), st.binary()
)
def test_a_damaged_file_is_still_compared(start, rest):
    assert steady(start + rest) == steady(start + rest) != steady(b"other")


def png(pixels, note):
    chunks = [(b"IHDR", bytes(13)), (b"tEXt", note), (b"IDAT", zlib.compress(pixels))]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c)) + kind + c + bytes(4) for kind, c in chunks
    )


def jpeg(pixels, note):
    return b"\xff\xd8\xff\xe1" + struct.pack(">H", len(note) + 2) + note + b"\xff\xda\x00\x02" + pixels


def archive(content, note):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        file.writestr(zipfile.ZipInfo("a.npy", (2000 + len(note), 1, 1, 0, 0, 0)), content)
    return data.getvalue()


def pdf(content, note):
    return b"%%PDF-1.4 /CreationDate (D:2024010100000%dZ) /ID [<%s>] %s" % (len(note), note, content)


def svg(content, note):
    return b'<svg><path clip-path="url(#p%010x)" d="%s"/></svg>' % (len(note), content)


@pytest.mark.parametrize("make", [png, jpeg, archive, pdf, svg])
def test_metadata_is_ignored_and_content_is_not(make):
    assert steady(make(b"1", b"a")) == steady(make(b"1", b"bb")) != steady(make(b"2", b"a"))
