"""The roles of functions that build text, paths and vectors."""

from collections.abc import Callable

from reprolens.facts.code import ROOT
from reprolens.flow import paths
from reprolens.flow.language import Invocation
from reprolens.flow.roles import broadcast, role
from reprolens.flow.run import Run
from reprolens.flow.text import printf
from reprolens.flow.values import (
    MAX_ITEMS,
    NULL,
    OPEN,
    Value,
    as_text,
    bounded,
    each,
)
from reprolens.readers.paths import folder_of


@role("vector")
def _vector(run: Run, call: Invocation) -> Value:
    values = (*call.arguments, *call.keywords.values())
    items = tuple(item for value in values if value is not NULL for item in each(value))
    if len(items) > MAX_ITEMS or OPEN in call.keywords:
        return None
    return items[0] if len(items) == 1 and run.language.is_vectorised else items


@role("join")
def _join(run: Run, call: Invocation) -> Value:
    """With the option `restarts`, an absolute part discards those before it."""
    if OPEN in call.keywords:
        return paths.joined(*call.arguments, None)
    if "restarts" in call.role.options:
        return broadcast(run, call.arguments, paths.joined)
    return broadcast(run, call.arguments, lambda *parts: bounded("/".join(map(as_text, parts))))


@role("concatenate")
def _concatenate(run: Run, call: Invocation) -> Value:
    return broadcast(run, call.arguments, lambda *parts: bounded("".join(map(as_text, parts))))


@role("format")
def _format(run: Run, call: Invocation) -> Value:
    return broadcast(run, call.arguments, lambda text=None, *values: printf(as_text(text), values, {}))


@role("same")
def _same(run: Run, call: Invocation) -> Value:
    return call.argument(call.role.position, *run.language.path_keywords)


@role("range")
def _range(run: Run, call: Invocation) -> Value:
    """With the option `open`, the end is left out and the start may be."""
    bounds = call.arguments
    if not bounds or len(bounds) > 3 or call.keywords or any(type(bound) is not int for bound in bounds):
        return None
    if "open" not in call.role.options:
        bounds = [bounds[0], bounds[1] + 1] if len(bounds) == 2 and bounds[0] <= bounds[1] else [0, 0, 0]
    numbers = range(*bounds)[: MAX_ITEMS + 1] if bounds[2:] != [0] else range(MAX_ITEMS + 1)
    return tuple(numbers) if len(numbers) <= MAX_ITEMS else None


def _of_path(run: Run, call: Invocation, build: Callable[[str], Value]) -> Value:
    given = call.argument(0, *run.language.path_keywords)
    return broadcast(run, [given], lambda path=None: build(str(path)) if isinstance(path, str) else None)


@role("parent")
def _parent(run: Run, call: Invocation) -> Value:
    """With the option `exact`, a closing slash counts and a bare name has an empty parent."""
    if "exact" in call.role.options:
        return _of_path(run, call, lambda path: paths.parent(path, ""))
    return _of_path(run, call, lambda path: paths.parent(path.rstrip("/") or path))


@role("basename")
def _basename(run: Run, call: Invocation) -> Value:
    return _of_path(run, call, paths.base_name)


@role("absolute")
def _absolute(run: Run, call: Invocation) -> Value:
    return _of_path(run, call, run.absolute)


@role("separator")
def _separator(run: Run, call: Invocation) -> str:
    return "/"


@role("working_folder")
def _working_folder(run: Run, call: Invocation) -> str | None:
    return bounded(run.cwd)


@role("own_file")
def _own_file(run: Run, call: Invocation) -> str:
    return ROOT + run.start.path


@role("own_folder")
def _own_folder(run: Run, call: Invocation) -> str:
    return ROOT + (folder_of(run.start.path) or ".")
