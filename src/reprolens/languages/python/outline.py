"""A file's definitions, docstrings, comments, handlers and tests."""

import re

from msgspec import Struct

from reprolens.facts.code import Mention
from reprolens.languages.python.source import Source
from reprolens.model.location import Location

_DOCSTRING = r"""(?:\s*+[rRuU]{0,2}("++)[ \t]*+(?=[\n;]))?"""
# Signatures with brackets nested deeper than this pattern goes are closed by counting.
_DEFINITION = re.compile(
    r"\n([ \t]*+)(?:async +)?(def|class)[ \t]++(\w++)"
    r"(?:[ \t]*+(?:\((?:[^()]++|\([^()]*+\))*+\)[^:\n]*+)?(:)" + _DOCSTRING + ")?"
)
_AFTER_SIGNATURE = re.compile(r"(?:[^:\[]++|\[[^\]]*+\])*+:" + _DOCSTRING)
_MODULE_DOCSTRING = re.compile(_DOCSTRING)
_CATCH_ALL = re.compile(
    r"""except(?<!\wexcept)[ \t]*+
    (?:(?:(?:Base)?Exception|\((?:[\w. ]++,[ ]*)*?(?:Base)?Exception\b[\w., ]*+\))
       (?:[ ]*+(?:as[ ]+|,[ ]*)\w+)?)?[ ]*+:""",
    re.VERBOSE,
)
_NOTHING = re.compile(r'(?:\s++|pass\b|continue\b|None\b|\.\.\.|"++|;)*+')
_BLANK_LINE = re.compile(r"\n[ \t\f]*+(?=\n)")
_NOT_PROSE = re.compile(r"#(?:!|.*coding[:=]|\W*+$| ?(?:%%|In\[))")
_TEST_FILE = re.compile(
    r"(?:^|/)(?:test[^/]*|[^/]*_?tests?\.py|(?:unit_?)?test(?:s|ing|_?suite)?/.*)$", re.IGNORECASE
)
_CHECK = re.compile(r"assert|pytest\.|\.fail|\braise ")


class Outline(Struct):
    public: int
    undocumented: tuple[Mention, ...]
    docstrings: set[int]
    """Their positions."""
    docstring_lines: int


def read_outline(source: Source) -> Outline:
    public = 0
    undocumented = []
    opening = _MODULE_DOCSTRING.match(source.mask)
    spans = [opening.span(1)] if opening and opening[1] else []
    hidden_below = None  # The indent of the function or private class that we are in.
    for match in _DEFINITION.finditer(source.mask):
        indent, kind, name, colon, _ = match.groups()
        start, end = match.span(5) if colon else _docstring_after(source, match.end())
        if start >= 0:
            spans.append((start, end))
        if hidden_below is not None and len(indent) > hidden_below:
            continue
        is_private = name[0] == "_"
        hidden_below = len(indent) if is_private or kind == "def" else None
        if not is_private:
            public += 1
            if start < 0 or not source.text[start:end].strip("\"' \n"):
                undocumented.append(Mention(name, source.at(match.start(3))))
    lines = filled_lines("\n".join([source.text[start:end] for start, end in spans]))
    return Outline(public, tuple(undocumented), {start for start, _ in spans}, lines)


def _docstring_after(source: Source, name_end: int) -> tuple[int, int]:
    bracket = source.mask.find("(", name_end, name_end + 200)
    match = _AFTER_SIGNATURE.match(source.mask, source.closing(bracket)) if bracket >= 0 else None
    return match.span(1) if match else (-1, -1)


def filled_lines(text: str) -> int:
    return text.count("\n") + 1 - len(_BLANK_LINE.findall(f"\n{text}\n"))


def comments_in(parts: list[str]) -> int:
    """Shebangs, coding lines, rulers and cell marks explain nothing."""
    return sum([1 for token in parts[1::2] if token[0] == "#" and not _NOT_PROSE.match(token)])


def silent_handlers(source: Source) -> tuple[Location, ...]:
    found = []
    for match in _CATCH_ALL.finditer(source.mask):
        end = source.block_end(source.line_start(match.start()))
        if _NOTHING.fullmatch(source.mask, match.end(), end):
            found.append(source.at(match.start()))
    return tuple(found)


def holds_tests(source: Source, packages: set[str]) -> bool:
    """It defines tests for a runner to collect, or is a script of assertions among the tests."""
    if not packages.isdisjoint(("unittest", "pytest", "nose")) and "def test" in source.mask:
        return True
    if not _TEST_FILE.search(source.path):
        return False
    if "def test" in source.mask:
        return bool(_CHECK.search(source.mask)) or "def test_" in source.mask
    return "\nassert" in source.mask
