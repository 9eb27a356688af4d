"""Most lines of a script are plain commands or assignments. Folded away, they cost the parser nothing."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from reprolens.readers.grammars import parse

if TYPE_CHECKING:
    from tree_sitter import Node

_KEYWORDS = frozenset(
    {
        "if",
        "then",
        "else",
        "elif",
        "fi",
        "for",
        "in",
        "while",
        "until",
        "select",
        "do",
        "done",
        "case",
        "esac",
    }
    | {"function", "export", "declare", "typeset", "local", "readonly", "unset"}
)
_HOLD_STATEMENTS = frozenset(
    {"program", "do_group", "if_statement", "elif_clause", "else_clause", "compound_statement", "case_item"}
)


class Line(Struct, gc=False):
    """A command or an assignment of only words, double quotes and bare variables, or just a comment."""

    row: int
    variable: str
    code: str
    """The command, or the value that is assigned."""
    comment: str


@cache
def _plain() -> re.Pattern[str]:
    return re.compile(
        r"""[ \t]*+ (?: (?:export\ )? ([A-Za-z_]\w*+)= )?
        ( (?: [^"'`$\\|&;<>(){}\[\]\#!\n]++ | \$\w | \$\{\w+\} | "(?:[^"`$\\\n]++ | \$\w | \$\{\w+\})*+"
            | (?<=\ )\\\n(?![ \t]*+[\#\n]) )*+ )
        (?: (?<=\S);[ \t]*+ )? ( (?<!\S)\#.* )? $""",
        re.VERBOSE | re.MULTILINE,
    )


def plain_line(text: str, start: int = 0, row: int = 0) -> tuple[Line | None, int]:
    """The line that starts here, if it is plain, and where it ends."""
    if match := _plain().match(text, start):
        variable, code, comment = match.groups("")
        if variable:
            code = code.rstrip()
            is_plain = (" " not in code and "\t" not in code) or re.fullmatch('"[^"]*"', code)
        else:
            first = code.split(None, 1)[0] if code.strip() else ""
            is_plain = first not in _KEYWORDS and "=" not in first
        if is_plain:
            return Line(row, variable, code, comment), match.end()
    end = text.find("\n", start)
    return None, end if end >= 0 else len(text)


class Folded:
    """A script in which each run of plain lines is the one command `:`."""

    def __init__(self, text: str) -> None:
        self.opening: list[Line] = []
        """The plain lines before the first other one, which are often all."""
        self.runs: dict[int, list[Line]] = {}
        """The later ones, by the row of the command that stands for them."""
        self._rows: list[str] = []
        self.text: Callable[[Node | None], str] = str
        """A node as it is written, once parsed."""
        self.rest = ""
        """All after the opening, as written."""
        self.rest_row = 0
        self._fold(text)

    def _fold(self, text: str) -> None:
        rows, start = self._rows, 0
        run: list[Line] | None = self.opening
        while start < len(text):
            line, end = plain_line(text, start, len(rows))
            if line and run is not None:
                run.append(line)
                rows += [""] * (line.code.count("\n") + 1)
            elif line and line.code and not rows[-1].rstrip().endswith(("\\", "|", "&&")):
                run = self.runs[len(rows)] = [line]
                rows += [":"] + [""] * line.code.count("\n")
            else:
                if run is self.opening:
                    self.rest, self.rest_row = text[start:], len(rows)
                run = None
                end = _past_here_document(text, start, end)
                rows += text[start:end].split("\n")
            start = end + 1

    def parse(self) -> Node:
        """The tree of all after the opening. Lines in a string or an array only look plain, and are kept."""
        source = parse("bash", "\n".join(self._rows) + "\n")
        if not all(_is_statement(source.root, row) for row in self.runs):
            self.runs = {}
            source = parse("bash", "\n" * self.rest_row + self.rest + "\n")
        self.text = source.text
        return source.root

    def unfolded(self, node: Node) -> str:
        """A node's text, followed by the lines that are folded away in it."""
        runs = (self.runs.get(row, ()) for row in range(node.start_point[0], node.end_point[0] + 1))
        hidden = (f"{line.variable} {line.code}{line.comment}" for run in runs for line in run)
        return " ".join([self.text(node), *hidden])


def _past_here_document(text: str, start: int, end: int) -> int:
    """The end of this line, or of the here-document that it opens."""
    line = text[start:end]
    opened = "<<" in line and re.search(r"""(?<!<)<<-?[ \t]*+["'\\]?([A-Za-z_][\w.-]*)""", line)
    if not opened:
        return end
    closed = re.compile(rf"(?m)^\t*+{re.escape(opened[1])}$").search(text, end)
    return closed.end() if closed else len(text)


def _is_statement(root: Node, row: int) -> bool:
    node = root.named_descendant_for_point_range((row, 0), (row, 1))
    for kind in ("word", "command_name", "command"):
        if node is None or node.type != kind or node.end_byte - node.start_byte != 1:
            return False
        node = node.parent
    return node is not None and node.type in _HOLD_STATEMENTS
