"""An archive at a URL."""

import time

from reprolens.model.subject import Subject
from reprolens.sources.archive import fill_from_archive
from reprolens.sources.remote.web import Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked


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
