"""Keeps compiled modules between runs: compiling is most of the time that a fresh environment takes.

A run's own .pyc files cannot be trusted. They only tell which modules are worth compiling cleanly.
"""

import hashlib
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter
from reprolens.sandbox.job import EXCHANGE, Job, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import snapshot

_WORTH_KEEPING = 50
_MAX_MODULES = 20_000


def _store(session: Session, interpreter: Interpreter) -> Path:
    return session.cache / "bytecode" / interpreter.version


def _applies(built: Built) -> bool:
    # conda's packages come compiled, and before 3.7 a .pyc cannot be tied to its source's content.
    return not built.conda and not built.versions["python"].startswith(("2.", "3.6."))


def restore(session: Session, built: Built) -> None:
    """Call it before any of the artifact's code has had the environment."""
    if not (interpreter := built.interpreter) or not _applies(built):
        return
    site, store = built.folder / interpreter.site, _store(session, interpreter)
    suffix = f".cpython-{interpreter.series.replace('.', '')}.pyc"
    built.shared_modules = frozenset(os.listdir(site)) - built.own_modules
    for top in built.shared_modules:
        digests: dict[str, str] = {}
        for name in os.listdir(store / top) if (store / top).is_dir() else ():
            digest, _, path = name.partition("@")
            source = site / path.replace("@", "/")
            if path not in digests:
                digests[path] = hashlib.sha256(read_left_file(source)).hexdigest() if source.exists() else ""
            if digests[path] == digest:
                (source.parent / "__pycache__").mkdir(exist_ok=True)
                shutil.copyfile(store / top / name, source.parent / "__pycache__" / (source.stem + suffix))
                built.compiled.add(path.replace("@", "/"))


def keep(session: Session, built: Built) -> None:
    if not (interpreter := built.interpreter) or not _applies(built):
        return
    found = (
        re.fullmatch(
            re.escape(interpreter.site) + r"/((?:\w+/)*)__pycache__/(\w+)\.cpython-\d+\.pyc", path, re.A
        )
        for path in snapshot(built.folder)
    )
    paths = {f"{match[1]}{match[2]}.py" for match in found if match} - built.compiled
    wanted = sorted(
        path for path in paths if path.partition("/")[0] in built.shared_modules and len(path) < 180
    )
    if len(wanted) < _WORTH_KEEPING:
        return
    session.progress("Keeping compiled modules for the next run")
    exchange = session.folder("exchange")
    (exchange / "wanted").write_text("\n".join(wanted[:_MAX_MODULES]))
    job = Job(
        command=(
            interpreter.program,
            "-I",
            "-S",
            "-Wignore",
            "/probes/bytecode.py",
            f"{ENV}/{interpreter.site}",
        ),
        mounts=(
            *interpreter.mounts(session),
            session.probes(),
            Mount(built.folder, ENV),
            Mount(exchange, EXCHANGE, writable=True),
        ),
    )
    if not session.run(job, "tools").ok:
        return
    for file in exchange.glob("*@*"):
        folder = _store(session, interpreter) / file.name.split("@")[1]
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            file.replace(folder / file.name)
