"""Reads a failed run, and proposes the plans that may get further."""

import re
from collections.abc import Collection, Iterator
from datetime import date, timedelta

from msgspec.structs import replace

from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.knowledge import package_tables as known
from reprolens.knowledge.vocabulary import table, words
from reprolens.model.location import Location
from reprolens.model.outcome import Failure, Outcome
from reprolens.repair.dependencies.inference import Inference
from reprolens.repair.dependencies.interpreter import settled_day
from reprolens.repair.dependencies.proposal import Plan, Want, being_built, named_in
from reprolens.repair.dependencies.solving import concede
from reprolens.sandbox.faults import InstallError

_YEAR = timedelta(days=365)
_ASKS = re.compile(
    r"(?:[Ii]nstall|requires|`Import) (?:-U |--upgrade |the )?['\"`]?([\w.-]*\w)"
    r"|\b([\w-]+)['\"`]? (?:is required|must be installed|is not installed)"
)
_HOPELESS = ("index unreachable", "channel not allowed", "no network", "copy failed")


def next_plans(plan: Plan, outcome: Outcome, inference: Inference, project: str | None) -> Iterator[Plan]:
    """The likeliest first. `project` is the folder of the artifact's own package."""
    if not outcome.steps:
        for failure in outcome.failures[:1]:
            if failure.probe == "install" and failure.error not in _HOPELESS:
                yield from _for_install(plan, failure, project)
        return
    failures = [failure for failure in outcome.failures if failure.mode != "inconclusive"]
    supplied = plan
    for failure in failures:
        supplied = _supplying(supplied, failure, inference)
    if project is not None and any(map(_is_left_out_of_wheel, failures)):
        supplied = replace(supplied, runs_in_place=True)
    if supplied != plan:
        yield supplied
    # Whatever the day, a source package is built with today's NumPy.
    if plan.day and any(re.search(table("repair")["built_for_newer"], f.message) for f in failures):
        yield replace(plan, day=None)
    if plan.python != "2.7" and any(_may_be_a_version(failure, plan) for failure in failures):
        yield from _other_versions(plan, inference)


def with_conda(plan: Plan, outcome: Outcome, installed_as_declared: Collection[str]) -> Plan | None:
    """Where pip could not supply a package that needs a system library, which conda brings along."""
    native = words("repair", "with_libraries_on_conda")
    if outcome.steps:
        lacked = (failure.subject.partition(".")[0] for failure in outcome.failures)
        names = {name for module in lacked for name in known.providers(module)}
        names &= {want.name for want in plan.wants if want.is_left_out}
    else:
        names = {name for failure in outcome.failures[:1] if (name := being_built(failure.message))}
    if plan.moves_to_conda or not (names := (names & native).difference(installed_as_declared)):
        return None
    wants = [replace(w, is_left_out=False, trouble="") if w.name in native else w for w in plan.wants]
    for name in sorted(names.difference(want.name for want in wants)):
        wants.append(Want(name=name, is_used=True, why="another package needs it"))
    return replace(plan, wants=tuple(wants), moves_to_conda=f"pip could not build {min(names)}")


def without_spare_at_fault(plan: Plan, outcome: Outcome) -> Plan | None:
    """Where the install failed on a package that no step needs."""
    for failure in () if outcome.steps else outcome.failures[:1]:
        for want in named_in(failure.message, [want for want in plan.active if want.is_spare]):
            return plan.having(want, want.left_out("it could not be installed, and no step imports it"))
    return None


def _for_install(plan: Plan, failure: Failure, project: str | None) -> Iterator[Plan]:
    is_own = re.match(rf"Building {re.escape(project or '.')}:? ", failure.message)
    if is_own and plan.python == "2.7":
        yield from (_on(plan, series) for series in plan.other_pythons[:1])
    if is_own and plan.day:
        yield replace(plan, build_day=plan.day)
    if not is_own and (name := being_built(failure.message)):
        yield replace(plan, hard_to_build=plan.hard_to_build | {name})
        # What the artifact's own metadata asks for in a way that shows only when it is built.
        if plan.day and name in known.table("misnamed") and all(want.name != name for want in plan.wants):
            want = Want(
                name=name, is_used=True, why="the artifact's package needs it, and later releases fail"
            )
            yield replace(plan, wants=(*plan.wants, want))
        pinned = any(want.name == name and plan.versions_of(want) for want in plan.active)
        # A pinned release may have wheels for an older Python, and a later release for this one.
        if plan.day and not pinned:
            yield _shifted(plan, 1)
        for series in sorted(plan.other_pythons[:2], key=lambda other: tuple(map(int, other.split("."))))[:1]:
            yield _on(plan, series)
    if conceded := concede(plan, InstallError(failure.error, failure.message, failure.subject)):
        yield conceded
    if plan.day:
        yield replace(plan, day=None)


def _is_left_out_of_wheel(failure: Failure) -> bool:
    return failure.mode == "missing_data" and "/site-packages/" in failure.subject


def _on(plan: Plan, series: str) -> Plan:
    other = plan.on_python(series, f"it did not work on {plan.python}")
    return replace(other, day=settled_day(plan.day, series))


def _shifted(plan: Plan, years: int) -> Plan:
    day = (plan.day or date.today()) + years * _YEAR
    return replace(plan, day=settled_day(day, plan.python) if day < date.today() else None)


def _supplying(plan: Plan, failure: Failure, inference: Inference) -> Plan:
    """With the package that the error asks for, where it is one that we know."""
    want = _asked_for(failure, inference)
    if not want:
        return plan
    held = [other for other in plan.wants if other.distribution == want.name]
    if held:
        bound = (want.name, want.versions)
        return (
            replace(plan, bounds=(*plan.bounds, bound))
            if want.versions and bound not in plan.bounds
            else plan
        )
    at = Location(failure.step or "", failure.cell, failure.line)
    why = f"{failure.step} asked for it when it ran"
    return replace(plan, wants=(*plan.wants, replace(want, why=why, is_used=True, used_at=(at,))))


def _asked_for(failure: Failure, inference: Inference) -> Want | None:
    for sign, text in table("repair")["needed_on_use"].items():
        if re.search(sign, failure.message) and (item := pip_requirement(text, Location(""))):
            return Want(name=item.name, versions=item.versions)
    if failure.mode != "missing_module" or "cannot import name" in failure.message:
        return None
    if failure.subject:
        parts = failure.subject.split(".")
        packages = [".".join(parts[:end]) for end in range(1, len(parts) + 1)]
    else:
        packages = [after or before for after, before in _ASKS.findall(failure.message)]
    return next(filter(None, map(inference.distribution, packages)), None)


def _may_be_a_version(failure: Failure, plan: Plan) -> bool:
    if failure.message.startswith("No module named"):
        top = failure.subject.partition(".")[0]
        names = {*known.providers(top), known.canonical(top)}
        return known.is_standard(top) or any(want.distribution in names for want in plan.active)
    signs = table("repair")["version_errors"].replace(" |", "|")
    return bool(re.search(signs, f"{failure.error}: {failure.message}")) or (
        failure.error == "SyntaxError" and failure.raised_at is None and ".py, line" in failure.message
    )


def _other_versions(plan: Plan, inference: Inference) -> Iterator[Plan]:
    """Code is often older than its last commit, and now and then newer than its Python suggests."""
    yield replace(plan, bounds=tuple(sorted({*plan.bounds, *inference.bounds(deferred=True)})))
    yield _shifted(plan, -1)
    yield _shifted(plan, -3)
    if plan.day:
        yield _shifted(plan, 1)
