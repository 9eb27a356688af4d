"""Dependency files that their installer will refuse."""

from collections.abc import Iterator

from msgspec.structs import replace

from reprolens.checks.blockers.rule import rule
from reprolens.ecosystems import ECOSYSTEMS
from reprolens.ecosystems.subject import Subject, install_lines, subjects
from reprolens.facts.artifact import Facts
from reprolens.facts.finding import Finding
from reprolens.model.blockers import Confidence
from reprolens.readers.literals import redact

# A command may run only on one system, or after steps that we cannot follow.
_SURE_IN_COMMANDS = ("wrong-name", "standard-library", "git-protocol", "left-cran")
_ORDER: tuple[Confidence, ...] = ("low", "medium", "high")


@rule("uninstallable-requirement", "install_dep")
def uninstallable_requirement(facts: Facts) -> Iterator[Finding]:
    """A dependency file that cannot be installed as written.

    One bad line stops the whole installation. This finds files and lines that do not parse, missing `-r`
    targets, paths on the author's disk (`@ file:///...`), `git://` addresses, names that pip does not have
    (conda and system packages, the standard library, retired names such as `sklearn`), versions that exclude
    each other or the project's Python, conda exports bound to one system, a `setup.py` that needs what
    is not there yet, and R packages that have left CRAN. No index is asked, so a misspelt name or a
    withdrawn release is found only by a run.

    Confidence is high only in the project's main dependency files.

    Before:

    ```text
    numpy @ file:///croot/numpy_1700000000/src
    sklearn
    ```

    After:

    ```text
    numpy==1.26.4
    scikit-learn==1.4.2
    ```
    """
    diagnoses = [diagnose for ecosystem in reversed(ECOSYSTEMS) for diagnose in ecosystem.DIAGNOSES]
    reported = set()
    for subject in subjects(facts):
        for diagnose in diagnoses:
            for found in diagnose(subject):
                # An included file is also read on its own.
                if (key := (found.kind, found.subject, found.at)) not in reported:
                    reported.add(key)
                    yield _finished(found, subject)
    for subject in install_lines(facts):
        for found in (found for diagnose in diagnoses for found in diagnose(subject)):
            if found.kind in _SURE_IN_COMMANDS:
                yield _finished(found, subject)


def _finished(found: Finding, subject: Subject) -> Finding:
    return replace(
        found,
        confidence=min(found.confidence, subject.ceiling, key=_ORDER.index),
        subject=redact(found.subject),
        message=redact(_as_sentence(found)),
        fix=redact(found.fix),
        excerpt=redact(found.excerpt),
        replacement=found.replacement if redact(found.excerpt) == found.excerpt else None,
    )


def _as_sentence(found: Finding) -> str:
    """The name of a package, a tool or a file keeps its own spelling."""
    text = found.message
    is_word = text.partition(" ")[0] in ("a", "an", "it", "no", "the", "this", "notebooks")
    return (text[0].upper() + text[1:] if is_word else text) + "."
