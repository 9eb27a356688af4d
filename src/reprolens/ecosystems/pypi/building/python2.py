"""Installs PyPI requirements for Python 2.7, which uv does not serve, with that Python's own pip.

pip is held as uv is: the interpreter that it would start for a build only hands us the source.
"""

import hashlib
import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from packaging.utils import canonicalize_name

from reprolens.ecosystems.building.requirement_lines import without_hashes
from reprolens.ecosystems.pypi.building.index_settings import index_settings
from reprolens.ecosystems.pypi.building.installer import Installer, SourcePackage, installed
from reprolens.ecosystems.pypi.building.interpreters import ENV
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import EXCHANGE, Job, Mount
from reprolens.sandbox.scratch import read_left_file

_FOR_PIP = {
    "UV_DEFAULT_INDEX": "PIP_INDEX_URL",
    "UV_INDEX_URL": "PIP_INDEX_URL",
    "UV_EXTRA_INDEX_URL": "PIP_EXTRA_INDEX_URL",
    "SSL_CERT_FILE": "PIP_CERT",
}
_GATE = f'#!/bin/sh\ncp -R "$PWD" {EXCHANGE}/\nexit 1\n'
_OPTIONS = (
    *("--prefix=/target", "--ignore-installed", "--prefer-binary", "--no-build-isolation", "--no-compile"),
    *("--disable-pip-version-check", "--retries=1"),
)


class OldPip(Installer):
    """It knows no dates: the last releases for Python 2.7 are taken."""

    def install(self, folder: Path, requirements: Sequence[str], *, alone: bool = False) -> None:
        if requirements:
            self._pip(folder, [*["--no-deps"] * alone, *without_hashes(requirements)], (), network=True)

    def resolve(self, requirements: Sequence[str], without: Sequence[str] = ()) -> dict[str, str]:
        self.install(folder := self._session.folder("env"), requirements)
        return {
            name: version
            for name, version in installed(folder, self._interpreter.site).items()
            if name not in without
        }

    def day_of(self, name: str, version: str) -> date | None:
        return None

    def add_wheel(self, folder: Path, wheel: Path) -> None:
        mount = Mount(wheel, f"/wheel/{wheel.name}")
        self._pip(folder, ["--no-deps", "--no-index", mount.target], (mount,), network=False)

    def _pip(self, folder: Path, words: list[str], mounts: tuple[Mount, ...], *, network: bool) -> None:
        session, interpreter, gate = self._session, self._interpreter, self._session.folder("gate")
        (gate / "bin").mkdir()
        (gate / "bin/python").write_text(_GATE)
        (gate / "bin/python").chmod(0o755)
        (gate / "constraints.txt").write_text("\n".join(self._settings.constraints))
        variables, files, options = index_settings() if network else ({}, (), ())
        variables |= {theirs: variables[ours] for ours, theirs in _FOR_PIP.items() if ours in variables}
        variables["PIP_FIND_LINKS"] = variables.get("UV_FIND_LINKS", "").replace(",", " ")
        words = [*_OPTIONS, *options, f"--constraint={ENV}/constraints.txt", *words]
        words += [
            f"--only-binary={name}" for name in (self._settings.never_built if self._builder else [":all:"])
        ]
        (cache := session.cache / "pip2").mkdir(exist_ok=True)
        words.append("--cache-dir=/cache" if network else "--no-cache-dir")
        mounts += (Mount(cache, "/cache", writable=True),) * network
        mounts += (*interpreter.mounts(session), session.probes(), *files, Mount(gate, ENV))
        while True:
            exchange = session.folder("exchange")
            wheels = [Mount(built, f"/built/{built.name}") for built in self._built.values()]
            links = [f"--find-links={mount.target}" for mount in wheels]
            job = Job(
                command=(
                    interpreter.program,
                    "-E",
                    "-S",
                    "-B",
                    "/probes/old_pip.py",
                    "install",
                    *words,
                    *links,
                ),
                mounts=(*mounts, *wheels, Mount(folder, "/target", True), Mount(exchange, EXCHANGE, True)),
                variables=variables,
                network=network,
                trusted=True,
            )
            if (result := session.install(job)).ok:
                return
            if not (source := next(map(_source_in, exchange.iterdir()), None)):
                raise _pip_error(result.stderr)
            session.logs["install"] = session.logs["install"].removesuffix(result.output)
            self._build(source)


def _source_in(folder: Path) -> SourcePackage:
    about = read_left_file(folder / "PKG-INFO")
    version = re.search(rb"(?m)^Version: *([\w.+!-]+)", about)
    identity = hashlib.sha256(about + read_left_file(folder / "setup.py")).hexdigest()
    name = canonicalize_name(folder.name)
    return SourcePackage(name, version[1].decode() if version else "", folder, f"{name} {identity}")


def _pip_error(text: str) -> InstallError | InconclusiveError:
    said = (re.findall(r"^(?:ERROR: )(.*)", text, re.M) or [text[-200:]])[-1][:300]
    absent = re.search(r"No matching distribution found for ([\w.-]+)", text)
    if absent and not re.search(r"Retrying|Could not fetch|HTTP error", text):
        return InstallError(
            "ResolutionError", f"{said}: there is no version of it for Python 2.7.", absent[1]
        )
    return InconclusiveError("installer failed", f"Python 2.7's pip could not go on: {said}")
