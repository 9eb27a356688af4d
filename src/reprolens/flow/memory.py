"""Changes to variables and objects, kept so that a branch can be undone and merged with another."""

from collections.abc import Sequence
from typing import Any

from reprolens.flow.values import (
    OPEN,
    UNBOUND,
    Class,
    Closure,
    Foreign,
    Record,
    Scope,
    Store,
    Value,
    clock,
    common,
    is_exact,
)

type Changes = dict[tuple[int, Any], tuple[Store, Value]]
"""By the identity of a store's slots and the key: the store, and a value."""
type Mark = tuple[int, int]
DEFINITIONS = (Foreign, Scope, Closure, Class)


class Memory:
    def __init__(self) -> None:
        self._trail: list[tuple[Store, Any, Value]] = []
        self._epoch = self._floor = next(clock)
        """What was made since the current branch began needs no undoing."""
        self.mutations = 0
        """How often a list, mapping or object was changed."""

    def put(self, store: Store, key: Any, value: Value) -> None:
        """UNBOUND removes the key."""
        old = store.slots.get(key, UNBOUND)
        if old is value:
            return
        if store.born < self._epoch:
            self._trail.append((store, key, old))
        if value is UNBOUND:
            store.slots.pop(key, None)
        else:
            store.slots[key] = value
        if type(store) is Record:
            self.mutations += 1

    def protect_existing(self) -> None:
        """All that exists now may be shared with other runs, so every change to it must be undone."""
        self._epoch = self._floor = next(clock)

    def mark(self) -> Mark:
        mark = len(self._trail), self._epoch
        self._epoch = next(clock)
        return mark

    def changed_since(self, mark: Mark) -> Changes:
        """With the values that they had at the mark."""
        return {(id(store.slots), key): (store, old) for store, key, old in reversed(self._trail[mark[0] :])}

    def keep(self, mark: Mark) -> None:
        self._epoch = max(mark[1], self._floor)

    def undo(self, mark: Mark = (0, 0)) -> Changes:
        """Gives what was undone, with the values that it had come to."""
        changes: Changes = {}
        trail = self._trail
        while len(trail) > mark[0]:
            store, key, old = trail.pop()
            slots = store.slots
            changes.setdefault((id(slots), key), (store, slots.get(key, UNBOUND)))
            if old is UNBOUND:
                slots.pop(key, None)
            else:
                slots[key] = old
        self.keep(mark)
        return changes

    def merge(self, branches: Sequence[Changes]) -> None:
        """Make the changes of branches of which one was taken."""
        touched = {place: store for changes in branches for place, (store, _) in reversed(changes.items())}
        for place, store in touched.items():
            key = place[1]
            before = store.slots.get(key, UNBOUND)
            value, *others = [changes[place][1] if place in changes else before for changes in branches]
            for other in others:
                # A variable that is used must have been set. A key may be asked for, and be absent.
                is_partial = type(store) is Record and (value is UNBOUND) != (other is UNBOUND)
                value = None if is_partial else common(value, other)
            self.put(store, key, value)

    def forget(self, changes: Changes) -> None:
        """Further turns of a loop may have made the same changes, with other values."""
        for (_, key), (store, old) in changes.items():
            value = store.slots.get(key)
            if not isinstance(value, DEFINITIONS) and not (is_exact(value) and value == old):
                self.put(store, key, None)
                if old is UNBOUND and type(store) is Record and isinstance(store.kind, str):
                    self.put(store, OPEN, True)

    def forget_all(self, store: Store) -> None:
        for key, value in list(store.slots.items()):
            if value is not None:
                self.put(store, key, None)
        self.put(store, OPEN, True)
