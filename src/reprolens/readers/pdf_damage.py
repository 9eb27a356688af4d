"""Damage that PDFium passes over in silence: it draws what it can of a broken stream and reports nothing."""

import mmap
import re
import zlib

_HEADER = 1024
_STEP = 2**20
_NO_TEXT = re.compile(rb"/Subtype/(?:Image|Type1C|CIDFontType0C|OpenType)|/Length1")


def is_cut_short(path: str) -> bool:
    with open(path, "rb") as file:
        file.seek(max(0, file.seek(0, 2) - 4096))
        return b"%%EOF" not in file.read()


def damaged_streams(path: str) -> int:
    """How many compressed streams, images and fonts aside, fail their checksum. Not for encrypted files."""
    damaged = end = 0
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        while (start := data.find(b"stream", end)) >= 0 and (stop := data.find(b"endstream", start)) >= 0:
            header = b"".join(data[max(end, start - _HEADER) : start].rpartition(b" obj")[2].split())
            flate = b"/Filter/FlateDecode" in header or b"/Filter[/FlateDecode" in header
            if flate and header.endswith(b">>") and not _NO_TEXT.search(header):
                damaged += not _inflates(data[start + len(b"stream") : stop].lstrip(b" \r\n"))
            # The word may also stand in a name or a string, before the stream itself.
            end = (stop + len(b"endstream")) if header.endswith(b">>") else start + 1
    return damaged


def _inflates(data: bytes) -> bool:
    inflater = zlib.decompressobj()
    try:
        while data and not inflater.eof:
            inflater.decompress(data, _STEP)
            data = inflater.unconsumed_tail
    except zlib.error:
        return False
    return True
