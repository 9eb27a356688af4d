"""Import statements: finding the artifact's own modules, running them and taking names from them."""

import sys
from weakref import proxy

from msgspec.structs import replace

from reprolens.facts.code import ROOT, Access
from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.code import Code, Codebase
from reprolens.flow.objects import attribute
from reprolens.flow.paths import inside
from reprolens.flow.run import Run
from reprolens.flow.scripts import may_enter, run_code
from reprolens.flow.values import OPEN, Foreign, Scope, Value, as_text, items_of
from reprolens.knowledge.package_tables import providers
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.python import removed
from reprolens.languages.python.modules import ModuleFinder
from reprolens.languages.python.names import STARRED, add_search_folder
from reprolens.readers.paths import folder_of

_STEM = object()
_LOADING = object()
_MAX_LOADING = 30
_HIDES_NAMES = ("globals(", "exec(", "sys.modules", "__path__", "__getattr__")


class Modules:
    """The artifact's modules. The runs of single files share each one, as importing it leaves it."""

    def __init__(self, codebase: Codebase) -> None:
        self.codebase = proxy(codebase)
        self.finder = ModuleFinder(codebase.listing)
        self.loaded: dict[str, tuple[Scope, list[Access], list[str]]] = {}
        self.depth = 0

    def load(self, code: Code, scope: Scope) -> tuple[Scope, list[Access], list[str]]:
        if code.path not in self.loaded and self.depth < _MAX_LOADING:
            self.loaded[code.path] = scope, [], []
            run = Run(self.codebase, code, code.usual_steps)
            run.own_path = None
            self.depth += 1
            try:
                _execute(run, code, scope)
            finally:
                self.depth -= 1
            accesses = [event for event in run.events if isinstance(event, Access)]
            self.loaded[code.path] = scope, accesses, run.process.search_path
        return self.loaded.get(code.path) or (scope, [], [])


def finder_of(run: Run) -> ModuleFinder:
    return run.codebase.shared(Modules).finder


def begin(run: Run, scope: Scope) -> None:
    process = run.process
    scope.slots["__name__"] = "__main__"
    if not run.code.is_notebook:
        scope.slots["__file__"] = ROOT + process.path
    if run.is_trace:
        given = as_text(process.variables.slots.get("PYTHONPATH", "")).split(":")
        first = process.search_path or [ROOT + (folder_of(process.path) or ".")]
        process.search_path = [*first, *(run.absolute(folder) or UNKNOWN for folder in given if folder)]


def follow_import(run: Run, node: form.Import) -> None:
    name, top = node.module, node.module.partition(".")[0]
    stem, is_reached = find(run, name, node.level)
    found = (
        finder_of(run).files.get(stem, stem) if stem and is_reached and finder_of(run).exists(stem) else None
    )
    run.add_import(name, node, node.names, node.level, found=found)
    if stem is None and not node.level:
        _note_library(run, node)
    if node.level and run.global_scope.slots.get("__name__") == "__main__" and not run.code.is_notebook:
        _note_no_package(run, node)
    module = _module(run, name, node, stem, is_reached)
    if not node.names:
        is_nested = top != name and not node.aliases
        outermost = _module(run, top, node, *find(run, top, 0)) if is_nested else module
        _bind(run, node.aliases[0] if node.aliases else top, outermost, node)
    for taken, alias in zip(node.names, node.aliases, strict=False):
        if taken == "*":
            import_all(run, module, node)
        else:
            _bind(run, alias, attribute(run, module, taken, node), node)


def _bind(run: Run, name: str, value: Value, node: form.Node) -> None:
    is_global = (
        run.scope.parent and name not in run.scope.local_names and name in run.global_scope.shared_names
    )
    run.bind(name, value, node, is_outer=bool(is_global))


def _note_no_package(run: Run, node: form.Import) -> None:
    """A file that is started by its path belongs to no package."""
    at, is_in_package = run.process.started_at, "started as a module" in run.process.slots
    if at and run.certain and not (run.handled or is_in_package or "__package__" in run.global_scope.slots):
        run.fault("no-package", "." * node.level + node.module, node, f"{run.process.path}\n{at}")


def _note_library(run: Run, node: form.Import) -> None:
    removed.note_import(run, node)
    if "names" in run.handled:
        return
    if node.module.partition(".")[0] in words("python", "gpu_packages"):
        run.need("gpu", node.module, run.at(node))
    is_colab = node.module.startswith("google.colab") or (node.module == "google" and "colab" in node.names)
    if is_colab and run.certain and not run.handled:
        run.fault("colab", "google.colab", node)


def find(run: Run, name: str, level: int) -> tuple[str | None, bool]:
    """The stem of one of the artifact's modules, and whether this run's search path surely leads to it."""
    finder, importer = finder_of(run), run.start.path
    if level:
        return finder.relative(name, level, importer), True
    top = name.partition(".")[0]
    if top not in finder.names or top in sys.stdlib_module_names:
        return None, False
    here, start = folder_of(importer), folder_of(run.process.path) if run.folder is None else run.folder
    paths = [*run.process.search_path, *([run.cwd] if run.code.is_notebook else [])]
    added = [folder for path in paths if UNKNOWN not in path and (folder := inside(path, start)) is not None]
    stem = finder.search(name, added) if run.is_trace else None
    # An installed package wins over a bare folder of the same name.
    if stem is not None and (
        finder.search(top, added) in finder.files or not providers(top) or stem in finder.files
    ):
        return stem, True
    above = [finder.package_root(importer)]
    while above[-1] and not providers(top):
        above.append(folder_of(above[-1]))
    above += ["", "src"]
    if providers(top) and not finder.has_packaging:
        above = []  # A folder that is merely named like a published package.
    # Inside a package, only Python 2 looks beside the file.
    is_in_package = finder.is_package(here) and not run.code.is_notebook
    beside = [] if is_in_package and providers(top) else [here]
    stem = finder.search(name, [*added, *above, *beside] if is_in_package else [here, *added, *above])
    return None if stem is not None and finder.files.get(stem) == importer else stem, False


def _module(run: Run, name: str, node: form.Import, stem: str | None, is_reached: bool) -> Value:
    if stem is None:
        return Foreign(f"{UNKNOWN}.{name}" if node.level else name)
    if run.is_surveying:
        return None
    for length in range(name.count("."), 0, -1):
        load(run, stem.rsplit("/", length)[0], node)
    module = load(run, stem, node)
    if module and not is_reached and _is_ambiguous(run, name, stem):
        run.doubted.add(module.path)
    return module


def _is_ambiguous(run: Run, name: str, stem: str) -> bool:
    """Several folders above the importer hold a module of that name, or only an unlikely one does."""
    folders = [run.start.path]
    while folders[-1]:
        folders.append(folder_of(folders[-1]))
    finder = finder_of(run)
    homes = [folder for folder in folders[1:] if finder.search(name, [folder]) in finder.files]
    usual = ("", "src", folders[1], finder.package_root(folders[0]))
    is_unlikely = any(home not in usual and finder.search(name, [home]) == stem for home in homes)
    return len(homes) > 1 or is_unlikely or (run.is_trace and not finder.has_packaging)


def load(run: Run, stem: str, node: form.Node) -> Scope | None:
    """Run a module, unless this process has done so."""
    modules = run.codebase.shared(Modules)
    if stem in run.process.modules or not modules.finder.exists(stem):
        return run.process.modules.get(stem)
    path = modules.finder.files.get(stem, "")
    scope = Scope(path=path, slots={_STEM: stem, "__name__": stem.replace("/", "."), "__file__": ROOT + path})
    scope.slots[_LOADING] = True
    run.process.modules[stem] = scope
    code = run.codebase.code(path) if path else None
    if code and run.is_trace and may_enter(run, path):
        with run.setting(via=run.via or run.at(node), callers=[], in_function=False, loops=0):
            _execute(run, code, scope)
    elif code and not run.is_trace:
        scope, accesses, search_path = modules.load(code, scope)
        run.protect_existing()
        run.process.modules[stem] = scope
        for folder in search_path:
            add_search_folder(run, folder)
        for access in accesses:
            run.add_access(replace(access, via=run.at(node)))
    return scope


def _execute(run: Run, code: Code, scope: Scope) -> None:
    run_code(run, code, scope)
    if not (run.jump or code.cells[0].parsed.faults):
        del scope.slots[_LOADING]


def module_member(run: Run, module: Scope, name: str, node: form.Node) -> Value:
    """One that its own variables lack."""
    stem = module.slots.get(_STEM)
    if stem is None or run.is_surveying:
        return None
    if submodule := load(run, f"{stem}/{name}".lstrip("/"), node):
        return submodule
    if "names" not in run.handled and (run.is_trace or not run.callers) and _lacks(run, module, name):
        kind = "not-exported" if type(node) is form.Import else "no-attribute"
        run.fault(kind, name, node, module.path, "keys")  # type: ignore[arg-type]
    return None


def _lacks(run: Run, module: Scope, name: str) -> bool:
    slots = module.slots
    if OPEN in slots or STARRED in slots or _LOADING in slots or name.startswith("__"):
        return False
    if module.path in run.doubted:
        return False
    if finder_of(run).compiled and module.path.endswith("__init__.py"):
        return False  # A build may add any module to the package.
    code = run.codebase.code(module.path)
    is_set_elsewhere = bool(run.callers) and name in run.codebase.changed_members
    return (
        code is not None
        and not is_set_elsewhere
        and not any(map(code.cells[0].text.__contains__, _HIDES_NAMES))
    )


def import_all(run: Run, module: Value, node: form.Node) -> None:
    scope = run.global_scope
    more: tuple[Value, ...] = ()
    if type(module) is Scope:
        for name, value in list(module.slots.items()):
            if isinstance(name, str) and not name.startswith("__"):
                run.bind(name, value, node)
        more = items_of(module.slots.get(STARRED)) or ()
        is_open = not module.slots.keys().isdisjoint((OPEN, _LOADING, "__all__"))
    else:
        more = (module.name,) if type(module) is Foreign else ()
        is_open = not more or more[0] not in table("python")["known_star_imports"]
    # A package that has imported its own modules passes on their names as well.
    if is_open or (type(module) is Scope and module.path.endswith("__init__.py")):
        run.open_scope()
    if more:
        # Once set it is never undone: a star import under a condition excuses names like any other.
        scope.slots[STARRED] = tuple(dict.fromkeys((*(scope.slots.get(STARRED) or ()), *more)))
