"""A scheduler and workers, each started by itself on loopback, as on a real cluster."""

import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from support import program

from reprolens import ReprolensError, batch, check, open_store
from reprolens.collection import cluster
from reprolens.collection.pool import Cluster

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@pytest.fixture
def start(tmp_path):
    started = []

    def start(*arguments):
        command = [*DASK, *map(str, arguments), *LOOPBACK]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def address_in(file):
    for _ in range(600):
        with suppress(OSError, ValueError):
            return json.loads(file.read_text())["address"]
        time.sleep(0.1)
    pytest.fail("the scheduler did not start")


def test_losing_a_worker_then_the_scheduler_over_tls(start, many, tmp_path):
    key, pem = tmp_path / "key.pem", tmp_path / "cluster.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=cluster"
    subprocess.run(
        [program("openssl"), *request.split(), "-keyout", key, "-out", pem], check=True, capture_output=True
    )
    tls = ["--tls-ca-file", pem, "--tls-cert", pem, "--tls-key", key]
    scheduler = start(
        "scheduler", "--port=0", "--protocol=tls", "--scheduler-file", tmp_path / "s.json", *tls
    )
    address = address_in(tmp_path / "s.json")
    workers = [start("worker", address, "--nthreads=1", "--no-nanny", *tls) for _ in range(2)]
    where = Cluster(address, str(pem), str(pem), str(key))
    sources, store = sorted(many(400).iterdir()), tmp_path / "s.db"

    def kill_at(count, process):
        return lambda tally: tally.scored >= count and process.kill()

    tally = batch(sources[:200], store, scheduler=where, progress=kill_at(60, workers[0]))
    assert (tally.scored, tally.failed) == (200, 0) and workers[0].wait() != 0
    with pytest.raises(ReprolensError, match="Lost the Dask scheduler"):
        batch(sources, store, scheduler=where, progress=kill_at(10, scheduler))
    assert batch(sources, store, workers=1).unchanged >= 210
    with open_store(store) as opened:
        assert [row.source for row in opened.rows() if not row.error] == list(map(str, sources))
        assert opened.report(str(sources[99])) == check(sources[99])


def test_a_result_that_cannot_be_fetched_or_a_frozen_scheduler_ends_the_batch(
    start, many, tmp_path, monkeypatch
):
    scheduler = start("scheduler", "--port=0", "--scheduler-file", tmp_path / "s.json")
    start("worker", address := address_in(tmp_path / "s.json"), "--nthreads=1", "--no-nanny")
    sources, store = sorted(many(20).iterdir()), tmp_path / "s.db"

    async def broken(*_):
        raise ConnectionResetError

    with monkeypatch.context() as patch, pytest.raises(ReprolensError, match="Lost the Dask scheduler"):
        patch.setattr(cluster.Client, "_gather_remote", broken)
        batch(sources, store, scheduler=address)

    def freeze(_):
        for name in ("ANSWER_SECONDS", "CONNECT_SECONDS", "_COUNT_EVERY_SECONDS"):
            monkeypatch.setattr(cluster, name, 0.2)
        scheduler.send_signal(signal.SIGSTOP)

    with pytest.raises(ReprolensError, match="Lost the Dask scheduler"):
        batch(sources, store, scheduler=address, progress=freeze)


def test_a_scheduler_that_is_not_there(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ReprolensError, match="Cannot connect"):
            batch([tmp_path], tmp_path / "s.db", scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
    assert not (tmp_path / "s.db").exists()
