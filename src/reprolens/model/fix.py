"""The report of `fix`."""

from typing import Literal

from msgspec import Struct

from reprolens.model.blockers import Blocker
from reprolens.model.outcome import Outcome
from reprolens.model.repair import Repair, Request
from reprolens.model.report import Tool
from reprolens.model.subject import Subject


class State(Struct, frozen=True):
    """An artifact before or after its repair. `outcome` is null where it was not run."""

    blockers: tuple[Blocker, ...]
    readiness: float
    outcome: Outcome | None


class FixReport(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    tool: Tool = Tool()
    subject: Subject
    before: State
    after: State
    repairs: tuple[Repair, ...]
    left: tuple[Request, ...]
    files: tuple[str, ...]
    """Those that the repairs change or add."""
    diff: str
    """The changes for reading: decoded, and with secrets hidden."""
    attempts: int
    """How often a repaired copy was run."""
    notes: tuple[str, ...] = ()
