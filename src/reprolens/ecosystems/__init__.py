"""How artifacts declare their software, and how it is installed. `ecosystem.py` has the interface."""

from functools import partial

from msgspec.structs import replace

from reprolens.ecosystems import conda, containers, cran, julia, pypi, stata, toolchains
from reprolens.ecosystems.ecosystem import Ecosystem, Format
from reprolens.ecosystems.roles import role_by_content, role_of
from reprolens.facts.environment import Container, Environment, Manifest, Problem
from reprolens.model.location import Location, Unread
from reprolens.readers.paths import shallow_first
from reprolens.readers.project_files import ProjectFiles
from reprolens.readers.structured import MalformedError
lazy from reprolens.ecosystems.documented import with_documents as with_documents

# In the order of building: a later one may use what an earlier one has installed.
ECOSYSTEMS: tuple[Ecosystem, ...] = (containers, conda, cran, toolchains, pypi, julia, stata)


def read_environment(files: ProjectFiles) -> Environment:
    """Manifests and containers come nearest the root first."""
    found: dict[str, Manifest | Container] = {}
    unread: dict[str, bool] = {}
    for reader in (reader for ecosystem in ECOSYSTEMS for reader in ecosystem.FORMATS):
        for path in reader.find(files):
            if path in found:
                continue
            if fact := files.attempt(path, partial(_read, reader, files)):
                role = role_of(path)
                if role == "project" and isinstance(fact, Manifest):
                    role = role_by_content(fact)
                found[path] = replace(fact, role=role)
            if path in files.unread:
                unread[path] = reader in containers.FORMATS
    facts = [found[path] for path in sorted(found, key=shallow_first)]
    return Environment(
        tuple(fact for fact in facts if isinstance(fact, Manifest)),
        tuple(fact for fact in facts if isinstance(fact, Container)),
        tuple(dict.fromkeys(runtime for fact in facts if fact.role != "docs" for runtime in fact.runtimes)),
        tuple(sorted(path for path, recipe in unread.items() if not recipe)),
        tuple(sorted(path for path, recipe in unread.items() if recipe)),
    )


def _read(reader: Format, files: ProjectFiles, path: str) -> Manifest | Container | None:
    try:
        return reader.read(files, path)
    except MalformedError as error:
        if not hasattr(reader, "FORMAT"):
            raise
        files.unread[path] = Unread(path, str(error))
        problem = Problem("unparsable-file", path, Location(path, None, error.line), error.language)
        return Manifest(path=path, format=reader.FORMAT, problems=(problem,), complete=False)
