"""What calls into libraries do to files, and which of them wait for a person."""

import ast
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import cast

from msgspec import Struct

from reprolens.facts.code import Action, Fault, FaultKind, Mention
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import table, words
from reprolens.languages.python.flow.text import as_path, joined, path_method
from reprolens.languages.python.flow.trace import Trace
from reprolens.languages.python.flow.values import NONE, Archive, PathText, Value, as_text
from reprolens.readers.literals import is_url

_FILE_NAME = re.compile(r"[^\n<>|*?{}]*[^\n<>|*?{} ]\.[A-Za-z][A-Za-z\d]{0,7}")
_READS = re.compile(
    r"(?i)_?(?:read|load|parse|open|import)|from_?(?:\w*file|csv|json|pdb|xml|yaml)|\w*read(?:er)?$"
)
_WRITES = re.compile(r"(?i)_?(?:save|write|export|dump|to_)|\w*(?:write|save)r?$")
_ELSEWHERE = re.compile(r"sqlite|duckdb|^\0|[a-z]\.[a-z]{2,}(?:[:/ ]|$)")
_PATH_KEYWORDS = (
    "filepath_or_buffer",
    "path_or_buf",
    "fname",
    "file",
    "filename",
    "path",
    "io",
    "fp",
    "name",
    "file_name",
    "filepath",
    "file_path",
    "excel_writer",
    "f",
    "pathname",
)


class Call(Struct):
    name: str
    """In full, or '.method' where the object is unknown."""
    args: list[Value]
    keywords: dict[str, Value]
    node: ast.Call

    def argument(self, position: int, *names: str, default: Value = None) -> Value:
        if position < len(self.args):
            return self.args[position]
        return next((self.keywords[name] for name in (*names, "**") if name in self.keywords), default)

    def path(self, position: int = 0) -> str:
        value = self.argument(position, *_PATH_KEYWORDS)
        return value if isinstance(value, str) else UNKNOWN


Effect = Callable[[Trace, Call], Value]


def apply(trace: Trace, call: Call) -> Value:
    effect = effect_of(call.name)
    return effect(trace, call) if effect else None


@lru_cache(maxsize=8192)
def effect_of(name: str) -> Effect | None:
    """None for a call that cannot matter."""
    package, last = name.partition(".")[0], name.rpartition(".")[2]
    known = _effects()
    for key in (name, f"{package}.*.{last}", f".{last}" if package != name else ""):
        if key in known:
            return known[key]
    if package == name or package in words("python", "packages_with_listed_effects"):
        return None
    if last in words("python", "harmless_methods") or last.startswith(("set_", "assert", "add_")):
        return None
    return _inferred("read" if _READS.match(last) else "write" if _WRITES.match(last) else "touch")


@cache
def _effects() -> dict[str, Effect]:
    makers: dict[str, Effect] = {
        "read": _simple("read"),
        "read_mat": _read_mat,
        "write": _simple("write"),
        "write_second": _simple("write", 1),
        "touch": _simple("touch"),
        "list": _simple("list"),
        "glob": _glob,
        "mkdir": _simple("mkdir"),
        "mkdir_one": _mkdir_one,
        "chdir": _simple("chdir"),
        "open": _open,
        "archive": _archive,
        "extract": _extract,
        "unpack": _unpack,
        "copy": _copy,
        "exists": _exists,
        "download": _download,
        "fetch": _fetch,
        "shell": _shell,
        "checked_shell": _shell,
        "cwd": lambda trace, call: PathText(trace.cwd) if "pathlib" in call.name else trace.cwd,
        "absolute": lambda trace, call: trace.absolute(call.path()) if call.path() != UNKNOWN else None,
        "search_path": _search_path,
        "environment": lambda _, call: "~" if call.args[:1] == ["HOME"] else None,
        "opaque": lambda trace, call: trace.access("touch", UNKNOWN, trace.at(call.node)),
        "server": _connect,
        "keyboard": _waits("keyboard"),
        "dialog": _waits("dialog"),
        "debugger": _waits("debugger"),
    }
    return {
        name: makers[kind] for kind, names in table("python")["effects"].items() for name in names.split()
    }


def _simple(action: Action, position: int = 0) -> Effect:
    def effect(trace: Trace, call: Call) -> None:
        path = call.path(position)
        if "backup_url" in call.keywords:
            trace.access("download", path, trace.at(call.node), as_text(call.keywords["backup_url"]))
        if path != UNKNOWN or action == "chdir" or (action in ("write", "mkdir") and call.args):
            trace.access(action, path, trace.at(call.node))
        else:
            trace.events += 1

    return effect


def _inferred(action: Action) -> Effect:
    def effect(trace: Trace, call: Call) -> None:
        first = not any(isinstance(value, str) and "://" in value for value in call.keywords.values())
        for value in (*call.args, *call.keywords.values()):
            if isinstance(value, str) and len(value) < 400:
                is_file = "." in value and _FILE_NAME.fullmatch(value)
                if is_file or "/" in value or isinstance(value, PathText) or (action == "write" and first):
                    is_sure = is_file and first and not _names_a_mode(call)
                    trace.access(action if is_sure else "touch", value, trace.at(call.node), inferred=True)
                    first = False

    return effect


def _names_a_mode(call: Call) -> bool:
    return any(value in ("w", "wb", "a", "wt", "w+") for value in (*call.args[1:], call.keywords.get("mode")))


def _read_mat(trace: Trace, call: Call) -> None:
    path = call.path()
    trace.access("read", path if "." in path.rpartition("/")[2] else path + ".mat", trace.at(call.node))


def _mkdir_one(trace: Trace, call: Call, path: str | None = None) -> None:
    """Like writing a file, it needs the folder above to exist."""
    path, at = path or call.path(), trace.at(call.node)
    trace.checked.discard(path.rstrip("/"))
    if "parents" not in call.keywords and UNKNOWN not in path:
        trace.access("write", path.rstrip("/"), at)
    trace.access("mkdir", path, at)


def _glob(trace: Trace, call: Call) -> None:
    trace.access("list", call.path(), trace.at(call.node), inferred=True)


def _open(trace: Trace, call: Call) -> None:
    _open_as(trace, call, call.path(), call.argument(1, "mode", default="r"))


def _open_as(trace: Trace, call: Call, path: str, mode: Value) -> None:
    action: Action = "touch"
    if isinstance(mode, str) and mode[:1] != UNKNOWN:
        action = "write" if set(mode.partition(":")[0]) & set("wax") else "read"
    if path != UNKNOWN or action == "write":
        trace.access(action, path, trace.at(call.node))
    else:
        trace.events += 1


def _archive(trace: Trace, call: Call) -> Archive:
    _open(trace, call)
    return Archive(call.path())


def _extract(trace: Trace, call: Call, archive: str | None = None) -> None:
    folder = call.argument(0 if call.name.endswith("all") else 1, "path", default=".")
    trace.access("unpack", as_text(folder), trace.at(call.node), archive)


def _unpack(trace: Trace, call: Call) -> None:
    _simple("read")(trace, call)
    trace.access(
        "unpack", as_text(call.argument(1, "extract_dir", default=".")), trace.at(call.node), call.path()
    )


def _copy(trace: Trace, call: Call) -> None:
    _simple("read")(trace, call)
    trace.access("touch", as_text(call.argument(1, "dst")), trace.at(call.node))


def _exists(trace: Trace, call: Call) -> None:
    trace.check(call.path())


def _fetch(trace: Trace, call: Call) -> str:
    at, address = trace.at(call.node), call.argument(0, "url")
    is_known = isinstance(address, str) and is_url(address)
    trace.events += 1
    trace.fetches.setdefault(at, Mention(as_text(address) if is_known else call.name, at))
    return as_text(address)


def _download(trace: Trace, call: Call) -> None:
    address = _fetch(trace, call)
    target = call.argument(1, "filename", "out", "output", "path", "local_dir", default=NONE)
    name = address.partition("?")[0].rpartition("/")[2] if call.name.startswith("wget") else UNKNOWN
    trace.access("download", name if target is NONE else as_text(target), trace.at(call.node), address)


def _shell(trace: Trace, call: Call) -> None:
    command, at = call.argument(0, "args"), trace.at(call.node)
    may_fail = "check_" not in call.name and call.keywords.get("check") is not True
    if isinstance(command, list) and command:
        trace.run((Command(tuple(map(as_text, command)), at),), may_fail=may_fail)
    elif isinstance(command, str):
        trace.shell(command, at, may_fail=may_fail)
    else:
        trace.access("touch", UNKNOWN, at)


def _search_path(trace: Trace, call: Call) -> None:
    added = call.args[-1] if call.args else None
    for folder in added if isinstance(added, list) and added else [added]:
        trace.search(trace.absolute(as_text(folder)) or UNKNOWN)


def _connect(trace: Trace, call: Call) -> None:
    """A database is missing unless the code names a public host, or SQLite."""
    given = [value for value in (*call.args, call.keywords.get("host", "")) if value != ""]
    is_local = all(isinstance(value, str) and not _ELSEWHERE.search(value) for value in given[:1])
    if is_local and "**" not in call.keywords:
        trace.fault(Fault("server", call.name, trace.at(call.node)))


def _waits(kind: str) -> Effect:
    return lambda trace, call: trace.fault(Fault(cast(FaultKind, kind), call.name, trace.at(call.node)))


def on_archive(trace: Trace, archive: Archive, call: Call) -> None:
    if call.name in (".extractall", ".extract"):
        _extract(trace, call, archive.path)


def on_path(trace: Trace, path: PathText, call: Call) -> Value:
    method, at = call.name[1:], trace.at(call.node)
    if method in ("resolve", "absolute"):
        return as_path(trace.absolute(path))
    if method in ("exists", "is_file", "is_dir"):
        trace.check(path)
    elif method == "mkdir":
        _mkdir_one(trace, call, path)
    elif method == "open":
        _open_as(trace, call, path, call.argument(0, "mode", default="r"))
    elif method in ("glob", "rglob"):
        pattern = joined(path, *(["**"] if method == "rglob" else []), call.argument(0, "pattern"))
        trace.access("list", pattern or UNKNOWN, at, inferred=True)
    elif action := table("python")["path_methods"].get(method):
        trace.access(action, path, at)
    elif method in ("rename", "replace"):
        trace.access("touch", call.path(), at)
    return path_method(path, method, call.args)
