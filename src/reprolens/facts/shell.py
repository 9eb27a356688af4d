"""Shell commands, wherever they stand: scripts, notebooks, recipes, Makefiles and documents."""

from msgspec import Struct

from reprolens.model.location import Location

UNKNOWN = "\0"
"""Stands in a word or path for a part whose value cannot be known without running the code."""


class Command(Struct, frozen=True):
    """One simple command, unquoted, without leading `sudo`, `time` or variable assignments.

    A path that is built from the script's own location begins with '//', for the artifact's root.
    """

    words: tuple[str, ...]
    at: Location
    writes: tuple[str, ...] = ()
    """Targets of its output redirections."""
    reads: tuple[str, ...] = ()
    """Sources of its input redirections."""
    piped_to: str | None = None
    """The program that takes its output."""
    guarded: bool = False
    """After an existence check, or with its failure handled."""
    certain: bool = True
    """False under a condition that may not hold, or in a function that may not be called."""

    @property
    def program(self) -> str:
        return self.words[0].rpartition("/")[2]
