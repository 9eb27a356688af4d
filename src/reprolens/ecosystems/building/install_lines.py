"""Adds to a recipe what READMEs, scripts and rules install by name."""

import posixpath
import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from reprolens.ecosystems.building.main_files import is_for_python
from reprolens.ecosystems.pypi.diagnoses.interpreter import PYTHONS, fitting_pythons
from reprolens.ecosystems.specs import repository_name
from reprolens.ecosystems.versions import overlap
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import (
    IndexOption,
    Install,
    Manifest,
    Requirement,
    Runtime,
)
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.package_tables import canonical, names, pypi_name, table
from reprolens.model.location import Location
lazy from reprolens.ecosystems.building.recipe import Recipe


def documented_for(facts: Facts, steps: Sequence[str]) -> list[Install]:
    """What the main README says, and that of a subfolder in which the first step lies."""

    def counts(install: Install) -> bool:
        folder = posixpath.dirname(install.at.path)
        is_above = not steps or steps[0].startswith(f"{folder}/")
        return is_above or install.at.path in facts.project.readme.paths

    return list(filter(counts, facts.environment.documented))


def can_be_had(stated: Runtime) -> bool:
    return (
        stated.language != "python"
        or overlap(stated.specifier, "==2.7.*")
        or overlap(stated.specifier, ">=3.6")
    )


def implied_python(documented: Sequence[Requirement]) -> list[Runtime]:
    """A README that gives old versions and no Python means one on which they install."""
    known = [item for item in documented if item.versions and item.name in table("pythons")]
    newest = {max(fitting_pythons(item.name, item.versions)): item for item in known}
    if not newest or (last := min(newest)) == max(PYTHONS):
        return []
    return [Runtime("python", f"<{last[0]}.{last[1] + 1}", newest[last].at)]


def as_install(manifest: Manifest) -> Install:
    return Install(
        tool="file",
        at=Location(manifest.path),
        packages=tuple(item for item in manifest.requirements if not item.optional),
        index_options=manifest.index_options,
        channels=manifest.channels,
    )


def as_own_package(item: Requirement, facts: Facts) -> Requirement | None:
    """The copy at hand, where a requirement names the artifact's own package, or its repository."""
    name = item.name or canonical(repository_name(item.url or ""))
    for manifest in facts.environment.manifests if item.ecosystem == "pypi" and item.local is None else ():
        # Further down, a package of that name may be a bundled library.
        is_at_top = manifest.folder == facts.project.home and manifest.installable and is_for_python(manifest)
        if is_at_top and (manifest.project_name == name or (item.url and name in facts.published_as)):
            return replace(item, url=".", local=manifest.folder)
    return None


def add_later(recipe: Recipe, facts: Facts, install: Install, path: str) -> None:
    """A version on an install line takes the place of the declared one, as it does for who types it."""
    declared = {pypi_name(item.name) for item in recipe.requirements}
    before = len(recipe.requirements) + len(recipe.later)
    for item in install.packages:
        is_declared = pypi_name(item.name) in declared
        changes_version = item.specifier and item.ecosystem == "pypi" and install.tool != "prose"
        is_placeholder = UNKNOWN in item.text or re.fullmatch(r"[A-Z]+(?:_[A-Z]+)+", item.text)
        if is_placeholder or item.local is not None or (is_declared and not changes_version):
            continue
        if own := as_own_package(item, facts):
            if own.local != recipe.project and all(other.local != own.local for other in recipe.requirements):
                recipe.requirements.append(own)
        elif install.tool == "inline":
            recipe.requirements.append(item)
        elif item.url and item.ecosystem == "pypi":
            (recipe.not_done if path in facts.script_at else recipe.later).append(item)
        elif item.name not in names("not-for-runs") and item.ecosystem != "stata":
            recipe.later.append(item)
    if install.tool == "inline":
        recipe.runtimes += install.runtimes
    add_indexes(recipe, install.index_options)
    if len(recipe.requirements) + len(recipe.later) > before:
        recipe.files.append(path)
        recipe.channels += install.channels


def add_indexes(recipe: Recipe, options: Iterable[IndexOption]) -> None:
    recipe.indexes += [
        option
        for option in options
        if option.name.startswith("--")
        and re.fullmatch(r"https?://(?!pypi\.(?:python\.)?org/)[^\s$]+", option.value)
    ]
