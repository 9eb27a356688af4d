"""What to run, what it reads, and what it needs."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Location
from reprolens.model.results import Exhibit


class Step(Struct, frozen=True):
    """A script, notebook or workflow to run."""

    path: str
    kind: Literal["entry_point", "notebook", "script"]
    language: str
    reason: str
    command: tuple[str, ...] = ()
    """For an entry point: the command that starts it, from the artifact's root."""
    after: tuple[str, ...] = ()
    """The steps that make files which it reads."""
    folder: str = ""
    """The working folder in which most of its paths lead somewhere."""


class Input(Struct, frozen=True):
    """A file or address that the code reads."""

    path: str
    status: Literal["shipped", "downloaded", "generated", "missing", "restricted"]
    read_at: Location
    origin: str | None = None
    """The file that makes it, the address that it comes from, or how to get access to it."""


class Need(Struct, frozen=True):
    """Something that the plan cannot do without. It is no fault of the artifact's."""

    kind: Literal["gpu", "data", "network", "time", "memory", "software", "privilege"]
    message: str
    path: str | None = None
    line: int | None = None
    cell: int | None = None


class Inventory(Struct, frozen=True):
    """What to run, in order, and where each input comes from."""

    steps: tuple[Step, ...] = ()
    inputs: tuple[Input, ...] = ()
    needs: tuple[Need, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()
