"""The roles that only Julia's functions have."""

from posixpath import dirname

from reprolens.facts.code import ROOT
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.flow import form, paths
from reprolens.flow.calls import SHARED_ROLES
from reprolens.flow.language import Invocation, RoleHandler
from reprolens.flow.objects import set_key
from reprolens.flow.roles import takes_options
from reprolens.flow.run import Run
from reprolens.flow.scripts import include
from reprolens.flow.values import Record, Value, as_text, bounded, each
from reprolens.languages.projects import project_folder


def _include(run: Run, call: Invocation) -> None:
    """The path starts from the including file's folder."""
    path = as_text(call.argument(-1))
    folder = ROOT + (dirname(run.start.path) or ".")
    include(run, path if path[:1] in ("/", UNKNOWN) else f"{folder}/{path}", call.node)


def _install(run: Run, call: Invocation) -> None:
    given = [as_text(item).rstrip("/") for item in each(call.argument(0, "name", "url"))]
    names = [
        name.partition("@")[0].rpartition("/")[2].removesuffix(".git").removesuffix(".jl") for name in given
    ]
    if isinstance(version := call.keywords.get("version"), str) and version[:1].isdigit():
        names = [f"{name}=={version}" for name in names]
    run.add_command(Command(("Pkg.add", *names), run.at(call.node)))


def _restore(run: Run, call: Invocation) -> None:
    run.add_command(Command(("Pkg.instantiate",), run.at(call.node)))


def _times(run: Run, call: Invocation) -> Value:
    """It joins strings, and multiplies all else."""
    has_text = any(isinstance(part, str) for part in call.arguments)
    return bounded("".join(map(as_text, call.arguments))) if has_text else None


def _write_text(run: Run, call: Invocation) -> None:
    """An unknown destination is nearly always a stream that is already open."""
    if isinstance(path := call.argument(0), str):
        run.access("write", path, call.node)


def _draw(run: Run, call: Invocation) -> None:
    """By convention, a function is handed its caller's generator as `rng`."""
    first = call.node.arguments[:1] if isinstance(call.node, form.Call) else ()
    if first and "rng" in getattr(first[0], "name", "").lower() and call.arguments[:1] == [None]:
        call.arguments[0] = Record("generator", slots={"is_seeded": True})
    SHARED_ROLES["draw"](run, call)


def _change(run: Run, call: Invocation) -> None:
    if type(changed := call.argument(0)) is Record:
        set_key(run, changed, None, None)


def _arguments(run: Run, call: Invocation) -> Value:
    takes_options(run, call)
    return run.process.arguments or None


HANDLERS: dict[str, RoleHandler] = {
    "include": _include,
    "install": _install,
    "restore": _restore,
    "times": _times,
    "change": _change,
    "write_text": _write_text,
    "draw": _draw,
    "arguments": _arguments,
    "package": lambda run, call: call.argument(0, "name", "url"),
    "project": lambda run, call: paths.joined(project_folder(run), *call.arguments),
}
