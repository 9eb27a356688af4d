"""Names that the artifact does not define: builtins, those of star imports, and libraries' values."""

import re
from functools import cache

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.run import Run
from reprolens.flow.values import OPEN, Foreign, Record, Value, new_list
from reprolens.knowledge.vocabulary import table, words

STARRED = object()
"""As a key of a module's scope: the libraries from which it imports everything."""
_IPYTHON_HISTORY = re.compile(r"_+(?:i+|i?\d+|[iod]h)?")


@cache
def _builtins() -> dict[str, Foreign]:
    return {name: Foreign(name) for name in words("python", "builtins")}


def unbound(run: Run, node: form.Name) -> Value:
    name, scope = node.name, run.global_scope
    starred = scope.slots.get(STARRED) or ()
    if builtin := _builtins().get(name):
        return builtin
    for module in filter(None, starred):
        lists = table("python")["known_star_imports"].get(module, "").split()
        full = f"{module}.{name}"
        if full in run.language.roles or any(name in words("python-star-imports", each) for each in lists):
            return library_value(run, full, node)
    is_interactive = not run.start.path.endswith(".py") or "ipython" in run.code.cells[0].text[:30]
    is_given = (is_interactive and name in words("python", "ipython_names")) or _IPYTHON_HISTORY.fullmatch(
        name
    )
    # The chunks of a document in several languages share names.
    if not is_given and "any name may be built in" not in run.process.slots and not run.code.is_mixed:
        run.miss(node)
    if OPEN in scope.slots:
        run.library_names.add(name := f"*.{name}")
    return Foreign(name)


@cache
def last_parts() -> frozenset[str]:
    known = table("python")
    names = (*known["constants"], *words("python", "gpu_signs"), "argv", "environ", "FLAGS")
    return frozenset(name.rpartition(".")[2] for name in names)


def library_value(run: Run, name: str, node: form.Node) -> Value:
    if name.rpartition(".")[2] in words("python", "gpu_signs"):
        run.hint_gpu(name, run.at(node))
    if name in ("os.environ", "os.sys.environ"):
        return run.process.variables
    if name == "sys.argv":
        run.found.options = run.found.options or run.at(node)
        return argv(run)
    if name.endswith("flags.FLAGS"):
        run.found.options = run.found.options or run.at(node)
        return flag_values(run)
    return table("python")["constants"].get(name, Foreign(name))


def argv(run: Run) -> Record:
    given = run.process.arguments
    made = new_list(None if given is None or any(map(may_split, given)) else (UNKNOWN, *given))
    made.born = run.process.born
    kept: Record = run.process.slots.setdefault("sys.argv", made)
    return kept


def may_split(word: str) -> bool:
    """An unknown word may stand for none, or for several."""
    return word == UNKNOWN


def flag_values(run: Run) -> Record:
    """Abseil's FLAGS, to which any library may add."""
    made = Record("absl.FlagValues", slots={OPEN: True}, born=run.process.born)
    kept: Record = run.process.slots.setdefault("FLAGS", made)
    return kept


def library_changed(run: Run, name: str, key: Value) -> None:
    if (name, key) == ("sys", "path") or name == "sys.path":
        add_search_folder(run, UNKNOWN)
    elif (name, key) == ("sys", "argv"):
        run.forget_all(argv(run))
    elif name in ("builtins", "__builtin__", "__builtins__"):
        run.put(run.process, "any name may be built in", True)


def add_search_folder(run: Run, folder: str, *, first: bool = False) -> None:
    folders = run.process.search_path
    folder = folder if len(folders) < 100 else UNKNOWN
    run.effects += 1
    if folder not in folders and not run.is_surveying:
        folders.insert(0 if first and run.is_trace else len(folders), folder)
