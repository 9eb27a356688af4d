"""Lets several rules use one analysis of an artifact."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any, TypeVar, cast

from reprolens.readers.facts.artifact import Facts

T = TypeVar("T")
_RESULTS: ContextVar[dict[Any, Any]] = ContextVar("analyses")


@contextmanager
def sharing() -> Iterator[None]:
    token = _RESULTS.set({})
    try:
        yield
    finally:
        _RESULTS.reset(token)


def shared(analyse: Callable[[Facts], T]) -> Callable[[Facts], T]:
    """Within `sharing()`, which holds one artifact, the function runs once."""

    @wraps(analyse)
    def once(facts: Facts) -> T:
        results = _RESULTS.get({})
        if analyse not in results:
            results[analyse] = analyse(facts)
        return cast(T, results[analyse])

    return once
