"""What a caller can ask of a run."""

import re
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Literal

from msgspec import Struct

from reprolens.errors import ReprolensError

GIB = 2**30
Progress = Callable[[str], None]
SandboxName = Literal["auto", "bubblewrap", "podman", "docker"]


class Limits(Struct, frozen=True, kw_only=True):
    """Sizes are in bytes. They hold for each command with its children; `disk` for all steps together."""

    seconds: float = 600
    total_seconds: float = 3600
    install_seconds: float = 1200
    memory: int = 4 * GIB
    processes: int = 1024
    """Threads count too."""
    disk: int = 10 * GIB
    log: int = 2**20


class RunOptions(Struct, frozen=True, kw_only=True):
    limits: Limits = Limits()
    network: bool = False
    as_of: date | None = None
    """Resolve packages as of this day."""
    python: str | None = None
    """A version such as '3.9', in place of the artifact's own."""
    requirements: tuple[str, ...] | None = None
    """PyPI requirements to install in place of all that the artifact declares."""
    commands: tuple[str, ...] = ()
    """Shell commands to run from the artifact's root, in place of the inventory's steps."""
    only: tuple[str, ...] = ()
    """Scripts, notebooks or exhibits ('Figure 3') to run, in place of the inventory's steps."""
    runs: int = 3
    """With one run, determinism is not measured."""
    imports: bool = True
    tests: bool = True
    sandbox: SandboxName = "auto"
    image: str | None = None
    channels: tuple[str, ...] = ("conda-forge",)
    """The conda channels that may be used without `network`."""
    logs: Path | None = None
    outputs: Path | None = None
    """A new folder that gets what each run of the furthest rung wrote and printed."""
    repair: bool = True
    """Where it fails as declared, repair a copy and run that too."""

    def __post_init__(self) -> None:
        if self.python is not None and not re.fullmatch(r"2\.7|3\.([6-9]|[1-9]\d)", self.python):
            raise ReprolensError(
                f"Python {self.python!r} is not a series such as 3.11 (2.7, or 3.6 and later)."
            )
        if self.image is not None and (
            self.sandbox == "bubblewrap" or not re.fullmatch(r"\w\S*", self.image)
        ):
            raise ReprolensError("An image needs Podman or Docker, and a name such as debian:12.")
