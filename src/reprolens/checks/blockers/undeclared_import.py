from collections.abc import Iterator

from reprolens.checks.blockers.analysis.imports import (
    clones_code,
    left_on_authors_disk,
    modules_made_by,
    undeclared,
)
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.model.blockers import Confidence
from reprolens.model.location import Location

_FILES = {"python": "requirements.txt", "r": "DESCRIPTION or renv.lock", "julia": "Project.toml"}


@rule("undeclared-import", "missing_module")
def undeclared_import(facts: Facts) -> Iterator[Finding]:
    """The code imports a third-party package that nothing declares.

    It is installed on the author's machine, and a reader finds out one error at a time. A dependency file, an
    install line in the code or the README, or a version that the README states declares a package. Imports
    whose failure is handled are optional, and are not reported. This covers Python, R, Julia and Stata.

    Before, with a `requirements.txt` that lists only `numpy`:

    ```python
    import lmfit
    ```

    After, in `requirements.txt`:

    ```text
    numpy==1.26.4
    lmfit==1.3.1
    ```
    """
    for script in facts.scripts:
        wanted = undeclared(facts, script)
        fetched = modules_made_by(script) if wanted else ()
        for imported, package in wanted:
            is_provided = package == "google.colab" or imported.module.partition(".")[0].lower() in fetched
            if not is_provided and left_on_authors_disk(facts, script, imported, package) is None:
                yield _finding(facts, script, imported, package)
    for need in facts.imports.needs:
        if need.in_readme_only and not facts.imports.is_common(need.package):
            target = _dependency_files(facts).get(need.language, "a dependency file")
            yield Finding(
                subject=need.package,
                at=need.at,
                confidence="low",
                kind="readme-only",
                message=f"Only the README asks for {need.package}, so no tool will install it.",
                fix=f"Add it to {target} as well.",
            )


def _finding(facts: Facts, script: Script, imported: Import, package: str) -> Finding:
    index = facts.imports
    language = imported.language or script.language
    distribution = index.distribution(package) if language == "python" else package
    name = distribution or package
    is_unsure = _may_declare_more(facts) or (distribution is None and clones_code(script))
    is_deferred = imported.deferred and imported.at not in _executed_imports(facts)
    confidence: Confidence = "medium" if is_deferred or is_unsure else "high"
    kind = "common" if language == "python" and index.is_common(package) else "uncommon"
    if kind == "uncommon" and is_deferred:
        kind = "in-function"
    message = f"{package} is imported, but no dependency file or install line declares it."
    if carrier := index.arrives_with(package, language):
        kind, confidence = "indirect", "low"
        message = f"{package} is imported but not declared; it arrives only because {carrier} needs it."
    target = _dependency_files(facts).get(language, "a dependency file")
    fix = f"Add {name} to {target}."
    if distribution is None:
        fix = f"Add the package that provides {package} to {target}, or ship it."
    if language == "stata":
        command = next(iter(imported.names), package)
        origin = "is a user-written command" if command == package else f"comes from the package {package}"
        message = f"{command} {origin}, which nothing installs."
        fix = f"Add `ssc install {package}` to the master do-file, or ship its ado-files."
    return Finding(
        subject=package,
        at=imported.at,
        confidence=confidence,
        kind=kind,
        cause=f"{language} {package}",
        message=message,
        fix=fix,
        replacement=distribution,
        in_function=imported.deferred,
        fix_in=_dependency_files(facts).get(language),
    )


@shared
def _executed_imports(facts: Facts) -> set[Location]:
    events = (event for trace in facts.traces for event in trace.events)
    return {event.at for event in events if isinstance(event, Import) and event.certain}


@shared
def _may_declare_more(facts: Facts) -> bool:
    environment = facts.environment
    return bool(environment.unread) or not all(manifest.complete for manifest in environment.manifests)


@shared
def _dependency_files(facts: Facts) -> dict[str, str]:
    return {language: _dependency_file(facts, language) for language in _FILES}


def _dependency_file(facts: Facts, language: str) -> str:
    for manifest in facts.environment.manifests:
        ecosystems = ("pypi", "conda") if language == "python" else (language,)
        is_for_language = any(item.ecosystem in ecosystems for item in manifest.requirements)
        if manifest.role == "project" and is_for_language and "lock" not in manifest.format:
            return manifest.path
    return _FILES[language]
