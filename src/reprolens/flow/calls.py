"""Calls: into the artifact's own functions, which are followed, and into libraries, which have roles."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.code import Codebase
from reprolens.flow.control import STOPS, perhaps
from reprolens.flow.expressions import spread_out
from reprolens.flow.language import Invocation, Language, Role, RoleHandler
from reprolens.flow.objects import ancestors, attribute, class_member, is_all_seen, release
from reprolens.flow.run import EVALUATE, Run, evaluates
from reprolens.flow.values import (
    NULL,
    OPEN,
    UNBOUND,
    Class,
    Closure,
    Foreign,
    Method,
    Record,
    Scope,
    Value,
    common,
    is_exact,
    pairs_of,
)

MAX_DEPTH = 12
MAX_REMEMBERED = 50_000
SHARED_ROLES: dict[str, RoleHandler] = {}
"""Importing flow.evaluator fills it."""
_RECURSIONS = 3
_UNTELLING = (type(None), int, float)
_CALLABLE = (Closure, Foreign, Class, Method)
_UNFOLLOWED = Role("unknown")


@evaluates(form.Function)
def _function(run: Run, node: form.Function) -> Closure:
    scope, language = run.scope, run.language
    function = Closure(node, scope.parent if scope.is_class and scope.parent else scope, run.start, language)
    if node.decorators:
        function.decorators = [run.value(decorator) for decorator in node.decorators]
    if not language.has_late_defaults:
        function.defaults = {each.name: run.value(each.default) for each in node.parameters if each.default}
    if run.start.path == run.own_path and node not in run.surveyed:
        run.unsurveyed[node] = function
    return function


@evaluates(form.Call)
def _call(run: Run, node: form.Call) -> Value:
    target, language = node.callee, run.language
    run.steps -= 1
    owner = None
    callee: Value
    if type(target) is form.Member:
        name, owner = target.name, EVALUATE[type(target.owner)](run, target.owner)
        if type(owner) is Foreign:
            callee, owner = Foreign(f"{owner.name}.{name}"), None
            run.library_names.add(callee.name)
        else:
            callee = None if owner is None else attribute(run, owner, name, target)
    elif type(target) is form.Name and language.calls_skip_variables:
        name, callee = target.name, run.lookup(target.name)
        callee = callee if isinstance(callee, _CALLABLE) else Foreign(name)
    else:
        name, callee = getattr(target, "name", ""), EVALUATE[type(target)](run, target)
    if callee is None:
        callee = Foreign("." + name)
    call = Invocation(name, node, [], {}, owner)
    if type(callee) is Foreign:
        if language.watched and callee.name.rpartition(".")[2] in language.watched:
            language.use(run, callee.name, node)
        meaning = meaning_of(language, callee.name)
        if meaning and "quoted" in meaning[0].options:
            return meaning[1](run, replace(call, name=callee.name, role=meaning[0]))
    if node.arguments:
        call.arguments, is_whole = spread_out(run, node.arguments)
        if not is_whole:
            call.keywords[OPEN] = True
    for keyword, given in node.keywords:
        value = EVALUATE[type(given)](run, given)
        call.keywords |= pairs_of(value) if keyword is None else {keyword: value}
        if keyword is None and type(value) is Record and not value.is_released:
            call.origin = value.origin
    return None if run.jump else invoke(run, callee, call)


def meaning_of(language: Language, name: str) -> tuple[Role, RoleHandler] | None:
    known = language.meanings
    if name not in known:
        if len(known) > MAX_REMEMBERED:
            known.clear()
        listed = (language.roles[key] for key in language.role_keys(name) if key in language.roles)
        role = next(listed, None) or language.guess_role(name)
        known[name] = (role, language.handlers().get(role.name) or SHARED_ROLES[role.name]) if role else None
    return known[name]


def invoke(run: Run, callee: Value, call: Invocation) -> Value:
    kind = type(callee)
    if kind is Foreign:
        if meaning := meaning_of(run.language, callee.name):
            call.name, call.role = callee.name, meaning[0]
            options = call.role.options
            is_unfit = options and ("quoted" in options or ("method" in options and call.owner is None))
            return None if is_unfit else meaning[1](run, call)
        call_back(run, call)
    elif kind is Closure:
        return _call_own(run, callee, call)
    elif kind is Method:
        call.owner = callee.owner
        if type(callee.function) is Closure or isinstance(callee.owner, str):
            call.arguments.insert(0, callee.owner)
        return invoke(run, callee.function, call)
    elif kind is Class:
        return _construct(run, callee, call)
    elif kind is Record and (method := run.language.member(run, callee, "__call__", call.node)):
        return invoke(run, method, call)
    elif kind is Record or callee is None:
        pass_over(run, call)
    return None


def pass_over(run: Run, call: Invocation) -> None:
    """A call of the artifact's own code that is not followed."""
    handler = run.language.handlers().get("unknown") or SHARED_ROLES["unknown"]
    handler(run, replace(call, name=".", role=_UNFOLLOWED))


def call_back(run: Run, call: Invocation) -> None:
    """A library may call any function that it is given, at any time and with any arguments."""
    for value in (*call.arguments, *call.keywords.values()) if call.keywords else call.arguments:
        function = value.function if type(value) is Method else value
        if type(function) is Closure and not run.is_surveying:
            tried = run.idle.setdefault(function.node, {})
            if "called back" not in tried:
                tried["called back"] = "once"
                anyhow = Invocation(call.name, call.node, [], {OPEN: True})
                with run.setting(in_callback=True):
                    perhaps(run, partial(invoke, run, value, anyhow))


def _construct(run: Run, kind: Class, call: Invocation) -> Record:
    made = Record(kind)
    start = class_member(kind, "__init__")
    if "__init__" not in kind.slots and any(getattr(each, "is_decorated", False) for each in ancestors(kind)):
        start = UNBOUND  # A decorator may have written a constructor.
    if type(start) is Closure:
        call.arguments.insert(0, made)
        _call_own(run, start, call)
    elif call.arguments or OPEN in call.keywords:
        made.slots[OPEN] = True
    else:  # As for a data class.
        made.slots |= call.keywords
    if start is UNBOUND and not is_all_seen(kind):
        pass_over(run, call)
        release(run, made)
    return made


def _call_own(run: Run, function: Closure, call: Invocation) -> Value:
    if run.is_surveying:
        return None
    if function.decorators:
        reaching = function.language.decorated(run, function, call)
        if reaching is None:
            return None
        call = reaching
    names = _parameters(run, function, call)
    given = (*call.arguments, *call.keywords.values())
    is_constructor = bool(given) and function.node.name == "__init__" and type(given[0]) is Record
    memory = _idle_calls(run, function)
    exact, rough = _signatures(call, given)
    is_idle = memory.get(exact) or memory.get(rough)
    if is_idle and not is_constructor:
        for each in given if is_idle == "changes objects" else ():
            release(run, each)
        return None
    if not _may_follow(run, function, given):
        for each in given:
            if type(each) is Record and (run.steps < 0 or is_constructor or type(each.kind) is str):
                run.forget_all(each)
        pass_over(run, call)
        return None
    effects, mutations, skips = run.effects, run.mutations, run.skips
    result = _follow(run, function, names, call)
    is_contained = mutations == run.mutations or Record in map(type, given)
    if effects == run.effects and is_contained and not run.jump and isinstance(result, _UNTELLING):
        is_repeat = ("once", rough) in memory or result is None
        memory["once", rough] = "idle"
        if is_repeat:
            memory[rough if skips == run.skips else exact] = (
                "idle" if mutations == run.mutations else "changes objects"
            )
    return result


def _shared_idle_calls(codebase: Codebase) -> dict[form.Node, dict[object, str]]:
    return {}


def _idle_calls(run: Run, function: Closure) -> dict[object, str]:
    """The arguments with which a function did nothing that we follow. Runs of single files share them."""
    is_own = run.is_trace or function.start.path == run.own_path
    return (run.idle if is_own else run.codebase.shared(_shared_idle_calls)).setdefault(function.node, {})


def _signatures(call: Invocation, given: tuple[Value, ...]) -> tuple[object, object]:
    """The rough one leaves out numbers and plain words, which matter only where they decided a branch."""
    exact: list[object] = [*call.keywords]
    rough = exact.copy()
    for each in given:
        kind = type(each)
        if kind is Record:
            part = each if each.origin or each.kind == "dict" else each.kind
        else:
            part = each if isinstance(each, str | Closure) else kind
        exact.append(each if is_exact(each) else part)
        rough.append(kind if kind is str and "/" not in each and "." not in each else part)
    return tuple(exact), tuple(rough)


def _may_follow(run: Run, function: Closure, given: tuple[Value, ...]) -> bool:
    depth = sum([function is each for each, _ in run.callers])
    if run.steps < 0:
        run.give_up("too much code to follow every call")
    elif depth >= _RECURSIONS and any(isinstance(each, str) and "." in each for each in given):
        run.give_up(f"{function.node.name} calls itself, perhaps for files that include each other")
    return run.steps >= 0 and len(run.callers) < MAX_DEPTH and depth < (_RECURSIONS if run.certain else 1)


def _follow(run: Run, function: Closure, names: dict[str, Value], call: Invocation) -> Value:
    node, language = function.node, function.language
    outer = run.scope, run.start, run.language, run.via, run.returned, run.in_function
    conditions = run.certain, run.handled, run.may_have_left
    run.via = run.via or run.at(call.node)
    run.scope = Scope(function.scope, function.scope.path, node.local_names, slots=names)
    run.start, run.language, run.returned, run.in_function = function.start, language, UNBOUND, True
    run.may_have_left = False
    run.callers.append((function, call.arguments[0] if call.arguments else None))
    run.surveyed.add(node)
    for each in node.parameters:
        if each.name not in names:
            names[each.name] = None
            names[each.name] = run.value(each.default) if each.default else None
    if node.is_generator:
        folder_changes = run.moves
        perhaps(run, node.body)
        if run.moves != folder_changes:  # It may be paused in the other folder.
            run.access("chdir", UNKNOWN, call.node)
        result = None
    else:
        last = EVALUATE[type(node.body)](run, node.body)
        result = (
            run.returned if run.jump else common(run.returned, last if language.returns_last_value else NULL)
        )
    run.callers.pop()
    # It stops its caller only if no way through it returns.
    if (
        run.jump not in STOPS
        or run.returned is not UNBOUND
        or (run.goes_on and conditions[0] and not conditions[1])
    ):
        run.jump = run.raised = None
    run.scope, run.start, run.language, run.via, run.returned, run.in_function = outer
    run.certain, run.handled, run.may_have_left = conditions
    return None if result is UNBOUND or result is NULL else result


def _parameters(run: Run, function: Closure, call: Invocation) -> dict[str, Value]:
    """Named arguments first, then the others in turn. Late defaults are left out."""
    declared, language = function.node.parameters, function.language
    names: dict[str, Value] = {}
    further: dict[Any, Value] = {}
    takers = [each.name for each in declared if each.kind in ("plain", "keyword")] if call.keywords else []
    for keyword, value in call.keywords.items():
        if language.has_partial_keywords and keyword not in takers and isinstance(keyword, str):
            longer = [name for name in takers if name.startswith(keyword)]
            keyword = longer[0] if len(longer) == 1 else keyword
        (names if keyword in takers else further)[keyword] = value
    is_whole, arguments = OPEN not in further, call.arguments
    used, absent = 0, []
    for each in declared:
        name = each.name
        if each.kind == "rest":
            names[name], used = tuple(arguments[used:]) if is_whole else None, len(arguments)
        elif each.kind == "keywords":
            names[name], further = Record(slots=further), {}
        elif name in names:
            continue
        elif each.kind == "plain" and used < len(arguments):
            names[name], used = arguments[used], used + 1
        elif not (is_whole and each.default):
            names[name] = None
            absent += [name] if is_whole else []
        elif name in function.defaults:
            names[name] = function.defaults[name]
    if language.checks_calls and call.is_checked and "keys" not in run.handled:
        _check_fit(run, function, call, [word for word in further if isinstance(word, str)], absent, used)
    return names


def _check_fit(
    run: Run, function: Closure, call: Invocation, unknown: list[str], absent: list[str], used: int
) -> None:
    if function.start.path in run.doubted:
        return
    name = function.node.name
    name = function.owner.node.name if name == "__init__" and function.owner else name
    if unknown:
        # Keywords that are only passed on may be meant for another branch.
        written = dict(call.node.keywords) if isinstance(call.node, form.Call) else {}
        for keyword in (word for word in unknown if run.certain or word in written):
            run.fault("no-parameter", keyword, call.node, function.start.path, "keys")
    elif absent:
        run.fault("bad-call", name, call.node, f"is called without its argument {absent[0]}", "keys")
    elif used < len(call.arguments):
        run.fault("bad-call", name, call.node, "is called with more arguments than it takes", "keys")


def survey_functions(run: Run) -> None:
    """Go through the file's functions that the run did not call, with their arguments unknown."""
    while run.unsurveyed:
        waiting, run.unsurveyed = run.unsurveyed, {}
        for node, function in waiting.items():
            if node not in run.surveyed:
                run.surveyed.add(node)
                declared = function.node.parameters
                names = dict.fromkeys([*function.node.local_names, *(each.name for each in declared)])
                late = [
                    each.default for each in declared if each.default and function.language.has_late_defaults
                ]
                scope = Scope(function.scope, function.scope.path, slots=names)
                with run.setting(
                    scope=scope, start=function.start, language=function.language, in_function=True
                ):
                    run.skip(form.Block(node.line, [*late, function.node.body]))
