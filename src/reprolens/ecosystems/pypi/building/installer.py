"""Installs PyPI requirements with uv, in a step that has the network and runs no package's code.

uv works against a gate: an empty environment whose interpreter answers uv's questions about itself and
exits at anything else. So where a package must be built, uv stops and we learn where its source lies. It
is built without the network or the cache, and uv is asked again with the wheel at hand.
"""

import os
import re
import sys
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from packaging.utils import canonicalize_name

from reprolens.ecosystems.building.requirement_lines import without_hashes
from reprolens.ecosystems.conda.installer import CondaRequest, install_conda
from reprolens.ecosystems.pypi.building.index_settings import index_settings
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter, make_virtual
from reprolens.knowledge.vocabulary import table
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Exit, Job, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session
from reprolens.text import decode

Builder = Callable[[Path], Path]
"""From an unpacked source package in the cache, to a folder that holds its wheel."""

_GATE = (
    'import os; b"get_interpreter_info" in open("/proc/self/cmdline", "rb").read() '
    'or (os.write(2, b"\\nsource to build: " + os.getcwdb() + b"\\n"), os._exit(1))\n'
)
_SOURCE = re.compile(r"^\s*source to build: /cache/(sdists[\w-]*(?:/[\w-][\w.+!-]*){3,8}/src)$", re.M)
_UNREACHABLE = re.compile(
    r"Failed to fetch|error sending request|Request failed|network was disabled|connectivity is disabled"
    r"|\b(401 Unauthorized|403 Forbidden)|Failed to download(?! and build)"
)
_UNDATED = re.compile(r"^warning: `?([\w.-]+?)-\d\S* is missing an upload date", re.M)
_BEYOND_UV = re.compile(r"invalid metadata|Failed to parse|invalid package format|No space left")
# Any error that is not known to be the requirements' own is taken to be ours.
_OF_THE_REQUIREMENTS = re.compile(
    r"No solution found|Failed to (download and build|build|install|read `|determine installation plan)"
)
_COMPILED = (".c", ".cc", ".cpp", ".pyx", ".f", ".f90", ".rs")
_MAX_BUILDS = 100


def uv_mount(session: Session) -> Mount:
    if sys.platform == "linux":
        from uv import find_uv_bin

        return Mount(Path(find_uv_bin()).resolve(), "/uv")

    def fetch(folder: Path) -> None:
        install_conda(session, CondaRequest(specs=["uv"], prefix="/uv"), folder)

    return Mount(session.cached("uv-program", "", fetch) / "bin/uv", "/uv")


class Installer:
    def __init__(
        self, session: Session, interpreter: Interpreter, as_of: date | None, builder: Builder | None
    ) -> None:
        """Without a `builder`, only wheels are considered."""
        self._session = session
        self._interpreter = interpreter
        self._as_of = as_of
        self._builder = builder
        self._built: dict[Path, Path] = {}

    def install(
        self,
        folder: Path,
        requirements: Sequence[str],
        constraints: Sequence[str] = (),
        options: Sequence[str] = (),
    ) -> None:
        """Each line must have been made by us from a parsed requirement."""
        if requirements:
            # Copies: a hard link would let the run edit the cache.
            words = [
                "install",
                "--prefix",
                "/target",
                "--link-mode=copy",
                "--no-compile-bytecode",
                *options,
                "-r",
            ]
            self._with_builds(words, requirements, constraints, [Mount(folder, "/target", writable=True)])

    def resolve(
        self, requirements: Sequence[str], constraints: Sequence[str] = (), without: Sequence[str] = ()
    ) -> dict[str, str]:
        """The version of each package that would be installed."""
        words = ["compile", "--no-header", "--no-annotate", "--excludes", "/request/excludes.txt"]
        result = self._with_builds(words, requirements, constraints, [], without)
        return dict(re.findall(r"^([\w.-]+)==([^\s;]+)", result.stdout, re.M))

    def add_wheel(self, folder: Path, wheel: Path) -> None:
        """Unpack the artifact's own wheel, with neither the network nor the cache."""
        target = f"/wheel/{wheel.name}"
        words = ["install", "--prefix", "/target", "--no-deps", "--no-index", "--no-cache", "--reinstall"]
        mounts = [Mount(folder, "/target", writable=True), Mount(wheel, target)]
        if not (result := self._uv([*words, target], mounts, {}, network=False)).ok:
            raise uv_error(result)

    def _with_builds(
        self,
        words: list[str],
        requirements: Sequence[str],
        constraints: Sequence[str],
        mounts: list[Mount],
        without: Sequence[str] = (),
    ) -> Exit:
        request = self._session.folder("request")
        (request / "constraints.txt").write_text("\n".join(constraints))
        (request / "excludes.txt").write_text("\n".join(without))
        variables, settings, options = index_settings()
        (request / "uv.toml").write_text(_configuration(variables.get("UV_CONFIG_FILE")), "utf-8")
        variables["UV_CONFIG_FILE"] = "/request/uv.toml"
        cache = self._session.cache / "uv"
        cache.mkdir(exist_ok=True)
        mounts = [*mounts, *settings, Mount(request, "/request"), Mount(cache, "/cache", writable=True)]
        words = [*words, "/request/requirements.txt", "-c", "/request/constraints.txt", *options]
        words += ["--cache-dir", "/cache", "--no-build-isolation" if self._builder else "--only-binary=:all:"]
        words += ["--exclude-newer", self._as_of.isoformat()] if self._as_of else []
        # An older release that the requirements allow is better than an hour of compiling the newest.
        avoided: list[Path] = []
        while True:
            (request / "requirements.txt").write_text("\n".join(map(self._unhashed_if_built, requirements)))
            wheels = [Mount(folder, f"/built/{folder.name}") for folder in self._built.values()]
            extra = [f"--find-links={mount.target}" for mount in wheels]
            extra += [f"--only-binary={source.parts[-4]}" for source in avoided]
            result = self._uv([*words, *extra], [*mounts, *wheels], variables, network=True)
            if result.ok:
                self._session.notes += [
                    f"{' '.join(source.parts[-4:-2])} has no wheel here; an older release was taken."
                    for source in avoided
                ]
                return result
            wanted = _SOURCE.search(result.stderr)
            if not wanted and not avoided:
                raise uv_error(result)
            self._session.logs["install"] = self._session.logs["install"].removesuffix(result.output)
            if (
                wanted
                and _needs_compiling(source := cache / wanted[1])
                and source not in (*avoided, *self._built)
            ):
                avoided.append(source)
            else:
                self._build(cache / wanted[1] if wanted else avoided.pop())

    def _build(self, source: Path) -> None:
        if not self._builder or source in self._built or len(self._built) >= _MAX_BUILDS:
            name, version = source.parts[-4:-2]
            raise InstallError("BuildError", f"{name} {version} builds a wheel of another version.", name)
        self._built[source] = self._builder(source)

    def _unhashed_if_built(self, line: str) -> str:
        """The hash is that of the source archive, which uv checked when it fetched it."""
        built = {source.parts[-4] for source in self._built}
        return without_hashes([line])[0] if re.split(r"[^\w.-]", line)[0] in built else line

    def _uv(self, words: list[str], mounts: list[Mount], variables: dict[str, str], *, network: bool) -> Exit:
        session, interpreter = self._session, self._interpreter

        def make_gate(folder: Path) -> None:
            (make_virtual(interpreter, folder) / interpreter.site / "gate.pth").write_text(_GATE)

        gate = Mount(session.cached("gates", (interpreter, _GATE), make_gate), ENV)
        job = Job(
            command=("/uv", "pip", *words, "--python", f"{ENV}/bin/python", "--no-sources"),
            mounts=(uv_mount(session), gate, *interpreter.mounts(session), *mounts),
            variables=variables | {"UV_NO_WRAP": "1", "UV_PYTHON_DOWNLOADS": "never", "NO_COLOR": "1"},
            network=network,
            trusted=True,
        )
        return session.install(job)


def _needs_compiling(source: Path) -> bool:
    from_an_index = {"pypi", "index"}.intersection(source.parts[-6:-4])
    return bool(from_an_index) and any(
        name.endswith(_COMPILED) for _, _, names in os.walk(source) for name in names
    )


def _configuration(users: str | None) -> str:
    """The user's uv.toml, and what uv cannot read from some old wheels."""
    tables = [
        f"[[dependency-metadata]]\nname = {entry['name']!r}\nversion = {version!r}\n"
        f"requires-dist = {entry['requires']!r}"
        for entry in table("package-metadata")["releases"]
        for version in entry["versions"]
    ]
    return "\n".join([decode(read_left_file(Path(users).resolve())) if users else "", *tables])


def uv_error(result: Exit) -> InstallError | InconclusiveError:
    text = result.stderr[max(result.stderr.find("error: "), 0) :]
    message = " ".join(re.sub(r"\b(error|cause): ", "", text.partition("\nhint:")[0]).split())[:400]
    if mismatch := re.search(r"Hash mismatch for `([\w.-]+)", text):
        return InstallError("HashMismatch", message, mismatch[1])
    # A dateless index beside one with dates is warned of whatever the error is.
    undated = {canonicalize_name(name) for name in _UNDATED.findall(result.stderr)}
    if undated.intersection(re.findall(r"\w[\w-]*", message)) and "published at" not in text:
        return InconclusiveError(
            "index undated",
            f"The package index gives no upload dates: {message}",
            "Name one that does in UV_DEFAULT_INDEX, or leave out --as-of.",
        )
    if _UNREACHABLE.search(text):
        return InconclusiveError(
            "index unreachable",
            f"The package index did not give what was asked: {message}",
            "Check the connection, or name a mirror in UV_DEFAULT_INDEX.",
        )
    if _BEYOND_UV.search(text) or result.status != 1 or not _OF_THE_REQUIREMENTS.search(text):
        return InconclusiveError("installer failed", f"uv could not go on: {message}")
    named = re.search(r"Because (?:there (?:is|are) no versions? of |only |all versions of )?([\w.-]+)", text)
    subject = named[1] if named and named[1] != "you" else ""
    return InstallError("ResolutionError", message, subject)


def installed(folder: Path, site: str) -> dict[str, str]:
    """Distributions and their versions, from the names of their folders."""
    found = (
        re.match(r"([^-]+)-([^-]+?)(?:-.*)?\.(?:dist|egg)-info$", p.name) for p in folder.glob(f"{site}/*")
    )
    return {canonicalize_name(match[1]): match[2] for match in found if match}
