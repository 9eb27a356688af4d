"""R packages, from CRAN and Bioconductor."""

from reprolens.ecosystems.cran import description, install_script, locks
lazy from reprolens.ecosystems.cran.building import install
lazy from reprolens.ecosystems.cran.commands import COMMANDS
lazy from reprolens.ecosystems.cran.diagnoses import DIAGNOSES

FORMATS = (description, install_script, locks)

__all__ = ["COMMANDS", "DIAGNOSES", "FORMATS", "install"]
