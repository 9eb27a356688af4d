"""Which commands come with Stata, which come from a user-written package, and which the artifact supplies."""

from functools import cache
from posixpath import basename

from msgspec import Struct

from reprolens.flow.code import Codebase
from reprolens.flow.language import Parsed
from reprolens.knowledge.vocabulary import table, words

_TABLE = "languages/stata-commands"
ANY = "*"
"""Among names: others, which macros make up."""


class StataParsed(Parsed):
    programs: frozenset[str] = frozenset()
    global_macros: frozenset[str] = frozenset()
    """Those that it sets for every user."""
    installs: frozenset[str] = frozenset()


class Supplied(Struct, frozen=True):
    """By any file of the artifact."""

    commands: frozenset[str]
    global_macros: frozenset[str]
    has_unknown_commands: bool


@cache
def _official() -> frozenset[str]:
    return frozenset(name[:end] for name in words(_TABLE, "official") for end in range(1, len(name) + 1))


@cache
def _packages() -> dict[str, str]:
    several = table(_TABLE)["packages"]
    found = {
        command: package for package, commands in several.items() for command in (package, *commands.split())
    }
    return {name: name for name in words(_TABLE, "user_written")} | found


def package_of(command: str) -> str | None:
    return _packages().get(command)


def is_official(command: str) -> bool:
    """Stata's own helpers are many, and start with an underscore or a dot."""
    return command not in _packages() and (command in _official() or command[:1] in "_.#")


def installed_name(name: str) -> str:
    """The package that a name such as the Stata Journal's st0085_2 stands for."""
    return next(
        (key for key, names in table(_TABLE)["also_installed_as"].items() if name in names.split()), name
    )


def supplied(codebase: Codebase) -> Supplied:
    codes = [
        codebase.code(path)
        for path in sorted(codebase.files)
        if path.lower().endswith((".do", ".doh", ".ado"))
    ]
    files = [cell.parsed for code in codes if code for cell in code.cells if type(cell.parsed) is StataParsed]
    shipped = {basename(path)[:-4].lower() for path in codebase.files if path.lower().endswith(".ado")}
    commands = frozenset(shipped).union(*(file.programs for file in files))
    installs = {installed_name(name) for file in files for name in file.installs}
    return Supplied(
        commands,
        frozenset().union(*(file.global_macros for file in files)),
        ANY in commands or not installs <= {*_packages().values(), *words(_TABLE, "libraries")},
    )
