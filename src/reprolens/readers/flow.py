"""What is known at one point of a walk through code: its variables, and whether the point is reached."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

V = TypeVar("V")


class Flow(Generic[V]):
    def __init__(self, unknown: V) -> None:
        self.variables: dict[str, V] = {}
        self.certain = True
        self.guarded = False
        self._unknown = unknown
        self._before: dict[str, V | None] = {}

    def get(self, name: str) -> V:
        return self.variables.get(name, self._unknown)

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
