"""Gives each file the name by which the artifact's own text refers to it.

macOS stores 'é' as two characters (NFD) where most editors type one (NFC), and Windows archives hold names
in a code page that they do not record. The code worked for its author, so its spelling is the right one.
"""

import json
import os
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from importlib.util import decode_source
from pathlib import Path
from unicodedata import normalize

from msgspec.structs import replace

from reprolens import knowledge
from reprolens.errors import UnreadableError
from reprolens.model.location import Unread
from reprolens.sources.listing import Listing, outline_of
from reprolens.sources.names import ZIP_ENCODING

UNKNOWN_ENCODING = "its name is not in UTF-8, and nothing in the artifact tells which encoding it is in"
_MAX_FILE_BYTES = 2**22
_MAX_TOTAL_BYTES = 2**27
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")


def match_names(listing: Listing, legacy: Collection[str] = ()) -> Listing:
    """`legacy` holds the names that a zip gave in an unknown encoding. The disk is not changed."""
    paths = [path for path in (*listing.files, *listing.folders, *listing.links) if not path.isascii()]
    names = {name for path in paths for name in path.split("/") if not name.isascii()}
    kinds = knowledge.read("file-kinds")
    encodings = kinds["name_encodings"].split()
    readings = {name: _readings(name, encodings) for name in names}
    undecoded = {name for name in names if name in legacy or not _is_unicode(name)}
    if not undecoded and all(set(found.values()) <= {name} for name, found in readings.items()):
        return listing
    code = tuple(kinds["code"].split())
    words = _words_in(listing, code, tuple(kinds["text"].split()))
    mentioned = {
        name: {how: text for how, text in found.items() if _is_mentioned(text, words)}
        for name, found in readings.items()
    }
    # One archive was made on one machine, so the names that are mentioned tell the encoding of the rest.
    votes = Counter(how for name in undecoded for how in mentioned[name])
    likeliest = [how for how in encodings if votes[how] and votes[how] == max(votes.values())]
    chosen, second_spellings, unclear = {}, {}, set()
    for name in names:
        spellings = list(dict.fromkeys(mentioned[name].values()))
        if name in undecoded:
            spellings = spellings or list({readings[name].get(how, "") for how in likeliest})
            if len(spellings) != 1 or not spellings[0]:
                unclear.add(name)
                spellings = [_bytes_of(name).decode(ZIP_ENCODING)]
            chosen[name] = spellings[0].replace("\\", "_" if name in unclear else "/")
        else:
            chosen[name] = name if name in spellings else (spellings or [normalize("NFC", name)])[0]
            if {"NFC", "NFD"} <= mentioned[name].keys():
                second_spellings[name] = set(spellings) - {chosen[name]}
    return _renamed(listing, chosen, second_spellings, unclear, code)


def rename_on_disk(listing: Listing) -> Listing:
    """For a temporary folder of our own, in which every reader may then take a listed path as it is."""
    for path, stored in listing.stored_as.items():
        os.makedirs((listing.root / path).parent, exist_ok=True)
        os.rename(listing.root / stored, listing.root / path)
    return replace(listing, stored_as={})


def _readings(name: str, encodings: list[str]) -> dict[str, str]:
    """What the name may stand for, by normal form or encoding."""
    found = {}
    if _is_unicode(name):
        found = {"NFC": normalize("NFC", name), "NFD": normalize("NFD", name)}
    # A name in a folder may have been garbled by whatever unpacked it.
    for encoding in encodings:
        with suppress(UnicodeError):
            found[encoding] = _bytes_of(name).decode(encoding)
    return found


def _is_unicode(name: str) -> bool:
    return not any("\ud800" <= letter <= "\udfff" for letter in name)


def _bytes_of(name: str) -> bytes:
    return name.encode(ZIP_ENCODING) if _is_unicode(name) else os.fsencode(name)


def _is_mentioned(name: str, words: set[str]) -> bool:
    """By words, so that a name which the code puts together from pieces counts too."""
    needed = [word for word in _WORD.findall(name) if not word.isascii()]
    return bool(needed) and words.issuperset(needed)


def _words_in(listing: Listing, code: tuple[str, ...], text: tuple[str, ...]) -> set[str]:
    """The words beyond ASCII in the code, and then in other text as far as the limit allows."""
    words, left = set(), _MAX_TOTAL_BYTES
    for path in (path for kind in (code, text) for path in listing.files if path.lower().endswith(kind)):
        # Text that is neither UTF-8 nor declares its encoding proves nothing.
        with suppress(UnreadableError, SyntaxError, ValueError, LookupError):
            data = listing.read(path, _MAX_FILE_BYTES * (8 if path.endswith(".ipynb") else 1))
            left -= len(data)
            for line in _lines_beyond_ascii(data):
                words.update(_WORD.findall(line))
        if left < 0:
            break
    return words


def _lines_beyond_ascii(data: bytes) -> Iterator[str]:
    if data.isascii() and b"\\u" not in data:
        return
    for line in decode_source(data).split("\n"):
        if "\\u" in line:  # Notebooks may be saved with escapes.
            line = re.sub(r"(?:\\u[0-9a-fA-F]{4})+", lambda escapes: json.loads(f'"{escapes[0]}"'), line)
        if not line.isascii():
            yield line


def _renamed(
    listing: Listing,
    chosen: dict[str, str],
    second_spellings: dict[str, set[str]],
    unclear: set[str],
    code: tuple[str, ...],
) -> Listing:
    taken = {*listing.files, *listing.folders, *listing.links}
    new, unread, outlines = {"": ""}, [], set()
    links: dict[str, str] = {}
    for path in sorted(taken):  # A folder comes before what it holds.
        folder, _, name = path.rpartition("/")
        start = f"{new[folder]}/" if folder else ""
        # A decoded name has several parts if it held one of Windows' backslashes.
        parts = [part for part in chosen.get(name, name).split("/") if part not in ("", ".", "..")]
        wanted = start + "/".join(parts)
        if wanted != path and wanted in taken and _is_unicode(name):
            wanted = start + name  # Both forms of a name are shipped, as two files.
        while wanted != path and wanted in taken:
            wanted += "~"
        taken.add(new.setdefault(path, wanted))
        links |= {start + other: wanted for other in second_spellings.get(name, ())}
        if not unclear.isdisjoint(path.split("/")):
            outlines.add(outline_of(wanted))
        if name in unclear and not name.lower().endswith(code):  # Code is read whatever its name.
            unread.append(Unread(wanted, UNKNOWN_ENCODING))
    links = {path: target for path, target in links.items() if path not in taken}
    links |= {new[path]: new.get(target, target) for path, target in listing.links.items()}
    unread += [Unread(new.get(item.path, item.path), item.reason) for item in listing.unread]
    folders = {new[path] for path in listing.folders}
    folders |= {parent.as_posix() for path in new.values() for parent in Path(path).parents[:-1]}
    return Listing(
        listing.root,
        tuple(sorted(new[path] for path in listing.files)),
        frozenset(folders),
        dict(sorted(links.items())),
        tuple(sorted(unread, key=lambda item: item.path)),
        {new.get(path, path): reason for path, reason in listing.hollow.items()},
        {new[path]: path for path in listing.files if new[path] != path},
        frozenset(outlines),
    )
