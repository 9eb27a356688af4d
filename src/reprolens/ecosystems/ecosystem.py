"""What the package of an ecosystem offers, and the parts from which its commands are described."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, Protocol

from msgspec.structs import replace

from reprolens.ecosystems.specs import versioned
from reprolens.facts.environment import Container, Install, Manifest
from reprolens.facts.finding import Finding
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.package_tables import names
from reprolens.languages.shell.arguments import Arguments
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles
lazy from reprolens.ecosystems.building.built import Build
lazy from reprolens.ecosystems.subject import Subject

type Words = Sequence[str]
type CommandReader = Callable[[str, Words, Location], Install | None]
"""From a program and its arguments to what they install."""


class Format(Protocol):
    """A module that reads one format. If it has a FORMAT name, it reports files that do not parse."""

    def find(self, files: ProjectFiles) -> list[str]:
        """The paths that may be of this format."""

    def read(self, files: ProjectFiles, path: str) -> Manifest | Container | None:
        """None where the file is something else."""


class Ecosystem(Protocol):
    """A package that exports these names lazily, so that `check` never loads the code that builds."""

    @property
    def FORMATS(self) -> Sequence[Format]: ...  # noqa: N802

    @property
    def COMMANDS(self) -> dict[str, CommandReader]: ...  # noqa: N802

    @property
    def DIAGNOSES(self) -> Sequence[Callable[[Subject], Iterator[Finding]]]: ...  # noqa: N802

    @property
    def install(self) -> Callable[[Build], None] | None: ...


def arguments_of(tool: str, words: Words) -> Arguments:
    return Arguments(words, names("installer-options", tool))


def from_file(tool: str, file: str) -> CommandReader:
    """A command that always installs from this file."""
    return lambda program, words, at: Install(tool=tool, at=at, files=(file,))


def by_name(ecosystem: Literal["r", "julia", "stata"]) -> CommandReader:
    """A command whose operands are packages: `name`, `name==version` or `owner/name@revision`."""

    def read(program: str, words: Words, at: Location) -> Install:
        packages = []
        for word in arguments_of("r", words).operands:
            source, equals, version = word.partition("==")
            name = source.partition("@")[0].rpartition("/")[2].removesuffix(".git").removesuffix(".jl")
            if name and UNKNOWN not in name:
                found = versioned(name, ecosystem, equals + version.replace("-", "."), at)
                packages.append(
                    replace(found, specifier=equals + version, url=source if "/" in source else None)
                )
        return Install(tool=ecosystem, at=at, packages=tuple(packages))

    return read
