"""The libraries that call a script's functions with its options: click, typer, Abseil, fire and Hydra."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.calls import invoke
from reprolens.flow.control import perhaps
from reprolens.flow.form import ANY_TROUBLE
from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.objects import attribute
from reprolens.flow.roles import takes_options
from reprolens.flow.run import Run
from reprolens.flow.values import (
    NULL,
    OPEN,
    Class,
    Closure,
    Foreign,
    Method,
    Record,
    Scope,
    Value,
    as_text,
    is_plain,
    items_of,
    new_list,
    pairs_of,
)
from reprolens.knowledge.vocabulary import words
from reprolens.languages.python import settings
from reprolens.languages.python.names import flag_values
from reprolens.languages.python.options import COMMAND, CommandLine, Option, converted, own_line, read_options

HANDLERS = Handlers()


# click and typer


@HANDLERS.add
def _mark(run: Run, call: Invocation) -> Record:
    """A decorator or a default whose arguments we come back to."""
    if "options" in call.role.options:
        takes_options(run, call)
    return Record(call.role.options["kind"], slots={"call": call})


def _marks(function: Closure, kind: str) -> list[Invocation]:
    return [mark.slots["call"] for mark in function.decorators if type(mark) is Record and mark.kind == kind]


def through_decorators(run: Run, function: Closure, call: Invocation) -> Invocation | None:
    if main := _marks(function, "hydra.main"):
        config = (
            None if call.arguments else settings.compose(run, main[0], own_line(run), function.start.path)
        )
        return Invocation(call.name, call.node, [config], is_checked=False)
    if _marks(function, "click.command"):
        has_own_words = call.arguments or "args" in call.keywords
        _run_click(run, function, CommandLine(None, None) if has_own_words else own_line(run), call.node)
        return None
    harmless = words("python", "method_decorators")
    if all(
        type(mark) is Foreign and mark.name.rpartition(".")[2] in harmless for mark in function.decorators
    ):
        return call
    return Invocation(call.name, call.node, call.arguments, call.keywords | {OPEN: True}, is_checked=False)


def _call_plainly(run: Run, function: Closure, values: dict[Any, Value], node: form.Node) -> None:
    bare = Closure(function.node, function.scope, function.start, function.language, function.defaults)
    invoke(run, bare, Invocation(function.node.name, node, [], values | {OPEN: True}, is_checked=False))


def _commands(scope: Scope, group: object, kind: str) -> dict[str, Closure]:
    """The functions of a module that are marked as commands of a group."""
    found = {}
    for function in (value for value in scope.slots.values() if type(value) is Closure):
        for mark in (mark for mark in _marks(function, kind) if mark.owner is group):
            name = mark.argument(0, "name", default=function.node.name.replace("_", "-"))
            found["" if mark.name.endswith("callback") else as_text(name)] = function
    return found


def _run_commands(run: Run, commands: dict[str, Closure], rest: Sequence[str] | None, start: Any) -> None:
    if rest and rest[0] in commands:
        start(commands[rest[0]], rest[1:])
    elif rest is None or (rest and not is_plain(rest[0])):
        for function in commands.values():
            perhaps(run, lambda function=function: start(function, None))  # type: ignore[misc]


def _run_click(run: Run, function: Closure, line: CommandLine, node: form.Node) -> None:
    marks = _marks(function, "click.option")
    options = list(filter(None, map(_click_option, marks)))
    command = _marks(function, "click.command")[0]
    is_known = [type(mark) is Record or mark == Foreign("click.pass_context") for mark in function.decorators]
    is_whole = len(options) == len(marks) and all(is_known) and command.keywords.keys() <= {"name", "help"}
    is_group = command.name.endswith("group")
    options += [Option("", (), NULL, NULL, COMMAND)] if is_group else []
    values, rest = read_options(run, options, line, is_strict=is_whole, is_whole=is_whole, abbreviates=False)
    _call_plainly(run, function, values, node)
    if is_group and len(run.callers) < 8:
        commands = _commands(function.scope, function, "click.command")
        _run_commands(run, commands, rest, lambda f, w: _run_click(run, f, CommandLine(w, line.at), node))


def _click_option(mark: Invocation) -> Option | None:
    given, names = mark.keywords, mark.arguments
    if OPEN in given or not names or not all(isinstance(name, str) and is_plain(name) for name in names):
        return None
    halves = [name.replace(" ", "").partition("/") for name in names if name[:1] in "- "]
    flags, negations = tuple(h[0] for h in halves if h[0]), tuple(h[2] for h in halves if h[2])
    longest = next((name for name in names if name.isidentifier()), max(flags or names, key=len))
    default, kind = given.get("default", NULL), given.get("type", NULL)
    option = Option(
        longest.lstrip("-").replace("-", "_").lower(), flags, default, NULL, given.get("nargs", NULL)
    )
    option.negations, option.is_required = negations, given.get("required") is True and "prompt" not in given
    if type(kind) is Record and kind.kind == "click.Choice":
        option.choices = None if kind.slots["call"].keywords else items_of(kind.slots["call"].argument(0))
    elif kind is NULL and type(default) in (int, float):
        option.convert = Foreign(type(default).__name__)
    elif not (type(kind) is Record and kind.kind == "click.Path"):
        option.convert = kind
    if negations or not given.keys().isdisjoint(("is_flag", "count", "flag_value")):
        option.count, option.constant = 0, given.get("flag_value", None if "count" in given else True)
        option.default = False if default is NULL else default
    elif option.count == -1 or (not flags and (default is not NULL or given.get("required") is False)):
        option.count = "*" if option.count == -1 else "?"
    if not given.keys().isdisjoint(("callback", "multiple", "prompt", "envvar")) or type(default) is Closure:
        option.default = option.convert = None
        option.is_required = False
    return option if option.count is not None else None


@HANDLERS.add
def _typer_app(run: Run, call: Invocation) -> Record:
    takes_options(run, call)
    return Record("typer.Typer", slots={"scope": run.global_scope})


@HANDLERS.add
def _run_typer(run: Run, call: Invocation) -> None:
    takes_options(run, call)
    line, app = own_line(run), call.owner
    commands = _commands(app.slots["scope"], app, "typer.command") if app else {"run": call.argument(0)}

    def start(function: Value, given: Sequence[str] | None) -> None:
        if type(function) is Closure:
            options = list(_typer_options(run, function))
            is_whole = len(options) == len(function.node.parameters) and not (app and app.is_released)
            found, _ = read_options(
                run,
                options,
                CommandLine(given, line.at),
                is_strict=is_whole,
                is_whole=True,
                abbreviates=False,
            )
            _call_plainly(run, function, found, call.node)

    if len(commands) == 1 and "" not in commands and not (app and app.is_released):
        start(*commands.values(), line.words)  # type: ignore[call-arg]
    else:
        _run_commands(run, commands, line.words, start)


def _typer_options(run: Run, function: Closure) -> Iterator[Option]:
    for parameter in function.node.parameters:
        nodes = list(form.walk(parameter.annotation))
        types = {getattr(node, "name", "") for node in nodes}
        with run.setting(scope=function.scope, start=function.start, handled=ANY_TROUBLE):
            annotated = [run.value(node) for node in nodes if type(node) is form.Call]
        default = function.defaults.get(parameter.name, ...)
        mark = next(
            (v.slots["call"] for v in (default, *annotated) if getattr(v, "kind", "") == "typer.mark"), None
        )
        if mark and type(default) is Record:
            default = mark.argument(0, "default", default=...)
        if "Context" in types or (
            mark and not mark.keywords.keys().isdisjoint(("prompt", "envvar", "count"))
        ):
            continue
        is_option = mark.name.endswith("Option") if mark else default is not ...
        listed = [
            word for word in (mark.arguments if mark else ()) if isinstance(word, str) and word[:1] == "-"
        ]
        plain = "--" + parameter.name.replace("_", "-")
        halves = (
            [word.partition("/") for word in listed or [f"{plain}/--no-{plain[2:]}"]] if is_option else []
        )
        kind = next((name for name in ("int", "float", "Path", "str") if name in types), None)
        convert = kind and Foreign("pathlib.Path" if kind == "Path" else kind)
        option = Option(
            parameter.name, tuple(h[0] for h in halves), None if default is ... else default, convert
        )
        option.is_required = default is ... and not mark
        if "bool" in types or type(default) is bool:
            option.count, option.constant, option.negations = 0, True, tuple(h[2] for h in halves if h[2])
        elif not types.isdisjoint(("list", "List", "tuple", "Tuple")):
            option.count, option.convert = "*", None
        elif not (is_option or option.is_required):
            option.count = "?"
        yield option


# Abseil and fire


def _named_words(given: Sequence[str], switches: Sequence[str] = ()) -> tuple[dict[str, Value], list[str]]:
    """Those of `--name=value`, `--name value` and `--name`, and the other words."""
    named: dict[str, Value] = {}
    others, waiting = [], list(reversed(given))
    while waiting:
        word = waiting.pop()
        name, equals, value = word.lstrip("-").partition("=")
        if word[:1] != "-" or not name[:1].isalpha():
            others.append(word)
        elif (
            equals
            or not waiting
            or waiting[-1][:2] == "--"
            or {name, name.removeprefix("no")} & set(switches)
        ):
            named[name] = value if equals else True
        else:
            named[name] = waiting.pop()
    return named, others


@HANDLERS.add
def _define_flag(run: Run, call: Invocation) -> None:
    takes_options(run, call)
    name, kind = call.argument(0, "name", "flag_name"), call.name.rpartition("DEFINE_")[2]
    given = own_line(run).words
    if not isinstance(name, str):
        flag_values(run).is_released = True
        return
    value = (
        call.argument(1, "default", "default_value")
        if kind in ("string", "integer", "float", "enum")
        else None
    )
    value = call.argument(1, "default", "default_value") if kind.startswith("bool") else value
    named, others = _named_words(given or (), [name] if kind.startswith("bool") else ())
    if given is None or UNKNOWN in others or "flagfile" in named:
        value = None
    elif kind.startswith("bool"):
        value = (
            False
            if f"no{name}" in named
            else named[name] in (True, "true", "True", "1")
            if name in named
            else value
        )
    elif name in named:
        convert = {"integer": Foreign("int"), "float": Foreign("float"), "string": NULL, "enum": NULL}.get(
            kind
        )
        choices = items_of(call.argument(2, "enum_values")) if kind == "enum" else None
        value = converted(
            run, Option(name, (f"--{name}",), None, convert, choices=choices), named[name], own_line(run)
        )
    run.put(flag_values(run), name, value)


@HANDLERS.add
def _run_app(run: Run, call: Invocation) -> None:
    line, flags = own_line(run), flag_values(run)
    named, others = _named_words(line.words or ())
    known = {*flags.slots, *words("python", "abseil_flags")}
    if call.name.startswith("absl") and not (flags.is_released or call.keywords or "undefok" in named):
        for name in named:
            if known.isdisjoint((name, name.removeprefix("no"), name.partition(".")[0])) and is_plain(name):
                line.refuse(run, "unknown-flag", f"--{name}", certain=False)
    main = call.argument(0, "main", default=run.lookup("main"))
    rest = new_list(None if line.words is None else (UNKNOWN, *others))
    invoke(run, main, Invocation("main", call.node, [rest], is_checked=False))


@HANDLERS.add
def _fire(run: Run, call: Invocation) -> None:
    takes_options(run, call)
    line, target = own_line(run), call.argument(0, "component", default=run.global_scope)
    named, others = _named_words(line.words or ())
    keywords: dict[Any, Value] = {name.replace("-", "_"): _literal(value) for name, value in named.items()}
    if line.words is None or UNKNOWN in others:
        keywords[OPEN] = True
    if type(target) is Class:
        target = invoke(run, target, Invocation("", call.node, [], keywords | {OPEN: True}, is_checked=False))
        keywords[OPEN] = True
    if isinstance(target, Record | Scope) and others:
        name = others.pop(0).replace("-", "_")
        with run.setting(handled=ANY_TROUBLE):
            target = (
                pairs_of(target).get(name)
                or target.slots.get(name)
                or attribute(run, target, name, call.node)
            )
    if type(target) is Closure and OPEN not in keywords and not target.decorators:
        declared = target.node.parameters
        taken = {prefix + taker.name for taker in declared for prefix in ("", "no")} | {"help"}
        for name in keywords if all(taker.kind != "keywords" for taker in declared) else ():
            if name not in taken and len(name) > 1:
                line.refuse(run, "unknown-flag", f"--{name}")
    if isinstance(target, Closure | Method):
        invoke(
            run, target, Invocation("", call.node, list(map(_literal, others)), keywords, is_checked=False)
        )


def _literal(word: Value) -> Value:
    try:
        value = ast.literal_eval(word) if isinstance(word, str) and len(word) < 200 else word
    except ValueError, SyntaxError, TypeError:
        return word
    return NULL if value is None else value if isinstance(value, str | int | float) else None
