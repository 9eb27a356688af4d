"""The strings that an expression may stand for, and the functions that build paths from them."""

import re
from collections.abc import Callable, Iterator, Sequence
from posixpath import dirname

from msgspec import Struct

from reprolens.facts.code import ROOT
from reprolens.facts.shell import UNKNOWN
from reprolens.languages.walk.tree import Node

Value = tuple[str, ...]
"""A vector of one or more strings, each of which may hold UNKNOWN."""
ANYTHING: Value = (UNKNOWN,)
MAX_VECTOR = 300
MAX_STRING = 2000


class Call(Struct, gc=False):
    """A call whose arguments have been worked out."""

    node: Node
    positional: list[Value]
    named: dict[str, Value]

    def argument(self, position: int, *keywords: str) -> Value | None:
        for keyword in keywords:
            if keyword in self.named:
                return self.named[keyword]
        return self.positional[position] if -len(self.positional) <= position < len(self.positional) else None


def _rows(values: Sequence[Value]) -> Iterator[list[str]]:
    """Shorter vectors are recycled, as in R."""
    if sum(len(value[0]) for value in values) > MAX_STRING or len(values) > MAX_VECTOR:
        values = [ANYTHING]
    for index in range(max(map(len, values), default=1)):
        yield [value[index % len(value)] for value in values]


def joined(values: Sequence[Value], separator: str) -> Value:
    return tuple(text if len(text := separator.join(row)) <= MAX_STRING else UNKNOWN for row in _rows(values))


def _vector(call: Call) -> Value:
    parts = [*call.positional, *call.named.values()]
    return (
        tuple(item for part in parts for item in part) if 0 < sum(map(len, parts)) <= MAX_VECTOR else ANYTHING
    )


def _paste(default: str) -> Callable[[Call], Value]:
    def paste(call: Call) -> Value:
        separator = default if call.node.text.endswith("0") else call.named.get("sep", (default,))[0]
        pasted = joined(call.positional, separator)
        collapse = call.named.get("collapse")
        return joined([(item,) for item in pasted], collapse[0]) if collapse else pasted

    return paste


def _join(call: Call) -> Value:
    paths = joined(call.positional, "/")
    # In Julia, an absolute part discards those before it.
    restarts = call.node.text == "joinpath" and any(part[0][:1] == "/" for part in call.positional[1:])
    return ANYTHING if restarts else paths


def _format(call: Call) -> Value:
    return tuple(_formatted(*row) for row in _rows(call.positional) if row) or ANYTHING


def _formatted(template: str, *arguments: str) -> str:
    rest = iter(arguments)

    def fill(match: re.Match[str]) -> str:
        if match[0] == "%%":
            return "%"
        argument = next(rest, UNKNOWN)
        if match[0] == "%s":
            return argument
        whole = re.fullmatch(r"%(?:0(\d))?[di]", match[0])
        return argument.zfill(int(whole[1] or 0)) if whole and argument.isdecimal() else UNKNOWN

    return re.sub(r"%[-+ #\d.$*]{0,10}[a-zA-Z%]", fill, template) if len(template) <= MAX_STRING else UNKNOWN


def _range(call: Call) -> Value:
    ends = [value[0] for value in call.positional]
    if len(ends) != 2 or not all(end.isdecimal() and len(end) < 10 for end in ends):
        return ANYTHING
    numbers = range(int(ends[0]), int(ends[1]) + 1)
    return tuple(map(str, numbers)) if 0 < len(numbers) <= 30 else ANYTHING


def parent_of(path: str) -> str:
    if UNKNOWN in path:
        return UNKNOWN
    if path.rstrip("/").rpartition("/")[2] in (".", ".."):
        return f"{path}/.."
    return {"": ".", ROOT: f"{ROOT}."}.get(parent := dirname(path.rstrip("/")), parent)


BUILDERS: dict[str, Callable[[Call], Value]] = {
    "vector": _vector,
    "join": _join,
    "paste": _paste(" "),
    "concatenate": _paste(""),
    "format": _format,
    "range": _range,
    "same": lambda call: call.argument(0, "name", "url") or ANYTHING,
    "parent": lambda call: tuple(map(parent_of, call.argument(0) or ANYTHING)),
    "separator": lambda call: ("/",),
}
"""By role."""
