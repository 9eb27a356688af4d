"""The project's own files, indexed once, with a record of those that could not be read."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable

from reprolens.errors import UnreadableError
from reprolens.model.location import Unread
from reprolens.sources.listing import Listing
from reprolens.text import decode

MAX_TEXT_BYTES = 8 * 2**20
LFS_POINTER = b"version https://git-lfs"


class ProjectFiles:
    """What readers read through. Names and suffixes are indexed in lower case."""

    def __init__(self, listing: Listing, own: Iterable[str], *, digests: bool = False) -> None:
        self.listing = listing
        self.paths = tuple(own)
        self.unread: dict[str, Unread] = {}
        self.digests: dict[str, str] = {}
        self._keep_digests = digests
        self._texts: dict[str, str] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_suffix: dict[str, list[str]] = defaultdict(list)
        for path in self.paths:
            name = path.rpartition("/")[2].lower()
            stem, dot, suffix = name.rpartition(".")
            self._by_name[name].append(path)
            self._by_suffix[dot + suffix if stem else ""].append(path)
        self._names = "/".join(self._by_name)

    def named(self, *names: str) -> list[str]:
        return _gathered(self._by_name, names)

    def named_with(self, *parts: str) -> list[str]:
        """Files whose names hold one of these."""
        names = (name for part in parts if part in self._names for name in self._by_name if part in name)
        return _gathered(self._by_name, dict.fromkeys(names))

    def with_suffix(self, *suffixes: str) -> list[str]:
        """Files that end in one of these, such as '.py'. The empty string gives those with no suffix."""
        return _gathered(self._by_suffix, suffixes)

    def data(self, path: str, limit: int = MAX_TEXT_BYTES) -> bytes:
        data = self.listing.read(path, limit)
        if self._keep_digests:
            self.digests[path] = hashlib.sha256(data).hexdigest()
        if data.startswith(LFS_POINTER):
            raise UnreadableError("a Git LFS pointer, not the file itself")
        return data

    def head(self, path: str, size: int) -> bytes:
        """A file's start, in which ASCII words can be sought whatever its encoding."""
        return self.listing.read(path, size, head=True).replace(b"\0", b"")

    def text(self, path: str) -> str:
        """A small file's text with newlines for line ends. It is kept, since readers may share it."""
        if path not in self._texts:
            self._texts[path] = as_text(self.data(path))
        return self._texts[path]

    def attempt[T](self, path: str, read: Callable[[str], T]) -> T | None:
        """`read(path)`, or None with the file listed as unread. One bad file never stops a scan."""
        try:
            return read(path)
        except UnreadableError as error:
            reason = str(error)
        except RecursionError, MemoryError:
            reason = "nested too deeply to read"
        except Exception as error:  # The message may quote the file, and so a secret: give only its kind.
            reason = f"reprolens could not make sense of it ({type(error).__name__})"
        self.unread.setdefault(path, Unread(path, reason))
        return None


def _gathered(index: dict[str, list[str]], keys: Iterable[str]) -> list[str]:
    paths: list[str] = []
    for key in keys:
        paths += index.get(key, ())
    return paths


def as_text(data: bytes) -> str:
    """Decode, with newlines for line ends. Binary data is unreadable."""
    text = decode(data)
    if "\0" in text:
        raise UnreadableError("binary data, not text")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
