"""Works out the arguments of a setup.py's `setup()` call from its syntax tree."""

import ast
import re
import warnings
from collections.abc import Sequence

from msgspec import Struct

from reprolens.ecosystems.pypi.formats.setup_markers import is_main_check, marker_of, negated
from reprolens.errors import UnreadableError
from reprolens.facts.code import Import
from reprolens.model.location import Location

MAX_STEPS = 200_000
_PYTHON2_LINE = r"(?m)^([ \t]*)(?:(?:print|exec)[ \t]+[^\s(=].*|raise \w+ *,.*|(except [\w.]+) *, *\w+ *:)"
_PASSING = frozenset({"list", "tuple", "set", "sorted", "str", "Path", "abspath", "realpath", "normpath"})


class Text(Struct, frozen=True):
    text: str
    line: int
    marker: str | None = None
    """The condition under which it is there; empty where no marker can say it."""


class Opaque(Struct, frozen=True):
    """A value that only running would give, with the strings that went into it, such as a file's name."""

    mentions: tuple[Text, ...] = ()


type Value = Text | Opaque | list["Value"] | dict[str, "Value"]


class SetupScript:
    def __init__(self, path: str, source: str) -> None:
        self.path = path
        self.arguments: dict[str, Value] | None = None
        """Those of `setup()`, with the key '**' where some could not be seen."""
        self.imports: list[Import] = []
        self.reads: list[Text] = []
        """The files that it opens whenever it runs."""
        self.python2_line: int | None = None
        self._names: dict[str, Value] = {}
        self._functions: dict[str, ast.FunctionDef] = {}
        self._condition: str | None = None
        self._certain = True
        self._steps = 0
        self._run(self._parse(source).body)

    def _parse(self, source: str) -> ast.Module:
        with warnings.catch_warnings(action="ignore"):
            try:
                return ast.parse(source)
            except SyntaxError as error:
                self.python2_line = error.lineno
            try:
                return ast.parse(
                    re.sub(_PYTHON2_LINE, lambda m: m[1] + (f"{m[2]}:" if m[2] else "pass"), source)
                )
            except SyntaxError as error:
                raise UnreadableError(f"Python that does not parse (line {self.python2_line})") from error

    def _spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MAX_STEPS:
            raise UnreadableError("too involved to work out without running it")

    def _run(self, body: list[ast.stmt]) -> None:
        for node in body:
            match node:
                case ast.Assign(targets, value):
                    self._assign(targets, self._value(value))
                case ast.AnnAssign(target, _, ast.expr() as value):
                    self._assign([target], self._value(value))
                case ast.AugAssign(target, _, value):
                    self._extend(self._value(target), self._value(value))
                case ast.Expr(value):
                    self._value(value)
                case ast.Return(ast.expr() as value):
                    self._names["return"] = self._value(value)
                case ast.FunctionDef():
                    self._functions[node.name] = node
                case ast.Import(names) if self._certain:
                    self.imports += [Import(alias.name, self._at(node)) for alias in names]
                case ast.ImportFrom(str(module), names, 0) if self._certain:
                    self.imports.append(Import(module, self._at(node), tuple(alias.name for alias in names)))
                case _:
                    self._run_block(node)

    def _run_block(self, node: ast.stmt) -> None:
        match node:
            case ast.With(items, body):
                for item in items:
                    self._assign([item.optional_vars], self._value(item.context_expr))
                self._run(body)
            case ast.If(test, body) if is_main_check(test):
                self._run(body)
            case ast.If(test, body, otherwise):
                self._run_perhaps(body, marker_of(test))
                self._run_perhaps(otherwise, negated(test))
            case ast.For(target, values, body):
                self._assign([target], self._opaque([self._value(values)]))
                self._run_perhaps(body, None)
            case ast.Try(body, handlers, otherwise, final):
                for handler in handlers:
                    self._run_perhaps(handler.body, "")
                self._run_perhaps(body + otherwise + final, None)

    def _run_perhaps(self, body: list[ast.stmt], condition: str | None) -> None:
        before = self._certain, self._condition
        self._certain, self._condition = False, _both(self._condition, condition)
        self._run(body)
        self._certain, self._condition = before

    def _at(self, node: ast.stmt) -> Location:
        return Location(self.path, None, node.lineno)

    def _assign(self, targets: Sequence[ast.expr | None], value: Value) -> None:
        for target in targets:
            holder, key = self._names, None
            if isinstance(target, ast.Name):
                key = target.id
            elif isinstance(target, ast.Subscript) and isinstance(owner := self._value(target.value), dict):
                holder, key = owner, getattr(self._value(target.slice), "text", None)
            if key and self._condition is not None and isinstance(earlier := holder.get(key), list | Text):
                # Under a condition, what was there may stay, so the new value is added to it.
                kept = {(item.text, item.marker) for item in _items(earlier) if isinstance(item, Text)}
                fresh = [
                    item
                    for item in _items(value)
                    if not isinstance(item, Text)
                    or kept.isdisjoint([(item.text, item.marker), (item.text, None)])
                ]
                self._spend(len(fresh) + len(_items(earlier)))
                holder[key] = [*_items(earlier), *fresh]
            elif key:
                holder[key] = value

    def _extend(self, holder: Value, more: Value) -> None:
        if isinstance(holder, list):
            self._spend(len(_items(more)))
            holder += _items(more)
        elif isinstance(holder, dict):
            holder |= more if isinstance(more, dict) else {"**": more}

    def _value(self, node: ast.expr) -> Value:
        self._spend(1)
        match node:
            case ast.Constant(str(text)):
                return Text(text, node.lineno, self._condition)
            case ast.Name(name):
                return self._names.get(name, Opaque())
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return self._joined([self._value(item) for item in items])
            case ast.Starred(value):
                return self._value(value)
            case ast.Dict(keys, values):
                return self._mapping(
                    [getattr(self._value(key), "text", "") if key else None for key in keys], values
                )
            case ast.BinOp(left, ast.Add() | ast.Div() as operator, right):
                return self._sum(self._value(left), self._value(right), isinstance(operator, ast.Div))
            case ast.IfExp(test, chosen, otherwise):
                return self._joined(
                    [self._under(marker_of(test), chosen), self._under(negated(test), otherwise)]
                )
            case ast.Subscript(owner, ast.Constant(str(key))) if isinstance(
                table := self._value(owner), dict
            ):
                return table.get(key, Opaque())
            case ast.Call():
                return self._call(node)
            case ast.ListComp(_, loops) | ast.GeneratorExp(_, loops):
                return self._opaque([self._value(loop.iter) for loop in loops])
            case ast.Attribute(owner) | ast.Subscript(owner):
                return self._opaque([self._value(owner)])
        return Opaque()

    def _under(self, condition: str, node: ast.expr) -> Value:
        before = self._certain, self._condition
        self._certain, self._condition = False, _both(self._condition, condition)
        value = self._value(node)
        self._certain, self._condition = before
        return value

    def _joined(self, values: list[Value]) -> Value:
        self._spend(sum(len(_items(value)) for value in values))
        return [item for value in values for item in _items(value)]

    def _sum(self, left: Value, right: Value, as_path: bool) -> Value:
        if isinstance(left, Text) and isinstance(right, Text):
            self._spend((len(left.text) + len(right.text)) // 20)
            return Text(left.text + "/" * as_path + right.text, left.line, left.marker)
        lists = isinstance(left, list) or isinstance(right, list)
        return self._joined([left, right]) if lists else self._opaque([left, right])

    def _mapping(self, keys: list[str | None], values: list[ast.expr]) -> dict[str, Value]:
        mapping: dict[str, Value] = {}
        for key, value in zip(keys, values, strict=True):
            self._extend(mapping, self._value(value) if key is None else {key: self._value(value)})
        return mapping

    def _opaque(self, values: list[Value]) -> Opaque:
        items = [item for value in values for item in _items(value)[:20]]
        texts = [t for i in items for t in ((i,) if isinstance(i, Text) else getattr(i, "mentions", ()))]
        return Opaque(tuple(texts[:20]))

    def _call(self, node: ast.Call) -> Value:
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        owner = self._value(node.func.value) if isinstance(node.func, ast.Attribute) else None
        given = [
            value
            for argument in node.args
            for value in (_items if isinstance(argument, ast.Starred) else _alone)(self._value(argument))
        ]
        keywords = self._mapping([word.arg for word in node.keywords], [word.value for word in node.keywords])
        if owner is None and name in self._functions:
            return self._enter(self._functions.pop(name), given, keywords)
        if name == "setup":
            self.arguments = {**(self.arguments or {}), **keywords}
        elif name == "dict":
            return keywords
        elif name in ("append", "extend", "update") and owner is not None:
            self._extend(owner, given[0] if given else keywords)
        elif name in _PASSING and len(given) == 1:
            return given[0]
        elif name in ("split", "splitlines", "strip") and isinstance(owner, Text):
            by_space = name == "split" and not given
            return (
                [Text(word, owner.line, owner.marker) for word in owner.text.split()] if by_space else owner
            )
        elif name == "join" and given[1:] and all(isinstance(part, Text) for part in given[1:]):
            return self._path(given)
        elif name == "open" and given and isinstance(given[0], Text) and self._certain:
            mode = getattr(keywords.get("mode", given[-1] if len(given) > 1 else None), "text", "r")
            self.reads += [] if re.fullmatch(r"[wax][bt+]*", mode) else [given[0]]
        return self._opaque([*([] if owner is None else [owner]), *given, *keywords.values()])

    def _path(self, parts: list[Value]) -> Value:
        """os.path.join. An unknown first part is most likely the script's folder, but that is not certain."""
        texts = [part for part in parts if isinstance(part, Text)]
        self._spend(sum(len(text.text) for text in texts) // 20)
        path = Text("/".join(text.text for text in texts), texts[0].line)
        return path if len(texts) == len(parts) else Opaque((path,))

    def _enter(self, function: ast.FunctionDef, given: list[Value], keywords: dict[str, Value]) -> Value:
        """Follow a call of the script's own function, which is out of `_functions` meanwhile."""
        outer = self._names
        self._spend(len(outer) // 20)
        names = [parameter.arg for parameter in function.args.args]
        defaults = zip(reversed(names), map(self._value, reversed(function.args.defaults)), strict=False)
        self._names = {**outer, **dict(defaults), **dict(zip(names, given, strict=False)), **keywords}
        self._names["return"] = Opaque()
        if function.args.vararg:
            self._names[function.args.vararg.arg] = given[len(names) :]
        self._run(function.body)
        result, self._names = self._names["return"], outer
        self._functions[function.name] = function
        return result


def _items(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [value]


def _alone(value: Value) -> list[Value]:
    return [value]


def _both(outer: str | None, inner: str | None) -> str | None:
    if outer is None or inner is None:
        return inner if outer is None else outer
    return f"{outer} and {inner}" if outer and inner else ""
