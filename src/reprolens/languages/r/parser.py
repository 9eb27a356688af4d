"""A forgiving parser for R. Operator precedence is kept only where it bears on assignments and pipes."""

import re
from collections.abc import Callable
from itertools import chain, repeat

from reprolens.languages.walk.tree import NOTHING, Kind, Node, Parsed

_TOKEN = re.compile(
    r"""[^\S\n]*+(
      [rR]["']-{0,9}[(\[{](?s:.*?)(?:[)\]}]-{0,9}["']|\Z)
    | [\w.]++(?::::?(?:[\w.]++|`[^`\n]*+`))?
    | [(),\n]
    | "(?:[^"\\]++|\\(?s:.))*+"? | '(?:[^'\\]++|\\(?s:.))*+'? | `[^`\n]*+`
    | \#.*
    | <<?- | ->>? | \|> | %[^%\n]{0,40}% | [<>=!:]= | && | \|\| | \*\* | \S | \Z
    )""",
    re.VERBOSE,
)
_END = ""
_CLOSERS = frozenset({")", "]", "}", _END})
_STOPS = _CLOSERS | {",", ";", "\n", "else"}
_ASSIGNMENTS = frozenset({"<-", "<<-", "=", ":="})
_PIPES = frozenset({"|>", "%>%", "%T>%", "%<>%"})
_OPERATORS = frozenset("+ - * / ^ ** < > <= >= == != & && | || ~ ? : -> ->> |>".split())  # noqa: SIM905
_SUFFIXES = frozenset({"(", "[", "$", "@"})
_CONSTANTS = {"TRUE": "TRUE", "T": "TRUE", "FALSE": "FALSE", "F": "FALSE", "NULL": "NULL", "NA": "NULL"}
_ESCAPES = {"n": "\n", "t": "\t"}


def parse_r(text: str) -> Parsed:
    parser = _Parser(text)
    body = parser.block(_END)
    return Parsed(body, parser.comments, parser.error)


def has_r_comment(text: str) -> bool:
    return any(_is_comment(token[1]) for token in _TOKEN.finditer(text))


def _is_comment(token: str) -> bool:
    return token[:1] == "#" and token[1:2] != "!"


class _Parser:
    def __init__(self, text: str) -> None:
        self.comments = 0
        self.error: tuple[int, str] | None = None
        self._next = chain(_TOKEN.findall(text), repeat(_END)).__next__
        self._line = 0
        self._in_brackets = False
        self._token = " "
        self._advance()

    def _advance(self) -> None:
        """Move to the next token. Inside round and square brackets, a line's end is no token."""
        if self._token == "\n":
            self._line += 1
        token = self._next()
        # One comparison passes names, numbers and brackets, which all sort later.
        while token < "$" and (token[:1] == "#" or (token == "\n" and self._in_brackets)):
            if token == "\n":
                self._line += 1
            else:
                self.comments += _is_comment(token)
            token = self._next()
        self._token = token

    def _skip_lines(self) -> None:
        while self._token == "\n":
            self._advance()

    def _close(self, closer: str, line: int, in_brackets: bool) -> None:
        self._in_brackets = in_brackets
        if self._token == closer:
            self._advance()
        else:
            self.error = self.error or (line, f"'{closer}' is missing")

    def block(self, closer: str) -> Node:
        line, outer, self._in_brackets = self._line, self._in_brackets, False
        if closer:
            self._advance()
        statements = []
        while (token := self._token) != closer and token:
            if token not in _STOPS:
                statements.append(self._expression())
                continue
            if token in _CLOSERS:
                self.error = self.error or (self._line, f"unexpected '{token}'")
            self._advance()
        self._close(closer, line, outer)
        return Node("block", "", line, statements)

    def _arguments(self, closer: str) -> list[Node]:
        line, outer, self._in_brackets = self._line, self._in_brackets, True
        self._advance()
        arguments = []
        while (token := self._token) not in _CLOSERS:
            if token in _STOPS:
                self._advance()
                continue
            argument = self._operand()
            if self._token == "=":
                self._advance()
                argument = Node("pair", argument.text, argument.line, (self._expression(),))
            elif self._token not in _STOPS:
                argument = self._operations(argument)
            arguments.append(argument)
        self._close(closer, line, outer)
        return arguments

    def _expression(self) -> Node:
        first = self._operand()
        return first if self._token in _STOPS else self._operations(first)

    def _operations(self, last: Node) -> Node:
        parts: list[Node] = []
        kind: Kind = "group"
        while True:
            sign = self._token
            if sign in _ASSIGNMENTS:
                self._advance()
                last = _assignment(last, self._expression())
                break
            if sign not in _OPERATORS and not (len(sign) > 1 and sign[0] == "%"):
                break
            self._advance()
            right = self._operand()
            if sign in _PIPES:
                last = _piped(last, right)
            elif sign == ":":
                last = Node("call", ":", last.line, (last, right))
            elif sign[:2] == "->":
                last, parts = _assignment(right, Node("group", "", 0, (*parts, last)) if parts else last), []
            else:
                kind = "if" if sign in ("&&", "||") else kind
                parts.append(last)
                last = right
        # A negation covers all that follows it, as in !x %in% y.
        text = "!" if parts and parts[0].text == "!" else ""
        return Node(kind, text, last.line, (*parts, last)) if parts else last

    def _operand(self) -> Node:
        if self._token == "\n":
            self._skip_lines()
        token, line = self._token, self._line
        if token in _STOPS:
            return NOTHING
        if token in _KEYWORDS:
            node = _KEYWORDS[token](self)
        elif ('"' in token or "'" in token) and (token[0] in "\"'" or token[1] in "\"'"):
            node = self._string(token)
        else:
            self._advance()
            if token[0].isdigit() or token in _CONSTANTS:
                return Node("constant", _CONSTANTS.get(token) or token.removesuffix("L"), line)
            if token in "-+!~?":
                return Node("group", token, line, (self._operand(),))
            node = Node("name", token.replace("`", ""), line)
        while self._token in _SUFFIXES:
            node = self._suffixed(node)
        return node

    def _suffixed(self, node: Node) -> Node:
        token = self._token
        if token == "(":
            arguments = self._arguments(")")
            if node.kind == "name":
                return Node("call", node.text, node.line, arguments)
            return Node("group", "", node.line, (node, Node("call", "$", node.line, arguments)))
        if token == "[":
            index = self._arguments("]")
            if len(index) == 1 and index[0].text == "!" and self._token not in _ASSIGNMENTS:
                return Node("call", "[!", node.line, (node, *index))
            # The text keeps what is indexed, for an assignment to it.
            return Node("group", node.text, node.line, (node, *index))
        self._advance()
        self._skip_lines()
        field = self._token
        if field in _STOPS or field in _KEYWORDS:
            return node
        self._line += field.count("\n")
        self._advance()
        if node.kind == "call" and field == "path":
            return Node("call", "$path", node.line, (node,))
        if node.kind == "name":
            return Node("name", f"{node.text[:200]}${field}", node.line)
        return Node("group", f"{node.text[:200]}${field}", node.line, (node,))

    def _string(self, token: str) -> Node:
        line = self._line
        if token[0] in "rR":
            text = token[2:-1].strip("-")[1:-1]
        else:
            if len(token) < 2 or token[-1] != token[0]:
                self.error = self.error or (line, "a string is not closed")
            text = token[1:-1]
            if "\\" in text:
                text = re.sub(r"""\\([\\"'nt])""", lambda match: _ESCAPES.get(match[1], match[1]), text)
        self._line += token.count("\n")
        self._advance()
        return Node("string", text, line)

    def _head(self) -> list[Node]:
        """What stands in brackets after a keyword."""
        self._advance()
        self._skip_lines()
        return self._arguments(")") if self._token == "(" else []

    def _if(self) -> Node:
        line = self._line
        parts = [
            Node("group", "", line, head) if len(head := self._head()) != 1 else head[0],
            self._expression(),
        ]
        after_line = self._token == "\n"
        self._skip_lines()
        if self._token == "else":
            self._advance()
            parts.append(self._expression())
        elif after_line:
            self._give_back_line()
        return Node("if", "", line, parts)

    def _give_back_line(self) -> None:
        """Looking for `else` passed the line's end that closes the statement."""
        held, source = self._token, self._next

        def once() -> str:
            self._next = source
            return held

        self._next, self._token, self._line = once, "\n", self._line - 1

    def _for(self) -> Node:
        line, head = self._line, self._head()
        # `i in values` reads as three arguments; values in round brackets make `in` a call.
        variable = head[0].text if head else ""
        values = head[2] if len(head) == 3 else Node("group", "", line, head[1:])
        return Node("for", variable, line, (values, self._expression()))

    def _while(self) -> Node:
        line = self._line
        return Node("for", "", line, (Node("group", "", line, self._head()), self._expression()))

    def _repeat(self) -> Node:
        self._advance()
        return Node("for", "", self._line, (NOTHING, self._expression()))

    def _function(self) -> Node:
        line = self._line
        parameters = [p if p.kind == "pair" else Node("pair", p.text, line, (NOTHING,)) for p in self._head()]
        return Node("function", "", line, (*parameters, self._expression()))

    def _parenthesised(self) -> Node:
        inside = self._arguments(")")
        if len(inside) != 1:
            return Node("group", "", self._line, inside)
        only = inside[0]
        return Node("assign", only.text, only.line, only.children) if only.kind == "pair" else only


_KEYWORDS: dict[str, Callable[[_Parser], Node]] = {
    "if": _Parser._if,
    "for": _Parser._for,
    "while": _Parser._while,
    "repeat": _Parser._repeat,
    "function": _Parser._function,
    "\\": _Parser._function,
    "(": _Parser._parenthesised,
    "[": lambda parser: Node("group", "", parser._line, parser._arguments("]")),
    "{": lambda parser: parser.block("}"),
}


def _assignment(target: Node, value: Node) -> Node:
    if target.kind in ("name", "string"):
        return Node("assign", target.text, target.line, (value,))
    # Part of a variable changes, as in x[1] or names(x).
    name = target.text if target.kind == "group" else ""
    return Node("assign", f"{name}$", target.line, (value, target))


def _piped(value: Node, step: Node) -> Node:
    """`x |> f(y)` is `f(x, y)`."""
    if step.kind not in ("call", "name"):
        return Node("group", "", value.line, (value, step))
    arguments = list(step.children)
    for index, argument in enumerate(arguments):
        if argument.kind == "name" and argument.text in (".", "_"):
            arguments[index] = value
            break
    else:
        arguments.insert(0, value)
    return Node("call", step.text, step.line, arguments)
