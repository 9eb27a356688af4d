"""Installs PyPI requirements with uv, in a step that has the network and runs no package's code.

uv works against a gate: an empty environment whose interpreter answers uv's questions about itself and
exits at anything else. So where a package must be built, uv stops and we learn where its source lies. It
is built without the network or the cache, and uv is asked again with the wheel at hand.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from importlib.util import find_spec
from pathlib import Path

from msgspec import Struct
from packaging.utils import canonicalize_name
lazy from uv import find_uv_bin

from reprolens.ecosystems.building.requirement_lines import index_line, name_in, without_hashes
from reprolens.ecosystems.conda.installer import CondaRequest, install_conda
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter, make_virtual
from reprolens.ecosystems.pypi.building.uv_errors import uv_error
from reprolens.ecosystems.pypi.building.uv_request import Settings, write_request, write_sources
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Exit, Job, Mount
from reprolens.sandbox.session import Session
from reprolens.sources.names import shown

type Builder = Callable[[SourcePackage], Path]
"""Gives a folder that holds the package's wheel."""

_GATE = (
    'import os; b"get_interpreter_info" in open("/proc/self/cmdline", "rb").read() '
    'or (os.write(2, b"\\nsource to build: " + os.getcwdb() + b"\\n"), os._exit(1))\n'
)
_SOURCE = re.compile(r"^\s*source to build: /cache/(sdists[\w-]*(?:/[\w-][\w.+!-]*){3,8}/src)$", re.M)
_COMPILED = (".c", ".cc", ".cpp", ".pyx", ".f", ".f90", ".rs")
_MAX_BUILDS = 100
_COMPILE = ("compile", "--no-header", "--no-annotate")
_VARIABLES = {"UV_NO_WRAP": "1", "UV_PYTHON_DOWNLOADS": "never", "NO_COLOR": "1"}


class SourcePackage(Struct, frozen=True):
    name: str
    version: str
    folder: Path
    """Where it is unpacked."""
    identity: str
    """The same in every run that unpacks the same archive."""


def uv_mount(session: Session) -> Mount:
    if sys.platform == "linux":
        return Mount(Path(find_uv_bin()).resolve(), "/uv")

    def fetch(folder: Path) -> None:
        install_conda(session, CondaRequest(specs=["uv"], prefix="/uv"), folder)

    return Mount(session.cached("uv-program", "", fetch) / "bin/uv", "/uv")


class Installer:
    def __init__(
        self,
        session: Session,
        interpreter: Interpreter,
        as_of: date | None,
        builder: Builder | None,
        settings: Settings | None = None,
        built: dict[SourcePackage, Path] | None = None,
    ) -> None:
        """Without a `builder`, only wheels are considered. It adds to the wheels that are `built`."""
        self._session, self._interpreter, self._as_of = session, interpreter, as_of
        self._builder, self._settings = builder, settings or Settings()
        self._built = {} if built is None else built

    def install(self, folder: Path, requirements: Sequence[str], *, alone: bool = False) -> None:
        """Each line must be ours, made from a parsed requirement. `alone` leaves out what they need."""
        if requirements:
            # Copies: a hard link would let the run edit the cache.
            words = ["install", "--prefix=/target", "--link-mode=copy", "--no-compile-bytecode"]
            words += ["--no-deps"] * alone
            self._with_builds(words, requirements, [Mount(folder, "/target", writable=True)])

    def resolve(self, requirements: Sequence[str], without: Sequence[str] = ()) -> dict[str, str]:
        """The version of each package that would be installed."""
        return _pins(self._with_builds(list(_COMPILE), requirements, [], without))

    def day_of(self, name: str, version: str) -> date | None:
        """When a release was published, which uv tells where a date rules it out."""
        early = Installer(self._session, self._interpreter, date(2000, 1, 1), None)
        log = self._session.logs.get("install", "")
        with suppress(InstallError, InconclusiveError):
            early.resolve([index_line(f"{name}=={version}")])
        found = re.search(
            r"published at (\d{4}-\d\d-\d\d)", self._session.logs.get("install", "")[len(log) :]
        )
        self._session.logs["install"] = log
        return date.fromisoformat(found[1]) if found else None

    def add_wheel(self, folder: Path, wheel: Path) -> None:
        """Unpack the artifact's own wheel, with neither the network nor the cache."""
        target = f"/wheel/{wheel.name}"
        words = ["install", "--prefix=/target", "--no-deps", "--no-index", "--no-cache", "--reinstall"]
        mounts = [Mount(folder, "/target", writable=True), Mount(wheel, target)]
        if not (result := self._uv([*words, target], mounts, {}, network=False)).ok:
            raise uv_error(result)

    def _with_builds(
        self, words: list[str], requirements: Sequence[str], mounts: list[Mount], without: Sequence[str] = ()
    ) -> Exit:
        session, request = self._session, self._session.folder("request")
        variables, files, options = write_request(request, "/request", self._settings, without, self._as_of)
        # What an index of the artifact's choosing serves is kept out of the shared cache.
        cache = (session.scratch if self._settings.indexes else session.cache) / "uv"
        cache.mkdir(exist_ok=True)
        mounts = [*mounts, *files, Mount(request, "/request"), Mount(cache, "/cache", writable=True)]
        words += [
            *options,
            "--cache-dir=/cache",
            "--no-build-isolation" if self._builder else "--only-binary=:all:",
        ]
        words += ["-r"] * (words[0] == "install") + ["/request/requirements.txt"]
        if write_sources(request, self._settings, requirements):
            words += ["-r"] * (words[0] == "install") + ["/request/pyproject.toml"]
        # An older release that the requirements allow is better than an hour of compiling the newest.
        avoided: list[SourcePackage] = []
        while True:
            (request / "requirements.txt").write_text("\n".join(map(self._unhashed_if_built, requirements)))
            wheels = [Mount(folder, f"/built/{folder.name}") for folder in self._built.values()]
            extra = [f"--find-links={mount.target}" for mount in wheels]
            extra += [f"--only-binary={source.name}" for source in avoided]
            result = self._uv([*words, *extra], [*mounts, *wheels], variables, network=True)
            if result.ok:
                session.notes += [
                    f"{s.name} {s.version} has no wheel here; an older release was taken." for s in avoided
                ]
                return result
            wanted = _SOURCE.search(result.stderr)
            if not wanted and not avoided:
                raise uv_error(result)
            session.logs["install"] = session.logs["install"].removesuffix(result.output)
            if not wanted:
                self._build(avoided.pop())
                continue
            folder = cache / wanted[1]
            source = SourcePackage(folder.parts[-4], folder.parts[-3], folder, str(folder))
            if _needs_compiling(folder) and source not in (*avoided, *self._built):
                avoided.append(source)
            else:
                self._build(source)

    def _build(self, source: SourcePackage) -> None:
        is_again = any(source.identity == other.identity for other in self._built)
        if not self._builder or is_again or len(self._built) >= _MAX_BUILDS:
            message = f"{source.name} {source.version} builds a wheel of another version."
            raise InstallError("BuildError", message, source.name)
        self._built[source] = self._builder(source)

    def _unhashed_if_built(self, line: str) -> str:
        """The hash is that of the source archive, which uv checked when it fetched it."""
        return without_hashes([line])[0] if name_in(line) in {source.name for source in self._built} else line

    def _uv(self, words: list[str], mounts: list[Mount], variables: dict[str, str], *, network: bool) -> Exit:
        session, interpreter = self._session, self._interpreter

        def make_gate(folder: Path) -> None:
            (make_virtual(interpreter, folder) / interpreter.site / "gate.pth").write_text(_GATE)

        gate = Mount(session.cached("gates", (interpreter, _GATE), make_gate), ENV)
        job = Job(
            command=(
                "/uv",
                "pip",
                *words,
                "--python",
                f"{ENV}/bin/python",
                *["--no-sources"] * (not self._settings.sources),
            ),
            mounts=(uv_mount(session), gate, *interpreter.mounts(session), *mounts),
            variables=variables | _VARIABLES,
            network=network,
            trusted=True,
        )
        return session.install(job)


def resolve_from_wheels(
    requirements: Sequence[str], series: str, as_of: date | None, seconds: float
) -> dict[str, str]:
    """For a machine with no sandbox, where nothing may be built: uv reads only the metadata of wheels."""
    if not find_spec("uv"):
        raise InconclusiveError("no resolver", "Choosing versions needs the 'run' extra.")
    # In a folder of ours, so that no setting of the artifact's is read.
    with tempfile.TemporaryDirectory() as folder:
        variables, _, options = write_request(Path(folder), folder, Settings(), (), as_of)
        variables |= {
            name: os.environ[name] for name in ("HOME", "XDG_CACHE_HOME", "SYSTEMROOT") if name in os.environ
        }
        options += [
            "--only-binary=:all:",
            "--no-sources",
            f"--python={sys.executable}",
            f"--python-version={series}",
        ]
        try:
            done = subprocess.run(
                [find_uv_bin(), "pip", *_COMPILE, *options, "-"],
                input="\n".join(requirements),
                cwd=folder,
                env=variables | _VARIABLES,
                capture_output=True,
                text=True,
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            raise InconclusiveError("time limit", "The package index took too long.") from None
    result = Exit(done.returncode, done.stdout, shown(done.stderr), 0.0)
    if not result.ok:
        raise uv_error(result)
    return _pins(result)


def _pins(result: Exit) -> dict[str, str]:
    return dict(re.findall(r"^([\w.-]+)==([^\s;]+)", result.stdout, re.M))


def _needs_compiling(source: Path) -> bool:
    from_an_index = {"pypi", "index"}.intersection(source.parts[-6:-4])
    return bool(from_an_index) and any(
        name.endswith(_COMPILED) for _, _, names in os.walk(source) for name in names
    )


def installed(folder: Path, site: str) -> dict[str, str]:
    """Distributions and their versions, from the names of their folders."""
    found = (
        re.match(r"([^-]+)-([^-]+?)(?:-.*)?\.(?:dist|egg)-info$", p.name) for p in folder.glob(f"{site}/*")
    )
    return {canonicalize_name(match[1]): match[2] for match in found if match}
