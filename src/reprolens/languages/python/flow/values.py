"""The values that are followed.

Text, whole numbers and truth values stand for themselves, and None for a value that cannot be known.
A list or dict that may have changed is emptied, so an empty one is unknown too.
"""

import ast
from enum import Enum

from msgspec import Struct

from reprolens.facts.shell import UNKNOWN
from reprolens.languages.python.source import Source
from reprolens.model.location import Location

Value = object
MAX_TEXT = 2_000
MAX_ITEMS = 64


class Constant(Enum):
    NONE = "Python's None"
    UNBOUND = "no value yet"


NONE, UNBOUND = Constant.NONE, Constant.UNBOUND


class PathText(str):
    """A pathlib path."""

    __slots__ = ()


class Foreign(Struct, gc=False):
    """Something from outside the artifact, by its full name."""

    name: str


class Archive(Struct, gc=False):
    path: str


class Scope(Struct, eq=False):
    """Names and their values. A module's scope has a path and no parent."""

    parent: Scope | None = None
    path: str = ""
    names: dict[str, Value] = {}
    is_open: bool = False
    """It may hold names that we cannot see, as after a star import."""
    starred: tuple[str, ...] = ()
    """The libraries, with known names, from which it imports everything."""
    volatile: frozenset[str] = frozenset()
    """Names that functions change through `global`."""


class Module(Struct):
    """A module or package of the artifact. `stem` is its path without '.py'."""

    stem: str
    path: str | None
    """None for a folder without code of its own."""


class Pending(Struct):
    """A name imported from one of the artifact's modules, which is looked at when the name is used."""

    module: Module
    name: str


class Span(Struct):
    """A definition that has not been parsed yet."""

    source: Source
    start: int
    end: int


class Function(Struct, eq=False):
    scope: Scope
    code: Span | tuple[ast.FunctionDef | ast.AsyncFunctionDef, Location] | None
    """With the place of the first line of the text that it was parsed from."""
    is_idle: bool | None = None
    """It touches no file of its own, so it is followed only when given a path. None until that is known."""
    idle_with: set[str] = set()
    """The paths that it was given to no effect."""
    is_decorated: bool = False
    is_running: bool = False
    defaults: dict[str, Value] | None = None


class Class(Struct, eq=False):
    scope: Scope
    span: Span | None = None
    members: dict[str, Value] = {}
    bases: list[Value] = []


class Instance(Struct, eq=False):
    kind: Class
    attributes: dict[str, Value] = {}


def as_text(value: Value) -> str:
    """What `str` would give, with UNKNOWN for what cannot be known."""
    return str(value) if isinstance(value, (str, int)) else UNKNOWN


def bounded(text: str) -> str | None:
    return text if len(text) <= MAX_TEXT and text != UNKNOWN else None


def is_exact(value: Value) -> bool:
    return value is NONE or isinstance(value, int) or (isinstance(value, str) and is_plain(value))


def is_plain(text: str) -> bool:
    """It has no unknown part, and does not depend on where the artifact lies."""
    return UNKNOWN not in text and not text.startswith(("//", "\1"))


def truth(value: Value) -> bool | None:
    return (value is not NONE and bool(value)) if is_exact(value) else None


def common(first: Value, second: Value) -> Value:
    """The value after either of two branches."""
    if first is second or second is UNBOUND:
        return first
    if first is UNBOUND:
        return second
    return (
        first
        if type(first) is type(second) and isinstance(first, (str, int, Foreign)) and first == second
        else None
    )
