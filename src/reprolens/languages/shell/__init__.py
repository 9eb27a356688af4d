"""Shell commands: parsing them, and what they run, fetch and do to files."""

from collections.abc import Mapping

from reprolens.facts.shell import Command
from reprolens.languages.shell.downloads import download_of
from reprolens.languages.shell.effects import accesses_of, literals_of
from reprolens.languages.shell.programs import module_run_by, script_run_by, unwrap
from reprolens.model.location import Location

__all__ = [
    "accesses_of",
    "download_of",
    "literals_of",
    "module_run_by",
    "parse_commands",
    "script_run_by",
    "unwrap",
]


def parse_commands(
    text: str, at: Location, variables: Mapping[str, str] | None = None
) -> tuple[Command, ...]:
    """The commands of a snippet whose first line is at `at`. What is not shell is passed over."""
    from reprolens.languages.shell.parsing import Walk

    walk = Walk(variables)
    walk.read_snippet(text, at)
    return tuple(walk.commands)
