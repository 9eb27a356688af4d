"""What a container image's name and a recipe's commands tell."""

import re
from collections.abc import Sequence
from typing import Literal

from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Container, Runtime
from reprolens.facts.shell import Command
from reprolens.knowledge.package_tables import names
from reprolens.model.location import Location
lazy from reprolens.ecosystems.install_commands import read_installs

_LANGUAGES: dict[Literal["python", "r", "julia"], str] = {
    "python": r"(?:(?:^|/)python:(?:\d-)?|(?<![a-z])py(?:thon)?[-_]?)([23]\.\d+(?:\.\d+)?)",
    "r": r"(?:r-base:|r-ver:|rocker/(?!cuda)[\w-]+:|(?<![a-z])r-)([34]\.\d+(?:\.\d+)?)",
    "julia": r"julia[:-]([01]\.\d+(?:\.\d+)?)",
}


def is_pinned(image: str) -> bool:
    """It has a digest, or a tag that names a version or a release."""
    name, _, tag = image.rpartition("/")[2].partition(":")
    if "$" in tag or "latest" in tag or (name == "python" and not re.search(r"\d\.\d", tag)):
        return False
    return bool(re.search(r"(?<!py)\d", tag)) or tag.partition("-")[0] in names("system", "releases")


def image_runtimes(image: str, at: Location) -> list[Runtime]:
    found = ((language, re.search(pattern, image.lower())) for language, pattern in _LANGUAGES.items())
    return [item for language, match in found if match for item in runtime(language, match[1], at)]


def recipe(
    kind: Literal["dockerfile", "apptainer"], base: str, at: Location, commands: Sequence[Command]
) -> Container:
    installs = read_installs(commands)
    runtimes = image_runtimes(base, at)
    for install in installs:
        runtimes += install.runtimes
        for name in install.system:
            if named := re.fullmatch(r"python([23])\.?(\d+)", name):
                runtimes += runtime("python", f"{named[1]}.{named[2]}", install.at)
    return Container(
        path=at.path,
        kind=kind,
        base=base,
        pinned=is_pinned(base),
        installs=bool(installs) or any(map(_builds, commands)),
        line=at.line,
        commands=tuple(commands),
        runtimes=tuple(runtimes),
        packages=tuple(package for install in installs for package in install.packages),
    )


def _builds(command: Command) -> bool:
    """A step that sets software up by other means than a known installer."""
    return command.program in ("make", "cmake") or any(
        re.search(r"(?i)install|(?:setup|build|bootstrap|conda|forge|req)[\w.-]*\.(?:sh|r|jl)$", word[:200])
        for word in command.words[:3]
        if command.program not in ("echo", "mkdir", "cd", "chmod", "rm")
    )
