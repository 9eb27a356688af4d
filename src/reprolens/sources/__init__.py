"""Sources turn what a user names into one listing. Each kind is imported only when it is met."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

from reprolens.sources import names
from reprolens.sources.folder import Folder
from reprolens.sources.origin import AbsentError
from reprolens.sources.origin import Origin as Origin
from reprolens.sources.origin import Source as Source
lazy from reprolens.sources.archive import Archive
lazy from reprolens.sources.git import LocalRepository
lazy from reprolens.sources.providers import locate_remote


def open_source(source: str | os.PathLike[str]) -> AbstractContextManager[Source]:
    """The artifact as a folder on disk, which lasts until the block ends."""
    return locate(source).open()


def locate(source: str | os.PathLike[str]) -> Origin:
    """Tell what kind of source this is. Nothing is fetched, though a DOI may have to be resolved."""
    given = os.fspath(source)
    name = names.shown(given)
    if os.path.isdir(given) and not _is_bare_repository(given):
        return Folder(name, Path(given))
    if os.path.isfile(given):
        return Archive(name, Path(given))
    if not os.path.isdir(given) and names.is_remote(given):
        return locate_remote(given.strip())
    for path, ref in [(given, None), *names.with_refs(given)]:
        if repository := _repository_in(path):
            return LocalRepository(name, repository, ref)
    raise AbsentError(
        f"Cannot find {name or repr(name)}: it is not a folder, an archive, a URL, a DOI "
        "or a Software Heritage identifier."
    )


def _is_bare_repository(folder: str) -> bool:
    return os.path.isfile(f"{folder}/HEAD") and all(
        os.path.isdir(f"{folder}/{part}") for part in ("objects", "refs")
    )


def _repository_in(folder: str) -> Path | None:
    if not os.path.isdir(folder):
        return None
    if os.path.exists(f"{folder}/.git"):
        return Path(folder, ".git")
    return Path(folder) if _is_bare_repository(folder) else None
