"""Runs a parser in a child process, so that no paper can hang, crash or exhaust the caller.

The child is kept for the next paper, since starting Python costs more than reading one.
"""

import atexit
import faulthandler
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any, TypeVar, cast

from reprolens.errors import UnreadableError

if TYPE_CHECKING:
    from subprocess import Popen

T = TypeVar("T")
SECONDS = 30.0
MEMORY = 2 * 2**30

_lock = threading.Lock()
_idle: dict[int, list[Popen[bytes]]] = {}
"""By the id of the process that started them: after a fork, the pipes belong to the parent."""


def run_limited[T](function: Callable[..., T], *arguments: object) -> T:
    """`function(*arguments)` within SECONDS and MEMORY. Whatever goes wrong is an UnreadableError."""
    with _lock:
        idle = _idle.setdefault(os.getpid(), [])
        child = idle.pop() if idle else None
    if child is None or child.poll() is not None:
        child = _start()
    requests, replies = cast(IO[bytes], child.stdin), cast(IO[bytes], child.stdout)
    started = time.monotonic()
    try:
        pickle.dump((SECONDS, function, arguments), requests)
        requests.flush()
        failure, result = pickle.load(replies)
    except BaseException as error:
        _stop(child)
        if not isinstance(error, EOFError | OSError | pickle.UnpicklingError):
            raise
        if time.monotonic() - started >= SECONDS:
            raise UnreadableError(f"reading it took more than {SECONDS:g} seconds, the limit") from None
        raise UnreadableError(
            f"it is damaged: the parser crashed or needed more than {MEMORY / 2**30:g} GiB"
        ) from None
    idle.append(child)
    if failure:
        raise UnreadableError(failure)
    return cast(T, result)


def start_early(module: str) -> None:
    """Have a child import `module` while this process is busy with its own imports."""
    with _lock:
        _idle.setdefault(os.getpid(), []).append(_start(f"import {module}; "))


@atexit.register
def stop_children() -> None:
    with _lock:
        for child in _idle.pop(os.getpid(), []):
            _stop(child)


def _start(first: str = "") -> Popen[bytes]:
    from subprocess import DEVNULL, PIPE, Popen

    # -P and no empty entry: a module in the current folder, which may be a stranger's, is never imported.
    path = os.pathsep.join(entry for entry in sys.path if entry)
    return Popen(
        [sys.executable, "-P", "-c", f"{first}from {__name__} import serve; serve()"],
        stdin=PIPE,
        stdout=PIPE,
        stderr=DEVNULL,
        env={**os.environ, "PYTHONPATH": path},
    )


def _stop(child: Popen[bytes]) -> None:
    child.kill()
    with suppress(OSError), child:
        pass


def serve() -> None:
    """The child's side. It ends when the parent closes the pipe."""
    if sys.platform != "win32":
        import resource

        for limit, value in ((resource.RLIMIT_AS, MEMORY), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (value, value))
    while True:
        seconds, function, arguments = pickle.load(sys.stdin.buffer)
        # A watchdog thread in C: it ends a parser stuck in native code, even if the parent is gone.
        faulthandler.dump_traceback_later(seconds, exit=True)
        reply = _attempt(function, arguments)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(reply, sys.stdout.buffer)
        sys.stdout.buffer.flush()


def _attempt(function: Callable[..., Any], arguments: tuple[object, ...]) -> tuple[str | None, Any]:
    try:
        return None, function(*arguments)
    except UnreadableError as error:
        return str(error), None
    except Exception as error:
        return f"the parser gave up on it ({type(error).__name__}: {str(error)[:200]})", None
