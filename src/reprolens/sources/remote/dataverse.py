"""Any Dataverse installation. One request gives a version with all of its files."""

from datetime import date
from urllib.parse import quote, urlencode

from msgspec import Struct

from reprolens.sources.remote.deposit import Contents, Deposit, File
from reprolens.sources.remote.services import credentials_for
from reprolens.sources.remote.web import Web


class _Checksum(Struct):
    type: str
    value: str


class _Embargo(Struct, rename="camel"):
    date_available: date


class _DataFile(Struct, rename="camel"):
    id: int
    filesize: int = 0
    checksum: _Checksum | None = None
    original_file_format: str | None = None
    original_file_name: str | None = None
    original_file_size: int | None = None
    embargo: _Embargo | None = None
    retention: dict[str, str] | None = None


class _File(Struct, rename="camel"):
    label: str
    data_file: _DataFile
    directory_label: str = ""
    restricted: bool = False


class _Version(Struct, rename="camel"):
    version_number: int | None = None
    version_minor_number: int = 0
    release_time: str | None = None
    files: list[_File] = []


class _Answer(Struct):
    data: _Version


class Dataverse(Deposit):
    kind = "dataverse"

    def __init__(
        self, name: str, web: Web, site: str, identifier: str = "", version: str = "", token: str = ""
    ) -> None:
        """A preview link names its draft by a `token` alone."""
        super().__init__(name, web)
        self._token = token
        self._site = site
        self._identifier = identifier
        self._version = ":draft" if version == "DRAFT" else version or ":latest-published"

    def describe(self) -> Contents:
        query = urlencode({"persistentId": self._identifier})
        url = f"{self._site}/api/datasets/:persistentId/versions/{quote(self._version, ':')}?{query}"
        if self._token:
            url = f"{self._site}/api/datasets/privateUrlDatasetVersion/{quote(self._token, '')}"
        found = self.web.json(url, _Answer).data
        number = f"{found.version_number}.{found.version_minor_number}" if found.version_number else "draft"
        return Contents(
            list(map(self._file, found.files)),
            number,
            found.release_time,
            pinned=self._version[0].isdigit(),
            logged_in=bool(credentials_for(url)),
        )

    def _file(self, file: _File) -> File:
        """Dataverse turns tables into .tab files. Code reads the original, and the checksum is of that."""
        data = file.data_file
        options = {"format": "original" if data.original_file_format else "", "key": self._token}
        query = urlencode({name: value for name, value in options.items() if value})
        # A day's margin, for the server's time zone.
        embargoed = data.embargo is not None and data.embargo.date_available >= date.today()
        return File(
            f"{file.directory_label}/{data.original_file_name or file.label}".lstrip("/"),
            f"{self._site}/api/access/datafile/{data.id}?{query}".rstrip("?"),
            max(data.original_file_size or data.filesize, 0),
            f"{data.checksum.type.replace('-', '')}:{data.checksum.value}".lower() if data.checksum else None,
            restricted=file.restricted or embargoed or data.retention is not None,
        )
