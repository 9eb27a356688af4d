"""One requirement as pip, conda, R or Julia write it."""

import posixpath
import re
from functools import lru_cache
from typing import Literal

from msgspec.structs import replace

from reprolens.ecosystems.versions import Pin, from_conda, pin_of, runtime, series
from reprolens.facts.environment import Ecosystem, Requirement, Runtime
from reprolens.knowledge.package_tables import canonical
from reprolens.model.location import Location

MAX_REQUIREMENT_LENGTH = 4000
# Nearly every real line has this form, and `packaging` is slow to import and to call.
_PLAIN = r"(?a)([^\W_](?:[\w.-]*[^\W_])?)(?: *([=><]=) *(\d+(?:\.\d+)*))?"
_EXPORTED = r"([a-z0-9_][a-z0-9_.-]*)=(\d[\w.]*)=(\w+)"
_ARCHIVES = (".whl", ".tar.gz", ".zip", ".tgz", ".tar.bz2", ".tar.xz")
_CONDA = r"(?>(\S+)::)?+([A-Za-z0-9_][\w.+-]*+)\s*+([^\[]*+)(?:\[(.*)\])?"
_INTERPRETERS: dict[str, Literal["python", "r", "julia"]] = {
    "python": "python",
    "r-base": "r",
    "r": "r",
    "julia": "julia",
}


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
    from packaging import requirements

    try:
        parsed = requirements.Requirement(text)
    except requirements.InvalidRequirement, RecursionError:
        return None
    marker = str(parsed.marker) if parsed.marker else None
    return canonical(parsed.name), str(parsed.specifier), tuple(sorted(parsed.extras)), marker, parsed.url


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


def conda_requirement(text: str, at: Location) -> Requirement | None:
    """A match specification such as 'bioconda::samtools=1.9=h8571acd_11', or a package's address."""
    text = str(text).strip()
    if len(text) > MAX_REQUIREMENT_LENGTH:
        return None
    if exported := re.fullmatch(_EXPORTED, text):
        name, version, build = exported.groups()
        exact = f"=={version}"
        return Requirement(
            name=name,
            ecosystem="conda",
            text=text,
            at=at,
            pin="exact",
            specifier=exact[1:],
            versions=exact,
            build=build,
        )
    if archive := re.fullmatch(r"(.*/([^/]+)-([^-/]+)-([^-/]+)\.(?:conda|tar\.bz2))(#\S+)?", text):
        url, name, version, build, digest = archive.groups()
        found = versioned(name.lower(), "conda", f"=={version}", at, f"{name}={version}={build}")
        channel = "".join(url.split("/")[-3:-2])
        return replace(found, url=url, build=build, hashed=bool(digest), channel=channel or None)
    if not (parts := re.fullmatch(_CONDA, text)):
        return None
    channel, name, rest, brackets = parts.groups()
    keys = dict(re.findall(r"(version|build)=['\"]?((?:[^'\",]|,(?=[<>!=]))+)", brackets or ""))
    rest = re.sub(r"(?<=[<>=,|]) +| +(?=[<>!,|])", "", " ".join(rest.strip("() ").split()))
    spec, *builds = re.split(r"(?<=[\w*])[= ]", re.sub(r"^=(?=[<>])", "", rest), maxsplit=1)
    spec, build = keys.get("version") or spec, keys.get("build") or "".join(builds)
    if spec and not re.match(r"(?:[<>=!~]=?)?[\w*]", spec):
        return None
    versions = from_conda(spec)
    if build and "*" not in spec and re.match(r"=*\d", spec):
        versions = "==" + spec.lstrip("=")
    return Requirement(
        name=name.lower(),
        ecosystem="conda",
        text=text,
        at=at,
        pin="range" if "|" in spec else pin_of(versions),
        specifier=spec,
        versions=versions,
        build=build or None,
        channel=channel,
    )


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
