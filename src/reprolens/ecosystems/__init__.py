"""Reads dependency files and container recipes.

Each module of `formats` reads one format. It has `find(files)`, the paths that may be of that format, and
`read(files, path)`, which gives a Manifest, a Container, or None where the file is something else.
"""

import os
from functools import cache, partial
from importlib import import_module
from types import ModuleType

from msgspec.structs import replace

from reprolens.ecosystems import formats
from reprolens.ecosystems.roles import role_by_content, role_of
from reprolens.facts.environment import Container, Environment, Manifest, Problem
from reprolens.model.location import Location, Unread
from reprolens.readers.paths import shallow_first
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import MalformedError


def read_environment(files: ProjectFiles) -> Environment:
    """Manifests and containers come nearest the root first."""
    found: dict[str, Manifest | Container] = {}
    unread: dict[str, bool] = {}
    for reader in _formats():
        for path in reader.find(files):
            if path in found:
                continue
            if fact := files.attempt(path, partial(_read, reader, files)):
                role = role_of(path)
                if role == "project" and isinstance(fact, Manifest):
                    role = role_by_content(fact)
                found[path] = replace(fact, role=role)
            if path in files.unread:
                unread[path] = hasattr(reader, "RECIPE")
    facts = [found[path] for path in sorted(found, key=shallow_first)]
    return Environment(
        tuple(fact for fact in facts if isinstance(fact, Manifest)),
        tuple(fact for fact in facts if isinstance(fact, Container)),
        tuple(dict.fromkeys(runtime for fact in facts if fact.role != "docs" for runtime in fact.runtimes)),
        tuple(sorted(path for path, recipe in unread.items() if not recipe)),
        tuple(sorted(path for path, recipe in unread.items() if recipe)),
    )


def _read(reader: ModuleType, files: ProjectFiles, path: str) -> Manifest | Container | None:
    try:
        fact: Manifest | Container | None = reader.read(files, path)
    except MalformedError as error:
        if hasattr(reader, "RECIPE"):
            raise
        files.unread[path] = Unread(path, str(error))
        problem = Problem("unparsable-file", path, Location(path, None, error.line), error.language)
        return Manifest(path=path, format=reader.FORMAT, problems=(problem,), complete=False)
    return fact


@cache
def _formats() -> list[ModuleType]:
    modules = sorted(name[:-3] for name in os.listdir(formats.__path__[0]) if name.endswith(".py"))
    return [import_module(f"{formats.__name__}.{name}") for name in modules if name != "__init__"]
