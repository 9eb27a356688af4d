"""Names that a release of Python or of a library removed.

removed-apis/ is derived from the releases themselves. removed-apis.txt adds advice, and what a comparison of
source cannot show: methods of any object, values of keywords, and names that are made at run time.
"""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from msgspec import Struct

from reprolens.knowledge import FOLDER


class Removal(Struct):
    name: str
    """A module or full name; 'pandas:ix' for an attribute of any object; 'f(word=)' for a keyword, and
    'f(word=M)' for one value of it."""
    distribution: str
    release: str
    """From this release on, it is gone."""
    python: str
    """The oldest Python that this release runs on."""
    below: str
    """The releases just below this one have it. It is earlier than `release` where not all were compared."""
    instead: str = ""


def package_of(name: str) -> str:
    return re.split("[.:(]", name, maxsplit=1)[0]


def removal(name: str) -> Removal:
    return removals_in(package_of(name))[name]


@cache
def removals_in(package: str) -> dict[str, Removal]:
    """By name, for one top-level package or module such as 'sklearn'."""
    derived = _rows(f"removed-apis/{package}.txt") if f"{package}.txt" in _derived_files() else ()
    return {item.name: item for item in (*derived, *_written().get(package, ()))}


@cache
def _derived_files() -> frozenset[str]:
    return frozenset(os.listdir(FOLDER / "removed-apis"))


@cache
def _written() -> dict[str, list[Removal]]:
    by_package = defaultdict(list)
    for item in _rows("removed-apis.txt"):
        by_package[package_of(item.name)].append(item)
    return by_package


def _rows(file: str) -> Iterator[Removal]:
    distribution = release = python = below = ""
    for line in (FOLDER / file).read_text("utf-8").splitlines():
        if line.startswith("["):
            distribution, release, python, below, *_ = *line.strip("[]").split(), ""
        elif line and line[0] != "#":
            names, _, instead = line.partition(" -> ")
            module, _, names = names.removesuffix("}").rpartition("{")
            for name in names.split():
                yield Removal(module + name, distribution, release, python, below or release, instead)
