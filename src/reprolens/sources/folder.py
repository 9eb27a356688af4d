"""A folder, read where it is."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.layout import packed_artifact
from reprolens.sources.listing import Listing, list_folder
from reprolens.sources.origin import Origin, Source, short_digest
lazy from reprolens.sources.file_names import match_names
lazy from reprolens.sources.git_program import find_commit
lazy from reprolens.sources.unpacked import with_inner_archives_opened


class Folder(Origin):
    def __init__(self, name: str, path: Path) -> None:
        self._name = name
        self._path = path

    def fingerprint(self) -> str:
        return self._digest(file_stamp, self._subject.commit)

    def content_id(self, subject: Subject) -> str:
        return self._digest(_file_digest)

    def _digest(self, of_file: Callable[[str], str], commit: str | None = None) -> str:
        listing = self._listing
        files = [(path, of_file(listing.on_disk(path))) for path in listing.files]
        return short_digest((files, sorted(listing.folders), listing.links, listing.unread, commit))

    @contextmanager
    def open(self) -> Iterator[Source]:
        listing = self._listing if self._listing.is_ascii() else match_names(self._listing)
        with ExitStack() as folders:
            if packed_artifact(listing):
                listing = with_inner_archives_opened(self._name, listing, folders)
            yield Source(self._subject, listing)

    @cached_property
    def _listing(self) -> Listing:
        return list_folder(self._path, any_encoding=True)

    @cached_property
    def _subject(self) -> Subject:
        if os.path.exists(repository := self._path / ".git"):
            # With no git, no commit yet or a damaged history, the files can still be read.
            with suppress(ReprolensError):
                if commit := find_commit(repository, "HEAD"):
                    return Subject(self._name, commit=commit.id, date=commit.date)
        return Subject(self._name)


def file_stamp(path: str | Path) -> str:
    """Stands for a file's content, as in git's index. Unlike mtime, ctime is not carried over by a copy."""
    try:
        status = os.stat(path)
    except OSError:
        return "unreadable"
    return f"{status.st_size}-{status.st_mode:o}-{status.st_mtime_ns}-{status.st_ctime_ns}"


def _file_digest(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest() + str(os.access(path, os.X_OK))
    except OSError:
        return "unreadable"
