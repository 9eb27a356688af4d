"""Figshare, with the portals that it hosts for institutions and publishers."""

import re
from typing import Any

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.sources.remote.deposit import Contents, Deposit, File
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import Service, endpoint
from reprolens.sources.remote.web import Web

FIGSHARE = Service("FIGSHARE", "https://api.figshare.com")
PAGE_SIZE = 1000
_MAX_PAGES = 100


def match(link: Link) -> Figshare | None:
    if found := re.fullmatch(r"(?i)10\.6084/m9\.figshare\.(\d+)(?:\.v(\d+))?[./]?", link.doi):
        return Figshare(link.name, link.web, found[1], found[2])
    if found := re.fullmatch(r"/articles/(?:[a-z_]+/)?[^/]+?/(\d{4,})(?:/(\d{1,3}))?/?", link.path):
        portal = "" if link.is_at("figshare.com") else link.host
        return Figshare(link.name, link.web, found[1], found[2], portal)
    if link.is_at("figshare.com") and link.path.startswith("/s/"):
        raise ReprolensError("Figshare opens a private link only in a browser. Download the files there.")
    return None


class _File(Struct):
    id: int
    name: str
    size: int = 0
    is_link_only: bool = False
    download_url: str = ""
    computed_md5: str | None = None
    supplied_md5: str | None = None


class _Article(Struct):
    version: int
    doi: str | None = None
    published_date: str | None = None
    figshare_url: str = ""
    url_public_html: str = ""
    folder_structure: dict[str, str] | list[Any] | None = None


class Figshare(Deposit):
    kind = "figshare"

    def __init__(self, name: str, web: Web, article: str, version: str | None, portal: str = "") -> None:
        """`portal` is the host of a URL that only looks like Figshare's."""
        super().__init__(name, web)
        self._api = f"{FIGSHARE.address}/v2/articles/{article}"
        self._version = version
        self._portal = portal

    def describe(self) -> Contents:
        article = self.web.json(self._api + (f"/versions/{self._version}" if self._version else ""), _Article)
        homes = [endpoint(url)[0] for url in (article.figshare_url, article.url_public_html)]
        if self._portal and self._portal not in homes:
            raise ReprolensError(f"{self.name} is not a Figshare item.")
        folders = article.folder_structure if isinstance(article.folder_structure, dict) else {}
        files = [
            File(
                f"{folders.get(str(file.id), '')}/{file.name}".lstrip("/"),
                file.download_url,
                file.size,
                f"md5:{md5.lower()}" if (md5 := file.computed_md5 or file.supplied_md5) else None,
                "only a link to another site" if file.is_link_only else None,
            )
            for file in self._files(article.version)
        ]
        version = article.doi or str(article.version)
        return Contents(files, version, article.published_date, pinned=bool(self._version))

    def _files(self, version: int) -> list[_File]:
        """An article's own list may stop at ten files. Pages carry no total: a short one is the last."""
        files: list[_File] = []
        for page in range(1, _MAX_PAGES + 1):
            url = f"{self._api}/versions/{version}/files?page={page}&page_size={PAGE_SIZE}"
            files += (found := self.web.json(url, list[_File]))
            if len(found) != PAGE_SIZE:
                return files
        raise ReprolensError(f"{self.name} has more than {_MAX_PAGES * PAGE_SIZE:,} files, the limit.")
