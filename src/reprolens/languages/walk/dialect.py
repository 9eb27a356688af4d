"""What one language's functions do, from knowledge/languages."""

from functools import cache
from typing import NamedTuple

from reprolens.knowledge.vocabulary import table, words


class Role(NamedTuple):
    name: str
    position: str = ""


class Dialect(NamedTuple):
    name: str
    roles: dict[str, Role]
    path_keywords: tuple[str, ...]
    object_keywords: frozenset[str]
    seed_keywords: frozenset[str]
    clocks: frozenset[str]


@cache
def dialect_of(language: str) -> Dialect:
    file = f"languages/{language}"
    roles: dict[str, Role] = {}
    for role, names in table(file)["roles"].items():
        roles |= dict.fromkeys(names.split(), Role(*role.split()))
    return Dialect(
        language,
        roles,
        tuple(table(file)["path_keywords"].split()),
        words(file, "object_keywords"),
        words(file, "seed_keywords"),
        words(file, "clocks"),
    )
