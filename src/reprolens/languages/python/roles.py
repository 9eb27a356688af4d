"""The roles that only Python has: for its own constructs, for imports and for calls into libraries."""

import re
import sys

from reprolens.facts.shell import UNKNOWN
from reprolens.flow import form
from reprolens.flow.calls import SHARED_ROLES, call_back, invoke
from reprolens.flow.control import perhaps
from reprolens.flow.language import Handlers, Invocation
from reprolens.flow.objects import class_member, release
from reprolens.flow.run import Run
from reprolens.flow.values import (
    NULL,
    OPEN,
    UNBOUND,
    Class,
    Foreign,
    Record,
    Scope,
    Value,
    as_text,
    each,
    items_of,
    pairs_of,
    truth,
)
from reprolens.knowledge.package_tables import providers
from reprolens.languages.python import (
    argument_parsers,
    command_line,
    containers,
    imports,
    objects,
    settings,
    text,
)
from reprolens.languages.python.magics import magic
from reprolens.languages.python.names import add_search_folder

HANDLERS = Handlers(magic=magic)
for part in (argument_parsers, command_line, containers, settings, text):
    HANDLERS.update(part.HANDLERS)
_ELSEWHERE = re.compile(r"sqlite|duckdb|^\0|[a-z]\.[a-z]{2,}(?:[:/ ]|$)")
_CHANGES_SETTINGS = re.compile(r"update|merge|set|load|overr|parse|add|resolve|open")


# What the lowering adds


@HANDLERS.add
def _main_guard(run: Run, call: Invocation) -> None:
    with run.setting(only_as_main=True):
        run.value(form.Block(call.node.line, call.nodes))


@HANDLERS.add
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


@HANDLERS.add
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


@HANDLERS.add
def _slice(run: Run, call: Invocation) -> Value:
    bounds = [None if bound is NULL else bound for bound in call.arguments]
    is_known = 0 < len(bounds) < 4 and all(type(bound) is int or bound is NULL for bound in call.arguments)
    return slice(*bounds) if is_known and bounds[2:] != [0] else None


# Calls of which little is known


@HANDLERS.add
def _harmless(run: Run, call: Invocation) -> None:
    """It touches no file."""
    for value in call.arguments:
        argument_parsers.lose_track(run, value)
    call_back(run, call)


@HANDLERS.add
def _unknown(run: Run, call: Invocation) -> None:
    for value in (*call.arguments, *call.keywords.values()):
        if type(value) is Record:
            argument_parsers.lose_track(run, value)
            if value.origin and call.name != "." and _CHANGES_SETTINGS.search(call.method.lower()):
                run.forget_all(value)
            elif (
                value.kind == "dict" and " in " in value.origin
            ):  # A table in the code may be there to be filled.
                run.put(value, OPEN, True)
    if "device" in call.keywords:
        _device(run, call)
    SHARED_ROLES["unknown"](run, call)


@HANDLERS.add
def _device(run: Run, call: Invocation) -> Value:
    """As in `model.to(device)`, which gives the model."""
    device = call.argument(0 if call.role.name == "device" else None, "device")
    device = "cuda" if call.name.endswith(".cuda") else device
    if isinstance(device, str) and device.startswith("cuda"):
        run.need("gpu", "cuda", run.at(call.node))
    return call.owner


@HANDLERS.add
def _thread(run: Run, call: Invocation) -> None:
    target, given = call.keywords.get("target"), items_of(call.keywords.get("args", ()))
    further = pairs_of(call.keywords["kwargs"]).copy() if "kwargs" in call.keywords else {}
    inner = Invocation(
        call.name, call.node, list(given or ()), further | ({} if given is not None else {OPEN: True})
    )
    perhaps(run, lambda: invoke(run, target, inner))


@HANDLERS.add
def _loads_variables(run: Run, call: Invocation) -> None:
    run.put(run.process.variables, OPEN, True)


@HANDLERS.add
def _draw(run: Run, call: Invocation) -> None:
    """With the option `loads`, it asks a data set for its items."""
    SHARED_ROLES["draw"](run, call)
    data = call.argument(0, "dataset") if "loads" in call.role.options else None
    if type(data) is Record and type(data.kind) is Class:
        method = class_member(data.kind, "__getitem__")
        if method is not UNBOUND:
            invoke(run, method, Invocation("__getitem__", call.node, [data, None], is_checked=False))


@HANDLERS.add
def _spawn(run: Run, call: Invocation) -> None:
    given = items_of(call.argument(1, "args", default=()))
    keywords = {OPEN: True} if given is None else {}
    invoke(run, call.argument(0, "fn"), Invocation(call.name, call.node, [None, *(given or ())], keywords))


@HANDLERS.add
def _may_stop(run: Run, call: Invocation) -> None:
    run.certain = False


@HANDLERS.add
def _reveals_names(run: Run, call: Invocation) -> None:
    run.effects += 1
    if call.name != "locals" or not run.in_function:
        run.open_scope()
    if call.name == "execfile":
        run.access("read", as_text(call.argument(0)), call.node)


@HANDLERS.add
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
    is_absent = not finder.exists(stem) if stem else top is not None or not _is_known(name)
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


@HANDLERS.add
def _search_path(run: Run, call: Invocation) -> None:
    for folder in each(call.argument(-1)):
        add_search_folder(run, run.absolute(as_text(folder)) or UNKNOWN, first=call.method == "insert")


@HANDLERS.add
def _chdir(run: Run, call: Invocation) -> None:
    SHARED_ROLES["chdir"](run, call)
    if run.code.is_notebook:  # It imports from its working folder.
        add_search_folder(run, run.cwd)


@HANDLERS.add
def _visit_folder(run: Run, call: Invocation) -> None:
    """A context manager that changes the folder, and changes it back at a point that we do not follow."""
    run.access("chdir", UNKNOWN, call.node)


@HANDLERS.add
def _server(run: Run, call: Invocation) -> None:
    """A database is missing unless the code names a public host, or SQLite."""
    given = [value for value in (*call.arguments, call.keywords.get("host", "")) if value != ""]
    is_local = all(isinstance(value, str) and not _ELSEWHERE.search(value) for value in given[:1])
    if is_local and OPEN not in call.keywords:
        run.fault("server", call.name, call.node)


@HANDLERS.add
def _extract(run: Run, call: Invocation) -> None:
    archive = pairs_of(call.owner).get("name")
    folder = call.argument(call.role.position, "path", default=".")
    run.access("unpack", as_text(folder), call.node, None if archive == UNKNOWN else archive)
