"""MATLAB and Octave, from tree-sitter's tree into ours."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from reprolens.languages.grammars import Source, parse
from reprolens.languages.walk.conversion import Converter, line_of, operands_of
from reprolens.languages.walk.dialect import dialect_of
from reprolens.languages.walk.tree import NOTHING, Node, Parsed

if TYPE_CHECKING:
    from tree_sitter import Node as Syntax

_OTHER_LANGUAGE = re.compile(
    r"""^(?:\#(?:import|include)[ ]*[<"]|@(?:interface|implementation)\b  # Objective-C
        |\(\*|BeginPackage\[|\w+\[\w+_[^\n]{0,200}\][ ]*:=  # Mathematica
        |:-[ ]*module\b)  # Mercury""",
    re.VERBOSE | re.MULTILINE,
)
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


def is_matlab(text: str) -> bool:
    """Objective-C, Mathematica and Mercury use the same suffix."""
    return not _OTHER_LANGUAGE.search(text, 0, 4000)


def parse_matlab(text: str) -> Parsed:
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
    return Parsed(_Matlab(source).convert(source.root), lines)


@cache
def _known_words() -> frozenset[bytes]:
    return frozenset(name.encode() for name in (*dialect_of("matlab").roles, "try", "function"))


class _Matlab(Converter):
    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._data = source.data
        self._known = _known_words()

    def _on_block(self, node: Syntax) -> Node:
        return Node("block", "", line_of(node), [self._statement(child) for child in node.named_children])

    _on_source_file = _on_block

    def _statement(self, node: Syntax) -> Node:
        """Arithmetic, which is most of MATLAB, matters only for the variables that it overwrites."""
        code = self._data[node.start_byte : node.end_byte]
        is_known = not self._known.isdisjoint(code.translate(_INTO_WORDS).split())
        if is_known or code[:1] == b"!" or _MAY_HOLD_A_PATH.search(code):
            return self.convert(node)
        names = b" ".join(map(b"".join, _ASSIGNED.findall(code[::-1])))[::-1] if b"=" in code else b""
        return Node("skipped", names.translate(_INTO_WORDS).decode(errors="replace"))

    def _on_identifier(self, node: Syntax) -> Node:
        """A function is called without brackets too."""
        name = self.text(node)
        return Node("call" if name.encode() in self._known else "name", name, line_of(node))

    def _on_number(self, node: Syntax) -> Node:
        return Node("constant", self.text(node), line_of(node))

    def _on_string(self, node: Syntax) -> Node:
        raw = self.text(node)
        return Node("string", raw[1:-1].replace(raw[:1] * 2, raw[:1]), line_of(node))

    def _on_matrix(self, node: Syntax) -> Node:
        if node.named_child_count != 1 and node.type == "matrix":
            return self.group(node)
        parts = self.each(part for row in node.named_children for part in row.named_children)
        numbers = all(part.kind == "constant" for part in parts)
        return Node("call", "{}" if node.type == "cell" or numbers else "[]", line_of(node), parts)

    _on_cell = _on_matrix

    def _on_range(self, node: Syntax) -> Node:
        return Node("call", ":", line_of(node), self.each(node.named_children))

    def _on_binary_operator(self, node: Syntax) -> Node:
        operands, signs = operands_of(node)
        parts = self.each(operands)
        joins = all(sign.type == "+" for sign in signs) and any(part.kind == "string" for part in parts)
        return Node("call", "+", line_of(node), parts) if joins else Node("group", "", line_of(node), parts)

    def _on_function_call(self, node: Syntax) -> Node:
        callee, *rest = node.named_children
        arguments = self.each(part for child in rest for part in child.named_children)
        if callee.type != "identifier":
            return Node("group", "", line_of(node), (self.convert(callee), *arguments))
        return _call(self.text(callee), line_of(node), arguments)

    def _on_field_expression(self, node: Syntax) -> Node:
        """A method counts as a call only where it checks a test's result or sets the random stream."""
        parts = self.each(child for child in node.named_children if child.type != "identifier")
        for part in parts:
            if part.kind == "call" and not part.text.startswith(("verify", "assert", "setGlobal")):
                part.text = ""
        return Node("group", "", line_of(node), parts)

    def _on_command(self, node: Syntax) -> Node:
        line, text = line_of(node), self.text(node)
        if text.startswith("!"):
            return Node("call", "!", line, (Node("string", text[1:], line),))
        name, *words = [self.text(child).strip("'") for child in node.named_children] or [""]
        return _call(name, line, [Node("string", word, line) for word in words])

    def _on_assignment(self, node: Syntax) -> Node:
        target, value = node.child_by_field_name("left"), self.convert(node.child_by_field_name("right"))
        if target is None or target.type == "identifier":
            return Node("assign", self.text(target), line_of(node), (value,))
        if target.type == "multioutput_variable":
            names = [Node("assign", self.text(part), 0, (NOTHING,)) for part in target.named_children]
            return Node("group", "", line_of(node), (value, *names))
        name = "$".join(re.findall(r"\w+", self.text(target)[:200]))
        return Node("assign", f"{name}$", line_of(node), (value, *self.each(target.named_children[1:])))

    def _part(self, node: Syntax, kind: str) -> Syntax | None:
        return next((child for child in node.named_children if child.type == kind), None)

    def _on_function_definition(self, node: Syntax) -> Node:
        given = self._part(node, "function_arguments")
        names = [self.text(child) for child in given.named_children] if given else []
        parameters = [Node("pair", name, 0, (NOTHING,)) for name in names]
        # The last statement's value is not what a MATLAB function returns.
        body = Node("group", "", line_of(node), (self.convert(self._part(node, "block")),))
        function = Node("function", "", line_of(node), (*parameters, body))
        return Node("assign", self.text(node.child_by_field_name("name")), line_of(node), (function,))

    def _on_class_definition(self, node: Syntax) -> Node:
        return Node("function", "", line_of(node), (self.group(node),))

    _on_lambda = _on_class_definition

    def _on_if_statement(self, node: Syntax) -> Node:
        condition, *branches = self.each(node.named_children) or [NOTHING]
        if condition.text == "false":
            condition = Node("constant", "FALSE")
        if self._part(node, "block") is None:
            branches.insert(0, NOTHING)
        return Node("if", "", line_of(node), (condition, *branches))

    _on_elseif_clause = _on_switch_statement = _on_if_statement

    def _on_for_statement(self, node: Syntax) -> Node:
        head = self._part(node, "iterator")
        if head is None or head.named_child_count != 2:
            return Node("for", "", line_of(node), (NOTHING, self.group(node)))
        variable, values = head.named_children
        body = self.convert(self._part(node, "block"))
        return Node("for", self.text(variable), line_of(node), (self.convert(values), body))

    _on_while_statement = _on_for_statement

    def _on_try_statement(self, node: Syntax) -> Node:
        catch = self._part(node, "catch_clause")
        handler = self._part(catch, "block") if catch else None
        parts = self.convert(self._part(node, "block")), self.convert(handler)
        return Node(
            "try", "", line_of(node), (parts[0], Node("block", "", line_of(catch or node), parts[1].children))
        )


def _call(name: str, line: int, arguments: list[Node]) -> Node:
    first = arguments[0] if arguments else NOTHING
    if name in ("rand", "randn") and first.kind == "string" and first.text in ("seed", "state", "twister"):
        return Node("call", "rng", line, arguments[1:])
    if name == "mkdir" and len(arguments) == 2:
        arguments = [Node("call", "fullfile", line, arguments)]
    if name in ("load", "save"):
        arguments = [node for node in arguments if not (node.kind == "string" and node.text[:1] == "-")]
    return Node("call", name, line, arguments)
