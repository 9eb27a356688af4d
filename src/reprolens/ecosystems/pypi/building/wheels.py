"""Builds wheels from source, in the sandbox."""

import re
import shutil
import tomllib
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from email.parser import BytesHeaderParser
from functools import partial
from pathlib import Path

import msgspec
from msgspec import Struct, field
from packaging.requirements import Requirement

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.requirement_lines import index_line, name_in, parse
from reprolens.ecosystems.building.versions import releases
from reprolens.ecosystems.pypi.building.installer import Installer, SourcePackage, installed
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter, make_virtual
from reprolens.ecosystems.pypi.building.python2 import OldPip
from reprolens.ecosystems.pypi.building.uv_request import Settings
from reprolens.ecosystems.pypi.specs import holds
from reprolens.knowledge.package_tables import providers
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import EXCHANGE, SYSTEM_PATH, Job, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session
from reprolens.text import decode

# Before this day, setuptools had no back end for a plain setup.py.
_FIRST_BUILD_DAY = date(2019, 6, 1)
_MAX_DEPTH = 5
_UNTIL_WHEELS = timedelta(days=180)
# The copy has no .git, from which these tools would take the version.
_VERSION_WITHOUT_GIT = dict.fromkeys(
    (
        "SETUPTOOLS_SCM_PRETEND_VERSION",
        "PBR_VERSION",
        "POETRY_DYNAMIC_VERSIONING_BYPASS",
        "PDM_BUILD_SCM_VERSION",
    ),
    "0.0.1",
)


class _BuildSystem(Struct, rename="kebab"):
    requires: list[str] = field(default_factory=lambda: ["setuptools>=40.8.0", "wheel"])
    build_backend: str = "setuptools.build_meta:__legacy__"
    backend_path: list[str] = []


class BuildRepairs(Struct):
    """What a repair has learnt about source packages that do not build as they are."""

    extras: dict[tuple[str, str, str], list[str]] = field(default_factory=dict)
    """For a name, version and Python: the requirements that make it build."""
    failures: dict[tuple[str, str, str], InstallError] = field(default_factory=dict)


class WheelBuilder:
    """Each build is isolated, as under pip: it sees its own requirements, and no installed Python package."""

    def __init__(
        self,
        session: Session,
        interpreter: Interpreter,
        as_of: date | None = None,
        *,
        built: Built | None = None,
        extras: Mapping[str, Sequence[str]] | None = None,
        repairs: BuildRepairs | None = None,
    ) -> None:
        """`built` is the environment so far. With `repairs`, a build that fails is tried with other tools.

        Only a build for an environment gets the network, and then only if the user allows it.
        """
        self._session, self._interpreter, self._built = session, interpreter, built
        self._day = max(as_of, _FIRST_BUILD_DAY) if as_of else None
        self._extras, self._repairs = extras or {}, repairs
        self._network = bool(built) and session.options.network
        self._depth = 0
        self._wheels: dict[SourcePackage, Path] = {}

    def installer(
        self, as_of: date | None, settings: Settings | None = None, *, builds: bool = True
    ) -> Installer:
        builder = self.from_index if builds else None
        if self._interpreter.series != "2.7":
            return Installer(self._session, self._interpreter, as_of, builder, settings)
        # pip starts over for each source that it meets, so it is given the wheels of earlier installations.
        return OldPip(self._session, self._interpreter, as_of, builder, settings, self._wheels)

    def from_index(self, source: SourcePackage) -> Path:
        """The folder with the wheel of a source package."""
        extras, built = list(self._extras.get(source.name, ())), self._built
        if self._repairs is not None:
            return self._repaired(source, extras, self._repairs)
        if built and built.conda:
            return self._with_what_it_imports(partial(self._wheel_of, source), extras)
        return self._wheel_of(source, extras)

    def from_artifact(self, copy: Path, folder: str) -> Path:
        """The wheel of a package in the artifact."""
        self._session.progress("Building the artifact's own package")
        build = partial(
            self._build, copy, folder, self._session.folder("wheel"), folder or ".", _VERSION_WITHOUT_GIT
        )
        return self._with_what_it_imports(build, [])

    def _with_what_it_imports(self, build: Callable[[list[str]], Path], extras: list[str]) -> Path:
        """A setup.py may import what the reader has installed before, as `python setup.py install` allows."""
        present = installed(self._built.folder, self._interpreter.site) if self._built else {}
        while True:
            try:
                return build(extras)
            except InstallError as error:
                lines = (f"{name}=={present[name]}" for name in _lacking(error) if name in present)
                if not (line := next((line for line in lines if line not in extras), None)):
                    raise
                extras = [*extras, line]

    def _repaired(self, source: SourcePackage, extras: list[str], repairs: BuildRepairs) -> Path:
        """Where it does not build today: with the tools of its own day, and what it forgot to ask for."""
        key = (source.name, source.version, self._interpreter.series)
        if key in repairs.failures:
            raise repairs.failures[key]
        lines, tools, first = repairs.extras.get(key, extras), ["setuptools", "wheel"], None
        while True:
            try:
                wheel = self._wheel_of(source, lines)
            except InstallError as error:
                first = first or error
                tools += [name for name in _lacking(error)[:1] if name not in tools]
                older = self._tools_of_its_day(source, tools)
                if not older or older == lines:
                    repairs.failures[key] = first
                    raise first from None
                lines = older
                continue
            if lines != extras:
                repairs.extras[key] = lines
            return wheel

    def _tools_of_its_day(self, source: SourcePackage, tools: list[str]) -> list[str]:
        with suppress(InstallError, InconclusiveError):
            names = [
                *tools,
                *(parse(text).name for text in _build_system(source.folder, source.name).requires),
            ]
            published = self.installer(None).day_of(source.name, source.version) or _FIRST_BUILD_DAY
            day = max(published, _FIRST_BUILD_DAY, releases()[self._interpreter.series] + _UNTIL_WHEELS)
            pins = self.installer(day, builds=False).resolve(names)
            return [f"{name}<={pins[name]}" for name in dict.fromkeys(names) if name in pins]
        return []

    def _wheel_of(self, source: SourcePackage, extras: list[str]) -> Path:
        session = self._session

        def make(folder: Path) -> None:
            session.progress(f"Building {source.name} {source.version} from source")
            copy = shutil.copytree(source.folder, session.folder("source") / "src", symlinks=True)
            self._build(copy, "", folder, source.name, {}, extras)

        built = self._built
        if self._network or (built and (built.conda or built.mounts)):
            make(folder := session.folder("wheel"))
            return folder
        # The key names all that went into this wheel, so other runs may have it too.
        made_with = (extras, sorted(item for item in self._extras.items() if item[0] != source.name))
        key = (source.identity, self._interpreter, self._day, session.options.image, made_with)
        return session.cached("wheels", key, make)

    def _build(
        self, tree: Path, folder: str, into: Path, name: str, variables: dict[str, str], extras: list[str]
    ) -> Path:
        session, interpreter, built = self._session, self._interpreter, self._built
        if self._depth >= _MAX_DEPTH:
            raise InstallError("BuildError", f"The build requirements of {name} depend on each other.", name)
        system = _build_system(tree / folder, name)
        tools, exchange = make_virtual(interpreter, session.folder("build")), session.folder("exchange")
        mounts = (
            [*interpreter.mounts(session), *(m for m in built.mounts if not m.writable)]
            if built
            else [*interpreter.mounts(session)]
        )
        if built and built.conda:
            # Its compilers and libraries are there, and its Python packages are hidden.
            mounts += [Mount(built.folder, ENV), Mount(session.folder("empty"), f"{ENV}/{interpreter.site}")]
        else:
            mounts.append(Mount(tools, ENV))
        mounts += [
            session.probes(),
            Mount(tools, "/build"),
            Mount(tree, "/source", True),
            Mount(exchange, EXCHANGE, True),
        ]
        path = ":".join([f"{ENV}/bin", "/build/bin", *(built.path if built else ()), SYSTEM_PATH])

        def call(hook: str, requires: Iterable[str]) -> None:
            self._depth += 1
            try:
                self.installer(self._day, Settings(constraints=_bare(extras))).install(
                    tools, [index_line(text) for text in requires]
                )
            finally:
                self._depth -= 1
            job = Job(
                command=(
                    f"{ENV}/bin/python",
                    "/probes/build.py",
                    hook,
                    system.build_backend,
                    *system.backend_path,
                ),
                mounts=tuple(mounts),
                variables=variables | {"PATH": path, "PYTHONPATH": f"/build/{interpreter.site}"},
                folder=f"/source/{folder}",
                network=self._network,
            )
            if not (result := session.install(job)).ok:
                raise build_error(result, name, network=self._network)

        # Python 2's pip refuses two lines on one package. As constraints, the extras still hold.
        call(
            "requires",
            [
                *system.requires,
                *(line for line in extras if name_in(line) not in map(name_in, system.requires)),
            ],
        )
        call("wheel", _asked_for(exchange))
        wheel = next((path for path in exchange.glob("*.whl") if re.fullmatch(r"[\w.+!-]+", path.name)), None)
        if not wheel or wheel.is_symlink() or not wheel.is_file():
            raise InstallError("BuildError", f"Building {name} gave no wheel.", name)
        return Path(shutil.copyfile(wheel, into / wheel.name))


def _bare(lines: Iterable[str]) -> list[str]:
    """As constraints, which may have no extras."""
    return [re.sub(r"\[.*?\]", "", line) for line in lines]


def _lacking(error: InstallError) -> list[str]:
    """The known distributions that a failed build asks for."""
    found = re.search(
        r"No module named '?(\w+)"
        r"|(?i:(?:install|requires?|need) '?(numpy|cython)|(numpy|cython)'? (?:is|must))",
        error.message,
    )
    module = found[found.lastindex or 0] if found else ""
    return providers(module) or providers(module.lower()) or providers(module.capitalize())


def _build_system(source: Path, name: str) -> _BuildSystem:
    try:
        table = tomllib.loads(decode(read_left_file(source / "pyproject.toml", 2**22)))
        return msgspec.convert(table.get("build-system", {}), _BuildSystem)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise InstallError("BuildError", f"The pyproject.toml of {name} is invalid: {error}", name) from error


def _asked_for(exchange: Path) -> list[str]:
    try:
        return msgspec.json.decode(read_left_file(exchange / "requires.json", 2**20), type=list[str])
    except msgspec.DecodeError:
        return []


def wheel_requirements(wheel: Path, extras: Iterable[str], version: str) -> tuple[list[str], list[str]]:
    """What a wheel needs under this Python: lines for the index, and requirements on an address."""
    try:
        with zipfile.ZipFile(wheel) as archive:
            member = next(n for n in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", n))
            with archive.open(member) as file:
                metadata = BytesHeaderParser().parsebytes(file.read(2**22))
    except (zipfile.BadZipFile, StopIteration, OSError, EOFError, NotImplementedError, zlib.error) as error:
        raise InstallError("BuildError", f"{wheel.name} is not a valid wheel.", wheel.name) from error
    own = parse(str(metadata.get("Name", "unnamed"))).name
    needs = [parse(" ".join(str(text).split())) for text in metadata.get_all("Requires-Dist", [])]
    wanted = {*extras}
    wanted.update(*(n.extras for n in needs if n.name == own and holds(_marker(n), version, wanted)))
    needs = [n for n in needs if n.name != own and holds(_marker(n), version, wanted)]
    for need in needs:
        need.marker = None
    return [index_line(str(n)) for n in needs if not n.url], [str(n) for n in needs if n.url]


def _marker(need: Requirement) -> str | None:
    return str(need.marker) if need.marker else None
