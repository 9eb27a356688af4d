"""Adds lines to each kind of dependency file, in its own layout."""

import json
import re

from msgspec import Struct, field
from packaging.requirements import Requirement

from reprolens.model.location import Location
from reprolens.repair.dependencies.target import Target
from reprolens.repair.draft import Draft, Edit, Revision

_INDIRECT = "# Needed by the packages above"
_DEPENDENCIES = re.compile(r"dependencies: *(#|$)")


class Additions(Struct):
    direct: list[str] = field(default_factory=list)
    indirect: list[str] = field(default_factory=list)
    conda: list[str] = field(default_factory=list)
    channels: list[str] = field(default_factory=list)
    has_pip: bool = False


def has_room(lines: list[str], target: Target) -> bool:
    # Of two pip sections, conda would keep only the second.
    is_inline = any(re.match(r" *- +pip: *[^\s#]", line) for line in lines)
    return target.format != "conda" or not lines or (any(map(_DEPENDENCIES.match, lines)) and not is_inline)


def add_to_file(draft: Draft, revision: Revision, target: Target, new: Additions) -> list[Edit]:
    if not (new.direct or new.indirect or new.conda):
        return []
    lines = draft.lines(revision, Location(target.path))
    layout = {"requirements": _requirements, "conda": _conda, "pipfile": _pipfile}[target.format]
    return [
        Edit(Location(target.path, None, number or 1), "\n".join([*lines[number - 1 : number], *added]))
        if 0 < number < len(lines)
        else Edit(Location(target.path, None, len(lines) + 1 + index), "\n".join(added))
        for index, (number, added) in enumerate(layout(lines, new))
        if added
    ]


_Insertions = list[tuple[int, list[str]]]
"""Each holds the number of a line, and what comes after it."""


def _requirements(lines: list[str], new: Additions) -> _Insertions:
    direct = sorted(new.direct, key=str.lower)
    if _INDIRECT in lines[2:]:
        return [(lines.index(_INDIRECT, 2) - 1, direct), (len(lines), new.indirect)]
    return [(len(lines), [*direct, *(["", _INDIRECT, *new.indirect] if new.indirect else [])])]


def _pipfile(lines: list[str], new: Additions) -> _Insertions:
    added = [_pipfile_entry(Requirement(text)) for text in (*new.direct, *new.indirect)]
    start = next((n for n, line in enumerate(lines, 1) if line.strip() == "[packages]"), None)
    if start is None:
        return [(len(lines), ["", "[packages]", *added])]
    return [(_end_of_block(lines, start, r"\s*\["), added)]


def _pipfile_entry(item: Requirement) -> str:
    value = f'"{item.specifier or "*"}"'
    if item.extras:
        value = f"{{version = {value}, extras = {json.dumps(sorted(item.extras))}}}"
    return f"{json.dumps(item.name) if '.' in item.name else item.name} = {value}"


def _conda(lines: list[str], new: Additions) -> _Insertions:
    pip = [*new.direct, *new.indirect]
    conda = [*new.conda, *(["pip"] if pip and not new.has_pip else [])]
    if not lines:
        channels = [f"  - {name}" for name in new.channels or ["conda-forge"]]
        return [(0, ["channels:", *channels, "dependencies:", *_items("  ", conda, pip)])]
    start = next(n for n, line in enumerate(lines, 1) if _DEPENDENCIES.match(line))
    end = _end_of_block(lines, start, r"[^\s#-]")
    block = list(enumerate(lines[start:end], start + 1))
    indent = next((found[1] for _, line in block if (found := re.match(r"( *)-", line))), "  ")
    section = next((n for n, line in block if re.match(r" *- +pip: *(#|$)", line)), None)
    if section is None:
        return [(end, _items(indent, conda, pip))]
    inner = next(
        (found[1] for _, line in block[section - start :] if (found := re.match(rf"({indent} +)-", line))),
        None,
    )
    last = _end_of_block(lines, section, rf"{indent}-|[^\s#-]")
    return [
        (section - 1, _items(indent, conda, [])),
        (last, [f"{inner or indent + '    '}- {text}" for text in pip]),
    ]


def _items(indent: str, conda: list[str], pip: list[str]) -> list[str]:
    below = [f"{indent}- pip:", *(f"{indent}    - {text}" for text in pip)] if pip else []
    return [*(f"{indent}- {text}" for text in conda), *below]


def _end_of_block(lines: list[str], start: int, next_block: str) -> int:
    """The number of its last line that is neither blank nor a comment."""
    end = start
    for number, line in enumerate(lines[start:], start + 1):
        if re.match(next_block, line):
            break
        if line.strip() and not line.lstrip().startswith("#"):
            end = number
    return end
