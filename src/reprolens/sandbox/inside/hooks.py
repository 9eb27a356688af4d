"""Runs in the sandbox, under Python 3.7 or later: puts our helpers where a step's programs will load them."""

from __future__ import annotations

import glob
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))
SHIMS = "/tmp/.reprolens"
# Only under the tracer, since the environment also serves the other probes.
LOAD = (
    "import os, sys; os.environ.get('REPROLENS_TRACED') and 'python_hook' not in sys.modules and "
    f"(sys.path.insert(0, {HERE!r}), __import__('python_hook'), sys.path.remove({HERE!r}))\n"
)


def install() -> None:
    os.makedirs(SHIMS, exist_ok=True)
    os.environ["REPROLENS_TRACED"] = "1"
    os.environ["R_TESTS"] = f"{HERE}/r_hook.R"  # R sources this at every start, even with --vanilla
    folders = glob.glob("/env/lib/python[23].*/site-packages")
    # A file in the environment survives a script's own PYTHONPATH. An image has no place for one.
    for name in [f"{folder}/reprolens.pth" for folder in folders] or [f"{SHIMS}/sitecustomize.py"]:
        with open(name, "w") as file:
            file.write(LOAD)
    if not folders:
        os.environ["PYTHONPATH"] = ":".join(filter(None, [os.environ.get("PYTHONPATH"), SHIMS]))
    path = os.environ.get("PATH", os.defpath).split(":")
    _stand_in_for_set_up(path)
    _wrap_make(path)
    os.environ["PATH"] = ":".join([SHIMS, *filter(os.path.isdir, ["/stata"]), *path])


def _find(program: str, path: list[str]) -> str | None:
    return next((f"{folder}/{program}" for folder in path if os.access(f"{folder}/{program}", os.X_OK)), None)


def _stand_in_for_set_up(path: list[str]) -> None:
    os.makedirs(f"{SHIMS}/etc/profile.d", exist_ok=True)
    for sourced in ("activate", "etc/profile.d/conda.sh"):
        open(f"{SHIMS}/{sourced}", "w").close()
    for tool in ("conda", "mamba", "micromamba", "module", "srun"):
        if not _find(tool, path) and not os.path.lexists(f"{SHIMS}/{tool}"):
            os.symlink(f"{HERE}/stand_in.sh", f"{SHIMS}/{tool}")


def _wrap_make(path: list[str]) -> None:
    make = _find("make", path)
    if make:
        with open(f"{SHIMS}/make", "w") as file:
            prepare = f'{sys.executable} -I -S {HERE}/remake.py {make} "$@"'
            file.write(f'#!/bin/sh\n[ -n "$MAKELEVEL" ] || {prepare}\nexec {make} "$@"\n')
        os.chmod(f"{SHIMS}/make", 0o755)
