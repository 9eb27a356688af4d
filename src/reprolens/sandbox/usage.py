"""Measures, from outside, what a sandbox's processes use."""

import os
import re
import shutil
import stat
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

_BLOCK = 4096
_NOTICEABLE = 2**20
_RESERVE = 2**28
_THREADS = re.compile(rb"^Threads:\s+(\d+)", re.M)
_RESIDENT = re.compile(rb"^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)", re.M)
_PROPORTIONAL = re.compile(rb"^(?:Pss_Anon|Pss_Shmem|SwapPss):\s+(\d+)", re.M)


class Processes:
    """The sandbox's own /proc, which lists all of its processes, however they were detached."""

    def __init__(self, first_pid: int) -> None:
        self._first_pid = str(first_pid)
        self._root = f"/proc/{first_pid}/root"

    def pids(self) -> list[str]:
        with suppress(OSError):
            # Until the sandbox is set up, its root is still this machine's.
            if os.stat(f"{self._root}/proc").st_dev != os.stat("/proc").st_dev:
                return [name for name in os.listdir(f"{self._root}/proc") if name.isdigit()]
        return []

    def tasks_and_memory(self, pids: Sequence[str]) -> tuple[int, int]:
        """Quick, but pages that forked processes share count once for each."""
        statuses = b"".join(self._read(pid, "status") for pid in pids)
        return _total(_THREADS, statuses), _total(_RESIDENT, statuses) * 1024

    def exact_memory(self, pids: Sequence[str]) -> int:
        return 1024 * sum(
            _total(_PROPORTIONAL, self._read(pid, "smaps_rollup"))
            or _total(_RESIDENT, self._read(pid, "status"))
            for pid in pids
        )

    def unlinked(self, pids: Sequence[str]) -> tuple[int, int]:
        """Bytes in memory and on disk of open files that have no name, which no walk would find."""
        memory: dict[int, int] = {}
        disk: dict[int, int] = {}
        for pid in pids:
            with suppress(OSError), os.scandir(f"{self._root}/proc/{pid}/fd") as entries:
                for entry in entries:
                    with suppress(OSError):
                        status = entry.stat()
                        if stat.S_ISREG(status.st_mode) and not status.st_nlink:
                            kind = memory if os.readlink(entry).startswith("/memfd:") else disk
                            kind[status.st_ino] = status.st_blocks * 512
        return sum(memory.values()), sum(disk.values())

    def _read(self, pid: str, name: str) -> bytes:
        try:
            with open(f"{self._root}/proc/{pid}/{name}", "rb", buffering=0) as file:
                return file.read()
        except OSError:
            return b""


class Descendants(Processes):
    """A process of ours with all below it, for an image build, which makes a new sandbox for each step."""

    def __init__(self, first_pid: int) -> None:
        super().__init__(first_pid)
        self._root = ""

    def pids(self) -> list[str]:
        children: dict[str, list[str]] = {}
        for pid in filter(str.isdigit, os.listdir("/proc")):
            if fields := self._read(pid, "stat").rpartition(b") ")[2].split():
                children.setdefault(fields[1].decode(), []).append(pid)
        found = [self._first_pid]
        for pid in found:
            found += children.pop(pid, ())
        return found


def has_ended(pid: int) -> bool:
    try:
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b") ")[2].startswith(b"Z")
    except OSError:
        return True


def _total(pattern: re.Pattern[bytes], text: bytes) -> int:
    return sum(map(int, pattern.findall(text)))


class DiskGrowth:
    """How much some folders have grown. They are walked only when that could matter."""

    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = folders
        self._started = time.time()
        self._free_at_start = self._free_at_walk = self._free()
        self._next_walk = time.monotonic() + 2
        self._written = 0

    def exceeds(self, allowance: int) -> bool:
        """Also true where the folders are taking the last of the disk."""
        free = self._free()
        if free < _RESERVE and self._free_at_start - free > _NOTICEABLE:
            allowance = min(allowance, _NOTICEABLE)
        if self._written + self._free_at_walk - free > allowance or time.monotonic() > self._next_walk:
            self._measure()
        return self._written > allowance

    def final(self) -> int:
        if abs(self._free_at_walk - self._free()) > _NOTICEABLE:
            self._measure()
        return self._written

    def _measure(self) -> None:
        began = time.monotonic()
        self._free_at_walk = self._free()
        self._written = self._walk()
        self._next_walk = time.monotonic() + max(2, 50 * (time.monotonic() - began))

    def _free(self) -> int:
        return shutil.disk_usage(self._folders[0]).free if self._folders else 0

    def _walk(self) -> int:
        """The size of all that was written since the start; a change time cannot be set back."""
        sizes: dict[int, int] = {}
        pending = [os.fspath(folder) for folder in self._folders]
        hidden = False
        while pending:
            try:
                with os.scandir(pending.pop()) as entries:
                    for entry in entries:
                        with suppress(FileNotFoundError):
                            status = entry.stat(follow_symlinks=False)
                            if status.st_ctime >= self._started:
                                sizes[status.st_ino] = max(status.st_blocks * 512, _BLOCK)
                            if stat.S_ISDIR(status.st_mode):
                                pending.append(entry.path)
            except FileNotFoundError, NotADirectoryError:
                continue
            except OSError:
                hidden = True
        # Behind a locked or very deep folder, all the space that the disk has lost is taken to be there.
        return max(sum(sizes.values()), self._free_at_start - self._free() if hidden else 0)
