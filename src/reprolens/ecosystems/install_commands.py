"""What a command does towards an environment: pip, conda, containers, system packages, R and Julia."""

import re
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from reprolens.ecosystems.specs import (
    conda_requirement,
    conda_runtimes,
    pip_requirement,
    repository_name,
    versioned,
)
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Install
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.package_tables import names, pypi_name, table
from reprolens.languages.shell.arguments import Arguments
from reprolens.languages.shell.programs import unwrap
from reprolens.model.location import Location

Words = Sequence[str]


def read_install(command: Command) -> Install | None:
    """None where the command installs nothing."""
    program, words = command.program.lower().removesuffix(".exe"), command.words[1:]
    if program.startswith(("python", "pypy", "pip")):
        program = program.rstrip("0123456789.")
    if program in ("python", "pypy", "py") or UNKNOWN in program:
        if "-m" in words[:2] and len(words) > (module := words.index("-m") + 1):
            program, words = words[module], words[module + 1 :]
        elif words and words[0].endswith("setup.py") and {"install", "develop"} & set(words):
            return Install(tool="pip", at=command.at, project=True)
    reader = _READERS.get(program)
    return reader(program, words, command.at) if reader else None


def read_installs(commands: Iterable[Command]) -> list[Install]:
    """Those of the commands, and of the R and Julia code given to them, that install something."""
    found: list[Install] = []
    for command in commands:
        if command.program in ("R", "Rscript", "julia") or command.words[1:2] == ("run",):
            from reprolens.languages.walk import inline_commands

            inner = unwrap(command)
            found += filter(None, map(read_install, [inner, *inline_commands(inner)]))
        elif install := read_install(command):
            found.append(install)
    return found


def installed_names(install: Install) -> set[str]:
    """The names of its packages, as they would be on PyPI."""
    listed = (package.name or repository_name(package.url or "") for package in install.packages)
    return {re.sub(r"^(?:r|bioconductor)-", "", pypi_name(name.lower())) for name in listed}


def _arguments(tool: str, words: Words) -> Arguments:
    return Arguments(words, names("installer-options", tool))


def _pip(program: str, words: Words, at: Location) -> Install | None:
    arguments = _arguments("pip", words)
    plain = arguments.operands
    if plain[:1] not in (["install"], ["sync"]):
        return None
    if plain[0] == "sync":
        return Install(tool="pip", at=at, files=tuple(plain[1:]))
    editable = arguments.values("-e", "--editable")
    targets = [word for word in plain[1:] if UNKNOWN not in word and "{" not in word]
    parsed = [pip_requirement(word, at) for word in targets + [word for word in editable if ":" in word]]
    packages = tuple(item for item in parsed if item and (item.name or "://" in (item.url or "")))
    local = any(item and item not in packages for item in parsed) or any(":" not in word for word in editable)
    files = tuple(arguments.values("-r", "--requirement", "--requirements"))
    return Install(
        tool="pip",
        at=at,
        packages=packages,
        files=files,
        project=local,
        without_dependencies=arguments.has("--no-deps"),
    )


def _conda(program: str, words: Words, at: Location) -> Install | None:
    arguments = _arguments("conda", words)
    plain, files = arguments.operands, arguments.values("-f", "--file")
    if plain[:1] == ["env"]:
        if plain[1:2] not in (["create"], ["update"]):
            return None
        files = files or [word for word in plain if word.endswith((".yml", ".yaml"))] or ["environment.yml"]
        plain = plain[1:2]
    elif plain[:1] not in (["install"], ["create"]):
        return None
    parsed = [item for word in plain[1:] if UNKNOWN not in word and (item := conda_requirement(word, at))]
    return Install(
        tool="conda",
        at=at,
        packages=tuple(parsed),
        files=tuple(files),
        creates=plain[0] == "create",
        runtimes=tuple(conda_runtimes(parsed)),
    )


def _manager(program: str, words: Words, at: Location) -> Install | None:
    """Poetry, uv, Pipenv and their like, which install from the project's own file."""
    if program == "uv" and words and words[0] in ("pip", "tool"):
        return _pip("pip", words[1:], at)
    arguments = _arguments("pip", words)
    plain = arguments.operands
    verb = plain[0] if plain else ""
    if verb == "venv":
        return _venv(program, words, at)
    file, *verbs = table("managers")[program]
    if verb == "add" or (verb == "install" and len(plain) > 1 and program == "pipenv"):
        named = _pip("pip", ["install", *plain[1:]], at)
        return named and replace(named, tool=program)
    if verb in verbs:
        return Install(tool=program, at=at, files=tuple(arguments.values("-r") or [file]))
    return None


def _venv(program: str, words: Words, at: Location) -> Install:
    asked = _arguments("pip", words).values("-p", "--python")
    versions = [version for value in asked for version in re.findall(r"\d\.[\d.]*\d", value)]
    runtimes = tuple(found for version in versions for found in runtime("python", version, at))
    return Install(tool="venv", at=at, creates=True, runtimes=runtimes)


def _container(program: str, words: Words, at: Location) -> Install | None:
    plain = _arguments("container", words).operands
    if program.endswith("-compose"):
        plain.insert(0, "compose")
    while plain[:1] in (["image"], ["container"], ["buildx"]):
        del plain[0]
    verb, *rest = plain or [""]
    if verb in ("pull", "build", "run", "exec", "shell"):
        if remote := next((word for word in rest if re.match(r"(docker|shub|library|oras)://", word)), None):
            return Install(tool="docker", at=at, image=remote.partition("://")[2].replace(UNKNOWN, "..."))
        if verb in ("pull", "run") and rest and program in ("docker", "podman", "nvidia-docker"):
            return Install(tool="docker", at=at, image=rest[0].replace(UNKNOWN, "..."))
    composes = verb == "compose" and rest[:1] in (["up"], ["build"], ["run"])
    if verb == "build" or composes or program.endswith("repo2docker"):
        return Install(tool="docker", at=at, builds_container=True)
    return None


def _system(program: str, words: Words, at: Location) -> Install | None:
    arguments = _arguments("system", words)
    plain = arguments.operands
    if plain[:1] in (["install"], ["add"], ["groupinstall"]):
        return Install(tool="system", at=at, system=tuple(plain[1:]))
    return Install(tool="system", at=at, system=tuple(plain)) if arguments.has("-S") else None


def _by_name(program: str, words: Words, at: Location) -> Install:
    """R's and Julia's installers."""
    language = "julia" if program == "pkg.add" else "r"
    packages = []
    for word in _arguments("r", words).operands:
        name, equals, version = word.partition("==")
        name = name.partition("@")[0].rpartition("/")[2].removesuffix(".jl")
        if name and UNKNOWN not in name:
            packages.append(versioned(name, "julia" if language == "julia" else "r", equals + version, at))
    return Install(tool=language, at=at, packages=tuple(packages))


def _r_command(program: str, words: Words, at: Location) -> Install | None:
    return Install(tool="r", at=at, project=True) if tuple(words[:2]) == ("CMD", "INSTALL") else None


def _implied(tool: str, file: str) -> Callable[[str, Words, Location], Install]:
    return lambda program, words, at: Install(tool=tool, at=at, files=(file,))


_READERS: dict[str, Callable[[str, Words, Location], Install | None]] = {
    **dict.fromkeys(("pip", "pipx"), _pip),
    **dict.fromkeys(("conda", "mamba", "micromamba"), _conda),
    **dict.fromkeys(
        ("poetry", "uv", "pipenv", "pdm", "pixi", "flit", "hatch", "rye", "conda-lock"), _manager
    ),
    **dict.fromkeys(("venv", "virtualenv", "mkvirtualenv"), _venv),
    **dict.fromkeys(("docker", "podman", "nvidia-docker", "singularity", "apptainer"), _container),
    **dict.fromkeys(("docker-compose", "podman-compose", "repo2docker", "jupyter-repo2docker"), _container),
    **dict.fromkeys(("apt", "apt-get", "aptitude", "yum", "dnf", "microdnf", "apk", "zypper"), _system),
    **dict.fromkeys(("brew", "port", "pacman", "choco", "spack"), _system),
    **dict.fromkeys(("install.packages", "install2.r", "install.r", "installgithub.r", "pkg.add"), _by_name),
    "r": _r_command,
    "pip-sync": _implied("pip", "requirements.txt"),
    "renv::restore": _implied("r", "renv.lock"),
    "install_deps": _implied("r", "DESCRIPTION"),
    "pkg.instantiate": _implied("julia", "Project.toml"),
}
