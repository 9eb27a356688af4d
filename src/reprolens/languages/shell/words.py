"""The values of shell words, and the tests on them."""

import operator
import re
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase

from msgspec import Struct

from reprolens.facts.code import ROOT
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.expressions import equal
from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.run import Run
from reprolens.flow.values import NULL, OPEN, UNBOUND, Presence, Value, as_text, bounded, is_plain, truth
from reprolens.languages.shell.lowering import BREAK

HANDLERS = Handlers()
MAX_ALTERNATIVES = 32
_NOTHING = "\3"
"""An unquoted expansion of no text: part of a word, or else no word at all."""
_BRACES = re.compile(r"\{(?:([^{}\s]*,[^{}\s]*)|(\d{1,6})\.\.(\d{1,6}))\}")
_FILE_TESTS = ("-e", "-f", "-d", "-s", "-r", "-x", "-w", "-L", "-h")
_NUMBER_TESTS: dict[str, Callable[[int, int], bool]] = {
    f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}


class Output(Struct):
    """What a command prints, where that is known."""

    text: str | None


def inherited(run: Run, name: str) -> Value:
    """A variable that the script has not set. NULL where the artifact has not either."""
    if name == "0":
        return ROOT + run.start.path if run.code.language is run.language and not run.snippets else None
    if name in ("PWD", "SLURM_SUBMIT_DIR", "PBS_O_WORKDIR", "SGE_O_WORKDIR", "LS_SUBCWD"):
        return bounded(run.cwd)
    variables = run.process.variables.slots
    return variables.get(name, None if OPEN in variables or OPEN in run.global_scope.slots else NULL)


def command_words(values: Iterable[Value]) -> list[str]:
    found: list[str] = []
    for text in map(as_text, values):
        found += filter(None, text.split(BREAK)) if BREAK in text else [text]
    return [word.replace(_NOTHING, "") for word in found if word.strip(_NOTHING) or not word]


@HANDLERS.add
def _split(run: Run, call: Invocation) -> Value:
    text = as_text(call.arguments[0])
    edges = [BREAK if edge.isspace() else "" for edge in (text[:1], text[-1:])]
    return edges[0] + BREAK.join(text.split()) + edges[1] if text else _NOTHING


@HANDLERS.add
def _array(run: Run, call: Invocation) -> Value:
    return bounded(BREAK.join(command_words(call.arguments)) or BREAK)


@HANDLERS.add
def _braces(run: Run, call: Invocation) -> Value:
    done = [as_text(call.arguments[0])]
    while (match := _BRACES.search(done[0])) and len(done) <= MAX_ALTERNATIVES:
        width = len(match[2]) if match[2] and match[2][0] == "0" else 0
        numbers = range(int(match[2]), int(match[3]) + 1)[: MAX_ALTERNATIVES + 1] if match[2] else ()
        choices = match[1].split(",") if match[1] else [str(number).zfill(width) for number in numbers]
        choices = choices if 0 < len(choices) * len(done) <= MAX_ALTERNATIVES else [UNKNOWN]
        done = [word.replace(match[0], choice, 1) for word in done for choice in choices]
    return bounded(BREAK.join(done))


@HANDLERS.add
def _argument(run: Run, call: Invocation) -> Value:
    name, given = call.arguments[0], run.lookup("@")
    if given is None or given is UNBOUND or (name not in "@*" and UNKNOWN in given and not run.callers):
        return None
    if name in ("@", "*", "#"):
        return str(len(given)) if name == "#" else bounded(BREAK.join(map(as_text, given)) or BREAK)
    return given[int(name) - 1] if 0 < int(name) <= len(given) else NULL


@HANDLERS.add
def _change(run: Run, call: Invocation) -> Value:
    """As in ${name:-default} and ${name%.csv}."""
    value, sign, operand = call.arguments
    if sign.removeprefix(":") in ("-", "=", "?"):
        is_unset = value is NULL or (value == "" and sign[0] == ":")
        return value if not is_unset else None if "?" in sign else operand
    if sign not in ("%", "%%", "#", "##") or not (isinstance(value, str) and isinstance(operand, str)):
        return None
    if UNKNOWN in value + operand or len(operand) > 100 or operand.count("*") > 2:
        return None
    cuts = range(len(value) + 1) if sign in ("#", "%%") else range(len(value), -1, -1)
    for cut in cuts:
        if fnmatchcase(value[:cut] if "#" in sign else value[cut:], operand):
            return value[cut:] if "#" in sign else value[:cut] if value[:cut] != "/" else ROOT + "."
    return value


@HANDLERS.add
def _value(run: Run, call: Invocation) -> Value:
    value, name = call.arguments
    if name in run.process.variables.slots:
        run.put(run.process.variables, name, value if isinstance(value, str) else None)
    if not isinstance(value, str):
        return None
    for part in value.split(BREAK):
        run.found.literals.add(part, run.at(call.node), name)
    if name == "CUDA_VISIBLE_DEVICES" and value not in ("", "-1"):
        run.hint_gpu(name, run.at(call.node))
    return value


@HANDLERS.add
def _export(run: Run, call: Invocation) -> None:
    name = call.arguments[0]
    if (value := run.lookup(name)) is not UNBOUND or not name.isidentifier():
        run.put(
            run.process.variables, name if name.isidentifier() else OPEN, None if value is UNBOUND else value
        )


@HANDLERS.add
def _items(run: Run, call: Invocation) -> Value:
    items = command_words(call.arguments)
    for item in items:
        run.found.literals.add(item, run.at(call.node))
    return None if any("*" in item or "?" in item or UNKNOWN in item for item in items) else tuple(items)


@HANDLERS.add
def _matches(run: Run, call: Invocation) -> Value:
    subject, *patterns = map(as_text, call.arguments)
    if not all(map(is_plain, (subject, *patterns))) or any(pattern.count("*") > 3 for pattern in patterns):
        return None
    return any(fnmatchcase(subject, pattern) for pattern in patterns)


@HANDLERS.add
def _test(run: Run, call: Invocation) -> Value:
    return tested(run, [as_text(value) for value in call.arguments])


def tested(run: Run, words: list[str]) -> Value:
    """The answer of `test` to these words."""
    match words:
        case ["!", *rest]:
            answer = tested(run, rest)
            return (
                Presence(answer.path, False)
                if type(answer) is Presence
                else None
                if answer is None
                else not answer
            )
        case [sign, path] if sign in _FILE_TESTS:
            run.check(path)
            return Presence(path)
        case ["-n" | "-z" as sign, text]:
            return None if (holds := truth(text.strip(BREAK))) is None else holds is (sign == "-n")
        case [left, "=" | "==" | "!=" as sign, right] if "*" not in right:
            return None if (same := equal(left, right)) is None else same is (sign != "!=")
        case [left, sign, right] if sign in _NUMBER_TESTS and (left + right).isdecimal() and left and right:
            return _NUMBER_TESTS[sign](int(left[:18]), int(right[:18]))
    return None


@HANDLERS.add
def _then(run: Run, call: Invocation) -> Value:
    """What follows `&&`. Where that ends the script, the command before was a test after all."""
    value = run.value(call.nodes[0])
    run.jump = run.raised = None
    return value


@HANDLERS.add
def _tested(run: Run, call: Invocation) -> Value:
    """The condition of an `if`, whose failure is handled."""
    with run.setting(handled=run.handled | {"files"}):
        return run.value(call.nodes[0])
