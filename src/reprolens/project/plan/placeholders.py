"""The parts of a documented command that its reader must fill in."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from reprolens.facts.plan import Call
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words
from reprolens.project.terms import Phrase
from reprolens.readers.paths import stem_of

_OPTIONAL = re.compile(
    r" \[(?:-[A-Za-z-](?:[^\[\]]|\[[^\[\]]*+\])*+|(?i:options?|args|flags)(?: ?\.\.\.)?)\]"
)
_MARKED = re.compile(
    r"""(?<!<)<[A-Za-z](?:[^<>\n]{0,80}[^<>\s])?>
    | (?<=[\s/=_])\[[A-Za-z_][\w ./|-]{0,80}+\]
    | (?<![$\w{])\{[A-Za-z_][\w |/-]{0,80}+\} | (?<=\s)\{[\w-]++(?:,\ ?[\w-]++)++\}(?!\S)
    | (?<=[\s=/])(?:\.\.\.|…|\?{2,}+)(?![\w.])""",
    re.VERBOSE,
)
_WORDED = re.compile(
    r"(?i)(?<![a-z])(?:path[/_-](?:to|of)(?![a-z])|your|myuser|enter_|insert_|x{3,}(?![a-z]))"
    r"|[_-]here$|^/?(?:some|my)[/_-]?path"
)
_VARIABLE = re.compile(r"(?<!\\)\$(?:\{([A-Za-z_]\w*)\}|([A-Za-z_]\w*))")
_ASSIGNED = re.compile(r"(?:\bfor \(*|\bread (?:-r )?)(\w+)|(?<![\w-])(\w++)=")


def without_optional_parts(text: str) -> str:
    """`fit.py [--seed N] data.csv` can be typed as `fit.py data.csv`."""
    return _OPTIONAL.sub("", text) if "[" in text else text


def variables_in(text: str) -> list[str]:
    unquoted = re.sub(r"'[^']*+'", "", text)
    return [braced or bare for braced, bare in _VARIABLE.findall(unquoted)]


def stands_for_value(word: str) -> bool:
    return bool(_WORDED.search(word) or _MARKED.search(f" {word}")) and "://" not in word


def is_example_name(path: str) -> bool:
    """Such as script.py or input1.txt."""
    return stem_of(path).lower().rstrip("0123456789") in words("plan", "example_names")


def placeholders_in(
    text: str, commands: Iterable[Command], defined: Iterable[str], is_meant: Callable[[str], bool]
) -> tuple[str, ...]:
    """`defined` are the variables that have a value. `is_meant` tells a word that the project knows."""
    # A quoted value with more than a placeholder in it is code or JSON.
    bare = re.sub(r"""(["'])(?![<\[{][\w ./-]++[>\]}]\1)(?:(?!\1).)*+\1""", "''", text)
    found = _MARKED.findall(bare)
    known = {*defined, *("".join(match) for match in _ASSIGNED.findall(text))}
    for name in variables_in(text):
        if name not in known and name.lower() not in words("plan", "shell_variables"):
            found.append(f"${name}")
    for command in commands:
        for before, word in zip(("", *command.words), command.words, strict=False):
            option, equals, value = word.partition("=")
            option, value = (option, value) if equals else (before, word)
            is_worded = _WORDED.search(value) and "://" not in value and value[:1] != "-" and value in text
            if (is_worded or (before and _is_metavariable(value.partition("/")[0], option))) and not is_meant(
                value
            ):
                found.append(value)
    return tuple(
        dict.fromkeys(item for item in found if not any(item in other != item for other in found[:50]))
    )


def with_unknowns(call: Call, lacks: tuple[str, ...]) -> Call:
    """The call with UNKNOWN for each word that holds a placeholder, so that it can still be followed."""

    def known(word: str) -> str:
        option, equals, _ = word.partition("=")
        is_unfilled = any(placeholder in word for placeholder in lacks[:50])
        return (option + equals if equals else "") + UNKNOWN if is_unfilled else word

    command = replace(call.command, words=tuple(map(known, call.command.words)))
    return replace(call, command=command, arguments=tuple(map(known, call.arguments)))


def _is_metavariable(value: str, option: str) -> bool:
    """MODEL_NAME, input_file and `--rate RATE` stand for values. MNIST and SOLVER.LR are meant as written."""
    if re.fullmatch(r"(?:input|data|dataset|model|config|checkpoint)_?(?:file|dir|path|name|folder)", value):
        return True
    if not re.fullmatch(r"[A-Z][A-Z_-]*+\d?", value):
        return False
    phrase = Phrase(value.rstrip("0123456789"))
    is_named_for_option = option[:1] == "-" and phrase.tokens == Phrase(option).tokens
    return is_named_for_option or (len(value) > 1 and phrase.has("stand_ins", "plan"))
