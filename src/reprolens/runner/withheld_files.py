"""What the artifact has but our copy of it lacks. What follows from that says nothing about the artifact."""

import re
from collections.abc import Collection
from contextlib import suppress

from reprolens.errors import UnreadableError
from reprolens.model.outcome import Failure
from reprolens.model.subject import Subject
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sources.listing import Listing
from reprolens.text import decode

_CLONE = "Clone it with its submodules and LFS files, and run that folder."
_PUT_IT_THERE = "Put it in a folder with the rest, and run that."
_OWN_FAULT = re.compile(r"a link that|damaged")
_NEEDS_HISTORY = re.compile(r"not a git repository|InvalidGitRepositoryError")
_LFS_POINTER = b"version https://git-lfs"


def _lacks(what: str, hint: str = "") -> InconclusiveError:
    return InconclusiveError("incomplete copy", f"The copy that was run lacks {what}.", hint)


def _is_repository(subject: Subject) -> bool:
    """Whoever gets an archive or a deposit has no more of it than we do."""
    return bool(subject.commit) and subject.kind in ("folder", "git")


def stand_in_among(read: Collection[str], listing: Listing, subject: Subject) -> InconclusiveError | None:
    """A file that we wrote empty, or a pointer, is read as if it were the data. Anything may come of that."""
    for path in read:
        if path in listing.hollow:
            return _lacks(f"the content of {path}: {listing.hollow[path]}", _PUT_IT_THERE)
        with suppress(UnreadableError):
            if _is_repository(subject) and listing.read(path, len(_LFS_POINTER), head=True) == _LFS_POINTER:
                return _lacks(f"{path}, which Git LFS keeps", _CLONE)
    return None


def gap_behind(
    failure: Failure, listing: Listing, subject: Subject, missed: Collection[str] = ()
) -> InconclusiveError | None:
    """`missed` are the paths that the step tried in vain to open."""

    def is_wanted(path: str) -> bool:
        return _names(failure, path) or any(f"{miss}/".startswith(f"{path}/") for miss in missed)

    for item in listing.unread:
        if is_wanted(item.path) and not _OWN_FAULT.search(item.reason):
            return _lacks(f"{item.path}: {item.reason}", _PUT_IT_THERE)
    if listing.unclear_names and not failure.subject.isascii() and failure.mode != "code_error":
        message = "Some file names are not in UTF-8, and nothing in the artifact shows their encoding."
        return InconclusiveError("file name encoding", message, "Unpack it yourself, and run that folder.")
    if not _is_repository(subject):
        return None
    for path in _empty_submodules(listing):
        if is_wanted(path):
            return _lacks(f"the submodule {path}", _CLONE)
    return _lacks("the git history") if _NEEDS_HISTORY.search(f"{failure.error} {failure.message}") else None


def _names(failure: Failure, path: str) -> bool:
    """By its last part, since code reaches a file from many folders, and imports it with no path at all."""
    name, parts = path.rpartition("/")[2], failure.subject.split("/")
    if failure.mode == "missing_module":
        return name.removesuffix(".py").replace("-", "_").lower() in failure.subject.lower().split(".")
    return failure.mode != "code_error" and name in parts


def _empty_submodules(listing: Listing) -> list[str]:
    with suppress(UnreadableError):
        if ".gitmodules" in listing.files:
            paths = re.findall(
                r"(?m)^[ \t]*path[ \t]*=[ \t]*(.*\S)", decode(listing.read(".gitmodules", 2**16))
            )
            return [path for path in paths if not any(file.startswith(f"{path}/") for file in listing.files)]
    return []
