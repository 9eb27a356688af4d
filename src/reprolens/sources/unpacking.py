"""Unpacks zip, tar and 7z archives, told apart by content."""

import bz2
import errno
import hashlib
import lzma
import os
import re
import stat
import tarfile
import time
import zipfile
import zlib
from calendar import timegm
from compression.zstd import ZstdError
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import IO, Any, Self

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.git_program import day_of
from reprolens.sources.names import ZIP_ENCODING
from reprolens.sources.scratch import CHUNK_BYTES, MAX_LINK_BYTES, Scratch
lazy from reprolens.sources.seven_zip import convert_to_tar

MAX_RATIO = 200
RATIO_APPLIES_ABOVE = 2**30
_MAX_HEADER_BYTES = 2**20
# A damaged LZMA header can ask for gigabytes.
_DAMAGE: tuple[type[Exception], ...] = (
    zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, ZstdError,
    EOFError, ValueError, OSError, OverflowError, MemoryError, NotImplementedError, RecursionError,
)  # fmt: skip
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
_ENCRYPTED, _UTF8_NAME, _DOS_FOLDER = 0x1, 0x800, 0x10
# An archive of a repository that holds nothing but one of these has no wrapping folder to remove.
_PARTS_OF_A_PROJECT = frozenset({"src", "scripts", "notebooks", "data", "docs", "tests", "R", ".github"})


class NotAnArchiveError(ReprolensError):
    reason = "an archive that is damaged, encrypted or empty"
    """For the list of what was not read."""


class _NoLibraryError(NotAnArchiveError):
    reason = "a 7z archive, and the libarchive library is not installed"


class Marks(Struct, frozen=True):
    """What an archive says about itself: `git archive` leaves the commit in a comment."""

    commit: str | None
    date: str | None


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
        scratch.believable += believable
    try:
        file.seek(0)
        if (start := file.read(len(_SEVEN_ZIP))) == _SEVEN_ZIP:
            comment, times = _unpack_7z(file, scratch, prefix)
        elif not start.startswith(b"PK") and (tar := open_tar(file)):
            comment, times = _unpack_tar(tar, scratch, prefix)
        elif zipfile.is_zipfile(file):
            comment, times = _unpack_zip(zipfile.ZipFile(file), scratch, prefix)
        else:
            hint = _hint(scratch.name, start)
            raise NotAnArchiveError(f"{scratch.name} is not a whole zip, tar or 7z archive. {hint}")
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


def _hint(name: str, start: bytes) -> str:
    if name.lower().endswith((".pdf", ".tex")):
        return "A paper goes to `reprolens paper`."
    if start.lower().lstrip().startswith((b"<!do", b"<htm")):
        return "It is a web page: download the archive in a browser, and name the file."
    return "Name a folder, or an archive of one."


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
        return tarfile.open(fileobj=file, tarinfo=_Member)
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


def _unpack_7z(file: IO[bytes], scratch: Scratch, prefix: str) -> tuple[str, list[float]]:
    converted = scratch.spare / "converted.tar"
    try:
        match convert_to_tar(os.path.abspath(file.name), converted, scratch.limit - scratch.used):
            case "no library", _:
                raise _NoLibraryError(
                    f"{scratch.name} is a 7z archive, which needs the libarchive library. "
                    "Install it (on Debian, libarchive13), or unpack the archive and name the folder."
                )
            case "too large", _:
                scratch.require_room(scratch.limit + 1)
            case "disk", str(cause):
                raise OSError(errno.EIO, cause)
            case "damaged", str(cause):
                raise NotAnArchiveError(
                    f"{scratch.name} is damaged, encrypted or packed by a rare method: {cause}. "
                    "If 7-Zip opens it, unpack it and name the folder."
                )
        with tarfile.open(converted, "r:") as tar:
            return _unpack_tar(tar, scratch, prefix)
    finally:
        converted.unlink(missing_ok=True)


def _unpack_zip(archive: zipfile.ZipFile, scratch: Scratch, prefix: str) -> tuple[str, list[float]]:
    members = archive.infolist()
    scratch.reserve(sum(member.file_size for member in members), len(members))
    times: list[float] = []
    for member in members:
        name = prefix + _zip_name(member, scratch)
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


def _zip_name(member: zipfile.ZipInfo, scratch: Scratch) -> str:
    """Windows tools write backslashes, and macOS writes UTF-8 without the flag that says so."""
    name = member.filename
    # The two differ where zipfile has found the true name in an extra field.
    if not member.flag_bits & _UTF8_NAME and name == member.orig_filename.replace(os.sep, "/"):
        try:
            name = name.encode(ZIP_ENCODING).decode()
        except UnicodeError:
            # In Shift-JIS, GBK and Big5, a backslash may be the second byte of a letter.
            name = re.sub(r"(?<![^\x00-\x7f])\\", "/", name)
            scratch.legacy_names.update(name.split("/"))
            return name
    return name.replace("\\", "/")
