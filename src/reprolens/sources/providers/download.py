"""An archive at a URL."""

import re
import time

from reprolens.model.subject import Subject
from reprolens.sources.names import ARCHIVE_SUFFIXES
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.web import Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked
from reprolens.sources.unpacking import fill_from_archive

# A forge shows a file on a page of its own, and gives the bytes at the same address with 'raw'.
_FILE_PAGE = r"^(https?://[^/]+/[^/]+/[^?]+?)/(?:blob|src(?=/(?:branch|tag|commit)/))/"


def match(link: Link) -> Download | None:
    if not link.path.lower().removesuffix("/content").endswith(ARCHIVE_SUFFIXES):
        return None
    url = link.url.replace("/src/", "/raw/", 1) if link.is_at("bitbucket.org") else link.url
    if url == link.url and not re.search(r"/raw/|/releases/|/archive/", link.path.partition("/blob/")[0]):
        url = re.sub(_FILE_PAGE, r"\1/raw/", url)
    return Download(link.name, link.web, url)


class Download(Unpacked):
    def __init__(self, name: str, web: Web, url: str) -> None:
        self.name = name
        self._web = web
        self._url = url

    def fingerprint(self) -> str:
        # Not HEAD: links to object stores are signed for GET alone. The body is left unread.
        with self._web.open(self._url) as (response, _):
            mark = response.headers.get("ETag") or response.headers.get("Last-Modified")
        return mark or f"unknown at {time.time()}"

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        with (scratch.spare / "download").open("w+b") as file:
            self._web.download(self._url, file, scratch)
            return fill_from_archive(file, scratch)
