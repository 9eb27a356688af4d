"""What the functions and methods of text, numbers and paths give."""

import posixpath
import shlex
from collections.abc import Callable
from string import Formatter

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import paths
from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.run import Run
from reprolens.flow.text import formatted
from reprolens.flow.values import (
    OPEN,
    PathText,
    Value,
    as_text,
    bounded,
    is_exact,
    is_plain,
    items_of,
    pairs_of,
    truth,
)

HANDLERS = Handlers()


# Text and numbers


@HANDLERS.add
def _text(run: Run, call: Invocation) -> Value:
    return bounded(formatted(call.argument(0, default=""), as_text(call.argument(1, default=""))))


@HANDLERS.add
def _number(run: Run, call: Invocation) -> Value:
    given = call.argument(0)
    if call.name == "bool":
        return truth(given)
    try:
        is_known = is_exact(given) and len(call.arguments) == 1 and len(str(given)) < 19
        return (int if call.name == "int" else float)(given) if is_known else None
    except ValueError, TypeError, OverflowError:
        return None


@HANDLERS.add
def _pure_text(run: Run, call: Invocation) -> Value:
    text, *given = call.arguments
    if call.keywords or not is_plain(text) or not all(isinstance(each, str | int | tuple) for each in given):
        return text.rstrip("/") if call.method == "rstrip" and given == ["/"] else None
    if any(isinstance(each, str) and UNKNOWN in each for each in given) and call.method != "replace":
        return None
    try:
        result = (
            getattr(str(text), call.method)(*given)
            if all(type(n) is not int or n < 99 for n in given)
            else None
        )
    except TypeError, ValueError, OverflowError:
        return None
    return bounded(result) if type(result) is str else tuple(result) if type(result) is list else result


@HANDLERS.add
def _split_words(run: Run, call: Invocation) -> Value:
    try:
        return tuple(shlex.split(text)) if isinstance(text := call.argument(0), str) else None
    except ValueError:
        return None


@HANDLERS.add
def _join_text(run: Run, call: Invocation) -> Value:
    items = items_of(call.argument(1))
    return None if items is None else bounded(call.arguments[0].join(map(as_text, items)))


@HANDLERS.add
def _fill_text(run: Run, call: Invocation) -> Value:
    template, *given = call.arguments
    pieces, in_turn = [], iter(given)
    named = {str(number): value for number, value in enumerate(given)} | call.keywords
    try:
        for literal, field, spec, conversion in Formatter().parse(template):
            pieces.append(literal)
            if field is not None:
                name, _, member = field.partition(".")
                value = named.get(name) if name else next(in_turn, None)
                value = pairs_of(value).get(member) if member else value
                pieces.append(formatted(value, spec or "") if conversion in (None, "s") else UNKNOWN)
    except ValueError:
        return None
    return bounded("".join(pieces))


# Paths


def _as_path(text: str | None) -> PathText | None:
    return None if text is None else PathText(text)


_PATH_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "split": lambda path, *_: (paths.parent(path, ""), paths.base_name(path)),
    "splitext": lambda path, *_: None if UNKNOWN in posixpath.basename(path) else posixpath.splitext(path),
    "normpath": lambda path, *_: path.rstrip("/") if path.strip("/") else path,
    "expandvars": lambda path, *_: None if "$" in path or "%" in path else path,
    "with_suffix": lambda path, suffix=None, *_: PathText(posixpath.splitext(path)[0] + as_text(suffix)),
    "with_name": lambda path, name=None, *_: _as_path(paths.joined(paths.parent(path), name)),
}


@HANDLERS.add
def _path_function(run: Run, call: Invocation) -> Value:
    path = call.argument(0)
    return _PATH_FUNCTIONS[call.method](str(path), *call.arguments[1:]) if isinstance(path, str) else None


@HANDLERS.add
def _path(run: Run, call: Invocation) -> Value:
    """The option `from` is what the parts are joined to."""
    first = {"home": "~", "cwd": run.cwd}.get(call.role.options.get("from", ""), "")
    parts = [*call.arguments, *([None] if OPEN in call.keywords else [])]
    is_from_home = parts and as_text(parts[0]).startswith("~")
    return _as_path(paths.joined("" if is_from_home else first, *parts) if parts else bounded(first or "."))


@HANDLERS.add
def _path_glob(run: Run, call: Invocation) -> None:
    middle = ["**"] if call.method == "rglob" else []
    pattern = paths.joined(call.arguments[0], *middle, call.argument(1, "pattern"))
    run.access("list", pattern or UNKNOWN, call.node, inferred=True)
