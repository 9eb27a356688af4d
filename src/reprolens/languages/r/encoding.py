"""Where R, which reads UTF-8, stops at a file in another encoding."""

import codecs
import csv

from reprolens.errors import UnreadableError
from reprolens.sources.listing import Listing

_TABLE_SAMPLE_BYTES = 2**16
_SCRIPT_SAMPLE_BYTES = 2**21


def stops_at_table(listing: Listing, path: str, separator: str) -> bool:
    """R makes names of the headings, and tries to read each cell of the first row as a number."""
    heading, first_row, *_ = (*_lines(listing, path, _TABLE_SAMPLE_BYTES), b"", b"")
    if _is_utf8(first_row) or len(separator) != 1 or separator in '"\r\n':
        return not _is_utf8(heading)
    cells = next(csv.reader([first_row.decode("latin-1")], delimiter=separator), [])
    return not _is_utf8(heading) or any(not cell.lstrip(" ")[:1].isascii() for cell in cells)


def stops_at_line(listing: Listing, path: str, line: int) -> bool:
    return not _is_utf8(b"".join(_lines(listing, path, _SCRIPT_SAMPLE_BYTES)[line - 1 : line]))


def _lines(listing: Listing, path: str, size: int) -> list[bytes]:
    try:
        return listing.read(path, size, head=True).splitlines(keepends=True)
    except UnreadableError:
        return []


def _is_utf8(line: bytes) -> bool:
    try:
        codecs.getincrementaldecoder("utf-8")().decode(line)  # A sample may end inside a character.
    except UnicodeDecodeError:
        return False
    return True
