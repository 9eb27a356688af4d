"""Edits Python's dependency files, and keeps their comments and their layout."""

from collections.abc import Mapping, Sequence
from typing import Any

import tomlkit
from packaging.requirements import Requirement

from reprolens.knowledge.package_tables import canonical

_INDIRECT = "# Needed by the packages above"


def add_to_requirements(text: str, direct: Sequence[str], indirect: Sequence[str]) -> str:
    lines = text.splitlines()
    end = lines.index(_INDIRECT, 2) - 1 if _INDIRECT in lines[2:] else len(lines)
    heading = ["", _INDIRECT] if indirect and end == len(lines) else []
    return "\n".join([*lines[:end], *sorted(direct, key=str.lower), *lines[end:], *heading, *indirect])


def add_to_toml(text: str, requirements: Sequence[str]) -> str:
    """To a Pipfile or a pyproject.toml, wherever it keeps its dependencies."""
    document: Any = tomlkit.parse(text)
    poetry = document.get("tool", {}).get("poetry", {})
    if "project" in document and ("dependencies" in document["project"] or "dependencies" not in poetry):
        document["project"].setdefault("dependencies", []).extend(requirements)
        return tomlkit.dumps(document)
    table = poetry.setdefault("dependencies", {}) if poetry else document.setdefault("packages", {})
    for item in map(Requirement, requirements):
        entry = tomlkit.inline_table()
        entry.update(version=str(item.specifier) or "*", extras=sorted(item.extras))
        table[item.name] = entry if item.extras else entry["version"]
    return tomlkit.dumps(document)


def set_versions(text: str, name: str, versions: str) -> str:
    """In the tables of a Pipfile or of Poetry, which have a key for each package."""
    document: Any = tomlkit.parse(text)
    poetry = document.get("tool", {}).get("poetry", {})
    groups = [group.get("dependencies", {}) for group in poetry.get("group", {}).values()]
    for table in (
        document.get("packages", {}),
        poetry.get("dependencies", {}),
        poetry.get("dev-dependencies", {}),
        *groups,
    ):
        for key in [key for key in table if canonical(key) == name]:
            if isinstance(table[key], str):
                table[key] = versions or "*"
            elif isinstance(table[key], Mapping):
                table[key]["version"] = versions or "*"
    return tomlkit.dumps(document)


def set_build_requirements(text: str, requirements: Sequence[str]) -> str:
    """Each takes the place of the one on its package. A new table is for a plain setup.py."""
    document: Any = tomlkit.parse(text)
    system = document.setdefault(
        "build-system", {"requires": [], "build-backend": "setuptools.build_meta:__legacy__"}
    )
    listed = system.setdefault("requires", [])
    places = {canonical(Requirement(old).name): index for index, old in enumerate(listed)}
    for new in requirements:
        if (index := places.get(canonical(Requirement(new).name))) is None:
            listed.append(new)
        else:
            listed[index] = new
    return tomlkit.dumps(document)


def set_for_uv(text: str, keys: Sequence[str], value: object) -> str:
    """`keys` lead to the setting: from the top in uv.toml, and from 'tool' in pyproject.toml."""
    table: Any
    table = document = tomlkit.parse(text)
    for key in keys[:-1]:
        table = table.setdefault(key, tomlkit.table(is_super_table=key == "tool"))
    table[keys[-1]] = value
    return tomlkit.dumps(document)
