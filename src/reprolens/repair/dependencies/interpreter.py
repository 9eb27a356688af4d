"""Chooses the Python on which both the code and its packages can run."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import partial

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.versions import choose_python, releases
from reprolens.ecosystems.pypi.diagnoses.interpreter import fitting_pythons
from reprolens.ecosystems.stated_interpreters import recorded_versions
from reprolens.ecosystems.versions import admits, release
from reprolens.facts.artifact import Facts
from reprolens.facts.code import Script
from reprolens.facts.environment import Runtime
from reprolens.knowledge.package_tables import table
from reprolens.knowledge.vocabulary import words
from reprolens.repair.dependencies.proposal import Plan

_UNTIL_WHEELS = timedelta(days=180)
_USUAL_AGE = timedelta(days=730)


def declared_pythons(runtimes: Iterable[Runtime]) -> list[str]:
    """Those that the declarations allow. One that contradicts the others is passed over."""
    allowed = list(releases())
    for runtime in sorted(runtimes, key=lambda item: not item.specifier.startswith("==")):
        if runtime.language == "python":
            allowed = [series for series in allowed if admits(runtime.specifier, series)] or allowed
    return allowed


def choose_pythons(
    facts: Facts, recipe: Recipe, running: Sequence[Script], plan: Plan, asked: str | None
) -> tuple[str, str, tuple[str, ...]]:
    """The best series, why, and the others that are worth a try."""
    if asked:
        return asked, "you asked for it", ()
    usual, reason = choose_python(facts, recipe.runtimes, plan.day, None)
    # The README's word gives way to the code's.
    stated = set(facts.environment.documented_runtimes)
    allowed = declared_pythons(found for found in recipe.runtimes if found not in stated)

    def narrow(test: Callable[[str], bool], why: str) -> None:
        nonlocal allowed, reason
        if fitting := list(filter(test, allowed)):
            reason = why if usual in allowed and usual not in fitting else reason
            allowed = fitting

    if _is_python2(running, plan):
        if usual == "2.7" or not recorded_versions(facts):
            narrow(lambda series: series == "2.7", "the code is Python 2")
    elif usual != "2.7":
        narrow(lambda series: series != "2.7", "")
    oldest = max((release(s.newest_syntax[0]) for s in running if s.newest_syntax), default=())
    narrow(lambda series: release(series) >= oldest, "the nearest that has the code's syntax")
    for name, bound in plan.bounds:
        if name == "python" and (bound != "<3.0" or usual == "2.7"):
            narrow(partial(admits, bound), "the nearest that has what the code uses")
    misfits = {series: _misfits(plan, series) for series in allowed}
    order = list(releases())
    ranked = sorted(
        allowed, key=lambda s: (misfits[s], s == "2.7" != usual, abs(order.index(s) - order.index(usual)))
    )
    if ranked[0] != usual and usual in allowed:
        reason = "the nearest that suits the packages' versions"
    return ranked[0], reason, tuple(series for series in ranked[1:] if series != "2.7")[:3]


def _is_python2(running: Sequence[Script], plan: Plan) -> bool:
    """By its syntax, or by names such as `xrange` and `urllib2` in code that Python 2 can parse."""
    faults = [fault for script in running for fault in script.faults]
    # These two are also common names of variables.
    builtins = words("python", "python2_builtins") - {"file", "buffer"}
    has_names = ("python", "<3.0") in plan.bounds or any(
        fault.kind == "undefined" and fault.subject in builtins for fault in faults
    )
    can_parse = not any(script.newest_syntax for script in running)
    return any(fault.kind == "python-2" for fault in faults) or (has_names and can_parse)


def _misfits(plan: Plan, series: str) -> int:
    limited = ((want.distribution, plan.versions_of(want)) for want in plan.active)
    return sum(
        release(series) not in fitting_pythons(name, versions)
        for name, versions in limited
        if versions and name in table("pythons")
    )


def too_old_to_install(plan: Plan, pins: Mapping[str, str]) -> list[str]:
    """A requirement for each pin that has no wheel for the plan's Python, where a later release has."""

    def fits(name: str, version: str) -> bool:
        return release(plan.python) in fitting_pythons(name, f"=={version}")

    floors = []
    limited = {want.distribution for want in plan.active if plan.versions_of(want).startswith("==")}
    for name in sorted((table("pythons").keys() & pins.keys()) - limited):
        firsts = (entry.partition("=")[0] for entry in table("pythons")[name])
        later = [first for first in firsts if release(first) > release(pins[name]) and fits(name, first)]
        if later and not fits(name, pins[name]):
            floors.append(f"{name}>={later[0]}")
    return floors


def settled_day(day: date | None, series: str) -> date | None:
    """No earlier than the day by which packages had wheels for this Python."""
    return day and max(day, releases()[series] + _UNTIL_WHEELS)


def day_of_python(facts: Facts) -> date | None:
    """For an artifact with no date: when the Python that its notebooks record was in common use."""
    recorded = next((series for series in recorded_versions(facts) if series in releases()), "2.7")
    day = releases()[recorded] + _USUAL_AGE
    return day if recorded != "2.7" and day < date.today() else None
