"""Binding names and attributes, looking them up, and noting those that nothing has defined."""

import ast
import re
from functools import cache
from itertools import islice
from typing import Protocol

from msgspec.structs import replace

from reprolens.facts.code import Fault
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.python.flow.definitions import member
from reprolens.languages.python.flow.text import CONSTANTS, path_attribute
from reprolens.languages.python.flow.trace import Trace
from reprolens.languages.python.flow.values import (
    UNBOUND,
    Class,
    Foreign,
    Instance,
    Module,
    PathText,
    Pending,
    Scope,
    Value,
)
from reprolens.model.location import Location

_SLACK = 8
"""A statement that deletes names as well binds more of them than the count shows."""
_IPYTHON_HISTORY = re.compile(r"_+(?:i+|i?\d+|[iod]h)?")


class Loader(Protocol):
    def find(self, name: str, level: int, importer: str, search_path: list[str]) -> str | None: ...
    def load(self, stem: str, trace: Trace, at: Location | None) -> Module | None: ...
    def scope(self, path: str | None) -> Scope | None: ...
    def lacks(self, path: str, name: str) -> bool: ...
    def run(self, path: str, trace: Trace, at: Location) -> Scope | None: ...


@cache
def _builtins() -> dict[str, Foreign]:
    return {name: Foreign(name) for name in words("python", "builtins")}


class Names:
    def __init__(self, scope: Scope, trace: Trace, loader: Loader, steps: int) -> None:
        self.module = self.scope = scope
        self.trace = trace
        self.loader = loader
        self.steps = steps
        """How many more statements may be followed in functions and in repeated turns of loops."""
        self.loops = 0
        self.tolerant = False
        """Inside a `try` that catches a NameError."""
        self.journal: dict[tuple[Scope, str], Value] | None = None
        """Inside a branch or loop: what the names that it binds held before."""
        self.misses: dict[str, tuple[Fault, Scope]] = {}
        self.awaited: dict[str, Fault] = {}
        self._settled = 0
        self.builtins = _builtins()

    @property
    def is_straight(self) -> bool:
        return self.trace.certain and not self.loops

    def bind(self, name: str, value: Value) -> None:
        scope = self.scope
        if self.journal is not None and (scope, name) not in self.journal:
            self.journal[scope, name] = scope.names.get(name, UNBOUND)
        scope.names[name] = None if name in scope.volatile else value

    def _name(self, node: ast.Name) -> Value:
        name, scope = node.id, self.scope
        while name not in scope.names:
            if scope.parent is None:
                return self.builtins.get(name) or self._unbound(node, scope)
            scope = scope.parent
        value = scope.names[name]
        if type(value) is Pending:
            scope.names[name] = None  # Should modules import it from each other.
            value = scope.names[name] = self.attribute(value.module, value.name)
        return value

    def _unbound(self, node: ast.Name, scope: Scope) -> Foreign:
        name = node.id
        for module in scope.starred:
            lists = table("python")["known_star_imports"][module].split()
            if any(name in words("python-star-imports", listed) for listed in lists):
                return Foreign(f"{module}.{name}")
        trace = self.trace
        is_excused = scope.is_open or self.tolerant or trace.muted or _IPYTHON_HISTORY.fullmatch(name)
        if scope is self.module and not is_excused and name not in self.awaited:
            fault = Fault("undefined", name, trace.at(node), trace.certain, trace.via)
            self.misses.setdefault(name, (fault, self.scope))
        return Foreign(f"*.{name}" if scope.is_open else name)

    def settle(self, statement: ast.stmt) -> None:
        """After a top-level statement: which names were really missing, and which have now arrived."""
        names = self.module.names
        newest = islice(reversed(names), max(len(names) - self._settled, 0) + _SLACK)
        self._settled = len(names)
        for name in [name for name in newest if name in self.awaited]:
            at = self.trace.at(statement)
            hint = f"cell {at.cell}" if at.cell else f"line {at.line}"
            self.trace.faults[replace(self.awaited.pop(name), kind="defined-later", hint=hint)] = None
        for name, (fault, scope) in self.misses.items():
            # A loop may define a name in one turn, and use it under a condition in the next.
            if fault.certain or not (name in scope.names or name in self.module.names):
                if name in self.module.names:
                    self.trace.faults[fault] = None
                else:
                    self.awaited[name] = fault
        self.misses.clear()

    def attribute(self, owner: Value, name: str) -> Value:
        if isinstance(owner, Foreign):
            full = f"{owner.name}.{name}"
            return CONSTANTS[full] if full in CONSTANTS else Foreign(full)
        if isinstance(owner, PathText):
            return path_attribute(owner, name)
        if isinstance(owner, Instance):
            return owner.attributes[name] if name in owner.attributes else member(owner.kind, name)
        if isinstance(owner, Module):
            scope = self.loader.scope(owner.path)
            value = scope.names.get(name, UNBOUND) if scope else UNBOUND
            if scope and isinstance(value, Pending):
                scope.names[name] = None
                value = scope.names[name] = self.attribute(value.module, value.name)
            if value is not UNBOUND:
                return value
            return self.loader.load(f"{owner.stem}/{name}", self.trace, None)
        return member(owner, name) if isinstance(owner, Class) else None

    def set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if isinstance(owner, Instance):
            owner.attributes[name] = value if self.is_straight else None
        elif isinstance(owner, Module) and (scope := self.loader.scope(owner.path)):
            scope.names[name] = None  # The module is shared with other runs.
        elif isinstance(owner, Class):
            owner.members[name] = None
        elif isinstance(owner, Foreign) and (owner.name, name) == ("sys", "path"):
            self.trace.search(UNKNOWN)
