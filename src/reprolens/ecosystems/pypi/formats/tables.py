"""A Python dependency written as a TOML or JSON table, as Poetry, Pipenv, pixi, uv and their locks do."""

from typing import Any

from msgspec.structs import replace

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.specs import with_url
from reprolens.ecosystems.specs import versioned
from reprolens.ecosystems.versions import from_semver
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import canonical
from reprolens.model.location import Location
from reprolens.readers.structured import as_dict, as_list, as_strings

_MARKER_KEYS = ("os_name", "sys_platform", "platform_system", "platform_machine", "python_version")


def add_table(
    draft: Draft, dependencies: dict[str, Any], group: str | None = None, *, by_default: bool = False
) -> None:
    """Add `name = "^1.2"` and `name = {version = ..., git = ...}` entries."""
    for name, entries in dependencies.items():
        at = draft.locate_key(name)
        for entry in as_list(entries) or ["*"]:
            fields = {"version": entry} if isinstance(entry, str) else as_dict(entry)
            optional = "optional" if fields.get("optional") else None
            found = from_table(name, fields, at, draft.folder)
            draft.add(replace(found, by_default=by_default and not optional), group or optional)


def from_table(name: str, fields: dict[str, Any], at: Location, folder: str) -> Requirement:
    found = versioned(canonical(name), "pypi", from_semver(str(fields.get("version", ""))), at)
    found = replace(found, extras=tuple(as_strings(fields.get("extras"))), marker=_marker(fields))
    return with_source(found, fields, folder)


def with_source(requirement: Requirement, fields: dict[str, Any], folder: str) -> Requirement:
    def first(*keys: str) -> str | None:
        return next((fields[key] for key in keys if isinstance(fields.get(key), str)), None)

    if git := first("git"):
        revision = first("revision", "rev", "ref", "tag", "branch")
        url = "git+" + git.removeprefix("git+") + (f"@{revision}" if revision else "")
        url += f"#subdirectory={fields['subdirectory']}" if first("subdirectory") else ""
    elif not (url := first("url", "file", "path") or ""):
        channel = "workspace" if fields.get("workspace") else first("source", "index")
        return replace(requirement, channel=channel) if channel else requirement
    editable = bool(fields.get("editable") or fields.get("develop"))
    return with_url(replace(requirement, text=f"{requirement.name} @ {url}", editable=editable), url, folder)


def _marker(fields: dict[str, Any]) -> str | None:
    markers = as_strings(fields.get("markers") or fields.get("marker"))
    markers += [f"{key} {fields[key]}" for key in _MARKER_KEYS if key in fields]
    markers += [f'sys_platform == "{platform}"' for platform in as_strings(fields.get("platform"))]
    for clause in filter(None, from_semver(str(fields.get("python", ""))).split(",")):
        version = clause.lstrip("<>=!~")
        variable = "python_full_version" if version.count(".") > 1 else "python_version"
        markers.append(f'{variable} {clause.removesuffix(version)} "{version}"')
    return " and ".join(f"({m})" if len(markers) > 1 and " or " in m else m for m in markers) or None
