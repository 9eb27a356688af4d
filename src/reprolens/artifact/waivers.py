"""The findings that an author has waived, from reprolens.toml or `[tool.reprolens]` in pyproject.toml."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from reprolens.errors import UnreadableError
from reprolens.facts.waiver import Waiver
from reprolens.readers.project_files import ProjectFiles
lazy from reprolens.readers.structured import as_dict, load_toml

MAX_WAIVERS = 1_000


class _Settings(Struct, forbid_unknown_fields=True):
    waive: Annotated[list[Waiver], Meta(max_length=MAX_WAIVERS)] = []
    results: dict[str, Any] = {}
    """Read where results are compared."""


def read_waivers(files: ProjectFiles) -> tuple[Waiver, ...]:
    """A bad configuration waives nothing, and is listed as unread with the field at fault."""
    paths = [path for path in files.named("reprolens.toml", "pyproject.toml") if "/" not in path]
    found = [files.attempt(path, lambda path: _read(files, path)) for path in paths]
    return tuple(waiver for waivers in found for waiver in waivers or ())


def _read(files: ProjectFiles, path: str) -> list[Waiver]:
    text = files.text(path)
    is_shared = path.lower() == "pyproject.toml"
    if is_shared and "reprolens" not in text:
        return []
    document = load_toml(text)
    settings = as_dict(document.get("tool")).get("reprolens", {} if is_shared else document)
    try:
        return msgspec.convert(settings, _Settings).waive
    except msgspec.ValidationError as error:
        raise UnreadableError(f"its reprolens settings are ignored: {error}") from error
