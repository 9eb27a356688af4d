"""Asks the package indexes which versions a plan gives."""

import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property

from msgspec.structs import replace

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.conda.specs import conda_requirement
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import pypi_name, table
from reprolens.model.location import Location
from reprolens.repair.dependencies.interpreter import too_old_to_install
from reprolens.repair.dependencies.proposal import Plan, Want, being_built, named_in
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.options import Progress, RunOptions
from reprolens.sources.listing import Listing
lazy from reprolens.ecosystems.conda.building import solve_conda
lazy from reprolens.ecosystems.pypi.building.environment import settings_of
lazy from reprolens.ecosystems.pypi.building.installer import resolve_from_wheels
lazy from reprolens.ecosystems.pypi.building.interpreters import find_interpreter
lazy from reprolens.ecosystems.pypi.building.uv_request import Settings
lazy from reprolens.ecosystems.pypi.building.wheels import BuildRepairs, WheelBuilder
lazy from reprolens.repair.dependencies.candidates import index_providing
lazy from reprolens.sandbox.session import Session, open_session

Pins = dict[str, str]


class Resolver:
    """Raises InstallError where a plan cannot be met, and InconclusiveError where that cannot be told."""

    def __init__(self, options: RunOptions, listing: Listing, progress: Progress, *, sandboxed: bool) -> None:
        self._options, self._listing, self._progress, self._sandboxed = options, listing, progress, sandboxed
        self._end = time.monotonic() + options.limits.total_seconds
        self._answers: dict[object, Pins | InstallError | InconclusiveError] = {}

    @cached_property
    def builds(self) -> BuildRepairs:
        return BuildRepairs()

    def seconds_left(self) -> float:
        return self._end - time.monotonic()

    def options(self, day: date | None) -> RunOptions:
        """The user's, with what is left of their time."""
        limits = replace(self._options.limits, total_seconds=max(self.seconds_left(), 0))
        return replace(self._options, limits=limits, as_of=day, logs=None)

    def resolve(self, plan: Plan, recipe: Recipe) -> Pins:
        """All that pip would install, and of conda's packages those that the plan names."""
        lines = tuple(map(plan.line, plan.active))
        # Python 2's pip knows no dates.
        key = (
            lines,
            plan.python,
            plan.python != "2.7" and plan.day,
            plan.moves_to_conda,
            plan.hard_to_build,
            plan.newer,
        )
        if lines and key not in self._answers:
            self._progress(f"Choosing versions for Python {plan.python} as of {plan.day or 'today'}")
            try:
                self._answers[key] = self._ask(plan, recipe)
            except (InstallError, InconclusiveError) as error:
                self._answers[key] = error
        if not isinstance(answer := self._answers.get(key, {}), dict):
            raise answer
        return answer

    def build_extras(self, plan: Plan, pins: Pins) -> dict[str, list[str]]:
        """For each pinned source package that does not build as it is, the requirements that make it."""
        known = self.builds.extras.items() if self._sandboxed else ()
        return {
            name: lines
            for (name, version, series), lines in known
            if (pins.get(name), plan.python) == (version, series)
        }

    def index_providing(self, names: Sequence[str], series: str, day: date | None) -> str | None:
        """Where a distribution of the module's own name has these dotted names. That takes a sandbox."""
        if not self._sandboxed or self.seconds_left() <= 0:
            return None
        self._progress(f"Trying whether a package called {names[0].partition('.')[0]} has what the code uses")
        with open_session(replace(self.options(None), python=series), self._progress) as session:
            return index_providing(session, names, series, day, self.builds)

    def _ask(self, plan: Plan, recipe: Recipe) -> Pins:
        has_conda = any(want.ecosystem == "conda" for want in plan.active)
        if not self._sandboxed:
            return {} if has_conda or plan.python == "2.7" else self._without_building(plan)

        options = replace(self.options(None if plan.python == "2.7" else plan.day), python=plan.python)
        with open_session(options, self._progress) as session:
            if has_conda:
                return _with_conda(session, plan, recipe, self.builds)
            return _for_pip(session, plan, recipe, self.builds, ())

    def _without_building(self, plan: Plan) -> Pins:
        """What needs a source package cannot be looked at here, and stays as it is."""
        wants = plan.active
        while wants:
            try:
                seconds = max(min(self.seconds_left(), self._options.limits.install_seconds), 0)
                lines = [index_line(plan.line(want)) for want in wants]
                return resolve_from_wheels(lines, plan.python, plan.day, seconds)
            except InstallError as error:
                if "wheel" not in error.message:
                    raise
                if not (named := named_in(error.message, wants)):
                    raise InconclusiveError("source package", error.message) from error
                wants.remove(named[0])
        return {}


def _for_pip(
    session: Session, plan: Plan, recipe: Recipe, repairs: BuildRepairs, present: Collection[str]
) -> Pins:
    """The `present` packages come from elsewhere. Sources are built with no date, as in the run."""
    lines = [index_line(plan.line(want)) for want in plan.active if want.ecosystem == "pypi"]
    if not lines:
        return {}
    builder = WheelBuilder(session, find_interpreter(session, plan.python), repairs=repairs)
    # These take up to an hour to compile, and a neighbouring release has a wheel.
    settings = Settings(
        overrides=settings_of(recipe, network=False).overrides,
        never_built=table("system")["slow-to-build"],
        undated=sorted(plan.newer),
    )
    installer = builder.installer(plan.day, settings)
    pins = installer.resolve(lines, sorted(present))
    # To keep one package at its newest, uv may take another from before this Python. What comes first wins.
    if plan.python != "2.7" and (floors := too_old_to_install(plan, pins)):
        with suppress(InstallError):
            pins = installer.resolve([*floors, *lines], sorted(present))
    # A source package whose metadata can be read is built only when it is installed.
    built = [f"{name}=={pins[name]}" for name in sorted(plan.hard_to_build & pins.keys())]
    installer.install(session.folder("env"), built, alone=True)
    return pins


def _with_conda(session: Session, plan: Plan, declared: Recipe, repairs: BuildRepairs) -> Pins:

    wants = [want for want in plan.active if want.ecosystem == "conda"]
    items = [item for want in wants if (item := _conda_item(plan, want))]
    found = solve_conda(session, Recipe(requirements=items, channels=declared.channels), plan.python)
    pins = {want.name: found[want.name] for want in wants if want.name in found}
    present = {pypi_name(name) for name in found if name[0].isalnum()}
    present -= {want.name for want in plan.active if want not in wants}
    try:
        return _for_pip(session, plan, declared, repairs, present) | pins
    except (InstallError, InconclusiveError) as error:
        if not being_built(error.message):
            raise
        return pins  # It may build once conda's packages are there, which the run will show.


def _conda_item(plan: Plan, want: Want) -> Requirement | None:
    item, versions = want.declared, plan.versions_of(want)
    if item and item.ecosystem == "conda" and not want.trouble and versions == want.versions:
        return item
    return conda_requirement(want.name + versions, Location(""))
