"""A file's import statements, and the full names that they give to local ones."""

import re
from typing import NamedTuple

from reprolens.readers.facts.code import Import
from reprolens.readers.python.context import context_of
from reprolens.readers.python.source import WORD, Source

_IMPORT = re.compile(r"import\b(?:[ \t]|\\\n)*+(\([^()]*+\)|(?:[\w.,* \t]|\\\n)++)")
_FROM = re.compile(r"(?:^|[\n;:])[ \t]*+(from\b(?:[\w. \t]|\\\n)+)\Z")


class Imports(NamedTuple):
    statements: tuple[Import, ...]
    aliases: dict[str, str]
    """'np' to 'numpy', 'KFold' to 'sklearn.model_selection.KFold'."""
    starred: list[str]
    packages: set[str]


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
        at = source.at(start)
        items = [item.split() for item in match[1].strip("()").replace("\\", " ").split(",")]
        names = [words for words in items if len(words) == 1 or (len(words) == 3 and words[1] == "as")]
        if origin is None:
            for words in names:
                found.append(Import(words[0], at, (), 0, context.guarded, context.deferred))
                local = words[-1].partition(".")[0]
                aliases[local] = words[0] if len(words) == 3 else local
        elif names:
            module = origin.lstrip(".")
            taken = tuple([words[0] for words in names])
            level = len(origin) - len(module)
            found.append(Import(module, at, taken, level, context.guarded, context.deferred))
            if taken == ("*",):
                starred.append(origin)
            else:
                for words in names:
                    aliases[words[-1]] = f"{origin}.{words[0]}"
    packages = {item.module.partition(".")[0] for item in found if not item.level}
    return Imports(tuple(found), aliases, starred, packages)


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
