"""A record in a data archive: a list of files, laid out as its reader would lay them out."""

import hashlib
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import cached_property
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from reprolens.model.subject import Subject
from reprolens.sources.layout import ASIDE, Layout
from reprolens.sources.origin import FIXED, UnavailableError, short_digest
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked
from reprolens.sources.unpacking import checksum_of

# Archives let a depositor correct a version's files for some weeks.
_SETTLED_AFTER = timedelta(days=90)
_ALGORITHMS = ("md5", "sha1", "sha256", "sha512")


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
    is_release: bool = False
    """It is unpacked although its path has a folder. Any other archive in a subfolder is data."""


class Contents(Struct, frozen=True):
    files: list[File]
    version: str | None
    published: str | None
    pinned: bool
    """Whether the source names this version, and not whichever is the latest."""
    uploaded: str | None = None
    """Where the depositor may choose `published` freely."""
    logged_in: bool = False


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
        layout = Layout(scratch)
        for file in _named_apart(contents.files):
            with (scratch.spare / "download").open("w+b") as data:
                if closed := file.closed or self._download(file, data, scratch):
                    layout.skip(file.path, closed)
                    continue
                checksums[file.path] = checksum_of(data)
                at_top = file.is_release or "/" not in file.path
                layout.add(file.path, data, may_unpack=at_top, is_alone=len(contents.files) == 1)
        layout.require_a_file()
        main = layout.finish()
        day = _day(contents.published)
        return Subject(
            self.name,
            self.kind,
            main.commit if main else None,
            _combined(checksums),
            day.isoformat() if day else None,
            contents.version,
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
        yield replace(file, path=f"{ASIDE}{seen[file.path]}/{file.path}") if seen[file.path] > 1 else file


def _combined(checksums: dict[str, str]) -> str:
    if len(checksums) == 1:
        return next(iter(checksums.values()))
    lines = "".join(f"{checksum.partition(':')[2]}  {path}\n" for path, checksum in checksums.items())
    return f"sha256:{hashlib.sha256(lines.encode()).hexdigest()}"
