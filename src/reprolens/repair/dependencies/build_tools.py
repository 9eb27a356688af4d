"""Holds the tools that build an artifact's own package at the versions of its day."""

import posixpath
from functools import partial

from msgspec.structs import replace

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.pypi.editing import set_build_requirements
from reprolens.facts.artifact import Facts
from reprolens.model.location import Location
from reprolens.repair.dependencies.edits import edited
from reprolens.repair.dependencies.proposal import Plan, Want
from reprolens.repair.dependencies.resolvers import Pins
from reprolens.repair.draft import Draft, Revision, claim


class BuildTools:
    def __init__(self, facts: Facts, recipe: Recipe) -> None:
        manifests = [m for m in facts.environment.manifests if m.folder == (recipe.project or "")]
        self._path = posixpath.join(recipe.project or "", "pyproject.toml")
        declared = next((m.build_requires for m in manifests if m.build_requires is not None), None)
        if declared is not None:
            self._wants = [Want(name=i.name, versions=i.versions, declared=i) for i in declared if not i.url]
            return
        imported = (item.module.partition(".")[0] for m in manifests for item in m.build_imports)
        names = ["setuptools", "wheel", *filter(None, map(facts.imports.distribution, imported))]
        self._wants = [Want(name=name) for name in dict.fromkeys(names)]

    def plan(self, plan: Plan) -> Plan:
        return replace(plan, wants=tuple(self._wants), bounds=(), day=plan.build_day)

    def write(self, draft: Draft, revision: Revision, pins: Pins) -> Revision:
        capped = [
            f"{item.text}{',' * bool(item.versions)}<={pins[want.name]}"
            if item
            else f"{want.name}<={pins[want.name]}"
            for want in self._wants
            if want.name in pins
            if not (item := want.declared)
            or not (item.marker or item.pin == "exact" or "<=" in item.versions)
        ]
        message = f"Build the package with the tools of its day: {', '.join(capped)}."
        made = claim("pin-versions", "build-system", Location(self._path), message)
        edit = partial(set_build_requirements, requirements=capped)
        return edited(draft, revision, self._path, edit, [made]) if capped else revision
