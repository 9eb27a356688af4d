"""The values of expressions."""

import ast
import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from reprolens.facts.code import Fault
from reprolens.facts.shell import UNKNOWN
from reprolens.languages.python.flow import text
from reprolens.languages.python.flow.names import Loader, Names
from reprolens.languages.python.flow.trace import Trace
from reprolens.languages.python.flow.values import (
    MAX_ITEMS,
    MAX_TEXT,
    NONE,
    UNBOUND,
    Foreign,
    Module,
    PathText,
    Scope,
    Value,
    as_text,
    bounded,
    common,
    is_exact,
    is_plain,
    truth,
)

_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Is: operator.eq,
    ast.IsNot: operator.ne,
}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
}


class Expressions(Names):
    """Each kind of node has a method of its own name."""

    def __init__(self, scope: Scope, trace: Trace, loader: Loader, steps: int) -> None:
        super().__init__(scope, trace, loader, steps)
        kind: type = type(self)
        self.handlers = _handlers(kind)
        self.returned: Value = UNBOUND
        self.exited = False

    def value(self, node: ast.expr) -> Value:
        return self.handlers[type(node)](self, node)

    def visit(self, nodes: list[ast.expr]) -> None:
        """Follow expressions whose values are not wanted, without a call for each of the common nodes."""
        names = self.scope.names
        pending = nodes[::-1]
        while pending:
            node = pending.pop()
            if type(node) is ast.Constant or (type(node) is ast.Name and node.id in names):
                continue
            if type(node) is ast.Subscript:
                pending += (node.slice, node.value)
            elif type(node) is ast.BinOp:
                pending += (node.right, node.left)
            elif type(node) is ast.List or type(node) is ast.Tuple:
                pending += node.elts[::-1]
            else:
                self.handlers[type(node)](self, node)

    def _other(self, node: ast.AST) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self.value(child)

    def perhaps(self, node: ast.expr) -> Value:
        certain, self.trace.certain = self.trace.certain, False
        value = self.value(node)
        self.trace.certain = certain
        return value

    def _constant(self, node: ast.Constant) -> Value:
        value = node.value
        if type(value) is str:
            return value if len(value) <= MAX_TEXT else None
        if isinstance(value, int):
            return value if value < 2**63 else None
        return NONE if value is None else None

    def _lambda(self, node: ast.Lambda) -> None:
        return None

    def _attribute(self, node: ast.Attribute) -> Value:
        owner = self.handlers[type(node.value)](self, node.value)
        return None if owner is None else self.attribute_at(owner, node)

    def attribute_at(self, owner: Value, node: ast.Attribute) -> Value:
        value = self.attribute(owner, node.attr)
        if value is None and type(owner) is Module and owner.path and not (self.tolerant or self.trace.depth):
            is_submodule = self.loader.load(f"{owner.stem}/{node.attr}", self.trace, None) is not None
            if not is_submodule and node.attr[:2] != "__" and self.loader.lacks(owner.path, node.attr):
                self.trace.fault(Fault("no-attribute", node.attr, self.trace.at(node), hint=owner.path))
        return value

    def _list(self, node: ast.List | ast.Tuple) -> Value:
        handlers = self.handlers
        items = [handlers[type(item)](self, item) for item in node.elts]
        if len(items) > MAX_ITEMS or (None in items and ast.Starred in map(type, node.elts)):
            return None
        return items

    _tuple = _list

    def _dict(self, node: ast.Dict) -> Value:
        keys = [key and self.value(key) for key in node.keys]
        values = [self.value(value) for value in node.values]
        return dict(zip(keys, values, strict=True)) if all(map(is_exact, keys)) else None

    def _slice(self, node: ast.Slice) -> Value:
        bounds = [NONE if part is None else self.value(part) for part in (node.lower, node.upper, node.step)]
        if None in bounds or bounds[2] == 0 or not all(part is NONE or type(part) is int for part in bounds):
            return None
        return slice(*[None if part is NONE else part for part in bounds])

    def _subscript(self, node: ast.Subscript) -> Value:
        owner = self.handlers[type(node.value)](self, node.value)
        if owner is None:
            if type(node.slice) is not ast.Constant:
                self.visit([node.slice])
            return None
        key = self.value(node.slice)
        if isinstance(owner, dict):
            return owner.get(key) if is_exact(key) else None
        if isinstance(owner, list) or (isinstance(owner, str) and is_plain(owner)):
            if isinstance(key, slice) or (isinstance(key, int) and -len(owner) <= key < len(owner)):
                return owner[key]
            return None
        if isinstance(owner, Foreign) and (owner.name, key) == ("os.environ", "HOME"):
            return "~"
        return None

    def _joinedstr(self, node: ast.JoinedStr) -> Value:
        return bounded("".join([as_text(self.value(part)) for part in node.values]))

    def _formattedvalue(self, node: ast.FormattedValue) -> Value:
        value = self.value(node.value)
        spec = as_text(self.value(node.format_spec)) if node.format_spec else ""
        return text.formatted(value, spec) if node.conversion in (-1, ord("s")) else None

    def _binop(self, node: ast.BinOp) -> Value:
        handlers, first, second = self.handlers, node.left, node.right
        left, right = handlers[type(first)](self, first), handlers[type(second)](self, second)
        return None if left is None and right is None else combine(left, type(node.op), right)

    def _unaryop(self, node: ast.UnaryOp) -> Value:
        value = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            holds = truth(value)
            return None if holds is None else not holds
        return -value if isinstance(node.op, ast.USub) and isinstance(value, int) else None

    def _compare(self, node: ast.Compare) -> Value:
        left = self.value(node.left)
        rights = [self.value(other) for other in node.comparators]
        compare = _COMPARISONS.get(type(node.ops[0]))
        if left is None or compare is None or len(rights) > 1:
            return None
        right = rights[0]
        if (is_exact(left) and is_exact(right)) or (right is NONE and isinstance(left, str)):
            return compare(left, right)
        return None

    def _boolop(self, node: ast.BoolOp) -> Value:
        ends_on = isinstance(node.op, ast.Or)
        is_known = True
        value: Value = None
        for part in node.values:
            value = self.value(part) if is_known else self.perhaps(part)
            holds = truth(value)
            if holds is ends_on:
                return value if is_known or (isinstance(value, bool) and not ends_on) else None
            is_known = is_known and holds is not None
        return value if is_known else None

    def _ifexp(self, node: ast.IfExp) -> Value:
        holds = truth(self.value(node.test))
        if holds is None or self.loops:
            return common(self.perhaps(node.body), self.perhaps(node.orelse))
        return self.value(node.body if holds else node.orelse)

    def _namedexpr(self, node: ast.NamedExpr) -> Value:
        value = self.value(node.value)
        self.bind(node.target.id, value)
        if self.scope.parent:  # In a comprehension, it binds the name outside.
            self.scope.parent.names.setdefault(node.target.id, None)
        return value

    def _listcomp(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Value:
        first = node.generators[0]
        items = self.value(first.iter)
        is_simple = len(node.generators) == 1 and not first.ifs and isinstance(items, list) and bool(items)
        outer, self.scope = self.scope, Scope(self.scope)
        results = []
        for item in items if is_simple and isinstance(items, list) else [None]:
            events = self.trace.events
            self.assign(first.target, item)
            results.append(self._element(node))
            self.steps -= 1
            if self.steps < 0 or (not isinstance(results[-1], str) and self.trace.events == events):
                is_simple = False
                break
        self.scope = outer
        return results if is_simple and isinstance(node, ast.ListComp) else None

    _setcomp = _generatorexp = _dictcomp = _listcomp

    def _element(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp) -> Value:
        for number, generator in enumerate(node.generators):
            if number:
                self.value(generator.iter)
                self.assign(generator.target, None)
            for condition in generator.ifs:
                self.value(condition)
        if isinstance(node, ast.DictComp):
            key = self.value(node.key)
            return self.value(node.value) if node.value else key
        return self.value(node.elt)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Name):
            self.bind(target.id, value)
        elif isinstance(target, (ast.Tuple, ast.List)):
            fits = isinstance(value, list) and len(value) == len(target.elts)
            for number, part in enumerate(target.elts):
                self.assign(part, value[number] if fits and isinstance(value, list) else None)
        elif isinstance(target, ast.Subscript):
            owner, key = self.value(target.value), self.value(target.slice)
            if isinstance(owner, dict) and is_exact(key):
                owner[key] = value if self.is_straight else None
            elif isinstance(owner, (list, dict)):
                owner.clear()
            elif isinstance(owner, Foreign) and owner.name == "sys.path":
                self.trace.search(UNKNOWN)
        elif isinstance(target, ast.Attribute):
            self.set_attribute(self.value(target.value), target.attr, value)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, None)


@cache
def _handlers(walker: type) -> dict[type, Callable[[Any, Any], Any]]:
    kinds = [*ast.expr.__subclasses__(), *ast.stmt.__subclasses__()]
    return {kind: getattr(walker, f"_{kind.__name__.lower()}", Expressions._other) for kind in kinds}


def combine(left: Value, sign: type, right: Value) -> Value:
    if sign is ast.Div:
        is_path = isinstance(left, PathText) or isinstance(right, str)
        return text.as_path(text.joined(left, right)) if is_path else None
    if isinstance(left, int) and isinstance(right, int):
        result = _ARITHMETIC[sign](left, right) if sign in _ARITHMETIC else None
        return result if result is not None and abs(result) < 2**63 else None
    if sign is ast.Add and (isinstance(left, str) or isinstance(right, str)):
        return bounded(as_text(left) + as_text(right))
    if sign is ast.Add and isinstance(left, list) and isinstance(right, list):
        return left + right if left and right and len(left) + len(right) <= MAX_ITEMS else None
    return text.percent(left, right) if sign is ast.Mod and isinstance(left, str) else None
