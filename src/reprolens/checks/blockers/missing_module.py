from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from reprolens.checks.blockers.analysis.imports import (
    left_on_authors_disk,
    loaded_by,
    loaded_by_others,
    module_finder,
    own_links,
    search_folders,
    undeclared,
)
from reprolens.checks.blockers.analysis.wording import from_folder, shown
from reprolens.checks.blockers.rule import rule
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Fault, Import, Script
from reprolens.facts.finding import Finding
from reprolens.facts.shared import shared
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.blockers import Confidence
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of

Judged = dict[tuple[str, ...], set[str]]
"""By search path, the modules whose imports have been tried under it."""


@rule("missing-module", "missing_module")
def missing_module(facts: Facts) -> Iterator[Finding]:
    """The code imports one of the project's own modules, which is absent or out of reach.

    Python looks beside the notebook or script, in the folders that it adds to `sys.path`, and among installed
    packages. A module elsewhere in the artifact is found only by the author's editor or shell. The rule also
    finds a name that a shipped module no longer defines.

    Before, in `notebooks/fit.ipynb`, with the module at `lib/curves.py`:

    ```python
    import curves
    ```

    After:

    ```python
    import sys
    sys.path.append("../lib")
    import curves
    ```
    """
    judged: Judged = defaultdict(set)
    for script in facts.scripts:
        if script.language == "python":
            yield from _absent(facts, script)
            yield from _left_behind(facts, script)
            if script.notebook or (script.runs_at_top_level and script.path not in loaded_by_others(facts)):
                yield from _out_of_reach(facts, script, judged)


def _confidence(imported: Import, is_sure: bool = True) -> Confidence:
    return "high" if is_sure and not imported.deferred else "medium"


def _absent(facts: Facts, script: Script) -> Iterator[Finding]:
    finder = module_finder(facts)
    for imported, stem in own_links(facts).get(script.path, ()):
        name = "." * imported.level + imported.module
        if imported.level and script.notebook:
            message = "A notebook belongs to no package, so a relative import fails in it."
            fix = "Import the module by its full name, with its folder on sys.path."
            yield Finding(
                subject=name,
                at=imported.at,
                in_function=imported.deferred,
                confidence=_confidence(imported),
                kind="relative",
                message=message,
                fix=fix,
            )
        elif stem and not finder.exists(stem) and not _may_be_provided(facts, script, imported, stem):
            last = stem.rpartition("/")[2]
            is_built = (
                last.startswith("_") or "version" in last or last.endswith("_pb2") or bool(finder.compiled)
            )
            is_built = is_built or last in finder.packages  # Packaging can graft a folder into a package.
            yield Finding(
                subject=name,
                at=imported.at,
                in_function=imported.deferred,
                confidence="low"
                if last in words("blockers", "built_modules") or (finder.compiled and not script.notebook)
                else _confidence(imported, not is_built),
                kind="absent",
                cause=stem,
                message=f"{name} is imported, but there is no {stem}.py.",
                fix=f"Add {stem}.py, or correct the import.",
            )
    for fault in script.faults:
        if fault.kind == "not-exported" and not _is_shadowed_sibling(facts, script, fault):
            yield Finding(
                subject=fault.subject,
                at=fault.at,
                confidence="high" if fault.certain and not script.search_path else "medium",
                kind="absent-name",
                cause=f"{fault.hint} {fault.subject}",
                message=f"{fault.hint} does not define {fault.subject}.",
                fix=f"Define {fault.subject} in {fault.hint}, or correct the import.",
            )


def _is_shadowed_sibling(facts: Facts, script: Script, fault: Fault) -> bool:
    """Inside a package, `from fireworks import x` means the published package, not fireworks.py beside it."""
    here = folder_of(script.path)
    bare = (f"{here}/{item.module}.py" for item in script.imports if item.at == fault.at and not item.level)
    return not script.notebook and module_finder(facts).is_package(here) and fault.hint in bare


def _may_be_provided(facts: Facts, script: Script, imported: Import, stem: str) -> bool:
    """By another package of the same name, or by a module that puts others in its own place, as six does."""
    finder, top = module_finder(facts), imported.module.partition(".")[0]
    above = folder_of(stem)
    while above and not finder.exists(above):
        above = folder_of(above)
    if above in finder.files and not finder.is_package(above):
        return True
    return not imported.level and any(
        finder.search(imported.module, [home]) in finder.files for home in _homes(facts).get(top, ())
    )


@shared
def _homes(facts: Facts) -> dict[str, list[str]]:
    """The folders from which each name can be imported."""
    finder = module_finder(facts)
    homes: dict[str, list[str]] = {}
    for stem in sorted({*finder.files, *finder.packages}, key=lambda stem: (stem.count("/"), stem)):
        folder, _, name = stem.rpartition("/")
        if len(homes.setdefault(name, [])) < 20:
            homes[name].append(folder)
    return homes


def _left_behind(facts: Facts, script: Script) -> Iterator[Finding]:
    for imported, package in undeclared(facts, script):
        folder = left_on_authors_disk(facts, script, imported, package)
        if folder is not None:
            where = f"; the code looks for it in {shown(folder)}" if folder else ""
            yield Finding(
                subject=package,
                at=imported.at,
                in_function=imported.deferred,
                confidence=_confidence(imported),
                kind="not-shipped",
                message=f"{package} is neither in the artifact nor declared{where}.",
                fix=f"Ship {package}.py, or declare the package that provides it.",
            )


def _out_of_reach(facts: Facts, script: Script, judged: Judged) -> Iterator[Finding]:
    if any(UNKNOWN in path for path in script.search_path):
        return
    finder, folders = module_finder(facts), search_folders(facts, script)
    scripts, shipped = facts.script_at, _imported_by_name(facts)
    loaded = loaded_by(facts, script, judged[folders]) if script.notebook else {}
    judged[folders].update(loaded)
    is_reached = cache(lambda module: finder.search(module, folders) is not None)
    for path, via in {script.path: None, **loaded}.items():
        if via and scripts[path].search_path:
            continue
        for imported, homes in shipped.get(path, ()):
            if not (via and imported.deferred) and not is_reached(imported.module):
                yield _unreachable(facts, script, imported, homes, via)


@shared
def _imported_by_name(facts: Facts) -> dict[str, list[tuple[Import, list[str]]]]:
    """Each script's absolute imports of shipped modules, with the folders from which each would work."""
    finder = module_finder(facts)

    @cache
    def homes_of(module: str) -> list[str]:
        top = module.partition(".")[0]
        homes = () if _is_installed(facts, top) else _homes(facts).get(top, ())
        return [home for home in homes if finder.exists(finder.search(module, [home]) or "\0")]

    return {
        path: [(item, homes) for item, _ in links if not item.level and (homes := homes_of(item.module))]
        for path, links in own_links(facts).items()
    }


def _is_installed(facts: Facts, top: str) -> bool:
    """A shipped module of the same name as a published package is no sign that it was meant."""
    is_published = facts.imports.distribution(top) or facts.imports.declarations(top)
    return bool(is_published) or top.lower().replace("_", "-") in _project_names(facts)


@shared
def _project_names(facts: Facts) -> set[str | None]:
    return {manifest.project_name for manifest in facts.environment.manifests if manifest.installable}


@shared
def _failing_as_documented(facts: Facts) -> set[Location]:
    """The imports that find no shipped module, when a script is started just as the README says."""
    if any("PYTHONPATH" in block.text for block in facts.project.readme.blocks):
        return set()
    typed = (trace for trace in facts.traces if (at := facts.plan.steps[trace.step].at) and at.line)
    events = (event for trace in typed for event in trace.events)
    return {event.at for event in events if isinstance(event, Import) and event.certain and not event.found}


def _unreachable(
    facts: Facts, script: Script, imported: Import, homes: list[str], via: Location | None
) -> Finding:
    here, top = folder_of(script.path), imported.module.partition(".")[0]
    home = max(homes, key=lambda folder: -from_folder(folder, here).count("/"))
    # `python -m` from a folder above, and test runners, put that folder on the path.
    is_above = not script.notebook and any(
        f"{here}/".startswith(f"{folder}/".lstrip("/")) for folder in homes
    )
    # A test runner or a build puts other folders on the path.
    is_unsure = is_above or (not script.notebook and bool(script.has_tests or script.search_path))
    is_documented = imported.at in _failing_as_documented(facts)
    relative = from_folder(home, here)
    fix = f'Call sys.path.append("{relative}") before the import, or make the project installable.'
    if is_above:
        fix = (
            f"Say that it is run with `python -m` from {home or 'the root'}, or make the project installable."
        )
    return Finding(
        subject=top,
        at=imported.at,
        in_function=imported.deferred,
        via=via,
        confidence="low" if is_unsure and not is_documented else _confidence(imported, bool(script.notebook)),
        kind="out-of-reach",
        cause=f"{here} {home} {top}",
        message=f"{top} is in {home or 'the root folder'}, where {script.path} does not look for modules.",
        fix=fix,
    )
