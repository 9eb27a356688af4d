"""7z archives. A worker rewrites one as a tar, which is then unpacked under the rules for any archive."""

import io
import tarfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

lazy import libarchive

from reprolens.workers import Limits, Worker, WorkerLostError

_LIMITS = Limits(seconds=3600, memory=4 * 2**30)
Failure = Literal["no library", "too large", "damaged", "disk"]


def convert_to_tar(archive: str, tar: Path, max_bytes: int) -> tuple[Failure, str] | None:
    """Returns what went wrong, if anything did."""
    # libarchive gives names in the locale's encoding, and none where that cannot hold them.
    with closing(Worker(environment={"LC_ALL": "C.UTF-8"})) as worker:
        try:
            failure: tuple[Failure, str] | None = worker.call(_LIMITS, _convert, archive, tar, max_bytes)
        except WorkerLostError as lost:
            return "damaged", str(lost)
    return failure


def _convert(archive: str, tar: Path, max_bytes: int) -> tuple[Failure, str] | None:
    try:
        reader, library_error = libarchive.file_reader, libarchive.ArchiveError
    except ImportError, OSError, AttributeError, TypeError:  # How ctypes fails differs by system.
        return "no library", ""
    try:
        with reader(archive, format_name="7zip") as entries, tarfile.open(tar, "w") as written:
            for entry in entries:
                member = _member(entry)
                if written.offset + member.size > max_bytes:
                    return "too large", ""
                written.addfile(member, io.BufferedReader(_Content(entry)))
    except library_error as error:
        return "damaged", error.msg or "it cannot be read"
    except OSError as error:
        return "disk" if error.errno else "damaged", error.strerror or str(error)
    return None


def _member(entry: Any) -> tarfile.TarInfo:
    member = tarfile.TarInfo(entry.pathname.replace("\\", "/"))
    member.mode, member.mtime = entry.mode & 0o777, entry.mtime or 0
    if entry.isdir:
        member.type = tarfile.DIRTYPE
    elif entry.issym:
        member.type, member.linkname = tarfile.SYMTYPE, entry.linkpath or ""
    else:
        member.size = entry.size or 0
    return member


class _Content(io.RawIOBase):
    """An entry's blocks as a file."""

    def __init__(self, entry: Any) -> None:
        self._blocks: Iterator[bytes] = entry.get_blocks(2**16)
        self._rest = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._rest or next(self._blocks, b"")
        size = min(len(data), len(buffer))
        buffer[:size], self._rest = data[:size], data[size:]
        return size
