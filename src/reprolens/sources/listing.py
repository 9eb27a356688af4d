"""One bounded, read-only listing of a folder, walked once."""

import os
import stat
from itertools import chain
from pathlib import Path

from msgspec import Struct

from reprolens.errors import ReprolensError, UnreadableError
from reprolens.model.location import Unread

MAX_ENTRIES = 1_000_000
MAX_DEPTH = 100
_BOOKKEEPING = frozenset({".git", ".hg", ".svn", "__MACOSX"})
# Should a file turn into a link or a pipe after the walk, opening it must not follow or wait.
_OPEN_FLAGS = os.O_RDONLY | sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Listing(Struct, frozen=True):
    """Paths are relative to `root`, with forward slashes, in sorted order."""

    root: Path
    files: tuple[str, ...]
    folders: frozenset[str]
    links: dict[str, str]
    """Links that stay inside the artifact, to the path of their target. They are not in `files`."""
    unread: tuple[Unread, ...]
    hollow: dict[str, str] = {}
    """Files whose content the source lacks, with the reason. They are in `files` and in `unread`."""
    stored_as: dict[str, str] = {}
    """Files that are listed as the code spells them, to their path on disk. See `on_disk`."""
    unclear_names: frozenset[str] = frozenset()
    """The outlines of paths whose encoding could not be told. See `may_hold`."""

    def on_disk(self, path: str) -> str:
        return f"{self.root}/{self.stored_as.get(path, path)}"

    def may_hold(self, path: str) -> bool:
        """Whether a path that is not listed may be one of those whose name could not be decoded."""
        return bool(self.unclear_names) and outline_of(path) in self.unclear_names

    def is_ascii(self) -> bool:
        return all(map(str.isascii, chain(self.files, self.folders, self.links)))

    def size(self, path: str) -> int:
        try:
            return os.lstat(self.on_disk(path)).st_size
        except OSError:
            return 0

    def read(self, path: str, limit: int, *, head: bool = False) -> bytes:
        """A listed file's bytes. Past `limit` it is unreadable, unless only its `head` is wanted."""
        if path in self.hollow:
            raise UnreadableError(self.hollow[path])
        try:
            with open(os.open(self.on_disk(path), _OPEN_FLAGS), "rb", buffering=0) as file:
                status = os.fstat(file.fileno())
                if not stat.S_ISREG(status.st_mode):
                    raise UnreadableError("not a regular file")
                if status.st_size > limit and not head:
                    raise UnreadableError(f"larger than the limit of {limit / 2**20:g} MiB for its kind")
                return file.read(min(status.st_size, limit))
        except OSError as error:
            raise UnreadableError(error.strerror or str(error)) from error


def outline_of(path: str) -> str:
    """What is left of a path in any encoding: 'data/数据.csv' gives 'data/?.csv'."""
    return "/".join(part if part.isascii() else f"?{_ascii_suffix(part)}" for part in path.split("/"))


def _ascii_suffix(name: str) -> str:
    return suffix if (suffix := os.path.splitext(name)[1]).isascii() else ""


def is_bookkeeping(name: str) -> bool:
    """Version control's folders, and what macOS adds beside each file. They are no part of an artifact."""
    return name in _BOOKKEEPING or name.startswith("._")


def list_folder(folder: Path, *, any_encoding: bool = False) -> Listing:
    """Walk `folder` without following links. With `any_encoding`, the caller must decode the names."""
    walk = _Walk(folder.resolve(), any_encoding)
    pending = [""]
    while pending:
        pending += walk.enter(pending.pop())
        if len(walk.files) + len(walk.folders) > MAX_ENTRIES:
            raise ReprolensError(f"{folder} holds more than {MAX_ENTRIES:,} files and folders, the limit.")
    return Listing(
        walk.root,
        tuple(sorted(walk.files)),
        frozenset(walk.folders),
        dict(sorted(walk.links.items())),
        tuple(sorted(walk.unread, key=lambda item: item.path)),
    )


class _Walk:
    def __init__(self, root: Path, any_encoding: bool) -> None:
        self._any_encoding = any_encoding
        self.root = root
        self.files: list[str] = []
        self.folders: list[str] = []
        self.links: dict[str, str] = {}
        self.unread: list[Unread] = []

    def enter(self, prefix: str) -> list[str]:
        """Record one folder's entries and return the prefixes of its subfolders."""
        below = []
        try:
            with os.scandir(f"{self.root}/{prefix}") as entries:
                for entry in entries:
                    if not is_bookkeeping(entry.name) and self._record(entry, prefix + entry.name):
                        below.append(f"{prefix}{entry.name}/")
        except OSError as error:
            if not prefix:
                raise ReprolensError(f"Cannot read {self.root}: {error.strerror}") from error
            self.unread.append(
                Unread(os.fsencode(prefix[:-1]).decode(errors="replace"), error.strerror or str(error))
            )
        return below

    def _record(self, entry: os.DirEntry[str], path: str) -> bool:
        shown = path if path.isascii() else os.fsencode(path).decode(errors="replace")
        if shown != path and not (self._any_encoding and (entry.is_file() or entry.is_dir())):
            self.unread.append(Unread(shown, "its name is not valid UTF-8"))
        elif entry.is_file(follow_symlinks=False):
            self.files.append(path)
        elif entry.is_symlink():
            self._record_link(entry, path, shown)
        elif not entry.is_dir(follow_symlinks=False):
            self.unread.append(Unread(shown, "not a regular file"))
        elif path.count("/") >= MAX_DEPTH:
            self.unread.append(Unread(shown, f"more than {MAX_DEPTH} folders deep"))
        else:
            self.folders.append(path)
            return True
        return False

    def _record_link(self, entry: os.DirEntry[str], path: str, shown: str) -> None:
        target = Path(os.path.realpath(entry.path))
        # An absolute link would lead elsewhere as soon as the folder moves.
        if os.path.isabs(os.readlink(entry.path)) or not target.is_relative_to(self.root):
            self.unread.append(Unread(shown, "a link that leads out of the artifact"))
        elif not os.path.exists(target):
            self.unread.append(Unread(shown, "a link that loops or leads nowhere"))
        else:
            inside = target.relative_to(self.root).as_posix()
            self.links[path] = "" if inside == "." else inside
