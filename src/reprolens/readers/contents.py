"""A look inside the data files and archives that the code asks for."""

import io
from contextlib import suppress
lazy import zipfile

from reprolens.errors import UnreadableError
from reprolens.readers.project_files import LFS_POINTER
from reprolens.sources.listing import Listing

_POINTER_SIZES = range(100, 1024)
_MAX_ZIP_BYTES = 16 * 2**20


def is_lfs_pointer(listing: Listing, path: str) -> bool:
    with suppress(UnreadableError):
        return listing.size(path) in _POINTER_SIZES and listing.read(path, 64, head=True).startswith(
            LFS_POINTER
        )
    return False


def zip_members(listing: Listing, path: str) -> list[str]:
    """Nothing is unpacked. An archive that is large or broken has no known members."""
    with suppress(UnreadableError, zipfile.BadZipFile, ValueError, NotImplementedError):
        return zipfile.ZipFile(io.BytesIO(listing.read(path, _MAX_ZIP_BYTES))).namelist()
    return []
