"""What the requirements of every ecosystem share."""

import posixpath
import re
from typing import Literal

from reprolens.ecosystems.versions import pin_of, runtime, series
from reprolens.facts.environment import Ecosystem, Requirement, Runtime
from reprolens.model.location import Location

MAX_REQUIREMENT_LENGTH = 4000
_INTERPRETERS: dict[str, Literal["python", "r", "julia"]] = {
    "python": "python",
    "r-base": "r",
    "r": "r",
    "julia": "julia",
}


def versioned(name: str, ecosystem: Ecosystem, versions: str, at: Location, text: str = "") -> Requirement:
    """A requirement whose `versions` are already in PEP 440."""
    return Requirement(
        name=name,
        ecosystem=ecosystem,
        text=text or name + versions,
        at=at,
        pin=pin_of(versions),
        specifier=versions,
        versions=versions,
    )


def inside(folder: str, path: str) -> str | None:
    """`path` from the artifact's root, or None where it is an address, is absolute or climbs out."""
    if re.match(r"[\w+]+:|[/\\~]|git[+@]", path) or "$" in path:
        return None
    joined = posixpath.normpath(posixpath.join(folder, path))
    return None if joined.partition("/")[0] == ".." else "" if joined == "." else joined


def repository_name(url: str) -> str:
    """'gauges' for any address of a repository of that name, or of its archive."""
    path = re.sub(r"/(archive|tarball|zipball|releases)/.*|[#?].*", "", url[:MAX_REQUIREMENT_LENGTH]).rstrip(
        "/"
    )
    name = re.sub(r"@[^:]{0,200}+$", "", path.split("://")[-1].partition("/")[2] or path).rpartition("/")[2]
    return name.removesuffix(".git")


def conda_runtimes(requirements: list[Requirement]) -> list[Runtime]:
    """The interpreters among conda requirements."""
    found = []
    for item in requirements:
        if item.ecosystem == "conda" and item.name in _INTERPRETERS:
            bare = item.versions.startswith("==") and not item.build and "," not in item.versions
            versions = series(item.versions[2:]) if bare else item.versions
            found += runtime(_INTERPRETERS[item.name], versions, item.at)
    return found


def is_tooling(requirement: Requirement) -> bool:
    """The interpreter or pip, which are not counted among a project's packages."""
    return requirement.name == "pip" or (
        requirement.name in _INTERPRETERS and requirement.ecosystem == "conda"
    )
