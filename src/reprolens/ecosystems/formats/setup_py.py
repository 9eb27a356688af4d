"""setup.py, read without running it."""

import re

from reprolens.ecosystems.draft import Draft
from reprolens.facts.environment import Manifest
from reprolens.readers.project_files import ProjectFiles

FORMAT = "setup.py"


def find(files: ProjectFiles) -> list[str]:
    return [path for path in files.named("setup.py") if "{{" not in path]


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    if not re.search(r"setuptools|distutils|skbuild|cx_Freeze", draft.text):
        return None
    from reprolens.ecosystems.setup_manifest import read_setup

    return read_setup(draft)
