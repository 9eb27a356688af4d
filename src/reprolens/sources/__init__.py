"""Sources turn what a user names into one listing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.results.subject import Subject
from reprolens.sources.listing import Listing, list_folder


class Source(Struct, frozen=True):
    subject: Subject
    listing: Listing


@contextmanager
def open_source(source: str | os.PathLike[str]) -> Iterator[Source]:
    """The artifact as a folder on disk, which lasts until the block ends."""
    folder = Path(source)
    if not folder.is_dir():
        raise ReprolensError(f"{source} is not a folder.")
    yield Source(Subject(os.fspath(source)), list_folder(folder))
