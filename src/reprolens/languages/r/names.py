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
_SUFFIXES = (".r", ".rmd", ".qmd")


class MaskedName(form.Name):
    """A name that may be a column of a data frame, or may never be evaluated."""


class FunctionName(form.Name):
    """The name of a called function, which must exist."""


class PackageName(form.Name):
    """Such as `readr::read_csv`."""


class RParsed(Parsed):
    defines: frozenset[str] = frozenset()
    """The variables that it sets outside functions."""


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
    for each in exports.with_attached(name) if name else ("",):
        run.put(run.process, ("attached", each) if exports.package(each) else _UNKNOWN_PACKAGE, True)


def _attached(run: Run) -> list[exports.Package]:
    names = (key[1] for key in run.process.slots if type(key) is tuple and key[0] == "attached")
    return [known for name in names if (known := exports.package(name))]


def _report_if_absent(run: Run, node: form.Name, *, is_function: bool) -> None:
    name, scope = node.name, run.global_scope
    if run.is_surveying or OPEN in scope.slots or "names" in run.handled or name in exports.standard_names():
        return
    if (
        name in run.awaited
        or name in words(TABLE, "supplied_names")
        or name in words(TABLE, "platform_functions")
    ):
        return
    if any(name in package.names for package in _attached(run)):
        return
    definers = [path for path in run.codebase.shared(_definers).get(name, ()) if path not in run.files]
    # A package that we do not know may export any function, but hardly an object that the authors make.
    if _UNKNOWN_PACKAGE in run.process.slots and (is_function or not definers):
        return
    if definers:
        near = [path for path in definers if dirname(path) == dirname(run.start.path)]
        run.fault("defined-elsewhere", name, node, (near or definers)[0], "names")
    elif is_function and (package := exports.package_with(name)):
        run.fault("not-loaded", name, node, package, "names")
    else:
        run.miss(node)
        return
    run.put(scope, name, None)  # Once is enough.


def _definers(codebase: Codebase) -> dict[str, list[str]]:
    found = defaultdict(list)
    for path in sorted(codebase.files):
        if path.lower().endswith(_SUFFIXES) and (code := codebase.code(path)):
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
