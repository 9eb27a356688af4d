"""Shell commands: parsing them, and what they run, fetch and do to files."""

from reprolens.readers.shell.downloads import download_of
from reprolens.readers.shell.effects import accesses_of, literals_of
from reprolens.readers.shell.parsing import parse_commands
from reprolens.readers.shell.programs import module_run_by, script_run_by, unwrap

__all__ = [
    "accesses_of",
    "download_of",
    "literals_of",
    "module_run_by",
    "parse_commands",
    "script_run_by",
    "unwrap",
]
