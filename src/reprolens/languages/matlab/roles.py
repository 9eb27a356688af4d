"""The roles that only MATLAB's functions have."""

from posixpath import dirname

from reprolens.facts.code import ROOT
from reprolens.flow import paths
from reprolens.flow.calls import SHARED_ROLES
from reprolens.flow.language import Invocation, RoleHandler
from reprolens.flow.roles import paths_given
from reprolens.flow.run import Run
from reprolens.flow.scripts import include
from reprolens.flow.values import Value, as_text, bounded, items_of


def _read(run: Run, call: Invocation) -> None:
    """MATLAB looks for a bare name along its search path, toolboxes included."""
    for path in paths_given(run, call):
        with run.setting(certain=run.certain and "/" in path.replace("\\", "/")):
            run.access("read", path, call.node)


def _run(run: Run, call: Invocation) -> None:
    """The script runs in its own folder, among the caller's variables."""
    for path in paths_given(run, call):
        folder, found = run.cwd, run.locate(path)
        if found:
            run.return_to(ROOT + (dirname(found) or "."), run.at(call.node))
        include(run, ROOT + found if found else path, call.node, run.scope)
        run.return_to(folder, run.at(call.node))


def _brackets(run: Run, call: Invocation) -> Value:
    """They join strings, and make a row of numbers."""
    parts = call.arguments
    if any(isinstance(part, str) for part in parts):
        return bounded("".join(map(as_text, parts)))
    return SHARED_ROLES["vector"](run, call) if parts and None not in parts else None


def _decompress(run: Run, call: Invocation) -> None:
    folder = call.argument(1, default=paths.parent(as_text(call.argument(0))))
    run.access("unpack", as_text(folder), call.node)


def _length(run: Run, call: Invocation) -> int | None:
    return len(items) if (items := items_of(call.argument(0))) else None


HANDLERS: dict[str, RoleHandler] = {
    "read": _read,
    "run": _run,
    "brackets": _brackets,
    "decompress": _decompress,
    "length": _length,
    "own_file": lambda run, call: ROOT + run.start.path if call.arguments else None,
}
