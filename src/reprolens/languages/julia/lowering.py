"""Julia, from tree-sitter's tree into the shared form."""

import re

lazy from tree_sitter import Node as Syntax

from reprolens.flow import form
from reprolens.flow.form import Node
from reprolens.flow.language import Parsed
from reprolens.languages.conversion import (
    Converter,
    forgotten,
    library_call,
    line_of,
    operands_of,
    whole_number,
)
from reprolens.languages.grammars import Source, parse
from reprolens.model.location import Location

_DOCUMENTED = ("_definition", "assignment", "const_statement", "macrocall_expression", "identifier")
_COMMENT = re.compile(r'"""(?s:.*?)(?:"""|\Z)|"(?:[^"\\\n]|\\.)*+"?|\'.\'|(#=(?s:.*?)(?:=#|\Z)|#(?!!).*)')
_OPERATORS = {"&&": "and", "||": "or", "==": "==", "!=": "!=", "+": "+", "-": "-"}
_DECLARING = frozenset({"include", "includet", "joinpath", "string", "abspath", "normpath", "dirname"})


def lower(text: str, start: Location) -> Parsed:
    source = parse("julia", text + "\n")
    converter = _Julia(source)
    body = converter.block(source.root.named_children, 1)
    comments = [line for comment in _COMMENT.findall(text) for line in comment.split("\n") if line.strip()]
    silent = [Location(start.path, start.cell, (start.line or 1) + n - 1) for n in converter.silent_handlers]
    facts = {
        "comment_lines": len(comments) + converter.docstring_lines,
        "silent_handlers": tuple(silent),
        "runs_at_top_level": converter.does_work,
    }
    return Parsed(body, form.strings_in(body), facts=facts, shared_names=frozenset(converter.shared_names))


class _Julia(Converter):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.docstring_lines = 0
        self.does_work = False
        self.shared_names: set[str] = set()
        self._functions: set[str] = set()
        self._in_function = False

    def block(self, statements: list[Syntax], line: int) -> form.Block:
        kept = []
        for statement, following in zip(statements, [*statements[1:], None], strict=False):
            if statement.type == "string_literal" and following and following.type.endswith(_DOCUMENTED):
                self.docstring_lines += sum(1 for row in self.text(statement).split("\n") if row.strip())
            else:
                kept.append(statement)
        return form.Block(line, self.each(kept))

    def _on_compound_statement(self, node: Syntax) -> Node:
        return self.block(node.named_children, line_of(node))

    _on_const_statement = _on_let_statement = _on_local_statement = _on_compound_statement
    _on_parenthesized_expression = _on_else_clause = _on_compound_statement

    def _on_global_statement(self, node: Syntax) -> Node:
        if self._in_function:
            self.shared_names.update(re.findall(r"\w+", self.text(node).partition("=")[0])[1:])
        return self._on_compound_statement(node)

    def _on_return_statement(self, node: Syntax) -> Node:
        return form.Jump(line_of(node), "return", self._on_compound_statement(node))

    def _on_break_statement(self, node: Syntax) -> Node:
        return form.Jump(line_of(node), "break" if node.type == "break_statement" else "continue")

    _on_continue_statement = _on_break_statement

    def _on_module_definition(self, node: Syntax) -> Node:
        return self.block(node.named_children[1:], line_of(node))

    def _on_struct_definition(self, node: Syntax) -> Node:
        return self._function([], node.named_children, line_of(node))

    def _on_export_statement(self, node: Syntax) -> Node:
        return form.Opaque(line_of(node))

    _on_abstract_definition = _on_quote_expression = _on_operator = _on_export_statement

    def _on_using_statement(self, node: Syntax) -> Node:
        names = [re.split(r"[.:\s]", self.text(part))[0] for part in node.named_children if not part.is_extra]
        return form.Block(line_of(node), [form.Import(line_of(node), name) for name in names if name])

    _on_import_statement = _on_using_statement

    def _on_identifier(self, node: Syntax) -> Node:
        name = self.text(node)
        return library_call(name, line_of(node)) if name == "ARGS" else form.Name(line_of(node), name)

    def _on_field_expression(self, node: Syntax) -> Node:
        return form.Opaque(line_of(node), self.each(node.named_children[:1]))

    def _on_index_expression(self, node: Syntax) -> Node:
        owner, *rest = node.named_children
        keys = self.each(part for child in rest for part in child.named_children)
        key = keys[0] if len(keys) == 1 else form.Opaque(line_of(node), keys)
        return form.Index(line_of(node), self.convert(owner), key)

    def _on_integer_literal(self, node: Syntax) -> Node:
        return whole_number(self.text(node), line_of(node))

    def _on_boolean_literal(self, node: Syntax) -> Node:
        return form.Constant(line_of(node), self.text(node) == "true")

    def _on_string_literal(self, node: Syntax) -> Node:
        line, pending = line_of(node), ""
        parts: list[Node] = []
        for child in node.named_children:
            if child.type == "string_interpolation":
                parts += [form.Constant(line, pending), *self.each(child.named_children)]
                pending = ""
            else:
                raw = self.text(child)
                pending += raw[1] if raw in ("\\\\", '\\"', "\\$") else "\n" if raw == "\\n" else raw
        last = form.Constant(line, pending)
        return form.Template(line, (*parts, last)) if parts else last

    def _on_prefixed_string_literal(self, node: Syntax) -> Node:
        prefix, _, rest = self.text(node).partition('"')
        if prefix == "raw":
            return form.Constant(line_of(node), rest.strip('"'))
        return library_call(f"@{prefix}_str", line_of(node))

    def _on_command_literal(self, node: Syntax) -> Node:
        return library_call("`", line_of(node), self._on_string_literal(node))

    def _on_vector_expression(self, node: Syntax) -> Node:
        return form.Vector(line_of(node), self.each(node.named_children), node.type == "vector_expression")

    _on_tuple_expression = _on_vector_expression

    def _on_splat_expression(self, node: Syntax) -> Node:
        return form.Spread(line_of(node), self.convert(node.named_children[0]))

    def _on_range_expression(self, node: Syntax) -> Node:
        return library_call(":", line_of(node), *self.each(node.named_children))

    def _on_unary_expression(self, node: Syntax) -> Node:
        if self.text(node)[:1] != "!":
            return self.opaque(node)
        return form.Operation(line_of(node), "not", self.each(node.named_children[-1:]))

    def _on_binary_expression(self, node: Syntax) -> Node:
        operands, operators = operands_of(node)
        signs, parts, line = {self.text(sign) for sign in operators}, self.each(operands), line_of(node)
        sign = signs.pop() if len(signs) == 1 else ""
        if sign == "*":
            return library_call("*", line, *parts)
        if sign == "=>" and isinstance(key := getattr(parts[0], "value", None), str):
            # As a keyword, so that a secret is known by its key.
            return form.Call(line, form.Library(line, "=>"), parts[:1], [(key, parts[1])])
        if sign == "|>" and len(parts) == 2 and type(parts[1]) is form.Name:
            return form.Call(line, parts[1], parts[:1])
        if sign in _OPERATORS:
            return form.Operation(line, _OPERATORS[sign], parts)
        if {"&&", "||"} & signs:
            return form.If(line, parts[0], form.Opaque(line, parts[1:]), form.Opaque(line))
        return form.Opaque(line, parts)

    def _on_ternary_expression(self, node: Syntax) -> Node:
        parts = self.each(node.named_children)
        return form.If(line_of(node), *parts) if len(parts) == 3 else form.Opaque(line_of(node), parts)  # type: ignore[arg-type]

    def _on_call_expression(self, node: Syntax) -> Node:
        head, *rest = node.named_children
        line, name = line_of(node), self.text(head)
        self.does_work |= not (self._in_function or name in _DECLARING or name.startswith("@__"))
        is_listed = head.type in ("field_expression", "macro_identifier") and "(" not in name
        call = form.Call(line, form.Library(line, name) if is_listed else self.convert(head), [], [])
        for part in (part for child in rest if child.type.endswith("_list") for part in child.named_children):
            if part.type == "named_argument":
                first, *_, last = part.named_children
                call.keywords = [*call.keywords, (self._variable(first), self.convert(last))]
            elif not part.is_extra:
                call.arguments = [*call.arguments, self.convert(part)]
        others = self.each(child for child in rest if not child.type.endswith("_list"))
        if name == "cd" and others:
            origin = form.Name(line, f"folder {line}")
            back = library_call("cd", node.end_point[0] + 1, origin)
            return form.Block(
                line, [form.Assign(line, origin, library_call("pwd", line)), call, *others, back]
            )
        return form.Opaque(line, (call, *others)) if others else call

    _on_macrocall_expression = _on_call_expression

    def _on_broadcast_call_expression(self, node: Syntax) -> Node:
        return form.Opaque(line_of(node), [self._on_call_expression(node)])

    def _on_do_clause(self, node: Syntax) -> Node:
        parameters, *body = node.named_children or [node]
        line = line_of(node)
        function = form.Function(line, self._parameters(parameters), form.Block(line, self.each(body)))
        return form.Call(line, function)

    def _on_assignment(self, node: Syntax) -> Node:
        target, *_, value = node.named_children
        line = line_of(node)
        if _signature(target):
            return self._definition(target, [value], line)
        if (
            target.type in ("identifier", "typed_expression")
            and node.type != "compound_assignment_expression"
        ):
            return form.Assign(line, form.Name(line, self._variable(target)), self.convert(value))
        if target.type in ("open_tuple", "tuple_expression"):
            variables = map(self._variable, target.named_children)
            return form.Opaque(line, (self.convert(value), *forgotten(variables, line)))
        # A part of the variable changes. The last word may name a secret.
        names = re.findall(r"\w+", self.text(target)[:200]) or [""]
        part = form.Assign(line, form.Member(line, form.Opaque(line), names[-1]), self.convert(value))
        return form.Opaque(line, (part, *forgotten(names[:1], line)))

    _on_compound_assignment_expression = _on_let_binding = _on_assignment

    def _parameters(self, node: Syntax) -> list[form.Parameter]:
        found, is_keyword = [], False
        for part in node.children if node.type.endswith(("_list", "tuple_expression")) else [node]:
            is_keyword |= part.type == ";"
            if part.is_named and not part.is_extra:
                has_default = part.type == "named_argument"
                name = self._variable(part.named_children[0] if has_default else part)
                default = self.convert(part.named_children[-1]) if has_default else None
                found.append(form.Parameter(name.removesuffix("..."), default))
                found[-1].kind = "keyword" if is_keyword else "rest" if name.endswith("...") else "plain"
        return found

    def _function(self, parameters: list[form.Parameter], body: list[Syntax], line: int) -> Node:
        outer, self._in_function = self._in_function, True
        function = form.Function(line, parameters, self.block(body, line))
        self._in_function = outer
        return function

    def _definition(self, head: Syntax, body: list[Syntax], line: int) -> Node:
        call = _signature(head)
        name = self.text(call.named_children[0]) if call else ""
        function = self._function(self._parameters(call.named_children[-1]) if call else [], body, line)
        # Of several methods, the types of the arguments choose one, and those are unknown.
        value = form.Opaque(line, [function]) if name in self._functions else function
        self._functions.add(name)
        return form.Assign(line, form.Name(line, name), value)

    def _on_function_definition(self, node: Syntax) -> Node:
        head, *body = node.named_children
        return self._definition(head, body, line_of(node))

    _on_macro_definition = _on_function_definition

    def _on_arrow_function_expression(self, node: Syntax) -> Node:
        head, *_, body = node.named_children
        return self._function(self._parameters(head), [body], line_of(node))

    def _on_if_statement(self, node: Syntax) -> Node:
        otherwise: Node | None = None
        clauses = [node, *(part for part in node.named_children if part.type == "elseif_clause")]
        for part in node.named_children:
            otherwise = self.convert(part) if part.type == "else_clause" else otherwise
        for clause in reversed(clauses):
            condition, *body = [
                c for c in clause.named_children if not (c.is_extra or c.type.startswith("else"))
            ]
            line, is_main_guard = line_of(clause), "PROGRAM_FILE" in self.text(condition)
            test = form.Constant(line, True) if is_main_guard else self.convert(condition)
            otherwise = form.If(line, test, self.block(body, line), otherwise)
        return otherwise or form.Opaque(line_of(node))

    def _on_for_statement(self, node: Syntax) -> Node:
        children, line = node.named_children, line_of(node)
        bindings = [child for child in children if child.type == "for_binding"]
        bindings += [
            part for child in children if child.type == "for_clause" for part in child.named_children
        ]
        body: Node = self.block(
            [part for part in children if part.type not in ("for_binding", "for_clause")], line
        )
        for binding in reversed(bindings):
            if binding.named_child_count > 1:
                variable, *_, values = binding.named_children
                names: list[Node] = [form.Name(line, each.name) for each in self._parameters(variable)]
                target = names[0] if variable.type == "identifier" else form.Vector(line, names)
                body = form.For(line, target, self.convert(values), body)
        return body if node.type == "for_statement" else form.Opaque(line, [body])

    _on_comprehension_expression = _on_generator = _on_for_statement

    def _on_while_statement(self, node: Syntax) -> Node:
        return form.While(line_of(node), form.Opaque(line_of(node)), self._on_compound_statement(node))

    def _on_try_statement(self, node: Syntax) -> Node:
        children = node.named_children
        catch = next((child for child in children if child.type == "catch_clause"), None)
        body = self.block([child for child in children if child.type != "catch_clause"], line_of(node))
        if catch is None:
            return body
        # A bare name does nothing: it is the exception, or `nothing`.
        handler = [part for part in catch.named_children if part.type != "identifier"]
        return self.attempt(body, self.block(handler, line_of(catch)))

    def _variable(self, node: Syntax) -> str:
        return self.text(node).partition("::")[0].strip()


def _signature(node: Syntax) -> Syntax | None:
    while node.type in ("signature", "where_expression", "typed_expression") and node.named_children:
        node = node.named_children[0]
    return node if node.type == "call_expression" else None
