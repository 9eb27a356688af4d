"""The parent's side of a worker: it starts the process, sends it calls and enforces the limits."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple
lazy import shutil
lazy import subprocess
lazy import tempfile

lazy import psutil

from reprolens.errors import ReprolensError

_WATCH_EVERY_SECONDS = 0.1
_LOG_TAIL_BYTES = 300
_START = "import sys; sys.path[:] = sys.argv[4:]; from reprolens.workers.child import serve; serve()"


class Limits(NamedTuple):
    """For one call. Memory is the bytes that the worker itself holds, without programs that it starts."""

    seconds: float
    memory: int


class WorkerLostError(Exception):
    def __init__(self, kind: Literal["timeout", "memory", "crash"], message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Worker:
    """Takes one call at a time. Its process starts when first needed, and again after it was lost.

    The process, all that it started and its temporary files go when the parent does, even if that is killed.
    """

    def __init__(self, preload: str = "", environment: Mapping[str, str] | None = None) -> None:
        """`preload` is a module to import at the start, which counts against no call's time."""
        self._preload = preload
        self._environment = dict(environment or {})
        self._process: _Process | None = None
        self._closed = False
        self._lock = threading.Lock()

    def start(self) -> _Process:
        with self._lock:
            if self._closed:
                raise ReprolensError("The worker has been stopped.")
            if self._process is None or self._process.has_ended():
                self._discard()
                try:
                    self._process = _Process(self._preload, self._environment)
                except OSError as error:
                    raise ReprolensError(
                        f"Cannot start a worker: {error.strerror or error}. "
                        "TMPDIR sets where temporary files go."
                    ) from error
            return self._process

    def call(self, limits: Limits, function: Callable[..., Any] | str, *arguments: object) -> Any:
        """`function` may be named as 'module:name', so that only the worker imports it.

        An exception that it lets out counts as a crash.
        """
        request = pickle.dumps((limits.seconds, function, arguments))
        process = self.start()
        try:
            return process.call(limits, request)
        except BaseException:  # After Ctrl-C too: the late answer would be taken for the next call's.
            with self._lock:
                self._discard()
            raise

    def close(self) -> None:
        """From any thread. A call under way fails."""
        with self._lock:
            self._closed = True
            self._discard()

    def _discard(self) -> None:
        if self._process:
            self._process.end()
            self._process = None


class _Process:
    def __init__(self, preload: str, environment: dict[str, str]) -> None:
        self._folder = tempfile.mkdtemp(prefix="reprolens-")
        self._log = os.path.join(self._folder, "log")
        self._running: tuple[Limits, float] | None = None
        self._broken_limit: WorkerLostError | None = None
        self._ready = False
        self._ended = threading.Event()
        with open(self._log, "wb") as log:
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", _START, self._folder, str(os.getpid()), preload, *_safe_path()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | environment | {"TMPDIR": self._folder},
                start_new_session=True,
            )
        threading.Thread(target=self._watch, daemon=True).start()

    def has_ended(self) -> bool:
        return self._child.poll() is not None

    def call(self, limits: Limits, request: bytes) -> Any:
        assert self._child.stdin and self._child.stdout
        try:
            if not self._ready:
                self._ready = pickle.load(self._child.stdout)
            self._running = limits, time.monotonic()
            self._child.stdin.write(request)
            self._child.stdin.flush()
            result = pickle.load(self._child.stdout)
        except EOFError, OSError, ValueError, pickle.UnpicklingError:
            if not self._ready:
                raise ReprolensError(f"A worker could not start. {self._how_it_ended()}") from None
            raise self._broken_limit or WorkerLostError("crash", self._how_it_ended()) from None
        finally:
            self._running = None
        if self._broken_limit:
            raise self._broken_limit
        return result

    def end(self) -> None:
        self._ended.set()
        self._kill()
        self._child.wait()
        for pipe in filter(None, (self._child.stdin, self._child.stdout)):
            with suppress(OSError):
                pipe.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _watch(self) -> None:
        while not (self._broken_limit or self._ended.wait(_WATCH_EVERY_SECONDS)):
            if running := self._running:
                self._broken_limit = self._check(*running)
        if self._broken_limit:
            self._kill()

    def _check(self, limits: Limits, started: float) -> WorkerLostError | None:
        if time.monotonic() - started > limits.seconds:
            return WorkerLostError("timeout", f"Not done in {limits.seconds:g} s, the limit")
        with suppress(psutil.Error):
            if psutil.Process(self._child.pid).memory_info().rss > limits.memory:
                message = f"Needed more than {limits.memory / 2**20:,.0f} MiB, the limit"
                return WorkerLostError("memory", message)
        return None

    def _kill(self) -> None:
        # The process group holds any git that it started. A sandbox has its own way to clear up after it.
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self._child.pid, signal.SIGKILL)
            self._child.kill()

    def _how_it_ended(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(5)
        self._kill()
        status = self._child.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        last_line = ""
        with suppress(OSError), open(self._log, "rb") as log:
            log.seek(max(os.path.getsize(self._log) - _LOG_TAIL_BYTES, 0))
            last_line = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return f"The worker {how}. {last_line}".strip()


def _safe_path() -> list[str]:
    """Our import path without the working folder, which may be an artifact with modules of its own."""
    ours = os.path.abspath(f"{__file__}/../../..")
    folders = map(os.path.abspath, filter(None, sys.path))
    return [folder for folder in folders if folder == ours or folder != os.path.abspath(os.curdir)]
