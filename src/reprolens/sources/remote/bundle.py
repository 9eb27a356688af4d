"""The identifiers of what a Software Heritage bundle holds. They are those that git would give."""

import hashlib
import os
from collections import defaultdict
from typing import IO

from msgspec import Struct

from reprolens.sources.origin import UnavailableError
from reprolens.sources.scratch import CHUNK_BYTES
from reprolens.sources.unpacking import open_tar

_FOLDER, _FILE, _EXECUTABLE, _LINK = b"40000", b"100644", b"100755", b"120000"
_NOTICES = (b"This content is hidden", b"This content has not been retrieved", b"This content is missing")


class Hashed(Struct, frozen=True):
    id: str
    mode: bytes
    children: frozenset[str] = frozenset()
    """The paths in a folder."""
    is_notice: bool = False
    """The vault writes a sentence in the place of a file that it cannot give."""


def object_ids(file: IO[bytes], name: str) -> dict[str, Hashed]:
    """By path, with '' for the top. The bundle must have been unpacked, which proves it whole and bounded."""
    if not (tar := open_tar(file)):
        raise UnavailableError(f"The bundle of {name} is not a tar archive.")
    hashes: dict[str, Hashed] = {}
    folders: defaultdict[str, set[str]] = defaultdict(set, {"": set()})
    for member in tar:
        path = member.name
        if member.issym():
            target = os.fsencode(member.linkname)
            hashes[path] = Hashed(_hash(b"blob", len(target), target).hexdigest(), _LINK)
        elif member.isfile() and (content := tar.extractfile(member)):
            digest = _hash(b"blob", member.size, start := content.read(CHUNK_BYTES))
            while chunk := content.read(CHUNK_BYTES):
                digest.update(chunk)
            mode = _EXECUTABLE if member.mode & 0o100 else _FILE
            hashes[path] = Hashed(digest.hexdigest(), mode, is_notice=start.startswith(_NOTICES))
        else:
            folders.setdefault(path, set())
        while path and path not in folders[parent := path.rpartition("/")[0]]:
            folders[parent].add(path)
            path = parent
    for folder in sorted(folders, key=len, reverse=True):
        hashes[folder] = _folder({path: hashes[path] for path in folders[folder]})
    return hashes


def _folder(children: dict[str, Hashed]) -> Hashed:
    entries = []
    for path, child in children.items():
        name = os.fsencode(path.rpartition("/")[2])
        order = name + b"/" if child.mode == _FOLDER else name
        entries.append((order, b"%s %s\0%s" % (child.mode, name, bytes.fromhex(child.id))))
    tree = b"".join(entry for _, entry in sorted(entries))
    return Hashed(_hash(b"tree", len(tree), tree).hexdigest(), _FOLDER, frozenset(children))


def _hash(kind: bytes, size: int, start: bytes) -> hashlib._Hash:
    return hashlib.sha1(b"%s %d\0%s" % (kind, size, start), usedforsecurity=False)
