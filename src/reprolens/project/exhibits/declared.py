"""What an author says of the results: [results] in reprolens.toml, and a CODECHECK manifest."""

from fnmatch import fnmatchcase
from posixpath import normpath
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.model.location import Unread
from reprolens.readers.project_files import as_text
from reprolens.sources.listing import Listing
lazy from reprolens.readers.structured import as_dict, as_list, load_toml, load_yaml

_MAX_BYTES = 2**20
_Allowance = Annotated[float, Meta(ge=0, le=1e300)]


class NamedOutput(Struct, frozen=True, forbid_unknown_fields=True):
    path: str
    """It may hold * and ?."""
    expected: str | None = None
    """The shipped file to compare it with, where that has another path."""
    label: str = ""
    relative_tolerance: _Allowance | None = None
    absolute_tolerance: _Allowance | None = None

    def matches(self, path: str) -> bool:
        return path == self.path or fnmatchcase(path, self.path)


class Declared(Struct, frozen=True, forbid_unknown_fields=True):
    output: Annotated[tuple[NamedOutput, ...], Meta(max_length=1000)] = ()
    ignore: Annotated[tuple[str, ...], Meta(max_length=1000)] = ()
    paper: str | None = None
    claims: bool = True
    relative_tolerance: _Allowance = 0.0
    absolute_tolerance: _Allowance = 0.0

    def ignores(self, path: str) -> bool:
        return any(fnmatchcase(path, name) or path.startswith(f"{name.rstrip('/')}/") for name in self.ignore)


def read_declared(listing: Listing) -> tuple[Declared, list[Unread]]:
    """A file with a fault declares nothing, and comes back with the reason."""
    declared, faults = Declared(), []
    manifest: list[NamedOutput] = []
    for name in ("pyproject.toml", "reprolens.toml", "codecheck.yml", "codecheck.yaml"):
        try:
            text = as_text(listing.read(name, _MAX_BYTES)) if listing.size(name) else ""
            if name.startswith("codecheck"):
                manifest += _manifest(text) if text else []
            elif "results" in text and "reprolens" in name + text:
                document = load_toml(text)
                settings = as_dict(document, "tool", "reprolens") or (document if "reprolens" in name else {})
                declared = (
                    msgspec.convert(settings["results"], Declared) if "results" in settings else declared
                )
        except (UnreadableError, msgspec.ValidationError) as error:
            faults.append(Unread(name, f"what it says of the results is ignored: {error}"))
    named = (
        replace(item, path=normpath(item.path.replace("\\", "/"))) for item in (*declared.output, *manifest)
    )
    return replace(declared, output=tuple(named)), faults


def _manifest(text: str) -> list[NamedOutput]:
    entries = map(as_dict, as_list(as_dict(load_yaml(text)).get("manifest"))[:1000])
    return [
        NamedOutput(str(entry["file"]), label=str(entry.get("comment") or ""))
        for entry in entries
        if isinstance(entry.get("file"), str)
    ]
