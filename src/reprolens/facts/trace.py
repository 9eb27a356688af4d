"""What following one step of the plan meets, with the step's own arguments, variables and folder."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from reprolens.facts.code import Access, Fault, FaultKind, Import, Usage
from reprolens.facts.shell import Command
from reprolens.model.location import Location, Unread


class Resource(Struct, frozen=True):
    """A use of a GPU or of the network."""

    kind: Literal["gpu", "network"]
    subject: str
    """The call, program or address."""
    at: Location
    certain: bool = True
    """False under a condition that may not hold, or where its failure is handled."""


type Event = Access | Import | Fault | Command | Resource | Usage


class Trace(Struct, frozen=True):
    step: int
    """Its index in the plan."""
    folder: str
    """Where the step starts, from the artifact's root. START in a path stands for it."""
    events: tuple[Event, ...]
    """In the order of running, through every script and module that the step starts.

    Each change of the working folder is an Access, including the return when a child process ends.
    """
    files: tuple[str, ...] = ()
    """The artifact's code files that it enters, in order."""
    left: tuple[Unread, ...] = ()
    """What was not followed because of a limit."""


def faults_of(traces: Iterable[Trace], *kinds: FaultKind) -> list[Fault]:
    """Each once, though several steps may meet it."""
    events = (event for trace in traces for event in trace.events)
    return list(dict.fromkeys(event for event in events if type(event) is Fault and event.kind in kinds))
