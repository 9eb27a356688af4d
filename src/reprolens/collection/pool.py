"""Where work is done, and the loop that keeps a bounded window of it in flight."""

import os
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue

from msgspec import Struct

from reprolens.collection.record import Queued, Record
from reprolens.collection.worker_pool import Crew, Job
from reprolens.errors import ReprolensError

Results = list[Record | None]
_PULSE_SECONDS = 0.25


class Cluster(Struct, frozen=True):
    """A Dask scheduler. For a tls:// address, the files may also be set in Dask's own configuration."""

    address: str
    tls_ca_file: str | None = None
    tls_cert: str | None = None
    tls_key: str | None = None


class Pool(ABC):
    @abstractmethod
    def slots(self) -> int:
        """How many artifacts can be worked on at once, just now."""

    @abstractmethod
    def submit(self, job: Job, chunk: list[Queued]) -> Future[Results]: ...

    @abstractmethod
    def close(self) -> None:
        """Stop at once."""

    def chunk_size(self, seconds_each: float, left: int) -> int:
        return 1

    def results(self, future: Future[Results], chunk: list[Queued]) -> Results:
        return future.result()


class LocalPool(Pool):
    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._crew = Crew()
        self._threads = ThreadPoolExecutor(workers)

    def slots(self) -> int:
        return self._workers

    def submit(self, job: Job, chunk: list[Queued]) -> Future[Results]:
        return self._threads.submit(self._crew.attend, job, chunk)

    def close(self) -> None:
        self._crew.dismiss()
        self._threads.shutdown(cancel_futures=True)


def open_pool(workers: int | None, scheduler: Cluster | str | None) -> Pool:
    if scheduler is None:
        if workers is not None and workers < 1:
            raise ReprolensError("At least one worker is needed.")
        return LocalPool(workers or _processors())
    if workers is not None:
        raise ReprolensError("A cluster brings its own workers: give --workers or --scheduler, not both.")
    from reprolens.collection.cluster import DaskPool

    return DaskPool(Cluster(scheduler) if isinstance(scheduler, str) else scheduler)


def _processors() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def drive(
    pool: Pool, queue: Iterator[Queued], job: Job, total: int, *, ahead: bool = True
) -> Iterator[list[tuple[Queued, Record | None]]]:
    """Yield results as they arrive, and an empty list a few times a second while none does.

    Without `ahead`, an artifact is taken from the queue only when a worker is free to start on it.
    """
    arrived: SimpleQueue[Future[Results]] = SimpleQueue()
    flying: dict[Future[Results], list[Queued]] = {}
    started, done, more = time.monotonic(), 0, True
    while more or flying:
        slots = pool.slots()
        while more and len(flying) < (3 * slots if ahead else slots):
            each = (time.monotonic() - started) * slots / done if done else float("inf")
            if chunk := list(islice(queue, pool.chunk_size(each, total - done) if ahead else 1)):
                flying[future := pool.submit(job, chunk)] = chunk
                future.add_done_callback(arrived.put)
            more = bool(chunk)
        results: list[tuple[Queued, Record | None]] = []
        if more or flying:
            with suppress(Empty):
                chunk = flying.pop(future := arrived.get(timeout=_PULSE_SECONDS))
                results += zip(chunk, pool.results(future, chunk), strict=True)
        done += len(results)
        yield results
