"""The commands of container engines and of the system's package managers."""

import re

from reprolens.ecosystems.ecosystem import CommandReader, Words, arguments_of
from reprolens.facts.environment import Install
from reprolens.facts.shell import UNKNOWN
from reprolens.model.location import Location


def _container(program: str, words: Words, at: Location) -> Install | None:
    plain = arguments_of("container", words).operands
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
    arguments = arguments_of("system", words)
    plain = arguments.operands
    if plain[:1] in (["install"], ["add"], ["groupinstall"]):
        return Install(tool="system", at=at, system=tuple(plain[1:]))
    return Install(tool="system", at=at, system=tuple(plain)) if arguments.has("-S") else None


COMMANDS: dict[str, CommandReader] = {
    **dict.fromkeys(("docker", "podman", "nvidia-docker", "singularity", "apptainer"), _container),
    **dict.fromkeys(("docker-compose", "podman-compose", "repo2docker", "jupyter-repo2docker"), _container),
    **dict.fromkeys(("apt", "apt-get", "aptitude", "yum", "dnf", "microdnf", "apk", "zypper"), _system),
    **dict.fromkeys(("brew", "port", "pacman", "choco", "spack"), _system),
}
