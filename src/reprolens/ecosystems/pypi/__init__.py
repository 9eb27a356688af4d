"""Python packages, as pip, uv, Poetry and Pipenv declare and install them."""

lazy from reprolens.ecosystems.pypi.building.environment import install
lazy from reprolens.ecosystems.pypi.commands import COMMANDS
lazy from reprolens.ecosystems.pypi.diagnoses import DIAGNOSES
lazy from reprolens.ecosystems.pypi.formats import FORMATS

__all__ = ["COMMANDS", "DIAGNOSES", "FORMATS", "install"]
