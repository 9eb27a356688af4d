"""Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from reprolens.text import printable

_MARKUP = re.compile(r"[\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")
# A word joiner after @ keeps a code host from notifying whoever has that name.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8288;"})
_PLAIN_CODE = re.compile(r"`([^`<>|\\]+)`")


def text(raw: str) -> str:
    """One line of prose. Only plain `code` keeps its meaning."""
    pieces = _PLAIN_CODE.split(raw.strip())
    return "".join(f"`{printable(p)}`" if index % 2 else _escape(p) for index, p in enumerate(pieces))


def code(raw: str) -> str:
    return text(f"`{raw}`") if _PLAIN_CODE.fullmatch(f"`{raw}`") else _escape(raw)


def _escape(raw: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(raw)).translate(_ENTITIES)


def fenced(line: str) -> str:
    """A code block of one line, in a fence that nothing inside can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", line))])
    return f"{fence}text\n{printable(line)}\n{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[int] = ()) -> str:
    """Cells are Markdown already. The `numeric` columns are aligned right."""
    rule = ["--:" if index in numeric else "---" for index in range(len(header))]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, rule, *rows])


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
