"""Ado-files that are shipped as Stata installs them, each in a folder named for its first letter."""

from msgspec.structs import replace

from reprolens.ecosystems.specs import versioned
from reprolens.facts.environment import Manifest
from reprolens.model.location import Location
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles


def _installed(files: ProjectFiles) -> list[str]:
    paths = files.with_suffix(".ado")
    return [
        path for path in paths if f"/{path}".lower().endswith(f"/{name_of(path)[0]}/{name_of(path)}".lower())
    ]


def find(files: ProjectFiles) -> list[str]:
    """One file stands for them all."""
    return _installed(files)[:1]


def read(files: ProjectFiles, path: str) -> Manifest:
    commands = (
        versioned(name_of(file)[:-4].lower(), "stata", "", Location(file)) for file in _installed(files)
    )
    shipped = tuple(replace(item, pin="exact") for item in commands)
    return Manifest(path=path, format="ado", requirements=shipped, locked=True)
