"""A git repository at a URL. One commit is fetched into an empty bare repository of our own."""

import os
import re
import subprocess
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urlsplit

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.model.subject import Subject
from reprolens.sources.git import no_such_ref, write_commit
from reprolens.sources.git_program import checked_ref, find_commit, start_git
from reprolens.sources.names import shown
from reprolens.sources.origin import FIXED, AbsentError, UnavailableError
from reprolens.sources.remote.link import Link
from reprolens.sources.remote.services import endpoint
from reprolens.sources.remote.web import RefusedError, Web
from reprolens.sources.scratch import Scratch
from reprolens.sources.unpacked import Unpacked

PROTOCOLS = "https:http:ssh:git:file"
_REFS_REQUEST = "/info/refs?service=git-upload-pack"
_SERVER = r"[a-z+]+://[^/]*/|[^/:]+:"
_FORGE_PAGE = r"(https?://[^/]+/[^/]+/.+?)(?:/-)?/(tree|blob|commit|releases/tag|(?<=/-/)releases|src/(?:branch|tag|commit))/(.+)"


def match(link: Link) -> Clone | None:
    """Any address may be a repository's, so this provider comes last."""
    if link.doi or not link.is_named:
        return None  # git would go to an address that the network rules have not checked.
    latest = re.fullmatch(r"(/[^/]+/.+?)(/-)?/releases(?:/latest|/permalink/latest)?/?", link.path)
    if latest and (latest[2] or latest[1].count("/") == 2):
        return _latest_release(link, latest[1], is_gitlab=bool(latest[2]))
    url = link.url.removeprefix("git+")
    if (scheme := urlsplit(url).scheme) and scheme not in PROTOCOLS.split(":"):
        raise ReprolensError(f"{link.name}: {scheme}:// is not a kind of address that reprolens reads.")
    return Clone(link.name, url)


def _latest_release(link: Link, project: str, is_gitlab: bool) -> Clone:
    """GitHub, Gitea and GitLab redirect to the release's page, which names its tag."""
    page = "/-/releases/permalink/latest" if is_gitlab else "/releases/latest"
    remedy = "Name a tag as REPOSITORY@TAG, or the repository alone for its default branch."
    try:
        with link.web.open(f"{link.site}{project}{page}") as (_, final):
            found = re.search(r"/(?:releases/tag|-/releases)/(?!permalink/)([^?#]+)", final)
    except RefusedError as error:
        raise AbsentError(f"{error} {remedy}") from error
    if not found:
        raise AbsentError(f"{link.name}: the repository has no public release. {remedy}")
    # Only the tag is taken from the answer: git goes to the server that the user named.
    return Clone(link.name, f"{link.site}{project}@{unquote(found[1])}")


class _Target(Struct, frozen=True):
    """`ref` is None where the user gave a commit's id, perhaps abbreviated."""

    id: str
    ref: str | None
    folder: str


class Clone(Unpacked):
    def __init__(self, name: str, url: str) -> None:
        self.name = name
        self._settings: tuple[str, ...] = ()
        url = re.sub(r"(//bitbucket\.org/[^/]+/[^/]+)/src/", r"\1/tree/", url)
        if page := re.fullmatch(_FORGE_PAGE, re.split(r"[?#]", url)[0]):
            # In .../tree/a/b/c, only the server knows where the branch's name ends and the folder's begins.
            self._url, parts = page[1], unquote(page[3]).strip("/").split("/")
            self._readings = [
                ("/".join(parts[:n]), "" if page[2] == "blob" else "/".join(parts[n:]))
                for n in range(1, len(parts) + 1)
            ]
        else:
            plain = re.fullmatch(rf"(?is)((?:{_SERVER})?[^@#]*)(?:[@#](.*))?", url.partition("?")[0])
            assert plain
            self._url = plain[1].rstrip("/")
            self._readings = [("HEAD" if plain[2] in (None, "", "readme") else plain[2], "")]
        checked_ref(self._readings[0][0])

    def fingerprint(self) -> str:
        return self._target.id if self._target.ref else FIXED + self._target.id

    def fill(self, scratch: Scratch) -> tuple[Subject, str]:
        target, repository = self._target, scratch.spare / "repository"

        def fetch(*wanted: str) -> None:
            options = ("--quiet", "--no-tags", "--no-recurse-submodules")
            self._git(
                repository, "fetch", *options, *wanted, watch=lambda: scratch.require_room(_size(repository))
            )

        hashes = ["--object-format=sha256"] if len(target.id) == 64 else []
        self._git(repository, "init", "--bare", "--template=", *hashes)
        try:
            fetch("--depth=1", "--", self._url, target.ref or target.id)
        except UnavailableError, AbsentError:
            # Plain file servers cannot cut the history short, and no server looks up an abbreviated id.
            branches = (
                [target.ref]
                if target.ref
                else [f"+refs/{kind}/*:refs/{kind}/*" for kind in ("heads", "tags")]
            )
            fetch("--", self._url, *branches)
        if not (commit := find_commit(repository, "FETCH_HEAD" if target.ref else target.id)):
            raise no_such_ref(self.name, target.ref or target.id)
        subject = write_commit(repository, commit, scratch)
        if not scratch.has_folder(target.folder):
            raise ReprolensError(f"{self.name}: the repository has no folder {target.folder!r}.")
        return subject, target.folder

    @cached_property
    def _target(self) -> _Target:
        first, folder = self._readings[0]
        if not re.fullmatch(r"[0-9a-f]{40}", first):
            refs = self._refs()
            for name, within in self._readings:
                for ref in (name, f"refs/tags/{name}", f"refs/heads/{name}"):
                    if ref in refs:
                        return _Target(refs[ref], ref, within)
        if not re.fullmatch(r"[0-9a-f]{4,64}", first):
            raise no_such_ref(self.name, first)
        return _Target(first, None, folder)

    def _refs(self) -> dict[str, str]:
        names = (name for name, _ in self._readings)
        lines = self._git(Path(os.devnull), "ls-remote", "--", self._url, *names).splitlines()
        return {ref: commit for commit, _, ref in (line.partition("\t") for line in lines)}

    def _git(self, repository: Path, *arguments: str, watch: Callable[[], None] = lambda: None) -> str:
        with start_git(
            repository, *self._settings, *arguments, protocols=PROTOCOLS, stderr=subprocess.PIPE
        ) as git:
            try:
                while True:
                    with suppress(subprocess.TimeoutExpired):
                        output, complaint = git.communicate(timeout=0.25)
                        break
                    watch()
            finally:
                git.kill()
        watch()
        if not git.returncode:
            return os.fsdecode(output)
        if re.search(rb"returned error: 30[12378]", complaint) and not self._settings:
            before = self._url
            self._follow_redirects()
            return self._git(
                repository, *(self._url if word == before else word for word in arguments), watch=watch
            )
        raise _failure(self.name, complaint)

    def _follow_redirects(self) -> None:
        """git would follow one anywhere, so we do it, and hold git to the address that was checked."""
        web = Web(self._url)
        try:
            with web.open(self._url + _REFS_REQUEST) as (_, final):
                self._url = final.partition("/info/refs")[0]
        except RefusedError as error:
            if error.status != 401:
                raise
            # Only git has the login. A server that redirects after it, as GitLab does, wants the suffix.
            final, moved = error.url, error.url.partition("/info/refs")[0]
            self._url = moved if moved != self._url else f"{moved.removesuffix('.git')}.git"
        host, port = endpoint(final)
        numbers = ",".join(f"[{one}]" if ":" in one else one for one in web.allowed_addresses(final))
        self._settings = (
            "-c",
            f"http.curloptResolve={host}:{port}:{numbers}" if numbers else "http.curloptResolve=",
        )


def _failure(name: str, complaint: bytes) -> ReprolensError:
    lines = complaint.decode(errors="replace").strip().splitlines()
    reason = next((line for line in lines if line.startswith("fatal: ")), "".join(lines[-1:]))
    message = shown(f"Cannot clone {name}: {reason.removeprefix('fatal: ')}")
    if "could not read Username" in reason:
        return AbsentError(f"Cannot clone {name}: it does not exist, or needs a login.")
    if re.search(r"not found|not valid|error: 40[134]", reason):
        return AbsentError(
            f"{message} (It was taken for a git repository, since it names no archive and no record that "
            "reprolens can read. If it is a web page, download the files there and name the folder or zip.)"
        )
    return UnavailableError(message)


def _size(folder: Path) -> int:
    total = 0
    for parent, _, files in os.walk(folder):
        for name in files:
            with suppress(OSError):
                total += os.path.getsize(os.path.join(parent, name))
    return total
