"""All the Python of one artifact. Each file is read once, for itself or because another imports it."""

import re
import sys
from collections.abc import Callable

from msgspec.structs import replace

from reprolens.facts.code import Script
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.package_tables import providers
from reprolens.languages.python.flow.interpreter import Interpreter
from reprolens.languages.python.flow.trace import Trace
from reprolens.languages.python.flow.values import Module, Scope
from reprolens.languages.python.modules import ModuleFinder, inside
from reprolens.languages.python.script import describe
from reprolens.languages.python.survey import Survey
from reprolens.languages.python.unit import Unit
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of

_MAX_IMPORT_DEPTH = 12
_HIDES_NAMES = re.compile(r"import\s*\*|globals\(|__getattr__|exec\b|sys\.modules")


class Program:
    """A module that only defines things lies dormant: it is followed when a run uses something of it."""

    def __init__(self, finder: ModuleFinder, ensure_read: Callable[[str], object]) -> None:
        self.finder = finder
        self._ensure_read = ensure_read
        self._runs: dict[str, tuple[Scope, Trace]] = {}
        self._dormant: dict[str, Unit] = {}
        self._running: list[str] = []

    def read(self, survey: Survey) -> Script:
        unit = survey.unit
        path = unit.source.path
        if unit.only_defines():
            self._dormant[path] = unit
            script = describe(survey, None, lambda: self._follow(unit))
        else:
            interpreter = self._follow(unit)
            script = describe(survey, interpreter, lambda: interpreter)
        if unit.is_notebook:  # Its functions hold whole trees, and only `%run` could still use them.
            names = self._runs[path][0].names
            names.update({name: None for name, value in names.items() if not isinstance(value, str)})
        return script

    def close(self) -> None:
        """Functions and their scopes refer to each other. Parting them spares the collector the work."""
        for scope, _ in self._runs.values():
            scope.names.clear()
        self._runs.clear()
        self._dormant.clear()

    def _follow(self, unit: Unit) -> Interpreter:
        path = unit.source.path
        interpreter = Interpreter(unit, self)
        self._dormant.pop(path, None)
        self._runs[path] = (interpreter.module, interpreter.trace)
        self._running.append(path)
        try:
            interpreter.follow()
        except BaseException:
            interpreter.module.is_open = True
            raise
        finally:
            self._running.pop()
        return interpreter

    def find(self, name: str, level: int, importer: str, search_path: list[str]) -> str | None:
        if level:
            return self.finder.relative(name, level, importer)
        top = name.partition(".")[0]
        if top not in self.finder.names or top in sys.stdlib_module_names:
            return None
        here = folder_of(importer)
        added = [folder for path in search_path if (folder := inside(path, here)) is not None]
        above = [self.finder.package_root(importer), "", "src"]
        if providers(top) and not self.finder.has_packaging:
            above = []  # A folder that is merely named like a published package.
        # Inside a package, only Python 2 looks beside the file.
        is_in_package = self.finder.is_package(here) and not importer.endswith(".ipynb")
        beside = [] if is_in_package and providers(top) else [here]
        stem = self.finder.search(
            name, [*added, *above, *beside] if is_in_package else [here, *added, *above]
        )
        return None if stem is not None and self.finder.files.get(stem) == importer else stem

    def load(self, stem: str, trace: Trace, at: Location | None) -> Module | None:
        path = self.finder.files.get(stem)
        if path is None:
            return Module(stem, None) if self.finder.exists(stem) else None
        self._enter(path, trace, at, as_main=False)
        return Module(stem, path)

    def scope(self, path: str | None) -> Scope | None:
        if path in self._dormant and len(self._running) < _MAX_IMPORT_DEPTH:
            self._follow(self._dormant[path])
        if path not in self._runs:
            return None
        scope = self._runs[path][0]
        # In a circular import, only some of its names exist so far.
        return Scope(path=path, names=scope.names, is_open=True) if path in self._running else scope

    def lacks(self, path: str, name: str) -> bool:
        if self.finder.compiled and path.endswith("__init__.py"):
            return False  # A build may add any module to the package.
        if path in self._dormant:
            mask = self._dormant[path].source.mask
            return name not in mask and not _HIDES_NAMES.search(mask)
        scope = self.scope(path)
        if scope is None or scope.is_open or scope.starred:
            return False
        return name not in scope.names and "__getattr__" not in scope.names

    def run(self, path: str, trace: Trace, at: Location) -> Scope | None:
        target = inside(trace.absolute(path) or UNKNOWN, folder_of(at.path))
        for candidate in (target, f"{target}.py") if target else ():
            self._enter(candidate, trace, at, as_main=True)
            if scope := self.scope(candidate):
                trace.access("run", path + candidate.removeprefix(target or ""), at, source="%run")
                return scope
        trace.access("run", path, at)
        return None

    def _enter(self, path: str, trace: Trace, at: Location | None, *, as_main: bool) -> None:
        """Add what a file does to the run that imports it."""
        if len(self._running) < _MAX_IMPORT_DEPTH:
            self._ensure_read(path)
        if at and path in self._runs and path not in self._running and path not in trace.entered:
            done = self._runs[path][1]
            trace.entered.add(path)
            for folder in done.search_path:
                trace.search(folder)
            for access, on_import in done.accesses.items():
                if on_import or as_main:
                    trace.record(replace(access, via=at))
