"""Serves languages/walk until its languages have moved to the shared evaluator."""

from collections.abc import Sequence

from reprolens.facts.code import Script
from reprolens.languages.snippets import read_source
from reprolens.model.location import Location


def read_shell(path: str, cells: Sequence[tuple[str, Location]]) -> Script:
    return read_source(path, "shell", "\n".join(text for text, _ in cells)) or Script(
        path=path, language="shell"
    )
