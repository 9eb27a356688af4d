"""Where work is done, and the loop that keeps a bounded window of it in flight."""

import os
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue

from msgspec import Struct
from msgspec.structs import asdict

from reprolens.collection.record import Queued, Record
from reprolens.collection.worker_pool import Job, LocalPool, Pool, Results
from reprolens.errors import ReprolensError
lazy from reprolens.collection.cluster import DaskPool

_PULSE_SECONDS = 0.25


class Cluster(Struct, frozen=True):
    """A Dask scheduler. For a tls:// address, the files may also be set in Dask's own configuration."""

    address: str
    tls_ca_file: str | None = None
    tls_cert: str | None = None
    tls_key: str | None = None


def open_pool(workers: int | None, scheduler: Cluster | str | None) -> Pool:
    if scheduler is None:
        if workers is not None and workers < 1:
            raise ReprolensError("At least one worker is needed.")
        return LocalPool(workers or os.process_cpu_count() or 1)
    if workers is not None:
        raise ReprolensError("A cluster brings its own workers: give --workers or --scheduler, not both.")
    return DaskPool(**asdict(Cluster(scheduler) if isinstance(scheduler, str) else scheduler))


def drive(
    pool: Pool, queue: Iterator[Queued], job: Job, total: int, *, ahead: bool = True
) -> Iterator[list[tuple[Queued, Record | None]]]:
    """Yield results as they arrive, and an empty list a few times a second while none does.

    Without `ahead`, an artifact is taken from the queue only when a worker is free to start on it.
    """
    arrived: SimpleQueue[Future[Results]] = SimpleQueue()
    in_flight: dict[Future[Results], list[Queued]] = {}
    started, done, more = time.monotonic(), 0, True
    while more or in_flight:
        slots = pool.slots()
        while more and len(in_flight) < (3 * slots if ahead else slots):
            each = (time.monotonic() - started) * slots / done if done else float("inf")
            if chunk := list(islice(queue, pool.chunk_size(each, total - done) if ahead else 1)):
                in_flight[future := pool.submit(job, chunk)] = chunk
                future.add_done_callback(arrived.put)
            more = bool(chunk)
        results: list[tuple[Queued, Record | None]] = []
        if more or in_flight:
            with suppress(Empty):
                chunk = in_flight.pop(future := arrived.get(timeout=_PULSE_SECONDS))
                results += zip(chunk, pool.results(future, chunk), strict=True)
        done += len(results)
        yield results
