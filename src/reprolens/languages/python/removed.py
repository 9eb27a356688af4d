"""Notes the uses of library names that some release has removed."""

from functools import cache
from itertools import accumulate
from string import digits

from reprolens.facts.code import Usage
from reprolens.flow import form
from reprolens.flow.run import Run
from reprolens.knowledge.removed_apis import removals_in


@cache
def _keys_by_last_part(package: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key in removals_in(package):
        found.setdefault(_subject(key).replace(":", ".").rpartition(".")[2], []).append(key)
    return found


def _subject(key: str) -> str:
    return key.partition("(")[0].removesuffix("[")


def _is_judged(run: Run) -> bool:
    return run.is_trace or run.start.path == run.own_path


def note_import(run: Run, node: form.Import) -> None:
    module, package = node.module, node.module.partition(".")[0]
    if not _is_judged(run) or not removals_in(package):
        return
    packages = run.process.slots.setdefault("libraries with removals", {})
    if package not in packages:
        packages[package] = None
        run.language.watched.update(_keys_by_last_part(package))
    names = [*accumulate(module.split("."), "{}.{}".format), *(f"{module}.{name}" for name in node.names)]
    if key := next(filter(removals_in(package).__contains__, names), None):
        # Later uses add nothing, and an optional import shows that the code is prepared for the absence.
        run.process.slots["removed", key] = True
        _note(run, key, node)


def note_use(run: Run, name: str, node: form.Node) -> None:
    """`name` is in full, or '.name' for an attribute of an unknown object. `node` may call or index it."""
    if not _is_judged(run) or type(node) is form.Import:
        return
    package, last = name.partition(".")[0], name.rpartition(".")[2]
    for library in (package,) if package else run.process.slots.get("libraries with removals", ()):
        forms = (name, f"{package}.*.{last}") if package else (f"{library}:{last}",)
        for key in _keys_by_last_part(library).get(last, ()):
            is_named = _subject(key) in forms and (package or not _is_of_self(node))
            if is_named and ("removed", key) not in run.process.slots and _has_form(key, node):
                _note(run, key, node)


def _is_of_self(node: form.Node) -> bool:
    member = (
        node.callee if isinstance(node, form.Call) else node.owner if isinstance(node, form.Index) else node
    )
    return not isinstance(member, form.Member) or getattr(member.owner, "name", "") == "self"


def _has_form(key: str, node: form.Node) -> bool:
    if not key.endswith(")"):
        return not key.endswith("[") or isinstance(node, form.Index)
    if not isinstance(node, form.Call):
        return False
    keyword, _, value = key[key.index("(") + 1 : -1].partition("=")
    given = next(iter(node.arguments), None) if keyword == "0" else dict(node.keywords).get(keyword)
    if not value:
        return given is not None or not keyword
    return isinstance(given, form.Constant) and str(given.value).lstrip(digits) == value


def _note(run: Run, key: str, node: form.Node) -> None:
    if "names" not in run.handled and run.is_trace:
        run.record(Usage(key, run.at(node), certain=run.certain))
    elif "names" not in run.handled:
        run.found.usages.append(Usage(key, run.at(node), run.in_function))
