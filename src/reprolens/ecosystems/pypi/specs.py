"""One requirement as pip writes it."""

import re
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace
lazy from packaging import requirements
lazy from packaging.markers import Marker

from reprolens.ecosystems.specs import MAX_REQUIREMENT_LENGTH, inside, versioned
from reprolens.ecosystems.versions import Pin
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import canonical
from reprolens.model.location import Location

# Nearly every real line has this form, and `packaging` is slow to import and to call.
_PLAIN = r"(?a)([^\W_](?:[\w.-]*[^\W_])?)(?: *([=><]=) *(\d+(?:\.\d+)*))?"
_ARCHIVES = (".whl", ".tar.gz", ".zip", ".tgz", ".tar.bz2", ".tar.xz")


def pip_requirement(text: str, at: Location, folder: str = "") -> Requirement | None:
    """None where pip would refuse it. Relative paths start from `folder`."""
    text = text.strip()
    if len(text) > MAX_REQUIREMENT_LENGTH:
        return None
    if (plain := re.fullmatch(_PLAIN, text)) and not text.endswith(_ARCHIVES):
        versions = plain[2] + plain[3] if plain[2] else ""
        return versioned(canonical(plain[1]), "pypi", versions, at, text)
    if re.match(r"[\w+]+://|file:|git\+|[./~]|\$\{|[A-Za-z]:[\\/]|[\w.+-]+[/\\]", text) or (
        "@" not in text and text.endswith(_ARCHIVES)
    ):
        return _address(text, at, folder)
    if not (parts := _pep508(text)):
        return None
    name, versions, extras, marker, url = parts
    found = replace(versioned(name, "pypi", versions, at, text), extras=extras, marker=marker)
    return with_url(found, url, folder) if url else found


@lru_cache(maxsize=4096)
def _pep508(text: str) -> tuple[str, str, tuple[str, ...], str | None, str | None] | None:
    try:
        parsed = requirements.Requirement(text)
    except requirements.InvalidRequirement, RecursionError:
        return None
    marker = str(parsed.marker) if parsed.marker else None
    return canonical(parsed.name), str(parsed.specifier), tuple(sorted(parsed.extras)), marker, parsed.url


def _address(text: str, at: Location, folder: str) -> Requirement:
    url, _, marker = text.partition("; " if "://" in text else ";")
    url = url.strip()
    extras: list[str] = []
    if url.endswith("]") and "[" in url:
        url, _, listed = url[:-1].rpartition("[")
        extras = listed.replace(",", " ").split()
    name = versions = ""
    if egg := re.search(r"[#&]egg=([\w.-]+)", url):
        name = re.sub(r"-\d.*", "", egg[1])
    elif archive := re.fullmatch(r"([A-Za-z][\w.-]*?)-(\d[\w.+!]*)(-.*\.whl|\.tar\.gz)", url.split("/")[-1]):
        name, versions = archive[1], f"=={archive[2]}"
    found = replace(versioned(canonical(name), "pypi", versions, at, text), specifier="")
    return with_url(replace(found, extras=tuple(extras), marker=marker.strip() or None), url, folder)


def with_url(requirement: Requirement, url: str, folder: str = "") -> Requirement:
    """The requirement as met by an address or a path. A commit or a release's archive is exact."""
    pin: Pin = requirement.pin
    if re.search(r"[@/][0-9a-f]{7,40}(?:$|[#.])|#sha256=|[@/-]v?\d++\.\d[^/]{0,200}+$", url):
        pin = "exact"
    path = re.sub(r"^file:(?!//)|^file://(?=\.)|#.*", "", url)
    return replace(requirement, url=url, pin=pin, local=inside(folder, path))


def holds(marker: str | None, python: str, extras: Iterable[str] = ()) -> bool:
    """Whether a marker holds in the sandbox, for this version of Python. One that is not valid does."""
    system = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix"}
    system |= {"python_version": ".".join(python.split(".")[:2]), "python_full_version": python}
    try:
        return not marker or any(Marker(marker).evaluate(system | {"extra": x}) for x in ("", *extras))
    except ValueError, KeyError, RecursionError:
        return True
