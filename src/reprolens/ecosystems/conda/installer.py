"""Solves and installs conda packages. Their own scripts run only in the sandbox, without the network."""

import platform
import re
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import SYSTEM_PATH, Job, Mount
from reprolens.sandbox.scratch import read_left_file, remove
from reprolens.sandbox.session import Session
from reprolens.sources.names import shown
from reprolens.workers.process import Limits, Worker, WorkerLostError

_SOLVER_MEMORY = 8 * 2**30
_ANSWER = "reprolens.json"


class CondaRequest(Struct, frozen=True, kw_only=True):
    specs: list[str]
    prefix: str
    """Where the folder will be in the sandbox."""
    wishes: dict[str, list[str]] = {}
    """Packages that may be left out. Of the specifications for each, the first that fits is taken."""
    tools: list[str] = []
    """Added after the rest is solved, so that they change no version."""
    channels: list[str] = []
    strict: bool = False
    """A package comes only from the first channel that has it, as under pixi."""
    as_of: date | None = None
    private: bool = False
    """The folder will be writable, so none of its files may be a link into the cache."""
    glibc: str = "2.28"


class CondaAnswer(Struct, frozen=True, kw_only=True):
    packages: dict[str, str] = {}
    """Each after those that it depends on."""
    unmet: list[str] = []
    """Of the wishes."""
    tools: list[str] = []
    assumes_gpu: bool = False
    unsolvable: str = ""
    fault: str = ""


def install_conda(session: Session, request: CondaRequest, folder: Path | None) -> CondaAnswer:
    """With no `folder`, the versions are only chosen."""
    request = _completed(session, request)
    # A channel of the artifact's choosing could put a package of any name into the cache.
    cache = session.cache if _is_trusted(session, request) else session.scratch
    limits = Limits(max(session.limits(installing=True).seconds, 0), _SOLVER_MEMORY)
    arguments = (request, folder, cache / "conda", session.options.limits.disk)
    # In a process of its own, since a solve cannot be interrupted.
    with closing(Worker()) as worker:
        try:
            answer: CondaAnswer = worker.call(limits, f"{__package__}.worker:answer", *arguments)
        except WorkerLostError as error:
            if error.kind == "timeout":
                raise session.stopped("time", installing=True) from None
            answer = CondaAnswer(fault=str(error))
    session.log("install", shown(answer.unsolvable + answer.fault))
    if answer.fault == "disk":
        raise session.stopped("disk")
    if answer.fault:
        raise InconclusiveError(
            "index unreachable",
            f"conda packages could not be fetched: {shown(answer.fault)[:300]}",
            "Check the connection, or name a mirror with --channel.",
        )
    if answer.unsolvable:
        message = " ".join(re.sub(r"[│├└─]", " ", answer.unsolvable).split())
        named = re.search(r"No candidates were found for ([\w.-]+)", message)
        raise InstallError("UnsatisfiableError", message[:400], named[1] if named else "")
    return answer


def shared_prefix(
    session: Session, request: CondaRequest, finish: Callable[[Path, CondaAnswer], None] | None = None
) -> tuple[Mount, CondaAnswer]:
    """A read-only environment that runs share. With no date, it is solved anew each week."""
    request = _completed(session, request)

    def make(folder: Path) -> None:
        answer = install_conda(session, request, folder)
        if any(folder.glob("bin/.*-post-link.sh")):
            # The scripts write to it, so it may hold no link into the cache.
            remove(folder)
            folder.mkdir(0o755)
            answer = install_conda(session, replace(request, private=True), folder)
        if finish:
            finish(folder, answer)
        (folder / _ANSWER).write_bytes(msgspec.json.encode(answer))
        run_link_scripts(
            session, Mount(folder, request.prefix, writable=True), [*answer.packages, *answer.tools]
        )

    folder = session.cached("prefixes", (request, request.as_of or date.today().isocalendar()[:2]), make)
    return Mount(folder, request.prefix), msgspec.json.decode(
        read_left_file(folder / _ANSWER), type=CondaAnswer
    )


def run_link_scripts(session: Session, prefix: Mount, packages: list[str]) -> list[str]:
    """Run what conda would run after linking these packages, and give those whose script failed."""
    failed = []
    for name in [name for name in packages if (prefix.source / f"bin/.{name}-post-link.sh").exists()]:
        variables = dict.fromkeys(("PREFIX", "CONDA_PREFIX", "ROOT_PREFIX"), prefix.target)
        variables |= {"PKG_NAME": name, "PATH": f"{prefix.target}/bin:{SYSTEM_PATH}"}
        command = ("bash", f"{prefix.target}/bin/.{name}-post-link.sh")
        if not session.install(Job(command=command, mounts=(prefix,), variables=variables)).ok:
            failed.append(name)
    return failed


def _completed(session: Session, request: CondaRequest) -> CondaRequest:
    glibc = platform.libc_ver()[1] if session.sandbox.shares_system else ""
    return replace(
        request, channels=request.channels or list(session.options.channels), glibc=glibc or request.glibc
    )


def _is_trusted(session: Session, request: CondaRequest) -> bool:
    allowed = {channel.rstrip("/") for channel in session.options.channels}
    return all(channel.partition("/label/")[0].rstrip("/") in allowed for channel in request.channels)
