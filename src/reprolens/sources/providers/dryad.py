"""Dryad. It holds a dataset's data, and publishes the code that came with it at Zenodo."""

import re
from urllib.parse import quote, urljoin

from msgspec import Struct, field

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.origin import AbsentError
from reprolens.sources.providers.zenodo import ZENODO, Zenodo
from reprolens.sources.remote.deposit import Contents, Deposit, File
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import BEARER, Service, credentials_for
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch

DRYAD = Service("DRYAD", "https://datadryad.org", BEARER)
_MAX_PAGES = 1000


def match(link: Link) -> Dryad | None:
    if re.fullmatch(r"(?i)10\.5061/dryad\.\w+", doi := link.doi.rstrip("./")):
        return Dryad(link.name, link.web, doi)
    if not link.is_at("datadryad.org"):
        return None
    if found := re.fullmatch(
        r"/(?:stash/|api/v2/)?(?:datasets?|resource)/doi:(.+?)(?:/download)?/?", link.path
    ):
        return Dryad(link.name, link.web, found[1])
    raise ReprolensError(
        "Of Dryad's links, reprolens reads a published dataset's page or DOI. "
        "Open a private or a file's link in a browser, download the files, and name the folder or archive."
    )


class _Href(Struct):
    href: str | None = None


class _Links(Struct):
    next: _Href | None = None
    version: _Href | None = field(name="stash:version", default=None)
    download: _Href | None = field(name="stash:download", default=None)


class _Work(Struct):
    relationship: str = ""
    identifier: str = ""


class _Dataset(Struct, rename="camel"):
    links: _Links = field(name="_links", default_factory=_Links)
    version_number: int | None = None
    publication_date: str | None = None
    related_works: list[_Work] = []


class _File(Struct, rename="camel"):
    path: str
    links: _Links = field(name="_links", default_factory=_Links)
    size: int = 0
    digest: str = ""
    digest_type: str = ""


class _Files(Struct):
    files: list[_File] = field(name="stash:files", default_factory=list)


class _Page(Struct):
    links: _Links = field(name="_links", default_factory=_Links)
    embedded: _Files = field(name="_embedded", default_factory=_Files)


class Dryad(Deposit):
    kind = "dryad"

    def __init__(self, name: str, web: Web, doi: str) -> None:
        super().__init__(name, web)
        self._url = f"{DRYAD.address}/api/v2/datasets/{quote(f'doi:{doi}', '')}"

    def describe(self) -> Contents:
        dataset = self.web.json(self._url, _Dataset)
        if not (version := self._address(dataset.links.version)):
            raise AbsentError(f"{self.name} is not published, or is not open to us.")
        files = self._files(f"{version}/files?per_page=100")
        for work in dataset.related_works:
            record = re.search(r"10\.5281/zenodo\.(\d+)", work.identifier)
            if record and work.relationship == "software":
                files += Zenodo(self.name, self.web, ZENODO.address, record[1]).describe().files
        number = str(dataset.version_number) if dataset.version_number else None
        logged_in = bool(credentials_for(self._url))
        return Contents(files, number, dataset.publication_date, pinned=False, logged_in=logged_in)

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        try:
            return super().fill(scratch)
        except RefusedError as error:
            if error.status != 401:
                raise
            raise AbsentError(
                f"Dryad gives out the files of {self.name} only with a valid token. Copy one from your Dryad "
                "account's page into REPROLENS_DRYAD_TOKEN, or download the files in a browser."
            ) from error

    def _files(self, url: str) -> list[File]:
        files: list[File] = []
        for _ in range(_MAX_PAGES):
            page = self.web.json(url, _Page)
            files += map(self._file, page.embedded.files)
            if not (url := self._address(page.links.next)):
                return files
        raise ReprolensError(f"{self.name} lists its files on more than {_MAX_PAGES:,} pages, the limit.")

    def _file(self, file: _File) -> File:
        url = self._address(file.links.download)
        checksum = f"{file.digest_type.replace('-', '')}:{file.digest}".lower() if file.digest else None
        return File(file.path, url, file.size, checksum, None if url else "Dryad does not give it out yet")

    def _address(self, link: _Href | None) -> str:
        return urljoin(self._url, link.href) if link and link.href else ""
