"""Declares the R packages that the steps load, where the project keeps its others."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.conda.editing import add_packages, has_room
from reprolens.ecosystems.cran.editing import add_to_description, add_to_install_script
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.knowledge.package_tables import listed_under, names
from reprolens.model.location import Location
from reprolens.model.outcome import Outcome
from reprolens.repair.dependencies.edits import edited
from reprolens.repair.draft import Draft, Revision, claim, request

type Loaded = Mapping[str, Location]


def loaded_by(facts: Facts, running: Iterable[Script]) -> Loaded:
    """Each at its first use. One that the code asks for only if it is there is left out."""
    found: dict[str, Location] = {}
    for script in running:
        for item in script.imports:
            is_r = (item.language or script.language) == "r" and not item.guarded
            if is_r and facts.imports.origin(script, item) in ("declared", "undeclared"):
                found.setdefault(item.module, item.at)
    return found


def asked_for_in(outcome: Outcome) -> Loaded:
    """Those that a package wanted only once it was used."""
    return {
        found[1]: Location(failure.path or failure.step or "", failure.cell, failure.line)
        for failure in outcome.failures
        if failure.mode == "missing_module"
        if (
            found := re.search(
                r"""(?i)(?:no package called|package) [\W]([A-Z][\w.]*)[\W]""", failure.message
            )
        )
    }


class RPackages:
    def __init__(self, draft: Draft, facts: Facts, recipe: Recipe) -> None:
        self._draft, self._facts, self._recipe = draft, facts, recipe
        listed = (item.name.lower() for item in (*recipe.requirements, *recipe.later))
        self._declared = {re.sub(r"^(?:r|bioconductor)-", "", name) for name in listed}

    def added(self, revision: Revision, loaded: Loaded) -> Revision:
        done = self._declared | {item.repair.subject.lower() for item in revision.claims}
        missing = sorted(
            name
            for name in loaded
            if name.lower() not in done
            and name not in names("standard", "r")
            and re.fullmatch(r"[A-Za-z][A-Za-z0-9.]*", name)
        )
        if not missing:
            return revision
        path, edit = self._place(revision, missing)
        claims = [
            claim(
                "add-package",
                name,
                Location(path),
                f"Add {name}: {loaded[name].path} loads it.",
                [loaded[name]],
            )
            for name in missing
        ]
        changed = edited(self._draft, revision, path, edit, claims)
        lock = next((file for file in self._recipe.files if file.endswith("renv.lock")), None)
        if not lock or changed is revision:
            return changed
        todo = request(
            lock, Location(lock), "Run `renv::install()` and `renv::snapshot()`, to lock the new packages."
        )
        return Revision(changed.files, changed.claims, (*changed.left, todo))

    def _place(self, revision: Revision, missing: Sequence[str]) -> tuple[str, Callable[[str], str]]:
        """A conda file that has R, a DESCRIPTION, or else Binder's install.R."""
        used = {m.format: m for m in self._facts.environment.manifests if m.path in self._recipe.files}
        conda = used.get("conda")
        has_r = conda and any(item.name.startswith("r-") for item in conda.requirements)
        if conda and has_r and has_room(self._draft.lines(revision, Location(conda.path))):
            specs = [
                ("bioconductor-" if listed_under("bioconductor", n) else "r-") + n.lower() for n in missing
            ]
            return conda.path, partial(add_packages, conda=specs)
        if "description" in used:
            return used["description"].path, partial(add_to_description, packages=missing)
        if "renv.lock" in used:  # renv installs from a DESCRIPTION.
            return posixpath.join(used["renv.lock"].folder, "DESCRIPTION"), partial(
                add_to_description, packages=missing
            )
        path = (
            used["install.R"].path
            if "install.R" in used
            else posixpath.join(self._recipe.folder, "install.R")
        )
        return path, partial(add_to_install_script, packages=missing)
