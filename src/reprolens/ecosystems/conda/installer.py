"""Installs conda packages, which runs none of their code."""

import os
import platform
import re
import subprocess
import sys
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session
from reprolens.sources.names import shown


class CondaRequest(Struct, frozen=True, kw_only=True):
    specs: list[str]
    prefix: str
    """Where the folder will be in the sandbox."""
    tools: list[str] = []
    """Added after `specs` are solved, so that they change no version."""
    channels: list[str] = []
    as_of: date | None = None
    private: bool = False
    """The folder will be writable, so none of its files may be a link into the cache."""
    folder: str = ""
    cache: str = ""
    glibc: str = "2.28"
    disk: int = 0


class CondaAnswer(Struct, frozen=True, kw_only=True):
    packages: dict[str, str] = {}
    tools: list[str] = []
    unsolvable: str = ""
    fault: str = ""


def install_conda(session: Session, request: CondaRequest, folder: Path | None) -> CondaAnswer:
    """With no `folder`, the versions are only chosen."""
    glibc = platform.libc_ver()[1] if session.sandbox.shares_system else ""
    request = replace(
        request,
        channels=request.channels or list(session.options.channels),
        folder=str(folder or ""),
        cache=str(session.cache / "conda"),
        glibc=glibc or request.glibc,
        disk=session.options.limits.disk,
    )
    answer = _ask(session, request)
    session.log("install", shown(answer.unsolvable + answer.fault))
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


def _ask(session: Session, request: CondaRequest) -> CondaAnswer:
    """In a process of its own, since a solve cannot be interrupted. It ends when its input closes."""
    reader, writer = os.pipe()
    command = [sys.executable, "-P", "-m", "reprolens.ecosystems.conda.worker"]
    with (
        open(writer, "wb"),
        subprocess.Popen(
            [*command, msgspec.json.encode(request).decode()],
            stdin=reader,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            umask=0o022,
        ) as process,
    ):
        os.close(reader)
        try:
            out, err = process.communicate(timeout=max(session.limits(installing=True).seconds, 0))
        except subprocess.TimeoutExpired:
            raise session.stopped("time", installing=True) from None
        finally:
            process.kill()
    if not out:
        return CondaAnswer(fault=err.decode(errors="replace")[-300:] or "the installer was stopped")
    answer = msgspec.json.decode(out, type=CondaAnswer)
    if answer.fault == "disk":
        raise session.stopped("disk")
    return answer
