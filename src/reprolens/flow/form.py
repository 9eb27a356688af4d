"""The shared form: the small syntax tree to which every language is lowered.

Every node is an expression. `line` counts from 1 in the text that was parsed. What has no node of its own
becomes a call of a `Library` name, to which the language's table gives a role, or else `Opaque`.
"""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

type Trouble = Literal["files", "names", "keys"]
"""What code can be prepared for: an absent file; an absent name or package; an absent key or attribute."""
ANY_TROUBLE: frozenset[Trouble] = frozenset({"files", "names", "keys"})


class Node(Struct, gc=False, eq=False):
    line: int


class Constant(Node):
    value: str | int | float | bool | None
    """None is the language's null."""


class Name(Node):
    name: str


class Library(Node):
    """A name in the language's table of roles, which no variable can hide."""

    name: str


class Member(Node):
    owner: Node
    name: str


class Index(Node):
    owner: Node
    key: Node


class Template(Node):
    """Its parts as text, end to end: interpolated strings, shell words, macros."""

    parts: Sequence[Node]


class Spread(Node):
    """Stands for its items, in a vector, among arguments or as the rest of a target."""

    value: Node


class Vector(Node):
    items: Sequence[Node]
    is_mutable: bool = False
    """It can be changed in place, through any name for it."""


class Mapping(Node):
    pairs: Sequence[tuple[Node | None, Node]]
    """A pair without a key stands for all the pairs of its value."""
    name: str = ""
    """The variable that takes it, where asking for an absent key is an error."""


class Operation(Node):
    operator: str
    """'and', 'or', 'not', 'in', '==', '!=', '<', '<=', '>', '>=', '+', '-', '*', '/' or '%'."""
    operands: Sequence[Node]


class Call(Node):
    callee: Node
    arguments: Sequence[Node] = ()
    keywords: Sequence[tuple[str | None, Node]] = ()
    """One without a name stands for all the pairs of its value."""


class Opaque(Node):
    """A value that we do not follow. Its parts are still evaluated."""

    parts: Sequence[Node] = ()


class Assign(Node):
    target: Node
    """A Name, Member or Index, or a Vector of targets."""
    value: Node
    is_outer: bool = False
    """It sets the nearest variable of that name, or else a global one, as `<<-` does in R."""


class Delete(Node):
    target: Node


class Block(Node):
    """Its value is that of its last statement."""

    statements: Sequence[Node] = ()


class If(Node):
    test: Node
    then: Node
    otherwise: Node | None = None
    guards: frozenset[Trouble] = frozenset()
    """What its branches are prepared for, beyond what evaluating the test shows."""


class For(Node):
    target: Node
    items: Node
    body: Node
    collects: bool = False
    """A comprehension: it has a scope of its own, and its value is that of each turn."""


class While(Node):
    test: Node
    body: Node


class Handler(Struct, gc=False):
    catches: frozenset[Trouble]
    body: Node


class Try(Node):
    body: Node
    handlers: Sequence[Handler]
    otherwise: Node | None = None
    """Runs after a body that did not fail."""
    final: Node | None = None


class Jump(Node):
    kind: Literal["return", "break", "continue", "raise", "exit"]
    value: Node | None = None


class Parameter(Struct, gc=False):
    name: str
    default: Node | None = None
    kind: Literal["plain", "keyword", "rest", "keywords"] = "plain"
    """'keyword' is given only by name. 'rest' takes further arguments, and 'keywords' further named ones."""
    annotation: Node | None = None


class Function(Node):
    """The function as a value. Assign it to give it a name."""

    parameters: Sequence[Parameter]
    body: Node
    name: str = ""
    decorators: Sequence[Node] = ()
    local_names: frozenset[str] = frozenset()
    """Names that are never looked up outside it, even before it has set them."""
    is_generator: bool = False


class Class(Node):
    name: str
    bases: Sequence[Node]
    body: Node
    decorators: Sequence[Node] = ()


class Import(Node):
    module: str
    names: tuple[str, ...] = ()
    """What is taken from it."""
    level: int = 0
    aliases: tuple[str, ...] = ()
    """The variable for each name, or for the module."""


def walk(node: object) -> Iterator[Node]:
    """A node and all below it, in the order of the text."""
    pending = [node]
    while pending:
        part = pending.pop()
        if isinstance(part, Node):
            yield part
        if isinstance(part, Struct):
            pending += reversed(astuple(part))
        elif isinstance(part, list | tuple):
            pending += reversed(part)


def strings_in(body: Node) -> list[tuple[str, int, str]]:
    """Each string literal with its line, and the variable, key or keyword that receives it."""
    receivers: dict[Node, str] = {}
    found = []
    for node in walk(body):
        match node:
            case Constant(line, str(text)):
                found.append((text, line, receivers.get(node, "")))
            case Assign(_, Name(_, name) | Member(_, _, name) | Index(_, _, Constant(_, str(name))), value):
                receivers[value] = name
            case Call(keywords=keywords):
                receivers |= {value: name or "" for name, value in keywords}
            case Function(_, parameters):
                receivers |= {each.default: each.name for each in parameters if each.default}
    return found
