"""The files that a run finds: those that are shipped, and those that it has made so far."""

import posixpath
from collections import defaultdict
from functools import cached_property
from typing import TypeVar

from reprolens.facts.code import ROOT, START
from reprolens.facts.shell import UNKNOWN
from reprolens.readers.paths import folder_of
from reprolens.sources.listing import Listing

T = TypeVar("T")
_MAX_PATTERNS = 300


def locate(path: str, cwd: str, start: str) -> str:
    """A path from the artifact's root, which is ''. One that is absolute, or starts with '..', is outside."""
    if path.startswith(ROOT):
        path, cwd = path.lstrip("/"), ""
    elif path.startswith(START):
        path, cwd = path[1:].lstrip("/"), start
    elif is_absolute(path) or path.startswith(UNKNOWN):
        cwd = ""
    if UNKNOWN in path and ".." in path.partition(UNKNOWN)[2].split("/"):
        return UNKNOWN
    if cwd.startswith(UNKNOWN):
        return f"{UNKNOWN}/{path}"
    normal = posixpath.normpath(f"{cwd}/{path}" if cwd else path)
    return "" if normal == "." else normal


def is_absolute(path: str) -> bool:
    return path.startswith(("/", "~", "\\\\")) or (path[1:2] == ":" and path[0].isalpha())


def is_outside(path: str) -> bool:
    return is_absolute(path) or path == ".." or path.startswith("../")


def fits(pattern: str, path: str) -> bool:
    """Whether some text in the place of each UNKNOWN gives the path."""
    first, *middle, last = pattern.split(UNKNOWN)
    if not path.startswith(first) or not path[len(first) :].endswith(last):
        return False
    position, end = len(first), len(path) - len(last)
    for part in middle:
        position = path.find(part, position, end)
        if position < 0:
            return False
        position += len(part)
    return True


class Shipped:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.files = frozenset(listing.files)
        # What could not be listed, such as a link out of the artifact, may hold anything.
        self._doors = {**dict.fromkeys(item.path for item in listing.unread), **listing.links}

    def has(self, path: str) -> bool:
        if path in self.files or path in self.listing.folders or not path:
            return True
        door = path
        while self._doors and door:
            if door in self._doors:
                target = self._doors[door]
                behind = f"{target}{path[len(door) :]}".lstrip("/")
                return target is None or not behind or behind in self.files or behind in self.listing.folders
            door = folder_of(door)
        return False

    def first_absent(self, path: str) -> str:
        """The outermost folder on the way to a path that is not there, or the path itself."""
        while (above := folder_of(path)) and not self.has(above) and above.strip("./"):
            path = above
        return path

    @cached_property
    def by_name(self) -> dict[str, list[str]]:
        """Files and folders by their last part in lower case."""
        index = defaultdict(list)
        for path in (*self.listing.files, *sorted(self.listing.folders)):
            index[path.rpartition("/")[2].lower()].append(path)
        return dict(index)


class Made[T]:
    """Paths, which may hold UNKNOWN, each with what made it."""

    def __init__(self) -> None:
        self.exact: dict[str, T] = {}
        self.patterns: dict[str, tuple[str, T]] = {}
        self.folders: dict[str, T] = {}

    def add(self, path: str, maker: T) -> None:
        if UNKNOWN not in path:
            self.exact.setdefault(path, maker)
        elif len(self.patterns) < _MAX_PATTERNS:
            self.patterns.setdefault(path, (path.partition(UNKNOWN)[0], maker))

    def add_folder(self, path: str, maker: T) -> None:
        """With the folders above it."""
        self.add(path, maker)
        while (path := folder_of(path)) and path not in self.folders:
            self.folders[path] = maker
            self.add(path, maker)

    def maker_of(self, path: str) -> T | None:
        # Many writers add a suffix of their own.
        for candidate in (path, path.rpartition(".")[0]):
            if candidate and candidate in self.exact:
                return self.exact[candidate]
        for pattern, (head, maker) in self.patterns.items():
            if path.startswith(head) and (
                fits(pattern, path) or fits(pattern, path.rpartition(".")[0] or path)
            ):
                return maker
        return None
