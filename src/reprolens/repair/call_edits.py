"""Changes the path at the call that takes it, where its value is also used for something else."""

import json
import re
from collections.abc import Mapping

from reprolens.model.location import Location
from reprolens.repair.draft import Draft, Revision
from reprolens.repair.expressions import Expression

_PIECE = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[][(){},#]""")


def first_argument(draft: Draft, revision: Revision, call: Expression) -> tuple[Location, int, int] | None:
    """Its line, start and end. None where it spans lines."""
    opening = re.findall(rf"(?<![\w])({re.escape(call.text)} *\()", line := draft.line(revision, call.at))
    if len(opening) != 1 or not call.parts:
        return None
    at, start = call.at, line.index(opening[0]) + len(opening[0])
    if not line[start:].strip():
        at, start = call.parts[0].at, 0
        line = draft.line(revision, at)
    start += len(re.match(r"\s*(?:[\w.]+ *=(?!=) *)?", line[start:])[0])  # type: ignore[index]
    depth = 0
    for piece in _PIECE.finditer(line, start):
        if depth == 0 and piece[0] in ",)":
            return (at, start, piece.start()) if piece.start() > start else None
        if piece[0] == "#":
            break
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
    return None


def redirected(argument: str, paths: Mapping[str, str], language: str) -> str:
    """Code for the same value, unless that is one of the `paths`."""
    pairs = [(quoted(old), quoted(new)) for old, new in paths.items()]
    if language == "r":
        return f"switch({argument}, {', '.join(map(' = '.join, pairs))}, {argument})"
    return f"{{{', '.join(map(': '.join, pairs))}}}.get(str({argument}), {argument})"


def quoted(text: str) -> str:
    """As a string of Python or R."""
    return json.dumps(text, ensure_ascii=False)
