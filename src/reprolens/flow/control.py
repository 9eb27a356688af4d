"""Blocks, branches, loops, handlers and jumps."""

from collections.abc import Callable, Sequence

from reprolens.facts.code import Fault
from reprolens.flow import form
from reprolens.flow.form import ANY_TROUBLE, Node, Trouble
from reprolens.flow.memory import DEFINITIONS, Changes
from reprolens.flow.objects import assign
from reprolens.flow.run import EVALUATE, TURN_STEPS, Run, evaluates
from reprolens.flow.values import (
    MAX_ITEMS,
    NULL,
    UNBOUND,
    Presence,
    Scope,
    Value,
    common,
    items_of,
    new_list,
    truth,
)
from reprolens.model.location import Unread

type Way = Node | Callable[[], Value] | None
type Outcome = tuple[Changes, str | None, Value]
"""What a branch changed, the jump that it ended in, and its value."""
STOPS = ("raise", "exit")
_NOTHING: frozenset[Trouble] = frozenset()
_FILES: frozenset[Trouble] = frozenset({"files"})
_FEW_TURNS = 4


@evaluates(form.Block)
def _block(run: Run, node: form.Block) -> Value:
    value = None
    statements = node.statements
    run.steps -= len(statements)
    for done, statement in enumerate(statements, 1):
        value = EVALUATE[type(statement)](run, statement)
        if run.jump:
            skip_all(run, statements[done:])
            return None
    return value


def skip_all(run: Run, nodes: Sequence[Node]) -> None:
    if nodes and nodes[0] in run.surveyed:
        run.skips += 1
    elif nodes:
        run.skip(form.Block(nodes[0].line, nodes))
        run.surveyed.add(nodes[0])


def perhaps(run: Run, way: Way, handled: frozenset[Trouble] = _NOTHING) -> Value:
    """Follow code that may not run. Gives the value that it has if it does."""
    outcomes = [_branch(run, way, run.handled | handled), ({}, None, UNBOUND)]
    _join(run, outcomes)
    return outcomes[0][2]


def either(run: Run, ways: Sequence[Way], handled: frozenset[Trouble] = _NOTHING) -> Value:
    """Follow alternatives of which one runs."""
    return _join(run, [_branch(run, way, run.handled | handled) for way in ways])


def _branch(run: Run, way: Way, handled: frozenset[Trouble], *, certain: bool = False) -> Outcome:
    if way is None:
        return {}, None, None
    outer = run.certain, run.handled
    mark = run.mark()
    run.certain, run.handled = run.certain and certain, handled
    value = EVALUATE[type(way)](run, way) if isinstance(way, Node) else way()
    run.certain, run.handled = outer
    jump, run.jump = run.jump, None
    return run.undo(mark), jump, value


def _join(run: Run, outcomes: Sequence[Outcome]) -> Value:
    staying = [changes for changes, jump, _ in outcomes if not jump]
    leaving = [(changes, jump) for changes, jump, _ in outcomes if jump and jump not in STOPS]
    branches = staying.copy()
    for changes, way_out in leaving:
        if way_out == "return" and staying:  # Its variables end with it, but not what it did to objects.
            own = {place: change for place, change in staying[0].items() if change[0] is run.scope}
            changes = {place: change for place, change in changes.items() if change[0] is not run.scope} | own
        branches.append(changes)
        run.may_have_left |= way_out != "continue"
    run.doubtful_jumps += len(leaving) > (not staying)
    if any(branches):
        run.merge(branches)
    if not staying:
        jumps = {str(outcome[1]) for outcome in outcomes}
        run.jump = next(filter(jumps.__contains__, ("continue", "break", "return", "exit")), "raise")
    run.certain = run.certain and not run.may_have_left
    value = UNBOUND
    for _, jump, result in outcomes:
        value = value if jump else common(value, result)
    return None if value is UNBOUND else value


@evaluates(form.If)
def _if(run: Run, node: form.If) -> Value:
    checks = run.checks
    test = EVALUATE[type(node.test)](run, node.test)
    holds, is_literal = truth(test), type(node.test) is form.Constant
    guards = node.guards | _FILES if run.checks != checks else node.guards
    if holds is None or (run.is_surveying and not is_literal):
        handled = run.handled | guards if guards else run.handled
        effects = len(run.written)
        outcomes = [_branch(run, node.then, handled), _branch(run, node.otherwise, handled)]
        if type(test) is Presence and outcomes[test.holds][1] == "raise" and effects == len(run.written):
            run.require(test.path, node.test)
        elif "files" in guards and any(jump and jump not in STOPS for _, jump, _ in outcomes):
            run.handled = handled  # As after `if exists(result): return`.
        return _join(run, outcomes)
    taken, other = (node.then, node.otherwise) if holds else (node.otherwise, node.then)
    outer = run.handled
    run.handled = outer | guards if guards else outer
    if other and not is_literal:
        run.skip(other)
    value = EVALUATE[type(taken)](run, taken) if taken else NULL
    if guards:
        run.handled = outer
    return value


@evaluates(form.For)
def _for(run: Run, node: form.For) -> Value:
    items = items_of(run.value(node.items))
    results: list[Value] = []

    def turn(item: Value) -> None:
        assign(run, node.target, item)
        results.append(run.value(node.body))

    outer = run.scope
    if node.collects:
        run.scope = Scope(outer, outer.path)
    if items == () and not run.is_surveying:
        run.skip(
            form.Block(node.line, [form.Assign(node.line, node.target, form.Opaque(node.line)), node.body])
        )
        is_whole = True
    else:
        is_whole = loop(run, items or None, turn, node.collects)
    run.scope = outer
    return new_list(tuple(results) if is_whole else None) if node.collects else None


@evaluates(form.While)
def _while(run: Run, node: form.While) -> None:
    if truth(run.value(node.test)) is False and not run.is_surveying:
        run.skip(node.body)
    else:
        loop(run, None, lambda _: run.value(node.body))


def loop(
    run: Run, items: Sequence[Value] | None, turn: Callable[[Value], object], collects: bool = False
) -> bool:
    """Follow turns while they tell something new, and say whether that was all of them.

    The first turn is followed exactly. Those that are left out are stood for by one in which all that a turn
    changes is unknown.
    """
    outer = run.certain, run.handled, run.may_have_left
    mark = run.mark()
    run.loops += 1
    is_whole, is_telling = items is not None, False
    for done, item in enumerate(items or (None,), 1):
        news, doubtful_jumps = run.news, run.doubtful_jumps
        before = run.effects, run.mutations, run.skips
        _take_turn(run, turn, item, is_first=done == 1)
        if run.jump and run.jump != "continue" and doubtful_jumps != run.doubtful_jumps:
            # The turn may have ended before it came to this jump.
            run.may_have_left |= run.jump not in STOPS
            run.jump = None
        run.certain, run.handled = outer[0] and not run.may_have_left, outer[1]
        if run.jump == "continue":
            run.jump = None
        has_events, is_telling = news != run.news, before != (run.effects, run.mutations, run.skips)
        if run.jump or not items or done == len(items):
            break
        is_short = len(items) <= (_FEW_TURNS if type(item) is int else MAX_ITEMS)
        # Turns that meet nothing new may use only a third of the allowance.
        is_cheap = is_short and (is_telling or collects) and 3 * run.turn_steps > 2 * TURN_STEPS
        if min(run.steps, run.turn_steps) < 0 or run.is_surveying or not (has_events or is_cheap):
            if has_events and run.is_trace:
                run.left[Unread(run.process.path, "not every turn of its loops was followed")] = None
            is_whole = False
            break
    if not is_whole:
        has_ended = run.jump is not None
        run.jump = None  # Over unknown items there may have been no turn at all.
        run.forget(run.changed_since(mark))
        if is_telling and not (has_ended or run.is_repeating or run.is_surveying):
            with run.setting(is_repeating=True):
                perhaps(run, lambda: turn(None))
    elif run.may_have_left:
        run.forget(run.changed_since(mark))
    run.keep(mark)
    run.loops -= 1
    run.jump = None if run.jump == "break" else run.jump
    run.may_have_left = outer[2] or run.returned is not UNBOUND
    run.certain, run.handled = outer[0] and not run.may_have_left, outer[1]
    return is_whole


def _take_turn(run: Run, turn: Callable[[Value], object], item: Value, *, is_first: bool) -> None:
    """Further turns have an allowance of their own, so that a long loop cannot hide the code after it."""
    if is_first:
        turn(item)
        return
    steps, turn_steps, outer = run.steps, run.turn_steps, run.in_further_turn
    run.in_further_turn = True
    turn(item)
    run.in_further_turn = outer
    run.turn_steps = min(run.turn_steps, turn_steps - (steps - run.steps)) - 1
    run.steps = run.steps if outer or run.left else steps


@evaluates(form.Try)
def _try(run: Run, node: form.Try) -> Value:
    outer = run.handled
    caught = outer.union(*[handler.catches for handler in node.handlers])

    def attempt() -> Value:
        value = run.value(node.body)
        if node.otherwise and run.jump:
            run.skip(node.otherwise)
        elif node.otherwise:
            run.handled = outer | (caught & {"names"})  # As in code that only runs where an import worked.
            run.value(node.otherwise)
        return value

    body = _branch(run, attempt, caught, certain=True)
    handlers = [_branch(run, handler.body, ANY_TROUBLE) for handler in node.handlers]
    if body[1] == "raise" and handlers:
        run.raised = None
    # What the body imports keeps its meaning, whatever the fallback is.
    kept = {place: change for place, change in body[0].items() if isinstance(change[1], DEFINITIONS)}
    has_left, certain = run.may_have_left, run.certain
    value = _join(run, [body, *[(changes | kept, jump, value) for changes, jump, value in handlers]])
    if not body[1] and not has_left and run.may_have_left:  # Only a handler leaves, and mostly none runs.
        run.may_have_left, run.certain = False, certain
    if node.final:
        jump, run.jump = run.jump, None
        run.value(node.final)
        run.jump = run.jump or jump
    return value


@evaluates(form.Jump)
def _jump(run: Run, node: form.Jump) -> None:
    value = run.value(node.value) if node.value else NULL
    if node.kind == "return":
        run.returned = common(run.returned, value)
    elif node.kind == "raise":
        stop(run, node)
    run.jump = run.jump or node.kind


def stop(run: Run, node: Node, message: str = "", jump: str = "raise") -> None:
    """The code raises an error, or exits with a failure."""
    if not run.jump:
        is_sure = run.certain and not (run.loops or run.handled)
        run.raised = Fault("raises", message, run.at(node), via=run.via) if is_sure else None
        run.jump = jump
