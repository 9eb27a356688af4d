"""A folder, read where it is."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path

from reprolens.errors import ReprolensError
from reprolens.results.subject import Subject
from reprolens.sources.listing import Listing, list_folder
from reprolens.sources.origin import Origin, Source


class Folder(Origin):
    def __init__(self, name: str, path: Path) -> None:
        self._name = name
        self._path = path

    def fingerprint(self) -> str:
        listing = self._listing
        files = [(path, file_stamp(f"{listing.root}/{path}")) for path in listing.files]
        state = (files, sorted(listing.folders), listing.links, listing.unread, self._subject.commit)
        return hashlib.blake2b(ascii(state).encode(), digest_size=12).hexdigest()

    @contextmanager
    def open(self) -> Iterator[Source]:
        yield Source(self._subject, self._listing)

    @cached_property
    def _listing(self) -> Listing:
        return list_folder(self._path)

    @cached_property
    def _subject(self) -> Subject:
        if os.path.exists(repository := self._path / ".git"):
            from reprolens.sources.git_program import find_commit

            # With no git, no commit yet or a damaged history, the files can still be read.
            with suppress(ReprolensError):
                if commit := find_commit(repository, "HEAD"):
                    return Subject(self._name, commit=commit.id, date=commit.date)
        return Subject(self._name)


def file_stamp(path: str | Path) -> str:
    """Size, mode and time of change, which stand for a file's content as they do for make and rsync."""
    try:
        status = os.stat(path)
    except OSError:
        return "unreadable"
    return f"{status.st_size}-{status.st_mode:o}-{status.st_mtime_ns}"
