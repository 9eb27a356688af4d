"""A child process that takes one call at a time, under a time and a memory limit.

Local batches and Dask workers both go through it, so the limits and the recorded errors are the same.
"""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from typing import Any

import psutil
from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.collection import ErrorKind
from reprolens.sources.origin import using_scratch_space

_WATCH_EVERY_SECONDS = 0.1
_LAST_WORDS_BYTES = 300


class Limits(Struct, frozen=True):
    """For one artifact. Memory is what its worker holds."""

    seconds: float
    memory: int


class WorkerLostError(Exception):
    def __init__(self, kind: ErrorKind, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class Worker:
    """Starts its process when first called, and again after losing it."""

    def __init__(self) -> None:
        self._child: _Child | None = None
        self._closed = False
        self._changing = threading.Lock()

    def call(self, limits: Limits, task: str, *arguments: object) -> Any:
        """Call the function of this name in `tasks`."""
        with self._changing:
            if self._closed:
                raise ReprolensError("The worker has been stopped.")
            if self._child is None or self._child.process.poll() is not None:
                self._discard()
                with using_scratch_space("start a worker"):
                    self._child = _Child()
            child = self._child
        try:
            return child.call(limits, task, arguments)
        except WorkerLostError:
            with self._changing:
                self._discard()
            raise

    def close(self) -> None:
        """From any thread. A call under way fails."""
        with self._changing:
            self._closed = True
            self._discard()

    def _discard(self) -> None:
        if self._child:
            self._child.end()
            self._child = None


class _Child:
    def __init__(self) -> None:
        self._folder = tempfile.mkdtemp(prefix="reprolens-")
        self._log = os.path.join(self._folder, "log")
        self._running: tuple[Limits, float] | None = None
        self._verdict: WorkerLostError | None = None
        self._ready = False
        self._ended = threading.Event()
        with open(self._log, "wb") as log:
            # -P: the working folder may be an artifact, whose modules must not be imported.
            self.process = subprocess.Popen(
                [
                    sys.executable,
                    "-P",
                    "-m",
                    "reprolens.collection.worker_main",
                    self._folder,
                    str(os.getpid()),
                ],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | {"TMPDIR": self._folder},
                start_new_session=True,
            )
        self._handle = psutil.Process(self.process.pid)
        threading.Thread(target=self._watch, daemon=True).start()

    def call(self, limits: Limits, task: str, arguments: tuple[object, ...]) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            if not self._ready:  # Start-up does not count against the first artifact.
                self._ready = pickle.load(self.process.stdout)
            self._running = limits, time.monotonic()
            self.process.stdin.write(pickle.dumps((limits.seconds, task, arguments)))
            self.process.stdin.flush()
            result = pickle.load(self.process.stdout)
        except EOFError, OSError, ValueError, pickle.UnpicklingError:
            if not self._ready:
                raise ReprolensError(f"A worker could not start. {self._how_it_ended()}") from None
            raise self._verdict or WorkerLostError("crash", self._how_it_ended()) from None
        finally:
            self._running = None
        if self._verdict:
            raise self._verdict
        return result

    def end(self) -> None:
        self._ended.set()
        self._kill()
        self.process.wait()
        for pipe in filter(None, (self.process.stdin, self.process.stdout)):
            with suppress(OSError):
                pipe.close()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _watch(self) -> None:
        with suppress(psutil.Error):
            while not (self._verdict or self._ended.wait(_WATCH_EVERY_SECONDS)):
                if running := self._running:
                    self._verdict = self._broken_limit(*running)
            if self._verdict:
                self._kill()

    def _broken_limit(self, limits: Limits, started: float) -> WorkerLostError | None:
        if time.monotonic() - started > limits.seconds:
            return WorkerLostError("timeout", f"Not done in {limits.seconds:g} s, the limit (--timeout).")
        if self._handle.memory_info().rss > limits.memory:
            message = f"Needed more than {limits.memory / 2**20:,.0f} MiB, the limit (--memory)."
            return WorkerLostError("memory", message)
        return None

    def _kill(self) -> None:
        # The group holds any git that it started. A sandbox has its own way to clear up after it.
        with suppress(OSError):
            if hasattr(os, "killpg"):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()

    def _how_it_ended(self) -> str:
        status = self.process.wait()
        how = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        last_words = ""
        with suppress(OSError), open(self._log, "rb") as log:
            log.seek(max(os.path.getsize(self._log) - _LAST_WORDS_BYTES, 0))
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        return f"The worker {how}. {last_words}".strip()
