"""Which commands, scripts and tasks build the project's environment."""

import re
from collections.abc import Iterator

from reprolens.readers.environment.roles import role_of
from reprolens.readers.environment.specs import is_tooling
from reprolens.readers.facts.artifact import Facts
from reprolens.readers.facts.environment import Install
from reprolens.readers.facts.shell import Command
from reprolens.readers.installs import installed_names, read_installs
from reprolens.readers.packages import canonical, names, providers
from reprolens.results.location import Location

_SET_UP = r"(?i)install|set_?up|bootstrap|env|dep|requirements|conda|postbuild|provision|prereq|init"


def whole_environment(facts: Facts, command: Command) -> bool:
    """Does this one command install everything: itself, or through a script or task that it starts?"""
    if any(installs_everything(facts, install) for install in read_installs([command])):
        return True
    words = {word.rpartition("/")[2] for word in command.words[:3]}
    if command.program in ("cat", "chmod", "cd", "wget", "curl", "vi", "vim", "nano"):
        return False
    return any(words.issuperset(started_by) for started_by, _ in bootstrappers(facts))


def installs_everything(facts: Facts, install: Install) -> bool:
    """It works from the project's dependency file, its image, or the project itself, also by name."""
    if install.files:
        return any(role_of(path) != "docs" for path in install.files)
    if install.image:
        return is_own_image(facts, install.image)
    return install.whole or (bool(install.packages) and bool(_own_names(facts) & installed_names(install)))


def is_own_image(facts: Facts, image: str) -> bool:
    """Not a general base image, nor another tool's from a publisher of many."""
    name = re.sub(r"^(?:[\w-]+\.[\w.-]+/)?(?:library/|_/)?|[:@].*", "", image.lower())
    publisher, _, title = name.partition("/")
    return publisher not in names("system", "stock-images") or canonical(title) in _own_names(facts)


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


def _own_names(facts: Facts) -> set[str]:
    """What the project may be published as. A tutorial may bear the name of the package that it teaches."""
    declared = [manifest.project_name for manifest in facts.environment.manifests if manifest.project_name]
    return set(map(canonical, declared + [name for name in facts.project.names if not providers(name)]))
