"""renv.lock and packrat.lock."""

import re
from typing import Any

from msgspec.structs import replace

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.specs import versioned
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Manifest
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, load_json

FORMAT = "renv.lock"


def find(files: ProjectFiles) -> list[str]:
    return files.named("renv.lock", "packrat.lock")


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    if packrat := path.lower().endswith("packrat.lock"):
        records = [dict(re.findall(r"(?m)^(\w+): *(.*)", record)) for record in draft.text.split("\n\n")]
        draft.runtimes += runtime("r", records[0].get("RVersion", ""), draft.locate("RVersion"))
    else:
        lock = as_dict(load_json(draft.text.strip() or "{}"))
        draft.runtimes += runtime("r", str(as_dict(lock, "R").get("Version", "")), draft.locate('"Version"'))
        records = [{"Package": name, **as_dict(record)} for name, record in as_dict(lock, "Packages").items()]
        for record in records:
            if record.get("Source") == "Bioconductor":
                record["Repository"] = (
                    f"Bioconductor {as_dict(lock, 'Bioconductor').get('Version', '')}".strip()
                )
    for record in records:
        if "Package" in record:
            _add(draft, record)
    return draft.finish("packrat.lock" if packrat else FORMAT, locked=bool(draft.requirements))


def _add(draft: Draft, record: dict[str, Any]) -> None:
    name, version = str(record["Package"]), str(record.get("Version", ""))
    limit = f"=={version}" if version else ""
    found = versioned(name, "r", limit.replace("-", "."), draft.locate(f'"{name}": {{', f"Package: {name}"))
    remote = "{RemoteUsername}/{RemoteRepo}@{RemoteSha}"
    from_remote = {"RemoteUsername", "RemoteRepo", "RemoteSha"} <= record.keys()
    source = str(record.get("Repository") or record.get("Source") or "") or None
    draft.add(
        replace(
            found, specifier=limit, channel=source, url=remote.format_map(record) if from_remote else None
        )
    )
