"""Statements: bindings, branches, loops, handlers and imports. Each gives True where control leaves."""

import ast

from reprolens.facts.code import Fault
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import table
from reprolens.languages.python.flow.calls import Calls
from reprolens.languages.python.flow.expressions import combine
from reprolens.languages.python.flow.values import (
    UNBOUND,
    Class,
    Foreign,
    Function,
    Module,
    Pending,
    Scope,
    Value,
    common,
    truth,
)

Changes = dict[tuple[Scope, str], Value]
_CATCH_ALL = frozenset({"Exception", "BaseException"})
_FILE_ERRORS = _CATCH_ALL | {"OSError", "IOError", "FileNotFoundError", "EnvironmentError", "EOFError"}
_NAME_ERRORS = _CATCH_ALL | {"NameError", "ImportError", "ModuleNotFoundError"}
_CATCHERS = ("suppress", "raises", "assertRaises")


class Statements(Calls):
    def _expr(self, node: ast.Expr) -> bool:
        self.exited = False
        self.handlers[type(node.value)](self, node.value)
        return self.exited

    def _assign(self, node: ast.Assign) -> None:
        value = self.handlers[type(node.value)](self, node.value)
        for target in node.targets:
            if type(target) is ast.Name:
                self.bind(target.id, value)
            else:
                self.assign(target, value)

    def _annassign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self.assign(node.target, self.value(node.value))

    def _augassign(self, node: ast.AugAssign) -> None:
        before = self.value(node.target)
        value = combine(before, type(node.op), self.value(node.value))
        self.assign(node.target, None if self.loops else value)

    def _delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            self.value(target)
            if isinstance(target, ast.Name) and self.is_straight and target.id not in self.scope.volatile:
                self.scope.names.pop(target.id, None)
            elif isinstance(target, ast.Subscript):
                self.assign(target, None)

    def _return(self, node: ast.Return) -> bool:
        self.returned = common(self.returned, self.value(node.value) if node.value else None)
        return True

    def _raise(self, node: ast.Raise | ast.Break | ast.Continue) -> bool:
        return True

    _break = _continue = _raise

    def _assert(self, node: ast.Assert) -> None:
        checked = set(self.trace.checked) if len(self.trace.checked) < 100 else self.trace.checked
        self.value(node.test)
        self.trace.checked = checked  # An assertion does not get round an absent file.

    def _global(self, node: ast.Global | ast.Nonlocal) -> None:
        for name in node.names if isinstance(node, ast.Nonlocal) and self.scope.parent else ():
            self.scope.parent.names[name] = None  # type: ignore[union-attr]

    _nonlocal = _global

    def _functiondef(self, node: ast.FunctionDef | ast.AsyncFunctionDef) -> None:
        for decorator in node.decorator_list:
            self.value(decorator)
        function = Function(self.scope, (node, self.trace.origin), is_decorated=bool(node.decorator_list))
        function.defaults = {} if node.decorator_list else self.defaults(node.args)
        self.bind(node.name, function)

    _asyncfunctiondef = _functiondef

    def _classdef(self, node: ast.ClassDef) -> None:
        outer = self.scope
        kind = Class(outer, bases=[self.value(base) for base in node.bases])
        self.scope = Scope(outer, names=kind.members)
        self.block(node.body)
        self.scope = outer
        self.bind(node.name, kind)

    def _with(self, node: ast.With | ast.AsyncWith) -> bool:
        trace = self.trace
        guarded, tolerant = trace.guarded, self.tolerant
        for item in node.items:
            manager = item.context_expr
            value = self.value(manager)
            if isinstance(manager, ast.Call) and _last_name(manager.func) in _CATCHERS:
                trace.guarded = True
                self.tolerant |= not _NAME_ERRORS.isdisjoint(map(_last_name, manager.args))
            if item.optional_vars:
                self.assign(item.optional_vars, value)
        leaves = self.block(node.body) and trace.guarded == guarded
        trace.guarded, self.tolerant = guarded, tolerant
        return leaves

    _asyncwith = _with

    def _if(self, node: ast.If) -> bool:
        trace = self.trace
        checks = trace.checks
        holds = truth(self.value(node.test))
        if holds is not None and not self.loops:
            as_main = trace.only_as_main
            trace.only_as_main |= getattr(getattr(node.test, "left", None), "id", "") == "__name__"
            leaves = self.block(node.body if holds else node.orelse)
            trace.only_as_main = as_main
            return leaves
        saved = (trace.certain, trace.guarded, trace.muted)
        returned = self.returned
        trace.guarded |= trace.checks != checks
        outcomes = []
        for body, taken in ((node.body, holds), (node.orelse, None if holds is None else not holds)):
            trace.certain, trace.muted = saved[0] and taken is True, saved[2] or taken is False
            outcomes.append(self._branch(body))
        trace.certain, trace.guarded, trace.muted = saved
        if returned is not self.returned:
            trace.certain = False
            trace.guarded |= trace.checks != checks
        return self._merge(outcomes)

    def _branch(self, body: list[ast.stmt]) -> tuple[Changes, bool]:
        """Follow statements, then undo what they bound and return it."""
        journal: Changes = {}
        outer, self.journal = self.journal, journal
        leaves = self.block(body) if body else False
        self.journal = outer
        changes = {}
        for (scope, name), before in journal.items():
            changes[scope, name] = scope.names.get(name, UNBOUND)
            scope.names[name] = before
            if before is UNBOUND:
                del scope.names[name]
        return changes, leaves

    def _merge(self, outcomes: list[tuple[Changes, bool]]) -> bool:
        staying = [changes for changes, leaves in outcomes if not leaves or self.loops]
        for scope, name in {key: None for changes, _ in outcomes for key in changes}:
            if scope is self.scope:
                value: Value = UNBOUND
                for changes in staying:
                    value = common(value, changes.get((scope, name), scope.names.get(name, UNBOUND)))
                self.bind(name, None if value is UNBOUND else value)
        return all(leaves for _, leaves in outcomes)

    def _for(self, node: ast.For | ast.AsyncFor) -> None:
        trace = self.trace
        items = self.value(node.iter)
        turns = list(items) if isinstance(items, (list, dict)) and items else [None]
        journal: Changes = {}
        outer, self.journal = self.journal, journal
        self.loops += 1
        for turn in turns:
            before = len(trace.accesses)
            self.assign(node.target, turn if self.steps > 0 else None)
            self.block(node.body)
            # Further turns matter only where they name other files.
            if len(trace.accesses) == before or self.steps < 0:
                break
        self._leave_loop(node, outer, journal)

    _asyncfor = _for

    def _while(self, node: ast.While) -> None:
        if truth(self.value(node.test)) is not False or self.loops:
            journal: Changes = {}
            outer, self.journal = self.journal, journal
            self.loops += 1
            self.block(node.body)
            self._leave_loop(node, outer, journal)

    def _leave_loop(
        self, node: ast.For | ast.AsyncFor | ast.While, outer: Changes | None, journal: Changes
    ) -> None:
        self.loops -= 1
        self.journal = outer
        for (scope, name), before in journal.items():
            if outer is not None:
                outer.setdefault((scope, name), before)
            if not isinstance(scope.names.get(name), (Foreign, Module, Pending, Function)):
                scope.names[name] = None
        if node.orelse:
            self._alternatives([node.orelse, []])

    def _alternatives(self, bodies: list[list[ast.stmt]]) -> None:
        certain, self.trace.certain = self.trace.certain, False
        outcomes = [self._branch(body) for body in bodies]
        self.trace.certain = certain
        self._merge(outcomes)

    def _try(self, node: ast.Try) -> bool:
        trace = self.trace
        saved = (trace.guarded, self.tolerant)
        for handler in node.handlers:
            if not isinstance(handler.body[-1], ast.Raise):
                caught = _caught(handler.type)
                trace.guarded |= not caught.isdisjoint(_FILE_ERRORS)
                self.tolerant |= not caught.isdisjoint(_NAME_ERRORS)
            if handler.name:
                self.bind(handler.name, None)
        leaves = self.block(node.body)
        if node.handlers:
            trace.guarded = self.tolerant = True
            kept = _imported(node.body, self.scope)
            self._alternatives([*(handler.body for handler in node.handlers), []])
            self.scope.names.update(kept)
        trace.guarded, self.tolerant = saved
        leaves = (leaves and not node.handlers) or (not leaves and self.block(node.orelse))
        return self.block(node.finalbody) or leaves

    _trystar = _try

    def _match(self, node: ast.Match) -> None:
        self.value(node.subject)
        for part in [part for case in node.cases for part in ast.walk(case.pattern)]:
            if name := getattr(part, "name", None) or getattr(part, "rest", None):
                self.bind(name, None)
        self._alternatives([*(case.body for case in node.cases), []])

    def _typealias(self, node: ast.stmt) -> None:
        self.assign(node.name, None)  # type: ignore[attr-defined]

    def _import(self, node: ast.Import) -> None:
        for alias in node.names:
            module = self._module(alias.name, 0, node)
            top = alias.name.partition(".")[0]
            if alias.asname or top == alias.name:
                self.bind(alias.asname or top, module)
            else:
                self.bind(top, self._module(top, 0, node))

    def _importfrom(self, node: ast.ImportFrom) -> None:
        module = self._module(node.module or "", node.level, node)
        for alias in node.names:
            if alias.name != "*":
                self.bind(alias.asname or alias.name, self._take(module, alias.name, node))
            elif isinstance(module, Module) and (scope := self.loader.scope(module.path)):
                self.absorb(scope)
            else:
                self.import_all(module.name if isinstance(module, Foreign) else "")

    def _take(self, module: Value, name: str, node: ast.ImportFrom) -> Value:
        if not isinstance(module, Module):
            return self.attribute(module, name)
        trace, path = self.trace, module.path
        submodule = self.loader.load(f"{module.stem}/{name}".lstrip("/"), trace, trace.at(node))
        if (
            path
            and not submodule
            and not (self.tolerant or trace.depth or name[:2] == "__")
            and self.loader.lacks(path, name)
        ):
            trace.fault(Fault("not-exported", name, trace.at(node), hint=path))
        return submodule or Pending(module, name)

    def import_all(self, module: str) -> None:
        if module in table("python")["known_star_imports"]:
            self.module.starred = (*self.module.starred, module)
        else:
            self.scope.is_open = self.module.is_open = True

    def absorb(self, other: Scope) -> None:
        for name, value in list(other.names.items()):
            if not name.startswith("__"):
                self.bind(name, value)
        self.module.starred = tuple(dict.fromkeys((*self.module.starred, *other.starred)))
        self.module.is_open |= other.is_open or "__all__" in other.names

    def _module(self, name: str, level: int, node: ast.stmt) -> Value:
        trace = self.trace
        is_colab = name.startswith("google.colab") or (name == "google" and "colab" in ast.dump(node))
        if is_colab and trace.certain and not (trace.guarded or self.tolerant):
            trace.fault(Fault("colab", "google.colab", trace.at(node)))
        stem = self.loader.find(name, level, trace.origin.path, trace.search_path)
        if stem is not None:
            return self.loader.load(stem, trace, trace.at(node))
        return Foreign(name if not level else f"{UNKNOWN}.{name}")


def _last_name(node: ast.expr) -> str:
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def _caught(kind: ast.expr | None) -> set[str]:
    kinds = kind.elts if isinstance(kind, ast.Tuple) else [kind]
    return {getattr(item, "id", "") if item else "Exception" for item in kinds}


def _imported(body: list[ast.stmt], scope: Scope) -> list[tuple[str, Value]]:
    """What a `try` imports keeps its meaning, whatever the fallback is."""
    aliases = [
        alias for node in body if isinstance(node, (ast.Import, ast.ImportFrom)) for alias in node.names
    ]
    names = [alias.asname or alias.name for alias in aliases]
    return [(name, scope.names[name]) for name in names if name in scope.names]
