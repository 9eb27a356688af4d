"""The copy of the artifact that a run works on."""

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.session import Session
from reprolens.sources.listing import Listing

Snapshot = dict[str, tuple[int, int, int]]


def copy_artifact(session: Session, listing: Listing) -> Path:
    copy = session.folder("artifact")
    try:
        copy_into(listing, copy)
    except OSError as error:
        raise InconclusiveError(
            "copy failed",
            f"The artifact could not be copied: {error.strerror}.",
            "Name a folder with more room in REPROLENS_CACHE.",
        ) from error
    return copy


def copy_into(listing: Listing, copy: Path) -> None:
    """Only what the listing holds: no version control, no special files, no links that lead out."""
    for folder in sorted(listing.folders):
        (copy / folder).mkdir()
    for path in listing.files:
        source, target = listing.on_disk(path), f"{copy}/{path}"
        if path in listing.hollow:
            # Left out, it would be passed over unseen by code that lists a folder. The tracer sees it read.
            Path(target).touch()
            continue
        status = os.lstat(source)
        if stat.S_ISREG(status.st_mode) and os.access(source, os.R_OK):
            with (
                open(target, "xb") as file,
                open(os.open(source, os.O_RDONLY | os.O_NOFOLLOW), "rb") as original,
            ):
                file.write(head := original.read(4))
                shutil.copyfileobj(original, file, 2**20)
            # Archives and Windows lose the right to execute.
            is_program = status.st_mode & 0o100 or head.startswith((b"#!", b"\x7fELF"))
            os.chmod(target, 0o755 if is_program else 0o644)
            # An access time other than 0 then shows that the run has read the file.
            os.utime(target, ns=(0, status.st_mtime_ns))
    for path, leads_to in listing.links.items():
        (copy / path).symlink_to(os.path.relpath(copy / leads_to, (copy / path).parent))


def snapshot(folder: Path) -> Snapshot:
    """The regular files, with what shows that one has been written."""
    return {path: (s.st_size, s.st_mtime_ns, s.st_ino) for path, s in _regular_files(folder)}


def _regular_files(folder: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Nothing runs at this time, so a folder that is no link now stays so."""
    pending = [""]
    while pending:
        prefix = pending.pop()
        try:
            with os.scandir(f"{folder}/{prefix}") as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(f"{prefix}{entry.name}/")
                    elif entry.is_file(follow_symlinks=False):
                        yield prefix + entry.name, entry.stat(follow_symlinks=False)
        except OSError:
            continue
