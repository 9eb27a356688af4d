"""A setup.py that imports what is not there when pip runs it."""

import posixpath
from collections.abc import Iterator

from reprolens.ecosystems.subject import Subject
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script
from reprolens.facts.environment import Manifest
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.knowledge.package_tables import brought_by, providers
from reprolens.model.blockers import Confidence

_GONE = {
    "pip": "pip builds a package in an environment that does not hold pip itself",
    "pkg_resources": "current setuptools no longer provides it",
}


@shared
def _pyprojects(facts: Facts) -> dict[str, Manifest]:
    return {m.folder: m for m in facts.environment.manifests if m.format == "pyproject"}


def find(subject: Subject) -> Iterator[Finding]:
    manifest = subject.manifest
    if not manifest.build_imports:
        return
    project = _pyprojects(subject.facts).get(manifest.folder)
    if project and not (
        project.complete and (project.build_backend or "setuptools").startswith("setuptools")
    ):
        return
    requires = (project and project.build_requires) or ()
    present = {"wheel", "packaging", *(item.name for item in requires)}
    present |= {"numpy"} if "oldest-supported-numpy" in present else set()
    present |= brought_by(present).keys()
    old_setuptools = any(i.name == "setuptools" and ("<" in i.versions or i.pin == "exact") for i in requires)
    scripts = subject.facts.script_at
    for imported in manifest.build_imports:
        top = imported.module.partition(".")[0]
        if top in _GONE and top not in present and not old_setuptools:
            message = f"setup.py imports {top}, but {_GONE[top]}"
            yield _finding(imported, top, "setup-imports-removed", "medium", message, "Do without it.")
        for package, where in _third_party(subject, imported, scripts):
            if present.isdisjoint(providers(package)):
                through = f" through {where}" if where else ""
                name = providers(package)[0]
                message = f"setup.py imports {package}{through} before pip has installed anything"
                fix = f"Add {name} to `requires` under [build-system] in pyproject.toml."
                fix = f"Do not import {top} in setup.py: read what it needs as text." if where else fix
                yield _finding(
                    imported, package, "setup-imports-uninstalled", _confidence(subject), message, fix
                )
                break


def _confidence(subject: Subject) -> Confidence:
    """Run by hand or without isolation, it sees what the reader installed before."""
    words = subject.told.words
    if not subject.manifest.project_name or "setup.py" in words or "--no-build-isolation" in words:
        return "low"
    return "high" if subject.manifest.requirements else "medium"


def _finding(
    imported: Import, package: str, kind: str, confidence: Confidence, message: str, fix: str
) -> Finding:
    names = ", ".join(imported.names)
    return Finding(
        subject=package,
        at=imported.at,
        confidence=confidence,
        message=message,
        fix=fix,
        kind=kind,
        excerpt=f"from {imported.module} import {names}" if names else f"import {imported.module}",
        cause=f"{kind} {imported.at.path} {package}",
    )


def _third_party(
    subject: Subject, first: Import, scripts: dict[str, Script]
) -> Iterator[tuple[str, str | None]]:
    """The known packages that an import loads, each with the project's own file that asks for it."""
    pending: list[tuple[Import, str | None]] = [(first, None)]
    folder = subject.manifest.folder
    visited = set()
    while pending:
        imported, importer = pending.pop()
        base = posixpath.normpath(posixpath.join(importer, *[".."] * imported.level)) if importer else folder
        parts = [part for part in imported.module.split(".") if part]
        stems = [parts[:depth] for depth in range(1, len(parts) + 1)] + [[*parts, n] for n in imported.names]
        paths = [
            posixpath.normpath(posixpath.join(base if imported.level else folder, *stem)) + ending
            for stem in stems
            for ending in (".py", "/__init__.py")
        ]
        own = [path for path in paths if path in scripts]
        if subject.told.shipped.isdisjoint(paths) and not imported.level and providers(parts[0]):
            yield parts[0], importer
        for path in own:
            if path not in visited:
                visited.add(path)
                pending += [
                    (i, path) for i in reversed(scripts[path].imports) if not (i.guarded or i.deferred)
                ]
