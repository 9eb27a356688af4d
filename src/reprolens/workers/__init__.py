"""Child processes with a time and a memory limit, for work that untrusted input could hang, crash or swell.

`run_limited` suits a parser. `Worker` suits a caller that keeps its own processes and words its own errors.
"""

from reprolens.workers.parsing import run_limited, start_early, stop_idle_workers
from reprolens.workers.process import Limits, Worker, WorkerLostError

__all__ = ["Limits", "Worker", "WorkerLostError", "run_limited", "start_early", "stop_idle_workers"]
