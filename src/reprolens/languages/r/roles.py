"""The roles that only R's functions have."""

import re
from posixpath import basename, dirname

from msgspec.structs import replace

from reprolens.facts.code import ROOT, Access, Mention
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.flow import paths
from reprolens.flow.calls import SHARED_ROLES, invoke
from reprolens.flow.expressions import contains
from reprolens.flow.language import Invocation, Role, RoleHandler
from reprolens.flow.roles import broadcast, paths_given
from reprolens.flow.run import Run
from reprolens.flow.scripts import include
from reprolens.flow.values import (
    MAX_ITEMS,
    NULL,
    OPEN,
    UNBOUND,
    Foreign,
    Record,
    Value,
    as_text,
    bounded,
    each,
    items_of,
)
from reprolens.languages.projects import project_folder
from reprolens.languages.r import names, settings
from reprolens.languages.r.encoding import stops_at_line, stops_at_table
from reprolens.readers.literals import is_url, machine_path

HANDLERS = dict(settings.HANDLERS)
_MAY_SETTLE_ENCODING = {"encoding", "fileEncoding", "check.names", "col.names", "colClasses", "skip", OPEN}
_SCRIPT_PATTERN = re.compile(r"(?:\.?\*)?(?:\\\.|\[\.\]|\.)(?:[Rr]|\[[Rr]{2}\])\$?")
_KNIT_FOLDER = "the folder for later chunks"
_PACKAGE = re.compile(r"[A-Za-z][\w.]*")


def _role(handler: RoleHandler) -> RoleHandler:
    HANDLERS[handler.__name__.removeprefix("_")] = handler
    return handler


def _as(name: str, run: Run, call: Invocation, position: int | None = 0) -> Value:
    return SHARED_ROLES[name](run, replace(call, role=Role(name, position)))


# Packages


def _packages(call: Invocation) -> list[str | None]:
    """None for a name that is unknown."""
    given = [call.argument(call.role.position, "package", "packages", "char", default=NULL)]
    given += (
        call.arguments[1:]
        if call.name.rpartition(":")[2].startswith(("p_load", "shelf", "pkg_", "libraries", "packages"))
        else ()
    )
    given += [None] if OPEN in call.keywords else []
    texts = [as_text(item).rpartition("/")[2] for value in given if value is not NULL for item in each(value)]
    return [text if _PACKAGE.fullmatch(text) else None for text in texts]


@_role
def _attach(run: Run, call: Invocation) -> None:
    packages = _packages(call)
    if "installs" in call.role.options:
        run.add_command(
            Command(("install.packages", *(name or UNKNOWN for name in packages)), run.at(call.node))
        )
    for name in packages:
        names.attach(run, name)
        if name:
            # After `if (!require(x)) install.packages("x")`, library(x) is not optional.
            run.put(run.checked, name, UNBOUND)
            run.add_import(name, call.node)


@_role
def _require(run: Run, call: Invocation) -> None:
    """It answers FALSE for an absent package."""
    options = call.role.options
    is_optional = call.keywords.get(names.IS_OPTIONAL, "asks" in options)
    for name in _packages(call):
        if not options:
            names.attach(run, name)
        if name:
            run.add_import(name, call.node, guarded=is_optional)
            if is_optional:
                run.put(run.checked, name, True)


@_role
def _install(run: Run, call: Invocation) -> None:
    given = each(call.argument(0, "pkgs", "package", "repo", "pkg", "name", "url"))
    packages = [as_text(item).partition("@")[0].rstrip("/").removesuffix(".git") for item in given]
    version = call.argument(1 if "versioned" in call.role.options else None, "version")
    if isinstance(version, str) and version[:1].isdigit() and not call.name.endswith("::install"):
        packages = [f"{name}=={version}" for name in packages]
    run.add_command(Command(("install.packages", *packages), run.at(call.node)))
    if (
        call.name.endswith("install.packages")
        and len(call.arguments) > 2
        and "/" not in as_text(call.arguments[1])
    ):
        run.fault("bad-call", "install.packages", call.node, "takes its packages as one vector, c(...)")


@_role
def _command(run: Run, call: Invocation) -> None:
    run.add_command(Command((call.role.options["words"],), run.at(call.node)))


# Files


@_role
def _read_or_command(run: Run, call: Invocation) -> None:
    first, blank, _ = as_text(call.argument(0, "input")).partition(" ")
    if not (blank and first.isalpha()):
        _as("read", run, call)


@_role
def _read_table(run: Run, call: Invocation) -> None:
    """The option `sep` names the function's own separator."""
    _as("read", run, call)
    usual = {"comma": ",", "semicolon": ";", "tab": "\t"}.get(call.role.options.get("sep", ""), "")
    has_header = call.keywords.get("header", bool(usual)) is True
    if has_header and len(call.arguments) < 2 and _MAY_SETTLE_ENCODING.isdisjoint(call.keywords):
        separator = as_text(call.keywords.get("sep", usual))
        for found in filter(None, map(run.locate, paths_given(run, call))):
            is_text = found.lower().endswith((".csv", ".tsv", ".txt", ".dat"))
            if is_text and stops_at_table(run.codebase.listing, found, separator):
                run.fault("encoding", found, call.node, "data")


@_role
def _source_encoding(run: Run, call: Invocation) -> None:
    """The lowering calls this on the line of a string that is not ASCII. source() may name an encoding."""
    path = run.start.path
    is_main = path.lower().endswith(".r") and len(run.entered) < 2
    if is_main and stops_at_line(run.codebase.listing, path, call.node.line):
        run.fault("encoding", path, call.node, "code")


@_role
def _list_scripts(run: Run, call: Invocation) -> Value:
    """A listing of R scripts is known, since no run adds to them. Any other may hold what a run has made."""
    _as("list", run, call)
    given, pattern = call.argument(0, "path", default="."), call.argument(1, "pattern", "glob", default="")
    folder = run.locate(given)
    if folder is None or not isinstance(pattern, str) or call.keywords.get("recursive", False) is not False:
        return None
    found = sorted(basename(path) for path in run.codebase.files if dirname(path) == folder)
    if _SCRIPT_PATTERN.fullmatch(pattern):
        found = [name for name in found if name.lower().endswith(".r")]
    elif pattern or not all(name.lower().endswith(".r") for name in found):
        return None
    is_full = "full" in call.role.options or call.keywords.get("full.names") is True
    return tuple(f"{given}/{name}" if is_full else name for name in found[:MAX_ITEMS]) or None


@_role
def _load(run: Run, call: Invocation) -> None:
    _as("read", run, call)
    names.load_unknown_objects(run)


@_role
def _stan(run: Run, call: Invocation) -> None:
    _as("read", run, call)
    _as("draw", run, call)


@_role
def _write_text(run: Run, call: Invocation) -> None:
    """An unknown destination is nearly always a connection that is already open."""
    for path in paths_given(run, call):
        if path != UNKNOWN:
            run.access("write", path, call.node)


@_role
def _save_plot(run: Run, call: Invocation) -> None:
    folder = call.keywords.get("path", NULL)
    for name in each(call.argument(0, "filename", "file")):
        if isinstance(name, str | None):
            run.access(
                "write", as_text(name) if folder is NULL else f"{as_text(folder)}/{as_text(name)}", call.node
            )


@_role
def _connection(run: Run, call: Invocation) -> Value:
    """Without a mode, the function that is given the connection opens it."""
    if call.argument(1, "open", default=NULL) is NULL:
        return call.argument(0, "description")
    return _as("open", run, call)


@_role
def _decompress(run: Run, call: Invocation) -> None:
    for path in paths_given(run, call):
        run.access("unpack", paths.parent(path) or UNKNOWN, call.node)


@_role
def _move(run: Run, call: Invocation) -> Value:
    before = run.cwd
    if built := machine_path(as_text(call.argument(0, "dir"))):
        known = run.found.literals.machine_paths
        known += () if known else [Mention(built, run.at(call.node))]
    _as("chdir", run, call)
    return bounded(before)


@_role
def _knit_options(run: Run, call: Invocation) -> None:
    if "root.dir" in call.keywords:
        run.put(run.process, _KNIT_FOLDER, (as_text(call.keywords["root.dir"]), run.at(call.node)))


@_role
def _chunk_end(run: Run, call: Invocation) -> None:
    """knitr undoes a chunk's setwd(), and only now moves to a new `root.dir`."""
    run.return_to(as_text(call.argument(0)), run.at(call.node))
    if _KNIT_FOLDER in run.process.slots:
        folder, at = run.process.slots[_KNIT_FOLDER] or (None, None)
        run.add_access(Access("chdir", as_text(folder), at or run.at(call.node)))
        run.put(run.process, _KNIT_FOLDER, UNBOUND)


@_role
def _source(run: Run, call: Invocation) -> None:
    for path in paths_given(run, call) or [UNKNOWN]:
        if is_url(path):
            run.transfer(path, run.at(call.node))
        folder, found = run.cwd, run.locate(path)
        scope = run.scope if call.keywords.get("local") is True else None
        if found and ("moves" in call.role.options or call.keywords.get("chdir") is True):
            run.return_to(ROOT + (dirname(found) or "."), run.at(call.node))
            include(run, ROOT + found, call.node, scope)
            run.return_to(folder, run.at(call.node))
        else:
            include(run, path, call.node, scope)


@_role
def _source_folder(run: Run, call: Invocation) -> None:
    for given in each(call.argument(0, "files", "path", default="R")):
        found = run.locate(given)
        inside = (path for path in run.codebase.files if found and path.startswith(f"{found}/"))
        for path in sorted(ROOT + path for path in inside if path.lower().endswith(".r")) or [as_text(given)]:
            include(run, path, call.node)


@_role
def _pipeline(run: Run, call: Invocation) -> None:
    include(run, as_text(call.argument(None, "script", default="_targets.R")), call.node)


@_role
def _project(run: Run, call: Invocation) -> Value:
    return _as("join", run, replace(call, arguments=[project_folder(run), *call.arguments]))


# The session


@_role
def _ide(run: Run, call: Invocation) -> Value:
    """It fails outside RStudio. What follows is read as if it had worked."""
    run.fault("ide", call.name.rpartition(":")[2], call.node)
    own = ROOT + run.start.path
    answers = {"context": Record("named", slots={"path": own}), "file": own, "project": project_folder(run)}
    return answers.get(call.role.options.get("gives", ""))


@_role
def _unattended(run: Run, call: Invocation) -> bool:
    return False


@_role
def _quit(run: Run, call: Invocation) -> None:
    status = call.argument(1, "status", default=0)
    SHARED_ROLES["stop"](
        run, Invocation(call.name, call.node, [status], role=Role("stop", 0, {"status": ""}))
    )


@_role
def _variable(run: Run, call: Invocation) -> Value:
    name = call.argument(0, "x")
    return run.process.variables.slots.get(name) if isinstance(name, str) else None


# Names


@_role
def _define(run: Run, call: Invocation) -> None:
    run.effects += 1
    for name in each(call.argument(0, "x", "name")):
        if isinstance(name, str) and UNKNOWN not in name and not run.loops:
            run.put(run.global_scope, name, None)
            run.bind(name, None, call.node)
        else:
            names.load_unknown_objects(run)


@_role
def _defines_anything(run: Run, call: Invocation) -> None:
    run.effects += 1
    run.open_scope()


@_role
def _data_sets(run: Run, call: Invocation) -> None:
    """One data set may hold objects of other names, as `state` holds `state.abb`."""
    package = call.keywords.get("package")
    if isinstance(package, str) and _PACKAGE.fullmatch(package):
        run.add_import(package, call.node)
    names.load_unknown_objects(run)


@_role
def _defines_objects(run: Run, call: Invocation) -> None:
    names.load_unknown_objects(run)


@_role
def _clear(run: Run, call: Invocation) -> None:
    """rm(list = ls()), which also removes what an earlier script of the session has left."""
    scope = run.scope
    if run.certain and scope.parent is None:
        for name in [name for name in scope.slots if isinstance(name, str) and name[:1] != "."]:
            run.put(scope, name, None if name in scope.shared_names else UNBOUND)


@_role
def _exists(run: Run, call: Invocation) -> None:
    """Code that asks for a name is prepared for its absence."""
    name = call.argument(0, "x")
    if isinstance(name, str) and run.lookup(name) is UNBOUND:
        run.put(run.global_scope, name, None)


# Values


@_role
def _call(run: Run, call: Invocation) -> Value:
    function, given = call.argument(0, "what"), call.argument(1, "args")
    if isinstance(function, str):
        function = Foreign(function) if (own := run.lookup(function)) is UNBOUND else own
    arguments, keywords = (list(given), {}) if type(given) is tuple else ([], {OPEN: True})
    return invoke(run, function, Invocation(call.name, call.node, arguments, keywords))


@_role
def _vector(run: Run, call: Invocation) -> Value:
    items = SHARED_ROLES["vector"](run, call)
    return NULL if items == () else items


@_role
def _named_list(run: Run, call: Invocation) -> Value:
    if not call.keywords:
        is_flat = all(isinstance(item, str | int | None) for item in call.arguments)
        return tuple(call.arguments) if call.arguments and is_flat else None
    return Record("named", slots=dict(call.keywords))


@_role
def _paste(run: Run, call: Invocation) -> Value:
    if OPEN in call.keywords:
        return None
    separator = as_text(call.keywords.get("sep", " " if call.role.options else ""))
    if call.name.endswith("0") and "sep" in call.keywords:  # paste0 has no such parameter, and pastes it on.
        call.arguments.append(separator)
        separator = ""
    parts = [part for part in call.arguments if part is not NULL]
    pasted = broadcast(run, parts, lambda *row: bounded(separator.join(map(as_text, row))))
    collapse = call.keywords.get("collapse", NULL)
    return pasted if collapse is NULL else bounded(as_text(collapse).join(map(as_text, each(pasted))))


@_role
def _template(run: Run, call: Invocation) -> Value:
    pieces = re.split(r"\{([^{}]*)\}", "".join(map(as_text, call.arguments)))
    parts = [call.keywords.get(p) or run.lookup(p) if index % 2 else p for index, p in enumerate(pieces)]
    return _as("concatenate", run, replace(call, arguments=parts))


@_role
def _length(run: Run, call: Invocation) -> int | None:
    """An unknown item may stand for any number of them."""
    items = items_of(call.argument(0))
    return (
        len(items) if items and all(isinstance(item, str) and UNKNOWN not in item for item in items) else None
    )


@_role
def _positions(run: Run, call: Invocation) -> Value:
    return (count := _length(run, call)) and tuple(range(1, count + 1))


@_role
def _among(run: Run, call: Invocation) -> Value:
    return contains(run, each(call.argument(1)), call.argument(0))
