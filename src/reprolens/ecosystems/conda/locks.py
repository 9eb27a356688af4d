"""conda-lock.yml and pixi.lock. Of several platforms, 64-bit Linux is preferred, without CUDA."""

from typing import Any

from msgspec.structs import replace

from reprolens.ecosystems.conda.specs import channel_name, conda_requirement
from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.facts.environment import Manifest
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, line_of, load_yaml

FORMAT = "conda-lock"


def find(files: ProjectFiles) -> list[str]:
    locks = [path for path in files.with_suffix(".yml", ".yaml") if "conda-lock." in name_of(path)]
    return locks + files.named("pixi.lock")


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    pixi = path.lower().endswith(".lock")
    # pixi lists every package again, with details that are not needed and are most of the file.
    lock = as_dict(load_yaml(draft.text.partition("\npackages:\n")[0] if pixi else draft.text))
    settings = as_dict(lock, "environments", "default") or as_dict(lock, "metadata")
    platforms = dict(as_dict(settings, "packages"))
    for package in map(as_dict, as_list(lock.get("package"))):
        platforms.setdefault(str(package.get("platform")), []).append(package)
    # From version 7, pixi lists packages under a name that it explains apart.
    described = {str(entry.get("name")): entry for entry in map(as_dict, as_list(lock.get("platforms")))}
    subdirs = {name: str(described.get(name, {}).get("subdir", name)) for name in platforms}

    def rank(name: str) -> tuple[bool, bool]:
        return subdirs[name] != "linux-64", "__cuda" in str(described.get(name))

    platform = min(platforms, key=rank, default="")
    for package in as_list(platforms.get(platform)):
        _add(draft, as_dict(package))
    channels = [
        url for entry in as_list(settings.get("channels")) for url in as_strings(as_dict(entry).get("url"))
    ]
    return draft.finish(
        "pixi.lock" if pixi else FORMAT,
        locked=bool(draft.requirements),
        platform=subdirs.get(platform),
        channels=tuple(map(channel_name, channels)),
        manager="pixi" if pixi else None,
    )


def _add(draft: Draft, package: dict[str, Any]) -> None:
    for url in as_strings(package.get("conda") or package.get("pypi") or package.get("url")):
        at = draft.line(line_of(url))
        group = None if package.get("category", "main") == "main" else str(package["category"])
        if "pypi" not in package and package.get("manager") != "pip":
            found = conda_requirement(url, at)
        elif (found := pip_requirement(str(url), at, draft.folder)) and found.versions:
            found = replace(found, text=found.name + found.versions, specifier=found.versions, url=None)
        if found:
            draft.add(found, group)
