"""R Markdown, Quarto, Sweave and Weave: their chunks are code, and their prose explains it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

lazy from yaml12 import parse_yaml

from reprolens.model.location import Location
lazy from reprolens.languages.r import knitr

SUFFIXES = (".rmd", ".qmd", ".rmarkdown", ".rnw", ".jmd")
_OPENING = re.compile(r"([ \t>]*+)(?:(`{3,})[ \t]*\{[ \t]*(\w++)(.*)\}|<<(.*)>>=|(`{3,})(julia)\b(.*))[ \t]*")
_OPTION_LINE = re.compile(r"[#%*/]+\|[ \t]*+(.*)")
_MAX_OPENING = 2_000
_MAX_HEADER = 100_000


class Chunk(NamedTuple):
    engine: str
    text: str
    start: Location
    may_fail: bool = False
    is_certain: bool = True


class Document(NamedTuple):
    chunks: list[Chunk]
    shown_only: list[Chunk]
    """Chunks that are not run and hold install lines, which authors keep there for the reader."""
    prose_lines: int
    parameters: Location | None
    values: dict[str, Any]
    """The default of each parameter, or None where it is no plain value."""


class _Fenced(NamedTuple):
    engine: str
    options: str
    lines: list[str]
    first_line: int


def split_document(path: str, text: str) -> Document:
    lines = text.split("\n")
    header_length = _header_length(lines)
    header = _mapping("\n".join(lines[: max(0, header_length - 1)]))
    knitr_defaults = _part(_part(header, "knitr"), "opts_chunk")
    defaults = {**_part(header, "execute"), **knitr_defaults}
    prose: list[str] = []
    chunks, shown_only = [], []
    for fenced in _fenced(lines, header_length, prose, is_weave=path.lower().endswith(".jmd")):
        options = defaults | knitr.chunk_options(fenced.options) | _options_in_comments(fenced.lines)
        code, evaluated = "\n".join(fenced.lines), options.get("eval", True)
        engine = options["engine"] if isinstance(options.get("engine"), str) else fenced.engine
        if isinstance(evaluated, list):
            code, evaluated = knitr.selected_expressions(code, evaluated), True
        start = Location(path, None, fenced.first_line)
        chunk = Chunk(engine.lower(), code, start, options.get("error") is True, evaluated is True)
        if evaluated is False:
            shown_only += [chunk] if "install" in code else []
        else:
            chunks += _children(options.get("child"), chunk) or [chunk]
            defaults |= knitr.changed_defaults(code) if chunk.engine == "r" else {}
    parameters = next((n for n in range(header_length) if lines[n].startswith("params:")), None)
    values = {name: _default(value) for name, value in _part(header, "params").items()}
    return Document(
        chunks,
        shown_only,
        sum(1 for line in prose if line.strip()),
        None if parameters is None else Location(path, None, parameters + 1),
        values,
    )


def _default(parameter: object) -> str | int | float | None:
    value = parameter.get("value") if isinstance(parameter, dict) else parameter
    return value if isinstance(value, str | int | float) else None


def _children(child: object, chunk: Chunk) -> list[Chunk]:
    """A chunk with the option `child` stands for another document."""
    if child is None:
        return []
    start = Location(chunk.start.path, None, (chunk.start.line or 2) - 1)
    return [chunk._replace(text=f"source({child!r})" if isinstance(child, str) else "source()", start=start)]


def _mapping(text: str) -> dict[str, Any]:
    try:
        found = parse_yaml(text) if 0 < len(text) < _MAX_HEADER else None
    except ValueError, TypeError:
        return {}
    return {str(key): value for key, value in found.items()} if isinstance(found, dict) else {}


def _part(mapping: dict[str, Any], key: str) -> dict[str, Any]:
    return part if isinstance(part := mapping.get(key), dict) else {}


def _options_in_comments(lines: list[str]) -> dict[str, Any]:
    """Lines such as `#| eval: false` at a chunk's start. knitr also takes `#| eval = FALSE`."""
    found = []
    for line in lines:
        if not (option := _OPTION_LINE.match(line.lstrip())):
            break
        found.append(option[1])
    if found and re.match(r"[\w.-]+\s*=|[\w-]+,", found[0]):
        return knitr.chunk_options(" ".join(found))
    options: dict[str, Any] = {}
    for line in found:
        if line.startswith(("eval:", "error:", "child:")):
            options |= _mapping(line)
    return options


def _header_length(lines: list[str]) -> int:
    first = next((number for number, line in enumerate(lines) if line.strip()), 0)
    if lines[first].rstrip() != "---":
        return 0
    return next((n + 1 for n, line in enumerate(lines) if n > first and line.rstrip() in ("---", "...")), 0)


def _fenced(lines: list[str], start: int, prose: list[str], *, is_weave: bool) -> Iterator[_Fenced]:
    """As in knitr, the opening of a chunk also ends one that was left open."""
    chunk, indent, fence = None, "", ""
    for number, line in enumerate(lines[start:], start + 1):
        may_open = ("```" in line or ">>=" in line) and len(line) < _MAX_OPENING
        opening = _OPENING.fullmatch(line) if may_open else None
        if opening and opening[6] and not is_weave:
            opening = None
        if chunk and _closes(line, fence):
            yield chunk
            chunk = None
        elif opening and (not chunk or (opening[2] or opening[6] or "@") == fence):
            if chunk:
                yield chunk
            indent, fence = opening[1], opening[2] or opening[6] or "@"
            options = opening[4] or opening[5] or opening[8] or ""
            chunk = _Fenced(opening[3] or opening[7] or "r", options, [], number + 1)
        elif chunk:
            # <<label>> stands for the code of another chunk, which is read where it is.
            is_reference = line.strip().startswith("<<") and line.rstrip().endswith(">>")
            chunk.lines.append("" if is_reference else line.removeprefix(indent))
        else:
            prose.append(line)
    if chunk:
        yield chunk


def _closes(line: str, fence: str) -> bool:
    bare = line.lstrip(" \t>").rstrip()
    return bare == fence or (fence == "@" and bare.startswith(("@ ", "@%")))
