"""Python and R code as one small kind of tree, which shows where a string goes."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from msgspec import Struct, field
lazy from tree_sitter import Node

from reprolens.errors import UnreadableError
from reprolens.facts.code import Script
from reprolens.languages.grammars import Source, parse
from reprolens.model.location import Location
lazy from reprolens.languages.chunks import split_document
lazy from reprolens.languages.r import syntax as r

Kind = Literal["string", "name", "join", "call", "assign", "function", "other"]


class Expression(Struct, eq=False):
    """A `join` puts a path together. `text` is a string's value, or else a name."""

    kind: Kind
    text: str
    at: Location
    parts: list[Expression] = field(default_factory=list)
    keyword: str = ""
    parameters: tuple[str, ...] = ()
    parent: Expression | None = None

    def walk(self) -> Iterator[Expression]:
        pending = [self]
        while pending:
            yield (item := pending.pop())
            pending += reversed(item.parts)


def expressions_of(script: Script) -> list[Expression] | None:
    """Every expression of the script. None for another language, or for code that cannot be parsed."""
    roots: list[Expression] = []
    with suppress(UnreadableError, RecursionError):
        for cell, text in script.text.items():
            start = Location(script.path, cell, 1)
            if script.language == "python" and (cell or not script.notebook):
                source = parse("python", text)
                roots.append(_from_python(source.root, source, start))
            elif script.language != "r":
                return None
            elif script.notebook and not cell:
                for chunk in split_document(script.path, text).chunks:
                    roots += [_from_r(item, chunk.start) for item in r.parse(chunk.text).statements]
            else:
                roots += [_from_r(item, start) for item in r.parse(text).statements]
        found = [item for root in roots for item in root.walk()]
        for item in found:
            for part in item.parts:
                part.parent = item
        return found
    return None


def _from_python(node: Node, source: Source, start: Location) -> Expression:
    at = Location(start.path, start.cell, node.start_point.row + 1)

    def below(*nodes: Node | None) -> list[Expression]:
        return [_from_python(item, source, start) for item in nodes if item and item.type != "comment"]

    part = node.child_by_field_name
    left, function = part("left"), part("function")
    match node.type:
        case "identifier":
            return Expression("name", source.text(node), at)
        case "string":
            pieces = [child for child in node.named_children if child.type == "interpolation"]
            text = source.text(node).lstrip("rRbBuUfF")[1:-1]
            string = Expression("string", text, at)
            inner = below(*(piece.child_by_field_name("expression") for piece in pieces))
            return Expression("join", "", at, [string, *inner]) if pieces else string
        case "binary_operator" if source.text(part("operator")) in "+/%":
            return Expression("join", "", at, below(left, part("right")))
        case "parenthesized_expression" | "concatenated_string":
            return Expression("join", "", at, below(*node.named_children))
        case "keyword_argument" | "default_parameter":
            (value,) = below(part("value"))
            value.keyword = source.text(part("name"))
            return (
                value if node.type == "keyword_argument" else Expression("assign", value.keyword, at, [value])
            )
        case "assignment" if left and left.type == "identifier":
            return Expression("assign", source.text(left), at, below(part("right")))
        case "call" if function and (arguments := part("arguments")):
            owner = function.child_by_field_name("object")
            name = source.text(function.child_by_field_name("attribute") or function)
            call = Expression("call", name, at, below(*arguments.named_children))
            if owner and name in ("format", "joinpath", "resolve", "expanduser", "read_text", "read_bytes"):
                call.parts[:0] = below(owner)
            elif owner:
                call.parts.append(Expression("other", "", at, below(owner), keyword="."))
            return call
        case "function_definition" if parameters := part("parameters"):
            listed = parameters.named_children
            names = tuple(source.text(item.child_by_field_name("name") or item) for item in listed)
            parts = below(*(item for item in listed if item.type != "identifier"), part("body"))
            return Expression("function", source.text(part("name")), at, parts, parameters=names)
    return Expression("other", node.type, at, below(*node.named_children))


def _from_r(item: r.Syntax, start: Location) -> Expression:
    at = Location(start.path, start.cell, (start.line or 1) + item.line)
    parts = [_from_r(argument, start) for argument in item.arguments]
    if item.kind in ("string", "name"):
        return Expression(item.kind, item.text, at, keyword=item.keyword)
    if item.kind == "function":
        return Expression("function", "", at, parts, parameters=tuple(part.keyword for part in parts[:-1]))
    if item.text in ("<-", "=", "<<-") and len(parts) == 2 and parts[0].kind in ("name", "string"):
        if parts[1].kind == "function":
            parts[1].text = parts[0].text
        return Expression("assign", parts[0].text, at, parts[1:])
    if item.callee:
        parts.append(Expression("other", "", at, [_from_r(item.callee, start)], keyword="."))
    kind: Kind = "call" if item.kind == "call" else "other"
    return Expression(kind, item.text.rpartition("::")[2], at, parts, keyword=item.keyword)
