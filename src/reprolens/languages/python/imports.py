"""A file's import statements, and the full names that they give to local ones."""

import re
from functools import lru_cache

from msgspec import Struct

from reprolens.facts.code import Import
from reprolens.languages.python.context import context_of
from reprolens.languages.python.source import WORD, Source

_IMPORT = re.compile(r"import\b(?:[ \t]|\\\n)*+(\([^()]*+\)|(?:[\w.,* \t]|\\\n)++)")
_FROM = re.compile(r"(?:^|[\n;:])[ \t]*+(from\b(?:[\w. \t]|\\\n)+)\Z")


class Imports(Struct):
    statements: tuple[Import, ...]
    aliases: dict[str, str]
    """'np' to 'numpy', 'KFold' to 'sklearn.model_selection.KFold'."""
    starred: list[str]
    packages: set[str]


class _Statement(Struct):
    modules: list[tuple[str, tuple[str, ...], int]]
    """Each with the names taken from it, and its level."""
    aliases: dict[str, str]


def read_imports(source: Source) -> Imports:
    found: list[Import] = []
    aliases: dict[str, str] = {}
    starred = []
    mask = source.mask
    for match in _IMPORT.finditer(mask):
        head = _head(mask, match.start())
        if head is None:
            continue
        start, origin = head
        context = context_of(source, start)
        if context.dead:
            continue
        statement = _statement(origin, match[1])
        at = source.at(start)
        for module, taken, level in statement.modules:
            found.append(Import(module, at, taken, level, context.guarded, context.deferred))
            if origin and taken == ("*",):
                starred.append(origin)
        aliases |= statement.aliases
    packages = {item.module.partition(".")[0] for item in found if not item.level}
    return Imports(tuple(found), aliases, starred, packages)


@lru_cache(maxsize=4096)  # Most files repeat the imports of others.
def _statement(origin: str | None, listed: str) -> _Statement:
    items = [item.split() for item in listed.strip("()").replace("\\", " ").split(",")]
    names = [words for words in items if len(words) == 1 or (len(words) == 3 and words[1] == "as")]
    if origin is None:
        aliases = {
            words[-1].partition(".")[0]: words[0] if len(words) == 3 else words[0].partition(".")[0]
            for words in names
        }
        return _Statement([(words[0], (), 0) for words in names], aliases)
    module, taken = origin.lstrip("."), tuple(words[0] for words in names)
    aliases = {words[-1]: f"{origin}.{words[0]}" for words in names if words[0] != "*"}
    return _Statement([(module, taken, len(origin) - len(module))] if names else [], aliases)


def _head(mask: str, keyword: int) -> tuple[int, str | None] | None:
    """Where the statement starts, and what follows its `from`. None where this is no import statement."""
    if mask[keyword - 1] == "\n" and mask[keyword - 2] != "\\":
        return keyword, None
    if mask[keyword - 1] in WORD:
        return None
    floor = max(0, keyword - 300)
    start = mask.rfind("\n", floor, keyword)
    while start > floor and mask[start - 1] == "\\":
        start = mask.rfind("\n", floor, start)
    if match := _FROM.search(mask, max(start, floor), keyword):
        return match.start(1), "".join(match[1][4:].replace("\\", "").split())
    return (keyword, None) if mask[max(start, floor) : keyword].rstrip()[-1:] in ("", ";", ":") else None
