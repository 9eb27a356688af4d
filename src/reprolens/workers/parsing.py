"""Runs a parser in a worker. The worker is kept, since starting Python costs more than reading a file."""

import atexit
import os
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import Any
lazy import resource

from reprolens.errors import ReprolensError, UnreadableError
from reprolens.workers.process import Limits, Worker, WorkerLostError

SECONDS = 30.0
MEMORY = 2 * 2**30
# OpenBLAS reserves memory for each processor as soon as NumPy is imported.
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}

_idle: defaultdict[int, list[Worker]] = defaultdict(list)
"""By the id of the process that started them: after a fork, the pipes belong to the parent."""


def run_limited[T](
    function: Callable[..., T], *arguments: object, seconds: float = SECONDS, memory: int = MEMORY
) -> T:
    """`function(*arguments)`, all of which must pickle. Whatever goes wrong is an UnreadableError."""
    idle = _idle[os.getpid()]
    try:
        worker = idle.pop()
    except IndexError:
        worker = Worker(environment=_ONE_THREAD)
    result: T
    try:
        failure, result = worker.call(Limits(seconds, memory), _attempt, memory, function, arguments)
    except WorkerLostError as lost:
        reasons = {
            "timeout": f"reading it took more than {seconds:g} seconds, the limit",
            "memory": f"reading it needed more than {memory / 2**30:.3g} GiB, the limit",
            "crash": "it is damaged: the parser crashed",
        }
        raise UnreadableError(reasons[lost.kind]) from None
    except ReprolensError as error:
        raise UnreadableError(str(error)) from error
    finally:
        idle.append(worker)
    if failure:
        raise UnreadableError(failure)
    return result


def start_early(module: str) -> None:
    """Have a worker import `module` while this process is busy with its own imports."""
    worker = Worker(module, _ONE_THREAD)
    with suppress(ReprolensError):  # The first call will say why.
        worker.start()
    _idle[os.getpid()].append(worker)


@atexit.register
def stop_idle_workers() -> None:
    for worker in _idle.pop(os.getpid(), []):
        worker.close()


def _attempt(memory: int, function: Callable[..., Any], arguments: tuple[object, ...]) -> tuple[str, Any]:
    """Runs in the worker. Returns why it failed, or the result."""
    if sys.platform != "win32":
        # The parent looks at the memory only now and then. This refuses one huge allocation at once.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    try:
        return "", function(*arguments)
    except UnreadableError as error:
        return str(error) or "it is damaged", None
    except Exception as error:
        return f"the parser gave up on it ({type(error).__name__}: {str(error)[:200]})", None
