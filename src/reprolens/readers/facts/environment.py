"""Facts about the environment that an artifact declares."""

from typing import Literal

from msgspec import Struct

from reprolens.readers.facts.shell import Command
from reprolens.results.location import Location

Ecosystem = Literal["pypi", "conda", "r", "julia"]


class Requirement(Struct, frozen=True, kw_only=True):
    name: str
    """Normalised for its ecosystem. Empty for a bare address or path."""
    ecosystem: Ecosystem
    text: str
    """As written, without options and comments."""
    at: Location
    pin: Literal["exact", "range", "none"]
    specifier: str = ""
    """PEP 440 for PyPI, conda's version spec for conda."""
    extras: tuple[str, ...] = ()
    marker: str | None = None
    url: str | None = None
    """An address or a local path."""
    build: str | None = None
    hashed: bool = False
    optional: bool = False
    """In an extra or a development group."""


class Runtime(Struct, frozen=True):
    """A declared version of an interpreter. `specifier` is PEP 440, such as '==3.11.*'."""

    language: Literal["python", "r", "julia"]
    specifier: str
    at: Location


class Problem(Struct, frozen=True):
    """A line or file that its installer would refuse."""

    kind: str
    subject: str
    at: Location


class Manifest(Struct, frozen=True, kw_only=True):
    """One dependency file, with its includes followed."""

    path: str
    format: str
    """'requirements', 'setup.py', 'setup.cfg', 'pyproject', 'pipfile', 'conda', 'poetry.lock'..."""
    requirements: tuple[Requirement, ...] = ()
    runtimes: tuple[Runtime, ...] = ()
    locked: bool = False
    role: Literal["project", "development", "docs"] = "project"
    project_name: str | None = None
    console_scripts: tuple[str, ...] = ()
    channels: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()


class Container(Struct, frozen=True, kw_only=True):
    path: str
    kind: Literal["dockerfile", "apptainer", "compose", "devcontainer"]
    base: str | None = None
    pinned: bool = False
    installs: bool = False
    line: int | None = None
    commands: tuple[Command, ...] = ()


class Environment(Struct, frozen=True):
    manifests: tuple[Manifest, ...] = ()
    containers: tuple[Container, ...] = ()
    runtimes: tuple[Runtime, ...] = ()
    """From every manifest, recipe and version file."""
