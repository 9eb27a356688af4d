"""Builds wheels from source, in the sandbox."""

import re
import shutil
import tomllib
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from email.parser import BytesHeaderParser
from pathlib import Path

import msgspec
from msgspec import Struct, field
from packaging.requirements import Requirement

from reprolens.ecosystems.building.requirement_lines import index_line, parse
from reprolens.ecosystems.pypi.building.installer import Installer
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter, make_virtual
from reprolens.ecosystems.pypi.specs import holds
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import InstallError
from reprolens.sandbox.job import EXCHANGE, SYSTEM_PATH, Job, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session
from reprolens.text import decode

# Before this day, setuptools had no back end for a plain setup.py.
_FIRST_BUILD_DAY = date(2019, 6, 1)
_MAX_DEPTH = 5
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


class WheelBuilder:
    def __init__(self, session: Session, interpreter: Interpreter, conda: Path | None = None) -> None:
        """Source packages are built against the `conda` environment where there is one."""
        self._session = session
        self._interpreter = interpreter
        self._conda = conda
        self._depth = 0
        as_of = session.options.as_of
        self._day = max(as_of, _FIRST_BUILD_DAY) if as_of else None

    def from_cache(self, source: Path) -> Path:
        """The folder with the wheel of a source package that uv has unpacked."""
        session = self._session
        name, version = source.parts[-4:-2]

        def make(folder: Path) -> None:
            session.progress(f"Building {name} {version} from source")
            copy = shutil.copytree(source, session.folder("source") / "src", symlinks=True)
            env = self._conda or make_virtual(self._interpreter, session.folder("env"))
            self._build(copy, "", env, folder, name, {})

        if self._conda or session.options.network:
            make(folder := session.folder("wheel"))
            return folder
        # Nothing of the artifact's went into this wheel, so other runs may have it too.
        return session.cached("wheels", (source, self._interpreter, self._day, session.options.image), make)

    def from_artifact(self, copy: Path, folder: str, env: Path) -> Path:
        """The wheel of a package in the artifact. As with pip, its build sees what `env` holds so far."""
        self._session.progress("Building the artifact's own package")
        into, name = self._session.folder("wheel"), folder or "."
        try:
            return self._build(copy, folder, env, into, name, _VERSION_WITHOUT_GIT)
        except InstallError as error:
            # An old package in it can break today's build tools, which pip would keep apart.
            if not self._conda and re.search("AttributeError|TypeError|ImportError", error.message):
                empty = make_virtual(self._interpreter, self._session.folder("env"))
                with suppress(InstallError):
                    return self._build(copy, folder, empty, into, name, _VERSION_WITHOUT_GIT)
            raise

    def _build(
        self, tree: Path, folder: str, env: Path, into: Path, name: str, variables: dict[str, str]
    ) -> Path:
        session, interpreter = self._session, self._interpreter
        if self._depth >= _MAX_DEPTH:
            raise InstallError("BuildError", f"The build requirements of {name} depend on each other.", name)
        system = _build_system(tree / folder, name)
        tools, exchange = make_virtual(interpreter, session.folder("build")), session.folder("exchange")
        installer = Installer(session, interpreter, self._day, self.from_cache)

        def call(hook: str, requires: Iterable[str]) -> None:
            self._depth += 1
            try:
                installer.install(tools, [index_line(text) for text in requires])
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
                mounts=(
                    *interpreter.mounts(session),
                    session.probes(),
                    Mount(env, ENV),
                    Mount(tools, "/build"),
                    Mount(tree, "/source", writable=True),
                    Mount(exchange, EXCHANGE, writable=True),
                ),
                variables=variables
                | {"PATH": f"{ENV}/bin:/build/bin:{SYSTEM_PATH}", "PYTHONPATH": f"/build/{interpreter.site}"},
                folder=f"/source/{folder}",
                network=session.options.network,
            )
            if not (result := session.install(job)).ok:
                raise build_error(result, name, network=session.options.network)

        call("requires", system.requires)
        call("wheel", _asked_for(exchange))
        wheel = next((path for path in exchange.glob("*.whl") if re.fullmatch(r"[\w.+!-]+", path.name)), None)
        if not wheel or wheel.is_symlink() or not wheel.is_file():
            raise InstallError("BuildError", f"Building {name} gave no wheel.", name)
        return Path(shutil.copyfile(wheel, into / wheel.name))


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
