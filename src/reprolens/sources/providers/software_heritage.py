"""Software Heritage. Its vault makes an archive of a directory on request, which can take a while."""

import re
import time
from urllib.parse import quote

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.names import shown
from reprolens.sources.origin import FIXED, UnavailableError
from reprolens.sources.remote.bundle import Hashed, object_ids
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import BEARER, Service
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked
from reprolens.sources.unpacking import fill_from_archive

SWH = Service("SWH", "https://archive.softwareheritage.org", BEARER)
MAX_COOKING_SECONDS = 300
_KINDS = {"cnt": "content", "dir": "directory", "rev": "revision", "rel": "release", "snp": "snapshot"}
_MAX_STEPS = 10


def match(link: Link) -> SoftwareHeritage | None:
    found = re.match(r"(?:https?://[^/]*softwareheritage\.org/(?:browse/)?)?(swh:.*)", link.url)
    return SoftwareHeritage(link.name, found[1]) if found else None


class _Pointer(Struct):
    target: str
    target_type: str


class _Snapshot(Struct):
    branches: dict[str, _Pointer | None]


class _Revision(Struct):
    id: str
    directory: str
    committer_date: str | None = None


class _Entry(Struct):
    name: str
    type: str
    target: str


class _Cooking(Struct):
    status: str
    fetch_url: str
    progress_message: str | None = None


class SoftwareHeritage(Unpacked):
    def __init__(self, name: str, identifier: str) -> None:
        if not (found := re.fullmatch(r"swh:1:(cnt|dir|rev|rel|snp):([0-9a-f]{40})/?(;.*)?", identifier)):
            raise ReprolensError(
                f"{name} is not a Software Heritage identifier, such as swh:1:dir:<40 digits>."
            )
        self.name = name
        self._start = _Pointer(found[2], _KINDS[found[1]])
        anchor = re.search(r";anchor=swh:1:rev:([0-9a-f]{40})", identifier)
        self._anchor = anchor[1] if anchor else None
        self._api = f"{SWH.address}/api/1"
        self._web = Web()

    def fingerprint(self) -> str:
        return FIXED + self._start.target

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        directory, revision = self._directory()
        with (scratch.spare / "download").open("w+b") as file:
            self._web.download(self._cooked(directory), file, scratch)
            bundle, top = fill_from_archive(file, scratch)
            hashes = object_ids(file, self.name)
        self._verify(directory.rpartition(":")[2], top, hashes, scratch)
        # The bundle's own dates are those of its making.
        commit, day = (
            (revision.id, (revision.committer_date or "")[:10] or None) if revision else (None, None)
        )
        return Subject(self.name, "software-heritage", commit, bundle.checksum, day, directory), top

    def _verify(self, identifier: str, folder: str, hashes: dict[str, Hashed], scratch: Scratch) -> None:
        """Where a folder does not hash to its identifier, the archive's listing of it must explain why."""
        if folder not in hashes:
            raise self._mismatch(folder)
        if hashes[folder].id == identifier:
            return
        entries = self._web.json(f"{self._api}/directory/{identifier}/", list[_Entry])
        expected = {f"{folder}/{entry.name}".lstrip("/"): entry for entry in entries}
        if surplus := hashes[folder].children - expected.keys():
            raise self._mismatch(min(surplus))
        for path, entry in expected.items():
            if entry.type == "rev":  # A submodule, which bundles hold as a broken link or an empty folder.
                scratch.drop(path)
                scratch.add_folder(path)
            elif path not in hashes:
                raise self._mismatch(path)
            elif entry.type == "dir":
                self._verify(entry.target, path, hashes, scratch)
            elif hashes[path].id != entry.target:
                if not hashes[path].is_notice:
                    raise self._mismatch(path)
                scratch.add_hollow(path, "Software Heritage lacks or hides its content")

    def _mismatch(self, path: str) -> UnavailableError:
        return UnavailableError(shown(f"{self.name}: the bundle does not match the identifier at {path}."))

    def _directory(self) -> tuple[str, _Revision | None]:
        at, snapshot = self._start, ""
        for _ in range(_MAX_STEPS):
            if at.target_type == "directory":
                return f"swh:1:dir:{at.target}", self._revision(self._anchor) if self._anchor else None
            if at.target_type == "revision":
                revision = self._revision(at.target)
                return f"swh:1:dir:{revision.directory}", revision
            if at.target_type == "release":
                at = self._web.json(f"{self._api}/release/{at.target}/", _Pointer)
            elif at.target_type == "snapshot":
                snapshot, at = at.target, _Pointer("HEAD", "alias")
            elif at.target_type == "alias" and (branch := self._branch(snapshot, at.target)):
                at = branch
            else:
                break
        raise ReprolensError(
            f"{self.name} does not lead to a folder. Give a swh:1:dir or swh:1:rev identifier."
        )

    def _revision(self, identifier: str) -> _Revision:
        return self._web.json(f"{self._api}/revision/{identifier}/", _Revision)

    def _branch(self, snapshot: str, name: str) -> _Pointer | None:
        """Branches come in pages, so ask for the page that starts at this one."""
        url = f"{self._api}/snapshot/{snapshot}/?branches_from={quote(name, '')}&branches_count=1"
        return self._web.json(url, _Snapshot).branches.get(name)

    def _cooked(self, directory: str) -> str:
        url = f"{self._api}/vault/flat/{directory}/"
        try:
            cooking = self._web.json(url, _Cooking)
        except RefusedError as error:
            if error.status != 404:
                raise
            cooking = None
        if cooking is None or cooking.status == "failed":
            cooking = self._web.json(url, _Cooking, "POST")
        waited, pause = 0.0, 0.5
        while cooking.status in ("new", "pending") and waited < MAX_COOKING_SECONDS:
            time.sleep(pause)
            waited, pause = waited + pause, min(3 * pause, 60)  # Each look counts against the hourly limit.
            cooking = self._web.json(url, _Cooking)
        if cooking.status == "failed":
            raise UnavailableError(
                f"Software Heritage failed to pack {self.name}: {cooking.progress_message}"
            )
        if cooking.status != "done":
            raise UnavailableError(f"Software Heritage is still packing {self.name}. Try again later.")
        return cooking.fetch_url
