"""The script that a simple command runs, and what it is given."""

import re
from collections.abc import Iterable, Iterator

from reprolens.facts.plan import Call
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.languages.shell import accesses_of, module_run_by, script_run_by, unwrap
from reprolens.project.layout import Layout, is_outside, joined
from reprolens.project.plan.graph import is_code

_OTHER_INTERPRETERS = re.compile(
    r"(?i)x?stata(?:-?(?:mp|se))?(?:-64)?|sas|sbatch|qsub|xargs|parallel|jupyter(?:-\w+)?"
)


def script_named_by(command: Command) -> str | None:
    """As it is written."""
    if given := script_run_by(command):
        return given
    command = unwrap(command)
    if _OTHER_INTERPRETERS.fullmatch(command.program):
        return next(filter(is_code, command.words[1:]), None)
    return command.words[0] if "/" in command.words[0] and not is_outside(command.words[0]) else None


def module_paths(command: Command) -> list[str]:
    """The files that `python -m` may run, from the working folder."""
    module = (module_run_by(command) or "").replace(".", "/")
    return [f"{module}/__main__.py", f"{module}.py"] if module and not script_run_by(command) else []


def call_of(command: Command, folder: str, variables: dict[str, str], layout: Layout) -> Call:
    """`absent` says only that the artifact lacks the script. An earlier step may yet make it."""
    given = script_named_by(command)
    path = joined(folder, given) if given else None
    if modules := module_paths(command):
        given = module_run_by(command)
        paths = (joined(base, name) for base in (folder, joined(folder, "src")) for name in modules)
        path = next(filter(layout.has_file, paths), None)
    # A bare name is sought along PATH, where an installed package may have put it.
    is_on_path = given == unwrap(command).words[0] and "/" not in (given or "")
    if path is None or is_outside(path) or "*" in path or (is_on_path and not layout.has_file(path)):
        return Call(command, folder, variables)
    words = command.words
    arguments = words[words.index(given) + 1 :] if given in words else ()
    return Call(
        command, folder, variables, path, arguments, UNKNOWN not in path and not layout.may_have(path)
    )


def written_by(calls: Iterable[Call]) -> Iterator[str]:
    """The files and folders that the commands themselves make. They may hold UNKNOWN."""
    for call in calls:
        for access in accesses_of(call.command):
            if access.action in ("write", "mkdir", "download", "unpack", "touch"):
                yield joined(call.folder, access.path + f"/{UNKNOWN}" * (access.action == "unpack"))
