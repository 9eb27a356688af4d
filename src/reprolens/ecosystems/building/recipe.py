"""Chooses what to install from the parsed dependency files, by repo2docker's conventions."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from reprolens.ecosystems.install_commands import read_install
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Container, Manifest, Problem, Requirement, Runtime
from reprolens.facts.shell import UNKNOWN

_BINDER = ("binder", ".binder")
_USUAL_NAMES = ("environment.yml", "environment.yaml", "requirements.txt")
# What the package's own build decides is left to the build.
_PACKAGING = ("setup.py", "setup.cfg")
_UNIVERSAL_LOCKS = ("poetry.lock", "uv.lock", "pdm.lock")
_TEST_GROUPS = frozenset({"test", "tests", "testing", "dev"})


class Recipe(Struct, kw_only=True):
    files: list[str] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)
    constraints: list[Requirement] = field(default_factory=list)
    later: list[Requirement] = field(default_factory=list)
    """What the notebooks install for themselves, on top of the rest."""
    not_done: list[Requirement] = field(default_factory=list)
    """What they install from an address or with conda, which is left to the run itself."""
    for_tests: list[Requirement] = field(default_factory=list)
    project: str | None = None
    """The folder of the artifact's own package, where that is to be installed."""
    channels: list[str] = field(default_factory=list)
    foreign: bool = False
    """It is an export from another operating system, which no channel can serve here."""
    indexes: list[str] = field(default_factory=list)
    find_links: list[str] = field(default_factory=list)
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
    """The install lines of the files in `steps` count as declarations."""
    manifests = [
        m for m in facts.environment.manifests if m.role == "project" and m.format not in ("native", "ado")
    ]
    folder = _configuration_folder(facts, manifests)
    here = [m for m in manifests if m.folder == folder]
    recipe = Recipe()
    main = _main_file(here)
    roots = next((m for m in here if m.format == "pyproject" and m.requirements), None)
    if main and roots and main.format in _UNIVERSAL_LOCKS:
        _add_locked(recipe, main, roots)
    elif main:
        _add(recipe, main)
    for manifest in filter(_is_for_r, here):
        _add(recipe, manifest)
    package = next((m for m in here if m.installable and not _is_for_r(m)), None)
    if (
        package
        and posixpath.basename(folder) not in _BINDER
        and not recipe.of("conda")
        and not _names_folder(recipe, folder)
    ):
        recipe.project = folder
        recipe.files.append(package.path)
    declaring = [m for m in here if m.path in recipe.files or not m.requirements or m.installable]
    recipe.runtimes = [runtime for m in declaring for runtime in m.runtimes]
    recipe.runtimes += [
        runtime
        for image in facts.environment.containers
        if posixpath.dirname(image.path) == folder
        for runtime in image.runtimes
    ]
    recipe.unread = [
        path
        for path in facts.environment.unread
        if posixpath.dirname(path) == folder and not recipe.files and path not in {m.path for m in here}
    ]
    _add_own_steps(recipe, facts, folder)
    _add_install_lines(recipe, facts, set(steps))
    recipe.for_tests = [
        item
        for m in facts.environment.manifests
        if m.folder in (folder, "tests", "test")
        for item in m.requirements
        if item.ecosystem == "pypi" and not item.url
        if item.group in _TEST_GROUPS or (m.role == "development" and not item.optional)
    ]
    recipe.files = list(dict.fromkeys(recipe.files))
    return recipe


def _configuration_folder(facts: Facts, manifests: Sequence[Manifest]) -> str:
    binders = (posixpath.join(facts.project.home, name) for name in _BINDER)
    if binder := next((name for name in binders if name in facts.listing.folders), None):
        return binder
    # Binder looks no further than the root; a reviewer would take the nearest file.
    nearest = next((m for m in manifests if m.requirements or m.installable or m.problems), None)
    return nearest.folder if nearest else facts.project.home


def _is_for_r(manifest: Manifest) -> bool:
    return any(item.ecosystem == "r" for item in manifest.requirements)


def _is_foreign(manifest: Manifest) -> bool:
    return not (manifest.platform or "linux").startswith("linux")


def _main_file(manifests: Sequence[Manifest]) -> Manifest | None:
    def rank(manifest: Manifest) -> tuple[bool, int, bool, bool]:
        name = posixpath.basename(manifest.path).lower()
        conda = any(item.ecosystem == "conda" for item in manifest.requirements) or manifest.format == "conda"
        kind = 0 if conda else 1 if name.startswith("pipfile") or name.endswith(".lock") else 2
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


def _add(recipe: Recipe, manifest: Manifest) -> None:
    recipe.files.append(manifest.path)
    recipe.requirements += [item for item in manifest.requirements if not item.optional]
    recipe.constraints += manifest.constraints
    recipe.channels += manifest.channels
    recipe.foreign |= _is_foreign(manifest)
    for option in manifest.index_options:
        if option.value.startswith(("http://", "https://")) and manifest.format in ("requirements", "conda"):
            (recipe.find_links if option.name == "--find-links" else recipe.indexes).append(option.value)
    recipe.problems += manifest.problems


def _add_locked(recipe: Recipe, lock: Manifest, roots: Manifest) -> None:
    """Such a lock lists the packages of every platform, so it gives versions and `roots` what is needed."""
    recipe.files.append(lock.path)
    _add(recipe, roots)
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


def _add_install_lines(recipe: Recipe, facts: Facts, steps: set[str]) -> None:
    named = {item.name for item in recipe.requirements}
    ecosystems = ("pypi", "r", *(["conda"] if recipe.of("conda") else []))
    for path, installs in facts.imports.installs.items():
        if path not in steps:
            continue
        for install in installs:
            packages = [
                item
                for item in install.packages
                if UNKNOWN not in item.text and item.local is None
                if item.name not in named or item.specifier
            ]
            for item in packages:
                if item.ecosystem == "pypi" and install.tool != "inline" and not item.url:
                    recipe.later.append(item)
                elif item.ecosystem in ecosystems and (install.tool == "inline" or not item.url):
                    recipe.requirements.append(item)
                else:
                    recipe.not_done.append(item)
            if install.tool == "inline":
                recipe.runtimes += install.runtimes
            if any(item not in recipe.not_done for item in packages):
                recipe.files.append(path)
