"""knitr's chunk options, which are R code."""

import re
from typing import Any

from reprolens.languages.r.syntax import Syntax, parse

_TRUTH = {"TRUE": True, "T": True, "true": True, "FALSE": False, "F": False, "false": False}
_WANTED = ("eval", "error", "child", "engine")
_UNKNOWN = ...
_MAX_EXPRESSIONS = 1_000


def chunk_options(text: str) -> dict[str, Any]:
    """Those that bear on running, from a header such as `fit, eval=c(1, 3)`. An expression gives `...`."""
    if not any(option in text for option in _WANTED):
        return {}
    # The label is no R, and may stand without a comma after it.
    options = re.sub(r"^[\s,;]*+(?:[^=,\s]++\s*+(?!=)[,;]?\s*+)*+", "", text).replace(";", ",")
    statements = parse(f"list({options})").statements
    return _literals(statements[0]) if statements else {"eval": _UNKNOWN}


def changed_defaults(code: str) -> dict[str, Any]:
    """What `opts_chunk$set(...)` sets for later chunks."""
    found: dict[str, Any] = {}
    for statement in parse(code).statements if "opts_chunk" in code else ():
        match statement.callee:
            case Syntax(text="$", arguments=[owner, Syntax(text="set")]) if owner.text.endswith("opts_chunk"):
                found |= _literals(statement)
    return found


def selected_expressions(code: str, numbers: list[Any]) -> str:
    """The code with only the expressions that `eval=c(1, 3)` or `eval=-2` runs, each on its own line."""
    starts = [statement.line for statement in parse(code).statements]
    lines = code.split("\n")
    chosen = {number for number in numbers if isinstance(number, int)}
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(lines)], strict=False), 1):
        if -number in chosen or (number not in chosen and max(chosen, default=0) > 0):
            lines[start:end] = [""] * (end - start)
    return "\n".join(lines)


def _literals(call: Syntax) -> dict[str, Any]:
    return {option.keyword: _literal(option) for option in call.arguments if option.keyword in _WANTED}


def _literal(node: Syntax) -> Any:
    if node.kind == "string":
        return node.text
    return _TRUTH[node.text] if node.text in _TRUTH else _numbers(node) or _UNKNOWN


def _numbers(node: Syntax) -> list[int] | None:
    if node.kind == "number":
        return [int(node.text)] if node.text.isdecimal() and len(node.text) < 5 else None
    parts = [_numbers(argument) for argument in node.arguments]
    numbers = [number for part in parts for number in part or ()]
    if node.kind != "call" or not all(parts) or len(numbers) > _MAX_EXPRESSIONS:
        return None
    if node.text == ":" and len(numbers) == 2:
        return list(range(min(numbers), max(numbers) + 1))
    if node.text == "-" and len(parts) == 1:
        return [-number for number in numbers]
    return numbers if node.text in ("c", "(") else None
