"""What is found by following a workflow's target through its rules."""

from msgspec import Struct

from reprolens.facts.plan import Absence
from reprolens.facts.shell import Command

MAX_JOBS = 2000
"""Targets that are followed for one command."""
MAX_COMMANDS = 3000
MAX_DEPTH = 100


class Expansion(Struct):
    commands: list[tuple[Command, str]] = []
    """In the order of running, each with its working folder."""
    makes: list[str] = []
    absences: list[Absence] = []
    is_cut: bool = False
    """A limit was reached, so there may be more."""

    def has_room(self) -> bool:
        """For more commands."""
        self.is_cut |= len(self.commands) >= MAX_COMMANDS
        return len(self.commands) < MAX_COMMANDS
