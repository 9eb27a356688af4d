"""A record in a data archive: a list of files, laid out as its reader would lay them out."""

import hashlib
import re
from abc import abstractmethod
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from typing import IO

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.results.subject import Subject
from reprolens.sources.archive import SUFFIXES, NotAnArchiveError, checksum_of, unpack, wrapping_folder
from reprolens.sources.origin import FIXED
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch, Unpacked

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


class Contents(Struct, frozen=True):
    files: list[File]
    version: str | None
    published: str | None
    pinned: bool
    """Whether the source names this version, and not whichever is the latest."""

    @property
    def day(self) -> date | None:
        with suppress(ValueError):
            return date.fromisoformat((self.published or "")[:10])
        return None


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
        state = sorted(
            (file.path, file.size, file.checksum or "", bool(file.closed)) for file in contents.files
        )
        digest = hashlib.blake2b(ascii((state, contents.version)).encode(), digest_size=12).hexdigest()
        settled = contents.day and date.today() - contents.day > _SETTLED_AFTER
        all_open = contents.files and not any(file.closed for file in contents.files)
        return FIXED + digest if contents.pinned and settled and all_open else digest

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        contents = self._contents
        scratch.require_room(sum(file.size for file in contents.files if not file.closed))
        checksums: dict[str, str] = {}
        archives: dict[str, File] = {}
        commits = {}
        for number, file in enumerate(sorted(contents.files, key=lambda file: file.path)):
            with (scratch.spare / "download").open("w+b") as data:
                if closed := file.closed or self._download(file, data, scratch):
                    scratch.skip(f"{_LOOSE}/{file.path}", closed)
                    continue
                checksums[file.path] = checksum_of(data)
                folder = f"{_STAGE}/{number}"
                # Zenodo names a GitHub release owner/name-v1.zip; elsewhere, one in a subfolder is data.
                if file.path.lower().endswith(SUFFIXES) and ("/" not in file.path or self.kind == "zenodo"):
                    try:
                        commits[folder] = unpack(data, scratch, f"{folder}/").commit
                        archives[folder] = file
                    except NotAnArchiveError:
                        scratch.skip(f"{_LOOSE}/{file.path}", "a damaged archive")
                    continue
                scratch.reserve(size := data.seek(0, 2))
                data.seek(0)
                scratch.add_file(f"{_LOOSE}/{file.path}", data, size)
        if not (archives or scratch.files_in(_LOOSE)):
            raise ReprolensError(f"{self.name} has no file to read: they are missing, restricted or damaged.")
        main = _lay_out(scratch, archives)
        day = contents.day.isoformat() if contents.day else None
        return Subject(
            self.name, self.kind, commits.get(main), _combined(checksums), day, contents.version
        ), ""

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
                if error.status in (400, 401, 403):
                    return "the archive does not give it out without a login or a form"
                raise
            if algorithm not in _ALGORITHMS or checksum_of(data, algorithm) == file.checksum:
                return None
        raise ReprolensError(f"{self.name}: {file.path} does not match the checksum that the archive gives.")


def _combined(checksums: dict[str, str]) -> str:
    if len(checksums) == 1:
        return next(iter(checksums.values()))
    lines = "".join(f"{checksum.partition(':')[2]}  {path}\n" for path, checksum in checksums.items())
    return f"sha256:{hashlib.sha256(lines.encode()).hexdigest()}"


def _lay_out(scratch: Scratch, archives: dict[str, File]) -> str:
    """If one archive holds all the code, it is the root, and is returned. Others get a folder each."""
    with_code = [
        folder
        for folder in (*archives, _LOOSE)
        if any(path.lower().endswith(_CODE_SUFFIXES) for path in scratch.files_in(folder))
    ]
    candidates = with_code or list(archives)
    main = candidates[0] if len(candidates) == 1 else _LOOSE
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
    return main
