"""Interpreters, compilers and other programs."""

from reprolens.ecosystems.ecosystem import CommandReader
from reprolens.ecosystems.toolchains import compiled, version_files
lazy from reprolens.ecosystems.toolchains.building import install as install

FORMATS = (compiled, version_files)
COMMANDS: dict[str, CommandReader] = {}
DIAGNOSES = ()
