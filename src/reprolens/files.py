"""Writing a user's files so that a failure never leaves half of one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reprolens.errors import ReprolensError


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """Yield a path to write. It takes the place of `target` only if the block ends well."""
    with _draft_for(target) as draft:
        yield draft
        if draft != target:
            final = target.resolve()
            if final.exists():
                shutil.copymode(final, draft)
            draft.replace(final)


def require_writable(target: Path) -> None:
    """Raise now what `replacing` would raise after the work. `target` is left as it is."""
    with _draft_for(target) as draft:
        if draft != target:
            draft.write_bytes(b"\n")  # An empty file fits on a full disk.


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("it is read-only")
        if target.exists() and not target.is_file():  # /dev/stdout, a pipe
            yield target
            return
        final = target.resolve()
        draft = final.with_name(f".{os.getpid()}.{final.name}")
        try:
            yield draft
        finally:
            if os.path.lexists(draft):
                draft.unlink()
    except OSError as error:
        raise ReprolensError(f"Cannot write {target}: {error.strerror or error}") from error
