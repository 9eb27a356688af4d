"""Python text into a syntax tree, telling broken code from Python 2."""

import ast
import warnings
from typing import NamedTuple

from reprolens.errors import UnreadableError
lazy from reprolens.languages.python.python2 import modernise

MAX_CODE = 2**20
"""Characters in one file or cell, leaving out very long lines, which hold embedded data."""
_LONG_LINE = 10_000
_MAX_LINKS = 200_000
_MAX_REPAIRS = 12


class Tree(NamedTuple):
    body: list[ast.stmt]
    text: str
    """What was parsed: Python 3, with the lines numbered as written."""
    error: SyntaxError | None = None
    is_python2: bool = False


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):  # They are about the artifact's code.
        return ast.parse(text)


def parse_tree(text: str) -> Tree:
    """Where the text is broken, the body holds as much of it as parses."""
    _refuse_if_huge(text)
    try:
        return Tree(_parse(text).body, text)
    except SyntaxError as error:
        first = error
    if "too many" in first.msg:
        raise RecursionError
    modern = modernise(text)
    try:
        return Tree(_parse(modern).body, modern, first, True)
    except SyntaxError as error:
        # Python 2 that is also broken is blamed where it is broken.
        text, first = (modern, error) if (error.lineno or 0) > (first.lineno or 0) else (text, first)
    return Tree(_salvage(text, first), text, first)


def _refuse_if_huge(text: str) -> None:
    if len(text) > MAX_CODE:
        lines = text.split("\n")
        links = sum(line.count(",") for line in lines if len(line) > _LONG_LINE)
        if links > _MAX_LINKS or sum(len(line) for line in lines if len(line) <= _LONG_LINE) > 4 * MAX_CODE:
            raise UnreadableError(f"more than the limit of {4 * MAX_CODE // 2**20} MiB of Python code")


def _salvage(text: str, error: SyntaxError) -> list[ast.stmt]:
    """Blank the lines that the parser stops at. Failing that, keep the imports."""
    lines = text.split("\n")
    for _ in range(_MAX_REPAIRS if len(text) < MAX_CODE // 8 else 0):
        number = min(error.lineno or 1, len(lines)) - 1
        line = lines[number]
        indent = line[: len(line) - len(line.lstrip())]
        lines[number] = (
            "" if line.strip() in ("pass", "if _:") else indent + ("if _:" if line.endswith(":") else "pass")
        )
        try:
            return _parse("\n".join(lines)).body
        except SyntaxError as next_error:
            error = next_error
    body: list[ast.stmt] = []
    for number, line in enumerate(text.split("\n")):
        if line.startswith(("import ", "from ")):
            try:
                body += ast.increment_lineno(_parse(line), number).body
            except SyntaxError:
                continue
    return body
