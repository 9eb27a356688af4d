"""What the artifact has but our copy of it lacks. A failure that follows from that is not the artifact's."""

import re
from contextlib import suppress

from reprolens.errors import UnreadableError
from reprolens.model.location import Location
from reprolens.model.outcome import Failure
from reprolens.model.report import Report
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sources.listing import Listing
from reprolens.text import decode

_CLONE = "Clone it with its submodules and LFS files, and run that folder."
_OWN_FAULT = re.compile(r"a link that|damaged")
_NEEDS_HISTORY = re.compile(r"not a git repository|InvalidGitRepositoryError")


def gap_behind(failure: Failure, listing: Listing, report: Report) -> InconclusiveError | None:
    def lacks(what: str, hint: str = "") -> InconclusiveError:
        return InconclusiveError("incomplete copy", f"The copy that was run lacks {what}.", hint)

    for item in listing.unread:
        if _names(failure, item.path) and not _OWN_FAULT.search(item.reason):
            return lacks(f"{item.path}: {item.reason}", "Put it in a folder with the rest, and run that.")
    # Whoever gets an archive or a deposit has no more of it than we do.
    if not (report.subject.commit and report.subject.kind in ("folder", "git")):
        return None
    for path in _empty_submodules(listing):
        if _names(failure, path):
            return lacks(f"the submodule {path}", _CLONE)
    if "Git LFS pointer" in failure.message or _follows_lfs_pointer(failure, report):
        return lacks("a file that Git LFS keeps", _CLONE)
    return lacks("the git history") if _NEEDS_HISTORY.search(f"{failure.error} {failure.message}") else None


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


def _follows_lfs_pointer(failure: Failure, report: Report) -> bool:
    """A pointer is read as if it were the data, so any error may come of it, and later."""
    reached = (failure.cell or 0, failure.line or float("inf"))
    return failure.mode in ("missing_data", "code_error") and any(
        at.path in (failure.step, failure.path)
        and (at.path != failure.path or (at.cell or 0, at.line or 0) <= reached)
        for blocker in report.blockers
        if blocker.kind == "lfs-pointer"
        for at in (Location(blocker.path, blocker.cell, blocker.line), *blocker.repeats)
    )
