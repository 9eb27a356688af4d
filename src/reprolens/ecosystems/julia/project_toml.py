"""Julia's Project.toml and Manifest.toml."""

import re
from typing import Any

from msgspec.structs import replace

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.specs import versioned
from reprolens.ecosystems.versions import from_semver, runtime
from reprolens.facts.environment import Manifest
from reprolens.knowledge.package_tables import names
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, load_toml

FORMAT = "julia-project"


def find(files: ProjectFiles) -> list[str]:
    pattern = r"(?:^|/)(?:Julia)?(?:Project|Manifest(?:-v[\d.]+)?)\.toml$"
    return [path for path in files.with_suffix(".toml") if re.search(pattern, path)]


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    document = load_toml(draft.text)
    if not path.endswith("Project.toml"):
        return _read_manifest(draft, document)
    compat = as_dict(document, "compat")
    if "julia" in compat:
        draft.runtimes += runtime("julia", from_semver(str(compat["julia"]), "^"), draft.locate_key("julia"))
    for section, group in (("deps", None), ("weakdeps", "weak"), ("extras", "test")):
        for name in as_dict(document, section):
            if name not in names("standard", "julia"):
                limit = str(compat.get(name, ""))
                found = versioned(name, "julia", from_semver(limit, "^"), draft.locate_key(name))
                draft.add(replace(found, specifier=limit), group)
    name = str(document.get("name", ""))
    return draft.finish(FORMAT, project_name=name or None, installable=bool(name))


def _read_manifest(draft: Draft, document: dict[str, Any]) -> Manifest:
    draft.runtimes += runtime("julia", str(document.get("julia_version", "")), draft.locate("julia_version"))
    for name, entries in (as_dict(document, "deps") or document).items():
        for entry in map(as_dict, as_list(entries)):
            if "version" in entry and name not in names("standard", "julia"):
                found = versioned(name, "julia", f"=={entry['version']}", draft.locate(f"{name}]]"))
                draft.add(replace(found, url=str(entry.get("repo-url") or entry.get("path") or "") or None))
    return draft.finish("julia-manifest", locked=bool(draft.requirements))
