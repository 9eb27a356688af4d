"""The program that a worker runs: calls come in on standard input, and results leave on standard output."""

import gc
import os
import pickle
import signal
import sys
import threading
import time
from importlib import import_module
lazy import shutil
lazy import subprocess
lazy from pkgutil import resolve_name

_GRACE_SECONDS = 20


def serve() -> None:
    folder, parent, preload = sys.argv[1:4]
    calls, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing that a library or a program reads or prints may get into the pipes.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    threading.Thread(target=_leave_with_parent, args=(folder, int(parent)), daemon=True).start()
    if preload:
        import_module(preload)
    gc.freeze()
    result = True  # The first answer says that the worker is ready.
    while True:
        try:
            results.write(pickle.dumps(result))
            results.flush()
            seconds, function, arguments = pickle.load(calls)
        except EOFError, BrokenPipeError:
            return _leave(folder)
        # If the parent is dead and the call is stuck where no thread can run, this still ends it.
        _set_alarm(seconds + _GRACE_SECONDS)
        result = (resolve_name(function) if isinstance(function, str) else function)(*arguments)
        _set_alarm(0)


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
