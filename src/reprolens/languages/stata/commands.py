"""Splits a command, whose macros have been expanded, into its name, words, files and options."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from reprolens.knowledge.vocabulary import table, words

TABLE = "languages/stata"
_NAME = re.compile(r"\s*+(!+|[^\s,:\"(=]*+)")
_PIECE = re.compile(r"""\s++|`"|"[^"]*+"?|[(),:\[\]]|[^\s`"(),:\[\]]++|`""")
_COMPOUND_QUOTE = re.compile(r"""`"|"'""")
_MODIFIER = re.compile(r"\s*+([a-z]++)(?![^\s:{])\s*+:?\s*+")


class Command(Struct, frozen=True):
    name: str
    """In full, with its subcommand if that has a role, as in 'import.delimited'."""
    rest: str
    """All that follows the name."""
    words: tuple[str, ...]
    """Before `using` and the options, without their quotes."""
    using: tuple[str, ...]
    options: dict[str, str]
    """With what stands in each one's brackets."""


@cache
def _full_names() -> dict[str, str]:
    found: dict[str, str] = {}
    for entry in table(TABLE)["abbreviations"].split():
        full = entry.replace(":", "")
        found |= {full[:length]: full for length in range(entry.index(":"), len(full))}
    return found


@cache
def subcommands() -> frozenset[str]:
    return frozenset(
        name for names in table(TABLE)["roles"].values() for name in names.split() if "." in name
    )


def in_full(word: str) -> str:
    return _full_names().get(word, word)


def first_word(text: str) -> tuple[str, str]:
    """A command's name in full, and what follows it."""
    match = _NAME.match(text)
    assert match
    return "shell" if match[1][:1] == "!" else in_full(match[1]), text[match.end() :].strip()


def without_modifiers(text: str) -> tuple[str, frozenset[str]]:
    """Takes off `capture`, `quietly` and `noisily`, and gives those that were there."""
    found, start = set(), 0
    while (word := _MODIFIER.match(text, start)) and in_full(word[1]) in ("capture", "quietly", "noisily"):
        found.add(in_full(word[1]))
        start = word.end()
    return text[start:], frozenset(found)


def tokens(text: str, separators: str = "") -> Iterator[tuple[str, int]]:
    """Each word with its end. Quotes and brackets hold a word together, and each separator is a word."""
    start = position = depth = 0
    while piece := _PIECE.match(text, position):
        sign, position = piece[0], piece.end()
        is_drive = sign == ":" and text[position : position + 1] in ("/", "\\")
        if sign == '`"':
            position = _after_compound_quotes(text, position)
        elif sign in ("(", "[", ")", "]"):
            depth = max(0, depth + (1 if sign in "([" else -1))
        elif not depth and (sign.isspace() or (sign in separators and not is_drive)):
            if start < piece.start():
                yield text[start : piece.start()], piece.start()
            if not sign.isspace():
                yield sign, position
            start = position
    if start < len(text):
        yield text[start:], len(text)


def _after_compound_quotes(text: str, position: int) -> int:
    depth = 1
    for mark in _COMPOUND_QUOTE.finditer(text, position):
        depth += 1 if mark[0] == '`"' else -1
        if not depth:
            return mark.end()
    return len(text)


def unquoted(word: str) -> str:
    if word.startswith('`"') and word.endswith("\"'"):
        return word[2:-2]
    return word[1:-1] if len(word) > 1 and word[0] == word[-1] == '"' else word


def words_in(text: str) -> list[str]:
    return [unquoted(word) for word, _ in tokens(text)]


@lru_cache(maxsize=2_000)
def split_command(text: str) -> tuple[Command, ...]:
    """The command, after any prefix commands such as `bootstrap, reps(50):`."""
    found: list[Command] = []
    while text and len(found) < 10:
        name, rest = first_word(without_modifiers(text)[0])
        text = ""
        if name in words(TABLE, "prefixes") and ":" in rest:
            colon = next((end for word, end in tokens(rest, ":") if word == ":"), len(rest) + 1)
            rest, text = rest[: colon - 1], rest[colon:]
        elif name == "asdoc" or (name == "version" and "," not in rest and " " in rest):
            rest, text = ("", rest) if name == "asdoc" else rest.split(None, 1)
        found.append(_parts(name, rest))
    return tuple(found)


def _parts(name: str, rest: str) -> Command:
    second, after = first_word(rest)
    if f"{name}.{second}" in subcommands():
        name, rest = f"{name}.{second}", after
    plain: list[str] = []
    using: list[str] = []
    options: dict[str, str] = {}
    current, in_options, option = plain, False, ""
    for word, _ in tokens(re.sub(r'\busing(?=")', "using ", rest), ","):
        if word == ",":
            in_options = not in_options
        elif in_options:
            key, _, content = word.partition("(")
            option = key or option  # A blank may stand before an option's brackets.
            options[option] = content.removesuffix(")")
        elif word in ("using", "if", "in"):
            current = using if word == "using" else []
        else:
            current.append(unquoted(word))
    return Command(name, rest, tuple(plain), tuple(using), options)
