"""What is known at one point of a walk through code: its variables, and whether the point is reached."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

V = TypeVar("V", str, tuple[str, ...])
MAX_CARRIED = 20_000_000
"""Characters read out of variables in one file. A long value used on every line must not fill the memory."""
_ITEM = 200
"""What each word or item of a vector counts for."""


class Flow[V: (str, tuple[str, ...])]:
    def __init__(self, unknown: V) -> None:
        self.variables: dict[str, V] = {}
        self.certain = True
        self.guarded = False
        self._unknown: V = unknown
        self._carried = 0
        self._before: dict[str, V | None] = {}

    def get(self, name: str) -> V:
        value = self.variables.get(name)
        if value is None or self._carried > MAX_CARRIED:
            return self._unknown
        if isinstance(value, str):
            self._carried += len(value) + _ITEM * value.count(" ")
        else:
            self._carried += sum(map(len, value)) + _ITEM * (len(value) - 1)
        return value

    def set(self, name: str, value: V) -> None:
        self._before.setdefault(name, self.variables.get(name))
        self.variables[name] = value

    @contextmanager
    def branch(self, *, guarded: bool = False, certain: bool = False, local: bool = False) -> Iterator[None]:
        """Code that may not run. What it assigns is unknown afterwards, or as before if it is `local`."""
        outer = self.certain, self.guarded, self._before
        self.certain, self.guarded, self._before = self.certain and certain, self.guarded or guarded, {}
        yield
        changed = self._before
        self.certain, self.guarded, self._before = outer
        for name, old in changed.items():
            new = self.variables.pop(name)
            if old is not None:
                self.variables[name] = old
            if not local:
                self.set(name, new if certain or new == old else self._unknown)
