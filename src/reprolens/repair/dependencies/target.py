"""Finds where a project keeps its dependencies, and whether we can write there."""

import posixpath
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.building.main_files import BINDER, is_for_python
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Manifest
from reprolens.knowledge.vocabulary import words
from reprolens.repair.dependencies.proposal import Want

_LOCKERS = {"poetry.lock": "poetry lock", "uv.lock": "uv lock", "pdm.lock": "pdm lock"}


class Target(Struct, frozen=True, kw_only=True):
    path: str
    """The file that gets new packages. It may not exist yet."""
    format: Literal["requirements", "conda", "pipfile", "pyproject"]
    own: frozenset[str] = frozenset()
    """The files whose lines may be pinned."""
    obstacle: str = ""
    """Why the environment is left to the author."""
    relock: str = ""
    """The command that brings its lock up to date."""
    prefers_pip: bool = False
    """In a conda file, for all that needs no system library."""
    can_pin: bool = True
    """False where part of the environment comes from an address, so that its needs are unknown."""

    def for_conda(self) -> Target:
        """A new environment.yml in the same folder."""
        path = posixpath.join(posixpath.dirname(self.path), "environment.yml")
        return Target(path=path, format="conda", can_pin=self.can_pin)

    def placed(self, want: Want) -> Want:
        """In a conda file it is a conda package, where conda is known to have it by that name."""
        item, is_native = want.declared, want.name in words("repair", "with_libraries_on_conda")
        is_free = not item or not (
            self.own or item.extras or item.marker or (want.versions and not is_native)
        )
        is_on_conda = (
            is_native
            or want.is_conda_only
            or (want.name in words("repair", "on_conda") and not self.prefers_pip)
        )
        return (
            replace(want, ecosystem="conda") if self.format == "conda" and is_free and is_on_conda else want
        )

    @property
    def version_file(self) -> str:
        folder = posixpath.dirname(self.path)
        return posixpath.join(folder, "runtime.txt" if folder in BINDER else ".python-version")


def find_target(facts: Facts, recipe: Recipe) -> Target:
    by_path = {manifest.path: manifest for manifest in facts.environment.manifests}
    used = [by_path[path] for path in recipe.files if path in by_path]
    used = [m for m in used if is_for_python(m) and m.manager != "snakemake"]
    main = next((manifest for manifest in used if not manifest.installable), None)
    remote = any(item.url and item.local is None for item in recipe.of("pypi"))
    can_pin = not remote and not any(index.at.path in by_path for index in recipe.indexes)
    kind = main.format if main else ""
    project = next(
        (m for m in used[:2] if m.format == "pyproject" and m.manager in ("uv", "poetry", "pdm")), None
    )
    if project and (project is used[0] or kind in _LOCKERS):
        own, relock = frozenset({project.path}), _LOCKERS.get(kind, "")
        obstacle = _obstacle(None, recipe)
        return Target(
            path=project.path, format="pyproject", own=own, obstacle=obstacle, relock=relock, can_pin=can_pin
        )
    if main and kind == "conda-list":
        return Target(path=main.path, format="conda", can_pin=can_pin).for_conda()
    obstacle = _obstacle(main, recipe)
    if main and kind in ("requirements", "conda", "pipfile"):
        own = frozenset({main.path, *main.includes})
        return Target(path=main.path, format=kind, own=own, obstacle=obstacle, can_pin=can_pin)  # type: ignore[arg-type]
    path = posixpath.join(recipe.folder, "requirements.txt")
    return Target(path=path, format="requirements", own=frozenset({path}), obstacle=obstacle, can_pin=can_pin)


def _obstacle(main: Manifest | None, recipe: Recipe) -> str:
    if broken := [*recipe.unread, *(problem.at.path for problem in recipe.problems)]:
        return f"{broken[0]} cannot be read as it is"
    if not main:
        return ""
    if (
        "lock" in main.format
        or any(item.hashed for item in main.requirements)
        or main.format == "conda-explicit"
    ):
        return f"{main.path} is a lock, which its own tool must write"
    if main.format not in ("requirements", "conda", "conda-list", "pipfile", "pyproject"):
        return f"{main.path} is in a format that fix does not write"
    return ""
