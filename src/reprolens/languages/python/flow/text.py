"""What the functions and methods that build text and paths return."""

import posixpath
import re
from collections.abc import Callable
from string import Formatter

from reprolens.facts.code import ROOT, START
from reprolens.facts.shell import UNKNOWN
from reprolens.languages.python.flow.values import MAX_ITEMS, PathText, Value, as_text, bounded, is_plain

_PERCENT = re.compile(r"%(?:\((\w+)\))?([-+ #0]*\d*(?:\.\d+)?[a-zA-Z%])")
_SHORT_SPEC = re.compile(r"(?!.*\d{3})")
_PURE_METHODS = frozenset(
    [
        "lower",
        "upper",
        "title",
        "capitalize",
        "strip",
        "lstrip",
        "rstrip",
        "replace",
        "split",
        "rsplit",
        "partition",
        "rpartition",
        "removeprefix",
        "removesuffix",
        "startswith",
        "endswith",
    ]
)


def joined(*parts: Value) -> str | None:
    path = ""
    for part in map(as_text, parts):
        if not path or part.startswith(("/", START)) or part[1:3] in (":\\", ":/"):
            path = part
        else:
            path += part if path.endswith("/") else "/" + part
    return bounded(path)


def parent(path: str, *, is_pathlib: bool = False) -> str | None:
    trimmed = path.rstrip("/") if is_pathlib and path.strip("/") else path
    head, tail = posixpath.split(trimmed)
    if UNKNOWN in tail:
        return None
    if tail in ("..", START) or trimmed == ROOT:
        return joined(trimmed, "..")
    return head or ("." if is_pathlib else "")


def base_name(path: str) -> str | None:
    name = posixpath.basename(path)
    return None if name in ("", ".", "..", START) else name


def formatted(value: Value, spec: str) -> str:
    if not spec or not isinstance(value, (str, int)):
        return as_text(value)
    try:
        return format(value, spec) if _SHORT_SPEC.match(spec) else UNKNOWN
    except ValueError, OverflowError:
        return UNKNOWN


def percent(template: str, given: Value) -> str | None:
    values = iter(given if isinstance(given, list) else [given])

    def fill(match: re.Match[str]) -> str:
        key, spec = match.groups()
        if spec == "%":
            return "%"
        value = given.get(key) if isinstance(given, dict) else next(values, None)
        return as_text(value) if spec == "s" else formatted(value, spec.replace("i", "d"))

    return bounded(_PERCENT.sub(fill, template))


def text_method(text: str, method: str, args: list[Value], keywords: dict[str, Value]) -> Value:
    if method == "format":
        return _format(text, args, keywords)
    if method == "join" and args and isinstance(args[0], list) and args[0]:
        return bounded(text.join(map(as_text, args[0])))
    if method in _PURE_METHODS and is_plain(text) and all(isinstance(arg, (str, int)) for arg in args):
        try:
            result = getattr(text, method)(*args)
        except TypeError, ValueError, OverflowError:
            return None
        return (
            bounded(result) if isinstance(result, str) else list(result) if type(result) is tuple else result
        )
    return None


def _format(template: str, args: list[Value], keywords: dict[str, Value]) -> str | None:
    pieces, in_turn = [], iter(args)
    numbered = {str(number): value for number, value in enumerate(args)}
    try:
        for literal, name, spec, conversion in Formatter().parse(template):
            pieces.append(literal)
            if name is not None:
                value = numbered.get(name, keywords.get(name)) if name else next(in_turn, None)
                pieces.append(formatted(value, spec or "") if conversion in (None, "s") else UNKNOWN)
    except ValueError:
        return None
    return bounded("".join(pieces))


def as_path(text: str | None) -> PathText | None:
    return None if text is None else PathText(text)


def path_attribute(path: PathText, name: str) -> Value:
    if name == "parent":
        return as_path(parent(path, is_pathlib=True))
    if name == "parents":
        parents: list[PathText] = []
        while len(parents) < 8 and (above := parent(parents[-1] if parents else path, is_pathlib=True)):
            parents.append(PathText(above))
        return parents
    file = base_name(path.rstrip("/"))
    if file is None or UNKNOWN in file:
        return None
    stem, suffix = posixpath.splitext(file)
    return {"name": file, "stem": stem, "suffix": suffix}.get(name)


def path_method(path: PathText, method: str, args: list[Value]) -> Value:
    if method == "joinpath":
        return as_path(joined(path, *args))
    if method == "with_suffix" and args:
        return PathText(posixpath.splitext(path)[0] + as_text(args[0]))
    if method == "with_name" and args:
        return as_path(joined(parent(path, is_pathlib=True), args[0]))
    return {"expanduser": path, "as_posix": str(path), "__str__": str(path)}.get(method)


def _range(*args: Value) -> Value:
    bounds = [arg for arg in args if isinstance(arg, int)]
    if len(bounds) != len(args) or not 0 < len(args) < 4 or bounds[2:] == [0]:
        return None
    numbers = range(*bounds)[: MAX_ITEMS + 1]
    return list(numbers) if len(numbers) <= MAX_ITEMS else None


def _zip(*args: Value) -> Value:
    lists = [arg for arg in args if isinstance(arg, list) and arg]
    return [list(row) for row in zip(*lists, strict=False)] if len(lists) == len(args) else None


def _enumerate(items: Value = None, start: Value = 0, *_: Value) -> Value:
    first = start if isinstance(start, int) else None
    if not isinstance(items, list):
        return None
    return [[None if first is None else first + number, item] for number, item in enumerate(items)]


def _of_text(function: Callable[[str], Value]) -> Callable[..., Value]:
    return lambda text=None, *_: function(str(text)) if isinstance(text, str) else None


def _same_items(items: Value = None, *_: Value) -> Value:
    return list(items) if isinstance(items, (list, dict)) else None


def _pathlib(*parts: Value) -> Value:
    return as_path(joined(*parts)) if parts else PathText(".")


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "str": lambda value=None, *_: bounded(as_text(value)),
    "list": _same_items,
    "tuple": _same_items,
    "range": _range,
    "xrange": _range,
    "zip": _zip,
    "enumerate": _enumerate,
    "tqdm.tqdm": _same_items,
    "tqdm.auto.tqdm": _same_items,
    "tqdm.notebook.tqdm": _same_items,
    "os.fspath": _of_text(str),
    "os.path.join": joined,
    "os.path.dirname": _of_text(parent),
    "os.path.basename": _of_text(base_name),
    "os.path.split": _of_text(lambda path: [parent(path), base_name(path)]),
    "os.path.splitext": _of_text(lambda path: None if UNKNOWN in path else list(posixpath.splitext(path))),
    "os.path.normpath": _of_text(lambda path: path.rstrip("/") if path.strip("/") else path),
    "os.path.expanduser": _of_text(str),
    "os.path.expandvars": _of_text(lambda path: None if "$" in path or "%" in path else path),
    "pathlib.Path": _pathlib,
    "pathlib.PurePath": _pathlib,
    "pathlib.PosixPath": _pathlib,
    "pathlib.Path.home": lambda *_: PathText("~"),
}
CONSTANTS: dict[str, Value] = {
    "os.sep": "/",
    "os.path.sep": "/",
    "os.pardir": "..",
    "os.path.pardir": "..",
    "os.curdir": ".",
    "os.path.curdir": ".",
    "typing.TYPE_CHECKING": False,
}
