"""install.R and its kin: R scripts whose job is to install packages."""

import re

from reprolens.ecosystems.draft import Draft
from reprolens.facts.environment import Manifest
from reprolens.readers.project_files import ProjectFiles
lazy from reprolens.ecosystems.install_commands import read_installs
lazy from reprolens.languages.snippets import read_source

FORMAT = "install.R"
_NAME = (
    r"(?i)(?:^|/)[\d_]*(?:install(?:[-_.]?r?[-_.]?(?:packages|pkgs|dep\w+))?|requirements|dependencies)\.r$"
)


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.with_suffix(".r") if re.search(_NAME, path)]


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    script = read_source(path, "r", draft.text)
    for install in read_installs(script.commands if script else ()):
        draft.requirements += install.packages
    return draft.finish(FORMAT) if draft.requirements else None
