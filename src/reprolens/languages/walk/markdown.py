"""R Markdown, Quarto and Sweave: their chunks are code, and their prose explains it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from reprolens.facts.code import Language
from reprolens.languages.walk.findings import count_lines
from reprolens.languages.walk.tree import Cell
from reprolens.model.location import Location

_ENGINES: dict[str, Language] = {
    "r": "r", "python": "python", "julia": "julia", "octave": "matlab", "matlab": "matlab",
    "bash": "shell", "sh": "shell", "zsh": "shell",
}  # fmt: skip
_OPENING = re.compile(r"([ \t>]*+)(?:(`{3,})[ \t]*\{[ \t]*(\w++)(.*)\}|<<(.*)>>=)[ \t]*")
_EVAL = re.compile(r"\beval\s*[=:]\s*([^\s,)}]+)")
_FALSE, _TRUE = ("F", "FALSE", "false"), ("T", "TRUE", "true")


class Document(NamedTuple):
    live: dict[Language, list[Cell]]
    shown_only: list[Cell]
    """R chunks that are not evaluated."""
    prose_lines: int
    parameters: Location | None


class _Chunk(NamedTuple):
    engine: str
    options: str
    lines: list[str]
    first_line: int


def split_document(path: str, text: str) -> Document:
    lines = text.split("\n")
    header = _header(lines)
    prose: list[str] = []
    live: dict[Language, list[Cell]] = defaultdict(list)
    shown_only = []
    default = "false" if any(line.strip() == "eval: false" for line in header) else "true"
    for chunk in _chunks(lines, len(header), prose):
        language, code = _ENGINES.get(chunk.engine.lower()), "\n".join(chunk.lines)
        if language is None:
            continue
        settings = " ".join([chunk.options, *(line for line in chunk.lines if line.startswith("#|"))])
        evaluated = match[1] if (match := _EVAL.search(settings)) else default
        at = Location(path, None, chunk.first_line)
        if evaluated in _FALSE:
            shown_only += [(code, at)] if language == "r" else []
            continue
        if match := re.search(
            r"(?m)^[^#\n]{0,40}opts_chunk\$set\([^()]{0,500}?\beval\s*=\s*(\w+)", code[:5000]
        ):
            default = match[1]
        if language == "r" and re.search(r"\berror\s*[=:]\s*(?:T|true)", settings):
            code = f"try({{{code}\n}})"
        elif language == "r" and evaluated not in _TRUE:
            code = f"if (evaluated) {{{code}\n}}"
        live[language].append((code, at))
    parameters = next((n for n, line in enumerate(header, 1) if line.startswith("params:")), None)
    return Document(
        live,
        shown_only,
        count_lines("\n".join(prose)),
        Location(path, None, parameters) if parameters else None,
    )


def _header(lines: list[str]) -> list[str]:
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if lines[first].rstrip() != "---":
        return []
    ends = (n for n, line in enumerate(lines) if n > first and line.rstrip() in ("---", "..."))
    return lines[: next(ends, -1) + 1]


def _chunks(lines: list[str], start: int, prose: list[str]) -> Iterator[_Chunk]:
    """As in knitr, the opening of a chunk also ends one that was left open."""
    chunk, indent, fence = None, "", ""
    for number, line in enumerate(lines[start:], start + 1):
        opening = _OPENING.fullmatch(line) if ("```" in line or ">>=" in line) and len(line) < 2000 else None
        if chunk and line.lstrip(" \t>").rstrip() == fence:
            yield chunk
            chunk = None
        elif opening and (not chunk or (opening[2] or "@") == fence):
            if chunk:
                yield chunk
            indent, fence = opening[1], opening[2] or "@"
            chunk = _Chunk(opening[3] or "r", opening[4] or opening[5] or "", [], number + 1)
        elif chunk:
            chunk.lines.append(line.removeprefix(indent))
        else:
            prose.append(line)
    if chunk:
        yield chunk
