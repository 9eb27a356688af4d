"""Chooses what to install: as the README says, or else by repo2docker's conventions."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date

from msgspec import Struct, field
from msgspec.structs import replace

from reprolens.ecosystems.install_commands import read_install
from reprolens.ecosystems.pypi.diagnoses.interpreter import PYTHONS, fitting_pythons
from reprolens.ecosystems.stated_interpreters import with_stated
from reprolens.ecosystems.toolchains.compiled import NATIVE_FILES
from reprolens.ecosystems.versions import overlap
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import (
    Container,
    IndexOption,
    Install,
    Manifest,
    Problem,
    Requirement,
    Runtime,
)
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.package_tables import names, pypi_name, table
from reprolens.model.location import Location

_BINDER = ("binder", ".binder")
_USUAL_NAMES = ("environment.yml", "environment.yaml", "requirements.txt")
# What the package's own build decides is left to the build.
_PACKAGING = ("setup.py", "setup.cfg")
_UNIVERSAL_LOCKS = ("poetry.lock", "uv.lock", "pdm.lock")
_LOCKS = {"pyproject": (*_UNIVERSAL_LOCKS, "pixi.lock"), "pipfile": ("pipfile.lock",), "pixi": ("pixi.lock",)}
_FOR_R = ("description", "install.R", "renv.lock", "packrat.lock")
_TEST_GROUPS = frozenset({"test", "tests", "testing", "dev"})


class Recipe(Struct, kw_only=True):
    folder: str = ""
    """Where the project keeps its dependency files."""
    files: list[str] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)
    constraints: list[Requirement] = field(default_factory=list)
    overrides: list[Requirement] = field(default_factory=list)
    build_extras: dict[str, tuple[Requirement, ...]] = field(default_factory=dict)
    """What is added to the build of each of these packages."""
    manager: str | None = None
    as_of: date | None = None
    """The day after which its own tool takes nothing from PyPI."""
    cran_day: date | None = None
    later: list[Requirement] = field(default_factory=list)
    """What READMEs, scripts and rules install on top of the rest. One that fails does not stop the others."""
    not_done: list[Requirement] = field(default_factory=list)
    """What they install from an address, which is left to the run itself."""
    for_tests: list[Requirement] = field(default_factory=list)
    project: str | None = None
    """The folder of the artifact's own package, where that is to be installed."""
    r_project: str | None = None
    julia_files: list[str] = field(default_factory=list)
    """Its Project.toml and Manifest.toml."""
    channels: list[str] = field(default_factory=list)
    foreign: bool = False
    """It is an export from another operating system, which no channel can serve here."""
    indexes: list[IndexOption] = field(default_factory=list)
    """Its own sources of Python packages, which are used only with the network."""
    runtimes: list[Runtime] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    scripts: list[str] = field(default_factory=list)
    """install.R and postBuild, which are the artifact's own code."""
    dockerfile: str | None = None
    image_adds: bool = False
    """The Dockerfile may install more than the dependency files do."""
    system_packages: str | None = None

    def of(self, ecosystem: str) -> list[Requirement]:
        return [item for item in self.requirements if item.ecosystem == ecosystem]


def choose_recipe(facts: Facts, steps: Iterable[str]) -> Recipe:
    """The install lines of the files in `steps`, and of the READMEs above them, count as declarations."""
    steps, environment = list(steps), facts.environment
    own = [m for m in environment.manifests if m.role == "project" and m.format not in ("native", "ado")]
    manifests = [m for m in own if m.manager != "snakemake"]
    told = _documented(facts, steps)
    named = _named_files(told, manifests)
    folder = named[0].folder if named else _configuration_folder(facts, manifests)
    here = [m for m in manifests if m.folder == folder]
    recipe = Recipe(folder=folder)
    _add_main(recipe, here, named, told)
    _add_other_languages(recipe, facts, manifests, folder, steps)
    if posixpath.basename(folder) not in _BINDER:
        _add_package(recipe, here, told)
    # A workspace's members are installed from their folders.
    members = {m.project_name: m.folder for m in manifests}
    for index, item in enumerate(recipe.requirements):
        if item.channel == "workspace" and item.name in members:
            recipe.requirements[index] = replace(item, url=".", local=members[item.name], editable=True)
    around = [m for m in manifests if m.folder in (folder, facts.project.home)]
    for manifest in (m for m in around if m.format == "uv.toml"):
        _add_settings(recipe, manifest)
    recipe.cran_day = next((m.as_of for m in around if m.format == "version-file" and m.as_of), None)
    declaring = [m for m in here if not m.requirements or m.installable]
    declaring += [m for m in manifests if m not in declaring and m.path in recipe.files]
    declaring += [m for m in around if m not in declaring and m.format == "version-file"]
    images = [image for image in environment.containers if posixpath.dirname(image.path) == folder]
    recipe.runtimes = [found for m in declaring for found in m.runtimes]
    recipe.runtimes += [found for image in images for found in image.runtimes]
    recipe.unread = [
        path
        for path in environment.unread
        if posixpath.dirname(path) == folder and not recipe.files and path not in {m.path for m in here}
        if posixpath.basename(path).lower() not in NATIVE_FILES
    ]
    _add_own_steps(recipe, facts, folder)
    for_rules = (
        [m for m in own if m.manager == "snakemake"] if "snakemake" in facts.project.plan.programs else []
    )
    for manifest in (*named[1:], *for_rules):
        if manifest.path not in recipe.files:
            _add_later(recipe, facts, _as_install(manifest), manifest.path)
    for install in told:
        _add_later(recipe, facts, install, install.at.path)
    for path in steps:
        for install in facts.imports.installs.get(path, ()):
            _add_later(recipe, facts, install, path)
    stated = [found for install in told for found in install.runtimes]
    stated += _implied_python([item for install in told for item in install.packages if item in recipe.later])
    recipe.runtimes = with_stated(recipe.runtimes, filter(_can_be_had, stated))
    recipe.for_tests = [
        item
        for m in environment.manifests
        if m.folder in (folder, "tests", "test")
        for item in m.requirements
        if item.ecosystem == "pypi" and not item.url and item not in recipe.requirements
        if item.group in _TEST_GROUPS or (m.role == "development" and not item.optional)
    ]
    recipe.files = list(dict.fromkeys(recipe.files))
    return recipe


def _documented(facts: Facts, steps: Sequence[str]) -> list[Install]:
    """What the main README says, and that of a subfolder in which the first step lies."""

    def counts(install: Install) -> bool:
        folder = posixpath.dirname(install.at.path)
        is_above = not steps or steps[0].startswith(f"{folder}/")
        return is_above or install.at.path in facts.project.readme.paths

    return list(filter(counts, facts.environment.documented))


def _named_files(told: Sequence[Install], manifests: Sequence[Manifest]) -> list[Manifest]:
    """The Python and conda files that one document has the reader install from. A conda file comes first."""
    by_path = {m.path: m for m in manifests if is_for_python(m) and not _is_foreign(m)}
    named = [
        (install.at.path, by_path[path]) for install in told for path in install.files if path in by_path
    ]
    found = {m.path: m for document, m in named if document == named[0][0]}.values()
    return [m for m in found if _is_conda(m)][:1] + [m for m in found if not _is_conda(m)]


def _can_be_had(stated: Runtime) -> bool:
    return (
        stated.language != "python"
        or overlap(stated.specifier, "==2.7.*")
        or overlap(stated.specifier, ">=3.6")
    )


def _implied_python(documented: Sequence[Requirement]) -> list[Runtime]:
    """A README that gives old versions and no Python means one on which they install."""
    known = [item for item in documented if item.versions and item.name in table("pythons")]
    newest = {max(fitting_pythons(item.name, item.versions)): item for item in known}
    if not newest or (last := min(newest)) == max(PYTHONS):
        return []
    return [Runtime("python", f"<{last[0]}.{last[1] + 1}", newest[last].at)]


def _add_main(
    recipe: Recipe, here: Sequence[Manifest], named: Sequence[Manifest], told: Sequence[Install]
) -> None:
    main = named[0] if named else _main_file(here)
    project = next((m for m in here if m.format == "pyproject" and (m.requirements or m.manager)), None)
    if named and main and main.format in _LOCKS:
        main = next((m for m in here if m.format in _LOCKS[main.format] and m.locked), main)
    # pip knows nothing of a manager's groups and settings.
    is_for_pip = any(install.folders for install in told) and not any(
        i.tool in table("managers") for i in told
    )
    if main and project and main.format in _UNIVERSAL_LOCKS:
        _add_locked(recipe, main)
        main = project
    elif not main and project and project.manager and not is_for_pip:
        main = project
    if main:
        asked = {group for install in told for group in install.groups}
        _add(recipe, main, None if is_for_pip else asked)


def _add_other_languages(
    recipe: Recipe, facts: Facts, manifests: Sequence[Manifest], folder: str, steps: Sequence[str]
) -> None:
    """R's and Julia's files, from the same folder or else from the nearest that has any."""
    for_r = [m for m in manifests if m.format in _FOR_R]
    for_r = [m for m in for_r if m.folder == folder] or [m for m in for_r if m.folder == for_r[0].folder]
    loaded = {item.module for script in facts.scripts for item in script.imports} if for_r else set()
    for manifest in for_r:
        _add(recipe, manifest, None)
        if manifest.project_name in loaded and posixpath.join(manifest.folder, "R") in facts.listing.folders:
            recipe.r_project = manifest.folder
    projects = [m for m in manifests if m.format == "julia-project"]
    above = [
        m
        for m in projects
        for path in steps
        if path.endswith(".jl") and f"/{path}".startswith(posixpath.join("/", m.folder, ""))
    ]
    for project in above[-1:] or projects[:1]:
        locks = [m for m in manifests if m.format == "julia-manifest" and m.folder == project.folder]
        for manifest in (project, *locks):
            _add(recipe, manifest, None)
            recipe.julia_files.append(manifest.path)


def _add_package(recipe: Recipe, here: Sequence[Manifest], told: Sequence[Install]) -> None:
    """The artifact's own package: as an install line names it, or else as its folder holds it."""
    for install in told:
        recipe.requirements += [
            item
            for item in install.folders
            if item.local is not None and not _names_folder(recipe, item.local)
        ]
        recipe.files += [install.at.path] * any(item in recipe.requirements for item in install.folders)
    package = next((m for m in here if m.installable and is_for_python(m)), None)
    if package and not _names_folder(recipe, package.folder) and not recipe.of("conda"):
        recipe.project = package.folder
        recipe.files.append(package.path)


def _configuration_folder(facts: Facts, manifests: Sequence[Manifest]) -> str:
    binders = (posixpath.join(facts.project.home, name) for name in _BINDER)
    if binder := next((name for name in binders if name in facts.listing.folders), None):
        return binder
    # Binder looks no further than the root; a reviewer would take the nearest file.
    nearest = next((m for m in manifests if m.requirements or m.installable or m.problems), None)
    return nearest.folder if nearest else facts.project.home


def is_for_python(manifest: Manifest) -> bool:
    return manifest.format not in (*_FOR_R, "julia-project", "julia-manifest")


def _is_conda(manifest: Manifest) -> bool:
    return manifest.format == "conda" or any(item.ecosystem == "conda" for item in manifest.requirements)


def _is_foreign(manifest: Manifest) -> bool:
    return not (manifest.platform or "linux").startswith("linux")


def _main_file(manifests: Sequence[Manifest]) -> Manifest | None:
    def rank(manifest: Manifest) -> tuple[bool, int, bool, bool]:
        name = posixpath.basename(manifest.path).lower()
        kind = 0 if _is_conda(manifest) else 1 if re.search(r"^pipfile|^pylock|\.lock$", name) else 2
        return _is_foreign(manifest), kind, not manifest.locked, name not in _USUAL_NAMES

    included = {path for manifest in manifests for path in manifest.includes if path != manifest.path}
    candidates = [
        m
        for m in manifests
        if (m.problems or any(item.ecosystem in ("pypi", "conda") for item in m.requirements))
        and not m.installable
        and m.format not in _PACKAGING
        and (m.path not in included or m.path.lower().endswith(_USUAL_NAMES))
    ]
    return min(candidates, key=rank, default=None)


def _add(recipe: Recipe, manifest: Manifest, groups: Collection[str] | None) -> None:
    """With `groups`, those and the ones that its own tool installs unasked."""
    recipe.files.append(manifest.path)
    recipe.requirements += [
        item
        for item in manifest.requirements
        if not item.optional
        or (groups is not None and (item.by_default or item.group in groups or "*" in groups))
    ]
    recipe.channels += manifest.channels
    recipe.foreign |= _is_foreign(manifest)
    recipe.problems += manifest.problems
    recipe.manager = recipe.manager or manifest.manager
    _add_settings(recipe, manifest)


def _add_settings(recipe: Recipe, manifest: Manifest) -> None:
    recipe.constraints += manifest.constraints
    recipe.overrides += manifest.overrides
    recipe.build_extras |= manifest.build_extras
    recipe.as_of = recipe.as_of or manifest.as_of
    _add_indexes(recipe, manifest.index_options)


def _add_indexes(recipe: Recipe, options: Iterable[IndexOption]) -> None:
    recipe.indexes += [
        option
        for option in options
        if option.name.startswith("--")
        and re.fullmatch(r"https?://(?!pypi\.(?:python\.)?org/)[^\s$]+", option.value)
    ]


def _add_locked(recipe: Recipe, lock: Manifest) -> None:
    """Such a lock lists the packages of every platform, so it gives only the versions."""
    recipe.files.append(lock.path)
    versions = Counter(item.name for item in lock.requirements)
    recipe.constraints += [
        replace(item, extras=()) for item in lock.requirements if item.marker or versions[item.name] == 1
    ]


def _names_folder(recipe: Recipe, folder: str) -> bool:
    return any(item.local == folder for item in recipe.requirements)


def _add_own_steps(recipe: Recipe, facts: Facts, folder: str) -> None:
    def present(name: str) -> str | None:
        path = posixpath.join(folder, name)
        return path if path in facts.listing.files else None

    recipe.scripts = [path for name in ("install.R", "postBuild") if (path := present(name))]
    recipe.dockerfile = present("Dockerfile")
    recipe.system_packages = present("apt.txt")
    image = next((item for item in facts.environment.containers if item.path == recipe.dockerfile), None)
    recipe.image_adds = not image or not _only_installs_files(image, recipe)


def _only_installs_files(image: Container, recipe: Recipe) -> bool:
    used = {posixpath.basename(path) for path in recipe.files}
    installs = [read_install(command) for command in image.commands]
    return bool(re.fullmatch(r"(docker\.io/)?(library/)?python([:@].*)?", image.base or "")) and all(
        install and not install.packages and {posixpath.basename(path) for path in install.files} <= used
        for install in installs
    )


def _as_install(manifest: Manifest) -> Install:
    return Install(
        tool="file",
        at=Location(manifest.path),
        packages=tuple(item for item in manifest.requirements if not item.optional),
        index_options=manifest.index_options,
        channels=manifest.channels,
    )


def _add_later(recipe: Recipe, facts: Facts, install: Install, path: str) -> None:
    """A version on an install line takes the place of the declared one, as it does for who types it."""
    declared = {pypi_name(item.name) for item in recipe.requirements}
    own = {manifest.project_name for manifest in facts.environment.manifests if manifest.installable}
    before = len(recipe.requirements) + len(recipe.later)
    for item in install.packages:
        is_declared = pypi_name(item.name) in declared
        changes_version = item.specifier and item.ecosystem == "pypi" and install.tool != "prose"
        is_placeholder = UNKNOWN in item.text or re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", item.text)
        if is_placeholder or item.local is not None or (is_declared and not changes_version):
            continue
        if install.tool == "inline":
            recipe.requirements.append(item)
        elif item.url and item.ecosystem == "pypi":
            (recipe.not_done if path in facts.script_at else recipe.later).append(item)
        elif item.name not in own and item.name not in names("not-for-runs") and item.ecosystem != "stata":
            recipe.later.append(item)
    if install.tool == "inline":
        recipe.runtimes += install.runtimes
    _add_indexes(recipe, install.index_options)
    if len(recipe.requirements) + len(recipe.later) > before:
        recipe.files.append(path)
        recipe.channels += install.channels
