"""The files that a run finds: those that are shipped, and those that it has made so far."""

import posixpath
from collections import defaultdict
from functools import cached_property

from reprolens.facts.code import ROOT, START
from reprolens.facts.shell import UNKNOWN
from reprolens.readers.paths import folder_of
from reprolens.sources.listing import Listing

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
        if path in self.files or path in self.listing.folders or not path or self.listing.may_hold(path):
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


def is_telling(path: str) -> bool:
    """Whether a path names its file. A pattern such as 'data/?.csv' or '?/build' would claim too much."""
    folder, _, name = path.rpartition("/")
    is_named = UNKNOWN not in name or len(name.partition(".")[0].replace(UNKNOWN, "")) >= 3
    return bool(path) and is_named and not (folder.startswith(UNKNOWN) and "." not in name)


class Made[T]:
    """Files and folders, whose paths may hold UNKNOWN, each with what made it."""

    def __init__(self) -> None:
        self.files: dict[str, T] = {}
        self.folders: dict[str, T] = {}
        self.patterns: dict[str, T] = {}
        self.folder_patterns: dict[str, T] = {}

    def add(self, path: str, maker: T) -> None:
        if UNKNOWN not in path:
            self.files.setdefault(path, maker)
        elif len(self.patterns) < _MAX_PATTERNS:
            self.patterns.setdefault(path, maker)

    def add_folder(self, path: str, maker: T) -> None:
        """With the folders above it."""
        while path and path not in self.folders:
            if UNKNOWN not in path:
                self.folders[path] = maker
            elif len(self.folder_patterns) < _MAX_PATTERNS:
                self.folder_patterns.setdefault(path, maker)
            path = folder_of(path)

    def maker_of(self, path: str) -> T | None:
        """What makes this very file or folder."""
        # Many writers add a suffix of their own.
        spellings = (path, path.rpartition(".")[0] or path)
        exact = (self.folders.get(path), *map(self.files.get, spellings))
        matching = (
            maker
            for pattern, maker in self.patterns.items()
            if is_absolute(pattern) == is_absolute(path) and any(fits(pattern, it) for it in spellings)
        )
        return next(filter(None, exact), None) or next(matching, None)

    def may_hold(self, folder: str) -> bool:
        """Whether the folder may have been made, perhaps under a name that we know only in part."""
        return bool(self.maker_of(folder)) or any(fits(pattern, folder) for pattern in self.folder_patterns)
