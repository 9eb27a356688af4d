"""Names, literals and operators."""

import operator
from collections.abc import Callable, Iterable
from typing import Any

from reprolens.flow import form
from reprolens.flow.control import perhaps, skip_all
from reprolens.flow.objects import lacks
from reprolens.flow.paths import joined
from reprolens.flow.run import EVALUATE, Run, evaluates
from reprolens.flow.text import printf
from reprolens.flow.values import (
    MAPPINGS,
    MAX_ITEMS,
    MAX_TEXT,
    NULL,
    OPEN,
    Closure,
    Foreign,
    PathText,
    Presence,
    Record,
    Value,
    as_text,
    bounded,
    is_exact,
    items_of,
    new_list,
    pairs_of,
    truth,
)

_ORDER: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ARITHMETIC = _ORDER | {"+": operator.add, "-": operator.sub, "*": operator.mul}
_MAX_PAIRS = 1_000
_LARGEST = 2**63


@evaluates(form.Constant)
def _constant(run: Run, node: form.Constant) -> Value:
    value = node.value
    if type(value) is str:
        return value if len(value) <= MAX_TEXT else None
    return NULL if value is None else value if abs(value) < _LARGEST else None  # type: ignore[arg-type]


@evaluates(form.Name)
def _name(run: Run, node: form.Name) -> Value:
    name, scope = node.name, run.scope
    while name not in scope.slots:
        if name in scope.local_names:
            if run.certain and scope is run.scope and "names" not in run.handled:
                run.fault("unbound", name, node, despite="names")
            return None
        if scope.parent is None:
            return run.language.unbound(run, node)
        scope = scope.parent
    return scope.slots[name]


@evaluates(form.Library)
def _library(run: Run, node: form.Library) -> Foreign:
    return Foreign(node.name)


@evaluates(form.Opaque)
def _opaque(run: Run, node: form.Opaque) -> None:
    for part in node.parts:
        EVALUATE[type(part)](run, part)


@evaluates(form.Spread)
def _spread(run: Run, node: form.Spread) -> None:
    run.value(node.value)


@evaluates(form.Import)
def _import(run: Run, node: form.Import) -> None:
    run.language.imported(run, node)


@evaluates(form.Template)
def _template(run: Run, node: form.Template) -> Value:
    return bounded("".join([as_text(EVALUATE[type(part)](run, part)) for part in node.parts]))


def spread_out(run: Run, nodes: Iterable[form.Node]) -> tuple[list[Value], bool]:
    """Their values, up to a Spread of unknown length, and whether that is all of them."""
    values: list[Value] = []
    known = None
    for node in nodes:
        if type(node) is not form.Spread:
            values.append(EVALUATE[type(node)](run, node))
        elif (items := items_of(run.value(node.value))) is not None:
            values += items
        elif known is None:
            known = len(values)
    return values if known is None else values[:known], known is None


@evaluates(form.Vector)
def _vector(run: Run, node: form.Vector) -> Value:
    values, is_whole = spread_out(run, node.items)
    items = tuple(values) if is_whole and len(values) <= MAX_ITEMS else None
    return new_list(items) if node.is_mutable else items


@evaluates(form.Mapping)
def _mapping(run: Run, node: form.Mapping) -> Record:
    """An empty one is there to be filled, perhaps by code that we do not see."""
    slots: dict[Any, Value] = {} if node.pairs else {OPEN: True}
    for key_node, value_node in node.pairs:
        key, value = key_node and run.value(key_node), run.value(value_node)
        more = pairs_of(value) if key_node is None else {key if is_exact(key) else OPEN: value}
        if key_node is None and (OPEN in more or len(more) > _MAX_PAIRS):
            slots = dict.fromkeys(slots)  # Any of them may be replaced.
        slots |= more if len(slots) + len(more) <= _MAX_PAIRS else {OPEN: True}
    if run.scope.parent is None and f"{node.name}[] in a function" in run.codebase.changed_members:
        slots[OPEN] = True  # As a registry, which decorators fill.
    is_table = node.name and f"{node.name}[]" not in run.codebase.changed_members
    return Record("dict", f"{node.name} in {run.start.path}" if is_table else "", slots=slots)


@evaluates(form.Operation)
def _operation(run: Run, node: form.Operation) -> Value:
    sign, operands = node.operator, node.operands
    if sign in ("and", "or"):
        return _logic(run, node)
    value = EVALUATE[type(operands[0])](run, operands[0])
    if sign == "not":
        if type(value) is Presence:
            return Presence(value.path, not value.holds)
        return None if (holds := truth(value)) is None else not holds
    if len(operands) == 1:
        return combine(run, 0, sign, value)
    for operand in operands[1:]:
        other = EVALUATE[type(operand)](run, operand)
        value = None if value is None and other is None else combine(run, value, sign, other)
    return value


def _logic(run: Run, node: form.Operation) -> Value:
    ends_on = node.operator == "or"
    checks, value = run.checks, None
    for done, operand in enumerate(node.operands, 1):
        value = run.value(operand)
        holds, rest = truth(value), node.operands[done:]
        if holds is ends_on:
            skip_all(run, rest)
            break
        if holds is None and rest:
            guards: frozenset[form.Trouble] = frozenset({"files"} if run.checks != checks else ())
            last = perhaps(run, form.Operation(node.line, node.operator, rest), guards)
            return ends_on if truth(last) is ends_on and (not ends_on or last is True) else None
    return value


def combine(run: Run, left: Value, sign: str, right: Value) -> Value:
    if sign in ("==", "!="):
        same = equal(left, right)
        return None if same is None else same is (sign == "==")
    if sign == "in":
        return contains(run, right, left)
    if isinstance(left, int | float) and isinstance(right, int | float):
        result = _ARITHMETIC[sign](left, right) if sign in _ARITHMETIC else None
        return result if result is not None and abs(result) < _LARGEST else None
    if sign == "/" and (type(left) is PathText or isinstance(right, str)):
        return (path := joined(left, right)) and PathText(path)
    if sign == "+" and (isinstance(left, str) or isinstance(right, str)):
        return bounded(as_text(left) + as_text(right))
    if sign == "+" and (first := items_of(left)) and (second := items_of(right)):
        items = first + second if len(first) + len(second) <= MAX_ITEMS else None
        return None if run.language.is_vectorised else items if type(left) is tuple else new_list(items)
    if sign == "%" and type(left) is str:
        return printf(left, right if type(right) is tuple else (right,), pairs_of(right))
    return None


def equal(left: Value, right: Value) -> bool | None:
    if left is NULL or right is NULL:
        other = right if left is NULL else left
        return True if other is NULL else False if isinstance(other, _NEVER_NULL) else None
    if is_exact(left) and is_exact(right) and isinstance(left, str) == isinstance(right, str):
        return bool(left == right)
    return False if "" in (left, right) and isinstance(left, str) and (truth(left) or truth(right)) else None


_NEVER_NULL = (str, int, float, tuple, Record, Closure)


def contains(run: Run, holder: Value, part: Value) -> bool | None:
    if not is_exact(part):
        return None
    if isinstance(holder, str):
        return None if not isinstance(part, str) else part in holder or (False if is_exact(holder) else None)
    if type(holder) is Record and holder.kind in MAPPINGS:
        part = part.lower() if holder.kind == "section" and isinstance(part, str) else part
        return False if lacks(run, holder, part) else True if holder.slots.get(part) is not None else None
    items = items_of(holder)
    answers = {None} if items is None else {equal(part, each) for each in items}
    return True if True in answers else None if None in answers else False
