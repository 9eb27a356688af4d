"""R's DESCRIPTION."""

import re

from msgspec.structs import replace

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.specs import repository_name, versioned
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Manifest
from reprolens.knowledge.package_tables import names
from reprolens.readers.project_files import ProjectFiles

FORMAT = "description"
_GROUPS = {"Depends": None, "Imports": None, "LinkingTo": None, "Suggests": "suggests"}


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.named("description") if path.endswith("DESCRIPTION")]


def fields_of(record: str) -> dict[str, str]:
    return {key: value.strip() for key, value in re.findall(r"(?m)^([\w@/]+):(.*(?:\n[ \t].*)*)", record)}


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    fields = fields_of(draft.text)
    if not fields.keys() & {"Package", *_GROUPS}:
        return None
    remotes = {repository_name(f"x/{r}"): r for r in fields.get("Remotes", "").replace(",", " ").split()}
    for field, group in _GROUPS.items():
        draft.locate(f"{field}:")
        for name, limit in re.findall(r"([A-Za-z][\w.]*)\s*(?:\(([^()]*)\))?", fields.get(field, "")):
            limit, at = "".join(limit.split()), draft.locate(name)
            if name == "R":
                draft.runtimes += runtime("r", limit, at)
            elif limit or name not in names("standard", "r"):
                found = replace(versioned(name, "r", limit.replace("-", "."), at), specifier=limit)
                draft.add(replace(found, url=remotes.get(name)), group)
    name = fields.get("Package")
    return draft.finish(FORMAT, project_name=name or None, installable=bool(name))
