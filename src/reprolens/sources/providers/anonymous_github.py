"""Anonymous GitHub (anonymous.4open.science), which serves a repository without its authors' names."""

import re
import time
from functools import cached_property
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from reprolens.model.subject import Subject
from reprolens.sources.origin import AbsentError
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import Service
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked
from reprolens.sources.unpacking import fill_from_archive

ANONYMOUS = Service("ANONYMOUS", "https://anonymous.4open.science")
_EXPIRED = "has expired or was removed. Ask the authors, through the venue, for a new link."


def match(link: Link) -> AnonymousRepository | None:
    found = re.match(r"/(?:r|w|status|repository|api/repo)/([^/]+)", link.path)
    if found and link.is_at("anonymous.4open.science"):
        return AnonymousRepository(link.name, link.web, found[1])
    return None


class _Options(Struct, rename="camel"):
    url: str | None = None
    """Where an expired repository sends its visitors."""
    last_update_date: str | None = None


class AnonymousRepository(Unpacked):
    def __init__(self, name: str, web: Web, repository: str) -> None:
        self.name = name
        self._web = web
        self._api = f"{ANONYMOUS.address}/api/repo/{quote(repository, '')}"

    def fingerprint(self) -> str:
        return self._options.last_update_date or f"unknown at {time.time()}"

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        day = (self._options.last_update_date or "")[:10]
        with (scratch.spare / "download").open("w+b") as file:
            try:
                self._web.download(f"{self._api}/zip", file, scratch)
            except RefusedError as error:
                if error.status != 403:
                    raise
                raise AbsentError(
                    f"{self.name} cannot be downloaded as a whole. Ask the authors for a zip."
                ) from error
            subject, top = fill_from_archive(file, scratch)
        # The zip is made anew for each request, so its own dates and checksum say nothing.
        day = day if re.fullmatch(r"\d{4}-\d\d-\d\d", day) else ""
        return replace(subject, kind="anonymous-github", date=day or None, commit=None, checksum=None), top

    def content_id(self, subject: Subject) -> str:
        return self.fingerprint()

    @cached_property
    def _options(self) -> _Options:
        try:
            options = self._web.json(f"{self._api}/options", _Options)
        except RefusedError as error:
            if error.status == 410:
                raise AbsentError(f"{self.name} {_EXPIRED}") from error
            if error.status == 404:
                raise AbsentError(f"{self.name} does not exist, or is still being prepared.") from error
            raise
        if options.url:  # Following it, or showing it, would tell a reviewer who the authors are.
            raise AbsentError(f"{self.name} {_EXPIRED}")
        return options
