"""Uses of library names that some release has removed."""

import re
from functools import cache, lru_cache
from itertools import accumulate

from msgspec import Struct

from reprolens.facts.code import Usage
from reprolens.knowledge import FOLDER
from reprolens.languages.python.context import context_of
from reprolens.languages.python.uses import Use, Uses


class Removal(Struct):
    name: str
    """A module or full name; 'pandas:ix' for an attribute of any object; 'f(word=)' for a keyword."""
    distribution: str
    release: str
    python: str
    """The oldest Python that this release runs on."""
    instead: str


@cache
def removals() -> dict[str, Removal]:
    found = {}
    distribution = release = python = ""
    for line in (FOLDER / "removed-apis.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            distribution, release, python = line.strip("[]").split()
        elif line and line[0] != "#":
            names, _, instead = line.partition(" -> ")
            for name in names.split():
                found[name] = Removal(name, distribution, release, python, instead)
    return found


@lru_cache(maxsize=4096)
def _removed_import(module: str, taken: tuple[str, ...]) -> str | None:
    names = [*accumulate(module.split("."), "{}.{}".format), *(f"{module}.{name}" for name in taken)]
    return next(filter(removals().__contains__, names), None)


def removed_names() -> list[tuple[str, str]]:
    return [(name.partition("(")[0].removesuffix("["), name) for name in removals()]


def read_usages(uses: Uses, candidates: list[tuple[Use, str]]) -> tuple[Usage, ...]:
    source = uses.source
    found: dict[tuple[str, bool], list[Usage]] = {}
    for item in uses.imports.statements:
        if not item.guarded and not item.level and (name := _removed_import(item.module, item.names)):
            found.setdefault((name, item.deferred), []).append(Usage(name, item.at, item.deferred))
    # An optional import says that the code is prepared for its absence.
    imported = {name for name, _ in found} | {item.module for item in uses.imports.statements if item.guarded}
    for use, name in candidates:
        is_bare = "." not in source.mask[use.start : use.end]
        if name not in imported and (name[-1] in ")[" or not is_bare) and _matches(uses, use, name):
            context = context_of(source, use.start)
            if not context.dead and not context.guarded:
                usage = Usage(name, source.at(use.start), context.deferred)
                found.setdefault((name, context.deferred), []).append(usage)
    return tuple(usage for usages in found.values() for usage in usages)


def _matches(uses: Uses, use: Use, name: str) -> bool:
    mask = uses.source.mask
    if name.endswith("["):
        return mask[use.end] == "["
    if name.endswith("()"):
        return uses.is_called(use)
    if name.endswith("=)"):
        keyword = name[name.index("(") + 1 : -2]
        call = uses.call(use) if keyword in mask[slice(*uses.arguments(use))] else None
        return call is not None and any(word.arg == keyword for word in call.keywords)
    return not re.match(r" *=(?!=)", mask[use.end : use.end + 8])
