"""Which versions of Python and of packages the artifact's declarations allow."""

from collections.abc import Iterable

from reprolens.ecosystems.stated_interpreters import with_stated
from reprolens.ecosystems.versions import overlap, release
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.shared import shared


def allows_from(specifier: str, version: str) -> bool:
    """Whether it allows this version or any later one."""
    return overlap(specifier, ">=" + version)


def all_allow_from(specifiers: Iterable[str], version: str) -> bool:
    return all(allows_from(specifier, version) for specifier in specifiers)


@shared
def _python_specifiers(facts: Facts) -> list[str]:
    declared = with_stated(facts.environment.runtimes, facts.environment.documented_runtimes)
    return [found.specifier for found in declared if found.language == "python"]


def may_get_python(facts: Facts, version: str) -> bool:
    """Whether the newest Python that every declaration allows is this one or later."""
    return all_allow_from(_python_specifiers(facts), version)


def must_get_python_before(facts: Facts, version: str) -> bool:
    specifiers = _python_specifiers(facts)
    return bool(specifiers) and not any(allows_from(specifier, version) for specifier in specifiers)


def saved_before(script: Script, version: str) -> bool:
    """Whether a notebook records that it last ran on an older Python."""
    notebook = script.notebook
    if notebook is None:
        return False
    recorded = notebook.language_version or ("2" if notebook.kernel == "python2" else "")
    return recorded[:1].isdigit() and release(recorded) < release(version)
