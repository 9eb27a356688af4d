"""A command's words, as options and operands."""

from collections.abc import Collection, Sequence
from functools import cache

from reprolens.knowledge.vocabulary import table


class Arguments:
    def __init__(self, words: Sequence[str], valued: Collection[str] = ()) -> None:
        """`valued` names the options that take a value."""
        self.options: dict[str, list[str]] = {}
        self.operands: list[str] = []
        rest = iter(words)
        for word in rest:
            if word[:1] != "-" or word == "-":
                self.operands.append(word)
            elif word.startswith("--") or word in valued:
                name, equals, value = word.partition("=")
                self._add(name, next(rest, "") if name in valued and not equals else value)
            else:
                for index, letter in enumerate(word[1:], 2):
                    if f"-{letter}" in valued:
                        self._add(f"-{letter}", word[index:].removeprefix("=") or next(rest, ""))
                        break
                    self._add(f"-{letter}", "")

    def _add(self, name: str, value: str) -> None:
        self.options.setdefault(name, []).append(value)

    def values(self, *names: str) -> list[str]:
        """All that an option is given, under any of its spellings."""
        return [value for name in names for value in self.options.get(name, ()) if value]

    def value(self, *names: str) -> str | None:
        """The one that holds, where an option is given again."""
        return next(reversed(self.values(*names)), None)

    def has(self, *names: str) -> bool:
        return any(name in self.options for name in names)


@cache
def programs(kind: str) -> dict[str, list[str]]:
    """One table of knowledge/shell.yaml: each program with its options."""
    return {name: options.split() for name, options in table("shell")[kind].items()}


@cache
def _first_words(kind: str) -> frozenset[str]:
    return frozenset(name.partition(" ")[0] for name in programs(kind))


def known_as(kind: str, program: str, words: Sequence[str]) -> str | None:
    """The entry of a table that a command starts with, such as 'conda run'."""
    if program not in _first_words(kind):
        return None
    names = programs(kind)
    for extra in words[1:3]:
        if program in names:
            break
        program = f"{program} {extra}"
    return program if program in names else None


def after_options(words: Sequence[str], start: int, valued: Collection[str]) -> int:
    """The index of the first word from `start` that is neither an option nor an assignment."""
    while start < len(words) and (words[start][:1] == "-" or "=" in words[start].partition("/")[0]):
        start += 2 if words[start] in valued else 1
    return start
