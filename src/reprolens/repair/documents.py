"""Changes lines of a file or of a notebook's cell, and leaves every other byte as it is."""

import json
import re
from collections.abc import Iterator, Mapping

from reprolens.errors import UnreadableError
from reprolens.text import decode

Place = tuple[int | None, int]
"""A cell, or None outside notebooks, and a line."""

_CODECS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "latin-1")
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_BETWEEN = re.compile(r"[\s,:]*")
_JSON = json.JSONDecoder()


class Document:
    """Raises UnreadableError for what cannot be written back as it came."""

    def __init__(self, data: bytes) -> None:
        self.text = decode(data) if data else ""
        forms = ((mark, codec) for codec in _CODECS for mark in ("", "\ufeff"))
        form = next((f for f in forms if (f[0] + self.text).encode(f[1], "replace") == data), None)
        if form is None:
            raise UnreadableError("its encoding could not be kept")
        self._mark, self._codec = form
        self._spans: list[tuple[int, int] | None] | None = None

    def lines(self, cell: int | None = None) -> list[str]:
        """Without their ends."""
        return [line.rstrip("\r\n") for line in _LINE.findall(self._source(cell))]

    def changed(self, lines: Mapping[Place, str]) -> bytes:
        """Each line gives way to its text, which may be several lines. A line past the end is added."""
        text = self.text
        for cell in sorted({cell for cell, _ in lines}, key=lambda cell: -(cell or 0)):
            own = {number: new for (where, number), new in lines.items() if where == cell}
            source = _with_lines(self._source(cell), own)
            if cell is None:
                text = source
            else:
                start, end = self._span(cell)
                text = text[:start] + _as_json(source, self.text[start:end], text.isascii()) + text[end:]
        try:
            return (self._mark + text).encode(self._codec)
        except UnicodeEncodeError as error:
            raise UnreadableError("its encoding cannot hold the new text") from error

    def _source(self, cell: int | None) -> str:
        if cell is None:
            return self.text
        source = json.loads(self.text[slice(*self._span(cell))])
        if not all(isinstance(piece, str) for piece in source):
            raise UnreadableError("a cell's source is not text")
        return "".join(source)

    def _span(self, cell: int) -> tuple[int, int]:
        if self._spans is None:
            try:
                self._spans = list(_source_spans(self.text))
            except (ValueError, IndexError, RecursionError) as error:
                raise UnreadableError("not a Jupyter notebook") from error
        if not (0 < cell <= len(self._spans) and (span := self._spans[cell - 1])):
            raise UnreadableError("no such cell")
        return span


def _with_lines(source: str, changes: Mapping[int, str]) -> str:
    lines = _LINE.findall(source)
    usual = found[0] if (found := re.search(r"\r\n|\r|\n", source)) else "\n"
    count = len(lines)
    for number, new in sorted(changes.items()):
        if number <= count:
            end = lines[number - 1][len(lines[number - 1].rstrip("\r\n")) :]
            lines[number - 1] = new.replace("\n", end or usual) + end
        else:
            is_open = bool(lines) and not lines[-1].endswith(("\r", "\n"))
            lines.append(usual * is_open + new.replace("\n", usual) + usual)
    return "".join(lines)


def _items(text: str, start: int) -> Iterator[tuple[int, int]]:
    """Where each value of the JSON array at `start` lies; for an object, each key and each value."""
    position = start + 1
    while True:
        position = _BETWEEN.match(text, position).end()  # type: ignore[union-attr]
        if text[position] in "]}":
            return
        end = _JSON.raw_decode(text, position)[1]
        yield position, end
        position = end


def _members(text: str, start: int) -> dict[str, tuple[int, int]]:
    spans = list(_items(text, start)) if text[start] == "{" else []
    return {text[slice(*key)][1:-1]: value for key, value in zip(spans[::2], spans[1::2], strict=True)}


def _source_spans(text: str) -> Iterator[tuple[int, int] | None]:
    top = _members(text, text.index("{"))
    sheets = [top] if "cells" in top else []
    if not sheets and "worksheets" in top:
        sheets = [_members(text, start) for start, _ in _items(text, top["worksheets"][0])]
    for sheet in sheets:
        for start, _ in _items(text, sheet["cells"][0]) if "cells" in sheet else ():
            cell = _members(text, start)
            span = cell.get("source") or cell.get("input")
            yield span if span and text[span[0]] in '["' else None


def _as_json(source: str, old: str, is_ascii: bool) -> str:
    """In the layout of `old`, and with its own spelling of each line that stays."""
    if old[0] == '"':
        return json.dumps(source, ensure_ascii=is_ascii)
    spans = list(_items(old, 0))
    spelt = {json.loads(old[start:end]): old[start:end] for start, end in spans}
    head, tail = old[: spans[0][0]], old[spans[-1][1] :]
    between = old[spans[0][1] : spans[1][0]] if len(spans) > 1 else "," + head[1:]
    pieces = (spelt.get(line) or json.dumps(line, ensure_ascii=is_ascii) for line in _LINE.findall(source))
    return head + between.join(pieces) + tail
