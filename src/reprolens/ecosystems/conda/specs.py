"""One requirement as conda writes it."""

import re

from msgspec.structs import replace

from reprolens.ecosystems.specs import MAX_REQUIREMENT_LENGTH, versioned
from reprolens.ecosystems.versions import CLAUSE, pin_of, series
from reprolens.facts.environment import Requirement
from reprolens.model.location import Location

_EXPORTED = r"([a-z0-9_][a-z0-9_.-]*)=(\d[\w.]*)=(\w+)"
_CONDA = r"(?>(\S+)::)?+([A-Za-z0-9_][\w.+-]*+)\s*+([^\[]*+)(?:\[(.*)\])?"


def channel_name(channel: str) -> str:
    """'conda-forge/label/dev' for its address on a public host. Any other address stays as it is."""
    channel = re.sub(r"^https?://(?:conda\.anaconda\.org|(?:repo\.|fast\.)?prefix\.dev)/", "", channel)
    is_default = re.match(r"https?://repo\.(?:anaconda\.com|continuum\.io)/|pkgs/", channel)
    return "defaults" if is_default else re.sub(r"/(?:noarch|linux-\w+|label/main)$", "", channel.rstrip("/"))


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
        channel = channel_name(url.rsplit("/", 2)[0]) if url.count("/") > 2 else ""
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
    versions = _as_pep440(spec)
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


def _as_pep440(spec: str) -> str:
    if "|" in spec:
        return ""
    clauses = []
    for operator, version in re.findall(CLAUSE, spec):
        if "*" in version:
            stem = version.partition("*")[0].rstrip(".")
            exact_kind = operator in ("", "=", "==", "!=")
            clauses.append(f"{'!=' if operator == '!=' else '=='}{stem}.*" if exact_kind else operator + stem)
        elif operator == "=":
            clauses.append(series(version) if version.replace(".", "").isdigit() else f"=={version}")
        else:
            clauses.append((operator or "==") + version)
    return ",".join(clauses)
