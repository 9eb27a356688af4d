"""The interface that every sandbox has."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from reprolens.sandbox.options import Limits

Limit = Literal["time", "memory", "process", "disk"]
HOME = "/home/user"
ARTIFACT = "/artifact"
EXCHANGE = "/exchange"
"""Where our scripts in the sandbox find their task and leave their results."""
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin:/usr/sbin:/sbin"
# The last word before the command, on every back end: the kernel's OOM killer should pick the artifact.
LAUNCHER = ("/bin/sh", "-c", '{ echo 1000 >/proc/self/oom_score_adj; } 2>/dev/null; exec "$@"', "sh")


class Mount(Struct, frozen=True):
    source: Path
    target: str
    writable: bool = False


class Job(Struct, frozen=True, kw_only=True):
    """A command that sees the system's programs, these mounts and these variables, and nothing else."""

    command: tuple[str, ...]
    mounts: tuple[Mount, ...] = ()
    variables: dict[str, str] = {}
    folder: str = "/tmp"
    network: bool = False
    trusted: bool = False
    """It runs none of the artifact's or a package's code, so it may keep the user's identity."""
    printed: tuple[Path, Path] | None = None
    """Files that get all of standard output and standard error. They count against the disk limit."""
    tick: Callable[[float, str], None] | None = None
    """Called now and then with the seconds that have passed and the last line printed."""


class Exit(Struct, frozen=True):
    status: int
    stdout: str
    stderr: str
    seconds: float
    limit: Limit | None = None
    written: int = 0
    """About how many bytes it left on disk."""

    @property
    def ok(self) -> bool:
        return self.status == 0 and self.limit is None

    @property
    def output(self) -> str:
        return self.stdout + self.stderr


class Sandbox(Protocol):
    name: str
    shares_system: bool
    """It shows this machine's /usr, so this machine's interpreters work in it."""

    def run(self, job: Job, limits: Limits) -> Exit: ...


def process_backstop(limits: Limits) -> int:
    """The kernel's own cap. It counts the user's other processes too, so it only backs up the watcher."""
    return limits.processes + 8192
