"""Facts about the environment that an artifact declares."""

from datetime import date
from typing import Literal

from msgspec import Struct

from reprolens.facts.code import Import
from reprolens.facts.shell import Command
from reprolens.model.location import Location

Ecosystem = Literal["pypi", "conda", "r", "julia", "stata", "native"]
"""'native' stands for the libraries of compiled code: those of Cargo, Conan, vcpkg, Spack and Nix."""
RuntimeName = Literal["python", "r", "julia", "stata", "matlab", "rust", "cmake"]
STATED = "stated"
"""The group of a requirement that a README gives in words."""
Role = Literal["project", "development", "docs"]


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
    """In an extra or a development group, or under a condition that no marker expresses."""
    group: str | None = None
    """The extra or group that it is in."""
    by_default: bool = False
    """Its group is one that the project's own tool installs without being asked."""
    versions: str = ""
    """The versions that it allows in PEP 440, whatever its ecosystem. Empty where any, or not expressible."""
    editable: bool = False
    local: str | None = None
    """Where `url` is a relative path that stays inside the artifact: that path from the root ('' for it)."""
    channel: str | None = None
    """The conda channel, named index or R source ('CRAN', 'Bioconductor') that it must come from."""
    hashes: tuple[str, ...] = ()
    """Such as 'sha256:38fc...'. Kept for requirements files only."""


class Runtime(Struct, frozen=True):
    """A declared version of an interpreter or a toolchain. `specifier` is PEP 440, such as '==3.11.*'."""

    language: RuntimeName
    specifier: str
    at: Location


class Problem(Struct, frozen=True):
    """A line or file that its installer would refuse."""

    kind: str
    subject: str
    at: Location
    detail: str = ""
    replacement: str | None = None


class IndexOption(Struct, frozen=True):
    """An installer setting, under pip's long name: '--index-url', '--extra-index-url', '--find-links'...

    uv's and Poetry's indexes are '--index', or '--explicit-index' where only what names them comes from them.
    """

    name: str
    value: str
    at: Location
    label: str = ""
    """The name by which requirements refer to this index."""


class Manifest(Struct, frozen=True, kw_only=True):
    """One dependency file, with its includes followed."""

    path: str
    format: str
    """'requirements', 'setup.py', 'setup.cfg', 'pyproject', 'pipfile', 'conda', 'poetry.lock'..."""
    requirements: tuple[Requirement, ...] = ()
    runtimes: tuple[Runtime, ...] = ()
    locked: bool = False
    role: Role = "project"
    project_name: str | None = None
    console_scripts: tuple[str, ...] = ()
    channels: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    cautions: tuple[Problem, ...] = ()
    """Faults that do not hide what it requires. Whether they stop an installation shows when it is tried."""
    constraints: tuple[Requirement, ...] = ()
    """Limits on versions that install nothing themselves."""
    overrides: tuple[Requirement, ...] = ()
    """Requirements that take the place of every other one on their package."""
    build_extras: dict[str, tuple[Requirement, ...]] = {}
    """What is added to the build of each of these packages."""
    as_of: date | None = None
    """The day after which its tool takes no release."""
    manager: str | None = None
    """The tool that it is written for, where that is not pip: 'uv', 'poetry', 'pdm', 'pixi', 'snakemake'."""
    index_options: tuple[IndexOption, ...] = ()
    includes: tuple[str, ...] = ()
    """The other files whose contents are in this one."""
    installable: bool = False
    """Its folder is a package that can itself be installed."""
    build_requires: tuple[Requirement, ...] | None = None
    """What is installed before the package is built; None where that is left to the installer's default."""
    build_backend: str | None = None
    build_imports: tuple[Import, ...] = ()
    """What setup.py imports whenever it runs."""
    complete: bool = True
    """False where part of it can be known only by running it, or could not be read."""
    platform: str | None = None
    """The conda platform that an export or lock is for, such as 'linux-64'."""

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]


class Install(Struct, frozen=True, kw_only=True):
    """What one command does towards an environment."""

    tool: str
    """'pip' (also uv pip and pipx), 'conda' (also mamba), 'poetry', 'docker', 'system', 'r', 'julia'..."""
    at: Location
    packages: tuple[Requirement, ...] = ()
    """Those that it names."""
    files: tuple[str, ...] = ()
    """The dependency files that it installs from, as written or as the tool implies."""
    project: bool = False
    """It installs a local folder, as `pip install -e .` does."""
    folders: tuple[Requirement, ...] = ()
    """The local folders that it names, with their extras."""
    groups: tuple[str, ...] = ()
    """The extras and groups that it asks for; '*' for all."""
    index_options: tuple[IndexOption, ...] = ()
    channels: tuple[str, ...] = ()
    without_dependencies: bool = False
    builds_container: bool = False
    image: str | None = None
    """The container image that it pulls or runs."""
    creates: bool = False
    """It makes a new environment."""
    system: tuple[str, ...] = ()
    """Packages of the operating system."""
    runtimes: tuple[Runtime, ...] = ()

    @property
    def whole(self) -> bool:
        """It builds an environment from a dependency file, the project itself or a container."""
        return bool(self.files or self.project or self.builds_container or self.image)


class Container(Struct, frozen=True, kw_only=True):
    path: str
    kind: Literal["dockerfile", "apptainer", "compose", "devcontainer"]
    base: str | None = None
    pinned: bool = False
    installs: bool = False
    line: int | None = None
    commands: tuple[Command, ...] = ()
    runtimes: tuple[Runtime, ...] = ()
    packages: tuple[Requirement, ...] = ()
    """Those that its commands install by name."""
    role: Role = "project"


class Environment(Struct, frozen=True):
    manifests: tuple[Manifest, ...] = ()
    containers: tuple[Container, ...] = ()
    runtimes: tuple[Runtime, ...] = ()
    """From every manifest, recipe and version file."""
    unread: tuple[str, ...] = ()
    """Dependency files that could not be read."""
    unread_recipes: tuple[str, ...] = ()
    documented: tuple[Install, ...] = ()
    """The READMEs' install lines, with paths from the root. The versions that they state in words come last,
    under the tool 'prose'."""

    @property
    def documented_packages(self) -> list[Requirement]:
        return [item for install in self.documented for item in install.packages]

    @property
    def documented_runtimes(self) -> list[Runtime]:
        return [found for install in self.documented for found in install.runtimes]
