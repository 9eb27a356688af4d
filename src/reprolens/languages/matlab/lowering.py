"""MATLAB and Octave, from tree-sitter's tree into the shared form."""

import re
from collections.abc import Iterable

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

_COMMENT_OR_STRING = re.compile(
    r"""%\{[ \t]*\n(?s:.*?)(?:%\}|\Z) | [%\#].* | "[^"\n]*+"? | '(?<![\w)\]}.']')(?:[^'\n]|'')*+'?""",
    re.VERBOSE,
)
_INTO_WORDS = bytes(code if chr(code).isalnum() or chr(code) == "_" else 32 for code in range(256))
_MAY_HOLD_A_PATH = re.compile(
    rb"""['"](?:[^'"\n,]{16}|[^'"\n,]{0,15}[./\\])  # a long string, or one with a dot or a slash
    | =[ \[{]{0,9}(?:['"]|\w++(?:$|[ ,]++['"\w]))  # a string, a name or a row of them is assigned
    | [ ][\w:~.]{0,2}[/\\]\w | \n[ \t]*+!  # a path in command syntax, or a shell escape""",
    re.VERBOSE,
)
_ASSIGNED = re.compile(rb"=(?!=)\s*+(?:\]([^\[\n]{0,200})\[|(\w+))")
"""Matches in reversed text, where a name can be found from its sign."""
_KEYWORDS = ("try", "function", "return", "global")


def lower(text: str, start: Location, known_functions: Iterable[str]) -> Parsed:
    comments: list[str] = []

    def without_comment(match: re.Match[str]) -> str:
        if match[0][0] not in "%#":
            return match[0]
        comments.append(match[0])
        return "\n" * match[0].count("\n")

    code = _COMMENT_OR_STRING.sub(without_comment, text)
    code = re.sub(r"end(?:function|if|for|while|switch|_try_catch)\b(?![ ]*=)", "end", code)  # Octave
    code = code.replace("!=", "~=")
    lines = sum(1 for comment in comments for line in comment.split("\n") if line.strip())
    source = parse("matlab", code + "\n")
    converter = _Matlab(source, known_functions)
    body = converter.file(source.root)
    silent = [Location(start.path, start.cell, (start.line or 1) + n - 1) for n in converter.silent_handlers]
    facts = {
        "comment_lines": lines,
        "silent_handlers": tuple(silent),
        "runs_at_top_level": converter.is_script,
    }
    return Parsed(body, form.strings_in(body), facts=facts)


class _Matlab(Converter):
    def __init__(self, source: Source, known_functions: Iterable[str]) -> None:
        super().__init__(source)
        self.is_script = False
        self._data = source.data
        self._known = {name.encode() for name in (*known_functions, *_KEYWORDS)}
        self._result = ""
        """The variable that the current function returns."""

    def file(self, root: Syntax) -> form.Block:
        """Functions exist from the start. A file of functions may be called with any arguments."""
        functions = [part for part in root.named_children if part.type == "function_definition"]
        names = [self.text(part.child_by_field_name("name")) for part in functions]
        self._known |= {name.encode() for name in names}
        others = [part for part in root.named_children if part.type != "function_definition"]
        self.is_script = any(part.type not in ("class_definition", "comment") for part in others)
        statements = [*self.each(functions), *map(self._statement, others)]
        if names and not self.is_script:
            line = line_of(functions[0])
            call = form.Call(line, form.Name(line, names[0]), [form.Spread(line, form.Opaque(line))])
            statements.append(form.If(line, form.Opaque(line), call))
        return form.Block(1, statements)

    def _on_block(self, node: Syntax | None) -> form.Block:
        return (
            form.Block(line_of(node), [*map(self._statement, node.named_children)]) if node else form.Block(1)
        )

    def _statement(self, node: Syntax) -> Node:
        """Arithmetic, which is most of MATLAB, matters only for the variables that it overwrites."""
        code = self._data[node.start_byte : node.end_byte]
        is_known = not self._known.isdisjoint(code.translate(_INTO_WORDS).split())
        if is_known or code[:1] == b"!" or _MAY_HOLD_A_PATH.search(code):
            return self.convert(node)
        names = b" ".join(map(b"".join, _ASSIGNED.findall(code[::-1])))[::-1] if b"=" in code else b""
        variables = set(names.translate(_INTO_WORDS).decode(errors="replace").split())
        return form.Opaque(line_of(node), forgotten(variables, line_of(node)))

    def _on_identifier(self, node: Syntax) -> Node:
        """A function is called without brackets too."""
        name = form.Name(line_of(node), self.text(node))
        if name.name in ("true", "false"):
            return form.Constant(name.line, name.name == "true")
        return form.Call(name.line, name) if name.name.encode() in self._known else name

    def _on_number(self, node: Syntax) -> Node:
        return whole_number(self.text(node), line_of(node))

    def _on_string(self, node: Syntax) -> Node:
        raw = self.text(node)
        return form.Constant(line_of(node), raw[1:-1].replace(raw[:1] * 2, raw[:1]))

    def _on_parenthesis(self, node: Syntax) -> Node:
        return form.Block(line_of(node), self.each(node.named_children))

    def _on_matrix(self, node: Syntax) -> Node:
        if node.named_child_count != 1:
            return self.opaque(node)
        parts = self.each(node.named_children[0].named_children)
        return (
            form.Vector(line_of(node), parts)
            if node.type == "cell"
            else library_call("[]", line_of(node), *parts)
        )

    _on_cell = _on_matrix

    def _on_range(self, node: Syntax) -> Node:
        return library_call(":", line_of(node), *self.each(node.named_children))

    def _on_binary_operator(self, node: Syntax) -> Node:
        operands, signs = operands_of(node)
        parts = self.each(operands)
        if signs and all(sign.type == "+" for sign in signs):
            return form.Operation(line_of(node), "+", parts)
        return form.Opaque(line_of(node), parts)

    def _on_function_call(self, node: Syntax) -> Node:
        callee, *rest = node.named_children
        line, arguments = line_of(node), self.each(part for child in rest for part in child.named_children)
        if callee.type != "identifier":
            return form.Opaque(line, (self.convert(callee), *arguments))
        if len(arguments) == 1 and self._data[node.end_byte - 1 : node.end_byte] == b"}":
            return form.Index(line, form.Name(line, self.text(callee)), arguments[0])
        return _call(self.text(callee), line, arguments)

    def _on_field_expression(self, node: Syntax) -> Node:
        """A method counts as a call only where it checks a test's result or sets the random stream."""
        parts = self.each(child for child in node.named_children if child.type != "identifier")
        for part in parts:
            if type(part) is form.Call and not getattr(part.callee, "name", "").startswith(
                ("verify", "assert", "setGlobal")
            ):
                part.callee = form.Opaque(part.line)
        return form.Opaque(line_of(node), parts)

    def _on_command(self, node: Syntax) -> Node:
        line, text = line_of(node), self.text(node)
        if text.startswith("!"):
            return library_call("!", line, form.Constant(line, text[1:]))
        name, *words = [self.text(child).strip("'") for child in node.named_children] or [""]
        return _call(name, line, [form.Constant(line, word) for word in words])

    def _on_assignment(self, node: Syntax) -> Node:
        target, value = node.child_by_field_name("left"), self.convert(node.child_by_field_name("right"))
        line = line_of(node)
        if target is None or target.type == "identifier":
            return form.Assign(line, form.Name(line, self.text(target)), value)
        if target.type == "multioutput_variable":
            return form.Opaque(line, (value, *forgotten(map(self.text, target.named_children), line)))
        # A part of the variable changes. The last word may name a secret.
        names = re.findall(r"\w+", self.text(target)[:200]) or [""]
        part = form.Assign(line, form.Member(line, form.Opaque(line), names[-1]), value)
        return form.Opaque(line, (part, *self.each(target.named_children[1:]), *forgotten(names[:1], line)))

    def _on_global_operator(self, node: Syntax) -> Node:
        return form.Opaque(line_of(node), forgotten(map(self.text, node.named_children), line_of(node)))

    def _part(self, node: Syntax, kind: str) -> Syntax | None:
        return next((child for child in node.named_children if child.type == kind), None)

    def _on_function_definition(self, node: Syntax) -> Node:
        line, given = line_of(node), self._part(node, "function_arguments")
        parameters = [form.Parameter(self.text(child)) for child in (given.named_children if given else ())]
        outputs = re.findall(r"\w+", self.text(self._part(node, "function_output")))
        outer, self._result = self._result, outputs[0] if outputs else ""
        nested = self.each(part for part in node.named_children if part.type == "function_definition")
        body = [*nested, self._on_block(self._part(node, "block")), self._on_return_statement(node)]
        self._result = outer
        function = form.Function(line, parameters, form.Block(line, body))
        return form.Assign(line, form.Name(line, self.text(node.child_by_field_name("name"))), function)

    def _on_return_statement(self, node: Syntax) -> Node:
        return form.Jump(line_of(node), "return", form.Name(line_of(node), self._result))

    def _on_class_definition(self, node: Syntax) -> Node:
        return form.Function(line_of(node), (), self.opaque(node))

    _on_lambda = _on_class_definition

    def _on_if_statement(self, node: Syntax) -> Node:
        """Also a `switch`, whose cases have tests that are never decided."""
        otherwise: Node | None = None
        clauses = [part for part in node.named_children if part.type.endswith("_clause")]
        for clause in reversed([node, *clauses] if node.type == "if_statement" else clauses):
            body, line = self._on_block(self._part(clause, "block")), line_of(clause)
            test = self.convert(clause.child_by_field_name("condition"))
            if clause.type in ("else_clause", "otherwise_clause"):
                otherwise = body
            else:
                test = form.Opaque(line, [test]) if clause.type == "case_clause" else test
                otherwise = form.If(line, test, body, otherwise)
        return otherwise or form.Opaque(line_of(node))

    _on_switch_statement = _on_if_statement

    def _on_for_statement(self, node: Syntax) -> Node:
        line, head = line_of(node), self._part(node, "iterator")
        if head is None or head.named_child_count != 2:
            return form.While(line, form.Opaque(line), self.opaque(node))
        variable, values = head.named_children
        body = self._on_block(self._part(node, "block"))
        return form.For(line, form.Name(line, self.text(variable)), self.convert(values), body)

    _on_while_statement = _on_for_statement

    def _on_try_statement(self, node: Syntax) -> Node:
        catch = self._part(node, "catch_clause")
        handler = self._on_block(self._part(catch, "block") if catch else None)
        handler.line = line_of(catch or node)
        return self.attempt(self._on_block(self._part(node, "block")), handler)


def _call(name: str, line: int, arguments: list[Node]) -> Node:
    texts = [str(node.value) if type(node) is form.Constant else "" for node in arguments]
    if name in ("rand", "randn") and texts[:1] in (["seed"], ["state"], ["twister"]):
        return library_call("rng", line, *arguments[1:])
    if name == "mkdir" and len(arguments) == 2:
        arguments = [library_call("fullfile", line, *arguments)]
    if name in ("load", "save"):
        arguments = [node for node, text in zip(arguments, texts, strict=True) if text[:1] != "-"]
    return form.Call(line, form.Name(line, name), arguments)
