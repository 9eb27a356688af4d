"""Ranges of versions, for telling whether two of them can both hold."""

import re
from functools import lru_cache
from typing import NamedTuple

from reprolens.ecosystems.versions import release

Point = tuple[float, ...]
_WIDTH = 5


class Span(NamedTuple):
    """From `low` up to but not including `high`."""

    low: Point = ()
    high: Point = (float("inf"),)

    def __and__(self, other: Span) -> Span:
        return Span(max(self.low, other.low), min(self.high, other.high))

    def __bool__(self) -> bool:
        return self.low < self.high

    def within(self, other: Span) -> bool:
        return other.low <= self.low and self.high <= other.high


def point(numbers: tuple[int, ...]) -> Point:
    return (*numbers, *[0] * (_WIDTH - len(numbers)))


def starting_with(numbers: tuple[int, ...]) -> Span:
    """Every version of a series, such as 3.11.*."""
    return Span(point(numbers), point((*numbers[:-1], numbers[-1] + 1)))


@lru_cache(maxsize=4096)
def span(versions: str) -> Span:
    """One range that holds all that a PEP 440 specifier allows. Pre-releases count as their release."""
    allowed = Span()
    for operator, version in re.findall(r"(==|~=|[<>]=?)=?\s*(\d[^,\s]*)", versions):
        numbers = release(version)
        plain = version.replace(".", "").isdigit()
        at, after = point(numbers), (*point(numbers), 1)
        if "!" in version:
            continue
        if operator == "==":
            allowed &= starting_with(numbers) if version.endswith("*") else Span(at, after)
        elif operator == "~=":
            allowed &= Span(at, starting_with(numbers[:-1] or numbers).high)
        elif operator[0] == ">":
            allowed &= Span(low=after if operator == ">" and plain else at)
        else:
            allowed &= Span(high=at if operator == "<" and plain else after)
    return allowed
