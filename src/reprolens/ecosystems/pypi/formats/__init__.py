"""One module for each format in which Python's dependencies are declared."""

from reprolens.ecosystems.pypi.formats import locks, pipfile, pyproject, requirements, setup_cfg, setup_py

FORMATS = (pipfile, pyproject, locks, requirements, setup_cfg, setup_py)
