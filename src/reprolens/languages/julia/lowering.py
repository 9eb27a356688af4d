"""Julia, from tree-sitter's tree into ours."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from reprolens.languages.grammars import Source, parse
from reprolens.languages.walk.conversion import Converter, line_of, operands_of
from reprolens.languages.walk.tree import NOTHING, Node, Parsed

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

_DOCUMENTED = ("_definition", "assignment", "const_statement", "macrocall_expression", "identifier")
_COMMENT = re.compile(r'"""(?s:.*?)(?:"""|\Z)|"(?:[^"\\\n]|\\.)*+"?|\'.\'|(#=(?s:.*?)(?:=#|\Z)|#(?!!).*)')


def parse_julia(text: str) -> Parsed:
    source = parse("julia", text + "\n")
    converter = _Julia(source)
    body = converter.block(source.root.named_children, 0)
    comments = [line for comment in _COMMENT.findall(text) for line in comment.split("\n") if line.strip()]
    return Parsed(body, len(comments) + converter.docstring_lines)


class _Julia(Converter):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.docstring_lines = 0

    def block(self, statements: list[Syntax], line: int) -> Node:
        kept = []
        for statement, following in zip(statements, [*statements[1:], None], strict=False):
            if statement.type == "string_literal" and following and following.type.endswith(_DOCUMENTED):
                self.docstring_lines += sum(1 for row in self.text(statement).split("\n") if row.strip())
            else:
                kept.append(statement)
        return Node("block", "", line, self.each(kept))

    def _on_compound_statement(self, node: Syntax) -> Node:
        return self.block(node.named_children, line_of(node))

    _on_const_statement = _on_let_statement = _on_global_statement = _on_compound_statement
    _on_parenthesized_expression = _on_else_clause = _on_return_statement = _on_compound_statement

    def _on_module_definition(self, node: Syntax) -> Node:
        return self.block(node.named_children[1:], line_of(node))

    def _on_struct_definition(self, node: Syntax) -> Node:
        return Node("function", "", line_of(node), (self.group(node),))

    def _on_export_statement(self, node: Syntax) -> Node:
        return NOTHING

    _on_abstract_definition = _on_quote_expression = _on_operator = _on_export_statement

    def _on_using_statement(self, node: Syntax) -> Node:
        names = [
            re.split(r"[.:\s]", self.text(child))[0] for child in node.named_children if not child.is_extra
        ]
        return Node(
            "block", "", line_of(node), [Node("import", name, line_of(node)) for name in names if name]
        )

    _on_import_statement = _on_using_statement

    def _on_identifier(self, node: Syntax) -> Node:
        name = self.text(node)
        return Node("call" if name == "ARGS" else "name", name, line_of(node))

    def _on_field_expression(self, node: Syntax) -> Node:
        return Node("group", "", line_of(node), self.each(node.named_children[:1]))

    def _on_integer_literal(self, node: Syntax) -> Node:
        return Node("constant", self.text(node), line_of(node))

    def _on_boolean_literal(self, node: Syntax) -> Node:
        return Node("constant", self.text(node).upper(), line_of(node))

    def _on_string_literal(self, node: Syntax) -> Node:
        parts: list[Node] = []
        pending: list[str] = []
        for child in node.named_children:
            if child.type == "string_interpolation":
                parts += [Node("string", "".join(pending), line_of(node)), *self.each(child.named_children)]
                pending = []
            else:
                raw = self.text(child)
                pending.append(raw[1] if raw in ("\\\\", '\\"', "\\$") else "\n" if raw == "\\n" else raw)
        last = Node("string", "".join(pending), line_of(node))
        return Node("call", "string", line_of(node), (*parts, last)) if parts else last

    def _on_prefixed_string_literal(self, node: Syntax) -> Node:
        prefix, _, rest = self.text(node).partition('"')
        if prefix == "raw":
            return Node("string", rest.strip('"'), line_of(node))
        return Node("call", f"@{prefix}_str", line_of(node))

    def _on_command_literal(self, node: Syntax) -> Node:
        return Node("call", "`", line_of(node), (self._on_string_literal(node),))

    def _on_vector_expression(self, node: Syntax) -> Node:
        return Node("call", "[]", line_of(node), self.each(node.named_children))

    _on_tuple_expression = _on_vector_expression

    def _on_range_expression(self, node: Syntax) -> Node:
        return Node("call", ":", line_of(node), self.each(node.named_children))

    def _on_binary_expression(self, node: Syntax) -> Node:
        operands, operators = operands_of(node)
        signs, parts, line = {self.text(sign) for sign in operators}, self.each(operands), line_of(node)
        if signs == {"*"}:
            return Node("call", "*", line, parts)
        if signs == {"=>"} and parts[0].kind == "string":
            return Node("group", "", line, (parts[0], Node("pair", parts[0].text, line, parts[1:])))
        if signs == {"|>"} and len(parts) == 2 and parts[1].kind == "name":
            return Node("call", parts[1].text, line, parts[:1])
        return Node("if" if signs and signs <= {"&&", "||"} else "group", "", line, parts)

    def _on_ternary_expression(self, node: Syntax) -> Node:
        return Node("if", "", line_of(node), self.each(node.named_children))

    def _on_call_expression(self, node: Syntax) -> Node:
        callee, *rest = node.named_children
        arguments = [part for child in rest if child.type.endswith("_list") for part in child.named_children]
        name = self.text(callee) if callee.type.endswith(("identifier", "field_expression")) else ""
        call = Node("call", name, line_of(node), self.each(arguments))
        others = [child for child in rest if not child.type.endswith("_list")]
        if callee.type == "identifier" and name == "cd" and others:
            back = Node("call", "cd", node.end_point[0], (NOTHING,))
            return Node("block", "", call.line, (call, *self.each(others), back))
        if not name or "(" in name:
            others.insert(0, callee)
        return Node("group", "", call.line, (call, *self.each(others))) if others else call

    _on_broadcast_call_expression = _on_macrocall_expression = _on_call_expression

    def _on_do_clause(self, node: Syntax) -> Node:
        parameters, *body = node.named_children or [node]
        forgotten = [Node("assign", p.text, p.line, (NOTHING,)) for p in self._parameters(parameters)]
        return Node("block", "", line_of(node), (*forgotten, *self.each(body)))

    def _on_named_argument(self, node: Syntax) -> Node:
        first, *_, last = node.named_children
        return Node("pair", self._variable(first), line_of(node), (self.convert(last),))

    def _on_assignment(self, node: Syntax) -> Node:
        target, *_, value = node.named_children
        if _signature(target):
            return self._definition(target, [value], line_of(node))
        if (
            target.type in ("identifier", "typed_expression")
            and node.type != "compound_assignment_expression"
        ):
            return Node("assign", self._variable(target), line_of(node), (self.convert(value),))
        if target.type in ("open_tuple", "tuple_expression"):
            names = [Node("assign", self._variable(part), 0, (NOTHING,)) for part in target.named_children]
            return Node("group", "", line_of(node), (self.convert(value), *names))
        name = "$".join(re.findall(r"\w+", self.text(target)[:200]))
        return Node("assign", f"{name}$", line_of(node), (self.convert(value),))

    _on_compound_assignment_expression = _on_let_binding = _on_assignment

    def _parameters(self, node: Syntax) -> list[Node]:
        given = node.named_children if node.type.endswith(("_list", "tuple_expression")) else [node]
        return [
            self.convert(p) if p.type == "named_argument" else Node("pair", self._variable(p), 0, (NOTHING,))
            for p in given
            if not p.is_extra
        ]

    def _definition(self, head: Syntax, body: list[Syntax], line: int) -> Node:
        call = _signature(head)
        parameters = self._parameters(call.named_children[-1]) if call else []
        function = Node("function", "", line, (*parameters, self.block(body, line)))
        return Node("assign", self.text(call.named_children[0]) if call else "", line, (function,))

    def _on_function_definition(self, node: Syntax) -> Node:
        head, *body = node.named_children
        return self._definition(head, body, line_of(node))

    _on_macro_definition = _on_function_definition

    def _on_arrow_function_expression(self, node: Syntax) -> Node:
        head, *_, body = node.named_children
        return Node("function", "", line_of(node), (*self._parameters(head), self.convert(body)))

    def _on_if_statement(self, node: Syntax) -> Node:
        condition, *rest = [child for child in node.named_children if not child.is_extra]
        others = [child for child in rest if child.type in ("else_clause", "elseif_clause")]
        body = self.block(rest[: len(rest) - len(others)], line_of(node))
        is_main_guard = "PROGRAM_FILE" in self.text(condition)
        test = Node("constant", "TRUE") if is_main_guard else self.convert(condition)
        return Node("if", "", line_of(node), (test, body, *self.each(others)))

    _on_elseif_clause = _on_if_statement

    def _on_for_statement(self, node: Syntax) -> Node:
        children = node.named_children
        bindings = [child for child in children if child.type == "for_binding"]
        bindings += [
            binding for child in children if child.type == "for_clause" for binding in child.named_children
        ]
        body = self.block(
            [child for child in children if child.type not in ("for_binding", "for_clause")], line_of(node)
        )
        for binding in reversed(bindings):
            if binding.named_child_count > 1:
                variable, *_, values = binding.named_children
                names = [Node("assign", p.text, 0, (NOTHING,)) for p in self._parameters(variable)]
                if variable.type != "identifier":
                    body = Node("block", "", body.line, (*names, body))
                body = Node("for", self._variable(variable), line_of(node), (self.convert(values), body))
        return body

    _on_comprehension_expression = _on_generator = _on_for_statement

    def _on_while_statement(self, node: Syntax) -> Node:
        return Node("for", "", line_of(node), (NOTHING, self.block(node.named_children, line_of(node))))

    def _on_try_statement(self, node: Syntax) -> Node:
        children = node.named_children
        catch = next((child for child in children if child.type == "catch_clause"), None)
        body = self.block([child for child in children if child.type != "catch_clause"], line_of(node))
        if catch is None:
            return body
        # A bare name does nothing: it is the exception, or `nothing`.
        handler = self.block([c for c in catch.named_children if c.type != "identifier"], line_of(catch))
        return Node("try", "", line_of(node), (body, handler))

    def _variable(self, node: Syntax) -> str:
        return self.text(node).partition("::")[0].strip()


def _signature(node: Syntax) -> Syntax | None:
    while node.type in ("signature", "where_expression", "typed_expression") and node.named_children:
        node = node.named_children[0]
    return node if node.type == "call_expression" else None
