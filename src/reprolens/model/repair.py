"""Repairs, and what they did for a run."""

from typing import Literal

from msgspec import Struct

from reprolens.model.outcome import Outcome

RepairKind = Literal[
    "add-package",
    "correct-requirement",
    "remove-requirement",
    "relax-pin",
    "pin-versions",
    "declare-python",
    "correct-path",
    "create-folder",
    "reach-module",
]
Proof = Literal["proved", "not-proved", "not-verified"]


class Repair(Struct, frozen=True, kw_only=True):
    """One change. It is `proved` where runs show that it is needed and works. With none, `not-verified`."""

    kind: RepairKind
    subject: str
    message: str
    path: str
    cell: int | None = None
    line: int | None = None
    proof: Proof = "not-verified"
    doubt: str = ""
    """Why it is not proved."""
    confirm: bool = False
    """It was inferred from the package index, and the author should confirm it."""


class Request(Struct, frozen=True, kw_only=True):
    """Something that only the author can supply or decide."""

    subject: str
    message: str
    path: str | None = None
    cell: int | None = None
    line: int | None = None


class Repaired(Struct, frozen=True, kw_only=True):
    """The run of a repaired copy. It stands beside the outcome as declared, and changes no score."""

    outcome: Outcome | None
    """Null where nothing was repaired."""
    repairs: tuple[Repair, ...] = ()
    left: tuple[Request, ...] = ()
    diff: str = ""
    """The changes for reading: decoded, and with secrets hidden."""
    attempts: int = 0
    notes: tuple[str, ...] = ()
