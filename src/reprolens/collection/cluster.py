"""The same work on a Dask cluster. Dask carries tasks and results; the limits are still our workers'."""

import asyncio
import logging
import time
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from reprolens.collection.record import Queued, unscored
from reprolens.collection.worker_pool import Job, Pool, Results, Workers
from reprolens.errors import ReprolensError, needs_extra
from reprolens.version import __version__

with needs_extra("cluster"):
    from distributed import Client, KilledWorker, Security

CONNECT_SECONDS = 15
ANSWER_SECONDS = 120
MAX_SECONDS_WITHOUT_WORKERS = 1800
# A scheduler handles some hundreds of tasks a second, so quick artifacts travel several to a task.
_TASK_SECONDS = 0.5
_MAX_CHUNK = 50
_COUNT_EVERY_SECONDS = 2
_AGAIN = "What is stored is safe: run the command again to go on."

# They print tracebacks when the scheduler is lost, which we report ourselves.
_NOISY_LOGS = [logging.getLogger(f"distributed.{name}") for name in ("client", "batched", "core")]

_workers = Workers()
"""On a Dask worker: its child processes, which last from task to task and end with it."""


def process(job: Job, chunk: list[Queued], version: str) -> Results:
    if version != __version__:
        raise ReprolensError(f"A Dask worker has reprolens {__version__}, but this is {version}.")
    return _workers.process(job, chunk)


class DaskPool(Pool):
    def __init__(
        self, address: str, tls_ca_file: str | None, tls_cert: str | None, tls_key: str | None
    ) -> None:
        self._address = address
        files = {
            "tls_ca_file": tls_ca_file,
            "tls_client_cert": tls_cert,
            "tls_client_key": tls_key,
        }
        given = {name: file for name, file in files.items() if file}
        if given and not address.startswith("tls://"):
            raise ReprolensError("With TLS files, the scheduler's address must start with tls://.")
        if not address.strip():  # Dask would start a cluster of its own.
            raise ReprolensError("The scheduler's address is empty.")
        try:
            security = Security(require_encryption=True, **given) if given else None
            self._client = Client(address, timeout=CONNECT_SECONDS, security=security, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            cause = error.__cause__ or error
            raise ReprolensError(f"Cannot connect to the Dask scheduler {address}: {cause}") from error
        for log in _NOISY_LOGS:
            log.disabled = True
        self._slots = -1
        self._counted_at = -float("inf")
        self._had_workers_at = time.monotonic()

    def slots(self) -> int:
        now = time.monotonic()
        if now - self._counted_at > _COUNT_EVERY_SECONDS:
            try:
                slots = sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values())
            except Exception as error:
                raise self._lost() from error
            if slots:
                self._had_workers_at = now
            elif now - self._had_workers_at > MAX_SECONDS_WITHOUT_WORKERS:
                raise ReprolensError(f"The Dask scheduler {self._address} has no workers. {_AGAIN}")
            elif self._slots:
                logging.getLogger("reprolens").warning("The Dask scheduler has no workers. Waiting for one.")
            self._slots, self._counted_at = slots, now
        return self._slots

    def chunk_size(self, seconds_each: float, left: int) -> int:
        fair_share = left / (12 * max(self._slots, 1))
        return max(1, int(min(_TASK_SECONDS / seconds_each, fair_share, _MAX_CHUNK)))

    def submit(self, job: Job, chunk: list[Queued]) -> Future[Results]:
        # Not Dask's own executor: where fetching a finished result fails, its future never ends.
        async def fetch() -> Results:
            task = self._client.submit(process, job, chunk, __version__, pure=False)
            results: Results = await self._client.gather(task, asynchronous=True)
            return results

        if self._client.status != "running":
            raise self._lost()
        loop: Any = self._client.loop
        return asyncio.run_coroutine_threadsafe(fetch(), loop.asyncio_loop)

    def results(self, future: Future[Results], chunk: list[Queued]) -> Results:
        try:
            return future.result()
        except KilledWorker:
            message = "Each Dask worker that took it was lost."
            return [unscored(queued.entry).with_error("unavailable", message) for queued in chunk]
        except ReprolensError:
            raise
        except (CancelledError, asyncio.CancelledError, OSError) as error:
            raise self._lost() from error
        except Exception as error:
            if self._client.status != "running":
                raise self._lost() from error
            raise ReprolensError(
                f"Dask failed: {error!r}. Its scheduler and workers need reprolens {__version__}. {_AGAIN}"
            ) from error

    def close(self) -> None:
        with suppress(TimeoutError):
            self._client.close(CONNECT_SECONDS)
        for log in _NOISY_LOGS:
            log.disabled = False

    def _lost(self) -> ReprolensError:
        return ReprolensError(f"Lost the Dask scheduler {self._address}. {_AGAIN}")
