"""The workers of one machine, and what happens when one of them is lost."""

import time
from typing import Any

from msgspec import Struct

from reprolens.collection.record import Fingerprint, Queued, Record, unscored
from reprolens.collection.worker import Limits, Worker, WorkerLostError
from reprolens.errors import ReprolensError

_FINGERPRINT_SECONDS = 30


class Job(Struct, frozen=True):
    """A function of `tasks`, by name, so that only workers import the readers."""

    task: str
    arguments: tuple[Any, ...]
    limits: Limits


class Crew:
    """Has as many workers as there have been threads in it at once."""

    def __init__(self) -> None:
        self._everyone: list[Worker] = []
        self._idle: list[Worker] = []
        self._dismissed = False

    def attend(self, job: Job, chunk: list[Queued]) -> list[Record | None]:
        try:
            worker = self._idle.pop()
        except IndexError:
            self._everyone.append(worker := Worker())
        try:
            return [] if self._dismissed else [_attend(worker, job, queued) for queued in chunk]
        finally:
            self._idle.append(worker)

    def dismiss(self) -> None:
        self._dismissed = True
        for worker in self._everyone:
            worker.close()


def _attend(worker: Worker, job: Job, queued: Queued, second_try: bool = False) -> Record | None:
    started = time.monotonic()
    try:
        result: Record | ReprolensError | None = worker.call(job.limits, job.task, queued, *job.arguments)
    except WorkerLostError as lost:
        # The system may have killed the worker, or earlier artifacts filled it: a fresh one settles that.
        if lost.kind != "timeout" and not second_try:
            return _attend(worker, job, queued, second_try=True)
        seconds = time.monotonic() - started
        return unscored(queued.entry, _fingerprint(worker, job, queued), seconds).with_error(
            lost.kind, str(lost)
        )
    if isinstance(result, ReprolensError):
        raise result
    return result


def _fingerprint(worker: Worker, job: Job, queued: Queued) -> Fingerprint | None:
    """Lets a rerun skip an artifact that would only cost another worker."""
    limits = Limits(min(job.limits.seconds, _FINGERPRINT_SECONDS), job.limits.memory)
    try:
        fingerprint: Fingerprint | None = worker.call(limits, "fingerprint_of", queued.entry)
    except WorkerLostError:
        return None
    return fingerprint
