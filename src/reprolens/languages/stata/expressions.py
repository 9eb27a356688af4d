"""Stata's expressions in the shared form, as far as they decide paths and conditions."""

import re
from functools import lru_cache

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.form import Node
from reprolens.languages.stata.commands import unquoted

_TOKEN = re.compile(r"""`".*?"'|"[^"]*"|[\w.\0]+|[=!~<>]=|\S""")
_LEVELS = (("|",), ("&",), ("==", "!=", "~=", "<", ">", "<=", ">="), ("+", "-"), ("*", "/", "^"))
_OPERATORS = {"|": "or", "&": "and", "~=": "!=", "/": "", "^": ""}
_MAX_LENGTH = 600


@lru_cache(maxsize=1_000)
def expression(text: str, line: int) -> Node:
    if len(text) > _MAX_LENGTH:
        return form.Opaque(line)
    parser = _Parser(_TOKEN.findall(text), line)
    node = parser.operation(0)
    return form.Opaque(line, [node]) if parser.pending else node


class _Parser:
    def __init__(self, tokens: list[str], line: int) -> None:
        self.pending = tokens[::-1]
        self._line = line

    def _take(self, *wanted: str) -> str:
        return self.pending.pop() if self.pending and self.pending[-1] in wanted else ""

    def operation(self, level: int) -> Node:
        if level == len(_LEVELS):
            return self._operand()
        left = self.operation(level + 1)
        while sign := self._take(*_LEVELS[level]):
            operands, operator = [left, self.operation(level + 1)], _OPERATORS.get(sign, sign)
            left = (
                form.Operation(self._line, operator, operands)
                if operator
                else form.Opaque(self._line, operands)
            )
        return left

    def _operand(self) -> Node:
        line, token = self._line, self.pending.pop() if self.pending else ""
        if token in ("!", "~", "-"):
            return form.Operation(line, "-" if token == "-" else "not", [self._operand()])
        if token == "(":
            return form.Block(line, self._arguments())
        if token.startswith(('"', '`"')):
            return form.Opaque(line) if (text := unquoted(token)) == UNKNOWN else form.Constant(line, text)
        if token.isdecimal() and len(token) < 10:
            return form.Constant(line, int(token))
        if token == "c" and self.pending[-3::2] == [")", "("]:
            token, self.pending = f"c({self.pending[-2]})", self.pending[:-3]
        arguments = self._arguments() if self._take("(") else []
        return form.Call(line, form.Library(line, f"={token}"), arguments)

    def _arguments(self) -> list[Node]:
        found = [self.operation(0)]
        while self._take(","):
            found.append(self.operation(0))
        self._take(")")
        return found
