"""Stata's macros. A local lives in the scope of its do-file or program, and a global in the process."""

import re

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.run import Run, evaluates
from reprolens.flow.values import MAX_ITEMS, UNBOUND, Value, as_text, bounded
from reprolens.languages.stata.commands import first_word, unquoted, words_in
from reprolens.languages.stata.expressions import expression
from reprolens.languages.stata.syntax import Macro, Template

_ASSIGNMENT = re.compile(r"\s*+([^\s=:\"]++)\s*+([=:]?)\s*+(.*)", re.DOTALL)
_RANGE = re.compile(r"(-?\d{1,9})(?:/|\((-?\d{1,9})\))(-?\d{1,9})")


class Expanded(form.Node):
    """Text, with its macros replaced. What is unknown leaves UNKNOWN in it."""

    template: Template


class Definition(Expanded):
    """What follows `local` or `global`."""

    is_global: bool


class Condition(Expanded):
    """What follows `if` or `while`."""


class LoopItems(Expanded):
    """What follows the variable of `foreach` or `forvalues`."""


@evaluates(Expanded)
def _expanded(run: Run, node: Expanded) -> str:
    return expand(run, node.template, node.line)


def expand(run: Run, template: Template, line: int) -> str:
    return "".join([part if isinstance(part, str) else as_text(_value(run, part, line)) for part in template])


def _value(run: Run, macro: Macro, line: int) -> Value:
    """Stata takes an unset macro for empty, but commands that we do not follow may have set it."""
    name = expand(run, macro.name, line).strip()
    if macro.scope == "global":
        return run.process.slots.get(f"${name}")
    if name.startswith(("=", "c(")):
        return _computed(run, name.removeprefix("="), line)
    if name[:1] == ":":
        return _extended(name[1:])
    if name.strip("+-") != name:
        run.put(run.scope, name.strip("+-"), None)
    return run.scope.slots.get(name)


def _computed(run: Run, text: str, line: int) -> Value:
    value = run.value(expression(text, line))
    return int(value) if isinstance(value, bool) else value if isinstance(value, str | int) else None


def _extended(text: str) -> Value:
    """The macro functions that pick from a list."""
    match words_in(text):
        case ["word", "count", *items] if UNKNOWN not in text:
            return len(items)
        case ["word", number, "of", *items] if number.isdecimal() and len(number) < 5 and UNKNOWN not in text:
            return items[int(number) - 1] if 0 < int(number) <= len(items) else ""
    return None


@evaluates(Definition)
def _definition(run: Run, node: Definition) -> None:
    parts = _ASSIGNMENT.fullmatch(expand(run, node.template, node.line))
    if parts is None:
        return
    name, sign, text = parts.groups()
    if sign == "=":
        value = _computed(run, text, node.line)
    else:
        value = _extended(text) if sign else bounded(unquoted(text.strip()))
    if node.is_global:
        run.effects += 1
        run.put(run.process, f"${name}", value)
    else:
        run.put(run.scope, name.strip("+-"), value if name.strip("+-") == name else None)


@evaluates(Condition)
def _condition(run: Run, node: Condition) -> Value:
    return run.value(expression(expand(run, node.template, node.line), node.line))


@evaluates(LoopItems)
def _loop_items(run: Run, node: LoopItems) -> Value:
    text = expand(run, node.template, node.line).strip()
    if text[:1] == "=":
        return _numbers(text[1:].replace(" ", ""))
    kind, text = first_word(text)
    if kind == "of":
        kind, text = first_word(text)
        if "numlist".startswith(kind):
            return _numbers(text)
        held = {"local": run.scope.slots.get(text), "global": run.process.slots.get(f"${text}")}
        text = as_text(held.get(kind, UNBOUND))
    items = words_in(text)
    return None if len(items) > MAX_ITEMS or UNKNOWN in items or not items else tuple(items)


def _numbers(text: str) -> tuple[int, ...] | None:
    found: list[int] = []
    for word in text.replace(",", " ").split():
        if span := _RANGE.fullmatch(word):
            first, last = int(span[1]), int(span[3])
            step = int(span[2] or 0) or (1 if first <= last else -1)
            found += range(first, last + (1 if step > 0 else -1), step)[: MAX_ITEMS + 1]
        elif word.isdecimal() and len(word) < 10:
            found.append(int(word))
        else:
            return None
    return tuple(found) if 0 < len(found) <= MAX_ITEMS else None
