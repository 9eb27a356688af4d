"""The packages, interpreters and tools that runs share, kept to a size.

uv's and rattler's caches must not be edited, and under `triage` some run is always using them. So the cache
is replaced whole: later runs start a new numbered folder, and the last run to leave the old one removes it.
"""

import fcntl
import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from reprolens.sandbox.options import GIB
from reprolens.sandbox.scratch import own_folder, remove_unless_locked
from reprolens.sources.settings import number_setting

DEFAULT_GIB = 20
_TRUSTED_SECONDS = 3600


@contextmanager
def package_cache() -> Iterator[Path]:
    """A folder that nobody removes before the block ends."""
    home = own_folder("packages")
    limit = number_setting("REPROLENS_CACHE_GIB", DEFAULT_GIB) * GIB
    folder, lock = _lock_newest(home)
    try:
        with lock:
            yield folder
    finally:
        with suppress(OSError):
            if _is_full(folder, limit):
                (home / str(int(folder.name) + 1)).mkdir(exist_ok=True)
            for number in _numbers(home)[:-1]:
                remove_unless_locked(home / str(number))


def _lock_newest(home: Path) -> tuple[Path, IO[bytes]]:
    while True:
        number = max(_numbers(home), default=1)
        (folder := home / str(number)).mkdir(exist_ok=True)
        try:
            lock = (folder / "lock").open("a+b")
        except FileNotFoundError:
            continue
        fcntl.flock(lock, fcntl.LOCK_SH)
        # The newest is never removed, so if it is still that, nobody has begun to remove it.
        if number == _numbers(home)[-1]:
            return folder, lock
        lock.close()


def _numbers(home: Path) -> list[int]:
    return sorted(int(name) for name in os.listdir(home) if name.isdecimal())


def _is_full(folder: Path, limit: float) -> bool:
    """Past the limit, or larger than the room that is left on its disk."""
    free, record = shutil.disk_usage(folder).free, folder / "size"
    # Measuring takes seconds. It is spared where the cache fits even with all the room lost since.
    with suppress(OSError, ValueError):
        size, was_free = map(int, record.read_text().split())
        if time.time() - record.stat().st_mtime < _TRUSTED_SECONDS and size + max(was_free - free, 0) < min(
            limit, free
        ):
            return False
    # du complains of files that another run removes meanwhile, and still gives the total.
    total = subprocess.run(["du", "-sk", folder], capture_output=True, check=False).stdout.split()
    size = int(total[0]) * 1024 if total else 0
    record.write_text(f"{size} {free}")
    return size > min(limit, free)
