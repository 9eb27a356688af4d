"""Lets several rules use one analysis of an artifact."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import Any

from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script

_RESULTS: ContextVar[dict[Any, Any]] = ContextVar("analyses")


@contextmanager
def sharing() -> Iterator[None]:
    token = _RESULTS.set({})
    try:
        yield
    finally:
        _RESULTS.reset(token)


def shared[T](analyse: Callable[[Facts], T]) -> Callable[[Facts], T]:
    """Within `sharing()`, which holds one artifact, the function runs once."""

    @wraps(analyse)
    def once(facts: Facts) -> T:
        return _kept(analyse, analyse, facts)

    return once


def shared_by_script[T](analyse: Callable[[Script], T]) -> Callable[[Script], T]:
    """Within `sharing()`, the function runs once for each script."""

    @wraps(analyse)
    def once(script: Script) -> T:
        return _kept((analyse, script.path), analyse, script)

    return once


def _kept[T](key: object, analyse: Callable[[Any], T], subject: object) -> T:
    results = _RESULTS.get({})
    if key not in results:
        results[key] = analyse(subject)
    result: T = results[key]
    return result
