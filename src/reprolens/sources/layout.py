"""Lays out loose files and archives as their reader would: a deposit, or a folder that holds code.zip."""

import os
import re
from functools import cache
from typing import IO

from msgspec import Struct

from reprolens import knowledge
from reprolens.errors import ReprolensError
from reprolens.sources.listing import Listing
from reprolens.sources.names import ARCHIVE_SUFFIXES, UNOPENED_SUFFIXES
lazy from reprolens.sources.scratch import Scratch
lazy from reprolens.sources.unpacking import NotAnArchiveError, unpack, wrapping_folder

_STAGE = ".reprolens-stage"
_LOOSE = f"{_STAGE}/loose"
ASIDE = "deposit/"
"""Where a file goes whose name is taken."""


class OpenedArchive(Struct, frozen=True):
    path: str
    commit: str | None


class Layout:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._archives: dict[str, OpenedArchive] = {}
        self._count = 0

    def add(self, path: str, data: IO[bytes], *, may_unpack: bool, is_alone: bool) -> None:
        scratch, loose, folder = self._scratch, f"{_LOOSE}/{path}", f"{_STAGE}/{self._count}"
        self._count += 1
        if may_unpack:
            scratch.tried_archives.add(path)
        if may_unpack and path.lower().endswith(ARCHIVE_SUFFIXES):
            try:
                self._archives[folder] = OpenedArchive(path, unpack(data, scratch, f"{folder}/").commit)
            except NotAnArchiveError as error:
                scratch.mark_unread(loose, error.reason)
        elif may_unpack and path.lower().endswith(UNOPENED_SUFFIXES):
            scratch.mark_unread(loose, "an archive that is not zip, tar or 7z")
        # Code may open an archive by its name, so it stays too, unless it turns out to be the root.
        if not (is_alone and folder in self._archives):
            scratch.reserve(size := data.seek(0, os.SEEK_END))
            data.seek(0)
            scratch.add_file(loose, data, size)

    def skip(self, path: str, reason: str) -> None:
        self._scratch.skip(f"{_LOOSE}/{path}", reason)

    def require_a_file(self) -> None:
        if not (self._archives or self._scratch.has_readable_file(f"{_LOOSE}/")):
            reasons = "; ".join(sorted(self._scratch.reasons_in(_LOOSE)))
            reasons = reasons or "it has none, or they are restricted"
            raise ReprolensError(f"{self._scratch.name} has no file to read: {reasons}.")

    def finish(self) -> OpenedArchive | None:
        """If one archive holds all the code, it is the root, and is returned. Others get a folder each."""
        scratch, archives = self._scratch, self._archives
        with_code = [
            folder
            for folder in (*archives, _LOOSE)
            if any(path.lower().endswith(_suffixes("code")) for path in scratch.files_in(f"{folder}/"))
        ]
        candidates = with_code or list(archives)
        main = candidates[0] if len(candidates) == 1 else _LOOSE
        if main in archives:
            scratch.drop(f"{_LOOSE}/{archives[main].path}")
            scratch.tried_archives.remove(archives[main].path)
        for folder in dict.fromkeys([main, _LOOSE, *archives]):
            if folder == _LOOSE:
                scratch.move(folder, "", ASIDE)
                continue
            name = archives[folder].path.rpartition("/")[2]
            if folder == main:
                top, prefix = wrapping_folder(scratch, name, f"{folder}/"), ""
            else:
                top = scratch.top_folder(f"{folder}/")
                prefix = (top or re.sub(r"(?i)(\.tar)?\.\w+$", "", name).strip(".") or "archive") + "/"
            scratch.move(f"{folder}/{top}".rstrip("/"), prefix, ASIDE)
        scratch.remove(_STAGE)
        return archives.get(main)


def packed_artifact(listing: Listing) -> list[str]:
    """The archives that must hold the artifact, since all else is documents and data."""
    archives = [path for path in listing.files if path.lower().endswith(ARCHIVE_SUFFIXES + UNOPENED_SUFFIXES)]
    others = set(listing.files).difference(archives) if archives else ()
    if not all(path.lower().endswith(_suffixes("companions")) for path in others):
        return []
    # Several archives in subfolders are data.
    return [
        path for path in archives if path not in listing.hollow and (len(archives) == 1 or "/" not in path)
    ]


def lay_out_again(listing: Listing, archives: list[str], scratch: Scratch) -> None:
    """Copy a listed artifact into `scratch`, with its `archives` unpacked."""
    layout = Layout(scratch)
    for item in listing.unread:
        if item.path in listing.hollow or not os.path.isfile(listing.on_disk(item.path)):
            layout.skip(item.path, item.reason)
    for path in listing.files:
        if path not in listing.hollow:
            try:
                data = open(listing.on_disk(path), "rb")  # noqa: SIM115
            except OSError as error:
                layout.skip(path, error.strerror or str(error))
                continue
            with data:
                layout.add(path, data, may_unpack=path in archives, is_alone=len(listing.files) == 1)
    layout.finish()


@cache
def _suffixes(kind: str) -> tuple[str, ...]:
    return tuple(knowledge.read("file-kinds")[kind].split())
