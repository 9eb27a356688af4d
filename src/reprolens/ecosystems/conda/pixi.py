"""pixi.toml, and the same tables in pyproject.toml."""

from typing import Any

from reprolens.ecosystems.draft import Draft
from reprolens.facts.environment import Manifest
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import as_dict, as_list, as_strings, load_toml
lazy from reprolens.ecosystems.pypi.formats.tables import add_table

FORMAT = "pixi"


def find(files: ProjectFiles) -> list[str]:
    return files.named("pixi.toml")


def read(files: ProjectFiles, path: str) -> Manifest:
    draft = Draft(files, path)
    channels = read_pixi_tables(draft, load_toml(draft.text))
    return draft.finish(FORMAT, channels=channels, manager="pixi")


def read_pixi_tables(draft: Draft, pixi: dict[str, Any]) -> tuple[str, ...]:
    """Add the dependencies of every feature, and give the channels."""
    _read_feature(draft, pixi, None)
    default = as_dict(pixi, "environments").get("default")
    default = as_strings(as_dict(default).get("features") or default)
    for name in as_dict(pixi, "feature"):
        _read_feature(draft, as_dict(pixi, "feature", name), None if name in default else name)
    channels = as_list((as_dict(pixi, "workspace") or as_dict(pixi, "project")).get("channels"))
    return tuple(as_strings([as_dict(entry).get("channel", entry) for entry in channels]))


def _read_feature(draft: Draft, feature: dict[str, Any], group: str | None) -> None:
    for name, entry in as_dict(feature, "dependencies").items():
        fields = {"version": entry} if isinstance(entry, str) else as_dict(entry)
        channel = f"{fields['channel']}::" if "channel" in fields else ""
        spec = f"{channel}{name} {fields.get('version', '*')} {fields.get('build', '')}"
        draft.add_conda(spec, draft.locate_key(name), group)
    add_table(draft, as_dict(feature, "pypi-dependencies"), group)
    for platform, target in as_dict(feature, "target").items():
        _read_feature(
            draft, as_dict(target), group if platform in ("linux-64", "linux", "unix") else platform
        )
