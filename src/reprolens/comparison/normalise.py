"""Strips from an output what changes from run to run without the result changing."""

import gzip
import io
import re
import struct
import time
import zipfile
import zlib

_CLOCK = rb"\d\d?:\d\d:\d\d(?:[.,]\d{1,9})?"
_MONTH = rb"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}"
_WEEKDAY = rb"(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? )?"
_AMOUNT = rb"\d{1,9}(?:\.\d{1,20})?(?:e-\d\d)? ?"
_UNIT = rb"(?:(?:[nmu]|\xc2\xb5|\xce\xbc)?s|secs?|seconds?|mins?|minutes?)\b"
# Each pattern starts with a literal or a word boundary and is bounded, so that the time is linear.
_TIMES = re.compile(
    rb"\b"
    + _WEEKDAY
    + rb"(?:\d\d? "
    + _MONTH
    + rb" \d{4}|"
    + _MONTH
    + rb" {1,2}\d\d?) "
    + _CLOCK
    + rb"(?: \d{4})?"
    rb"|\b(?:\d{4}[-/:]\d\d[-/:]\d\d|\d\d/\d\d/\d{2,4})[T _,]{1,2}\d\d?[:-]\d\d(?:[:-]\d\d(?:[.,]\d{1,9})?)?"
    rb"(?:Z|[+-]\d\d:?\d\d)?"
    rb"|\b" + _CLOCK + rb"|D:\d{14}"
)
# As in file names. Starting with a literal makes the search quick.
_COMPACT_TIMES = re.compile(
    rb"20(?<![\d.]20)\d\d-?[01]\d-?[0-3]\d[T_-]?[0-2]\d[_-]?[0-5]\d[_-]?[0-5]\d(?!\d)"
)
_TIMING_LINES = re.compile(
    rb"(?:CPU times: user|Wall time:|Elapsed \(wall)[^\n]*|\b"
    + _AMOUNT
    + _UNIT
    + rb" \xc2\xb1 [^\n]{1,40} per loop[^\n]*"
    rb"|\[\d\d:\d\d(?:<[\d:?]+)?, [^\]\n]{0,60}\]|\b\d{1,6}[mu]?s \d{1,6}[mu]?s/(?:step|sample|epoch)"
)
_DURATIONS = re.compile(
    rb"(?i)\b(took|elapsed(?: time)?|time (?:taken|elapsed|used)|run ?time"
    rb"|(?:execution|running|training) time"
    rb"|(?:done|finished|completed|passed|ran)(?: \w{1,20}){0,3} in)([:= (]{1,4}(?:is |was )?)"
    + _AMOUNT
    + rb"(?:"
    + _UNIT
    + rb")?"
)
_ADDRESSES = re.compile(
    rb"(?<=at )0x[0-9a-fA-F]{6,16}"
    rb"|\b0x(?:0000)?(?:7f|55|56|ff)[0-9a-f]{10}\b|(?<=: )0x[0-9a-f]{7,16}(?=>)"
    rb"|/tmp/(?:tmp|Rtmp|ipykernel_)\w+(?:/\d+\.py)?|<ipython-input-\d+-\w+>"
)
_MARKUP_IDS = re.compile(
    rb"\b[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|\bT_[0-9a-f]{5,}"
    rb"|(?<=[#\"])(?:[pmhf]|image|Im_image|C\w{1,4}_)[0-9a-f]{10}\b"
)
_PDF_IDS = re.compile(rb"/ID ?\[[^\]]{0,200}\]")
_MAX_UNPACKED = 2**27
_DRAWN_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT")


def steady_text(data: bytes) -> bytes:
    # Seconds since 1970 look like any number, so only those of this very day or so are taken for a time.
    days = [b"%d" % (int(time.time()) // 100_000 - back) for back in (0, 1)]
    epochs = re.compile(rb"(?:%s)(?<![\d.]\d{5})\d{5}(?:\d{3}){0,3}(?:\.\d+)?(?!\d)" % b"|".join(days))
    # Each pattern runs only where a quick search finds a sign of it: large tables of numbers have none.
    lowered = data.lower()
    for pattern, signs, mark in (
        (_TIMING_LINES, (b"time", b"elapsed", b" per loop", b"[", b"s/"), b"<timing>"),
        (_DURATIONS, (b"took", b"elapsed", b"time", b" in"), rb"\1\2<duration>"),
        (_TIMES, (b":",), b"<time>"),
        (_COMPACT_TIMES, (b"20",), b"<time>"),
        (epochs, days, b"<time>"),
        (_ADDRESSES, (b"0x", b"/tmp/", b"<ipython"), b"<address>"),
        (_MARKUP_IDS, (b"<svg", b"<div", b"<table", b"<style"), b"<id>"),
    ):
        if any(sign in lowered for sign in signs):
            data = pattern.sub(mark, data)
    return data


def is_text(data: bytes) -> bool:
    return b"\0" not in data[:8192] and not data.startswith((b"%PDF", b"\x89PNG"))


def steady(data: bytes, *, unpack: bool = True) -> bytes:
    """The content that counts, by the kind of file that `data` is."""
    try:
        if data.startswith(b"\x89PNG\r\n\x1a\n"):
            return _png(data)
        if data.startswith(b"\xff\xd8\xff"):
            return _jpeg(data)
        if unpack and data.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(data)).read(_MAX_UNPACKED + 1)
            return steady(content, unpack=False) if len(content) <= _MAX_UNPACKED else data[8:]
        if data.startswith(b"PK\x03\x04"):
            return _zip(data)
    except OSError, EOFError, ValueError, NotImplementedError, struct.error, zlib.error, zipfile.BadZipFile:
        return data
    if is_text(data):
        return steady_text(data)
    if data.startswith(b"%PDF"):
        return _PDF_IDS.sub(b"", _TIMES.sub(b"<time>", data))
    return _TIMES.sub(b"<time>", data[:4096]) + data[4096:]  # MATLAB's and TIFF's headers


def _png(data: bytes) -> bytes:
    kept, position = [data[:8]], 8
    while position < len(data):
        size, kind = struct.unpack_from(">I4s", data, position)
        if kind in _DRAWN_CHUNKS:
            kept.append(data[position + 8 : position + 8 + size])
        position += size + 12
    return b"".join(kept)


def _jpeg(data: bytes) -> bytes:
    kept, position = [b"\0"], 2
    while True:
        marker, size = struct.unpack_from(">HH", data, position)
        if marker == 0xFFDA or size < 2:
            return b"".join(kept) + data[position:]
        if not (0xFFE0 <= marker <= 0xFFEF or marker == 0xFFFE):
            kept.append(data[position : position + 2 + size])
        position += 2 + size


def _zip(data: bytes) -> bytes:
    """Also .npz, .xlsx and .pt: each member's checksum, with nothing unpacked."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = sorted(archive.infolist(), key=lambda member: member.filename)
    return "".join(
        f"{member.filename}: {member.file_size} bytes, CRC {member.CRC:08x}\n"
        for member in members
        if not member.filename.endswith(("docProps/core.xml", "serialization_id"))
    ).encode(errors="replace")
