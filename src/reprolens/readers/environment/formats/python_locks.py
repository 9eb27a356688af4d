"""The TOML lock files of Poetry, uv and PDM, and pylock.toml."""

import re
from typing import Any

from reprolens.readers.environment.draft import Draft
from reprolens.readers.environment.tables import from_table
from reprolens.readers.environment.versions import from_semver, runtime
from reprolens.readers.facts.environment import Manifest
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, load_toml

FORMAT = "lock"
# Lines that list one archive and its hash are nine tenths of a lock, and TOML is slow to parse.
_ARCHIVE_LINE = r'(?m)^(?: +\{ ?(?:file|url|name) = "(?=.*hash(?:es)? = ).*\},?|sdist = \{.*\})$'


def find(files: ProjectFiles) -> list[str]:
    standard = [path for path in files.with_suffix(".toml") if path.rpartition("/")[2].startswith("pylock.")]
    return files.named("poetry.lock", "uv.lock", "pdm.lock") + standard


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    draft.text = re.sub(_ARCHIVE_LINE, "", draft.text)
    lock = load_toml(draft.text)
    if python := lock.get("requires-python") or as_dict(lock, "metadata").get("python-versions"):
        draft.runtimes += runtime("python", from_semver(str(python), ""), draft.line(None))
    for package in map(as_dict, as_list(lock.get("package") or lock.get("packages"))):
        source = _source(package)
        if not isinstance(name := package.get("name"), str) or source.get("path") == ".":
            continue
        groups = as_strings(package.get("groups") or package.get("category")) or ["main"]
        group = (
            "optional" if package.get("optional") else None if {"main", "default"} & {*groups} else groups[0]
        )
        fields = {"version": package.get("version", ""), "marker": _marker(package), **source}
        draft.add(from_table(name, fields, draft.locate(f'\nname = "{name}"'), draft.folder), group)
    name = path.rpartition("/")[2].lower()
    return draft.finish(name if name.endswith(".lock") else "pylock", locked=bool(draft.requirements))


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
