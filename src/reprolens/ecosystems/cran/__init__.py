"""R packages, from CRAN and Bioconductor."""

from reprolens.ecosystems.cran import description, install_script, locks
lazy from reprolens.ecosystems.cran.commands import COMMANDS

FORMATS = (description, install_script, locks)
DIAGNOSES = ()

__all__ = ["COMMANDS", "DIAGNOSES", "FORMATS"]
