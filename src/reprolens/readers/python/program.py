"""All the Python of one artifact. Each file is read once, whether for itself or because another imports it."""

import sys
from collections.abc import Callable

from msgspec.structs import replace

from reprolens.readers.facts.code import Script
from reprolens.readers.facts.shell import UNKNOWN
from reprolens.readers.python.flow.interpreter import Interpreter
from reprolens.readers.python.flow.trace import Trace
from reprolens.readers.python.flow.values import Module, Scope
from reprolens.readers.python.modules import ModuleFinder, folder_of, inside
from reprolens.readers.python.script import describe
from reprolens.readers.python.unit import Unit
from reprolens.results.location import Location

_MAX_IMPORT_DEPTH = 12


class Program:
    def __init__(self, finder: ModuleFinder, read: Callable[[str], object]) -> None:
        """`read` reads a file of the artifact if it has not been read yet, through `self.read`."""
        self.finder = finder
        self._ensure_read = read
        self._runs: dict[str, tuple[Scope, Trace]] = {}
        self._running: list[str] = []

    def read(self, unit: Unit) -> Script:
        path = unit.source.path
        interpreter = Interpreter(unit, self)
        self._runs[path] = (interpreter.module, interpreter.trace)
        self._running.append(path)
        try:
            interpreter.follow()
            return describe(unit, interpreter)
        except BaseException:
            interpreter.module.is_open = True
            raise
        finally:
            self._running.pop()

    def find(self, name: str, level: int, importer: str, search_path: list[str]) -> str | None:
        if level:
            return self.finder.relative(name, level, importer)
        if name.partition(".")[0] in sys.stdlib_module_names:
            return None
        here = folder_of(importer)
        added = [folder for path in search_path if (folder := inside(path, here)) is not None]
        stem = self.finder.search(name, [here, *added, self.finder.package_root(importer), "", "src"])
        return None if stem is not None and self.finder.files.get(stem) == importer else stem

    def load(self, stem: str, trace: Trace, at: Location | None) -> Module | None:
        path = self.finder.files.get(stem)
        if path is None:
            return Module(stem, None) if self.finder.exists(stem) else None
        return Module(stem, self._enter(path, trace, at, as_main=False))

    def run(self, path: str, trace: Trace, at: Location) -> Scope | None:
        target = inside(trace.absolute(path) or UNKNOWN, folder_of(at.path))
        for candidate in (target, f"{target}.py") if target else ():
            if scope := self._enter(candidate, trace, at, as_main=True):
                trace.access("run", path + candidate.removeprefix(target or ""), at, source="%run")
                return scope
        trace.access("run", path, at)
        return None

    def _enter(self, path: str, trace: Trace, at: Location | None, *, as_main: bool) -> Scope | None:
        """Add what a file does to the run that imports it."""
        if path not in self._runs and len(self._running) < _MAX_IMPORT_DEPTH:
            self._ensure_read(path)
        if path not in self._runs:
            return None
        scope, done = self._runs[path]
        if path in self._running:  # A circular import: only some of its names exist so far.
            return Scope(path=path, names=scope.names, is_open=True)
        if at and path not in trace.entered:
            trace.entered.add(path)
            trace.search_path += [folder for folder in done.search_path if folder not in trace.search_path]
            for access, on_import in done.accesses.items():
                if on_import or as_main:
                    trace.record(replace(access, via=at))
        return scope
