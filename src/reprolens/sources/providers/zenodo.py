"""Zenodo, and other archives that run InvenioRDM. One request gives a record with all of its files."""

import re
from urllib.parse import quote, urlencode

from msgspec import Struct, field

from reprolens.sources.remote.deposit import Contents, Deposit, File
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import BEARER, Service
from reprolens.sources.remote.web import RefusedError, Web

ZENODO = Service("ZENODO", "https://zenodo.org", BEARER)
_RECORD = r"""(?x) / (?: (?:(?:api/)?records?|uploads) / (\d+|\w{5}-\w{5})
    (?: /draft )? (?: /files-archive | /files | /latest | /versions/latest | /(?:files|preview)/.+ )?
    | doi/10\.\d+/zenodo\.(\d+) ) /?"""


def match(link: Link) -> Zenodo | str | None:
    if found := re.fullmatch(r"(?i)10\.5281/zenodo\.(\d+)[./]?", link.doi):
        return Zenodo(link.name, link.web, ZENODO.address, found[1])
    if found := re.fullmatch(r"(?i)/badge/doi/(10\..+)\.(?:svg|png)", link.path):
        return f"doi:{found[1]}"
    # A repository's badge redirects to its latest record, and the badge's image to that record's image.
    if re.fullmatch(r"/badge/(?:latestdoi/\d+(?:/.+)?|\d+(?:/.+)?\.svg)", link.path):
        return link.web.redirect_from(link.url)
    if found := re.fullmatch(_RECORD, link.path):
        is_draft = link.query.get("preview") == "1" or bool(
            re.search("^/uploads/|/records/[^/]+/draft", link.path)
        )
        record = found[1] + "/versions/latest" * link.path.endswith("/latest") if found[1] else found[2]
        return Zenodo(link.name, link.web, link.site, record, link.query.get("token", ""), is_draft)
    return None


class _File(Struct):
    key: str
    size: int | None = None
    """A draft's file has none until its upload ends."""
    checksum: str | None = None


class _Entries(Struct):
    entries: dict[str, _File] = {}


class _Metadata(Struct):
    publication_date: str | None = None


class _Record(Struct):
    id: int | str
    doi: str | None = None
    created: str | None = None
    metadata: _Metadata = field(default_factory=_Metadata)
    files: list[_File] | _Entries = []


class Zenodo(Deposit):
    kind = "zenodo"

    def __init__(
        self, name: str, web: Web, site: str, record: str, token: str = "", preview: bool = False
    ) -> None:
        """A shared link has a `token`, and is a `preview` if the record is still a draft."""
        super().__init__(name, web)
        self._api = f"{site}/api/records"
        self._record = record
        self._query = f"?{urlencode({'token': token})}" if token else ""
        self._preview = preview

    def describe(self) -> Contents:
        try:
            return self._describe("/draft" if self._preview else "")
        except RefusedError as error:
            if not (self._preview and error.status == 404):
                raise
        return self._describe("")  # The draft has been published since.

    def _describe(self, draft: str) -> Contents:
        # The id that stands for all versions redirects to the latest.
        record = self.web.json(f"{self._api}/{self._record}{draft}{self._query}", _Record)
        listed = record.files if isinstance(record.files, list) else record.files.entries.values()
        folder = f"{self._api}/{record.id}{draft}/files"
        # A GitHub release is named owner/name-v1.zip.
        files = [
            File(
                file.key,
                f"{folder}/{quote(file.key)}/content{self._query}",
                file.size or 0,
                file.checksum,
                is_release=True,
            )
            for file in listed
        ]
        published = record.metadata.publication_date or ""
        return Contents(
            files,
            record.doi or str(record.id),
            published if len(published) == len("YYYY-MM-DD") else record.created,
            pinned=str(record.id) == self._record and not draft,
            uploaded=record.created,
        )
