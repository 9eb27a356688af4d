"""Finds where a file uses given library names, through whatever aliases it imports them by."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

from reprolens.readers.python.imports import Imports
from reprolens.readers.python.source import Source
from reprolens.readers.python.syntax import try_parse

T = TypeVar("T")
_ATTRIBUTE = re.compile(r"\.([A-Za-z_]\w*+)")
_CALLED = re.compile(r" *\(")
_LONGEST_CALL = 20_000


class Watchlist(Generic[T]):
    """Names and what they mean.

    'numpy.float' is that name exactly. 'sklearn.*.KMeans' is a KMeans from anywhere in sklearn.
    'pandas:sample' is an attribute of any object, in a file that imports pandas; ':cuda' is so in any file.
    """

    def __init__(self, entries: Iterable[tuple[str, T]]) -> None:
        self.meanings: dict[str, list[T]] = defaultdict(list)
        self.endings: dict[str, set[str]] = defaultdict(set)
        for pattern, meaning in entries:
            self.meanings[pattern].append(meaning)
            parts = pattern.replace(":", ".").split(".")
            self.endings[parts[0]].add(parts[-1])

    def lookup(self, name: str) -> list[T]:
        loose = f"{name.partition('.')[0]}.*.{name.rpartition('.')[2]}"
        return self.meanings.get(name) or self.meanings.get(loose) or []


class Use(NamedTuple):
    name: str
    start: int
    end: int


class Uses:
    def __init__(self, source: Source, imports: Imports) -> None:
        self.source = source
        self.imports = imports
        self.attributes = set(_ATTRIBUTE.findall(source.mask))

    def of(self, watched: Watchlist[T]) -> list[tuple[Use, T]]:
        """In the order of the text."""
        packages = ["", *sorted(self.imports.packages & watched.endings.keys())]
        found = [*self._attributes(watched, packages), *self._bare_names(watched)]
        return sorted(found, key=lambda pair: pair[0].start)

    def _attributes(self, watched: Watchlist[T], packages: list[str]) -> Iterator[tuple[Use, T]]:
        source, aliases = self.source, self.imports.aliases
        for word in sorted({word for name in packages for word in self.attributes & watched.endings[name]}):
            of_any = [meaning for name in packages for meaning in watched.meanings.get(f"{name}:{word}", ())]
            for dot in source.find_word("." + word):
                chain = source.dotted_before(dot)
                head, joint, rest = chain.partition(".")
                is_imported = head in aliases
                name = f"{aliases.get(head, head)}{joint}{rest}.{word}"
                for meaning in watched.lookup(name) if is_imported else of_any:
                    yield Use(name, dot - len(chain), dot + len(word) + 1), meaning

    def _bare_names(self, watched: Watchlist[T]) -> Iterator[tuple[Use, T]]:
        names = {local: name for local, name in self.imports.aliases.items() if "." in name}
        for module in self.imports.starred:
            for word in sorted(watched.endings.get(module.partition(".")[0], ())):
                if f"{module}.{word}" in watched.meanings:
                    names.setdefault(word, f"{module}.{word}")
        for local, name in names.items():
            if name.partition(".")[0] in watched.endings:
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
