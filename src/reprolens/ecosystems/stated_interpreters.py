"""What an artifact says about its interpreter outside its dependency files."""

from collections import Counter
from collections.abc import Iterable

from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.versions import overlap, release
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Runtime


def script_runtimes(facts: Facts) -> tuple[Runtime, ...]:
    """The versions that scripts and tasks ask an installer for, as `conda create python=3.9` does."""
    installs = [i for found in facts.imports.installs.values() for i in found if i.at.cell is None]
    installs += read_installs(command for task in facts.project.tasks for command in task.commands)
    return tuple(found for install in installs for found in install.runtimes)


def recorded_versions(facts: Facts, language: str = "python") -> list[str]:
    """The release series, such as '3.8', that notebooks were last run with: the most frequent first."""
    recorded = (
        release(script.notebook.language_version or "")[:2]
        for script in facts.scripts
        if script.notebook and script.language == language
    )
    counts = Counter(".".join(map(str, numbers)) for numbers in recorded if len(numbers) == 2)
    return [version for version, _ in counts.most_common()]


def with_stated(declared: Iterable[Runtime], stated: Iterable[Runtime]) -> list[Runtime]:
    """The declared versions, and for each language the first that a README states and they allow."""
    found = list(declared)
    chosen: dict[str, Runtime] = {}
    for item in stated:
        if all(
            overlap(item.specifier, other.specifier) for other in found if other.language == item.language
        ):
            chosen.setdefault(item.language, item)
    return [*found, *chosen.values()]
