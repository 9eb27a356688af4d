"""What the lowerings from tree-sitter's trees share."""

from collections.abc import Iterable

lazy from tree_sitter import Node as Syntax

from reprolens.flow import form
from reprolens.flow.form import Node
from reprolens.languages.grammars import Source


class Converter:
    """Calls `_on_TYPE` for each node. A node of any other type is opaque, and its children are converted."""

    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.silent_handlers: list[int] = []

    def convert(self, node: Syntax | None) -> Node:
        if node is None:
            return form.Opaque(1)
        converted: Node = getattr(self, f"_on_{node.type}", self.opaque)(node)
        return converted

    def each(self, nodes: Iterable[Syntax]) -> list[Node]:
        return [self.convert(node) for node in nodes if not node.type.endswith(("comment", "continuation"))]

    def opaque(self, node: Syntax) -> Node:
        return form.Opaque(line_of(node), self.each(node.named_children))

    def attempt(self, body: Node, handler: form.Block) -> Node:
        if not handler.statements:
            self.silent_handlers.append(handler.line)
        return form.Try(body.line, body, [form.Handler(form.ANY_TROUBLE, handler)])


def line_of(node: Syntax) -> int:
    return node.start_point[0] + 1


def library_call(name: str, line: int, *arguments: Node) -> form.Call:
    return form.Call(line, form.Library(line, name), arguments)


def forgotten(names: Iterable[str], line: int) -> list[Node]:
    """Gives these variables unknown values."""
    return [form.Assign(line, form.Name(line, name), form.Opaque(line)) for name in names]


def whole_number(text: str, line: int) -> Node:
    return form.Constant(line, int(text)) if text.isdecimal() and len(text) < 10 else form.Opaque(line)


def operands_of(node: Syntax) -> tuple[list[Syntax], list[Syntax]]:
    """The operands and operators of a chain such as a + b + c, which may be longer than the stack is deep."""
    operands, signs, kind = [], [], node.type
    while node.type == kind and len(parts := [c for c in node.children if not c.is_extra]) == 3:
        node = parts[0]
        signs.append(parts[1])
        operands.append(parts[2])
    return ([node, *reversed(operands)] if operands else node.named_children), signs
