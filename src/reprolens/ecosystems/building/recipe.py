"""Chooses what to install: as the README says, or else by repo2docker's conventions."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from datetime import date

from msgspec import Struct, field
from msgspec.structs import replace

from reprolens.ecosystems.building.install_lines import (
    add_indexes,
    add_later,
    as_install,
    as_own_package,
    can_be_had,
    documented_for,
    implied_python,
)
from reprolens.ecosystems.building.main_files import (
    BINDER,
    FOR_R,
    configuration_folder,
    is_for_python,
    is_foreign,
    main_file,
    named_files,
)
from reprolens.ecosystems.install_commands import read_install
from reprolens.ecosystems.specs import inside
from reprolens.ecosystems.stated_interpreters import with_stated
from reprolens.ecosystems.toolchains.compiled import NATIVE_FILES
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
from reprolens.knowledge.package_tables import table

_UNIVERSAL_LOCKS = ("poetry.lock", "uv.lock", "pdm.lock")
_LOCKS = {"pyproject": (*_UNIVERSAL_LOCKS, "pixi.lock"), "pipfile": ("pipfile.lock",), "pixi": ("pixi.lock",)}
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
    programs: set[str] = field(default_factory=set)
    """What the steps' scripts call."""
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
    told = documented_for(facts, steps)
    named = named_files(told, manifests)
    folder = named[0].folder if named else configuration_folder(facts, manifests)
    here = [m for m in manifests if m.folder == folder]
    recipe = Recipe(folder=folder)
    _add_main(recipe, here, named, told)
    _add_other_languages(recipe, facts, manifests, folder, steps)
    _find_local_packages(recipe, manifests, facts)
    if posixpath.basename(folder) not in BINDER:
        _add_package(recipe, facts, here, told)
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
            add_later(recipe, facts, as_install(manifest), manifest.path)
    for install in told:
        add_later(recipe, facts, install, install.at.path)
    for path in steps:
        if script := facts.script_at.get(path):
            recipe.programs.update(command.program for command in script.commands)
        for install in facts.imports.installs.get(path, ()):
            add_later(recipe, facts, install, path)
    stated = [found for install in told for found in install.runtimes]
    installed = {*recipe.requirements, *recipe.later}
    stated += implied_python([item for install in told for item in install.packages if item in installed])
    recipe.runtimes = with_stated(recipe.runtimes, filter(can_be_had, stated))
    recipe.for_tests = [
        item
        for m in environment.manifests
        if m.folder in (folder, "tests", "test")
        for item in m.requirements
        if item.ecosystem == "pypi" and not item.url and item not in installed
        if item.group in _TEST_GROUPS or (m.role == "development" and not item.optional)
    ]
    recipe.files = list(dict.fromkeys(recipe.files))
    return recipe


def _add_main(
    recipe: Recipe, here: Sequence[Manifest], named: Sequence[Manifest], told: Sequence[Install]
) -> None:
    main = named[0] if named else main_file(here)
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
    for_r = [m for m in manifests if m.format in FOR_R]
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


def _find_local_packages(recipe: Recipe, manifests: Sequence[Manifest], facts: Facts) -> None:
    """pip takes `-e .` from where it is started, mostly the top. A workspace finds its members by name."""
    packages = [m for m in manifests if m.installable or m.format == "pyproject"]
    members, folders = {m.project_name: m.folder for m in packages}, {m.folder for m in packages}
    for index, item in enumerate(recipe.requirements):
        if item.channel == "workspace" and item.name in members:
            recipe.requirements[index] = replace(item, url=".", local=members[item.name], editable=True)
        elif item.url and (own := as_own_package(item, facts)):
            recipe.requirements[index] = own
        elif (
            item.url
            and item.local not in folders
            and (from_top := inside(facts.project.home, item.url)) in folders
        ):
            recipe.requirements[index] = replace(item, local=from_top)


def _add_package(recipe: Recipe, facts: Facts, here: Sequence[Manifest], told: Sequence[Install]) -> None:
    """The artifact's own package: as an install line names it, or else as its folder holds it."""
    shipped = {*facts.listing.files, *map(posixpath.dirname, facts.listing.files)}
    for item in (item for install in told for item in install.folders):
        if item.local is None or item.local not in shipped:
            recipe.not_done.append(item)  # Another project, which the reader has cloned first.
        elif not _names_folder(recipe, item.local):
            recipe.requirements.append(item)
            recipe.files.append(item.at.path)
    package = next((m for m in here if m.installable and is_for_python(m)), None)
    if package and not _names_folder(recipe, package.folder) and not recipe.of("conda"):
        recipe.project = package.folder
        recipe.files.append(package.path)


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
    recipe.foreign |= is_foreign(manifest)
    recipe.problems += manifest.problems
    recipe.manager = recipe.manager or manifest.manager
    _add_settings(recipe, manifest)


def _add_settings(recipe: Recipe, manifest: Manifest) -> None:
    recipe.constraints += manifest.constraints
    recipe.overrides += manifest.overrides
    recipe.build_extras |= manifest.build_extras
    recipe.as_of = recipe.as_of or manifest.as_of
    add_indexes(recipe, manifest.index_options)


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
