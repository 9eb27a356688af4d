"""What a command does towards an environment: pip, conda, containers, system packages, R and Julia."""

import re
from collections.abc import Iterable
from functools import cache

from reprolens.ecosystems import ECOSYSTEMS
from reprolens.ecosystems.ecosystem import CommandReader
from reprolens.ecosystems.specs import repository_name
from reprolens.facts.environment import Install
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.package_tables import pypi_name
from reprolens.languages.shell.programs import unwrap
lazy from reprolens.languages.snippets import inline_commands


def read_install(command: Command) -> Install | None:
    """None where the command installs nothing."""
    program, words = command.program.lower().removesuffix(".exe"), command.words[1:]
    if program.startswith(("python", "pypy", "pip")):
        program = program.rstrip("0123456789.")
    if program in ("python", "pypy", "py") or UNKNOWN in program:
        if "-m" in words[:2] and len(words) > (module := words.index("-m") + 1):
            program, words = words[module], words[module + 1 :]
        elif words and words[0].endswith("setup.py") and {"install", "develop"} & set(words):
            editable = ["-e"] * ("develop" in words)
            folder = words[0].removesuffix("setup.py")
            program, words = (
                "pip",
                ("install", *editable, folder if folder[:1] in ("/", ".") else f"./{folder}"),
            )
    reader = _readers().get(program)
    return reader(program, words, command.at) if reader else None


def read_installs(commands: Iterable[Command]) -> list[Install]:
    """Those of the commands, and of the R and Julia code given to them, that install something."""
    found: list[Install] = []
    for command in commands:
        if command.program in ("R", "Rscript", "julia") or command.words[1:2] == ("run",):
            inner = unwrap(command)
            found += filter(None, map(read_install, [inner, *inline_commands(inner)]))
        elif install := read_install(command):
            found.append(install)
    return found


def installed_names(install: Install) -> set[str]:
    """The names of its packages, as they would be on PyPI."""
    listed = (package.name or repository_name(package.url or "") for package in install.packages)
    return {re.sub(r"^(?:r|bioconductor)-", "", pypi_name(name.lower())) for name in listed}


@cache
def _readers() -> dict[str, CommandReader]:
    return {program: read for ecosystem in ECOSYSTEMS for program, read in ecosystem.COMMANDS.items()}
