"""Tells from uv's message whether the requirements are at fault, or we are."""

import re

from packaging.utils import canonicalize_name

from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Exit

_UNREACHABLE = re.compile(
    r"Failed to fetch|error sending request|Request failed|network was disabled|connectivity is disabled"
    r"|\b(401 Unauthorized|403 Forbidden)|Failed to download(?! and build)"
)
_UNDATED = re.compile(r"^warning: `?([\w.-]+?)-\d\S* is missing an upload date", re.M)
_BEYOND_UV = re.compile(r"invalid metadata|Failed to parse|invalid package format|No space left")
# Any error that is not known to be the requirements' own is taken to be ours.
_OF_THE_REQUIREMENTS = re.compile(
    r"No solution found|Failed to (download and build|build|install|read `|determine installation plan)"
)


def uv_error(result: Exit) -> InstallError | InconclusiveError:
    text = result.stderr[max(result.stderr.find("error: "), 0) :]
    message = " ".join(re.sub(r"\b(error|cause): ", "", text.partition("\nhint:")[0]).split())[:400]
    if mismatch := re.search(r"Hash mismatch for `([\w.-]+)", text):
        return InstallError("HashMismatch", message, mismatch[1])
    # A dateless index beside one with dates is warned of whatever the error is.
    undated = {canonicalize_name(name) for name in _UNDATED.findall(result.stderr)}
    if undated.intersection(re.findall(r"\w[\w-]*", message)) and "published at" not in text:
        return InconclusiveError(
            "index undated",
            f"The package index gives no upload dates: {message}",
            "Name one that does in UV_DEFAULT_INDEX, or leave out --as-of.",
        )
    if _UNREACHABLE.search(text):
        return InconclusiveError(
            "index unreachable",
            f"The package index did not give what was asked: {message}",
            "Check the connection, or name a mirror in UV_DEFAULT_INDEX.",
        )
    if _BEYOND_UV.search(text) or result.status != 1 or not _OF_THE_REQUIREMENTS.search(text):
        return InconclusiveError("installer failed", f"uv could not go on: {message}")
    named = re.search(r"Because (?:there (?:is|are) no versions? of |only |all versions of )?([\w.-]+)", text)
    subject = named[1] if named and named[1] != "you" else ""
    return InstallError("ResolutionError", message, subject)
