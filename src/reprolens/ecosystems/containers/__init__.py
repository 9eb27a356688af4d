"""Container recipes."""

from reprolens.ecosystems.containers import apptainer, compose, devcontainer, dockerfile
lazy from reprolens.ecosystems.containers.building import install
lazy from reprolens.ecosystems.containers.commands import COMMANDS

FORMATS = (apptainer, compose, devcontainer, dockerfile)
DIAGNOSES = ()

__all__ = ["COMMANDS", "DIAGNOSES", "FORMATS", "install"]
