"""Attributes, items and classes: reading them, setting them, and noting those that nothing defines."""

from collections.abc import Iterator

from reprolens.flow import form
from reprolens.flow.run import EVALUATE, Run, evaluates
from reprolens.flow.values import (
    ITEMS,
    MAPPINGS,
    OPEN,
    UNBOUND,
    Class,
    Closure,
    Foreign,
    Record,
    Scope,
    Store,
    Value,
    is_exact,
    is_plain,
    items_of,
    new_list,
)

_MAX_BASES = 32


@evaluates(form.Member)
def _member(run: Run, node: form.Member, user: form.Node | None = None) -> Value:
    return attribute(run, EVALUATE[type(node.owner)](run, node.owner), node.name, user or node)


def attribute(run: Run, owner: Value, name: str, node: form.Node) -> Value:
    kind = type(owner)
    if owner is None:
        if name in run.language.watched:
            run.language.use(run, "." + name, node)
        return None
    if kind is Foreign:
        full = f"{owner.name}.{name}"
        run.library_names.add(full)
        return run.language.use(run, full, node) if name in run.language.watched else Foreign(full)
    if kind is Scope or (kind is Record and owner.kind != "dict"):
        value = owner.slots.get(name, UNBOUND)
        if value is not UNBOUND:
            return value
    own_class = owner if kind is Class else owner.kind if kind is Record else None
    if type(own_class) is Class and (value := class_member(own_class, name)) is not UNBOUND:
        is_stale = kind is Record and OPEN in owner.slots and type(value) is not Closure
        return None if is_stale else run.language.bound(run, value, owner, node)
    return run.language.member(run, owner, name, node)


def ancestors(kind: Class) -> list[Value]:
    """The class and its bases, in the order in which a member is looked for."""

    def upward(each: Value) -> Iterator[Value]:
        yield each
        for base in each.bases if type(each) is Class else ():
            yield from upward(base)

    if not kind.bases:
        return [kind]
    line = [each for each, _ in zip(upward(kind), range(_MAX_BASES), strict=False)]
    return [each for place, each in enumerate(line, 1) if type(each) is not Class or each not in line[place:]]


def class_member(kind: Class, name: str, after: Class | None = None) -> Value:
    """UNBOUND where it is absent, or where a base that we cannot see may define it first."""
    if after is None and name in kind.slots:
        return kind.slots[name]
    line = ancestors(kind)
    for each in line[line.index(after) + 1 :] if after in line else line:
        if type(each) is not Class:
            break
        if name in each.slots:
            return each.slots[name]
    return UNBOUND


def is_all_seen(kind: Class) -> bool:
    return all(type(each) is Class and not each.is_decorated for each in ancestors(kind))


def lacks(run: Run, record: Record, key: Value) -> bool:
    """Whether a key is surely absent."""
    if key in record.slots or OPEN in record.slots:
        return False
    return not (record.is_released and key in run.codebase.changed_members)


def report_absent(run: Run, record: Record, key: Value, node: form.Node) -> None:
    """For options and settings, whose keys all come from one place."""
    if record.origin and isinstance(key, str) and "keys" not in run.handled and lacks(run, record, key):
        run.fault("no-key" if record.kind in MAPPINGS else "no-option", key, node, record.origin, "keys")


def release(run: Run, value: Value) -> None:
    """The artifact's own code, which we do not follow here, may set in it whatever any code sets."""
    if type(value) is not Record:
        return
    for key in value.slots.keys() & run.codebase.changed_members:
        if value.slots[key] is not None:
            run.put(value, key, None)
    if not value.is_released:
        value.is_released = True
        for inner in list(value.slots.values()):
            release(run, inner)


@evaluates(form.Index)
def _index(run: Run, node: form.Index) -> Value:
    inner = node.owner
    owner = _member(run, inner, node) if type(inner) is form.Member else EVALUATE[type(inner)](run, inner)
    key = EVALUATE[type(node.key)](run, node.key)
    return None if owner is None else item(run, owner, key, node)


def item(run: Run, owner: Value, key: Value, node: form.Node) -> Value:
    if type(owner) is Record and owner.kind != "list":
        if type(owner.kind) is Class or not is_exact(key):
            return None
        key = key.lower() if owner.kind == "section" and isinstance(key, str) else key
        report_absent(run, owner, key, node)
        return owner.slots.get(key)
    items = owner if type(owner) is str and is_plain(owner) else items_of(owner)
    if items is not None and type(key) is slice:
        return new_list(items[key]) if type(owner) is Record else items[key]  # type: ignore[arg-type]
    if items is not None and type(key) is int:
        first = run.language.first_index
        if (0 if first else -len(items)) <= key - first < len(items):
            return owner if first and type(owner) is str and key == first else items[key - first]
        run.language.out_of_range(run, owner, key)
    return None


@evaluates(form.Assign)
def _assign(run: Run, node: form.Assign) -> Value:
    value, target = EVALUATE[type(node.value)](run, node.value), node.target
    if type(target) is form.Name:
        run.bind(target.name, value, node, is_outer=node.is_outer)
    else:
        assign(run, target, value, is_outer=node.is_outer)
    return value


def assign(run: Run, target: form.Node, value: Value, *, is_outer: bool = False) -> None:
    """UNBOUND as the value deletes the target."""
    match target:
        case form.Name(_, name):
            run.bind(name, value, target, is_outer=is_outer)
        case form.Vector(_, parts):
            items = items_of(value)
            if items is None or len(items) != len(parts) or form.Spread in map(type, parts):
                items = (None,) * len(parts)
            for part, each in zip(parts, items, strict=True):
                assign(run, part, each, is_outer=is_outer)
        case form.Spread(_, inner):
            assign(run, inner, None, is_outer=is_outer)
        case form.Member(_, inner, name):
            _set_part(run, inner, name, value, target)
        case form.Index(_, inner, key):
            _set_part(run, inner, run.value(key), value, target)


def _set_part(run: Run, holder: form.Node, key: Value, value: Value, target: form.Node) -> None:
    owner = _member(run, holder, target) if type(holder) is form.Member else run.value(holder)
    if isinstance(owner, Store):
        set_key(run, owner, key, value)
    elif type(owner) is Foreign:
        run.language.changed(run, owner.name, key, value, target)
    elif owner is not None and type(holder) is form.Name:  # A vector is a value, and is replaced as a whole.
        run.bind(holder.name, None, target)


def set_key(run: Run, owner: Store, key: Value, value: Value) -> None:
    if type(owner) is Record and owner.kind == "list":
        run.put(owner, ITEMS, None)
    elif is_exact(key) and not (key == "__dict__" or key == "__class__"):
        is_caseless = type(owner) is Record and owner.kind == "section" and isinstance(key, str)
        run.put(owner, key.lower() if is_caseless else key, value)
    elif type(owner) is Record:
        run.forget_all(owner)
    else:
        run.put(owner, OPEN, True)


@evaluates(form.Delete)
def _delete(run: Run, node: form.Delete) -> None:
    run.value(node.target)
    assign(run, node.target, UNBOUND if run.certain and not run.loops else None)


@evaluates(form.Class)
def _class(run: Run, node: form.Class) -> Class:
    for decorator in node.decorators:
        run.value(decorator)
    bases = [run.value(base) for base in node.bases]
    outer = run.scope
    body = run.scope = Scope(outer, outer.path, is_class=True)
    run.value(node.body)
    run.scope = outer
    kind = Class(node, bases, run.start.path, bool(node.decorators), slots=body.slots)
    for member in body.slots.values():
        if type(member) is Closure and member.owner is None and member.scope is outer:
            member.owner = kind
    return kind
