"""A parser for Stata's do-files and ado-files.

Stata reads in stages, and so does this: comments go and lines are joined into commands, braces and programs
group the commands, and a command's macros are expanded. Only then is it split into words (see commands.py).
"""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct


class Statement(Struct, gc=False):
    text: str
    """Without comments, and without the brace that opens its block."""
    line: int
    """Counted from 0."""
    body: list[Statement] | None = None


class Parsed(Struct):
    statements: list[Statement]
    comment_lines: int
    error: tuple[int, str] | None
    """The line and cause of the first syntax error."""


class Macro(Struct, gc=False):
    """A local such as `name', or a global such as $name. Its name may hold other macros."""

    scope: Literal["local", "global"]
    name: Template


type Template = Sequence[str | Macro]

_TOKEN = re.compile(
    r"""/\* | (?<!\S)///.*\n? | (?<!\S)//.* | "[^"\n]*+" | [;\n] | [^/";\n]++ | [/"]""", re.VERBOSE
)
_STAR_COMMENT_TOKEN = re.compile(r"/\*|(?<!\S)///.*\n?|(?<!\S)//.*|[;\n]|[^/;\n]++|/")
_COMMENT_MARK = re.compile(r"/\*|\*/")
_DELIMIT = re.compile(r"[ \t]*+#[ \t]*+d(?:e(?:l(?:i(?:m(?:i(?:t(?:er)?)?)?)?)?)?)?\b[ \t]*+(cr)?.*")
_QUIET = r"(?:(?:cap\w*|qui\w*|n(?:oi\w*)?)\b[\s:]*+)*+"
_PROGRAM = re.compile(rf"{_QUIET}pr(?:o(?:g(?:r(?:am?)?)?)?)?\s+(?!(?:drop|dir?|l|li|lis|list)\b)")
_FOREIGN = re.compile(rf"{_QUIET}(?:(?:mata|python|java)\s*+:?$|inp(?:ut?)?\s|rsource\b.*?\bte\w*\((\w+)\))")
"""Other languages, and data, which run up to `end` or to a word that the command names."""
_MACRO_MARK = re.compile(r"""\\\\(?=[`$])|\\[`$]|`"|"'|[`'}]|\$\{|\$(?=[A-Za-z_`$])""")
_GLOBAL_NAME = re.compile(r"[A-Za-z_0-9]*")
_MAX_MACRO_DEPTH = 20


def parse(text: str) -> Parsed:
    reader = _CommandReader(text)
    top: list[Statement] = []
    blocks: list[tuple[Statement, str]] = []
    error, terminator = None, ""
    for command, line in reader.commands():
        is_end = command == "end" or command.startswith(("end ", "end;"))
        if terminator:
            terminator = "" if command.rstrip(";").split()[:1] == [terminator] else terminator
            continue
        if command[0] == "}":
            if blocks and blocks[-1][1] == "}":
                blocks.pop()
            else:
                error = error or (line, "'}' closes no block")
            if not (command := command[1:].lstrip()):
                continue
        if is_end and any(closer == "end" for _, closer in blocks):
            while blocks.pop()[1] != "end":
                pass
            continue
        siblings = blocks[-1][0].body if blocks else top
        assert siblings is not None
        if command[-1] == "{":
            siblings.append(Statement(command[:-1].rstrip(), line, []))
            blocks.append((siblings[-1], "}"))
        elif _PROGRAM.match(command):
            siblings.append(Statement(command, line, []))
            blocks.append((siblings[-1], "end"))
        else:
            siblings.append(Statement(command, line))
            if foreign := _FOREIGN.match(command):
                terminator = foreign[1] or "end"
    if blocks:
        error = error or (blocks[-1][0].line, f"'{blocks[-1][1]}' is missing")
    return Parsed(top, len(reader.comment_lines), error)


class _CommandReader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0
        self._line = 0
        self._delimiter = "\n"
        self.comment_lines: set[int] = set()

    def commands(self) -> Iterator[tuple[str, int]]:
        while self._position < len(self._text):
            command, line = self._command()
            if command:
                yield command, line

    def _command(self) -> tuple[str, int]:
        parts: list[str] = []
        first_line, is_comment = self._line, False
        while self._position < len(self._text):
            if not parts and (directive := _DELIMIT.match(self._text, self._position)):
                self._delimiter, self._position = "\n" if directive[1] else ";", directive.end()
                break
            match = (_STAR_COMMENT_TOKEN if is_comment else _TOKEN).match(self._text, self._position)
            assert match
            token, self._position = match[0], match.end()
            if token == "/*":
                self._skip_block_comment()
                token = " "
            elif token.startswith("//"):
                if token.strip("/ \t\n"):
                    self.comment_lines.add(self._line)
                self._line += token[-1] == "\n"
                token = " "
            elif token == "\n":
                self._line += 1
            if token == self._delimiter:
                break
            if not parts:
                if token.isspace():
                    continue
                first_line, is_comment = self._line, token.lstrip()[0] == "*"
            if is_comment and not token.isspace():
                self.comment_lines.add(self._line)
            parts.append(" " if token == "\n" else token)
        return "" if is_comment else "".join(parts).strip(), first_line

    def _skip_block_comment(self) -> None:
        """These comments nest."""
        depth, end = 1, len(self._text)
        for mark in _COMMENT_MARK.finditer(self._text, self._position):
            depth += 1 if mark[0] == "/*" else -1
            if not depth:
                end = mark.end()
                break
        rows = self._text[self._position : end].split("\n")
        self.comment_lines.update(self._line + n for n, row in enumerate(rows) if row.strip(" \t*/"))
        self._position, self._line = end, self._line + len(rows) - 1


def template_of(text: str) -> Template:
    """The plain text and the macros of a command."""
    if "`" not in text and "$" not in text:
        return (text,)
    return _MacroReader(text).template("", 0)


class _MacroReader:
    def __init__(self, text: str) -> None:
        self._text = text
        self._position = 0

    def template(self, closer: str, depth: int) -> Template:
        parts: list[str | Macro] = []
        while mark := _MACRO_MARK.search(self._text, self._position):
            parts.append(self._text[self._position : mark.start()])
            self._position, sign = mark.end(), mark[0]
            if sign == closer:
                return [part for part in parts if part]
            if sign == "\"'" and closer == "'" and not any('`"' in p for p in parts if isinstance(p, str)):
                # As in `=c(pwd)+"x"', where no compound quote is open.
                return [part for part in (*parts, '"') if part]
            parts.append(self._marked(sign, depth + 1))
        parts.append(self._text[self._position :])
        self._position = len(self._text)
        return [part for part in parts if part]

    def _marked(self, sign: str, depth: int) -> str | Macro:
        if sign[0] == "\\":
            # A backslash keeps the macro after it from being expanded, and is itself dropped.
            return sign[1]
        if depth > _MAX_MACRO_DEPTH or sign not in ("`", "${", "$"):
            return sign
        if sign != "$":
            return Macro(
                "local" if sign == "`" else "global", self.template("'" if sign == "`" else "}", depth)
            )
        return Macro("global", self._bare_name(depth))

    def _bare_name(self, depth: int) -> Template:
        """Locals are expanded first, so in $data`year' the local is part of the global's name."""
        parts: list[str | Macro] = []
        while True:
            name = _GLOBAL_NAME.match(self._text, self._position)
            assert name
            parts.append(name[0])
            self._position = name.end()
            if self._text[self._position : self._position + 1] != "`" or self._text.startswith(
                '`"', name.end()
            ):
                return [part for part in parts if part]
            self._position += 1
            parts.append(self._marked("`", depth + 1))
