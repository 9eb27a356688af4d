"""Julia packages."""

from reprolens.ecosystems.ecosystem import by_name, from_file
from reprolens.ecosystems.julia import project_toml
lazy from reprolens.ecosystems.julia.building import install as install

FORMATS = (project_toml,)
COMMANDS = {"pkg.add": by_name("julia"), "pkg.instantiate": from_file("julia", "Project.toml")}
DIAGNOSES = ()
