"""All that the readers found in one artifact."""

from msgspec import Struct

from reprolens.readers.facts.code import Script
from reprolens.readers.facts.environment import Environment
from reprolens.readers.facts.project import Project
from reprolens.readers.imports import ImportIndex
from reprolens.readers.waivers import Waiver
from reprolens.results.location import Unread
from reprolens.sources.listing import Listing


class Facts(Struct, frozen=True):
    listing: Listing
    own: tuple[str, ...]
    """The project's files: no vendored code, bundled environments or checkpoints."""
    scripts: tuple[Script, ...]
    environment: Environment
    imports: ImportIndex
    project: Project
    unread: tuple[Unread, ...]
    digests: dict[str, str]
    waivers: tuple[Waiver, ...]
