"""Pools of workers: what one can do, the pool of this machine, and what happens when one of them is lost."""

import time
from abc import ABC, abstractmethod
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from msgspec import Struct

from reprolens.collection.record import Fingerprint, Queued, Record, unscored
from reprolens.errors import ReprolensError
from reprolens.workers import Limits, Worker, WorkerLostError

Results = list[Record | None]
_TASKS = "reprolens.collection.tasks"
_FINGERPRINT_SECONDS = 30
_OPTIONS = {"timeout": " (--timeout).", "memory": " (--memory).", "crash": ""}


class Job(Struct, frozen=True):
    """A function of `tasks`, by name, so that only workers import the readers."""

    task: str
    arguments: tuple[Any, ...]
    limits: Limits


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
    def __init__(self, size: int) -> None:
        self._size = size
        self._workers = Workers()
        self._threads = ThreadPoolExecutor(size)

    def slots(self) -> int:
        return self._size

    def submit(self, job: Job, chunk: list[Queued]) -> Future[Results]:
        return self._threads.submit(self._workers.process, job, chunk)

    def close(self) -> None:
        self._workers.close()
        self._threads.shutdown(cancel_futures=True)


class Workers:
    """Gives each thread that calls `process` a worker, and keeps the workers for later calls."""

    def __init__(self) -> None:
        self._all: list[Worker] = []
        self._idle: list[Worker] = []
        self._closed = False

    def process(self, job: Job, chunk: list[Queued]) -> Results:
        try:
            worker = self._idle.pop()
        except IndexError:
            self._all.append(worker := Worker(_TASKS))
        try:
            return [] if self._closed else [_process_one(worker, job, queued) for queued in chunk]
        finally:
            self._idle.append(worker)

    def close(self) -> None:
        self._closed = True
        for worker in self._all:
            worker.close()


def _process_one(worker: Worker, job: Job, queued: Queued, second_try: bool = False) -> Record | None:
    started = time.monotonic()
    try:
        result: Record | ReprolensError | None = worker.call(
            job.limits, f"{_TASKS}:{job.task}", queued, *job.arguments
        )
    except WorkerLostError as lost:
        # The system may have killed the worker, or earlier artifacts filled it: a fresh one settles that.
        if lost.kind != "timeout" and not second_try:
            return _process_one(worker, job, queued, second_try=True)
        seconds = time.monotonic() - started
        return unscored(queued.entry, _fingerprint(worker, job, queued), seconds).with_error(
            lost.kind, f"{lost}{_OPTIONS[lost.kind]}"
        )
    if isinstance(result, ReprolensError):
        raise result
    return result


def _fingerprint(worker: Worker, job: Job, queued: Queued) -> Fingerprint | None:
    """Lets a rerun skip an artifact that would only cost another worker."""
    limits = Limits(min(job.limits.seconds, _FINGERPRINT_SECONDS), job.limits.memory)
    try:
        fingerprint: Fingerprint | None = worker.call(limits, f"{_TASKS}:fingerprint_of", queued.entry)
    except WorkerLostError:
        return None
    return fingerprint
