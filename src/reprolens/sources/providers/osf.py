"""The Open Science Framework: a project or registration with its components, or one of its files."""

import re
from collections.abc import Iterator
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Struct, field
from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.sources.names import ARCHIVE_SUFFIXES
from reprolens.sources.origin import AbsentError
from reprolens.sources.remote.deposit import Contents, Deposit, File
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import BEARER, Service, endpoint
from reprolens.sources.remote.web import RefusedError, Web

OSF = Service("OSF", "https://api.osf.io", BEARER)
_MAX_REQUESTS = 5000
_OWN_STORAGE = "osfstorage"
_FROZEN_COPY = "Archive of OSF Storage/"
"""The folder into which a registration copies its project's files."""


def match(link: Link) -> Project | None:
    found = re.fullmatch(r"(?i)10\.17605/osf\.io/(\w{5})[./]?", link.doi)
    if link.host in ("osf.io", "www.osf.io", "api.osf.io"):
        found = re.match(r"/(?:download/|v2/(?:nodes|registrations)/)?([A-Za-z0-9]{5})(?:/|$)", link.path)
        if not found:
            raise ReprolensError(f"{link.name} is not an OSF project. Name one as https://osf.io/abcde.")
    return Project(link.name, link.web, found[1].lower(), link.query.get("view_only", "")) if found else None


class _Href(Struct):
    href: str = ""


class _Links(Struct):
    related: _Href | str | None = None
    download: str | None = None
    next: str | None = None


class _Relationship(Struct):
    links: _Links = field(default_factory=_Links)


class _Relationships(Struct):
    files: _Relationship | None = None
    children: _Relationship | None = None
    target: _Relationship | None = None


class _Extra(Struct):
    hashes: dict[str, str | None] = {}


class _Attributes(Struct):
    title: str = ""
    name: str = ""
    kind: str = ""
    provider: str = ""
    size: int | None = None
    date_modified: str | None = None
    extra: _Extra = field(default_factory=_Extra)


class _Item(Struct):
    """A project, a storage, a folder or a file."""

    id: str
    type: str
    attributes: _Attributes
    links: _Links = field(default_factory=_Links)
    relationships: _Relationships = field(default_factory=_Relationships)


class _One(Struct):
    data: _Item


class _Page(Struct):
    data: list[_Item]
    links: _Links = field(default_factory=_Links)


class Project(Deposit):
    kind = "osf"

    def __init__(self, name: str, web: Web, guid: str, view_only: str) -> None:
        super().__init__(name, web)
        self._guid = guid
        self._view_only = view_only
        self._requests = 0
        self._newest = ""

    def describe(self) -> Contents:
        try:
            # The redirect to the project or file may drop the view-only key.
            url = self._with_key(f"{OSF.address}/v2/guids/{self._guid}/")
            item = self._get(self.web.redirect_from(url) or url, _One).data
        except RefusedError as error:
            if error.status not in (401, 403):
                raise
            raise AbsentError(f"{self.name} is private. It needs a valid view-only link.") from error
        if item.type == "files" and item.attributes.name.lower().endswith(ARCHIVE_SUFFIXES):
            files = [self._file(item, "")]
        else:
            if item.type == "files" and (project := _address(item.relationships.target)):
                item = self._get(project, _One).data
            if item.type not in ("nodes", "registrations"):
                raise ReprolensError(f"{self.name} is not an OSF project, registration or file of one.")
            files = self._project_files(item)
        return Contents(files, None, self._newest or None, pinned=False)

    def _project_files(self, project: _Item) -> list[File]:
        """Each component and each connected storage gets a folder, unless it alone has files."""
        own: list[File] = []
        parts: dict[str, list[File]] = {}
        for storage in self._list(project.relationships.files):
            files = self._folder_files(storage)
            if storage.attributes.provider == _OWN_STORAGE:
                own = [replace(file, path=file.path.removeprefix(_FROZEN_COPY)) for file in files]
            elif files:
                parts[storage.attributes.provider] = files
        for component in self._list(project.relationships.children):
            if files := self._project_files(component):
                title = component.attributes.title.replace("/", "-").strip(". ") or component.id
                parts[f"{title} {component.id}" if title in parts else title] = files
        if not own and len(parts) == 1:
            return parts.popitem()[1]
        return own + [replace(f, path=f"{name}/{f.path}") for name, files in parts.items() for f in files]

    def _folder_files(self, top: _Item) -> list[File]:
        files, pending = [], [(top, "")]
        while pending:
            folder, prefix = pending.pop()
            for item in self._list(folder.relationships.files):
                if item.attributes.kind == "folder":
                    pending.append((item, f"{prefix}{item.attributes.name}/"))
                else:
                    files.append(self._file(item, prefix))
        return files

    def _file(self, item: _Item, prefix: str) -> File:
        about = item.attributes
        self._newest = max(self._newest, about.date_modified or "")
        # For a connected storage, OSF holds only the checksum that it saw last.
        digest = about.extra.hashes.get("sha256") if about.provider == _OWN_STORAGE else None
        return File(
            prefix + about.name,
            self._with_key(item.links.download or ""),
            about.size or 0,
            f"sha256:{digest}" if digest else None,
            None if item.links.download else "OSF gives no link to download it",
        )

    def _list(self, relationship: _Relationship | None) -> Iterator[_Item]:
        url = _address(relationship)
        url = url and _with_query(url, {"page[size]": "100"})
        while url:
            page = self._get(url, _Page)
            yield from page.data
            url = page.links.next or ""

    def _get[T](self, url: str, shape: type[T]) -> T:
        self._requests += 1
        if self._requests > _MAX_REQUESTS:
            raise ReprolensError(f"Listing {self.name} takes over {_MAX_REQUESTS:,} requests, the limit.")
        return self.web.json(self._with_key(url), shape)

    def _with_key(self, url: str) -> str:
        """The key goes to OSF alone."""
        is_osf = endpoint(url) == endpoint(OSF.address) or f".{endpoint(url)[0]}".endswith(".osf.io")
        return _with_query(url, {"view_only": self._view_only}) if self._view_only and is_osf else url


def _address(relationship: _Relationship | None) -> str:
    related = relationship.links.related if relationship else None
    return related.href if isinstance(related, _Href) else related or ""


def _with_query(url: str, more: dict[str, str]) -> str:
    parts = urlsplit(url)
    return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | more)).geturl()
