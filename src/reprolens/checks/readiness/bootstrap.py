"""Which commands, scripts and tasks build the project's environment."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from posixpath import join

from reprolens.ecosystems.install_commands import installed_names, read_installs
from reprolens.ecosystems.roles import role_of
from reprolens.ecosystems.specs import is_tooling
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Install
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.package_tables import canonical, names
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of, name_of, shallow_first

_PACKAGING = ("setup.py", "pyproject.toml", "DESCRIPTION")
_BUILDS = {"cargo.toml": ("cargo", "build"), "cmakelists.txt": ("cmake",), "makefile": ("make",)}
_SET_UP = r"(?i)install|set_?up|bootstrap|env|dep|requirements|conda|postbuild|provision|prereq|init"


def whole_environment(facts: Facts, commands: Iterable[Command]) -> Command | None:
    """The first command that installs everything: itself, or through a script or task that it starts."""
    starters = None
    for command in commands:
        if any(installs_everything(facts, install) for install in read_installs([command])):
            return command
        if starters is None:
            starters = {frozenset(started_by) for started_by, _ in bootstrappers(facts)}
        names_given = set(map(name_of, command.words[:3]))
        if any(frozenset(pair) in starters for pair in product(names_given, repeat=2)):
            return command
    return None


def installs_everything(facts: Facts, install: Install) -> bool:
    """It works from the project's dependency file, its image, or the project itself, also by name."""
    if install.without_dependencies and not install.files:
        return False
    if install.files:
        return any(role_of(path) != "docs" and _has_content(facts, path) for path in install.files)
    if install.image:
        return is_own_image(facts, install.image, install.at)
    if install.project and any(_has_content(facts, name) for name in _PACKAGING):
        return True
    return install.builds_container or not facts.published_as.isdisjoint(installed_names(install))


def _has_content(facts: Facts, written: str) -> bool:
    """Is a file of this name shipped and not empty? The folder that the command runs in is not known."""
    if UNKNOWN in written or "://" in written or "*" in written or "<" in written:
        return True
    name = written.replace("\\", "/").rpartition("/")[2].lower()
    # These managers also work from pyproject.toml, or from their lock alone.
    others = ("pyproject.toml", f"{name}.lock") if name in ("pixi.toml", "pipfile") else ()
    return any(map(facts.has_filled, (name, *others)))


def is_own_image(facts: Facts, image: str, at: Location) -> bool:
    """It bears the project's name, or the main README gives it and it is no general or third-party image."""
    name = re.sub(r"^(?:[\w-]+\.[\w.-]+/)?(?:library/|_/)?|[:@].*", "", image.lower())
    publisher, _, title = name.partition("/")
    if not facts.published_as.isdisjoint([canonical(title), *re.split(r"[-_./]", title)]):
        return True
    in_side_document = (
        at.path in facts.project.readme.paths[1:] and "/" in at.path and "readme" in at.path.lower()
    )
    return publisher not in names("system", "stock-images") and not in_side_document


def bootstrappers(facts: Facts) -> Iterator[tuple[tuple[str, ...], Location]]:
    """The scripts and tasks that build the environment: the words that start each, and where it does."""
    for path in sorted(facts.imports.installs, key=lambda path: path.count("/")):
        name = path.rpartition("/")[2]
        is_script = not path.lower().endswith(("md", ".ipynb")) and role_of(path) == "project"
        if is_script and (at := _builds(facts, name, facts.imports.installs[path])):
            yield (name,), at
    for task in facts.project.tasks:
        if task.runner in ("tox", "nox") or not (installs := read_installs(task.commands)):
            continue
        for_use = role_of(task.at.path) == "project" and role_of(task.name) != "docs"
        if for_use and (at := _builds(facts, task.name, installs)):
            yield (task.runner, task.name), at
            if task.default:
                yield (task.runner,), at
    if build := native_build(facts):
        yield build


def native_build(facts: Facts) -> tuple[tuple[str, ...], Location] | None:
    """For a project that is mostly compiled code: the words that build it, and its build file."""
    compiled = tuple(words("plan", "compiled_suffixes"))
    sources = sum(path.lower().endswith(compiled) for path in facts.own)
    if not sources or sources < sum(script.language != "shell" for script in facts.scripts):
        return None
    tops = {join(facts.project.home, folder).rstrip("/") for folder in ("", "src", "code", "source")}
    built = {step.path for step in facts.plan.steps if step.kind == "build"}
    for path in sorted(facts.own, key=shallow_first):
        started_by = _BUILDS.get(name_of(path).lower())
        if started_by and (folder_of(path) in tops or path in built) and facts.listing.size(path) > 2:
            return started_by, Location(path)
    return None


def _builds(facts: Facts, name: str, installs: list[Install]) -> Location | None:
    """What a script installs on the side is no environment, unless setting up is its job."""
    for_set_up = any(install.creates for install in installs) or bool(re.search(_SET_UP, name))
    for install in installs:
        if install.tool == "inline":
            continue
        if for_set_up and any(not is_tooling(p) and p.name not in names("tools") for p in install.packages):
            return install.at
        at_top = install.at.path.rpartition("/")[0] == facts.project.home
        counts = for_set_up or install.files or (at_top and not install.image)
        if counts and installs_everything(facts, install):
            return install.at
    return None
