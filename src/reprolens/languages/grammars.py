"""Tree-sitter parsers, each imported when a file first needs it, and kept from running away on junk."""

import re
import time
from functools import cache
from importlib import import_module

lazy from tree_sitter import Language, Node, Parser, Tree

from reprolens.errors import UnreadableError

MAX_CHAIN = 1000
"""Stages of one pipeline, or fields of one name. An error after a chain costs its square in memory."""
MAX_PIPES = 5000
"""In a whole file, since a pipeline of blocks spans lines in ways that only the parser can see."""
_MAX_MIB = {"bash": 2, "python": 4, "julia": 1, "matlab": 1}
"""A tree takes some hundred bytes for each byte of code."""
_LINKS = {"bash": r"\|", "matlab": r"\.[A-Za-z(]"}
_AS_ASCII = bytes(code if 0 < code < 128 else ord("_") for code in range(256))
_ALWAYS_QUICK = 4096
# Recovery from errors takes quadratic time. The allowance is of this thread's own CPU time, so waiting for a
# busy machine does not count, and real code needs a fortieth of it or less.
_SECONDS, _SECONDS_PER_BYTE = 1.0, 5e-6


@cache
def _language(grammar: str) -> Language:
    return Language(import_module(f"tree_sitter_{grammar}").language())


class Source:
    """Parsed code, as it was written. The grammar may have been shown other characters in their places."""

    def __init__(self, data: bytes, root: Node) -> None:
        self.data = data
        self.root = root

    def text(self, node: Node | None) -> str:
        return self.data[node.start_byte : node.end_byte].decode(errors="replace") if node else ""


def parse(grammar: str, text: str) -> Source:
    if grammar in ("julia", "matlab"):
        text = _without_tables(text)
    if len(text) > _MAX_MIB[grammar] * 2**20:
        raise UnreadableError(f"more than {_MAX_MIB[grammar]} MiB of code, the limit for its language")
    if grammar == "bash" and text.count("|") - 2 * text.count("||") > MAX_PIPES:
        raise UnreadableError(f"more than {MAX_PIPES:,} pipes, the limit")
    if grammar in _LINKS and len(text) > MAX_CHAIN:
        _refuse_long_chains(_LINKS[grammar], text)
    parser, data = Parser(_language(grammar)), text.encode(errors="replace")
    # NUL, which stands for an unknown value, would end the input.
    shown = _for_bash_grammar(data) if grammar == "bash" else data.replace(b"\0", b"_")
    tree = parser.parse(shown) if len(data) <= _ALWAYS_QUICK else _parse_in_time(parser, shown)
    return Source(data, tree.root_node)


def _for_bash_grammar(script: bytes) -> bytes:
    """A script of the same shape and length, without what the grammar gets wrong."""
    script = script.translate(_AS_ASCII)  # Its scanner can crash on any other character.
    # It splits a$B$C/d in two. Shown as letters, variables stay in their word, where the expander finds them.
    script = re.sub(rb"\$(?<![\\$]\$)(?=\w)", b"_", script)
    script = re.sub(rb"\$(?<![\\$]\$)\{\w+\}", lambda variable: b"_" * len(variable[0]), script)
    # It takes $((a) b) for arithmetic, and wants semicolons that bash does not.
    script = re.sub(rb"\$\(\(([^()\n]*+)\)(?!\))", rb"$( \1 ", script)
    return script.replace(b") then", b");then").replace(b"; fi }", b"; fi;}")


def _without_tables(text: str) -> str:
    """Data sets are often saved as code. Their numbers hold no fact, but their lines must still count."""
    numbers = r"\[(?=[^\[\]]{200})(?:[-+\d.eE,;\s]++|NaN|Inf)++\]"
    return re.sub(numbers, lambda table: "[0.0" + "\n" * table[0].count("\n") + "]", text)


def _refuse_long_chains(link: str, text: str) -> None:
    if len(re.findall(link, text)) <= MAX_CHAIN:
        return
    for line in re.sub(r"(\||\\|\.\.\.)[ \t]*+(?:#.*+)?\n\s*+", r"\1", text).split("\n"):
        if len(line) > MAX_CHAIN:
            unquoted = re.sub(r"""'[^']*+'|"[^"]*+["]""", "", line)
            if len(re.findall(link, unquoted)) > MAX_CHAIN:
                raise UnreadableError(f"one statement chains more than {MAX_CHAIN:,} parts, the limit")


def _parse_in_time(parser: Parser, data: bytes) -> Tree:
    deadline = time.thread_time() + _SECONDS + _SECONDS_PER_BYTE * len(data)

    def read(start: int, _: object) -> bytes:
        # Whole characters only: the parser crashes where the input ends while it waits for the rest of one.
        end = start + 1024
        while end < len(data) and data[end] & 0xC0 == 0x80:
            end += 1
        return data[start:end] if time.thread_time() < deadline else b""

    tree = parser.parse(read)
    if time.thread_time() >= deadline:
        raise UnreadableError("too many syntax errors to read")
    return tree
