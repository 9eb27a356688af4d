"""Fits the words of a command to the options that its script declares, and reports what would be refused."""

import re
from collections.abc import Sequence
from typing import Any
lazy import argparse
lazy from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from reprolens.facts.code import Fault, FaultKind
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.run import Run
from reprolens.flow.values import (
    ITEMS,
    NULL,
    OPEN,
    Foreign,
    PathText,
    Value,
    as_text,
    is_exact,
    is_plain,
    new_list,
)
from reprolens.languages.python.names import argv
from reprolens.model.location import Location

COMMAND = "A..."
"""As a count of words: the name of a subcommand, and all that follows."""
_ANY_FLAG = re.compile(
    r"-+(?:(?:other|more|your)[-_])?(?:arg(?:ument)?|option|flag|param(?:eter)?)s?(?:\d|[-_]name)?"
)
"""How READMEs write a flag that the reader chooses."""
_NUMBERS: dict[str, type] = {"int": int, "float": float}


class Option(Struct):
    name: str
    flags: tuple[str, ...]
    """Empty for a positional argument."""
    default: Value
    convert: Value
    """The function that its words go through. NULL where they stay text."""
    count: Value = NULL
    """As argparse's `nargs`. NULL is a single word."""
    constant: Value = NULL
    """What a flag without a word gives."""
    choices: tuple[Value, ...] | None = None
    is_required: bool = False
    negations: tuple[str, ...] = ()

    def with_default(self, defaults: dict[str, Value]) -> Option:
        return replace(self, default=defaults[self.name]) if self.name in defaults else self

    @property
    def label(self) -> str:
        return max(self.flags, key=len, default=self.name)


class CommandLine(Struct):
    words: Sequence[str] | None
    at: Location | None
    """Where the words are given. None where nothing documents them, and nothing is then held against them."""

    def refuse(
        self, run: Run, kind: FaultKind, subject: str, detail: str = "", *, certain: bool = True
    ) -> None:
        if self.at and run.certain:
            hint = f"{run.process.path}\n{detail}"
            run.record(
                Fault(kind, subject.replace(UNKNOWN, "*"), self.at, certain and not run.handled, None, hint)
            )


def own_line(run: Run) -> CommandLine:
    """The process's arguments, with any changes that the code has made to sys.argv."""
    process, items = run.process, argv(run).slots[ITEMS]
    is_changed = OPEN in argv(run).slots or (items is None and UNKNOWN not in (process.arguments or ()))
    given = None if is_changed else process.arguments if items is None else tuple(map(as_text, items[1:]))
    return CommandLine(given, process.started_at)


def read_options(
    run: Run,
    options: Sequence[Option],
    line: CommandLine,
    *,
    is_strict: bool,
    is_whole: bool,
    abbreviates: bool = True,
) -> tuple[dict[Any, Value], Sequence[str] | None]:
    """Each option's value, and the words of a subcommand.

    `is_whole` says that no option is declared out of our sight, and `is_strict` that others are refused.
    """
    fitted = None if line.words is None else _fit(run, options, line, abbreviates, is_whole)
    if fitted is None:
        return dict.fromkeys(option.name for option in options), None
    given, extra = fitted
    # An unknown word that no flag takes may stand for any flags.
    loose = [*extra, *(word for n, (_, taken) in given.items() if not options[n].flags for word in taken)]
    is_vague = any(word.lstrip("-").startswith(UNKNOWN) for word in loose)
    news = run.news
    values: dict[Any, Value] = {}
    rest: Sequence[str] | None = None if is_vague else ()
    for number, option in enumerate(options):
        is_needed = option.is_required or (
            not option.flags and option.count not in ("?", "*", "...", COMMAND)
        )
        if number not in given:
            default = (
                converted(run, option, option.default) if type(option.default) is str else option.default
            )
            values.setdefault(option.name, None if is_vague or is_needed else default)
            if is_needed and is_whole and not is_vague and not extra:
                # A bare mention of the script may leave its arguments to the reader.
                line.refuse(run, "missing-flag", option.label, certain=bool(line.words))
        elif option.count == COMMAND:
            values[option.name], rest = given[number][1][0], given[number][1]
        elif option.flags or (is_whole and not extra and not is_vague):
            values[option.name] = _value(run, option, *given[number], line)
        else:
            values[option.name] = None
    if is_strict:  # A stray word may only follow from another fault.
        _refuse_extra(run, options, line, extra, is_vague or run.news != news)
    return values, rest


def _value(run: Run, option: Option, flag: str | None, taken: list[str], line: CommandLine) -> Value:
    if not taken and option.count in (0, "?"):
        return False if flag in option.negations else option.constant
    items = tuple(converted(run, option, word, line) for word in taken)
    return items[0] if option.count in (NULL, "?") else new_list(items)


def converted(run: Run, option: Option, word: Value, line: CommandLine | None = None) -> Value:
    kind = "str" if option.convert is NULL else option.convert.name if type(option.convert) is Foreign else ""
    value: Value = None
    if not isinstance(word, str) or word == UNKNOWN:
        return None
    if kind in ("str", "pathlib.Path"):
        value = word if kind == "str" else PathText(word)
    elif kind == "bool" and is_plain(word):
        value = bool(word)
    elif kind in _NUMBERS and is_plain(word) and len(word) < 19:
        try:
            value = _NUMBERS[kind](word)
        except ValueError:
            if line:
                line.refuse(
                    run,
                    "bad-value",
                    f"{option.label} {word}",
                    f"it takes {'an' if kind == 'int' else 'a'} {kind}",
                )
    choices = option.choices
    if line and choices and is_exact(value) and all(map(is_exact, choices)) and value not in choices:
        if set(re.split("[/,]", word)) <= set(map(str, choices)):  # The README lists alternatives.
            return None
        listed = ", ".join(str(choice) for choice in choices[:12] if choice is not NULL)
        line.refuse(run, "bad-value", f"{option.label} {word}", f"the choices are {listed}")
        return None
    return value


def _refuse_extra(
    run: Run, options: Sequence[Option], line: CommandLine, extra: list[str], is_vague: bool
) -> None:
    flags = [word.partition("=")[0] for word in extra if word[:1] == "-" and word.lstrip("-")[:1].isalpha()]
    known = [flag for option in options for flag in option.flags]
    for flag in (flag for flag in flags if is_plain(flag) and not _ANY_FLAG.fullmatch(flag)):
        line.refuse(run, "unknown-flag", flag, "".join(get_close_matches(flag, known, 1, 0.7)))
    if extra and not flags and not is_vague and all(map(is_plain, extra)):
        line.refuse(run, "unknown-flag", extra[0], certain=False)


def _fit(
    run: Run, options: Sequence[Option], line: CommandLine, abbreviates: bool, is_whole: bool
) -> tuple[dict[int, tuple[str | None, list[str]]], list[str]] | None:
    """The flag and words that each option is given, by its number, and the words left over."""
    given: dict[int, tuple[str | None, list[str]]] = {}
    words = list(line.words or ())
    if not words:
        return given, []
    if {"-h", "--help"} & set(words) - {flag for option in options for flag in option.flags}:
        run.jump = "exit"
        return None

    class Keep(argparse.Action):
        def __call__(self, parser: object, namespace: object, values: Any, flag: str | None = None) -> None:
            taken = [values] if isinstance(values, str) else list(values or ())
            if flag or taken:
                given[int(self.dest)] = flag, taken

    parser = argparse.ArgumentParser(
        "script", add_help=False, conflict_handler="resolve", allow_abbrev=abbreviates, exit_on_error=False
    )
    try:
        for number, option in enumerate(options):
            count = "..." if option.count == Foreign("argparse.REMAINDER") else option.count
            action = Keep([*option.flags, *option.negations], str(number), None if count is NULL else count)
            parser._add_action(action)
        return given, parser.parse_known_args(words)[1]
    except argparse.ArgumentError as error:
        if (
            is_whole
            and all(map(is_plain, words))
            and error.message.startswith(("expected", "ambiguous", "ignored"))
        ):
            line.refuse(
                run, "bad-value", (error.argument_name or "").rpartition("/")[2] or "option", error.message
            )
    except ValueError, TypeError:  # The script's own declarations are not valid.
        pass
    return None
