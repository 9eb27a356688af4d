"""The commands of pip, uv, Poetry and their like."""

import re

from msgspec.structs import replace

from reprolens.ecosystems.ecosystem import CommandReader, Words, arguments_of, from_file
from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import IndexOption, Install
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.package_tables import table
from reprolens.model.location import Location

_INDEX_OPTIONS = {"--index-url": ["-i"], "--extra-index-url": ["--index"], "--find-links": ["-f"]}


def _pip(program: str, words: Words, at: Location) -> Install | None:
    arguments = arguments_of("pip", words)
    plain = arguments.operands
    if plain[:1] not in (["install"], ["sync"]):
        return None
    if plain[0] == "sync":
        return Install(tool="pip", at=at, files=tuple(plain[1:]))
    targets = [pip_requirement(word, at) for word in plain[1:] if UNKNOWN not in word and "{" not in word]
    for word in arguments.values("-e", "--editable"):
        found = pip_requirement(word if re.search(r"[/.:]", word) else f"./{word}", at)
        targets.append(found and replace(found, editable=True))
    packages = tuple(item for item in targets if item and (item.name or "://" in (item.url or "")))
    folders = tuple(item for item in targets if item and item not in packages)
    return Install(
        tool="pip",
        at=at,
        packages=packages,
        files=tuple(arguments.values("-r", "--requirement", "--requirements")),
        project=bool(folders),
        folders=folders,
        without_dependencies=arguments.has("--no-deps"),
        index_options=tuple(
            IndexOption(name, value, at)
            for name, spellings in _INDEX_OPTIONS.items()
            for value in arguments.values(name, *spellings)
        ),
    )


def _manager(program: str, words: Words, at: Location) -> Install | None:
    """Poetry, uv, Pipenv and their like, which install from the project's own file."""
    if program == "uv" and words and words[0] in ("pip", "tool"):
        return _pip("pip", words[1:], at)
    arguments = arguments_of("pip", words)
    plain = arguments.operands
    verb = plain[0] if plain else ""
    if verb == "venv":
        return _venv(program, words, at)
    file, *verbs = table("managers")[program]
    if verb == "add" or (verb == "install" and len(plain) > 1 and program == "pipenv"):
        named = _pip("pip", ["install", *plain[1:]], at)
        return named and replace(named, tool=program)
    if verb in verbs:
        groups = " ".join(arguments.values("--group", "--extra", "--extras", "-E", "--with")).replace(
            ",", " "
        )
        groups += " *" * arguments.has("--all-extras", "--all-groups") + " dev" * arguments.has("--dev")
        files = tuple(arguments.values("-r") or [file])
        return Install(tool=program, at=at, files=files, groups=tuple(groups.split()))
    return None


def _venv(program: str, words: Words, at: Location) -> Install:
    asked = arguments_of("pip", words).values("-p", "--python")
    versions = [version for value in asked for version in re.findall(r"\d\.[\d.]*\d", value)]
    runtimes = tuple(found for version in versions for found in runtime("python", version, at))
    return Install(tool="venv", at=at, creates=True, runtimes=runtimes)


COMMANDS: dict[str, CommandReader] = {
    **dict.fromkeys(("pip", "pipx"), _pip),
    **dict.fromkeys(table("managers"), _manager),
    **dict.fromkeys(("venv", "virtualenv", "mkvirtualenv"), _venv),
    "pip-sync": from_file("pip", "requirements.txt"),
}
