"""Pipenv's Pipfile and Pipfile.lock."""

from typing import Any

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.pypi.formats.tables import add_table
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import IndexOption, Manifest
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, load_json, load_toml

FORMAT = "pipfile"


def find(files: ProjectFiles) -> list[str]:
    return files.named("pipfile", "pipfile.lock")


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    if not draft.text.strip():
        return None
    if path.lower().endswith(".lock"):
        lock = as_dict(load_json(draft.text))
        _read_settings(draft, as_dict(lock, "_meta"))
        add_table(draft, as_dict(lock, "default"))
        add_table(draft, as_dict(lock, "develop"), "dev")
        return draft.finish("pipfile.lock", locked=bool(draft.requirements))
    document = load_toml(draft.text)
    _read_settings(draft, document)
    add_table(draft, as_dict(document, "packages"))
    add_table(draft, as_dict(document, "dev-packages"), "dev")
    return draft.finish(FORMAT)


def _read_settings(draft: Draft, settings: dict[str, Any]) -> None:
    requires = as_dict(settings, "requires")
    if key := next((key for key in ("python_full_version", "python_version") if key in requires), None):
        draft.runtimes += runtime("python", str(requires[key]), draft.locate(key))
    for source in map(as_dict, as_list(settings.get("source") or settings.get("sources"))):
        if source.get("name") != "pypi" and isinstance(url := source.get("url"), str):
            draft.index_options.append(
                IndexOption("--index", url, draft.locate(url), str(source.get("name")))
            )
