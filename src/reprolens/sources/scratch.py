"""A temporary folder that untrusted files are written into. Nothing leaves it, and it has a size limit."""

import errno
import io
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.model.location import Unread
from reprolens.sources.listing import MAX_DEPTH, MAX_ENTRIES, Listing, is_bookkeeping, list_folder
from reprolens.sources.names import shown
from reprolens.sources.settings import number_setting
lazy from reprolens.sources.file_names import match_names, rename_on_disk

DEFAULT_MAX_GIB = 20
MAX_LINK_BYTES = 4096
CHUNK_BYTES = 2**16
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini", "pax_global_header")
_NAME_ERRORS = {errno.EEXIST, errno.EISDIR, errno.ENOTDIR, errno.ENAMETOOLONG, errno.EILSEQ, errno.EINVAL}


class Scratch:
    """Links are made last, so no path that is written ever passes through one."""

    def __init__(self, name: str, folder: Path, limit: int | None = None) -> None:
        self.name = name
        self.limit = limit or int(number_setting("REPROLENS_MAX_GIB", DEFAULT_MAX_GIB) * 2**30)
        self.spare = folder
        """For what is not part of the artifact, such as the archive that holds it."""
        self._root = folder / "artifact"
        self._root.mkdir()
        self.used = self._entries = 0
        self._folders = {""}
        self._files: set[str] = set()
        self._links: dict[str, str] = {}
        self._unread: dict[str, str] = {}
        self.legacy_names: set[str] = set()
        """Names of files and folders that a zip gave in an unknown encoding."""
        self.tried_archives: set[str] = set()
        """Archives that lie here beside their unpacked content, or that would not open."""
        self.believable = 0
        """How much the archives unpacked so far may expand to, with all that is nested in them."""

    def continue_from(self, outer: Scratch) -> None:
        """What is unpacked from `outer` counts against the same limits."""
        self.limit = min(outer.limit, outer.used + outer.believable) if outer.believable else outer.limit
        self.used, self._entries = outer.used, outer._entries

    def require_room(self, size: int) -> None:
        if size < 0 or self.used + size > self.limit:
            limit = (
                f"{self.limit / 2**30:.3g} GiB" if self.limit >= 2**30 else f"{self.limit / 2**20:.4g} MiB"
            )
            raise ReprolensError(f"{self.name} would take more than {limit}, the limit (REPROLENS_MAX_GIB).")

    def reserve(self, size: int, entries: int = 1) -> None:
        """Count what is about to be written."""
        self.require_room(size)
        self.used += size
        self._entries += entries
        if self._entries > MAX_ENTRIES:
            raise ReprolensError(f"{self.name} holds more than {MAX_ENTRIES:,} files and folders, the limit.")

    def add_folder(self, name: str) -> None:
        if path := self._inside(name):
            with self._naming(path):
                self._make_folder(path)

    def add_file(self, name: str, content: IO[bytes], size: int, *, executable: bool = False) -> None:
        """Take exactly `size` bytes from `content`, whether or not they can be kept."""
        chunks = _chunks(content, size)
        if path := self._inside(name):
            with self._naming(path):
                self._make_folder(path.rpartition("/")[0])
                mode = 0o755 if executable else 0o644
                with open(
                    f"{self._root}/{path}", "wb", opener=lambda at, how: os.open(at, how, mode)
                ) as file:
                    file.writelines(chunks)
                self._files.add(path)
        for _ in chunks:
            pass

    def add_copy(self, name: str, original: str) -> None:
        """A hard link: only to a file that has been written here."""
        if (path := self._inside(original, quiet=True)) not in self._files:
            self.skip(name, "a link that leads out of the artifact")
        elif path != self._inside(name):
            with open(f"{self._root}/{path}", "rb") as file:
                status = os.fstat(file.fileno())
                self.reserve(status.st_size, 0)
                self.add_file(name, file, status.st_size, executable=bool(status.st_mode & 0o100))

    def add_link(self, name: str, target: str) -> None:
        if path := self._inside(name):
            with self._naming(path):
                self._make_folder(path.rpartition("/")[0])
                self._links[path] = target

    def skip(self, name: str, reason: str) -> None:
        """List a file as unread, and drop any part of it that was written."""
        if path := self._inside(name):
            self.drop(path)
            self._unread[path] = reason

    def drop(self, name: str) -> None:
        """Take back a file or link."""
        if path := self._inside(name, quiet=True):
            with suppress(OSError):
                os.unlink(f"{self._root}/{path}")
            self._files.discard(path)
            self._links.pop(path, None)

    def add_hollow(self, name: str, reason: str) -> None:
        """A file that is part of the artifact, though this copy lacks its content."""
        self.drop(name)
        self.add_file(name, io.BytesIO(), 0)
        self.mark_unread(name, reason)

    def mark_unread(self, name: str, reason: str) -> None:
        if path := self._inside(name):
            self._unread[path] = reason

    def has_folder(self, path: str) -> bool:
        return path in self._folders

    def files_in(self, prefix: str) -> list[str]:
        return [path for path in self._files if path.startswith(prefix)]

    def has_readable_file(self, prefix: str) -> bool:
        return any(path.startswith(prefix) and path not in self._unread for path in self._files)

    def reasons_in(self, prefix: str) -> set[str]:
        """Why files under `prefix` are unread."""
        return {reason for path, reason in self._unread.items() if path.startswith(prefix)}

    def top_folder(self, prefix: str = "") -> str:
        """The name of the one folder that holds everything under `prefix`, if there is one."""
        paths = (*self._folders, *self._files, *self._links, *self._unread)
        tops = {path[len(prefix) :].partition("/")[0] for path in paths if path.startswith(prefix)}
        tops -= {"", "..", *_LITTER}
        return top if len(tops) == 1 and prefix + (top := tops.pop()) in self._folders else ""

    def move(self, folder: str, prefix: str, aside: str) -> None:
        """Put what is in `folder` under `prefix`. A file whose name is taken goes under `aside`."""

        def moved(paths: Iterable[str]) -> list[tuple[str, str]]:
            start = f"{folder}/"
            return [(path, prefix + path[len(start) :]) for path in sorted(paths) if path.startswith(start)]

        for old, new in moved(self._folders):
            self._folders.remove(old)
            self.add_folder(new)
        for old, new in moved(self._files):
            self._files.remove(old)
            path = aside + new if os.path.lexists(f"{self._root}/{new}") else new
            with self._naming(path):
                self._make_folder(path.rpartition("/")[0])
                os.rename(f"{self._root}/{old}", f"{self._root}/{path}")
                self._files.add(path)
        for old, new in moved(self._links):
            self.add_link(new, self._links.pop(old))
        for old, new in moved(self._unread):
            self._unread[new] = self._unread.pop(old)

    def remove(self, folder: str) -> None:
        """Drop a folder, with any link or unread file noted in it."""
        shutil.rmtree(self._root / folder, ignore_errors=True)
        for noted in (self._links, self._unread):
            for path in [path for path in noted if path.startswith(f"{folder}/")]:
                del noted[path]

    def listing(self, top: str = "") -> Listing:
        """Finish, and list what lies under the folder `top`."""
        for path in self._links.keys() - self._files:
            try:
                os.symlink(self._links[path], f"{self._root}/{path}")
            except OSError, ValueError:
                self._unread[path] = "a link that cannot be made"
        self._links.clear()
        listing = list_folder(self._root / top, any_encoding=True)
        start = f"{top}/" if top else ""
        skipped = [
            Unread(shown(path.removeprefix(start)), reason)
            for path, reason in self._unread.items()
            if path.startswith((start, "../"))
        ]
        unread = tuple(sorted([*listing.unread, *skipped], key=lambda item: item.path))
        hollow = {
            path.removeprefix(start): reason
            for path, reason in self._unread.items()
            if path.startswith(start) and path in self._files and not os.path.getsize(self._root / path)
        }
        listing = replace(listing, unread=unread, hollow=hollow)
        return listing if listing.is_ascii() else rename_on_disk(match_names(listing, self.legacy_names))

    def _inside(self, name: str, *, quiet: bool = False) -> str | None:
        parts = [part for part in name.replace(os.sep, "/").split("/") if part not in ("", ".")]
        if not parts or any(map(is_bookkeeping, parts)):
            return None
        path = "/".join(parts)
        if ".." in parts or "\0" in path or (os.name == "nt" and ":" in path):
            reason = "its name leads out of the artifact"
        elif len(parts) > MAX_DEPTH + 2:
            reason = f"more than {MAX_DEPTH} folders deep"
        else:
            return path
        if not quiet:
            self._unread[path] = reason
        return None

    def _make_folder(self, path: str) -> None:
        if path not in self._folders:
            self._make_folder(path.rpartition("/")[0])
            self.reserve(0)
            os.makedirs(f"{self._root}/{path}", exist_ok=True)
            self._folders.add(path)

    @contextmanager
    def _naming(self, path: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if error.errno not in _NAME_ERRORS:
                raise
            self._unread[path] = f"cannot be unpacked under its name ({error.strerror})"


def _chunks(content: IO[bytes], size: int) -> Iterator[bytes]:
    while size > 0:
        if not (chunk := content.read(min(size, CHUNK_BYTES))):
            raise EOFError("it ends too early")
        size -= len(chunk)
        yield chunk
