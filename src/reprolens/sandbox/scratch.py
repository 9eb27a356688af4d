"""A folder for one run that goes away however the run ends."""

import fcntl
import os
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_cache_path

from reprolens.errors import ReprolensError

# chmod and rm follow no links and manage any depth, which a run could use against shutil.rmtree.
_REMOVE = 'rm -rf "$1" || { sleep 1; chmod -R u+rwX "$1"; rm -rf "$1"; }'
_JANITOR = f"""
trap '' INT TERM HUP
read -r _
for script in "$1/building" "$1/cleanup"; do [ -f "$script" ] && sh "$script"; done
{_REMOVE}
"""


def own_folder(name: str) -> Path:
    """A writable folder in the user's cache, which other users cannot look into."""
    home = Path(os.environ.get("REPROLENS_CACHE") or user_cache_path("reprolens")).resolve() / "sandbox"
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        (home / name).mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=home / name).close()
    except OSError as error:
        raise ReprolensError(
            f"Cannot write to {home}: {error.strerror}. Name another folder in REPROLENS_CACHE."
        ) from error
    return home / name


def remove(folder: Path) -> None:
    subprocess.run(["sh", "-c", _REMOVE, "sh", folder], stderr=subprocess.DEVNULL, check=False)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A janitor process removes it when its pipe closes, so even if this process is killed.

    The janitor first runs the folder's shell scripts `building` and `cleanup`, if it has them.
    """
    runs = own_folder("runs")
    for left in runs.glob("*/lock"):  # By a power cut.
        remove_unless_locked(left.parent)
    folder = Path(tempfile.mkdtemp(dir=runs))
    janitor = subprocess.Popen(
        ["sh", "-c", _JANITOR, "sh", folder],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    with open(folder / "claim", "wb") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            (folder / "claim").rename(folder / "lock")
            yield folder
        finally:
            janitor.communicate(b"\n")


def remove_unless_locked(folder: Path) -> None:
    with suppress(OSError), open(folder / "lock", "ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        remove(folder)


def read_left_file(path: Path, limit: int = 2**27) -> bytes:
    """A file that a run left in a folder of ours. Empty if it is a link, special, absent or too large."""
    with suppress(OSError):
        status = os.lstat(path)
        if stat.S_ISREG(status.st_mode) and status.st_size <= limit:
            return path.read_bytes()
    return b""
