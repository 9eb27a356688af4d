"""Changed files: as a patch, and written all or nothing."""

import difflib
import os
import re
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.text import decode

_LINE = re.compile(rb"[^\n]*\n|[^\n]+")
_SPECIAL = re.compile(rb'["\\\x00-\x1f\x7f]')


class Change(Struct, frozen=True):
    path: str
    before: bytes | None
    """None for a new file."""
    after: bytes


def as_patch(changes: Sequence[Change]) -> bytes:
    """Without git's own headers, with which `git apply` would skip it in a subfolder of a repository."""
    return b"".join(line for change in changes for line in _diff(change))


def as_text(changes: Sequence[Change]) -> str:
    """The patch for reading, whatever the encodings of the files."""
    recoded = [
        Change(c.path, c.before and decode(c.before).encode(), decode(c.after).encode()) for c in changes
    ]
    return as_patch(recoded).decode()


def _diff(change: Change) -> Iterator[bytes]:
    old, new = _LINE.findall(change.before or b""), _LINE.findall(change.after)
    first = b"/dev/null" if change.before is None else _header(f"a/{change.path}")
    for line in difflib.diff_bytes(difflib.unified_diff, old, new, first, _header(f"b/{change.path}")):
        yield line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"


def _header(path: str) -> bytes:
    name = path.encode()
    if _SPECIAL.search(name):
        return b'"' + _SPECIAL.sub(lambda found: b"\\%03o" % found[0][0], name) + b'"'
    return name + b"\t" * (b" " in name)


def write_changes(root: Path, changes: Sequence[Change]) -> None:
    """Every file is first written aside and flushed, and then takes its place in one step."""
    if not changes:
        return
    try:
        with _uninterrupted(), tempfile.TemporaryDirectory(prefix="._reprolens-", dir=root) as aside:
            staged = [_stage(root, change, Path(aside, str(n))) for n, change in enumerate(changes)]
            for change in changes:
                _require_unchanged(root, change)
            _put_in_place(staged)
    except OSError as error:
        where = error.filename2 or error.filename or root
        raise ReprolensError(f"Cannot write {where}: {error.strerror}. Nothing was changed.") from error


def _require_unchanged(root: Path, change: Change) -> None:
    target = root / change.path
    now = target.read_bytes() if target.is_file() else None
    if target.resolve() != target or now != change.before or (now is None and target.exists()):
        raise ReprolensError(f"{change.path} has changed since it was read. Nothing was written.")


def _stage(root: Path, change: Change, folder: Path) -> tuple[Path, Path, Path | None]:
    """The target, its new content, and its old content."""
    _require_unchanged(root, change)
    target = root / change.path
    folder.mkdir()
    for name, data in (("new", change.after), ("old", change.before)):
        if data is not None:
            with open(folder / name, "wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if change.before is not None:
                shutil.copymode(target, folder / name)
    return target, folder / "new", None if change.before is None else folder / "old"


def _put_in_place(staged: Sequence[tuple[Path, Path, Path | None]]) -> None:
    done = []
    try:
        for target, new, old in staged:
            os.replace(new, target)
            done.append((target, old))
    except BaseException:
        for target, old in done:
            os.replace(old, target) if old else target.unlink()
        raise


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and a request to end wait until the block is over."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    waiting: list[int] = []
    usual = {n: signal.signal(n, lambda n, _: waiting.append(n)) for n in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in usual.items():
            signal.signal(number, handler)
        for received in waiting[:1]:
            signal.raise_signal(received)
