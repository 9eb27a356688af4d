"""Python, with IPython's magics and marimo's cells."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from reprolens.flow import form
from reprolens.flow.language import Invocation, Language, Parsed, Role, RoleHandler, role_from
from reprolens.flow.values import Closure, Scope, Value
from reprolens.knowledge.vocabulary import table, words
from reprolens.model.location import Location
lazy from reprolens.flow.run import Run
lazy from reprolens.languages.python import (
    command_line,
    imports,
    lowering,
    names,
    objects,
    options,
    removed,
    roles,
)

_SPHINX_SETTING = re.compile(
    r"^(?:html_theme|master_doc|root_doc|extensions|templates_path) *=", re.MULTILINE
)
_PACKAGING = re.compile(r"setuptools|distutils|skbuild")
_READS = re.compile(
    r"(?i)_?(?:read|load|parse|open|import)|from_?(?:\w*file|csv|json|pdb|xml|yaml)|\w*read(?:er)?$"
)
_WRITES = re.compile(r"(?i)_?(?:save|write|export|dump|to_)|\w*(?:write|save)r?$")


class Python(Language):
    name = "python"
    table = "python"
    suffixes = (".py", ".pyw", ".ipy")
    names = ("python", "ipython", "pypy")
    checks_calls = True

    def parse(self, text: str, start: Location) -> Parsed:
        return lowering.parse(text, start)

    def accepts(self, path: str, text: str) -> bool:
        """Packaging and the configuration of the docs are no part of the research."""
        pattern = {"setup.py": _PACKAGING, "conf.py": _SPHINX_SETTING}.get(path.rpartition("/")[2].lower())
        return not (pattern and pattern.search(text))

    def handlers(self) -> Mapping[str, RoleHandler]:
        return roles.HANDLERS

    def role_keys(self, name: str) -> Iterable[str]:
        package, dot, _ = name.partition(".")
        last = name.rpartition(".")[2]
        if package in ("settings", "section"):
            return name, f"dict.{last}"
        return (name, f"{package}.*.{last}", f".{last}") if dot else (name,)

    def guess_role(self, name: str) -> Role | None:
        package, last = name.partition(".")[0], name.rpartition(".")[2]
        if package == name or package in words("python", "packages_with_listed_effects"):
            return None
        if last in words("python", "harmless_methods") or last.startswith(("set_", "assert", "add_")):
            return Role("harmless")
        action = "read" if _READS.match(last) else "write" if _WRITES.match(last) else "touch"
        return Role("unknown", 0, {"action": action})

    def begin(self, run: Run, scope: Scope, *, as_main: bool) -> None:
        imports.begin(run, scope)

    def unbound(self, run: Run, node: form.Name) -> Value:
        return names.unbound(run, node)

    def imported(self, run: Run, node: form.Import) -> None:
        imports.follow_import(run, node)

    def member(self, run: Run, owner: Value, name: str, node: form.Node) -> Value:
        return objects.member(run, owner, name, node)

    def bound(self, run: Run, member: Value, owner: Value, node: form.Node) -> Value:
        return objects.bound(run, member, owner, node)

    def out_of_range(self, run: Run, owner: Value, index: int) -> None:
        if owner is run.process.slots.get("sys.argv") and index > 0:
            line = options.own_line(run)
            line.refuse(run, "missing-flag", f"argument {index}", certain=bool(line.words))

    def use(self, run: Run, name: str, node: form.Node) -> Value:
        removed.note_use(run, name, node)
        return names.library_value(run, name, node)

    def changed(self, run: Run, name: str, key: Value, value: Value, node: form.Node) -> None:
        names.library_changed(run, name, key)

    def decorated(self, run: Run, function: Closure, call: Invocation) -> Invocation | None:
        return command_line.through_decorators(run, function, call)

    @cached_property
    def watched(self) -> set[str]:
        return set(names.last_parts())

    @cached_property
    def roles(self) -> dict[str, Role]:
        found: dict[str, Role] = {}
        for file in ("python", "python-randomness"):
            for key, listed in table(file)["roles"].items():
                found |= dict.fromkeys(_full_names(listed), role_from(key))
        return found


def _full_names(listed: str) -> Iterable[str]:
    """'a.: x y b.: z' stands for a.x, a.y and b.z."""
    prefix = ""
    for word in listed.split():
        if word[-1] == ":":
            prefix = word[:-1]
        else:
            yield prefix + word
