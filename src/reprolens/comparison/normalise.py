"""Strips from an output what changes from run to run without the result changing."""

import csv
import io
import re
import struct
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from compression import bz2, gzip, lzma, zlib, zstd
from hashlib import sha256
from typing import IO, Any

from reprolens.comparison.clock import (
    DURATION,
    Clock,
    is_timing_column,
    name_words,
    names_timing,
    without_timestamps,
    without_timings,
)
from reprolens.errors import UnreadableError
from reprolens.readers.paths import suffix_of

_ADDRESSES = re.compile(
    r"(?<=at )0x[0-9a-fA-F]{6,16}"
    r"|\b0x(?:0000)?(?:7f|55|56|ff)[0-9a-f]{10}\b|(?<=: )0x[0-9a-f]{7,16}(?=>)"
    r"|/tmp/(?:tmp|Rtmp|ipykernel_)\w+(?:/\d+\.py)?|<ipython-input-\d+-\w+>"
)
_MARKUP_IDS = re.compile(
    r"\b[0-9a-f]{8}(?:[-_][0-9a-f]{4}){3}[-_][0-9a-f]{12}|\bT_[0-9a-f]{5,}"
    r"|(?<=[#\"])(?:[pmhf]|image|Im_image|C\w{1,4}_)[0-9a-f]{10}\b"
)
_PDF_METADATA = re.compile(rb"/ID ?\[[^\]]{0,200}\]|D:\d{14}|(?<=Date>)[\d:T+Z.-]{10,35}|uuid:[\w-]{36}")
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_DRAWN_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"acTL", b"fcTL", b"fdAT")
_DECOMPRESSORS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
    b"\x28\xb5\x2f\xfd": zstd.open,
}
_SEPARATORS = {"csv": ",;", "tsv": "\t", "tab": "\t"}
_DRAWINGS = ("svg", "eps", "ps", "xml", "pgf")
MAX_UNPACKED = 2**28
_MAX_NESTING = 4
_MAX_MEMBERS = 100_000
_DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError, struct.error, csv.Error),
    *(zlib.error, lzma.LZMAError, zstd.ZstdError, zipfile.BadZipFile, tarfile.TarError),
)


def is_text(data: bytes) -> bool:
    return b"\0" not in data[:8192] and not data.startswith((b"%PDF", b"\x89PNG"))


def as_left_on_screen(text: str) -> str:
    """Without colours, and with only the last state of a progress bar."""
    text = _TERMINAL_CODES.sub("", text)
    if "\r" in text or "\b" in text:
        text = "\n".join(re.split(r"[\r\x08]", line.rstrip("\r\b"))[-1] for line in text.split("\n"))
    return "\n".join(map(str.rstrip, text.split("\n"))) if " \n" in text else text


def steady_log(text: str, clock: Clock | None) -> str:
    return without_identifiers(without_timings(text, clock))


def without_identifiers(text: str) -> str:
    if any(sign in text for sign in ("0x", "/tmp/", "<ipython")):
        text = _ADDRESSES.sub("<address>", text)
    if any(sign in text for sign in ("<svg", "<div", "<table", "<style")):
        text = _MARKUP_IDS.sub("<id>", text)
    return text


def steady(name: str, data: bytes, clock: Clock | None) -> bytes:
    """The content that counts, by the kind of file that `data` is. A damaged file counts as it is."""
    return _Normaliser(clock).content(name, data, 0)


def decompressed(data: bytes) -> bytes:
    for signature, opened in _DECOMPRESSORS.items():
        if data.startswith(signature):
            data = opened(io.BytesIO(data)).read(MAX_UNPACKED + 1)
            break
    if len(data) > MAX_UNPACKED:
        raise UnreadableError(f"it unpacks to more than the limit of {MAX_UNPACKED >> 20} MiB")
    return data


class _Normaliser:
    def __init__(self, clock: Clock | None) -> None:
        self._clock = clock
        self._room = MAX_UNPACKED

    def content(self, name: str, data: bytes, depth: int) -> bytes:
        try:
            if depth < _MAX_NESTING and (unpacked := self._unpacked(name, data, depth + 1)) is not None:
                return unpacked
            if data.startswith(b"\x89PNG\r\n\x1a\n"):
                return _png(data)
            if data.startswith(b"\xff\xd8\xff"):
                return _jpeg(data)
            if is_text(data):
                text = self._text(suffix_of(name), data.decode(errors="surrogateescape"))
                return text.encode(errors="surrogateescape")
        except _DAMAGE:
            return data[8:] if data.startswith(b"\x1f\x8b") else data  # gzip's header holds the time.
        if data.startswith(b"%PDF"):
            return _PDF_METADATA.sub(b"", data)
        # MATLAB, Stata, NetCDF and TIFF files say at their start when they were made.
        return without_timestamps(data[:4096].decode("latin-1"), self._clock).encode("latin-1") + data[4096:]

    def _text(self, suffix: str, text: str) -> str:
        if suffix in _SEPARATORS:
            return without_timestamps(self._without_timing_columns(text, _SEPARATORS[suffix]), self._clock)
        if suffix in _DRAWINGS:
            return without_identifiers(without_timestamps(text, self._clock))
        return steady_log(as_left_on_screen(text), self._clock)

    def _without_timing_columns(self, text: str, separators: str) -> str:
        first = text.partition("\n")[0]
        separator = max(separators, key=first.count)
        if not any(names_timing(name_words(heading)) for heading in first.split(separator)):
            return text
        header, *rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
        for column, heading in enumerate(header):
            filled = [row for row in rows if column < len(row)]
            if is_timing_column(heading, (row[column] for row in filled), self._clock):
                for row in filled:
                    row[column] = DURATION
        csv.writer(written := io.StringIO(), delimiter=separator).writerows([header, *rows])
        return written.getvalue()

    def _unpacked(self, name: str, data: bytes, depth: int) -> bytes | None:
        """A container counts by its members' names and contents: not their order, times or owners."""
        for signature, opened in _DECOMPRESSORS.items():
            if data.startswith(signature):
                return self.content(name.rpartition(".")[0], self._read(opened(io.BytesIO(data))), depth)
        if data.startswith(b"PK\x03\x04"):
            members = self._zip_members(data)
        elif data[257:262] == b"ustar":
            members = self._tar_members(data)
        else:
            return None
        lines = []
        for count, (path, content) in enumerate(members):
            if count > _MAX_MEMBERS:
                raise ValueError("too many members")
            digest = sha256(self.content(path, content, depth)).hexdigest()
            lines.append(f"{without_timestamps(path, self._clock)}: SHA-256 {digest}\n")
        return "".join(sorted(lines)).encode(errors="replace")

    def _zip_members(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        """Also of .npz, .xlsx and .pt files."""
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            is_small = sum(member.file_size for member in archive.infolist()) <= self._room
            for member in archive.infolist():
                if not member.filename.endswith(("docProps/core.xml", "serialization_id")):
                    yield (
                        member.filename,
                        self._read(archive.open(member)) if is_small else b"%d" % member.CRC,
                    )

    def _tar_members(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as archive:
            self._room += len(data)  # Its members are no more than what has been counted, unless sparse.
            for member in archive:
                file = archive.extractfile(member) if member.isreg() else None
                yield member.name, self._read(file) if file else member.linkname.encode(errors="replace")

    def _read(self, file: IO[bytes]) -> bytes:
        with file:
            content = file.read(max(self._room, 0) + 1)
        self._room -= len(content)
        if self._room < 0:
            raise ValueError("it unpacks to too much")
        return content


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
