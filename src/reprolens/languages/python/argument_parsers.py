"""The parsers of argparse and optparse."""

from typing import Any

from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.roles import takes_options
from reprolens.flow.run import Run
from reprolens.flow.values import (
    ITEMS,
    NULL,
    OPEN,
    Foreign,
    Record,
    Value,
    as_text,
    each,
    is_plain,
    items_of,
    pairs_of,
)
from reprolens.languages.python.options import COMMAND, CommandLine, Option, own_line, read_options

HANDLERS = Handlers()
_PARSER = "argparse.ArgumentParser"
_OPERANDS = ("option", (), "*")
_UNSEEN = "has an unseen option"
_SWITCHES = {"store_true": True, "store_false": False}
_UNUSUAL = ("prefix_chars", "fromfile_prefix_chars", "argument_default", "option_list", "option_class", OPEN)


def lose_track(run: Run, value: Value) -> None:
    """Code that we do not see may add options to a parser that it is given."""
    if type(value) is Record and value.kind in (_PARSER, "argparse.subparsers"):
        run.put(value, OPEN, True)


# A parser's keys are ("option", flags, name), ("default", name) and ("command", name).


@HANDLERS.add
def _parser(run: Run, call: Invocation) -> Record:
    slots: dict[Any, Value] = {}
    for parent in each(call.keywords.get("parents", ())):
        slots |= pairs_of(parent)
    if call.name.startswith("optparse"):
        slots[_OPERANDS] = Option("*", (), None, NULL, "*")
    parser = Record(_PARSER, run.start.path, slots=slots)
    if not call.keywords.keys().isdisjoint(_UNUSUAL):
        slots[OPEN] = True
    if call.owner is not None:  # From add_parser.
        for name in (call.argument(0, "name"), *each(call.keywords.get("aliases", ()))):
            run.put(
                call.owner, ("command", name) if isinstance(name, str) and is_plain(name) else OPEN, parser
            )
    return parser


@HANDLERS.add
def _same_parser(run: Run, call: Invocation) -> Value:
    return call.owner


@HANDLERS.add
def _add_argument(run: Run, call: Invocation) -> None:
    takes_options(run, call)
    given, names = call.keywords, call.arguments
    if (
        OPEN in given
        or not names
        or not all(isinstance(name, str) and name and is_plain(name) for name in names)
    ):
        run.put(call.owner, OPEN, True)
        return
    flags = tuple(name for name in names if name[0] == "-")
    longest = next((flag for flag in flags if flag[:2] == "--"), names[0])
    name = given.get("dest", longest.lstrip("-").replace("-", "_") if flags else longest)
    action = given.get("action", "store")
    option = Option(
        name, flags, given.get("default", NULL), given.get("type", NULL), given.get("nargs", NULL)
    )
    option.choices, option.is_required = items_of(given.get("choices")), given.get("required") is True
    option.constant = given.get("const", NULL)
    if call.name.endswith("add_option"):  # Its types are words, and a switch has no default of its own.
        kind = given.get("type", "string")
        option.convert = (
            Foreign(kind) if kind in ("int", "float") else NULL if kind in ("string", "choice") else None
        )
        given = {"default": NULL} | given
    if action in _SWITCHES:
        option.count, option.constant = 0, _SWITCHES[action]
        option.default = given.get("default", not option.constant)
    elif action == Foreign("argparse.BooleanOptionalAction"):
        option.count, option.constant = 0, True
        option.negations = tuple(f"--no-{flag[2:]}" for flag in flags if flag[:2] == "--")
    elif action in ("store_const", "append_const", "count", "help", "version"):
        option.count, option.constant = 0, option.constant if action == "store_const" else None
    elif action in ("append", "extend"):
        option.convert = None
    elif action != "store":  # An action of its own may take any words, and set anything.
        option.count = option.convert = None
    is_known = isinstance(name, str) and option.count is not None
    run.put(call.owner, ("option", flags, name) if is_known else OPEN, option)


@HANDLERS.add
def _unseen_option(run: Run, call: Invocation) -> None:
    """It is added through an object that we lost sight of, and so may belong to any parser."""
    takes_options(run, call)
    run.put(run.process, _UNSEEN, True)
    run.effects += 1


@HANDLERS.add
def _set_defaults(run: Run, call: Invocation) -> None:
    for name, value in call.keywords.items():
        run.put(call.owner, OPEN if name is OPEN else ("default", name), value)


@HANDLERS.add
def _add_subparsers(run: Run, call: Invocation) -> Record:
    commands = Record("argparse.subparsers")
    option = Option(call.keywords.get("dest") or "", (), NULL, NULL, COMMAND, commands)
    run.put(call.owner, ("option", (), option.name), option)
    return commands


@HANDLERS.add
def _parse_args(run: Run, call: Invocation) -> Value:
    given, into = call.argument(0, "args", default=NULL), call.argument(1, "namespace", default=NULL)
    line = own_line(run)
    if given is not NULL:
        items = () if given == "" else given.slots.get(ITEMS) if type(given) is Record else items_of(given)
        listed = None if items is None else tuple(map(as_text, items))
        line = line if listed == line.words else CommandLine(listed, None)
    takes_any = "known" in call.name
    found = Record("argparse.Namespace", call.owner.origin, slots=_parsed(run, call.owner, line, takes_any))
    if into is not NULL:
        found = into if type(into) is Record else found
        run.forget_all(found)
    if _OPERANDS in call.owner.slots:
        return found, found.slots.pop("*", None)
    return (found, None) if takes_any else found


def _parsed(run: Run, parser: Record, line: CommandLine, takes_any: bool, depth: int = 0) -> dict[Any, Value]:
    entries = [(key, value) for key, value in parser.slots.items() if key is not OPEN]
    defaults = {key[1]: value for key, value in entries if key[0] == "default"}
    options = [
        (value or Option(key[2], key[1], None, None, "*")).with_default(defaults)
        for key, value in entries
        if key[0] == "option"
    ]
    is_whole = not (OPEN in parser.slots or parser.is_released or _UNSEEN in run.process.slots)
    values, rest = read_options(run, options, line, is_strict=is_whole and not takes_any, is_whole=is_whole)
    values = (defaults if is_whole else dict.fromkeys(defaults) | {OPEN: True}) | values
    for option in (option for option in options if option.count == COMMAND):
        commands = pairs_of(option.constant)
        chosen = commands.get(("command", rest[0])) if rest else None
        if chosen and rest and depth < 4:
            values |= _parsed(run, chosen, CommandLine(rest[1:], line.at), takes_any, depth + 1)
            continue
        values = dict.fromkeys(values) | {OPEN: True}
        if (
            rest
            and is_whole
            and OPEN not in commands
            and is_plain(rest[0])
            and ("command", rest[0]) not in commands
        ):
            line.refuse(
                run, "bad-value", rest[0], "its commands are " + ", ".join(key[1] for key in commands)
            )
    return values
