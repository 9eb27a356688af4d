"""What to run, what it reads, and what it needs."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Location
from reprolens.model.results import Exhibit

NeedKind = Literal["gpu", "data", "network", "time", "memory", "software", "privilege"]


class Step(Struct, frozen=True):
    """A script, notebook or workflow to run."""

    path: str
    """The file that it starts. Where there is none, the document that gives the command."""
    kind: Literal["entry_point", "notebook", "script"]
    """An entry point is a documented command, a master script or a workflow."""
    language: str
    reason: str
    command: tuple[str, ...] = ()
    """The program and its arguments. A pipe, redirection or loop is given to `bash -c`."""
    after: tuple[str, ...] = ()
    """The steps that make files which it reads."""
    folder: str = ""
    """The working folder."""
    shell: str = ""
    """The command as it is typed in that folder, with its variables."""
    role: Literal["analysis", "build", "download", "preparation"] = "analysis"
    at: Location | None = None
    """Where it is documented."""
    absent: bool = False
    """The artifact does not hold `path`."""
    lacks: tuple[str, ...] = ()
    """The placeholders that a reader must fill in."""


class Input(Struct, frozen=True):
    """A file or address that the code reads."""

    path: str
    status: Literal["shipped", "downloaded", "generated", "missing", "restricted"]
    read_at: Location
    origin: str | None = None
    """The file that makes it, the address that it comes from, or how to get access to it."""


class Need(Struct, frozen=True):
    """Something that the plan cannot do without. It is no fault of the artifact's."""

    kind: NeedKind
    message: str
    path: str | None = None
    line: int | None = None
    cell: int | None = None


class ReadmeSection(Struct, frozen=True):
    """A heading of the README. The text above every heading has an empty one."""

    heading: str
    at: Location
    words: int
    """From it to the next heading of its level or above."""


class Inventory(Struct, frozen=True):
    """What to run, in order, and where each input comes from."""

    steps: tuple[Step, ...] = ()
    inputs: tuple[Input, ...] = ()
    needs: tuple[Need, ...] = ()
    exhibits: tuple[Exhibit, ...] = ()
    incomplete: tuple[Step, ...] = ()
    """Documented commands with a placeholder. They are not run."""
    left_out: tuple[str, ...] = ()
    """A sentence for each limit that cut the plan short."""
    readme: tuple[ReadmeSection, ...] = ()
    weights: tuple[str, ...] = ()
    """Trained weights: shipped paths, or addresses."""
