"""R's tokens, and the values of its strings."""

import re

END = ""
_TOKEN = re.compile(
    r"""[^\S\n]*+(
      [rR](?P<quote>["'])(?P<dashes>-{0,20})
        (?:\((?s:.*?)(?:\)(?P=dashes)(?P=quote)|\Z)
          |\[(?s:.*?)(?:\](?P=dashes)(?P=quote)|\Z)
          |\{(?s:.*?)(?:\}(?P=dashes)(?P=quote)|\Z))
    | (?:[^\W\d_]|\.(?!\d))[\w.\u0300-\u036f]*+
    | [(),\n]
    | 0[xX][\da-fA-F.]++(?:[pP][-+]?\d++)?[Li]? | (?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?[Li]?
    | "(?:[^"\\]++|\\(?s:.))*+"? | '(?:[^'\\]++|\\(?s:.))*+'? | `(?:[^`\\\n]++|\\.)*+`
    | \#.*
    | <<?- | ->>? | \|> | %[^%\n]{0,100}% | :::? | [<>=!:]= | && | \|\| | \*\* | \S | \Z
    )""",
    re.VERBOSE,
)
_ESCAPE = re.compile(
    r"\\([0-7]{1,3}|x[\da-fA-F]{1,2}|u\{?[\da-fA-F]{1,4}\}?|U\{?[\da-fA-F]{1,8}\}?|.)", re.DOTALL
)
_ESCAPED = dict(zip("ntrabfv\\\"'` \n", "\n\t\r\a\b\f\v\\\"'` \n", strict=True))


class RSyntaxError(Exception):
    """Its arguments are the line, counted from 0, and the cause."""


def tokens_of(text: str) -> tuple[list[str], list[int], int]:
    """The tokens, the line of each, and the number of comments. A run of line ends is one token."""
    tokens, lines = ["\n"], [0]
    line = comments = 0
    for token, _, _ in _TOKEN.findall(text):
        if token == "\n":
            if tokens[-1] != "\n":
                tokens.append(token)
                lines.append(line)
            line += 1
        elif token[:1] == "#":
            comments += token[1:2] != "!"
        else:
            tokens.append(token)
            lines.append(line)
            if "\n" in token:
                line += token.count("\n")
    return [*tokens, END], [*lines, line], comments


def is_string(token: str) -> bool:
    return token.startswith(('"', "'", 'r"', "r'", 'R"', "R'"))


def string_value(token: str, line: int) -> str:
    if token[0] in "rR":
        if token[-1] != token[1]:
            raise RSyntaxError(line, "a string is not closed")
        return token[2:-1].strip("-")[1:-1]
    text = token[1:-1]
    if len(token) < 2 or token[-1] != token[0] or (len(text) - len(text.rstrip("\\"))) % 2:
        raise RSyntaxError(line, "a string is not closed")

    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        if code in _ESCAPED:
            return _ESCAPED[code]
        number = int(code, 8) if code[0] in "01234567" else int(code[1:].strip("{}") or "0", 16)
        if not 0 < number <= (0x10FFFF if code[0] in "uU" else 0xFF):
            where = line + text.count("\n", 0, match.start())
            raise RSyntaxError(where, f"\\{code[0]} is not an escape that a string can hold")
        return chr(number)

    return _ESCAPE.sub(unescape, text) if "\\" in text else text


def describe(token: str) -> str:
    """For a message. Names and strings are not quoted, since they may be secrets."""
    if token in (END, "\n"):
        return "end of the code" if token == END else "end of the line"
    if is_string(token):
        return "string"
    if token[0].isdigit():
        return "number"
    return (
        "name" if (token[0].isalpha() or token[0] in ".`") and token not in ("else", "in") else f"'{token}'"
    )
