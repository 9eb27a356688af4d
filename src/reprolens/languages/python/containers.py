"""What the builtins and methods that work on lists, mappings and attributes do."""

from reprolens.flow.calls import call_back
from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.objects import attribute, lacks, set_key
from reprolens.flow.run import Run
from reprolens.flow.values import (
    ITEMS,
    MAX_ITEMS,
    NULL,
    OPEN,
    UNBOUND,
    Record,
    Scope,
    Store,
    Value,
    each,
    is_exact,
    is_plain,
    items_of,
    new_list,
    pairs_of,
    truth,
)
from reprolens.languages.python import objects, settings

HANDLERS = Handlers()
_TYPES = ("str", "int", "float", "bool")


@HANDLERS.add
def _items(run: Run, call: Invocation) -> Value:
    items = items_of(call.argument(0, "iterable") if call.owner is None else call.owner)
    if call.name in ("sorted", "reversed", "set") and items:
        call_back(run, call)
        is_sortable = call.name != "reversed" and not call.keywords and {*map(type, items)} in ({str}, {int})
        items = tuple(sorted(set(items) if call.name == "set" else items)) if is_sortable else None
    return items if call.name == "tuple" else new_list(items)


@HANDLERS.add
def _length(run: Run, call: Invocation) -> Value:
    given = call.argument(0)
    items = given if type(given) is str and is_plain(given) else items_of(given)
    return None if items is None else len(items)


@HANDLERS.add
def _zip(run: Run, call: Invocation) -> Value:
    columns = [items_of(value) for value in call.arguments]
    return None if None in columns or OPEN in call.keywords else tuple(zip(*columns, strict=False))


@HANDLERS.add
def _enumerate(run: Run, call: Invocation) -> Value:
    items, first = items_of(call.argument(0)), call.argument(1, "start", default=0)
    return items and tuple((first + n if type(first) is int else None, item) for n, item in enumerate(items))


@HANDLERS.add
def _change_list(run: Run, call: Invocation) -> None:
    old, method = call.owner.slots.get(ITEMS), call.method
    more = (call.argument(0),) if method in ("append", "add") else items_of(call.argument(0))
    is_known = method in ("append", "extend", "add") and old and more and len(old + more) <= MAX_ITEMS
    if old is not None:
        run.put(call.owner, ITEMS, old + more if is_known else None)
    call_back(run, call)


@HANDLERS.add
def _mapping(run: Run, call: Invocation) -> Value:
    """The option `kind` is that of the new record."""
    source = call.argument(0, default=UNBOUND) if call.owner is None else call.owner
    kind = call.role.options.get("kind") or getattr(source, "kind", None)
    if not isinstance(kind, str):
        return None
    if kind == "list":
        return new_list(items_of(source))
    slots = ({} if source is UNBOUND else pairs_of(source)) | call.keywords or {OPEN: True}
    made = Record(
        kind, getattr(source, "origin", call.origin), getattr(source, "is_released", False), slots=slots
    )
    is_deep = kind == "settings" or call.method == "deepcopy"
    return settings.copied(made, kind if kind == "settings" else None) if is_deep else made


@HANDLERS.add
def _view(run: Run, call: Invocation) -> Value:
    keys, slots, method = items_of(call.owner), call.owner.slots, call.method
    if keys is None or method.endswith("keys"):
        return keys
    return tuple(slots.values() if method.endswith("values") else slots.items())


@HANDLERS.add
def _get(run: Run, call: Invocation) -> Value:
    owner = run.process.variables if call.owner is None else call.owner
    key, method = call.argument(0, "key"), call.method
    # A launcher, a scheduler or the reader may set a variable for which the code has no default.
    default = call.argument(1, "default", default=None if owner.kind == "environment" else NULL)
    default = None if owner.kind == "environment" and not truth(default) else default
    value = (default if lacks(run, owner, key) else owner.slots.get(key)) if is_exact(key) else None
    if method == "setdefault":
        set_key(run, owner, key, value)
    elif method == "pop":
        set_key(run, owner, key, UNBOUND)
    return value


@HANDLERS.add
def _update(run: Run, call: Invocation) -> None:
    more = (pairs_of(call.arguments[0]) if call.arguments else {}) | call.keywords
    if OPEN in more or call.method != "update":
        run.forget_all(call.owner)
    for key, value in more.items():
        run.put(call.owner, key, value)


@HANDLERS.add
def _attributes(run: Run, call: Invocation) -> Value:
    if not call.arguments:
        run.open_scope()
    owner = call.argument(0)
    if type(owner) is Scope:
        run.put(owner, OPEN, True)
    return objects.attributes_of(owner) if type(owner) is Record and call.name == "vars" else None


@HANDLERS.add
def _getattr(run: Run, call: Invocation) -> Value:
    """Also hasattr."""
    owner, name, is_asking = call.argument(0), call.argument(1), call.name == "hasattr"
    if not (isinstance(name, str) and is_plain(name) and name):
        return None
    if not is_asking and len(call.arguments) == 2:
        return attribute(run, owner, name, call.node)
    if type(owner) is not Record or owner.kind not in ("settings", "argparse.Namespace"):
        return None
    if lacks(run, owner, name):
        return False if is_asking else call.arguments[2]
    value = owner.slots.get(name)
    return value is not None or None if is_asking else value


@HANDLERS.add
def _setattr(run: Run, call: Invocation) -> None:
    if isinstance(owner := call.argument(0), Store):
        set_key(run, owner, call.argument(1), call.argument(2) if call.name == "setattr" else None)


@HANDLERS.add
def _isinstance(run: Run, call: Invocation) -> Value:
    value, names = call.argument(0), [getattr(kind, "name", None) for kind in each(call.argument(1))]
    if type(value) is Record and value.kind in ("list", "dict"):
        actual = [value.kind]
    elif type(value) in (str, int, float, bool) or value is NULL:
        actual = [type(value).__name__, *(["int"] if type(value) is bool else [])]
    else:
        return None
    # A tuple or a set may be kept as a list.
    is_plain_type = all(
        name in (*_TYPES, "dict") or (name in ("list", "tuple") and actual != ["list"]) for name in names
    )
    return True if set(actual) & set(names) and actual != ["list"] else False if is_plain_type else None
