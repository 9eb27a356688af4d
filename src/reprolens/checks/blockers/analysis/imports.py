"""Which of the artifact's modules each script and notebook loads, and which it cannot reach."""

from collections import defaultdict
from collections.abc import Container

from reprolens.checks.blockers.analysis.files import file_runs
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Import, Script
from reprolens.facts.shared import shared, shared_by_script
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.paths import inside
from reprolens.knowledge.vocabulary import words
from reprolens.languages.python.modules import ModuleFinder
from reprolens.model.location import Location
from reprolens.readers.literals import machine_path
from reprolens.readers.paths import folder_of


@shared
def module_finder(facts: Facts) -> ModuleFinder:
    return ModuleFinder(facts.listing)


@shared
def installed_folders(facts: Facts) -> tuple[str, ...]:
    """Where modules are imported from once the project is installed."""
    finder = module_finder(facts)
    projects = [manifest.folder for manifest in facts.environment.manifests if manifest.installable]
    names = words("blockers", "source_folders")
    below = [f"{folder}/{name}".lstrip("/") for folder in projects for name in sorted(names)]
    return tuple(dict.fromkeys([*projects, *(folder for folder in below if folder in finder.packages)]))


def search_folders(facts: Facts, script: Script) -> tuple[str, ...]:
    here = folder_of(script.path)
    starts = [here] if script.notebook else [here, ""]
    added = (inside(path, start) for path in script.search_path if UNKNOWN not in path for start in starts)
    return (here, *(folder for folder in added if folder is not None), *installed_folders(facts))


def undeclared(facts: Facts, script: Script) -> list[tuple[Import, str]]:
    """A script's imports that nothing provides and that it cannot do without, each with its package."""
    resolved = facts.imports.resolved[script.path]
    return [
        (it.imported, it.package) for it in resolved if it.origin == "undeclared" and not it.imported.guarded
    ]


@shared
def own_links(facts: Facts) -> dict[str, list[tuple[Import, str | None]]]:
    """Each script's imports of the artifact's modules that it cannot do without, and the stem of each.

    A stem is where the import leads under the search path that is meant for the script, whether or not a
    module is there. It is None where the top package is out of reach.
    """
    finder = module_finder(facts)
    links: dict[str, list[tuple[Import, str | None]]] = {}
    for script in facts.scripts:
        local = [
            item.imported
            for item in facts.imports.resolved[script.path]
            if item.origin == "local" and not item.imported.guarded
            if (item.imported.language or script.language) == "python"
        ]
        if local:
            folders = (*search_folders(facts, script), finder.package_root(script.path), "")
            links[script.path] = [
                (item, finder.relative(item.module, item.level, script.path))
                if item.level
                else (item, finder.search(item.module, folders))
                for item in local
            ]
    return links


@shared
def _edges(facts: Facts) -> dict[str, list[tuple[str, Location]]]:
    """For each file, the files that loading it loads, and at which statement."""
    finder, runs, links = module_finder(facts), file_runs(facts), own_links(facts)
    edges: dict[str, list[tuple[str, Location]]] = defaultdict(list)
    for script in facts.scripts:
        for imported, stem in links.get(script.path, ()):
            if stem is None or imported.deferred:
                continue
            stems = [stem, *(f"{stem}/{name}" for name in imported.names)]
            for _ in range(imported.module.count(".")):
                stems.append(stem := folder_of(stem))
            edges[script.path] += [
                (finder.files[stem], imported.at) for stem in stems if stem in finder.files
            ]
        for visit in runs[script.path].visits if script.path in runs else ():
            access = visit.access
            if access.action == "run" and visit.status == "shipped" and not access.guarded:
                edges[script.path].append((visit.path, access.via or access.at))
    return dict(edges)


@shared
def loaded_by_others(facts: Facts) -> frozenset[str]:
    return frozenset(target for path, edges in _edges(facts).items() for target, _ in edges if target != path)


def loaded_by(facts: Facts, script: Script, known: Container[str] = ()) -> dict[str, Location]:
    """Each file that a run of the script loads, with the script's own statement that leads to it.

    `known` files, which an earlier call gave, are left out with all that they load.
    """
    edges, scripts = _edges(facts), facts.script_at
    reached: dict[str, Location] = {}
    for first, at in edges.get(script.path, ()):
        pending = [first]
        while pending:
            path = pending.pop()
            if path not in reached and path not in known and path != script.path and path in scripts:
                reached[path] = at
                pending += [target for target, _ in edges.get(path, ())]
    return reached


@shared_by_script
def modules_made_by(script: Script) -> set[str]:
    """The names, in lower case, of the Python files and folders that it downloads or writes."""
    made = (access for access in script.accesses if access.action in ("download", "write"))
    names = {access.path.rpartition("/")[2].lower() for access in made if access.path.endswith(".py")}
    addresses = (word for command in script.commands if "clone" in command.words for word in command.words)
    names |= {address.rstrip("/").rpartition("/")[2].lower() for address in addresses if "/" in address}
    return {name.removesuffix(".py").removesuffix(".git") for name in names}


@shared_by_script
def clones_code(script: Script) -> bool:
    return any(command.program == "git" and "clone" in command.words for command in script.commands)


def left_on_authors_disk(facts: Facts, script: Script, imported: Import, package: str) -> str | None:
    """For an import that nothing provides: '' if it is named like a file of the project, or the folder
    outside the artifact that it probably came from. None if it looks like a published package."""
    if (
        (imported.language or script.language) != "python"
        or "." in package
        or facts.imports.distribution(package)
    ):
        return None
    if clones_code(script) or package.lower() in modules_made_by(script):
        return None
    here = folder_of(script.path)
    for path in script.search_path:
        if machine_path(path) or (path[0] != "/" and inside(path, here) is None and path.strip("\1./")):
            return path
    return "" if package.lower() in words("blockers", "local_module_names") else None
