"""conda packages, as conda, conda-lock and pixi declare and install them."""

from reprolens.ecosystems.conda import environment_yml, locks, pixi
lazy from reprolens.ecosystems.conda.building import install
lazy from reprolens.ecosystems.conda.commands import COMMANDS
lazy from reprolens.ecosystems.conda.diagnoses import DIAGNOSES

FORMATS = (environment_yml, locks, pixi)

__all__ = ["COMMANDS", "DIAGNOSES", "FORMATS", "install"]
