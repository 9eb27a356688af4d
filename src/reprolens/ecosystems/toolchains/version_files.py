"""Files that only choose an interpreter: runtime.txt, .python-version, .tool-versions, mise.toml."""

import re
from contextlib import suppress
from datetime import date

from reprolens.ecosystems.draft import Draft
from reprolens.ecosystems.versions import runtime
from reprolens.facts.environment import Manifest, RuntimeName
from reprolens.readers.paths import name_of
from reprolens.readers.project_files import ProjectFiles
lazy from reprolens.ecosystems.pypi.formats.pip_lines import logical_lines

FORMAT = "version-file"
_LANGUAGES: dict[str, RuntimeName] = {name: name for name in ("python", "r", "julia", "rust", "cmake")}
_FOR_ONE = {".python-version": "python", ".r-version": "r", ".rversion": "r", ".julia-version": "julia"}
_VERSION = r"(?:c?python|pypy)?[-@]?(\d{1,2}(?:\.\d+){1,2})(?!\d)"


def find(files: ProjectFiles) -> list[str]:
    return files.named("runtime.txt", ".tool-versions", "mise.toml", ".mise.toml", *_FOR_ONE)


def read(files: ProjectFiles, path: str) -> Manifest | None:
    draft = Draft(files, path)
    implied = _FOR_ONE.get(name_of(path).lower(), "")
    for number, line in logical_lines(draft.text):
        if found := re.match(
            r"(python|r|julia|rust|cmake)[-\s=\"'\[]*" + _VERSION, f"{implied} {line}".strip().lower()
        ):
            draft.runtimes += runtime(_LANGUAGES[found[1]], found[2], draft.line(number))
    # Binder's `r-4.2.1-2025-04-11` also names the day of CRAN's packages.
    day = None
    if dated := re.match(r"r-(?:[\d.]+-)?(\d{4}-\d\d-\d\d)", draft.text):
        with suppress(ValueError):
            day = date.fromisoformat(dated[1])
    return draft.finish(FORMAT, as_of=day) if draft.runtimes or day else None
