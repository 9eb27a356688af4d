"""Holds the tools that build an artifact's own package at the versions of its day."""

import json
import posixpath
from collections.abc import Iterator

from msgspec.structs import replace

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.facts.artifact import Facts
from reprolens.model.location import Location
from reprolens.repair.dependencies.proposal import Plan, Want
from reprolens.repair.dependencies.requirement_lines import rewritten
from reprolens.repair.dependencies.resolvers import Pins
from reprolens.repair.draft import Draft, Edit, Revision, claim


class BuildTools:
    def __init__(self, facts: Facts, recipe: Recipe) -> None:
        manifests = [m for m in facts.environment.manifests if m.folder == (recipe.project or "")]
        self._path = posixpath.join(recipe.project or "", "pyproject.toml")
        declared = next((m.build_requires for m in manifests if m.build_requires is not None), None)
        self._is_declared = declared is not None
        if declared is not None:
            self._wants = [Want(name=i.name, versions=i.versions, declared=i) for i in declared if not i.url]
            return
        imported = (item.module.partition(".")[0] for m in manifests for item in m.build_imports)
        names = ["setuptools", "wheel", *filter(None, map(facts.imports.distribution, imported))]
        self._wants = [Want(name=name) for name in dict.fromkeys(names)]

    def plan(self, plan: Plan) -> Plan:
        return replace(plan, wants=tuple(self._wants), bounds=(), day=plan.build_day)

    def write(self, draft: Draft, revision: Revision, pins: Pins) -> Revision:
        wants = [want for want in self._wants if want.name in pins]
        if wants and not self._is_declared:
            return draft.revised(revision, self._new_table(draft, revision, wants, pins))
        # Several can share a line.
        for want in wants:
            revision = draft.revised(revision, self._capped(draft, revision, want, pins[want.name]))
        return revision

    def _new_table(self, draft: Draft, revision: Revision, wants: list[Want], pins: Pins) -> list[Edit]:
        lines = draft.lines(revision, at := Location(self._path))
        requires = json.dumps([f"{want.name}<={pins[want.name]}" for want in wants])
        table = f'[build-system]\nrequires = {requires}\nbuild-backend = "setuptools.build_meta:__legacy__"'
        made = claim(
            "pin-versions", "build-system", at, f"Build the package with the tools of its day: {requires}."
        )
        is_free = not any(line.strip() == "[build-system]" for line in lines)
        return [
            Edit(Location(self._path, None, len(lines) + 1), "\n" * bool(lines) + table, (made,))
        ] * is_free

    def _capped(self, draft: Draft, revision: Revision, want: Want, version: str) -> Iterator[Edit]:
        item = want.declared
        if not item or item.marker or item.pin == "exact" or f"<={version}" in item.versions:
            return
        new = f"{item.text}{',' * bool(item.versions)}<={version}"
        for number, line in enumerate(draft.lines(revision, Location(self._path)), 1):
            is_quoted = f'"{item.text}"' in line or f"'{item.text}'" in line
            if is_quoted and number >= (item.at.line or 0) and (text := rewritten(line, item.text, new)):
                at = Location(self._path, None, number)
                yield Edit(
                    at, text, (claim("pin-versions", item.name, at, f"Build the package with {new}."),)
                )
                return
