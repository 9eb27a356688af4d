"""The roles that only Python has: its builtins, and the methods of text, paths and containers."""

import posixpath
import re
import shlex
import sys
from collections.abc import Callable
from string import Formatter

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form, paths
from reprolens.flow.calls import SHARED_ROLES, call_back, invoke
from reprolens.flow.control import perhaps
from reprolens.flow.language import Invocation, RoleHandler
from reprolens.flow.objects import attribute, class_member, lacks, release, set_key
from reprolens.flow.run import Run
from reprolens.flow.text import formatted
from reprolens.flow.values import (
    ITEMS,
    MAX_ITEMS,
    NULL,
    OPEN,
    UNBOUND,
    Class,
    Foreign,
    PathText,
    Record,
    Scope,
    Store,
    Value,
    as_text,
    bounded,
    each,
    is_exact,
    is_plain,
    items_of,
    new_list,
    pairs_of,
    truth,
)
from reprolens.knowledge.package_tables import providers
from reprolens.languages.python import command_line, imports, objects, settings
from reprolens.languages.python.magics import magic
from reprolens.languages.python.names import add_search_folder

HANDLERS: dict[str, RoleHandler] = {"magic": magic, **command_line.HANDLERS, **settings.HANDLERS}
_ELSEWHERE = re.compile(r"sqlite|duckdb|^\0|[a-z]\.[a-z]{2,}(?:[:/ ]|$)")
_CHANGES_SETTINGS = re.compile(r"update|merge|set|load|overr|parse|add|resolve|open")
_TYPES = ("str", "int", "float", "bool")


def role(handler: RoleHandler) -> RoleHandler:
    """The function `_name` handles the role `name`."""
    HANDLERS[handler.__name__[1:]] = handler
    return handler


def _method(call: Invocation) -> str:
    return call.name.rpartition(".")[2]


# What the lowering adds


@role
def _main_guard(run: Run, call: Invocation) -> None:
    with run.setting(only_as_main=True):
        run.value(form.Block(call.node.line, call.nodes))


@role
def _broken_code(run: Run, call: Invocation) -> None:
    """Its imports hold, but any other name in it may be defined there, and it may make any file."""
    body, *names = call.nodes
    for statement in getattr(body, "statements", ()):
        inner = statement.statements if type(statement) is form.Block else [statement]
        if all(type(node) is form.Import for node in inner):
            run.value(statement)
    run.skip(body)
    for name in (getattr(node, "value", "") for node in names):
        if type(run.lookup(name)) not in (Foreign, Scope) and name not in run.language.roles:
            run.bind(name, None, call.node)
    run.access("touch", UNKNOWN, call.node)


@role
def _super_member(run: Run, call: Invocation) -> Value:
    function, owner = run.callers[-1] if run.callers and not run.is_surveying else (None, None)
    kind = owner.kind if type(owner) is Record else owner
    if not (function and function.owner and type(kind) is Class):
        return None
    found = class_member(kind, call.arguments[0], after=function.owner)
    if found is UNBOUND:
        release(run, owner)
        return None
    return objects.bound(run, found, owner, call.node)


@role
def _slice(run: Run, call: Invocation) -> Value:
    bounds = [None if bound is NULL else bound for bound in call.arguments]
    is_known = 0 < len(bounds) < 4 and all(type(bound) is int or bound is NULL for bound in call.arguments)
    return slice(*bounds) if is_known and bounds[2:] != [0] else None


# Calls of which little is known


@role
def _harmless(run: Run, call: Invocation) -> None:
    """It touches no file."""
    for value in call.arguments:
        command_line.lose_track(run, value)
    call_back(run, call)


@role
def _unknown(run: Run, call: Invocation) -> None:
    for value in (*call.arguments, *call.keywords.values()):
        if type(value) is Record:
            command_line.lose_track(run, value)
            if value.origin and call.name != "." and _CHANGES_SETTINGS.search(_method(call).lower()):
                run.forget_all(value)
            elif (
                value.kind == "dict" and " in " in value.origin
            ):  # A table in the code may be there to be filled.
                run.put(value, OPEN, True)
    if "device" in call.keywords:
        _device(run, call)
    SHARED_ROLES["unknown"](run, call)


@role
def _device(run: Run, call: Invocation) -> Value:
    """As in `model.to(device)`, which gives the model."""
    device = call.argument(0 if call.role.name == "device" else None, "device")
    device = "cuda" if call.name.endswith(".cuda") else device
    if isinstance(device, str) and device.startswith("cuda"):
        run.need("gpu", "cuda", run.at(call.node))
    return call.owner


@role
def _thread(run: Run, call: Invocation) -> None:
    target, given = call.keywords.get("target"), items_of(call.keywords.get("args", ()))
    further = pairs_of(call.keywords["kwargs"]).copy() if "kwargs" in call.keywords else {}
    inner = Invocation(
        call.name, call.node, list(given or ()), further | ({} if given is not None else {OPEN: True})
    )
    perhaps(run, lambda: invoke(run, target, inner))


@role
def _loads_variables(run: Run, call: Invocation) -> None:
    run.put(run.process.variables, OPEN, True)


@role
def _spawn(run: Run, call: Invocation) -> None:
    given = items_of(call.argument(1, "args", default=()))
    keywords = {OPEN: True} if given is None else {}
    invoke(run, call.argument(0, "fn"), Invocation(call.name, call.node, [None, *(given or ())], keywords))


@role
def _may_stop(run: Run, call: Invocation) -> None:
    run.certain = False


@role
def _reveals_names(run: Run, call: Invocation) -> None:
    run.effects += 1
    if call.name != "locals" or not run.in_function:
        run.open_scope()
    if call.name == "execfile":
        run.access("read", as_text(call.argument(0)), call.node)


@role
def _import_module(run: Run, call: Invocation) -> Value:
    name, package = call.argument(0, "name"), call.argument(1, "package", default="")
    if isinstance(name, str) and name[:1] == "." and name[1:2] != "." and call.name != "__import__":
        name = as_text(package) + name
    if not isinstance(name, str) or not all(part.isidentifier() for part in name.split(".")):
        return None
    stem, _ = imports.find(run, name, 0)
    finder, variable = imports.finder_of(run), "imported module"
    is_computed = not isinstance(next(iter(call.nodes), None), form.Constant)
    if is_computed and not run.is_trace:
        return None
    top = imports.find(run, name.partition(".")[0], 0)[0]
    is_absent = (
        not finder.exists(stem) if stem else top is not None or ("." in name[1:] and not _is_known(name))
    )
    if is_computed and is_absent:
        if "names" not in run.handled:
            run.fault("no-module", name, call.node, stem or "", "names")
        return None
    gives_top = call.name == "__import__" and not truth(call.argument(3, "fromlist", default=False))
    with run.setting(scope=Scope(run.scope, run.scope.path)):
        run.value(form.Import(call.node.line, name, aliases=() if gives_top else (variable,)))
        return run.lookup(name.partition(".")[0] if gives_top else variable)


def _is_known(module: str) -> bool:
    top = module.partition(".")[0]
    return top in sys.stdlib_module_names or bool(providers(top))


@role
def _search_path(run: Run, call: Invocation) -> None:
    for folder in each(call.argument(-1)):
        add_search_folder(run, run.absolute(as_text(folder)) or UNKNOWN, first=_method(call) == "insert")


@role
def _chdir(run: Run, call: Invocation) -> None:
    SHARED_ROLES["chdir"](run, call)
    if run.code.is_notebook:  # It imports from its working folder.
        add_search_folder(run, run.cwd)


@role
def _visit_folder(run: Run, call: Invocation) -> None:
    """A context manager that changes the folder, and changes it back at a point that we do not follow."""
    run.access("chdir", UNKNOWN, call.node)


@role
def _server(run: Run, call: Invocation) -> None:
    """A database is missing unless the code names a public host, or SQLite."""
    given = [value for value in (*call.arguments, call.keywords.get("host", "")) if value != ""]
    is_local = all(isinstance(value, str) and not _ELSEWHERE.search(value) for value in given[:1])
    if is_local and OPEN not in call.keywords:
        run.fault("server", call.name, call.node)


@role
def _extract(run: Run, call: Invocation) -> None:
    archive = pairs_of(call.owner).get("name")
    folder = call.argument(call.role.position, "path", default=".")
    run.access("unpack", as_text(folder), call.node, None if archive == UNKNOWN else archive)


# Text and numbers


@role
def _text(run: Run, call: Invocation) -> Value:
    return bounded(formatted(call.argument(0, default=""), as_text(call.argument(1, default=""))))


@role
def _number(run: Run, call: Invocation) -> Value:
    given = call.argument(0)
    if call.name == "bool":
        return truth(given)
    try:
        is_known = is_exact(given) and len(call.arguments) == 1 and len(str(given)) < 19
        return (int if call.name == "int" else float)(given) if is_known else None
    except ValueError, TypeError, OverflowError:
        return None


@role
def _pure_text(run: Run, call: Invocation) -> Value:
    text, *given = call.arguments
    if call.keywords or not is_plain(text) or not all(isinstance(each, str | int | tuple) for each in given):
        return text.rstrip("/") if _method(call) == "rstrip" and given == ["/"] else None
    if any(isinstance(each, str) and UNKNOWN in each for each in given) and _method(call) != "replace":
        return None
    try:
        result = (
            getattr(str(text), _method(call))(*given)
            if all(type(n) is not int or n < 99 for n in given)
            else None
        )
    except TypeError, ValueError, OverflowError:
        return None
    return bounded(result) if type(result) is str else tuple(result) if type(result) is list else result


@role
def _split_words(run: Run, call: Invocation) -> Value:
    try:
        return tuple(shlex.split(text)) if isinstance(text := call.argument(0), str) else None
    except ValueError:
        return None


@role
def _join_text(run: Run, call: Invocation) -> Value:
    items = items_of(call.argument(1))
    return None if items is None else bounded(call.arguments[0].join(map(as_text, items)))


@role
def _fill_text(run: Run, call: Invocation) -> Value:
    template, *given = call.arguments
    pieces, in_turn = [], iter(given)
    named = {str(number): value for number, value in enumerate(given)} | call.keywords
    try:
        for literal, field, spec, conversion in Formatter().parse(template):
            pieces.append(literal)
            if field is not None:
                name, _, member = field.partition(".")
                value = named.get(name) if name else next(in_turn, None)
                value = pairs_of(value).get(member) if member else value
                pieces.append(formatted(value, spec or "") if conversion in (None, "s") else UNKNOWN)
    except ValueError:
        return None
    return bounded("".join(pieces))


# Paths


def _as_path(text: str | None) -> PathText | None:
    return None if text is None else PathText(text)


_PATH_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "split": lambda path, *_: (paths.parent(path, ""), paths.base_name(path)),
    "splitext": lambda path, *_: None if UNKNOWN in posixpath.basename(path) else posixpath.splitext(path),
    "normpath": lambda path, *_: path.rstrip("/") if path.strip("/") else path,
    "expandvars": lambda path, *_: None if "$" in path or "%" in path else path,
    "with_suffix": lambda path, suffix=None, *_: PathText(posixpath.splitext(path)[0] + as_text(suffix)),
    "with_name": lambda path, name=None, *_: _as_path(paths.joined(paths.parent(path), name)),
}


@role
def _path_function(run: Run, call: Invocation) -> Value:
    path = call.argument(0)
    return _PATH_FUNCTIONS[_method(call)](str(path), *call.arguments[1:]) if isinstance(path, str) else None


@role
def _path(run: Run, call: Invocation) -> Value:
    """The option `from` is what the parts are joined to."""
    first = {"home": "~", "cwd": run.cwd}.get(call.role.options.get("from", ""), "")
    parts = [*call.arguments, *([None] if OPEN in call.keywords else [])]
    is_from_home = parts and as_text(parts[0]).startswith("~")
    return _as_path(paths.joined("" if is_from_home else first, *parts) if parts else bounded(first or "."))


@role
def _path_glob(run: Run, call: Invocation) -> None:
    middle = ["**"] if _method(call) == "rglob" else []
    pattern = paths.joined(call.arguments[0], *middle, call.argument(1, "pattern"))
    run.access("list", pattern or UNKNOWN, call.node, inferred=True)


# Containers and objects


@role
def _items(run: Run, call: Invocation) -> Value:
    items = items_of(call.argument(0, "iterable") if call.owner is None else call.owner)
    if call.name in ("sorted", "reversed", "set") and items:
        call_back(run, call)
        is_sortable = call.name != "reversed" and not call.keywords and {*map(type, items)} in ({str}, {int})
        items = tuple(sorted(set(items) if call.name == "set" else items)) if is_sortable else None
    return items if call.name == "tuple" else new_list(items)


@role
def _length(run: Run, call: Invocation) -> Value:
    given = call.argument(0)
    items = given if type(given) is str and is_plain(given) else items_of(given)
    return None if items is None else len(items)


@role
def _zip(run: Run, call: Invocation) -> Value:
    columns = [items_of(value) for value in call.arguments]
    return None if None in columns or OPEN in call.keywords else tuple(zip(*columns, strict=False))


@role
def _enumerate(run: Run, call: Invocation) -> Value:
    items, first = items_of(call.argument(0)), call.argument(1, "start", default=0)
    return items and tuple((first + n if type(first) is int else None, item) for n, item in enumerate(items))


@role
def _change_list(run: Run, call: Invocation) -> None:
    old, method = call.owner.slots.get(ITEMS), _method(call)
    more = (call.argument(0),) if method in ("append", "add") else items_of(call.argument(0))
    is_known = method in ("append", "extend", "add") and old and more and len(old + more) <= MAX_ITEMS
    if old is not None:
        run.put(call.owner, ITEMS, old + more if is_known else None)
    call_back(run, call)


@role
def _mapping(run: Run, call: Invocation) -> Value:
    """The option `kind` is that of the new record."""
    source = call.argument(0, default=UNBOUND) if call.owner is None else call.owner
    kind = call.role.options.get("kind") or getattr(source, "kind", None)
    if not isinstance(kind, str):
        return None
    if kind == "list":
        return new_list(items_of(source))
    slots = ({} if source is UNBOUND else pairs_of(source)) | call.keywords or {OPEN: True}
    made = Record(kind, getattr(source, "origin", ""), getattr(source, "is_released", False), slots=slots)
    is_deep = kind == "settings" or _method(call) == "deepcopy"
    return settings.copied(made, kind if kind == "settings" else None) if is_deep else made


@role
def _view(run: Run, call: Invocation) -> Value:
    keys, slots, method = items_of(call.owner), call.owner.slots, _method(call)
    if keys is None or method.endswith("keys"):
        return keys
    return tuple(slots.values() if method.endswith("values") else slots.items())


@role
def _get(run: Run, call: Invocation) -> Value:
    owner = run.process.variables if call.owner is None else call.owner
    key, method = call.argument(0, "key"), _method(call)
    # A launcher, a scheduler or the reader may set a variable for which the code has no default.
    default = call.argument(1, "default", default=None if owner.kind == "environment" else NULL)
    default = None if owner.kind == "environment" and not truth(default) else default
    value = (default if lacks(run, owner, key) else owner.slots.get(key)) if is_exact(key) else None
    if method == "setdefault":
        set_key(run, owner, key, value)
    elif method == "pop":
        set_key(run, owner, key, UNBOUND)
    return value


@role
def _update(run: Run, call: Invocation) -> None:
    more = (pairs_of(call.arguments[0]) if call.arguments else {}) | call.keywords
    if OPEN in more or _method(call) != "update":
        run.forget_all(call.owner)
    for key, value in more.items():
        run.put(call.owner, key, value)


@role
def _attributes(run: Run, call: Invocation) -> Value:
    if not call.arguments:
        run.open_scope()
    owner = call.argument(0)
    if type(owner) is Scope:
        run.put(owner, OPEN, True)
    return objects.attributes_of(owner) if type(owner) is Record and call.name == "vars" else None


@role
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


@role
def _setattr(run: Run, call: Invocation) -> None:
    if isinstance(owner := call.argument(0), Store):
        set_key(run, owner, call.argument(1), call.argument(2) if call.name == "setattr" else None)


@role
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
