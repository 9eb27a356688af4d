"""Files and lines that the installer cannot read."""

import re
from collections.abc import Iterator

from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.ecosystems.subject import Subject
from reprolens.ecosystems.versions import overlap
from reprolens.facts.environment import Problem
from reprolens.facts.finding import Finding
from reprolens.model.blockers import Confidence

_TEXTS: dict[str, tuple[Confidence, str, str]] = {
    "unparsable-file": ("high", "{subject} is not valid {detail}", "Correct its syntax."),
    "invalid-line": (
        "high",
        "pip cannot read `{subject}` as a requirement",
        "Write it as name==version, or put # before it if it is a remark.",
    ),
    "invalid-conda-line": ("medium", "conda cannot read `{subject}`", "Write it as name=version."),
    "misplaced-pip-section": (
        "medium",
        "conda ignores a `pip:` list outside `dependencies:`, so these packages are never installed",
        "Make it the last item of `dependencies:`, written `- pip:`.",
    ),
    "missing-include": (
        "high",
        "it includes {subject}, which is not there",
        "Add the file, or correct the path.",
    ),
    "outside-include": (
        "medium",
        "it includes {subject}, which lies outside the artifact",
        "Copy the file into the artifact and give its relative path.",
    ),
    "unnamed-address": (
        "high",
        "a package's metadata may not hold a bare address such as {subject}",
        "Write it as `name @ address`.",
    ),
    "invalid-python-requires": ("high", "setuptools refuses `{subject}` as a range of versions", ""),
    "old-versioneer": (
        "low",
        "this release of versioneer stops setup.py on Python 3.12 and later",
        "Replace it with a current one: `versioneer install --vendor`.",
    ),
    "setup-lists-absent-package": (
        "high",
        "setup.py lists the package {subject}, which has no folder",
        "Correct the name, or use find_packages().",
    ),
    "setup-python2": ("high", "setup.py is Python 2 code", "Port it to Python 3, or declare Python 2.7."),
    "setup-reads-absent-file": (
        "high",
        "setup.py opens {subject}, which is not there",
        "Add the file, or correct its name (letter case matters).",
    ),
}
_FAILS_FROM = {"setup-python2": ">=3", "old-versioneer": ">=3.12"}


def find(subject: Subject) -> Iterator[Finding]:
    for problem in (*subject.manifest.problems, *subject.manifest.cautions):
        if _excused(subject, problem):
            continue
        confidence, message, fix = _TEXTS[problem.kind]
        replacement = problem.replacement or _corrected(problem)
        yield Finding(
            subject=problem.subject,
            at=problem.at,
            confidence=confidence,
            message=message.format(subject=problem.subject, detail=problem.detail),
            fix=f"Change it to `{replacement}`." if replacement else fix,
            kind=problem.kind,
            replacement=replacement,
            excerpt="" if problem.subject == problem.at.path else problem.subject,
            cause=f"{problem.kind} {problem.at.path}" + ("" if "line" in problem.kind else problem.subject),
        )


def _excused(subject: Subject, problem: Problem) -> bool:
    if problem.kind in _FAILS_FROM:
        declared = [found for found in subject.facts.environment.runtimes if found.language == "python"]
        return any(not overlap(found.specifier, _FAILS_FROM[problem.kind]) for found in declared)
    return problem.kind == "invalid-line" and subject.is_for_conda


def _corrected(problem: Problem) -> str | None:
    """The line that was meant, for the usual slips: one `=`, a space, `=>`, a wildcard after `>=`."""
    if problem.kind != "invalid-line":
        return None
    line = re.sub(r"^pip3? install |^[-*•] +|[,;]$", "", problem.subject).replace("=>", ">=")
    line = re.sub(r"^([\w.-]+)(?: *= *|\s+v?)(\d[\w.]*)(?:=\w+)?$", r"\1==\2", line)
    line = re.sub(r"([<>]=?[\d.]*\d)\.\*", r"\1", line)
    return line if pip_requirement(line, problem.at) else None
