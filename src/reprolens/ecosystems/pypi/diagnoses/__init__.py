"""Why pip would refuse a dependency file."""

from reprolens.ecosystems.pypi.diagnoses import conflicts, interpreter, names, packaging, refusals, sources

DIAGNOSES = (refusals.find, names.find, sources.find, conflicts.find, interpreter.find, packaging.find)
