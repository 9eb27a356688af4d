"""The attributes of Python's objects: text, paths, containers, modules and the artifact's own classes."""

import posixpath

from reprolens.flow import form, paths
from reprolens.flow.calls import invoke
from reprolens.flow.language import Invocation
from reprolens.flow.objects import class_member, is_all_seen, lacks, report_absent
from reprolens.flow.run import Run
from reprolens.flow.values import (
    OPEN,
    UNBOUND,
    Class,
    Closure,
    Foreign,
    Method,
    PathText,
    Record,
    Scope,
    Value,
)
from reprolens.knowledge.vocabulary import table
from reprolens.languages.python.imports import module_member

_MAX_PARENTS = 8


def member(run: Run, owner: Value, name: str, node: form.Node) -> Value:
    if type(owner) is PathText and name in ("parent", "parents", "name", "stem", "suffix"):
        return _path_part(owner, name)
    if isinstance(owner, str):
        return Method(Foreign(("pathlib.Path." if type(owner) is PathText else "str.") + name), owner)
    if type(owner) is Scope:
        return module_member(run, owner, name, node)
    if type(owner) is Closure and name in ("command", "group"):
        return Method(Foreign("click.command"), owner)
    if type(owner) is not Record:
        return None
    if name == "__dict__":
        return attributes_of(owner)
    if type(owner.kind) is Class:
        return _own_member(run, owner, owner.kind, name, node)
    full = f"{owner.kind}.{name}"
    if owner.kind == "list" or any(key in run.language.roles for key in (*run.language.role_keys(full),)[:2]):
        return Method(Foreign(full), owner)
    if owner.kind == "argparse.ArgumentParser" and name == "_action_groups":
        return owner  # Scripts take a group from it, and put that back, to order their help.
    if owner.kind == "argparse.ArgumentParser":
        run.put(owner, OPEN, True)  # Its other inner parts are another way to add options.
    if owner.kind in ("settings", "argparse.Namespace") and name[0] != "_" and name not in ("pretty", "dump"):
        report_absent(run, owner, name, node)
    return None


def attributes_of(owner: Record) -> Record:
    """As `vars` gives them: changing one changes the object."""
    is_whole = not isinstance(owner.kind, Class) or is_all_seen(owner.kind)
    if not is_whole:
        owner.slots[OPEN] = True
    return Record("dict", owner.origin, owner.is_released, slots=owner.slots, born=owner.born)


def _own_member(run: Run, owner: Record, kind: Class, name: str, node: form.Node) -> Value:
    if name == "__call__":
        methods = (class_member(kind, each) for each in table("python")["call_methods"].split())
        return next((bound(run, method, owner, node) for method in methods if method is not UNBOUND), None)
    if name == "__class__":
        return kind
    is_dynamic = any(
        class_member(kind, hook) is not UNBOUND for hook in ("__getattr__", "__new__", "__setattr__")
    )
    may_be_set = owner.is_released or name[0] == "_" or name in run.codebase.changed_members
    is_judged = run.certain and not (is_dynamic or may_be_set or "keys" in run.handled)
    if is_judged and is_all_seen(kind) and lacks(run, owner, name):
        run.fault("no-attribute", name, node, f"The class {kind.node.name}", "keys")
    return None


def bound(run: Run, member: Value, owner: Value, node: form.Node) -> Value:
    if type(member) is not Closure:
        return member
    marks = [mark.name.rpartition(".")[2] if type(mark) is Foreign else "" for mark in member.decorators]
    if "classmethod" in marks:
        return Method(member, owner if type(owner) is Class else owner.kind)
    if "staticmethod" in marks or type(owner) is Class:
        return member
    if "property" in marks or "cached_property" in marks:
        return invoke(run, member, Invocation(member.node.name, node, [owner]))
    # Any other decorator may make a property too.
    return Method(member, owner) if not marks or member.node.parameters[1:] or all(marks) else None


def _path_part(path: PathText, name: str) -> Value:
    parents: list[str] = [path]
    while len(parents) <= _MAX_PARENTS and (above := paths.parent(parents[-1].rstrip("/") or parents[-1])):
        parents.append(PathText(above))
        if name == "parent":
            return parents[1]
    if name.startswith("parent"):
        return tuple(parents[1:]) or None
    file = paths.base_name(path.rstrip("/"))
    return file and dict(zip(("stem", "suffix"), posixpath.splitext(file), strict=True)).get(name, file)
