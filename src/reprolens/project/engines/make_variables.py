"""Make's variables and text functions. What only running could tell becomes SHELL_UNKNOWN."""

import re
from collections.abc import Callable, Iterator, Mapping
from posixpath import basename, dirname, splitext

from reprolens.errors import UnreadableError

SHELL_UNKNOWN = "${_}"
"""The shell reader knows no value for this."""
MAX_VALUE = 50_000
MAX_NESTING = 30
MAX_EXPANDED = 2_000_000
"""Characters that all the references of one Makefile may give."""
_BUILT_IN = {
    "MAKE": "make",
    "CC": "cc",
    "CXX": "c++",
    "FC": "gfortran",
    "RM": "rm",
    "AR": "ar",
    "CURDIR": ".",
}
_BRACKETS = re.compile(r"[(){},]")
_FLAGS = ("FLAGS", "LIBS", "OPTS", "ARGS", "OPTIONS")


def stem_in(pattern: str, word: str) -> str | None:
    """What '%' stands for, where the word fits the pattern."""
    before, percent, after = pattern.partition("%")
    if not percent:
        return "" if word == pattern else None
    fits = word.startswith(before) and word.endswith(after) and len(word) > len(before) + len(after)
    return word[len(before) : len(word) - len(after)] if fits else None


def _substitute(pattern: str, replacement: str, text: str) -> Iterator[str]:
    for word in text.split():
        stem = stem_in(pattern.strip(), word)
        yield word if stem is None else replacement.strip().replace("%", stem, 1)


def _fitting(patterns: str, text: str, *, keep: bool = True) -> Iterator[str]:
    wanted = patterns.split()[:100]
    return (word for word in text.split() if any(stem_in(p, word) is not None for p in wanted) == keep)


_FUNCTIONS: dict[str, Callable[..., Iterator[str] | list[str]]] = {
    "patsubst": _substitute,
    "subst": lambda old, new, text: [text.replace(old, new, MAX_VALUE // (len(new) + 1))],
    "addprefix": lambda prefix, text: (prefix.strip() + word for word in text.split()),
    "addsuffix": lambda suffix, text: (word + suffix.strip() for word in text.split()),
    "notdir": lambda text: map(basename, text.split()),
    "dir": lambda text: (f"{dirname(word) or '.'}/" for word in text.split()),
    "basename": lambda text: (splitext(word)[0] for word in text.split()),
    "filter": _fitting,
    "filter-out": lambda patterns, text: _fitting(patterns, text, keep=False),
    "sort": lambda text: sorted(set(text.split())),
    "strip": lambda text: text.split(),
    "firstword": lambda text: text.split()[:1],
    "lastword": lambda text: text.split()[-1:],
    "word": lambda number, text: text.split()[int(number) - 1 :][:1],
}


class Variables:
    def __init__(self, overrides: Mapping[str, str], wildcard: Callable[[str], list[str]]) -> None:
        self.values = {**_BUILT_IN, **overrides}
        self._overrides = overrides
        self._wildcard = wildcard
        self._spare = MAX_EXPANDED

    def assign(self, name: str, sign: str, value: str) -> None:
        if name in self._overrides or (sign == "?" and name in self.values):
            return
        if sign == "+":
            value = f"{self.values.get(name, '')} {value}"
        elif sign == "!":
            value = "$(shell)"
        elif sign.startswith(":"):
            value = self.expand(value).replace("$", "$$")
        self.values[name] = value if len(value) <= MAX_VALUE else "$(shell)"

    def expand(self, text: str, local: Mapping[str, str] = {}, depth: int = 0) -> str:
        """`local` holds the automatic variables, such as '@', and those of `foreach`."""
        parts, position = [], 0
        while (start := text.find("$", position)) >= 0 and start + 1 < len(text):
            parts.append(text[position:start])
            if text[start + 1] in "({":
                position = _end_of_reference(text, start + 1)
                self._spend(position - start)
                value = self._reference(text[start + 2 : position - 1], local, depth + 1)
            else:
                position = start + 2
                value = "$" if text[start + 1] == "$" else self._value(text[start + 1], local, depth + 1)
            self._spend(len(value) + 20)
            parts.append(value)
        return "".join(parts) + text[position:]

    def _spend(self, characters: int) -> None:
        self._spare -= characters
        if self._spare < 0:
            raise UnreadableError(f"its recipes expand to more than {MAX_EXPANDED:,} characters, the limit")

    def _value(self, name: str, local: Mapping[str, str], depth: int) -> str:
        if name in local:
            return local[name]
        if name not in self.values:
            return "" if name.endswith(_FLAGS) else SHELL_UNKNOWN
        return self.expand(self.values[name], local, depth) if depth < MAX_NESTING else SHELL_UNKNOWN

    def _reference(self, inside: str, local: Mapping[str, str], depth: int) -> str:
        if depth >= MAX_NESTING:
            return SHELL_UNKNOWN
        function, blank, rest = inside.partition(" ")
        if blank and "$" not in function and ":" not in function:
            found = []
            for word in self._call(function, _arguments(rest), local, depth):
                self._spend(len(word))
                found.append(word)
            return " ".join(found)
        name, _, change = self.expand(inside, local, depth).partition(":")
        value = self._value(name, local, depth)
        old, equals, new = change.partition("=")
        if not equals or value == SHELL_UNKNOWN:
            return value
        self._spend(len(new) * (value.count(" ") + 1))
        return " ".join(
            _substitute(old, new, value) if "%" in old else _substitute(f"%{old}", f"%{new}", value)
        )

    def _call(self, function: str, given: list[str], local: Mapping[str, str], depth: int) -> Iterator[str]:
        if function == "foreach" and len(given) == 3:
            for word in self.expand(given[1], local, depth).split():
                self._spend(len(given[2]) + 20)
                yield self.expand(given[2], {**local, given[0].strip(): word}, depth)
            return
        values = [self.expand(argument, local, depth) for argument in given]
        if any(SHELL_UNKNOWN in value for value in values):
            yield SHELL_UNKNOWN
        elif function == "wildcard":
            for pattern in values[0].split():
                self._spend(2000)
                yield from self._wildcard(pattern)
        elif function == "call":
            numbered = {str(number): value for number, value in enumerate(values)}
            yield self._value(values[0].strip(), {**local, **numbered}, depth)
        elif function not in ("info", "warning"):
            try:
                yield from _FUNCTIONS[function](*values)
            except KeyError, TypeError, ValueError:
                yield SHELL_UNKNOWN


def _end_of_reference(text: str, opening: int) -> int:
    level = 0
    for match in _BRACKETS.finditer(text, opening):
        level += (match[0] in "({") - (match[0] in ")}")
        if not level:
            return match.end()
    return len(text) + 1


def _arguments(text: str) -> list[str]:
    """Split at the commas that are in no bracket."""
    found, level, start = [], 0, 0
    for match in _BRACKETS.finditer(text):
        level += (match[0] in "({") - (match[0] in ")}")
        if match[0] == "," and not level:
            found.append(text[start : match.start()])
            start = match.end()
    return [*found, text[start:]]
