"""What an artifact says about its interpreter outside its dependency files."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.versions import release, runtime
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Runtime

_BETWEEN = r"\W{0,3}(?:(?i:version|ver|v|environment|interpreter|release)s?\W{0,3})?(?:of )?(?:[>=≥]=? ?)?"
_END = r"(?![\d.]*\.t(?:ar|gz)|\d)"
_STATED: dict[Literal["python", "r", "julia"], str] = {
    "python": rf"(?<![A-Za-z])(?i:c?python)(?:3 )?{_BETWEEN}([23]\.\d{{1,2}}(?:\.\d+)?){_END}",
    "r": rf"(?<![\w.-])R{_BETWEEN}([34]\.\d(?:\.\d+)?)(?!\d)",
    "julia": rf"(?i:julia){_BETWEEN}([01]\.\d{{1,2}}(?:\.\d+)?)(?!\d)",
}
_OR_LATER = r"\+|\W{0,2}(?:or|and) (?:later|newer|higher|above|greater|up)"


def script_runtimes(facts: Facts) -> tuple[Runtime, ...]:
    """The versions that scripts and tasks ask an installer for, as `conda create python=3.9` does."""
    installs = [i for found in facts.imports.installs.values() for i in found if i.at.cell is None]
    installs += read_installs(command for task in facts.project.tasks for command in task.commands)
    return tuple(found for install in installs for found in install.runtimes)


def readme_runtimes(facts: Facts) -> Iterator[Runtime]:
    """The versions that the README states, in prose, commands or badges."""
    for block in facts.project.readme.blocks:
        badges = (link.target.replace("%20", " ") for link in block.links if "/badge/" in link.target)
        text = " ".join([block.text, *badges])
        lower = text.lower()
        for language, pattern in _STATED.items():
            if ("R" in text if language == "r" else language in lower) and (
                found := re.search(pattern, text)
            ):
                open_ended = ">" in found[0] or "≥" in found[0] or re.match(_OR_LATER, text[found.end() :])
                yield from runtime(language, ">=" * bool(open_ended) + found[1], block.at)


def recorded_versions(facts: Facts, language: str = "python") -> list[str]:
    """The release series, such as '3.8', that notebooks were last run with: the most frequent first."""
    recorded = (
        release(script.notebook.language_version or "")[:2]
        for script in facts.scripts
        if script.notebook and script.language == language
    )
    counts = Counter(".".join(map(str, numbers)) for numbers in recorded if len(numbers) == 2)
    return [version for version, _ in counts.most_common()]
