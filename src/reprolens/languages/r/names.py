"""Looks up R's names along the search path, and reports those that nothing defines or loads."""

from collections import defaultdict
from posixpath import basename, dirname

from reprolens.flow import form
from reprolens.flow.code import Codebase
from reprolens.flow.language import Parsed
from reprolens.flow.run import Run, evaluates
from reprolens.flow.values import OPEN, UNBOUND, Closure, Foreign, Scope, Value
from reprolens.knowledge.vocabulary import words
from reprolens.languages.r import exports

TABLE = "languages/r"
IS_OPTIONAL = "is optional"
"""A keyword that the lowering adds to a call of require() whose answer decides an `if`."""
_UNKNOWN_PACKAGE = "an R package of unknown contents is attached"
_UNKNOWN_OBJECTS = "R objects of unknown names have been loaded"
_LIBRARIES = frozenset({"renv", "packrat", ".Rproj.user", "site-library", "site-packages", "node_modules"})
_SUFFIXES = (".r", ".rmd", ".qmd")


class MaskedName(form.Name):
    """A name that may be a column of a data frame, or may never be evaluated."""


class FunctionName(form.Name):
    """The name of a called function, which must exist."""


class PackageName(form.Name):
    """Such as `readr::read_csv`."""


class RParsed(Parsed):
    defines: frozenset[str] = frozenset()
    """The variables that it sets outside functions. A function is there as `f`, and also as `f()`."""


@evaluates(MaskedName)
def _masked_name(run: Run, node: MaskedName) -> Value:
    value = run.lookup(node.name)
    return _library_value(run, node.name) if value is UNBOUND else value


@evaluates(PackageName)
def _package_name(run: Run, node: PackageName) -> Value:
    run.add_import(node.name.partition("::")[0], node)
    return Foreign(node.name)


@evaluates(FunctionName)
def _function_name(run: Run, node: FunctionName) -> Value:
    value = run.lookup(node.name)
    if value is UNBOUND:
        _report_if_absent(run, node, is_function=True)
    return value if isinstance(value, Closure | Foreign) else Foreign(node.name)


def unbound(run: Run, node: form.Name) -> Value:
    _report_if_absent(run, node, is_function=False)
    return _library_value(run, node.name)


def _library_value(run: Run, name: str) -> Value:
    return Foreign(name) if name in run.language.roles else None


def attach(run: Run, name: str | None) -> None:
    """None stands for a package whose name is unknown."""
    if not (name and exports.package(name)) and run.codebase.shared(_holds_a_package):
        run.open_scope()  # It may be the artifact's own, with all that its files define.
    for each in exports.with_attached(name) if name else ("",):
        run.put(run.process, ("attached", each) if exports.package(each) else _UNKNOWN_PACKAGE, True)


def load_unknown_objects(run: Run) -> None:
    """From here on any object may exist. A package's function still needs its package."""
    run.effects += 1
    run.put(run.process, _UNKNOWN_OBJECTS, True)


def _attached(run: Run) -> list[exports.Package]:
    names = (key[1] for key in run.process.slots if type(key) is tuple and key[0] == "attached")
    return [known for name in names if (known := exports.package(name))]


def _may_exist(run: Run, name: str) -> bool:
    return (
        OPEN in run.global_scope.slots
        or name in exports.standard_names()
        or name in words(TABLE, "supplied_names")
        or any(name in package.names for package in _attached(run))
    )


def _report_if_absent(run: Run, node: form.Name, *, is_function: bool) -> None:
    name, state = node.name, run.process.slots
    if run.is_surveying or "names" in run.handled or name in run.awaited or _may_exist(run, name):
        return
    candidates = run.codebase.shared(_definers).get(f"{name}()" if is_function else name, ())
    definers = [path for path in candidates if path not in run.files]
    # A package that we do not know may export any function, but hardly an object that the authors make.
    if _UNKNOWN_PACKAGE in state and (is_function or not definers):
        return
    package = exports.package_with(name) if is_function and not definers else None
    if _UNKNOWN_OBJECTS in state and not package:
        return
    # The table describes today's releases. An older one that a lock file asks for may have had the function.
    may_have_moved = is_function and not definers and bool(_attached(run)) and package not in exports.COMMON
    if may_have_moved and run.codebase.shared(_has_lock_file):
        return
    with run.setting(certain=run.certain and not may_have_moved):
        if definers:
            near = [path for path in definers if dirname(path) == dirname(run.start.path)]
            run.fault("defined-elsewhere", name, node, (near or definers)[0], "names")
        elif package:
            run.fault("not-loaded", name, node, package, "names")
        else:
            run.miss(node)
            return
    run.put(run.global_scope, name, None)  # Once is enough.


def _holds_a_package(codebase: Codebase) -> bool:
    return any(basename(path) == "NAMESPACE" for path in codebase.files)


def _has_lock_file(codebase: Codebase) -> bool:
    return any(path.endswith(("renv.lock", "packrat.lock")) for path in codebase.files)


def _definers(codebase: Codebase) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in sorted(codebase.files):
        is_own = path.lower().endswith(_SUFFIXES) and _LIBRARIES.isdisjoint(path.split("/"))
        if is_own and (code := codebase.code(path)):
            for name in {
                n for cell in code.cells if type(cell.parsed) is RParsed for n in cell.parsed.defines
            }:
                found[name].append(path)
    return found


def starts_with_unknown_names(run: Run, scope: Scope) -> bool:
    """Whether a tool runs other code first: that of a package, an app, a book or a profile."""
    files, path = run.codebase.files, scope.path or run.process.path

    def has(folder: str, name: str) -> bool:
        return f"{folder}/{name}".lstrip("/") in files

    folder = dirname(path)
    if basename(path).lower() in ("ui.r", "server.r", "app.r") or "testthat" in path.split("/"):
        return True
    if basename(folder) == "R" and any(has(dirname(folder), n) for n in ("NAMESPACE", "_targets.R", "app.R")):
        return True
    if not path.lower().endswith(".r") and any(has(folder, n) for n in ("_bookdown.yml", "_output.yml")):
        return True
    profiles = [f"{each}/.Rprofile".lstrip("/") for each in (folder, "") if has(each, ".Rprofile")]
    lines = [line.strip() for profile in profiles for line in (run.codebase.text(profile) or "").split("\n")]
    return any(line and not line.startswith("#") and "renv/activate" not in line for line in lines)
