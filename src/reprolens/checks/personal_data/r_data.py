"""The data frames in R's .rds and .RData files, after "Serialization Formats" in the R Internals manual.

The libraries for this format load every value. This keeps only the first rows of each column.
"""

import bz2
import gzip
import io
import lzma
import re
import struct
from collections.abc import Iterator
from compression import zstd
from datetime import date, timedelta
from typing import Any

from msgspec import Struct

from reprolens.checks.personal_data.identifiers import (
    SAMPLE_ROWS,
    Column,
    may_hold_email,
    may_name_identifiers,
)
from reprolens.errors import UnreadableError

MAX_UNPACKED_BYTES = 128 * 2**20
MAX_OBJECTS = 1_000_000
_COMPRESSIONS: dict[bytes, Any] = {b"\x1f\x8b": gzip, b"BZ": bz2, b"\xfd7": lzma, b"\x28\xb5": zstd}
_SYMBOL, _ENVIRONMENT, _CHARACTERS, _STRINGS, _LIST, _BYTECODE = 1, 4, 9, 16, 19, 21
_EXPRESSIONS, _POINTER, _WEAK_REFERENCE, _S4, _ALTREP, _REFERENCE = 20, 22, 23, 25, 238, 255
_PAIRS = frozenset({2, 3, 5, 6, 17})
_WITHOUT_CONTENT = frozenset({241, 242, 250, 251, 252, 253, 254})
_NAMED_ENVIRONMENTS = frozenset({247, 248, 249})
_BUILT_IN = frozenset({7, 8})
_NUMBERS = {10: "i", 13: "i", 14: "d", 15: "16s", 24: "c"}
_HAS_ATTRIBUTES, _HAS_TAG = 1 << 9, 1 << 10
_NO_INTEGER = -(2**31)
_MAX_LEVELS = 20_000
"""Strings that are kept of one vector, which may turn out to be headings or the levels of a factor."""
_STRING_HEAD = struct.Struct(">4xi")


class _Object(Struct):
    items: list[Any] = []
    attributes: dict[str, _Object] = {}
    """Of a pair list: its tagged values."""

    def attribute(self, name: str) -> list[Any]:
        return self.attributes[name].items if name in self.attributes else []


def r_tables(data: bytes) -> Iterator[list[Column]]:
    compression = _COMPRESSIONS.get(data[:2])
    if compression:
        data = compression.open(io.BytesIO(data)).read(MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise UnreadableError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES >> 20} MiB")
    reader = _Reader(data)
    reader.header()
    if b"data.frame" not in data or not (
        may_hold_email(data) or may_name_identifiers(_attribute_texts(data))
    ):
        return
    reader.item()
    for frame in reader.frames:
        names = map(str, frame.attribute("names"))
        labels = ["".join(map(str, column.attribute("label"))) for column in frame.items]
        yield list(map(Column, names, map(_texts, frame.items), labels, strict=False))


def _attribute_texts(data: bytes) -> str:
    """The text of all attributes, headings among them. This is many times faster than reading the objects."""
    vectors = re.findall(rb"(?s)\x10(?<=[\xffs]\0\0\0\x10)\0\0..((?:\0..\x09\0\0\0.[^\0]*+){1,5000}+)", data)
    return re.sub(r"(?s)\0..\x09\0\0\0.", "\n", b"".join(set(vectors)).decode("latin-1"))


def _texts(column: _Object) -> list[str]:
    classes, levels = column.attribute("class"), column.attribute("levels")
    values = [value for value in column.items[:SAMPLE_ROWS] if value == value and value != _NO_INTEGER]
    if levels:
        return [str(levels[code - 1]) for code in values if isinstance(code, int) and 0 < code <= len(levels)]
    if "Date" in classes or "POSIXct" in classes:
        days = [
            value / (1 if "Date" in classes else 86_400) for value in values if isinstance(value, int | float)
        ]
        return [str(date(1970, 1, 1) + timedelta(day)) for day in days if abs(day) < 500_000]
    return [str(value).removesuffix(".0") for value in values if isinstance(value, str | int | float)]


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.frames: list[_Object] = []
        self._data = data
        self._references: list[_Object] = []
        self._position = self._objects = 0

    def _read(self, size: int, keep: int = 2**16) -> bytes:
        start, self._position = self._position, self._position + size
        if not start <= self._position <= len(self._data):
            raise UnreadableError("damaged R data")
        return self._data[start : start + min(size, keep)]

    def _strings(self, count: int) -> list[bytes]:
        kept, data, position, size_at = [], self._data, self._position, _STRING_HEAD.unpack_from
        for _ in range(min(count, _MAX_LEVELS)):
            start = position + 8
            position = start + max(0, size_at(data, position)[0])
            kept.append(data[start:position])
        for _ in range(count - _MAX_LEVELS):
            size = size_at(data, position)[0]
            position += size + 8 if size > 0 else 8
        self._position = position
        return kept

    def _integer(self) -> int:
        return int.from_bytes(self._read(4), signed=True)

    def _length(self) -> int:
        length = self._integer()
        return int.from_bytes(self._read(8)) if length == -1 else length

    def header(self) -> None:
        form = self._read(2)
        if form == b"RD":
            form = self._read(5)[3:]
        if form != b"X\n":
            raise UnreadableError("not R data in the usual binary form")
        version = self._integer()
        self._read(8)
        if version == 3:
            self._read(self._integer())

    def item(self, flags: int | None = None) -> _Object:
        self._objects += 1
        if self._objects > MAX_OBJECTS:
            raise UnreadableError(f"more than the limit of {MAX_OBJECTS:,} objects")
        flags = self._integer() if flags is None else flags
        kind = flags & 0xFF
        if kind in _WITHOUT_CONTENT:
            return _Object()
        if kind == _REFERENCE:
            return self._references[(flags >> 8 or self._integer()) - 1]
        if kind in _PAIRS:
            return self._pairs(flags)
        if kind == _ALTREP:
            return self._compact()
        if kind in (_SYMBOL, _ENVIRONMENT) or kind in _NAMED_ENVIRONMENTS:
            return self._shared(kind)
        found = _Object(self._content(kind))
        if flags & _HAS_ATTRIBUTES:
            found.attributes = self.item().attributes
        if kind == _LIST and "data.frame" in found.attribute("class"):
            self.frames.append(found)
        return found

    def _content(self, kind: int) -> list[Any]:
        if kind in _NUMBERS:
            length, layout = self._length(), struct.Struct(f">{_NUMBERS[kind]}")
            head = self._read(length * layout.size, SAMPLE_ROWS * layout.size)
            return [number for (number,) in layout.iter_unpack(head)]
        if kind == _STRINGS:
            return [text.decode(errors="replace") for text in self._strings(self._length())]
        if kind == _CHARACTERS or kind in _BUILT_IN:
            return [self._read(max(0, self._integer())).decode(errors="replace")]
        if kind in (_LIST, _EXPRESSIONS):
            return [self.item() for _ in range(self._length())]
        if kind in (_POINTER, _WEAK_REFERENCE):
            self._references.append(_Object())
            return [self.item(), self.item()] if kind == _POINTER else []
        if kind == _BYTECODE:
            self._integer()
            self._skip_bytecode()
        elif kind != _S4:
            raise UnreadableError("damaged R data")
        return []

    def _shared(self, kind: int) -> _Object:
        """Symbols and environments are written once, and referred to by number afterwards."""
        self._references.append(found := _Object())
        if kind == _SYMBOL:
            found.items = self.item().items
        else:
            self._integer()
            for _ in range(4 if kind == _ENVIRONMENT else self._integer()):
                self.item()
        return found

    def _pairs(self, flags: int) -> _Object:
        found = _Object()
        while flags & 0xFF in _PAIRS:
            if flags & _HAS_ATTRIBUTES:
                self.item()
            tag = self.item().items if flags & _HAS_TAG else []
            found.items.append(value := self.item())
            if tag:
                found.attributes[str(tag[0])] = value
            flags = self._integer()
        self.item(flags)
        return found

    def _compact(self) -> _Object:
        """A vector in a form of its own. Only a wrapper around an ordinary vector can hold identifiers."""
        form, state, attributes = self.item(), self.item(), self.item()
        is_wrapper = str(form.items[0].items[0]).startswith("wrap_")
        return _Object(state.items[0].items if is_wrapper else [], attributes.attributes)

    def _skip_bytecode(self) -> None:
        self.item()
        for _ in range(self._integer()):
            if (kind := self._integer()) == _BYTECODE:
                self._skip_bytecode()
            else:
                self._skip_compiled_call(kind)

    def _skip_compiled_call(self, kind: int) -> None:
        repeated, first_of_repeated, with_attributes = 243, 244, (239, 240)
        while kind in (2, 6, first_of_repeated, *with_attributes):
            if kind == first_of_repeated:
                self._integer()
                kind = self._integer()
            if kind in with_attributes:
                self.item()
            self.item()
            self._skip_compiled_call(self._integer())
            kind = self._integer()
        if kind == repeated:
            self._integer()
        else:
            self.item()
