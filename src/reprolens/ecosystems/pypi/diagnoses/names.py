"""Names that pip cannot install."""

import re
from collections.abc import Iterator

from reprolens.ecosystems.subject import Subject, about
from reprolens.ecosystems.versions import overlap
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding
from reprolens.knowledge.package_tables import listed_under, names, table

_UNAVAILABLE = {
    "conda": ("conda-name", "is a conda package, which pip cannot install", "Move it to an environment.yml."),
    "system": (
        "system-name",
        "is a package of the operating system, which pip cannot install",
        "List only what the code needs, and freeze inside a virtual environment.",
    ),
    "interpreter": (
        "interpreter-name",
        "is the interpreter, which pip cannot install",
        "Remove the line, and give the version in .python-version.",
    ),
    "elsewhere": ("not-on-index", "is not published on PyPI", "Give its address, or say how to get it."),
    "windows": ("other-system", "exists only for Windows", 'Add `; sys_platform == "win32"` to the line.'),
    "macos": ("other-system", "exists only for macOS", 'Add `; sys_platform == "darwin"` to the line.'),
}


def find(subject: Subject) -> Iterator[Finding]:
    for item in subject.for_pip:
        if not item.url and not item.marker and (found := _misnamed(item) or _unavailable(subject, item)):
            yield found


def _misnamed(item: Requirement) -> Finding | None:
    name = item.name
    if name in table("misnamed"):
        meant = table("misnamed")[name][0]
        fix = f"Replace it with {meant}."
        if name == "sklearn" and item.versions in ("==0.0", "==0.0.0"):
            message = f"sklearn 0.0 is a retired stand-in that pulls in whichever {meant} is newest"
            return about(item, "retired-stand-in", "low", message, fix, replacement=meant)
        message = f"pip cannot install {name}: the distribution is called {meant}"
        return about(item, "wrong-name", "high", message, fix, replacement=meant)
    if name == "tensorflow-gpu" and overlap(item.versions, ">=2.12"):
        message = "tensorflow-gpu is retired, and its last release refuses to install"
        return about(
            item, "wrong-name", "high", message, "Replace it with tensorflow.", replacement="tensorflow"
        )
    if name == "pkg-resources":
        message = "pkg-resources is not on PyPI: some systems' `pip freeze` lists it by mistake"
        return about(item, "system-name", "high", message, "Remove the line.", replacement="")
    if name in names("not-distributions"):
        message = f"{name} is part of Python's standard library, and pip cannot install it"
        return about(item, "standard-library", "high", message, "Remove the line.", replacement="")
    return None


def _unavailable(subject: Subject, item: Requirement) -> Finding | None:
    if reason := listed_under("unavailable", item.name):
        if subject.manifest.index_options and reason in ("elsewhere", "conda"):
            return None
        if reason in ("windows", "macos") and re.search(r"(?i)win|mac|osx", subject.name):
            return None
        kind, what, fix = _UNAVAILABLE[reason]
        return about(item, kind, "high", f"{item.name} {what}", fix, shared=reason in ("conda", "system"))
    if (needs := table("source-only").get(item.name)) and not _is_provided(subject, needs):
        what = " ".join(needs)
        message = f"{item.name} is built from source and needs {what} on the system, which nothing here says"
        return about(
            item, "needs-system", "low", message, f"Say in the README that {what} must be there first."
        )
    return None


def _is_provided(subject: Subject, needs: list[str]) -> bool:
    if subject.manifest.format == "conda" or subject.facts.environment.containers:
        return True
    if any(install.system for install in subject.told.installs) or any(
        f"{folder}apt.txt" in subject.told.shipped for folder in ("", "binder/", ".binder/")
    ):
        return True
    named = [word.removesuffix("'s") for word in needs if not word.islower()]
    return any(re.search(rf"(?i)\b{re.escape(word)}\b", subject.told.readme) for word in named)
