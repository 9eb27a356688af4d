"""Tree-sitter parsers, each imported when a file first needs it, and kept from running away on junk."""

import re
import time
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from reprolens.errors import UnreadableError

if TYPE_CHECKING:
    from tree_sitter import Language, Node, Parser, Tree

MAX_CHAIN = 1000
"""Stages of one pipeline, or fields of one name. An error after a chain costs its square in memory."""
_LINKS = {"bash": r"\|", "matlab": r"\.[A-Za-z(]"}
_ALWAYS_QUICK = 4096
# Recovery from errors takes quadratic time. Real code needs a tenth of this allowance or less.
_SECONDS, _SECONDS_PER_BYTE = 1.0, 5e-6


@cache
def _language(grammar: str) -> "Language":
    from tree_sitter import Language

    return Language(import_module(f"tree_sitter_{grammar}").language())


def parse(grammar: str, text: str) -> "Node":
    from tree_sitter import Parser

    if grammar in _LINKS and len(text) > MAX_CHAIN:
        _refuse_long_chains(_LINKS[grammar], text)
    parser, data = Parser(_language(grammar)), text.encode(errors="replace")
    if len(data) <= _ALWAYS_QUICK:
        return parser.parse(data).root_node
    # The second parse reuses the first one's nodes, and makes their text quick to get.
    return parser.parse(data, _parse_in_time(parser, data)).root_node


def _refuse_long_chains(link: str, text: str) -> None:
    if len(re.findall(link, text)) <= MAX_CHAIN:
        return
    for line in re.sub(r"(\||\\|\.\.\.)[ \t]*+(?:#.*+)?\n\s*+", r"\1", text).split("\n"):
        if len(line) > MAX_CHAIN:
            unquoted = re.sub(r"""'[^']*+'|"[^"]*+["]""", "", line)
            if len(re.findall(link, unquoted)) > MAX_CHAIN:
                raise UnreadableError(f"one statement chains more than {MAX_CHAIN:,} parts, the limit")


def _parse_in_time(parser: "Parser", data: bytes) -> "Tree":
    deadline = time.thread_time() + _SECONDS + _SECONDS_PER_BYTE * len(data)
    tree = parser.parse(lambda start, _: data[start : start + 1024] if time.thread_time() < deadline else b"")
    if time.thread_time() >= deadline:
        raise UnreadableError("too many syntax errors to read")
    return tree


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node is not None else ""
