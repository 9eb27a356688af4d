"""Any Dataverse installation. One request gives a version with all of its files."""

import re
from datetime import date
from urllib.parse import quote, urlencode

from msgspec import Struct
from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.sources.names import ARCHIVE_SUFFIXES
from reprolens.sources.remote.deposit import Contents, Deposit, File
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import Service, credentials_for
from reprolens.sources.remote.web import Web

DATAVERSE = Service("DATAVERSE", token_header="X-Dataverse-key: ")


def match(link: Link) -> Dataverse | None:
    pages = r"dataset\.xhtml|citation|file\.xhtml|(?:preview|private)url\.xhtml|api/access/datafile/[^/]+"
    if not (found := re.fullmatch(rf"(.*)/({pages})/?", link.path)):
        return None
    site, page, identifier = link.site + found[1], found[2], link.query.get("persistentId", "")
    version = link.query.get("version", "")
    if page.endswith("url.xhtml"):
        token = link.query.get("token")
        return Dataverse(link.name, link.web, site, token=token) if token else None
    if page.startswith(("file", "api")):
        number = link.query.get("fileId", page.rpartition("/")[2])
        if identifier or number.isdecimal():
            return DataverseFile(link.name, link.web, site, identifier or number, version)
    return Dataverse(link.name, link.web, site, identifier, version) if identifier else None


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
    dataset_persistent_id: str = ""
    files: list[_File] = []


class _FileInVersion(_File, rename="camel"):
    dataset_version: _Version | None = None


class _FileAnswer(Struct):
    data: _FileInVersion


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
        return Contents(
            list(map(self._file, found.files)),
            _number(found),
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


class DataverseFile(Dataverse):
    """A file's own DOI or page. An archive stands for itself, and any other file for its dataset."""

    def describe(self) -> Contents:
        wanted, query = self._identifier, {"returnDatasetVersion": "true"}
        if not wanted.isdecimal():
            wanted, query = ":persistentId", {"persistentId": wanted} | query
        found = self.web.json(f"{self._site}/api/files/{wanted}?{urlencode(query)}", _FileAnswer).data
        file, version = self._file(found), found.dataset_version
        if file.path.lower().endswith(ARCHIVE_SUFFIXES):
            return Contents(
                [replace(file, path=file.path.rpartition("/")[2])],
                _number(version) if version else None,
                version.release_time if version else None,
                pinned=True,  # A file that is replaced gets a new id.
                logged_in=bool(credentials_for(file.url)),
            )
        if not version:  # Before Dataverse 6.2.
            raise ReprolensError(f"{self.name} is one file of a dataset. Name the dataset's DOI instead.")
        asked = self._version if self._version[0].isdigit() else _number(version).replace("draft", "DRAFT")
        dataset = Dataverse(self.name, self.web, self._site, version.dataset_persistent_id, asked).describe()
        return replace(dataset, pinned=self._version[0].isdigit())


def _number(version: _Version) -> str:
    return f"{version.version_number}.{version.version_minor_number}" if version.version_number else "draft"
