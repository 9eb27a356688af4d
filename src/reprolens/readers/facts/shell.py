"""Shell commands, wherever they stand: scripts, notebooks, recipes, Makefiles and documents."""

from msgspec import Struct

from reprolens.results.location import Location

UNKNOWN = "\0"
"""Stands in a word or path for a part whose value cannot be known without running the code."""


class Command(Struct, frozen=True):
    """One simple command, unquoted, without leading `sudo`, `time` or variable assignments."""

    words: tuple[str, ...]
    at: Location
    writes: tuple[str, ...] = ()
    """Targets of its output redirections."""

    @property
    def program(self) -> str:
        return self.words[0].rpartition("/")[2]
