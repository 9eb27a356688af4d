"""Finds where a file uses given library names, through whatever aliases it imports them by."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import Struct

from reprolens.languages.python.imports import Imports
from reprolens.languages.python.source import Source
from reprolens.languages.python.syntax import try_parse

Meaning = tuple[str, str]
_ATTRIBUTE = re.compile(r"\.([A-Za-z_]\w*+)")
_CALLED = re.compile(r" *\(")
_LONGEST_CALL = 20_000


class Watchlist:
    """Names, each with a topic and what it means to that topic.

    'numpy.float' is that name exactly. 'sklearn.*.KMeans' is a KMeans from anywhere in sklearn.
    'pandas:sample' is an attribute of any object, in a file that imports pandas; ':cuda' is so in any file.
    """

    def __init__(self, **topics: Iterable[tuple[str, str]]) -> None:
        self.meanings: dict[str, list[Meaning]] = defaultdict(list)
        self.endings: dict[str, set[str]] = defaultdict(set)
        for topic, entries in topics.items():
            for pattern, meaning in entries:
                self.meanings[pattern].append((topic, meaning))
                parts = pattern.replace(":", ".").split(".")
                self.endings[parts[0]].add(parts[-1])

    def lookup(self, name: str) -> list[Meaning]:
        loose = f"{name.partition('.')[0]}.*.{name.rpartition('.')[2]}"
        return [*self.meanings.get(name, ()), *self.meanings.get(loose, ())]


class Use(Struct):
    name: str
    start: int
    end: int


class Uses:
    def __init__(self, source: Source, imports: Imports) -> None:
        self.source = source
        self.imports = imports

    def by_topic(self, watched: Watchlist) -> dict[str, list[tuple[Use, str]]]:
        """In the order of the text."""
        found = [*self._attributes(watched), *self._bare_names(watched)]
        topics = defaultdict(list)
        for use, (topic, meaning) in sorted(found, key=lambda pair: pair[0].start):
            topics[topic].append((use, meaning))
        return topics

    def _attributes(self, watched: Watchlist) -> Iterator[tuple[Use, Meaning]]:
        source, aliases = self.source, self.imports.aliases
        packages = ["", *sorted(self.imports.packages & watched.endings.keys())]
        attributes = set(_ATTRIBUTE.findall(source.mask))
        for word in sorted(set().union(*[attributes & watched.endings[name] for name in packages])):
            of_any = [meaning for name in packages for meaning in watched.meanings.get(f"{name}:{word}", ())]
            resolved: dict[str, tuple[str, list[Meaning]]] = {}
            for dot in source.find_word("." + word):
                chain = source.dotted_before(dot)
                if chain not in resolved:
                    head, joint, rest = chain.partition(".")
                    name = f"{aliases.get(head, head)}{joint}{rest}.{word}"
                    resolved[chain] = (
                        name,
                        watched.lookup(name) if head in aliases else [] if chain == "self" else of_any,
                    )
                name, meanings = resolved[chain]
                for meaning in meanings:
                    yield Use(name, dot - len(chain), dot + len(word) + 1), meaning

    def _bare_names(self, watched: Watchlist) -> Iterator[tuple[Use, Meaning]]:
        names = dict(self.imports.aliases)
        for module in self.imports.starred:
            for word in sorted(watched.endings.get(module.partition(".")[0], ())):
                if f"{module}.{word}" in watched.meanings:
                    names.setdefault(word, f"{module}.{word}")
        for local, name in names.items():
            package, dot, rest = name.partition(".")
            if dot and rest.rpartition(".")[2] in watched.endings.get(package, ()):
                for meaning in watched.lookup(name):
                    for start in self.source.find_word(local):
                        yield Use(name, start, start + len(local)), meaning

    def is_called(self, use: Use) -> bool:
        return bool(_CALLED.match(self.source.mask, use.end))

    def arguments(self, use: Use) -> tuple[int, int]:
        """The span of a call's brackets; empty where it is not called."""
        opening = _CALLED.match(self.source.mask, use.end)
        return (opening.end() - 1, self.source.closing(opening.end() - 1)) if opening else (0, 0)

    def call(self, use: Use) -> ast.Call | None:
        start, end = self.arguments(use)
        body = try_parse("f" + self.source.text[start:end]) if 0 < end - start < _LONGEST_CALL else None
        call = body[0].value if body and isinstance(body[0], ast.Expr) else None
        return call if isinstance(call, ast.Call) else None
