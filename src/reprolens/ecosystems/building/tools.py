"""The probes' own tools. They live apart from the environment and bend to its versions."""

import re
from collections.abc import Sequence
from pathlib import Path

from packaging.version import InvalidVersion, Version

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.versions import series_of
from reprolens.ecosystems.conda.installer import CondaRequest, install_conda
from reprolens.ecosystems.pypi.building.installer import Installer, installed
from reprolens.ecosystems.pypi.building.interpreters import (
    Interpreter,
    any_modern_interpreter,
    find_interpreter,
    make_virtual,
)
from reprolens.ecosystems.pypi.building.wheels import WheelBuilder
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Job, Mount
from reprolens.sandbox.session import Session

DRIVER = "/driver"
_DRIVER_NEEDS = ("nbclient>=0.10,<0.12", "nbformat>=5.10,<6")
# A debugger and a completer are of no use to a run, and they are most of a kernel's size.
_NOT_NEEDED = ("debugpy", "jedi")
# A tool, and its versions that work where a package is older than this. Its metadata does not say so.
_UNDERSTATED = (
    ("matplotlib-inline", "<0.1.7", "matplotlib", "3.8"),
    ("ipython", "!=8.23.0", "typing-extensions", "4.6"),
)


def driver_mounts(session: Session) -> tuple[Mount, ...]:
    """The environment of the program that feeds a notebook to its kernel."""
    interpreter = any_modern_interpreter(session)
    folder = _shelf(session, interpreter, Installer(session, interpreter, None, None), _DRIVER_NEEDS, ())
    return (*interpreter.mounts(session), Mount(folder, DRIVER))


def kernel_mounts(session: Session, built: Built) -> tuple[Mount, ...]:
    if "ipykernel" in built.packages:
        return ()
    bounds = [
        tool + versions
        for tool, versions, package, first in _UNDERSTATED
        if tool not in built.packages and _is_older(built.packages.get(package), first)
    ]
    # Without a floor, a pin that has no wheel would drive the resolver back to kernels that cannot start.
    return _beside(session, built, ["ipykernel>=4.6,<7", *bounds])


def pytest_mounts(session: Session, built: Built, declared: Sequence[str]) -> tuple[Mount, ...]:
    """pytest, and what the artifact declares for its tests alone."""
    return (
        () if "pytest" in built.packages and not declared else _beside(session, built, ["pytest", *declared])
    )


def _beside(session: Session, built: Built, wanted: Sequence[str]) -> tuple[Mount, ...]:
    if "python" not in built.versions:
        raise InconclusiveError("interpreter unavailable", "The environment has no Python.")
    interpreter = built.interpreter or find_interpreter(session, series_of(built.versions["python"]))
    if interpreter.series == "2.7":
        return (Mount(_conda_shelf(session, re.split("[<=>]", wanted[0])[0]), "/tools"),)
    present = installed(built.folder, interpreter.site)
    # The environment comes first on the path, so the tools must work with its versions.
    held = [f"{name}=={version}" for name, version in present.items() if _is_older(version, "1!0")]
    installer = Installer(session, interpreter, None, None)
    try:
        pins = installer.resolve(wanted, held, _NOT_NEEDED)
    except InstallError, InconclusiveError:
        # A version that is held may have no wheel.
        installer = Installer(session, interpreter, None, WheelBuilder(session, interpreter).from_cache)
        try:
            pins = installer.resolve(wanted, held, _NOT_NEEDED)
        except InstallError as error:
            raise _no_tools(wanted, error) from error
    lines = [f"{name}=={version}" for name, version in sorted(pins.items())]
    return (Mount(_shelf(session, interpreter, installer, lines, ("--no-deps",)), "/tools"),)


def _shelf(
    session: Session,
    interpreter: Interpreter,
    installer: Installer,
    lines: Sequence[str],
    options: Sequence[str],
) -> Path:
    def make(folder: Path) -> None:
        session.progress(f"Preparing the probes' tools for Python {interpreter.series} (once)")
        make_virtual(interpreter, folder)
        try:
            installer.install(folder, lines, (), options)
        except InstallError as error:
            raise _no_tools(lines, error) from error
        # Without `site`, so that no package's code runs.
        words = ("-S", "-E", "-m", "compileall", "-q", "-x", "/tests?/", f"/tools/{interpreter.site}")
        mounts = (*interpreter.mounts(session), Mount(folder, "/tools", writable=True))
        session.install(Job(command=(interpreter.program, *words), mounts=mounts, trusted=True), "tools")

    return session.cached("tools", (interpreter, tuple(lines)), make)


def _conda_shelf(session: Session, tool: str) -> Path:
    """For Python 2.7, whose tools have no wheels."""

    def make(folder: Path) -> None:
        session.progress("Preparing the probes' tools for Python 2.7 (once)")
        try:
            install_conda(session, CondaRequest(specs=["python 2.7.*", tool], prefix="/tools"), folder)
        except InstallError as error:
            raise _no_tools([tool], error) from error

    return session.cached("tools", ("2.7", tool), make)


def _no_tools(wanted: Sequence[str], error: InstallError) -> InconclusiveError:
    return InconclusiveError(
        "tools unavailable",
        f"{wanted[0]}, which the probe needs, could not be installed: {error.message}",
        "Use an index that has it, or declare it in the artifact.",
    )


def _is_older(version: str | None, than: str) -> bool:
    try:
        return version is not None and Version(version) < Version(than)
    except InvalidVersion:
        return False
