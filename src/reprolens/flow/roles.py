"""The roles that library functions have in every language: on files, programs and the run itself."""

import re
from collections.abc import Callable, Iterator, Sequence
from posixpath import basename

from reprolens.facts.code import Action, Mention
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.calls import SHARED_ROLES, call_back, invoke
from reprolens.flow.control import loop, stop
from reprolens.flow.language import Invocation, RoleHandler
from reprolens.flow.objects import release
from reprolens.flow.run import Run
from reprolens.flow.scripts import include, run_text
from reprolens.flow.values import (
    NULL,
    OPEN,
    UNBOUND,
    Foreign,
    PathText,
    Presence,
    Record,
    Value,
    as_text,
    each,
    items_of,
    truth,
)
from reprolens.readers.literals import is_url

_FILE_NAME = re.compile(r"[^\n<>|*?{}]*[^\n<>|*?{} ]\.[A-Za-z][A-Za-z\d]{0,7}")
_WRITING_MODES = ("w", "wb", "a", "wt", "w+")
_PLAIN_WORD = re.compile(r"[^\s'\"\\$`|&;<>(){}#]+")


def role(*names: str) -> Callable[[RoleHandler], RoleHandler]:
    def register(handler: RoleHandler) -> RoleHandler:
        SHARED_ROLES.update(dict.fromkeys(names, handler))
        return handler

    return register


def applies(run: Run, call: Invocation) -> bool:
    """The option `needs` names the package without which a method of this name is something else."""
    package = call.role.options.get("needs")
    return not package or any(name.partition(".")[0] == package for name in run.process.imports)


def broadcast(run: Run, values: Sequence[Value], build: Callable[..., Value]) -> Value:
    """Apply `build` to the values, or in a vectorised language to each row of them. Short ones repeat."""
    if not run.language.is_vectorised:
        return build(*values)
    columns = [each(value) for value in values]

    def rows() -> Iterator[list[Value]]:
        for index in range(max(map(len, columns), default=1)):
            yield [column[index % len(column)] for column in columns if column]

    results = tuple(build(*row) for row in rows())
    return results[0] if len(results) == 1 else results


# Files


def paths_given(run: Run, call: Invocation) -> list[str]:
    """Those at the role's position, with its `suffix` where they have none. An open file is no path."""
    given = call.argument(call.role.position, *run.language.path_keywords, default=UNBOUND)
    found = []
    for value in each(given) if run.language.is_vectorised else (given,):
        if isinstance(value, str):
            found.append(_with_suffix(run, value, call.role.options.get("suffix")))
        elif value is None:
            found.append(UNKNOWN)
    return found


def _with_suffix(run: Run, path: str, suffixes: str | None) -> str:
    if not suffixes or "." in basename(path) or path.endswith(UNKNOWN):
        return path
    choices = [path + suffix for suffix in suffixes.split(",")]
    return next(filter(run.locate, choices), choices[0])


def opened(path: str) -> Record:
    """An open file, or what has been read from it."""
    return Record("file", slots={"name": path, OPEN: True})


@role("read", "write", "touch", "list", "remove", "run", "chdir")
def _access(run: Run, call: Invocation) -> Value:
    options, given = call.role.options, paths_given(run, call)
    action: Action = call.role.name  # type: ignore[assignment]
    for path in given:
        path = path.replace("*", UNKNOWN) if "pattern" in options else path
        if "backup_url" in call.keywords:
            run.access("download", path, call.node, as_text(call.keywords["backup_url"]))
        if path != UNKNOWN or action != "touch":
            run.access(action, path, call.node, inferred="inferred" in options)
    return opened(given[0]) if "contents" in options and given else None


@role("mkdir")
def _mkdir(run: Run, call: Invocation) -> None:
    keyword = call.role.options.get("parents")
    parents = not keyword or truth(call.argument(None, keyword, default=False)) is not False
    for path in paths_given(run, call):
        run.access("mkdir", path, call.node, parents=parents)


@role("include")
def _include(run: Run, call: Invocation) -> None:
    for path in paths_given(run, call):
        include(run, path, call.node)


@role("open")
def _open(run: Run, call: Invocation) -> Value:
    """With the option `varies`, the default mode depends on the library's version."""
    mode = call.argument((call.role.position or 0) + 1, "mode", "open", default="r")
    is_vague = "varies" in call.role.options and len(call.arguments) < 2 and "mode" not in call.keywords
    action: Action = "touch"
    if isinstance(mode, str) and mode[:1] != UNKNOWN:
        action = "write" if set(mode.partition(":")[0]) & set("wax") else "read"
    given = paths_given(run, call)
    for path in given:
        run.effects += 1
        if path != UNKNOWN or action == "write":
            run.access(action, path, call.node, inferred=is_vague)
    return opened(given[0] if given else UNKNOWN)


@role("check")
def _check(run: Run, call: Invocation) -> Value:
    given = paths_given(run, call)
    for path in given or (UNKNOWN,):
        run.check(path)
    return Presence(given[0]) if len(given) == 1 else None


@role("copy")
def _copy(run: Run, call: Invocation) -> None:
    for path in each(call.argument(0, "src", "from")):
        run.access("read", as_text(path), call.node, inferred="inferred" in call.role.options)
    for path in each(call.argument(1, "dst", "to", "target")):
        is_file = "." in basename(as_text(path)).strip(".") and "tree" not in call.name
        run.access("write" if is_file else "touch", as_text(path), call.node)


@role("unpack")
def _unpack(run: Run, call: Invocation) -> None:
    """The role's position is that of the folder."""
    archive = as_text(call.argument(0, "zipfile", "tarfile", "filename"))
    folder = as_text(call.argument(call.role.position or None, "exdir", "extract_dir", default="."))
    if is_url(archive):
        run.transfer(archive, run.at(call.node), is_saved=True)
    run.access("unpack", folder, call.node, None if is_url(archive) or archive == UNKNOWN else archive)


@role("request")
def _request(run: Run, call: Invocation) -> None:
    """With the option `only_urls`, the argument may as well be a path or data."""
    for address in map(as_text, each(call.argument(call.role.position, "url"))):
        if is_url(address) or "only_urls" not in call.role.options:
            run.transfer(address if is_url(address) else call.name, run.at(call.node))


@role("download")
def _download(run: Run, call: Invocation) -> None:
    """The role's position is that of the address, and the other of the first two is the file."""
    position = call.role.position or 0
    addresses = [as_text(address) for address in each(call.argument(position, "url"))] or [UNKNOWN]
    keywords = ("destfile", "filename", "out", "output", "path", "local_dir")
    targets = call.argument(0 if "url" in call.keywords else 1 - position, *keywords, default=NULL)
    for address in addresses:
        run.transfer(address if is_url(address) else call.name, run.at(call.node), is_saved=True)
    name = basename(addresses[0].partition("?")[0]) if "keeps_name" in call.role.options else UNKNOWN
    for target in each(targets):
        run.access("download", name if target is NULL else as_text(target), call.node, addresses[0])


@role("fetch")
def _fetch(run: Run, call: Invocation) -> None:
    """It downloads a data set. The option `if` names a keyword that must ask for that."""
    is_asked = "if" not in call.role.options or call.keywords.get(call.role.options["if"]) is True
    if is_asked and applies(run, call):
        run.found.downloads.append(Mention(call.name, run.at(call.node)))
        run.need("network", call.name, run.at(call.node))
        if "anywhere" in call.role.options:
            run.access("download", UNKNOWN, call.node, call.name)
    _unknown(run, call)


@role("unknown")
def _unknown(run: Run, call: Invocation) -> None:
    """A path that is handed to an unknown function may be read there, or made.

    The option `action` is what the function's name suggests.
    """
    values = (*call.arguments, *call.keywords.values())
    action: Action = call.role.options.get("action", "touch")  # type: ignore[assignment]
    is_first = not any(isinstance(value, str) and "://" in value for value in call.keywords.values())
    for value in values:
        if isinstance(value, str) and len(value) < 400:
            is_file = "." in value and _FILE_NAME.fullmatch(value)
            if is_file or "/" in value or type(value) is PathText or (action == "write" and is_first):
                modes = (*call.arguments[1:], call.keywords.get("mode"))
                is_sure = is_file and is_first and not any(mode in _WRITING_MODES for mode in modes)
                run.access(action if is_sure else "touch", value, call.node, inferred=True)
                is_first = False
        elif type(value) is Record and call.name[:1] == ".":
            release(run, value)
    release(run, call.owner)
    call_back(run, call)


# Other programs


@role("shell", "program")
def _shell(run: Run, call: Invocation) -> None:
    """A command line, or a vector of words. A failure stops nothing, unless the call is `checked`."""
    command = call.argument(0, "command", "args", "cmd")
    text = command if isinstance(command, str) else " ".join(map(_quoted, items_of(command) or ()))
    if call.role.name == "program":
        text = " ".join([text, *map(as_text, each(call.argument(1, "args", default="")))])
    if not text.strip(UNKNOWN + " "):
        run.access("touch", UNKNOWN, call.node)
        return
    is_checked = "checked" in call.role.options or call.keywords.get("check") is True
    folder = run.cwd
    with run.setting(handled=run.handled if is_checked else run.handled | {"files"}):
        if (elsewhere := call.keywords.get("cwd", NULL)) is not NULL:
            run.access("chdir", as_text(elsewhere), call.node)
        run_text(run, "shell", text, run.at(call.node))
    run.return_to(folder, run.at(call.node))


def _quoted(word: Value) -> str:
    text = as_text(word)
    return text if _PLAIN_WORD.fullmatch(text) else "'" + text.replace("'", "'\\''") + "'"


@role("opaque")
def _opaque(run: Run, call: Invocation) -> None:
    """It runs code that we do not see, which may make any file."""
    run.access("touch", UNKNOWN, call.node)


# The run itself


@role("stop")
def _stop(run: Run, call: Invocation) -> None:
    """With the option `status`, the first argument tells whether the end is a failure."""
    first = call.argument(0, "status", default=NULL)
    is_exit = "status" in call.role.options
    if is_exit and not truth(first):
        run.jump = run.jump or "exit"
    else:
        stop(run, call.node, first if isinstance(first, str) else "", "exit" if is_exit else "raise")


@role("fault")
def _fault(run: Run, call: Invocation) -> None:
    run.fault(call.role.options["kind"], call.name, call.node)  # type: ignore[arg-type]


@role("test")
def _test(run: Run, call: Invocation) -> None:
    run.found.has_tests = True


@role("options")
def takes_options(run: Run, call: Invocation) -> None:
    run.found.options = run.found.options or run.at(call.node)


@role("gpu")
def _gpu(run: Run, call: Invocation) -> None:
    """With the option `asks`, it works without one too."""
    if "asks" in call.role.options:
        run.hint_gpu(call.name, run.at(call.node))
    else:
        run.need("gpu", call.name, run.at(call.node))


@role("map")
def _map(run: Run, call: Invocation) -> Value:
    """The role's position is that of the items, and the other of the first two is the function."""
    position = call.role.position or 0
    given, function = call.argument(position, "X", "iterable"), call.argument(1 - position, "FUN", "func")
    if isinstance(function, str):
        function = Foreign(function) if (own := run.lookup(function)) is UNBOUND else own
    further = {key: value for key, value in call.keywords.items() if key not in ("X", "FUN")}
    results: list[Value] = []

    def turn(item: Value) -> None:
        # Other arguments may be the function's or the mapper's own.
        one = Invocation(call.name, call.node, [item, *call.arguments[2:]], further.copy(), is_checked=False)
        results.append(invoke(run, function, one))

    items = (given,) if isinstance(given, str) and run.language.is_vectorised else items_of(given)
    return tuple(results) if loop(run, items or None, turn, collects=True) else None
