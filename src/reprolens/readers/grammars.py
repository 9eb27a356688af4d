"""Tree-sitter parsers, each imported when a file first needs it."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tree_sitter import Language, Node


@cache
def _language(grammar: str) -> "Language":
    from tree_sitter import Language

    return Language(import_module(f"tree_sitter_{grammar}").language())


def parse(grammar: str, text: str) -> "Node":
    from tree_sitter import Parser

    return Parser(_language(grammar)).parse(text.encode(errors="replace")).root_node


def text_of(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node is not None else ""
