"""The values of shell words: quotes removed, and variables followed where they are known."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from posixpath import basename, dirname
from typing import TYPE_CHECKING

from reprolens.facts.shell import UNKNOWN, Command
from reprolens.flow.state import Flow

if TYPE_CHECKING:
    from tree_sitter import Node

MAX_VALUE = 2000
"""A longer variable counts as unknown: doubling one on every line must not fill the memory."""
MAX_ALTERNATIVES = 32
MAX_FOLDERS = 200
"""How many of the latest variables may hold a path that was built on the working folder."""
_VARIABLE = re.compile(r"\$(?<![\\$]\$)(?:\{(\w+)\}|(\d|\w+))")
_PLAIN = re.compile(
    r"""(?![ \t]*+\w*+\+?=)
    (?: [^"'`$\\|&;<>(){}\[\]#!\n]++ | \$\w | \$\{\w+\} | "(?:[^"`$\\]++ | \$\w | \$\{\w+\})*+"
      | (?<=\ )\\\n )*+""",
    re.VERBOSE,
)
_PLAIN_WORD = re.compile(r'(?:[^\s"]++|"[^"]*+")++')
_INTRICATE = re.compile(r"[`'\\]|\$(?!\w|\{\w+\})|\.\.\d")
"""Words without these, which are nearly all, need no walk through their parts."""


class Expander:
    def __init__(self, flow: Flow[str], substitute: Callable[[Node], list[Command]]) -> None:
        self.written: Callable[[Node | None], str] = str
        """Gives a node's text in the script that is being read."""
        self._flow = flow
        self._substitute = substitute
        self._asked_for_folder = False
        self._staying = False

    def plain_words(self, code: str) -> list[str] | None:
        """The words of one command that needs no parser: only words, double quotes and bare variables."""
        if not _PLAIN.fullmatch(code):
            return None
        if "\\" in code:
            code = code.replace("\\\n", "")
        if '"' not in code:
            return self._filled(code).split()
        words: list[str] = []
        for word in _PLAIN_WORD.findall(code):
            words += [self._unquoted(word)] if '"' in word else self._filled(word).split()
        return words

    def _unquoted(self, word: str) -> str:
        return self._filled(word).replace('"', "")

    def _filled(self, code: str) -> str:
        return _VARIABLE.sub(self._matched, code) if "$" in code else code

    def words(self, node: Node) -> list[str]:
        """The words that an argument becomes."""
        if node.type == "command_name":
            node = node.children[0]
        kind, raw = node.type, self.written(node)
        if kind == "word" and "\\" not in raw:
            return self._filled(raw).split()
        value = self._text(node, kind, raw)
        if kind == "expansion" or (kind == "string" and "[@]" in raw):
            return value.split()
        if kind == "concatenation" and "," in value and "{" in value and '"{' not in raw:
            before, _, rest = value.partition("{")
            inside, closed, after = rest.partition("}")
            if closed and 0 < inside.count(",") < MAX_ALTERNATIVES:
                return [before + choice + after for choice in inside.split(",")]
        return [value]

    def text(self, node: Node) -> str:
        return self._text(node, node.type, self.written(node))

    def _text(self, node: Node, kind: str, raw: str) -> str:
        match kind:
            case "word" | "string_content":
                escaped = r"\\\n|\\([ \"'$`\\()&;<>])" if kind == "word" else r'\\\n|\\(["$`\\])'
                return re.sub(escaped, r"\1", self._filled(raw)) if "\\" in raw else self._filled(raw)
            case "raw_string" | "ansi_c_string":
                return raw.removeprefix("$")[1:-1]
            case "string" | "concatenation" | "translated_string":
                if not _INTRICATE.search(raw):
                    return self._unquoted(raw)
                return "".join(self._part(child) for child in node.children)
            case "array":
                return " ".join(self.text(child) for child in node.named_children if child.type != "comment")
            case "expansion":
                return self._expansion(node)
            case "command_substitution" | "process_substitution":
                return self._output(self._substitute(node))
            case "simple_expansion" | "arithmetic_expansion" | "brace_expression":
                return UNKNOWN
        return raw

    def _matched(self, match: re.Match[str]) -> str:
        return self._variable(match[1] or match[2])

    def _part(self, node: Node) -> str:
        if node.type == '"':
            return self.written(node)[:-1]
        # Inside quotes, the grammar counts the blanks before an expansion as part of it.
        raw = self.written(node) if node.type.endswith(("expansion", "substitution")) else ""
        return raw[: len(raw) - len(raw.lstrip())] + self.text(node)

    def _variable(self, name: str) -> str:
        if name == "PWD":
            self._asked_for_folder = True
            return "."
        value = self._flow.get("0" if name.startswith("BASH_SOURCE") else name.removesuffix("[@]"))
        return value if len(value) <= MAX_VALUE else UNKNOWN

    def _expansion(self, node: Node) -> str:
        _, *parts, _ = node.children
        if not parts or not parts[0].is_named:
            return UNKNOWN
        value = self._variable(self.written(parts[0]))
        if len(parts) == 1:
            return value
        sign, operand = parts[1].type, self.written(parts[2]) if len(parts) == 3 else "*"
        if sign in (":-", "-", ":=") and value != UNKNOWN:
            return value
        if sign == "%" and operand == "/*" and "/" in value:
            return dirname(value)
        if sign == "%" and UNKNOWN not in value and operand.replace(".", "").isalnum():
            return value.removesuffix(operand)
        return UNKNOWN

    def _output(self, commands: list[Command]) -> str:
        """What the commands print, for the idioms that find a script's own folder."""
        if not commands:
            return UNKNOWN
        last = commands[-1]
        operands = [word for word in last.words[1:] if word[:1] != "-"]
        if last.program == "pwd":
            moves = [command.words[-1] for command in commands if command.program == "cd"]
            self._asked_for_folder |= not (moves and moves[0].startswith("//"))
            return "/".join(moves) or "."
        if last.words == ("git", "rev-parse", "--show-toplevel"):
            return "//."
        if len(operands) != 1 or UNKNOWN in operands[0]:
            return UNKNOWN
        if last.program == "dirname":
            parent = dirname(operands[0])
            return f"{operands[0]}/.." if basename(operands[0]) in (".", "..") else _folder(parent)
        if last.program == "basename":
            return basename(operands[0]).strip(".") or UNKNOWN
        return operands[0] if last.program in ("realpath", "readlink") and operands[0][:1] == "/" else UNKNOWN

    @contextmanager
    def staying(self) -> Iterator[None]:
        """A `cd` inside a substitution moves nothing outside it."""
        outer, self._staying = self._staying, True
        yield
        self._staying = outer

    def leave_folder(self) -> None:
        """Paths that were built on the working folder are no longer relative to it."""
        if self._asked_for_folder and not self._staying:
            self._asked_for_folder = False
            for name, value in list(islice(reversed(self._flow.variables.items()), MAX_FOLDERS)):
                if value[:1] == ".":
                    self._flow.set(name, UNKNOWN + value.lstrip("."))


def _folder(parent: str) -> str:
    return {"": ".", "//": "//."}.get(parent, parent)
