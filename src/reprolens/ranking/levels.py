"""A paper's levels, and how those of several raters become one."""

from collections.abc import Iterable

from reprolens.model.paper import NOT_APPLICABLE

Levels = tuple[float | None, ...]
"""One for each criterion. None is a blank, and NOT_APPLICABLE is n/a."""


def counted_levels(levels: Iterable[float | None]) -> list[float]:
    """Of the raters' levels for one criterion, those that count. It is n/a if most who answered say so."""
    given = [level for level in levels if level is not None]
    if NOT_APPLICABLE not in given:
        return given
    numbers = [level for level in given if level != NOT_APPLICABLE]
    return numbers if 2 * len(numbers) >= len(given) else [NOT_APPLICABLE]


def mean_level(levels: Iterable[float | None]) -> float | None:
    counted = counted_levels(levels)
    return sum(counted) / len(counted) if counted else None
