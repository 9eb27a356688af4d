"""Settles a plan's versions, and gives up no more of it than it must."""

import re
from datetime import date, timedelta

from msgspec.structs import replace

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.repair.dependencies.interpreter import settled_day
from reprolens.repair.dependencies.proposal import Plan, being_built, named_in
from reprolens.repair.dependencies.resolvers import Pins, Resolver
from reprolens.sandbox.faults import InconclusiveError, InstallError

Fault = InstallError | InconclusiveError
_LATER = (180, 365, 730, 1460)
_MAX_CONCESSIONS = 200
_ABOUT_PYTHON = re.compile(r"Python (version|ABI|implementation)|(requires|depends on) Python|Building ")
_NO_SUCH_PACKAGE = re.compile(r"was not found in the package registry|No candidates were found for \S+ \*")
# What an older day or another version may get past, though it is no fault of the artifact's.
_OF_ONE_RELEASE = ("installer failed", "missing program", "no network")
# An index or a channel may have no dates, or not have kept the releases of that day.
_OF_ONE_DAY = ("index undated", "channel not allowed", "package unavailable")


class Solver:
    def __init__(self, resolver: Resolver, recipe: Recipe) -> None:
        self._resolver, self._recipe = resolver, recipe

    def solve(self, plan: Plan) -> tuple[Plan, Pins]:
        """Raises the last fault where no concession helps."""
        pins = self._try(plan)
        # A release that no longer builds gives way alone. All else stays at its version of the day.
        while (
            not isinstance(pins, dict)
            and plan.day
            and (name := being_built(pins.message))
            and name not in plan.newer
        ):
            pins = self._try(plan := replace(plan, newer=plan.newer | {name}))
        if isinstance(pins, dict):
            return plan, pins
        day, first = plan.day, plan
        plan = self._made_solvable(replace(plan, day=None, newer=frozenset()))
        plan = self._tightened(plan, first)
        for later in _days_from(settled_day(day, plan.python)):
            if isinstance(pins := self._try(replace(plan, day=later)), dict):
                return replace(plan, day=later), pins
        return plan, self._resolver.resolve(plan, self._recipe)

    def _try(self, plan: Plan) -> Pins | Fault:
        try:
            return self._resolver.resolve(plan, self._recipe)
        except InstallError as error:
            return error
        except InconclusiveError as error:
            if error.error in _OF_ONE_RELEASE or (plan.day and error.error in _OF_ONE_DAY):
                return error
            raise

    def _made_solvable(self, plan: Plan) -> Plan:
        tried_pythons, spared = False, self._resolver.seconds_left() / 2
        for _ in range(_MAX_CONCESSIONS):
            if self._resolver.seconds_left() < spared:
                raise InconclusiveError("time limit", "It took half of the time.", "Raise --total-timeout.")
            fault = self._try(plan)
            if isinstance(fault, dict):
                return plan
            if not tried_pythons and _ABOUT_PYTHON.search(fault.message):
                tried_pythons = True
                if other := self._on_another_python(plan):
                    plan = other
                    continue
            if not (conceded := concede(plan, fault)):
                raise fault
            plan = conceded
        raise InconclusiveError("too many conflicts", "The requirements have too many conflicts to settle.")

    def _on_another_python(self, plan: Plan) -> Plan | None:
        for series in plan.other_pythons:
            other = plan.on_python(series, "the nearest that suits the packages' versions")
            answer = self._try(other)
            if isinstance(answer, dict) or not _ABOUT_PYTHON.search(answer.message):
                return other
        return None

    def _tightened(self, plan: Plan, first: Plan) -> Plan:
        """A later concession may have made an earlier one needless."""
        changed = [(now, was) for now, was in zip(plan.wants, first.wants, strict=True) if now != was]
        for now, was in changed if len(changed) > 1 else ():
            if now.is_relaxed and isinstance(self._try(tighter := plan.having(now, was)), dict):
                plan = tighter
        return plan


def _days_from(day: date | None) -> list[date]:
    days = [day + timedelta(days=step) for step in (0, *_LATER)] if day else []
    return [later for later in days if later < date.today()]


def concede(plan: Plan, fault: Fault) -> Plan | None:
    """The smallest step that may get past this fault: ours go before the author's."""
    named = named_in(fault.message, plan.active)
    is_absent = bool(_NO_SUCH_PACKAGE.search(fault.message))
    if is_absent and (wants := [want for want in named[:1] if want.is_editable]):
        return plan.having(wants[0], wants[0].left_out("the package index does not have it"))
    for want in named:
        if plan.versions_of(want) != want.versions:
            return replace(
                plan, bounds=tuple(bound for bound in plan.bounds if bound[0] != want.distribution)
            )
    trouble = _trouble(fault, plan)
    for want in named:
        if not want.declared and (want.versions or want.is_spare):
            return plan.having(want, want.relaxed(trouble) if want.versions else want.left_out(trouble))
    # In "A needs B>=2 and you require B==1", B gives way.
    for want in reversed(named):
        if want.is_editable and (
            want.versions or (want.declared and want.declared.build and not want.trouble)
        ):
            return plan.having(want, want.relaxed(trouble))
    for want in named:
        if want.is_editable and not (want.declared and want.is_used):
            return plan.having(want, want.left_out(trouble))
    return None


def _trouble(fault: Fault, plan: Plan) -> str:
    if fault.message.startswith("Building "):
        return f"it does not build on Python {plan.python}"
    if _ABOUT_PYTHON.search(fault.message):
        return f"it is not to be had for Python {plan.python}"
    if re.search(r"no versions? of|No candidates|yanked|wheels", fault.message):
        return "it is not to be had"
    return "it conflicts with other requirements"
