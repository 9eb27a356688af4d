"""Lets Pkg, which has no network, ask for files of a Julia package server."""

import os
import re
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from reprolens.ecosystems.building.downloads import Repository
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import EXCHANGE, Job, Mount
from reprolens.sandbox.session import Session

URL = "file://localhost/mirror"
_RESOURCE = re.compile(r"registries|(?:registry|package)/[0-9a-f-]{36}/[0-9a-f]{40}|artifact/[0-9a-f]{40}")


class PackageServer:
    """Only the protocol's own paths are fetched, and only from the server that the user trusts."""

    def __init__(self, session: Session, julia: Mount) -> None:
        def default() -> str:
            ask = (
                f"{julia.target}/bin/julia",
                "--startup-file=no",
                "-e",
                "import Pkg; print(Pkg.pkg_server())",
            )
            named = os.environ.get("JULIA_PKG_SERVER")
            return named or session.install(Job(command=ask, mounts=(julia,))).stdout.strip()

        self._repository = Repository(session, "REPROLENS_JULIA_SERVER", default)
        self._mirror, self._exchange = session.folder("mirror"), session.folder("exchange")
        (self._mirror / "answered").mkdir()
        (self._mirror / "answered").chmod(0o755)
        self.mounts = (Mount(self._mirror, "/mirror"), Mount(self._exchange, EXCHANGE, writable=True))
        self.fault: InconclusiveError | None = None

    @contextmanager
    def serving(self) -> Iterator[None]:
        ended = threading.Event()
        thread = threading.Thread(target=self._serve, args=(ended,), daemon=True)
        thread.start()
        try:
            yield
        finally:
            ended.set()

    def _serve(self, ended: threading.Event) -> None:
        answered: set[str] = set()
        while not ended.wait(0.01):
            for name in set(os.listdir(self._exchange)) - answered:
                answered.add(name)
                try:
                    self._fetch(name.replace("+", "/"))
                except InconclusiveError as error:
                    self.fault = error
                finally:
                    (self._mirror / "answered" / name).touch()

    def _fetch(self, path: str) -> None:
        edition = date.today() if path == "registries" else ""
        if _RESOURCE.fullmatch(path) and (file := self._repository.fetch(path, edition)):
            target = self._mirror / path
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
            for made in (target, *target.parents[: path.count("/")]):
                made.chmod(0o755)
