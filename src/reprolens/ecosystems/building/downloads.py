"""Fetches files from a package repository that the user trusts, into the cache."""

import os
from collections.abc import Callable
from pathlib import Path

from urllib3.exceptions import HTTPError

from reprolens.errors import ReprolensError
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.session import Session
from reprolens.sources.names import shown
from reprolens.sources.remote.web import RefusedError, Web

_CHUNK_BYTES = 2**20


class Repository:
    def __init__(self, session: Session, variable: str, default: Callable[[], str]) -> None:
        """The user names a mirror in `variable`, or sets it to 'off'. Else it is the installer's own."""
        self._session, self._variable = session, variable
        self.url = (os.environ.get(variable) or default()).rstrip("/")

    def fetch(self, path: str, edition: object = "") -> Path | None:
        """None where the repository has no such file. It is fetched again for each `edition`."""
        session, url = self._session, f"{self.url}/{path}"
        hint = f"Name a mirror in {self._variable}."
        if "://" not in self.url and self.url != "off":
            raise InconclusiveError("index unreachable", "The installer names no mirror.", hint)
        if self.url == "off":
            raise InconclusiveError("index unreachable", f"{self._variable} is off.", hint)

        def download(folder: Path) -> None:
            with Web(self.url).open(url) as (response, _), (folder / "file").open("wb") as file:
                for chunk in response.stream(_CHUNK_BYTES, decode_content=False):
                    if file.tell() > session.options.limits.disk:
                        raise session.stopped("disk")
                    if session.seconds_left() <= 0:
                        raise session.stopped("time")
                    file.write(chunk)

        try:
            return session.cached("downloads", (url, edition), download) / "file"
        except InconclusiveError:
            raise
        except (ReprolensError, HTTPError) as error:
            if isinstance(error, RefusedError) and error.status in (404, 410):
                return None
            raise InconclusiveError("index unreachable", shown(str(error))[:300], hint) from error
