"""A parser for R, after the grammar in the R Language Definition.

As in R itself, operators, braces and control structures are calls: `a + b` calls `+`, and `if (a) b` calls
`if`. After a syntax error the parser goes on with the next line, so that the rest of the file is still read.
"""

import re
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from reprolens.languages.r.tokens import END, RSyntaxError, describe, is_string, string_value, tokens_of


class Syntax(Struct, gc=False):
    kind: Literal["string", "number", "constant", "name", "call", "function", "missing"]
    text: str
    """A string's value, or a name. For a call, the function's name, such as 'readr::read_csv' or '+'."""
    line: int
    """Counted from 0."""
    arguments: Sequence[Syntax] = ()
    """For a function, the default of each parameter and then the body."""
    keyword: str = ""
    """The name under which it is passed, or the parameter whose default it is."""
    callee: Syntax | None = None
    """What is called, where that is more than a name, as in `model$fit()`."""


class Parsed(Struct):
    statements: list[Syntax]
    comment_lines: int
    error: tuple[int, str] | None
    """The line and cause of the first syntax error."""


_LEVELS = ("?", "=", "<- <<- :=", "-> ->>", "~", "| ||", "& &&", "!", "== != < > <= >=", "+ -", "* /", "% |>")
_PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 1) for sign in signs.split()}
_PRECEDENCE |= {":": 13, "^": 15, "**": 15}
_PREFIXES = {"?": 1, "~": _PRECEDENCE["~"], "!": _PRECEDENCE.pop("!"), "-": 14, "+": 14}
_SPECIAL = _PRECEDENCE.pop("%")
_COMPARISON = _PRECEDENCE["=="]
_ARGUMENT = _PRECEDENCE["<-"]
"""In an argument, `=` gives a keyword and is no assignment."""
_RIGHT_TO_LEFT = frozenset({"=", "<-", "<<-", ":=", "^", "**"})
_CHAINED = frozenset({"+", "-", "*", "/", "&", "|", "&&", "||"})
"""A run of one of these becomes one call, since it may be longer than the stack is deep."""
_SUFFIXES = frozenset({"(", "[", "$", "@", "::", ":::"})
_CONSTANTS = frozenset(
    {"TRUE", "FALSE", "NULL", "NA", "NA_integer_", "NA_real_", "NA_character_", "NA_complex_", "Inf", "NaN"}
)
_RESERVED = _CONSTANTS | {"if", "else", "for", "in", "while", "repeat", "function", "break", "next"}
_NUMBER = re.compile(r"(?:0[xX][\da-fA-F.]+(?:[pP][-+]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)[Li]?")


def parse(text: str) -> Parsed:
    parser = _Parser(text)
    statements = parser.statements(END)
    return Parsed(statements, parser.comments, parser.error)


def _is_name(token: str) -> bool:
    first = token[:1]
    if first == "`":
        return len(token) > 1
    starts_well = first.isalpha() or (first == "." and not token[1:2].isdigit())
    return starts_well and token not in _RESERVED and not is_string(token)


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens, self._lines, self.comments = tokens_of(text)
        self.error: tuple[int, str] | None = None
        self._index = 0
        self._token = self._tokens[0]
        self._context = END
        """What closes the innermost bracket. Only in braces and at the top does a line end a statement."""

    def _advance(self) -> None:
        self._index += 1
        self._token = self._tokens[self._index]
        if self._token == "\n" and self._context in (")", "]"):
            self._skip_line_end()

    def _skip_line_end(self) -> None:
        if self._token == "\n":
            self._index += 1
            self._token = self._tokens[self._index]

    def _fail(self, cause: str = "") -> RSyntaxError:
        return RSyntaxError(self._lines[self._index], cause or f"unexpected {describe(self._token)}")

    def _open(self, closer: str) -> tuple[str, int]:
        outer, self._context = (self._context, self._lines[self._index]), closer
        self._advance()
        return outer

    def _close(self, outer: tuple[str, int]) -> None:
        if self._token == END:
            raise RSyntaxError(outer[1], f"'{self._context}' is missing")
        if self._token != self._context:
            raise self._fail()
        self._context = outer[0]
        self._advance()

    def statements(self, closer: str) -> list[Syntax]:
        found = []
        while self._token not in (closer, END):
            if self._token in ("\n", ";"):
                self._advance()
                continue
            start = self._index
            try:
                found.append(self._expression())
                if self._token not in ("\n", ";", closer, END):
                    raise self._fail()
            except RSyntaxError as error:
                self.error = self.error or error.args
                self._context = closer
                self._recover(start)
        return found

    def _recover(self, start: int) -> None:
        """Go to the end of the line, and past the braces that the broken statement opens."""
        passed = self._tokens[start : self._index]
        depth = max(0, passed.count("{") - passed.count("}"))
        while self._token != END and (depth or self._token != "\n"):
            if self._token == "}" and not depth and self._context == "}":
                return
            depth = max(0, depth + (self._token == "{") - (self._token == "}"))
            self._advance()

    def _expression(self, lowest: int = 1) -> Syntax:
        left = self._operand()
        while True:
            sign = self._token
            level = _PRECEDENCE.get(sign) or (_SPECIAL if sign[:1] == "%" and len(sign) > 1 else 0)
            if level < lowest:
                return left
            self._advance()
            right = self._expression(level + (sign not in _RIGHT_TO_LEFT))
            if level == _COMPARISON and _PRECEDENCE.get(self._token) == level:
                raise self._fail()
            if sign == "|>" and right.kind != "call":
                raise RSyntaxError(right.line, "the pipe |> needs a call on its right")
            if sign in _CHAINED and left.text == sign and isinstance(left.arguments, list):
                left.arguments.append(right)
            else:
                left = Syntax("call", sign, left.line, [left, right] if sign in _CHAINED else (left, right))

    def _operand(self) -> Syntax:
        self._skip_line_end()
        token, line = self._token, self._lines[self._index]
        if _is_name(token):
            node = self._name()
        elif is_string(token):
            node = self._string()
        elif token in _CONSTANTS or token == "_":
            node = Syntax("constant" if token != "_" else "name", token, line)
            self._advance()
        elif _NUMBER.fullmatch(token):
            node = Syntax("number", token.removesuffix("L"), line)
            self._advance()
        elif token in _PREFIXES:
            self._advance()
            return Syntax("call", token, line, (self._expression(_PREFIXES[token] + 1),))
        else:
            node = self._construct(token, line)
        while self._token in _SUFFIXES:
            node = self._suffixed(node)
        return node

    def _name(self) -> Syntax:
        if self._token == "``":
            raise self._fail("a name in backticks is empty")
        node = Syntax("name", self._token.strip("`"), self._lines[self._index])
        self._advance()
        return node

    def _string(self) -> Syntax:
        line = self._lines[self._index]
        try:
            value = string_value(self._token, line)
        except RSyntaxError as error:
            # A Windows path with single backslashes is the usual cause, and is worth reading on.
            self.error, value = self.error or error.args, self._token[1:-1]
        self._advance()
        return Syntax("string", value, line)

    def _symbol(self) -> Syntax:
        """After `$`, `@` or `::`."""
        self._skip_line_end()
        if _is_name(self._token):
            return self._name()
        if is_string(self._token):
            return self._string()
        raise self._fail()

    def _suffixed(self, node: Syntax) -> Syntax:
        sign = self._token
        if sign == "(":
            arguments = self._arguments(")")
            if node.kind in ("name", "string"):
                return Syntax("call", node.text, node.line, arguments)
            return Syntax("call", "", node.line, arguments, callee=node)
        if sign == "[":
            if self._tokens[self._index + 1] != "[":
                return Syntax("call", "[", node.line, (node, *self._arguments("]")))
            outer = self._open("]")
            arguments = self._arguments("]")
            self._close(outer)
            return Syntax("call", "[[", node.line, (node, *arguments))
        if sign[0] == ":" and node.kind not in ("name", "string"):
            raise self._fail()
        self._advance()
        if sign[0] == ":":
            return Syntax("name", f"{node.text}::{self._symbol().text}", node.line)
        self._skip_line_end()
        field = self._operand() if self._token == "(" else self._symbol()
        return Syntax("call", sign, node.line, (node, Syntax("string", field.text, field.line)))

    def _arguments(self, closer: str) -> tuple[Syntax, ...]:
        outer = self._open(closer)
        found = []
        while self._token not in (closer, END):
            found.append(self._argument())
            if self._token != ",":
                break
            self._advance()
            if self._token == closer:
                found.append(Syntax("missing", "", self._lines[self._index]))
        self._close(outer)
        return tuple(found)

    def _argument(self) -> Syntax:
        start = self._token
        node = self._optional()
        if self._token != "=":
            return node
        if "::" in node.text.strip("`") and start[:1] not in "`\"'":
            raise self._fail()
        if node.kind not in ("name", "string") and node.text != "NULL":
            raise self._fail()
        self._advance()
        value = self._optional()
        value.keyword = node.text
        return value

    def _optional(self) -> Syntax:
        if self._token in (",", ")", "]"):
            return Syntax("missing", "", self._lines[self._index])
        return self._expression(_ARGUMENT)

    def _construct(self, token: str, line: int) -> Syntax:
        if token == "(":
            outer = self._open(")")
            inner = self._expression()
            self._close(outer)
            return Syntax("call", "(", line, (inner,))
        if token == "{":
            outer = self._open("}")
            statements = self.statements("}")
            self._close(outer)
            return Syntax("call", "{", line, tuple(statements))
        if token not in ("if", "for", "while", "repeat", "function", "\\", "break", "next"):
            raise self._fail()
        self._advance()
        if token in ("break", "next"):
            return Syntax("call", token, line)
        if token == "repeat":
            return Syntax("call", token, line, (self._body(),))
        self._skip_line_end()
        if self._token != "(":
            raise self._fail()
        if token in ("function", "\\"):
            return Syntax("function", "", line, (*self._parameters(), self._body()))
        parts = [*self._head(token), self._body()]
        if token == "if" and self._has_else():
            self._advance()
            parts.append(self._body())
        return Syntax("call", token, line, tuple(parts))

    def _body(self) -> Syntax:
        return self._expression(_PRECEDENCE["="])

    def _head(self, keyword: str) -> list[Syntax]:
        outer, parts = self._open(")"), []
        if keyword == "for":
            if not _is_name(self._token):
                raise self._fail()
            parts.append(self._name())
            if self._token != "in":
                raise self._fail()
            self._advance()
        parts.append(self._expression(_ARGUMENT))
        self._close(outer)
        return parts

    def _has_else(self) -> bool:
        """At the top level, an `if` ends with its line."""
        if self._token == "\n" and self._context == "}" and self._tokens[self._index + 1] == "else":
            self._advance()
        return self._token == "else"

    def _parameters(self) -> list[Syntax]:
        outer = self._open(")")
        found: dict[str, Syntax] = {}
        while self._token != ")" or found:
            if not _is_name(self._token):
                raise self._fail()
            name = self._name()
            if name.text in found:
                raise RSyntaxError(name.line, f"the parameter {name.text} is repeated")
            default = Syntax("missing", "", name.line)
            if self._token == "=":
                self._advance()
                default = self._expression(_ARGUMENT)
            default.keyword, found[name.text] = name.text, default
            if self._token != ",":
                break
            self._advance()
        self._close(outer)
        return list(found.values())
