"""Holds a running sandbox to its limits, and keeps a bounded copy of what it prints.

Kernel limits are per process and do not bind root, and control groups are often not ours to make.
"""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from reprolens.sandbox.job import Exit, Job, Limit
from reprolens.sandbox.options import Limits
from reprolens.sandbox.usage import DiskGrowth, Processes

_TICK = 0.04


class _Capture:
    """The start and the end of a stream."""

    def __init__(self, limit: int, whole: IO[bytes] | None) -> None:
        self._whole = whole
        self.stored = 0
        self.last_at = 0.0
        self._half = max(limit // 2, 1)
        self._kept = bytearray()
        self._dropped = 0

    def add(self, data: bytes) -> None:
        self._kept += data
        self.last_at = time.monotonic()
        if self._whole:
            self.stored += self._whole.write(data)
        if len(self._kept) > 8 * self._half:
            self._trim()

    def text(self) -> str:
        self._trim()
        gap = b"\n[... cut at the log limit ...]\n" if self._dropped else b""
        return (self._kept[: self._half] + gap + self._kept[self._half :]).decode(errors="replace")

    def last_line(self) -> str:
        return "".join(self._kept[-500:].decode(errors="replace").strip().splitlines()[-1:])

    def _trim(self) -> None:
        if (extra := len(self._kept) - 2 * self._half) > 0:
            del self._kept[self._half : self._half + extra]
            self._dropped += extra


class _Meter:
    def __init__(self, job: Job, limits: Limits, processes: Callable[[], Processes | None]) -> None:
        self._limits = limits
        self._find_processes = processes
        self._processes: Processes | None = None
        # What a trusted step writes to the shared cache cannot be told from what other runs write there.
        folders: list[Path] = [m.source for m in job.mounts if m.writable and m.target != "/cache"]
        self.disk = DiskGrowth(folders)
        self._ticks = 0
        self._unlinked = (0, 0)

    def broken(self, printed: int) -> Limit | None:
        self._processes = self._processes or self._find_processes()
        if self._processes and (limit := self._broken_by(self._processes)):
            return limit
        return "disk" if self.disk.exceeds(self._limits.disk - self._unlinked[1] - printed) else None

    def _broken_by(self, processes: Processes) -> Limit | None:
        pids = processes.pids()
        if len(pids) > self._limits.processes:
            return "process"
        tasks, memory = processes.tasks_and_memory(pids)
        if tasks > self._limits.processes:
            return "process"
        if self._ticks % 4 == 0:
            self._unlinked = processes.unlinked(pids)
        self._ticks += 1
        allowed = self._limits.memory - self._unlinked[0]
        return "memory" if memory > allowed and processes.exact_memory(pids) > allowed else None


def watch(
    process: subprocess.Popen[bytes],
    job: Job,
    limits: Limits,
    processes: Callable[[], Processes | None],
    stop: Callable[[], None],
) -> Exit:
    """Wait for `process`, calling `stop` at a limit or an interruption.

    `processes` gives the sandbox's processes, once there are any that this machine can see.
    """
    assert process.stdout and process.stderr
    started = time.monotonic()
    out, err = _Capture(limits.log, None), _Capture(limits.log, None)
    limit: Limit | None = None
    with process, selectors.DefaultSelector() as selector, ExitStack() as files:
        try:
            if job.printed:
                out, err = (_Capture(limits.log, files.enter_context(p.open("wb"))) for p in job.printed)
            meter = _Meter(job, limits, processes)
            selector.register(process.stdout, selectors.EVENT_READ, out)
            selector.register(process.stderr, selectors.EVENT_READ, err)
            next_look = started + _TICK
            while not limit and (_drain(selector) or _runs_on(process)):
                if (now := time.monotonic()) >= next_look:
                    limit = (
                        "time" if now - started > limits.seconds else meter.broken(out.stored + err.stored)
                    )
                    if job.tick:
                        job.tick(now - started, max(out, err, key=lambda stream: stream.last_at).last_line())
                    next_look = time.monotonic() + _TICK
        finally:
            if process.poll() is None:
                stop()
            process.wait()
    result = Exit(process.returncode, out.text(), err.text(), time.monotonic() - started)
    too_large = result.status == 128 + signal.SIGXFSZ or "File too large" in result.stderr[-2000:]
    written = meter.disk.final() + out.stored + err.stored
    if not limit and ((result.status and too_large) or written > limits.disk):
        limit = "disk"
    return Exit(result.status, result.stdout, result.stderr, result.seconds, limit, written)


def _drain(selector: selectors.BaseSelector) -> bool:
    """Read what has been printed. False once both streams have ended."""
    if not selector.get_map():
        return False
    for key, _ in selector.select(_TICK):
        if data := os.read(key.fd, 2**16):
            key.data.add(data)
        else:
            selector.unregister(key.fileobj)
    return True


def _runs_on(process: subprocess.Popen[bytes]) -> bool:
    try:
        process.wait(_TICK)
    except subprocess.TimeoutExpired:
        return True
    return False
