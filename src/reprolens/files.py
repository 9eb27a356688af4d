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
    try:
        if target.exists() and not target.is_file():  # /dev/stdout, a pipe
            yield target
            return
        final = target.resolve()
        draft = final.with_name(f".{os.getpid()}.{final.name}")
        try:
            yield draft
            if final.exists():
                shutil.copymode(final, draft)
            draft.replace(final)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ReprolensError(f"Cannot write {target}: {error.strerror or error}") from error
