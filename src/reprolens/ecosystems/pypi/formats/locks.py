"""The TOML lock files of Poetry, uv and PDM, and pylock.toml."""

import re
from typing import Any

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.formats.tables import from_table
from reprolens.ecosystems.versions import from_semver, runtime
from reprolens.facts.environment import Manifest
from reprolens.knowledge.package_tables import canonical
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, load_toml

FORMAT = "lock"
# Lines that list one archive and its hash are nine tenths of a lock, and TOML is slow to parse.
_ARCHIVE_LINE = (
    r'(?m)^(?: +\{ ?(?:file|url|name) = "(?=.*hash(?:es)? = ).*\},?|(?:sdist|wheels) = \[?\{.*\}\]?)$'
)
_SELECTION = r"""['"]([\w.-]+)['"]\s*(not )?in (dependency_groups|extras)"""


def find(files: ProjectFiles) -> list[str]:
    standard = [path for path in files.with_suffix(".toml") if name_of(path).startswith("pylock.")]
    return files.named("poetry.lock", "uv.lock", "pdm.lock") + standard


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    draft.text = re.sub(_ARCHIVE_LINE, "", draft.text)
    lock = load_toml(draft.text)
    if python := lock.get("requires-python") or as_dict(lock, "metadata").get("python-versions"):
        draft.runtimes += runtime("python", from_semver(str(python), ""), draft.line(None))
    packages = [as_dict(package) for package in as_list(lock.get("package") or lock.get("packages"))]
    conditions, needed = _platform_conditions(packages), _needed(packages)
    for package in packages:
        source = _source(package)
        if not isinstance(name := package.get("name"), str) or source.get("path") == ".":
            continue
        own, selected = _with_groups_settled(_marker(package), as_strings(lock.get("default-groups")))
        markers = [marker for marker in (own, conditions.get(canonical(name))) if marker]
        fields = {"version": package.get("version", ""), "markers": markers, **source}
        group = "dev" if needed and name not in needed else _group(package) or selected
        draft.add(from_table(name, fields, draft.locate(f'\nname = "{name}"'), draft.folder), group)
    name = name_of(path).lower()
    return draft.finish(name if name.endswith(".lock") else "pylock", locked=bool(draft.requirements))


def _with_groups_settled(marker: str, default: list[str]) -> tuple[str, str | None]:
    """A marker of pylock.toml as a plain install evaluates it, and the group if that leaves it out."""
    groups = set(map(canonical, default))
    tests = re.findall(_SELECTION, marker)

    def is_true(name: str, negated: str, variable: str) -> bool:
        return (variable == "dependency_groups" and canonical(name) in groups) != bool(negated)

    settled = re.sub(_SELECTION, lambda m: f'os_name {"!=" if is_true(*m.groups("")) else "=="} ""', marker)
    return settled, tests[0][0] if tests and not any(is_true(*test) for test in tests) else None


def _group(package: dict[str, Any]) -> str | None:
    groups = as_strings(package.get("groups") or package.get("category")) or ["main"]
    return "optional" if package.get("optional") else None if {"main", "default"} & {*groups} else groups[0]


def _edges(listed: object) -> list[dict[str, Any]]:
    """A package's dependencies, which Poetry keeps in a table by name and uv in a list."""
    if isinstance(listed, dict):
        return [
            {**as_dict(entry), "name": name} for name, value in listed.items() for entry in as_list(value)
        ]
    return [entry for entry in as_list(listed) if isinstance(entry, dict) and "name" in entry]


def _platform_conditions(packages: list[dict[str, Any]]) -> dict[str, str]:
    """The packages that are only ever asked for on some systems, as pywin32 is, with the marker for that."""
    asked: dict[str, dict[str, None]] = {}
    for package in packages:
        extras = as_dict(package, "optional-dependencies").values()
        for edge in (edge for listed in (package.get("dependencies"), *extras) for edge in _edges(listed)):
            marker = str(edge.get("marker") or edge.get("markers") or "")
            by_system = re.search("sys_platform|platform_system|os_name", marker) and "extra" not in marker
            asked.setdefault(canonical(str(edge["name"])), {})[marker if by_system else ""] = None
    return {name: " or ".join(markers) for name, markers in asked.items() if "" not in markers}


def _needed(packages: list[dict[str, Any]]) -> set[str]:
    """What uv installs for the project without its development groups; empty for other locks."""
    by_name: dict[str, list[dict[str, Any]]] = {}
    for package in packages:
        by_name.setdefault(str(package.get("name")), []).append(package)
    local = (p for p in packages if as_dict(p, "source").keys() & {"editable", "virtual"})
    pending = [(str(package.get("name")), "") for package in local]
    reached = set()
    while pending:
        name, extra = wanted = pending.pop()
        if wanted in reached:
            continue
        reached.add(wanted)
        for package in by_name.get(name, ()):
            listed = (
                as_dict(package, "optional-dependencies").get(extra) if extra else package.get("dependencies")
            )
            pending += [
                (str(e["name"]), x) for e in _edges(listed) for x in ("", *as_strings(e.get("extra")))
            ]
    return {name for name, _ in reached}


def _marker(package: dict[str, Any]) -> str:
    marker = package.get("markers") or package.get("marker")
    if isinstance(marker, dict):
        marker = marker.get("main")
    return " or ".join(as_strings(marker or package.get("resolution-markers")))


def _source(package: dict[str, Any]) -> dict[str, Any]:
    """Where it comes from, if not an index, under the keys that `from_table` knows."""
    source = as_dict(package, "source")
    if vcs := as_dict(package, "vcs"):
        return {"git": vcs.get("url"), "rev": vcs.get("commit-id")}
    if "type" in source:
        key = {"git": "git", "legacy": "index"}.get(str(source["type"]), "url")
        return {key: source.get("url"), "rev": source.get("resolved_reference")}
    if isinstance(git := source.get("git"), str):
        return {"git": re.split(r"[?#]", git)[0], "rev": git.partition("#")[2]}
    if folder := source.get("editable") or source.get("virtual") or source.get("directory"):
        return {"path": folder}
    stated = {key: value for key, value in package.items() if key in ("git", "revision", "path", "url")}
    return source or as_dict(package, "directory") or as_dict(package, "archive") or stated
