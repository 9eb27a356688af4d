"""The program that a worker runs: calls come in on standard input, and results leave on standard output."""

import gc
import os
import pickle
import shutil
import signal
import subprocess
import sys
import threading
import time

from reprolens.collection import tasks

_GRACE_SECONDS = 60


def serve(folder: str, parent: int) -> None:
    calls, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing that a library or a program reads or prints may get into the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_leave_with_parent, args=(folder, parent), daemon=True).start()
    gc.freeze()
    result = True
    try:
        while True:
            results.write(pickle.dumps(result))
            results.flush()
            seconds, task, arguments = pickle.load(calls)
            # If the parent is dead and the call is stuck where no thread can run, this still ends it.
            _set_alarm(seconds + _GRACE_SECONDS)
            result = getattr(tasks, task)(*arguments)
            _set_alarm(0)
    except EOFError, BrokenPipeError:
        _leave(folder)


def _set_alarm(seconds: float) -> None:
    if hasattr(signal, "alarm"):
        signal.alarm(int(min(seconds, 2**30)))


def _leave_with_parent(folder: str, parent: int) -> None:
    while os.name == "nt" or os.getppid() == parent:
        time.sleep(0.5)
    _leave(folder)


def _leave(folder: str) -> None:
    if not hasattr(os, "killpg"):
        shutil.rmtree(folder, ignore_errors=True)
        os._exit(0)
    # Another thread, or a git, may still be writing. So the folder is removed once they are dead.
    remove = ["sh", "-c", 'read -r _; rm -rf "$1" || { sleep 1; rm -rf "$1"; }', "sh", folder]
    try:
        with subprocess.Popen(remove, stdin=subprocess.PIPE, start_new_session=True):
            os.killpg(os.getpid(), signal.SIGKILL)  # It leads its own group.
    finally:
        os._exit(1)


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
