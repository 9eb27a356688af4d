"""The values that are followed.

Text, numbers and truth values stand for themselves, a tuple for a vector, and None for a value that cannot
be known. Text may hold UNKNOWN where only a part of it is known.
"""

from enum import Enum
from itertools import count
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from reprolens.facts.code import ROOT, START
from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.model.location import Location

if TYPE_CHECKING:
    from reprolens.flow.language import Language

type Value = Any
MAX_TEXT = 2_000
MAX_ITEMS = 300
clock = count()
"""Tells which of two things was made first."""


class Marker(Enum):
    NULL = "the language's null"
    UNBOUND = "no value yet"


NULL, UNBOUND = Marker.NULL, Marker.UNBOUND
OPEN = object()
"""As a key of a store: it may hold more than we have seen."""
ITEMS = object()
"""The key under which a list keeps its tuple of items."""
MAPPINGS = ("dict", "settings", "section")
"""Kinds of record. The keys of settings are attributes too; those of an INI section have no letter case."""


class PathText(str):
    """A path that is an object in its language, and is joined with '/'."""

    __slots__ = ()


class Foreign(Struct, frozen=True, gc=False):
    """Something from outside the artifact, by its full name."""

    name: str


class Store(Struct, eq=False, kw_only=True):
    """Something that code can change. Change it only through `Run.put`, so that a branch can be undone."""

    slots: dict[Any, Value] = {}
    born: int = field(default_factory=clock.__next__)


class Scope(Store):
    """Variables. That of a file has no parent, and also serves as the value of the file as a module."""

    parent: Scope | None = None
    path: str = ""
    local_names: frozenset[str] = frozenset()
    shared_names: frozenset[str] = frozenset()
    is_class: bool = False


class Class(Store):
    node: form.Class
    bases: list[Value]
    path: str
    is_decorated: bool = False


class Record(Store):
    """A list, a mapping or an object."""

    kind: str | Class = "dict"
    """'list', 'dict' or a library's class. Its method `m` has the role of the name 'kind.m'."""
    origin: str = ""
    """The file that all its keys come from. Asking for another key is then a fault."""
    is_released: bool = False
    """It was handed to code that we did not follow."""


class Closure(Struct, eq=False):
    node: form.Function
    scope: Scope
    start: Location
    """Where the text that holds it begins."""
    language: Language
    defaults: dict[str, Value] = {}
    decorators: list[Value] = []
    owner: Class | None = None


class Presence(Struct, gc=False):
    """The unknown answer to whether a path exists, or with `holds` false, to whether it is absent."""

    path: str
    holds: bool = True


class Method(Struct):
    function: Closure | Foreign
    owner: Value


def new_list(items: tuple[Value, ...] | None) -> Record:
    return Record("list", slots={ITEMS: items})


def items_of(value: Value) -> tuple[Value, ...] | None:
    """What a loop over it meets. An empty list is there to be filled, perhaps by code that we do not see."""
    if type(value) is tuple:
        return value
    if type(value) is not Record:
        return None
    if value.kind == "list":
        return value.slots.get(ITEMS) or None
    return tuple(value.slots) if value.kind in MAPPINGS and OPEN not in value.slots else None


def each(value: Value) -> tuple[Value, ...]:
    """The items of a vector, or else the value alone."""
    items = items_of(value)
    return (value,) if items is None else items


def pairs_of(value: Value) -> dict[Any, Value]:
    """The known pairs of a mapping, with OPEN among the keys where there may be others."""
    return value.slots if type(value) is Record and value.kind != "list" else {OPEN: True}


def as_text(value: Value) -> str:
    return str(value) if isinstance(value, str | int | float) else UNKNOWN


def bounded(text: str) -> str | None:
    return text if len(text) <= MAX_TEXT and text != UNKNOWN else None


def is_plain(text: str) -> bool:
    """It has no unknown part, and does not depend on where the artifact lies."""
    return UNKNOWN not in text and START not in text and not text.startswith(ROOT)


def is_exact(value: Value) -> bool:
    if isinstance(value, str):
        return is_plain(value)
    return value is NULL or isinstance(value, int | float)


def truth(value: Value) -> bool | None:
    if value is None or value is True or value is False:
        return value
    if type(value) is Closure:
        return True
    if isinstance(value, str):
        return True if value.strip(UNKNOWN) or type(value) is PathText else None if value else False
    if is_exact(value):
        return value is not NULL and bool(value)
    items = items_of(value)
    return None if items is None else bool(items)


def common(first: Value, second: Value) -> Value:
    """The value after either of two branches."""
    if first is second or second is UNBOUND:
        return first
    if first is UNBOUND:
        return second
    if type(first) is not type(second):
        return None
    if type(first) is tuple and len(first) == len(second):
        return tuple(None if type(a) is tuple else common(a, b) for a, b in zip(first, second, strict=True))
    return first if isinstance(first, str | int | float | Foreign) and first == second else None
