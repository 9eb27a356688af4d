"""The small syntax tree that R, Julia and MATLAB are all read into."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from reprolens.model.location import Location

Cell = tuple[str, Location]
"""Code, and where its first line stands."""

Kind = Literal[
    "string", "constant", "name", "call", "pair", "assign", "function", "if", "for", "try", "block", "group",
    "import", "skipped",
]  # fmt: skip


class Node(Struct, gc=False):
    """What `text` and `children` hold depends on the kind.

    string, constant, name, import: the text.
    call: the function's name; its arguments, of which those with a keyword are pairs.
    pair, assign: the name; the value.
    function: no text; a pair for each parameter, then the body.
    if: no text; the condition, then each branch.
    for: the variable; the values and the body.
    try: no text; the body and the handler.
    skipped: the variables that a statement of no other interest overwrites, separated by blanks.
    block: statements. group: parts of an expression whose value is unknown.
    """

    kind: Kind
    text: str = ""
    line: int = 0
    """Counted from 0 in its cell."""
    children: Sequence[Node] = ()


class Parsed(Struct):
    body: Node
    comment_lines: int
    error: tuple[int, str] | None = None
    """The line and cause of an error that is beyond doubt."""


NOTHING = Node("group")
