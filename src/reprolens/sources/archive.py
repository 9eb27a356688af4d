"""Zip and tar archives, told apart by content."""

import bz2
import errno
import hashlib
import lzma
import os
import re
import stat
import struct
import tarfile
import time
import zipfile
import zlib
from calendar import timegm
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import IO, Any, Self

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.folder import file_stamp
from reprolens.sources.git_program import day_of
from reprolens.sources.scratch import CHUNK_BYTES, MAX_LINK_BYTES, Scratch
from reprolens.sources.unpacked import Unpacked

SUFFIXES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tbz2", ".tbz", ".tar.xz", ".txz")
OTHER_SUFFIXES = (".rar", ".7z", ".tar.zst", ".tzst")
"""Archives that cannot be opened."""
MAX_RATIO = 200
RATIO_APPLIES_ABOVE = 2**30
_MAX_HEADER_BYTES = 2**20
# A damaged LZMA header can ask for gigabytes.
_DAMAGE: tuple[type[Exception], ...] = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError,
    EOFError, ValueError, OSError, OverflowError, MemoryError, NotImplementedError, RecursionError,
)  # fmt: skip
with suppress(ImportError):
    from compression.zstd import ZstdError

    _DAMAGE += (ZstdError,)
_ENCRYPTED, _UTF8_NAME, _DOS_FOLDER, _UNICODE_PATH = 0x1, 0x800, 0x10, 0x7075
# An archive of a repository that holds nothing but one of these has no wrapping folder to remove.
_PARTS_OF_A_PROJECT = frozenset({"src", "scripts", "notebooks", "data", "docs", "tests", "R", ".github"})


class NotAnArchiveError(ReprolensError):
    pass


class Marks(Struct, frozen=True):
    """What an archive says about itself: `git archive` leaves the commit in a comment."""

    commit: str | None
    date: str | None


class Archive(Unpacked):
    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        self._path = path

    def fingerprint(self) -> str:
        return file_stamp(self._path)

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        try:
            file = self._path.open("rb")
        except OSError as error:
            raise ReprolensError(f"Cannot read {self.name}: {error.strerror}") from error
        with file:
            return fill_from_archive(file, scratch)


def fill_from_archive(file: IO[bytes], scratch: Scratch) -> tuple[Subject, str]:
    marks = unpack(file, scratch)
    subject = Subject(scratch.name, "archive", marks.commit, checksum_of(file), marks.date)
    return subject, wrapping_folder(scratch, scratch.name)


def checksum_of(file: IO[bytes], algorithm: str = "sha256") -> str:
    file.seek(0)
    digest = hashlib.new(algorithm, usedforsecurity=False)
    while chunk := file.read(CHUNK_BYTES):
        digest.update(chunk)
    return f"{algorithm}:{digest.hexdigest()}"


def wrapping_folder(scratch: Scratch, archive_name: str, prefix: str = "") -> str:
    top = scratch.top_folder(prefix)
    is_part = top in _PARTS_OF_A_PROJECT and not Path(archive_name).name.startswith(f"{top}.")
    return "" if is_part else top


def unpack(file: IO[bytes], scratch: Scratch, prefix: str = "") -> Marks:
    """Write the archive's members into `scratch`, with `prefix` before each name."""
    usual_limit = scratch.limit
    if not os.environ.get("REPROLENS_MAX_GIB"):
        believable = max(RATIO_APPLIES_ABOVE, MAX_RATIO * os.fstat(file.fileno()).st_size)
        scratch.limit = min(usual_limit, scratch.used + believable)
    try:
        file.seek(0)
        if file.read(2) != b"PK" and (tar := open_tar(file)):
            comment, times = _unpack_tar(tar, scratch, prefix)
        elif zipfile.is_zipfile(file):
            comment, times = _unpack_zip(zipfile.ZipFile(file), scratch, prefix)
        else:
            is_paper = scratch.name.lower().endswith((".pdf", ".tex"))
            hint = (
                "A paper goes to `reprolens paper`." if is_paper else "Name a folder, or an archive of one."
            )
            raise NotAnArchiveError(f"{scratch.name} is not a whole zip or tar archive. {hint}")
    except _DAMAGE as error:
        _raise_if_ours(error)
        raise NotAnArchiveError(f"{scratch.name} is a damaged archive: {error}") from error
    finally:
        scratch.limit = usual_limit
    # A download that never began is all zeros, which is a valid tar.
    if not scratch.has_readable_file(prefix):
        reasons = "; ".join(sorted(scratch.reasons_in(prefix))) or "it is empty"
        raise NotAnArchiveError(f"{scratch.name} holds no file that can be read: {reasons}.")
    tomorrow = time.time() + 86400
    newest = max((moment for moment in times if moment < tomorrow), default=0)
    return Marks(comment if re.fullmatch(r"[0-9a-f]{40}", comment) else None, day_of(newest))


def _raise_if_ours(error: Exception) -> None:
    """Decompressors raise OSError with no number, and a bad offset gives EINVAL. Others are our disk's."""
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        raise error


class _Member(tarfile.TarInfo):
    @classmethod
    def frombuf(cls, *arguments: Any, **options: Any) -> Self:
        member = super().frombuf(*arguments, **options)
        # tarfile reads long names and attributes into memory, whatever size they claim.
        if member.size < 0 or (member.type in b"xgXLK" and member.size > _MAX_HEADER_BYTES):
            raise ValueError("a header gives an impossible size")
        return member


def open_tar(file: IO[bytes]) -> tarfile.TarFile | None:
    file.seek(0)
    try:
        return tarfile.open(fileobj=file, tarinfo=_Member, encoding="utf-8")
    except tarfile.ReadError:
        return None


def _unpack_tar(tar: tarfile.TarFile, scratch: Scratch, prefix: str) -> tuple[str, list[float]]:
    times = []
    for member in tar:
        name = prefix + member.name
        scratch.reserve(member.size)
        if member.isdir():
            scratch.add_folder(name)
        elif member.issym():
            scratch.add_link(name, member.linkname)
        elif member.islnk():
            scratch.add_copy(name, prefix + member.linkname)
        elif member.isfile() and (content := tar.extractfile(member)):
            scratch.add_file(name, content, member.size, executable=bool(member.mode & 0o100))
            times.append(member.mtime)
        else:
            scratch.skip(name, "not a regular file")
    _require_clean_end(tar)
    return tar.pax_headers.get("comment", ""), times


def _require_clean_end(tar: tarfile.TarFile) -> None:
    """tarfile takes a bad or missing header for the end, and never reaches the compression's checksum."""
    tar.fileobj.seek(max(tar.fileobj.tell(), tar.offset))
    if tar.fileobj.tell() < tar.offset + tarfile.BLOCKSIZE or tar.fileobj.read(CHUNK_BYTES).strip(b"\0"):
        raise EOFError("it breaks off after " + (tar.getnames() or ["its start"])[-1])


def _unpack_zip(archive: zipfile.ZipFile, scratch: Scratch, prefix: str) -> tuple[str, list[float]]:
    members = archive.infolist()
    scratch.reserve(sum(member.file_size for member in members), len(members))
    times: list[float] = []
    for member in members:
        name = prefix + _zip_name(member)
        if name.endswith("/") or _has_folder_mode(member):
            scratch.add_folder(name)
        elif member.flag_bits & _ENCRYPTED:
            scratch.skip(name, "encrypted in the archive")
        else:
            _unpack_zip_member(archive, member, name, scratch)
            with suppress(ValueError):
                times.append(timegm(member.date_time))
    return archive.comment.decode("latin-1"), times


def _unpack_zip_member(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, scratch: Scratch
) -> None:
    mode = member.external_attr >> 16
    try:
        with _open_member(archive, member) as content:
            if stat.S_ISLNK(mode):
                scratch.add_link(name, os.fsdecode(content.read(MAX_LINK_BYTES)))
            else:
                scratch.add_file(name, content, member.file_size, executable=bool(mode & 0o100))
    except NotImplementedError:
        scratch.skip(name, "compressed by a method that Python cannot read")
    except _DAMAGE as error:
        _raise_if_ours(error)
        scratch.skip(name, "damaged in the archive")


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    """zipfile puts no bound on what one read of bzip2 expands to, and a few bytes can fill memory."""
    if member.compress_type == zipfile.ZIP_BZIP2:
        raw = copy(member)
        raw.compress_type, raw.file_size = zipfile.ZIP_STORED, member.compress_size
        del raw.CRC  # bzip2 checks its own.
        return bz2.open(archive.open(raw))
    return archive.open(member)


def _has_folder_mode(member: zipfile.ZipInfo) -> bool:
    marked = stat.S_ISDIR(member.external_attr >> 16) or member.external_attr & _DOS_FOLDER
    return bool(marked) and not member.file_size


def _zip_name(member: zipfile.ZipInfo) -> str:
    """Windows tools write backslashes, and macOS writes UTF-8 without the flag that says so."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            name = (_unicode_path(member.extra) or name.encode("cp437")).decode()
    return name.replace("\\", "/")


def _unicode_path(extra: bytes) -> bytes:
    """WinRAR and WinZip put the true name beside one in the local code page. zipfile reads it from 3.12."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH:
            return extra[4 : 4 + size][5:]  # After a version and a checksum.
        extra = extra[4 + size :]
    return b""
