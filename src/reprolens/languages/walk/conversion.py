"""What the converters from tree-sitter's trees share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from reprolens.languages.grammars import Source
from reprolens.languages.walk.tree import NOTHING, Node

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax


class Converter:
    """Calls `_on_TYPE` for each node. A node of any other type becomes a group of its children."""

    def __init__(self, source: Source) -> None:
        self.text = source.text

    def convert(self, node: Syntax | None) -> Node:
        if node is None:
            return NOTHING
        convert = getattr(self, f"_on_{node.type}", self.group)
        converted: Node = convert(node)
        return converted

    def each(self, nodes: Iterable[Syntax]) -> list[Node]:
        return [self.convert(node) for node in nodes if not node.type.endswith(("comment", "continuation"))]

    def group(self, node: Syntax) -> Node:
        return Node("group", "", line_of(node), self.each(node.named_children))


def line_of(node: Syntax) -> int:
    return node.start_point[0]


def operands_of(node: Syntax) -> tuple[list[Syntax], list[Syntax]]:
    """The operands and operators of a chain such as a + b + c, which may be longer than the stack is deep."""
    operands, signs, kind = [], [], node.type
    while node.type == kind and len(parts := [c for c in node.children if not c.is_extra]) == 3:
        node = parts[0]
        signs.append(parts[1])
        operands.append(parts[2])
    return ([node, *reversed(operands)] if operands else node.named_children), signs
