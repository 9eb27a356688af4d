import os
import subprocess
import sys
import time

import psutil
import pytest

from reprolens.errors import UnreadableError
from reprolens.workers import Limits, Worker, WorkerLostError, run_limited


def test_one_worker_serves_many_calls_and_is_replaced_after_a_crash():
    first = run_limited(os.getpid)
    with pytest.raises(UnreadableError, match="ValueError"):
        run_limited(int, "x")
    assert run_limited(os.getpid) == first != os.getpid()
    with pytest.raises(UnreadableError, match="crashed"):
        run_limited(os.abort)
    assert run_limited(os.getpid) != first


def test_each_call_has_its_own_limits():
    with pytest.raises(UnreadableError, match="MemoryError"):
        run_limited(bytearray, 2**30, memory=2**29)
    assert run_limited(eval, "len(bytes(2**30))") == 2**30
    with pytest.raises(UnreadableError, match="seconds, the limit"):
        run_limited(time.sleep, 60, seconds=0.1)


def test_a_worker_that_swells_is_stopped():
    with pytest.raises(WorkerLostError) as lost:
        Worker().call(Limits(60, 2**20), "time:sleep", 60)
    assert lost.value.kind == "memory"


def test_a_busy_worker_ends_with_its_killed_parent():
    code = (
        "import os, time; from reprolens.workers import run_limited as run\n"
        "print(run(os.getpid), flush=True); run(time.sleep, 60)"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    for _ in range(200):
        try:
            if worker.status() == psutil.STATUS_ZOMBIE:
                return
        except psutil.NoSuchProcess:
            return
        time.sleep(0.1)
    pytest.fail("the worker outlived its parent")
