"""Apptainer and Singularity definition files."""

import re

from reprolens.ecosystems.containers.images import recipe
from reprolens.facts.environment import Container
from reprolens.facts.shell import Command
from reprolens.languages.shell import parse_commands
from reprolens.model.location import Location
from reprolens.readers.project_files import ProjectFiles


def find(files: ProjectFiles) -> list[str]:
    named = files.named_with("singularity", "apptainer")
    pattern = r"(?i)(?:^|/)(?:singularity|apptainer)(?!.*\.(?:md|rst|sif|simg|img|png|pdf)$)[^/]*$"
    candidates = files.with_suffix(".def", ".singularity", ".recipe")
    candidates += (path for path in named if re.search(pattern, path))
    return [path for path in candidates if files.listing.size(path) < 2**18]


def read(files: ProjectFiles, path: str) -> Container | None:
    if b"bootstrap" not in files.head(path, 2**18).lower():
        return None
    text = files.text(path)
    base = re.search(r"(?im)^[ \t]*(?:from|osversion):[ \t]*(\S+)", text)
    if not base or not re.search(r"(?im)^[ \t]*bootstrap:", text):
        return None
    commands: list[Command] = []
    line = 1
    for section in re.split(r"(?m)^(?=[ \t]*%\w)", text):
        header, _, body = section.partition("\n")
        if header.lstrip().startswith(("%post", "%appinstall")):
            commands += parse_commands(body, Location(path, None, line + 1))
        line += section.count("\n")
    return recipe("apptainer", base[1], Location(path, None, text.count("\n", 0, base.start()) + 1), commands)
