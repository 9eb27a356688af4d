"""Filling in format strings."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from reprolens.facts.shell import UNKNOWN
from reprolens.flow.values import Value, as_text, bounded

_PRINTF_FIELD = re.compile(r"%(?:\((\w+)\))?([-+ #0]*\d*(?:\.\d+)?[a-zA-Z%])")
_WIDE = re.compile(r"\d{3}")


def formatted(value: Value, spec: str) -> str:
    """As Python's `format` does it."""
    if not spec or not isinstance(value, str | int | float):
        return as_text(value)
    try:
        return UNKNOWN if _WIDE.search(spec) else format(value, spec)
    except ValueError, OverflowError:
        return UNKNOWN


def printf(template: str, values: Iterable[Value], named: Mapping[Any, Value]) -> str | None:
    in_turn = iter(values)

    def fill(match: re.Match[str]) -> str:
        key, spec = match.groups()
        if spec == "%":
            return "%"
        value = named.get(key) if key else next(in_turn, None)
        if spec[-1] in "di" and isinstance(value, float | str) and str(value).removesuffix(".0").isdecimal():
            value = int(float(value)) if len(str(value)) < 16 else None
        return as_text(value) if spec == "s" else formatted(value, spec.replace("i", "d"))

    return bounded(_PRINTF_FIELD.sub(fill, template))
