"""Which commands, scripts and tasks build the project's environment."""

import re
from collections.abc import Iterable, Iterator

from reprolens.readers.environment.roles import role_of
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
        return not is_stock_image(install.image)
    return install.whole or (bool(install.packages) and bool(_own_names(facts) & installed_names(install)))


def is_stock_image(image: str) -> bool:
    """A general base image, which holds nothing of the project."""
    name = re.sub(r"^(?:[\w-]+\.[\w.-]+/)?(?:library/|_/)?|[:@].*", "", image.lower())
    return name.partition("/")[0] in names("system", "stock-images")


def bootstrappers(facts: Facts) -> Iterator[tuple[tuple[str, ...], Location]]:
    """The scripts and tasks that build the environment: the words that start each, and where it does."""
    for script in facts.scripts:
        if script.commands and not script.notebook and not script.path.lower().endswith("md"):
            name = script.path.rpartition("/")[2]
            if role_of(script.path) == "project" and (at := _builds(facts, name, script.commands)):
                yield (name,), at
    for task in facts.project.tasks:
        for_use = role_of(task.at.path) == "project" and role_of(task.name) != "docs"
        if for_use and task.runner not in ("tox", "nox") and (at := _builds(facts, task.name, task.commands)):
            yield (task.runner, task.name), at
            if task.default:
                yield (task.runner,), at


def _builds(facts: Facts, name: str, commands: Iterable[Command]) -> Location | None:
    """A few packages installed on the side are no environment, unless setting up is the script's job."""
    installs = read_installs(commands)
    for_set_up = bool(installs) and (any(i.creates for i in installs) or bool(re.search(_SET_UP, name)))
    for install in installs:
        if for_set_up and any(package.name not in names("tools") for package in install.packages):
            return install.at
        if (for_set_up or not install.image) and installs_everything(facts, install):
            return install.at
    return None


def _own_names(facts: Facts) -> set[str]:
    """What the project may be published as. A tutorial may bear the name of the package that it teaches."""
    declared = [manifest.project_name for manifest in facts.environment.manifests if manifest.project_name]
    return set(map(canonical, declared + [name for name in facts.project.names if not providers(name)]))
