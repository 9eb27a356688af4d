"""Adds R packages to a DESCRIPTION or an install script."""

import re
from collections.abc import Sequence

from reprolens.knowledge.package_tables import listed_under


def add_to_description(text: str, packages: Sequence[str]) -> str:
    if not (field := re.search(r"(?m)^Imports:(.*(?:\n[ \t].*)*)", text)):
        return f"{text.rstrip()}\nImports:\n    ".lstrip() + ",\n    ".join(packages)
    listed = field[1].rstrip().rstrip(",")
    indent = re.search(r"\n[ \t]+", field[1])
    added = ",".join((indent[0] if indent else " ") + name for name in packages)
    return text[: field.start(1)] + listed + "," * bool(listed.strip()) + added + text[field.end(1) :]


def add_to_install_script(text: str, packages: Sequence[str]) -> str:
    bioconductor = [name for name in packages if listed_under("bioconductor", name)]
    cran = [name for name in packages if name not in bioconductor]
    cran += ["BiocManager"] * bool(bioconductor and "BiocManager" not in (*cran, *re.findall(r"\w+", text)))
    lines = [f'install.packages("{name}")' for name in cran]
    lines += [f'BiocManager::install("{name}")' for name in bioconductor]
    return "\n".join([*text.splitlines(), *lines])
