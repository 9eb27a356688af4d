"""A record in a data archive: a list of files, laid out as its reader would lay them out."""

import hashlib
import os
import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.archive import (
    OTHER_SUFFIXES,
    SUFFIXES,
    NotAnArchiveError,
    checksum_of,
    unpack,
    wrapping_folder,
)
from reprolens.sources.origin import FIXED, UnavailableError, short_digest
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked

# Archives let a depositor correct a version's files for some weeks.
_SETTLED_AFTER = timedelta(days=90)
_CODE_SUFFIXES = (".py", ".ipynb", ".r", ".rmd", ".qmd", ".jl", ".m", ".sh", ".do", ".c", ".cpp", ".java")
_ALGORITHMS = ("md5", "sha1", "sha256", "sha512")
_STAGE = ".reprolens-stage"
_LOOSE = f"{_STAGE}/loose"
_ASIDE = "deposit/"


class File(Struct, frozen=True):
    path: str
    url: str
    size: int
    checksum: str | None = None
    """As 'md5:...'."""
    closed: str | None = None
    """Why it cannot be downloaded."""
    restricted: bool = False
    """It is given out only to some, or only after an embargo."""


class Contents(Struct, frozen=True):
    files: list[File]
    version: str | None
    published: str | None
    pinned: bool
    """Whether the source names this version, and not whichever is the latest."""
    uploaded: str | None = None
    """Where the depositor may choose `published` freely."""
    logged_in: bool = False


class _Archive(Struct, frozen=True):
    path: str
    commit: str | None


class Deposit(Unpacked):
    kind: str

    def __init__(self, name: str, web: Web) -> None:
        self.name = name
        self.web = web

    @abstractmethod
    def describe(self) -> Contents:
        """Ask the service."""

    def fingerprint(self) -> str:
        contents = self._contents
        files = sorted(
            (f.path, f.size, f.checksum or "", bool(f.closed), f.restricted) for f in contents.files
        )
        restricted = any(file.restricted for file in contents.files)
        digest = short_digest((files, contents.version, restricted and contents.logged_in))
        uploaded = _day(contents.uploaded or contents.published)
        settled = uploaded and date.today() - uploaded > _SETTLED_AFTER
        return FIXED + digest if contents.pinned and settled and files and not restricted else digest

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        contents = self._contents
        scratch.require_room(sum(f.size for f in contents.files if not (f.closed or f.restricted)))
        checksums: dict[str, str] = {}
        archives: dict[str, _Archive] = {}
        for number, file in enumerate(_named_apart(contents.files)):
            loose, folder = f"{_LOOSE}/{file.path}", f"{_STAGE}/{number}"
            with (scratch.spare / "download").open("w+b") as data:
                if closed := file.closed or self._download(file, data, scratch):
                    scratch.skip(loose, closed)
                    continue
                checksums[file.path] = checksum_of(data)
                if archive := self._unpack(file, data, scratch, folder):
                    archives[folder] = archive
                # Code may open an archive by its name, so it stays too, unless it turns out to be the root.
                if not archive or len(contents.files) > 1:
                    scratch.reserve(size := data.seek(0, os.SEEK_END))
                    data.seek(0)
                    scratch.add_file(loose, data, size)
        if not (archives or scratch.has_readable_file(f"{_LOOSE}/")):
            reasons = "; ".join(sorted(scratch.reasons_in(_LOOSE))) or "it has none, or they are restricted"
            raise ReprolensError(f"{self.name} has no file to read: {reasons}.")
        main = _lay_out(scratch, archives)
        day = _day(contents.published)
        return Subject(
            self.name,
            self.kind,
            main.commit if main else None,
            _combined(checksums),
            day.isoformat() if day else None,
            contents.version,
        ), ""

    def _unpack(self, file: File, data: IO[bytes], scratch: Scratch, folder: str) -> _Archive | None:
        # Zenodo names a GitHub release owner/name-v1.zip; elsewhere, an archive in a subfolder is data.
        if "/" in file.path and self.kind != "zenodo":
            return None
        loose = f"{_LOOSE}/{file.path}"
        if file.path.lower().endswith(SUFFIXES):
            try:
                return _Archive(file.path, unpack(data, scratch, f"{folder}/").commit)
            except NotAnArchiveError:
                scratch.mark_unread(loose, "an archive that is damaged, encrypted or empty")
        elif file.path.lower().endswith(OTHER_SUFFIXES):
            scratch.mark_unread(loose, "an archive that is neither zip nor tar")
        return None

    @cached_property
    def _contents(self) -> Contents:
        return self.describe()

    def _download(self, file: File, data: IO[bytes], scratch: Scratch) -> str | None:
        """Returns the reason, if the service keeps the file back."""
        algorithm = (file.checksum or "").partition(":")[0]
        for _ in range(2):
            try:
                self.web.download(file.url, data, scratch)
            except RefusedError as error:
                # Dataverse answers 400 where a guestbook has to be signed.
                if error.status == 400 or (file.restricted and error.status in (401, 403)):
                    return "the archive does not give it out without a login or a form"
                raise  # A firewall may refuse an open file for a while, and a report without it would last.
            if algorithm not in _ALGORITHMS or checksum_of(data, algorithm) == file.checksum:
                return None
        raise UnavailableError(f"{self.name}: {file.path} does not match the archive's checksum.")


def _day(moment: str | None) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat((moment or "")[:10])
    return None


def _named_apart(files: list[File]) -> Iterator[File]:
    """Figshare lets several files have one name."""
    seen: Counter[str] = Counter()
    for file in sorted(files, key=lambda file: file.path):
        seen[file.path] += 1
        yield replace(file, path=f"{_ASIDE}{seen[file.path]}/{file.path}") if seen[file.path] > 1 else file


def _combined(checksums: dict[str, str]) -> str:
    if len(checksums) == 1:
        return next(iter(checksums.values()))
    lines = "".join(f"{checksum.partition(':')[2]}  {path}\n" for path, checksum in checksums.items())
    return f"sha256:{hashlib.sha256(lines.encode()).hexdigest()}"


def _lay_out(scratch: Scratch, archives: dict[str, _Archive]) -> _Archive | None:
    """If one archive holds all the code, it is the root, and is returned. Others get a folder each."""
    with_code = [
        folder
        for folder in (*archives, _LOOSE)
        if any(path.lower().endswith(_CODE_SUFFIXES) for path in scratch.files_in(f"{folder}/"))
    ]
    candidates = with_code or list(archives)
    main = candidates[0] if len(candidates) == 1 else _LOOSE
    if main in archives:
        scratch.drop(f"{_LOOSE}/{archives[main].path}")
    for folder in dict.fromkeys([main, _LOOSE, *archives]):
        if folder == _LOOSE:
            scratch.move(folder, "", _ASIDE)
            continue
        name = archives[folder].path.rpartition("/")[2]
        if folder == main:
            top, prefix = wrapping_folder(scratch, name, f"{folder}/"), ""
        else:
            top = scratch.top_folder(f"{folder}/")
            prefix = (top or re.sub(r"(?i)(\.tar)?\.\w+$", "", name).strip(".") or "archive") + "/"
        scratch.move(f"{folder}/{top}".rstrip("/"), prefix, _ASIDE)
    scratch.remove(_STAGE)
    return archives.get(main)
