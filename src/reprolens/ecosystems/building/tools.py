"""The probes' own tools. They live apart from the environment and bend to its versions."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from packaging.version import InvalidVersion, Version

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.versions import series_of
from reprolens.ecosystems.pypi.building.installer import installed
from reprolens.ecosystems.pypi.building.interpreters import (
    Interpreter,
    any_modern_interpreter,
    find_interpreter,
    make_virtual,
)
from reprolens.ecosystems.pypi.building.uv_request import Settings
from reprolens.ecosystems.pypi.building.wheels import WheelBuilder
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Job, Mount
from reprolens.sandbox.session import Session

DRIVER = "/driver"
_APART = "/tools-first"
"""Where this folder exists, with_tools.py puts the tools before the environment."""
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
    folder = _cached_tools(
        session, interpreter, WheelBuilder(session, interpreter), _DRIVER_NEEDS, alone=False
    )
    return (*interpreter.mounts(session), Mount(folder, DRIVER))


def kernel_mounts(session: Session, built: Built, *, apart: bool = False) -> tuple[Mount, ...]:
    """With `apart`, for where that kernel did not start: one that takes nothing from the environment."""
    if "ipykernel" in built.packages and not apart:
        return ()
    bounds = [
        tool + versions
        for tool, versions, package, first in _UNDERSTATED
        if (apart or tool not in built.packages) and _is_older(built.packages.get(package), first)
    ]
    # Without a floor, a pin that has no wheel would drive the resolver back to kernels that cannot start.
    wanted = ["ipykernel>=4.6,<7", *bounds]
    if not apart:
        with suppress(InconclusiveError):
            return _beside(session, built, wanted)
    session.notes.append("No kernel starts on the environment's own versions, so it was given its own.")
    marker = Mount(session.cached("empty", "", lambda _: None), _APART)
    return (*_beside(session, built, wanted, holding=False), marker)


def pytest_mounts(session: Session, built: Built, declared: Sequence[str]) -> tuple[Mount, ...]:
    """pytest, and what the artifact declares for its tests alone."""
    return (
        () if "pytest" in built.packages and not declared else _beside(session, built, ["pytest", *declared])
    )


def _beside(
    session: Session, built: Built, wanted: Sequence[str], *, holding: bool = True
) -> tuple[Mount, ...]:
    if "python" not in built.versions:
        raise InconclusiveError("interpreter unavailable", "The environment has no Python.")
    interpreter = built.interpreter or find_interpreter(session, series_of(built.versions["python"]))
    present = installed(built.folder, interpreter.site) if holding else {}
    # The environment comes first on the path, so the tools must work with its versions.
    held = Settings(
        constraints=[f"{name}=={version}" for name, version in present.items() if _is_older(version, "1!0")]
    )
    builder = WheelBuilder(session, interpreter)

    def resolve(folder: Path) -> None:
        try:
            pins = builder.installer(None, held, builds=False).resolve(wanted, _NOT_NEEDED)
        except InstallError, InconclusiveError:
            # A version that is held may have no wheel.
            try:
                pins = builder.installer(None, held).resolve(wanted, _NOT_NEEDED)
            except InstallError as error:
                raise _no_tools(wanted, error) from error
        (folder / "pins").write_text(
            "\n".join(f"{name}=={version}" for name, version in sorted(pins.items()))
        )

    pins = session.cached("tool-versions", (interpreter, wanted, held), resolve) / "pins"
    return (
        Mount(_cached_tools(session, interpreter, builder, pins.read_text().split(), alone=True), "/tools"),
    )


def _cached_tools(
    session: Session, interpreter: Interpreter, builder: WheelBuilder, lines: Sequence[str], *, alone: bool
) -> Path:
    """What has no wheel is built as for the wheel cache, without the network."""

    def make(folder: Path) -> None:
        session.progress(f"Preparing the probes' tools for Python {interpreter.series} (once)")
        make_virtual(interpreter, folder)
        try:
            builder.installer(None).install(folder, lines, alone=alone)
        except InstallError as error:
            raise _no_tools(lines, error) from error
        # Without `site`, so that no package's code runs.
        words = ("-S", "-E", "-m", "compileall", "-q", "-x", "/tests?/", f"/tools/{interpreter.site}")
        mounts = (*interpreter.mounts(session), Mount(folder, "/tools", writable=True))
        session.install(Job(command=(interpreter.program, *words), mounts=mounts, trusted=True), "tools")

    return session.cached("tools", (interpreter, tuple(lines), session.options.image), make)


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
