"""What will stop a run, what to run, and what it needs."""

from typing import Literal

from msgspec import Struct

from reprolens.results.location import Location

FailureMode = Literal["install_dep", "missing_module", "missing_data", "code_error"]
Confidence = Literal["high", "medium", "low"]


class Blocker(Struct, frozen=True, kw_only=True):
    """One cause of failure, at the first place where it bites."""

    rule: str
    mode: FailureMode
    subject: str
    """The module, file, name or requirement at fault."""
    path: str
    cell: int | None
    line: int | None
    confidence: Confidence
    message: str
    fix: str
    kind: str = ""
    """The diagnosis within the rule, such as 'other-case' for a missing input."""
    excerpt: str = ""
    replacement: str | None = None
    """What should stand in the place of `subject`, where that is certain."""
    repeats: tuple[Location, ...] = ()
    waived: str | None = None
    """The author's reason for waiving it."""

    @property
    def likely(self) -> bool:
        """Of high or medium confidence, and not waived. These are the ones that are counted."""
        return self.waived is None and self.confidence != "low"


class Forecast(Struct, frozen=True):
    """`risk` runs from 0 to 1. It is an ordering, not a probability."""

    risk: float
    mode: FailureMode | Literal["success"]
    because: tuple[int, ...] = ()
    """Indexes into the report's blockers, weightiest first."""
    version: str = ""
    assumes: str = ""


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
    status: Literal["shipped", "downloaded", "generated", "missing"]
    read_at: Location
    origin: str | None = None
    """The file that makes it, or the address that it comes from."""


class Inventory(Struct, frozen=True):
    """What to run, in order, and where each input comes from."""

    steps: tuple[Step, ...] = ()
    inputs: tuple[Input, ...] = ()
