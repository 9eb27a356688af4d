"""Interpreters, compilers and other programs."""

from reprolens.ecosystems.ecosystem import CommandReader
from reprolens.ecosystems.toolchains import version_files

FORMATS = (version_files,)
COMMANDS: dict[str, CommandReader] = {}
DIAGNOSES = ()
