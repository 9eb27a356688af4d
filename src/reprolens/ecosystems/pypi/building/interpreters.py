"""Finds or fetches a Python, and makes empty environments on it."""

import os
import re
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from reprolens.ecosystems.conda.installer import CondaRequest, install_conda
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Mount
from reprolens.sandbox.session import Session

ENV = "/env"
_FETCHED = "/python"
_PIP = '#!/bin/sh\nexec /env/bin/python -m pip "$@"\n'


class Interpreter(Struct, frozen=True):
    """A Python that no artifact has had a say in."""

    series: str
    version: str
    prefix: Path
    """On this machine."""
    home: str
    """In the sandbox."""

    @property
    def site(self) -> str:
        return f"lib/python{self.series}/site-packages"

    @property
    def program(self) -> str:
        return f"{self.home}/bin/python{self.series}"

    def mounts(self, session: Session) -> tuple[Mount, ...]:
        if self.home.startswith("/usr"):
            return ()
        if self.home.startswith(_FETCHED):
            return (Mount(self.prefix, self.home),)
        # What the user has installed into it is theirs, and would hide undeclared imports.
        empty = session.cached("empty", "", lambda _: None)
        hidden = (Mount(empty, f"{self.home}/{self.site}"),) if (self.prefix / self.site).is_dir() else ()
        return (Mount(self.prefix, self.home), *hidden)


def find_interpreter(session: Session, series: str) -> Interpreter:
    if session.sandbox.shares_system:
        found = [item for prefix in _prefixes() if (item := _interpreter_at(prefix, series, str(prefix)))]
        if found:
            return max(found, key=lambda item: (not item.home.startswith("/usr"), _numbers(item.version)))

    home = f"{_FETCHED}{series}"
    specs = [f"python {series}.*", *(["pip"] if series == "2.7" else [])]

    def fetch(folder: Path) -> None:
        session.progress(f"Fetching Python {series}")
        install_conda(session, CondaRequest(specs=specs, prefix=home), folder)

    try:
        fetched = _interpreter_at(session.cached("pythons", (home, specs), fetch), series, home)
        cause = "the package is incomplete."
    except (InstallError, InconclusiveError) as error:
        fetched, cause = None, error.message
    if not fetched:
        raise InconclusiveError(
            "interpreter unavailable",
            f"Python {series} is not on this machine and could not be fetched: {cause}",
            "Install it with pyenv or `uv python install`, or choose another with --python.",
        )
    return fetched


def any_modern_interpreter(session: Session) -> Interpreter:
    """For our own tools."""
    return find_interpreter(session, f"{sys.version_info.major}.{sys.version_info.minor}")


def _prefixes() -> Iterator[Path]:
    """Only folders that hold an interpreter and nothing else of the user's, since they are shown whole."""
    home = Path.home()
    data = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    for parent in (
        Path(os.environ.get("PYENV_ROOT") or home / ".pyenv") / "versions",
        Path(os.environ.get("UV_PYTHON_INSTALL_DIR") or data / "uv/python"),
    ):
        if os.access(parent, os.R_OK | os.X_OK):
            names = [name for name in os.listdir(parent) if re.match(r"(cpython-)?\d+\.\d+\.\d+(-|$)", name)]
            yield from ((parent / name).resolve() for name in names)
    yield from (Path("/usr/local"), Path("/usr"))


def _interpreter_at(prefix: Path, series: str, home: str) -> Interpreter | None:
    # Without its headers, no source package could be built.
    headers = next(prefix.glob(f"include/python{series}*/patchlevel.h"), None)
    version = headers and re.search(r'PY_VERSION\s+"(\d+\.\d+\.\d+)', headers.read_text())
    if not version or not (prefix / f"bin/python{series}").exists():
        return None
    return Interpreter(series, version[1], prefix, home)


def _numbers(version: str) -> list[int]:
    return [int(part) for part in version.split(".")]


def make_virtual(interpreter: Interpreter, folder: Path) -> Path:
    """Make `folder` an empty virtual environment. It works wherever it is mounted."""
    (folder / interpreter.site).mkdir(parents=True)
    (folder / "bin").mkdir()
    for name in ("python", "python3", f"python{interpreter.series}"):
        (folder / "bin" / name).symlink_to(interpreter.program)
    (folder / "pyvenv.cfg").write_text(
        f"home = {interpreter.home}/bin\ninclude-system-site-packages = false\n"
        f"version = {interpreter.version}\n"
    )
    for path in folder.rglob("*"):
        if not path.is_symlink():
            path.chmod(0o755)
    return folder


def seed(interpreter: Interpreter, folder: Path, installed: set[str]) -> None:
    """Add what `python -m venv` would have: pip and, before Python 3.12, setuptools."""
    for wheel in interpreter.prefix.glob(f"lib/python{interpreter.series}/ensurepip/_bundled/*.whl"):
        if (name := wheel.name.partition("-")[0]) not in installed:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / interpreter.site)
            for script in ("pip", "pip3") if name == "pip" else ():
                with open(os.open(folder / "bin" / script, os.O_WRONLY | os.O_CREAT, 0o755), "w") as file:
                    file.write(_PIP)
