"""Runs commands apart from the user's files, credentials and network."""

import shutil
from pathlib import Path

from reprolens.errors import ReprolensError
from reprolens.sandbox.bubblewrap import Bubblewrap
from reprolens.sandbox.container import Container
from reprolens.sandbox.job import Sandbox
from reprolens.sandbox.options import SandboxName

_PROGRAMS = {"bubblewrap": "bwrap", "podman": "podman", "docker": "docker"}
INSTALL_HINT = (
    "On Linux, install bubblewrap (apt install bubblewrap, or dnf install bubblewrap); "
    "elsewhere, Podman or Docker."
)


class NoSandboxError(ReprolensError):
    """No sandbox works here, so nothing may be run."""


def find_sandbox(wanted: SandboxName, scratch: Path, image: str | None) -> Sandbox:
    """The first back end that is installed and works."""
    names = [wanted] if wanted != "auto" else [n for n in _PROGRAMS if n != "bubblewrap" or not image]
    faults = []
    for name in names:
        if not (program := shutil.which(_PROGRAMS[name])):
            continue
        try:
            if name == "bubblewrap":
                return Bubblewrap(program, scratch)
            return Container(name, program, scratch, image)
        except ReprolensError as error:
            faults.append(str(error))
    missing = "No sandbox is installed." if wanted == "auto" else f"{wanted} is not installed."
    raise NoSandboxError("\n".join([*(faults or [missing]), f"Nothing is run without one. {INSTALL_HINT}"]))
