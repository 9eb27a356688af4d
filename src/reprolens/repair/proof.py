"""Tells which repairs the runs prove: the repaired copy made use of the repair, and would fail without it."""

import posixpath
from functools import cached_property

from msgspec.structs import replace

from reprolens.knowledge.package_tables import canonical, providers
from reprolens.model.location import Location
from reprolens.model.outcome import Failure
from reprolens.model.repair import Repair
from reprolens.repair.draft import Claim, Draft, Edit, Revision
from reprolens.repair.judging import is_installed
from reprolens.runner.ran import Ran
lazy from reprolens.runner.measure import Measurement

_NOT_REACHED = "The run did not get past the place that needs it."
_NOT_USED = "The run did not use it."
_NOT_NEEDED = "The run works with it, but nothing shows that it was needed."
_MAX_VARIANTS = 3


class Prover:
    def __init__(
        self, draft: Draft, revision: Revision, declared: Measurement, repaired: Measurement
    ) -> None:
        self._draft, self._revision = draft, revision
        self._declared, self._repaired = declared, repaired
        self._before, self._after = declared.outcome(), repaired.outcome()
        self._variants = 0

    def judged(self) -> tuple[Repair, ...]:
        doubts = ((item.repair, self._doubt(item)) for item in self._revision.claims)
        return tuple(
            replace(repair, proof="not-proved" if doubt else "proved", doubt=doubt)
            for repair, doubt in doubts
        )

    def _doubt(self, claim: Claim) -> str:
        if not is_installed(self._after):
            return "The repaired environment was not built."
        if claim.past is None:
            return self._doubt_of_environment(claim.repair)
        passed = [ran for ran in self._repaired.runs if any(_has_passed(ran, at) for at in claim.past)]
        if not passed:
            return _NOT_REACHED
        if claim.repair.kind == "add-package":
            return self._doubt_of_package(claim, passed)
        if not claim.is_sure_to_run or not any(_has_used(ran, claim) for ran in passed):
            return _NOT_USED
        return "" if self._fails_without(claim, passed) else _NOT_NEEDED

    def _doubt_of_environment(self, repair: Repair) -> str:
        used = self._after.environment.files if self._after.environment else ()
        if repair.kind.endswith("-requirement") and repair.path not in used:
            return _NOT_USED
        if repair.kind == "add-package" and repair.subject != ".":
            return self._doubt_of_package(Claim(repair), self._repaired.runs)
        if self._before.mode == "install_dep":
            return ""
        if repair.kind.endswith("-requirement") or repair.kind == "relax-pin":
            return _NOT_NEEDED if is_installed(self._before) else ""
        return "" if self._has_cured_a_library_error else _NOT_NEEDED

    @cached_property
    def _has_cured_a_library_error(self) -> bool:
        """One that no absent package or file explains, so that other versions must have cured it."""
        after = {ran.step.path: ran for ran in self._repaired.runs}
        return any(
            (failure.mode == "code_error" or (failure.mode == "missing_module" and self._was_there(failure)))
            and ran.step.path in after
            and _has_passed(after[ran.step.path], Location(failure.path or "", failure.cell, failure.line))
            for ran in self._declared.runs
            if (failure := ran.failure)
        )

    def _was_there(self, failure: Failure) -> bool:
        return any(failure.subject.partition(".")[0] in ran.trace.loaded for ran in self._declared.runs)

    def _doubt_of_package(self, claim: Claim, passed: list[Ran]) -> str:
        name = canonical(claim.repair.subject).removeprefix("r-")
        scripts = self._draft.facts(self._revision).script_at
        imported = {
            item.module.partition(".")[0]
            for at in claim.past or ()
            for item in (scripts[at.path].imports if at.path in scripts else ())
            if item.at == at and sum(other.at == at for other in scripts[at.path].imports) == 1
        }
        loaded = {module for ran in passed for module in ran.trace.loaded}
        its_own = {m for m in loaded if m in imported or name in (canonical(m), *providers(m))}
        if not its_own:
            return _NOT_USED
        had = self._before.environment.packages if self._before.environment else {}
        was_loaded = any(its_own & ran.trace.loaded for ran in self._declared.runs)
        return _NOT_NEEDED if was_loaded or name in map(canonical, had) else ""

    def _fails_without(self, claim: Claim, passed: list[Ran]) -> bool:
        steps = {ran.step.path for ran in passed}
        before = [ran for ran in self._declared.runs if ran.step.path in steps]
        if before and not any(ran.failure for ran in before):
            return False
        if claim.is_chdir:
            return True
        if claim.repair.kind == "correct-path":
            # Unless the run itself makes a file at the old path, that leads nowhere.
            old = posixpath.normpath(claim.repair.subject)
            made = (path for ran in self._repaired.runs for path in ran.written)
            return not any(f"/{path}".endswith(f"/{old.lstrip('./')}") for path in made)
        if any(_is_for_lack_of(ran.failure, claim) for ran in before):
            return True
        return any(_is_for_lack_of(ran.failure, claim) for ran in self._run_without(claim))

    def _run_without(self, claim: Claim) -> list[Ran]:
        """A library may make the folder or find the module by itself, which only a run can show."""
        at = Location(claim.repair.path, claim.repair.cell)
        lines = self._draft.lines(self._revision, at)
        number = next((n for n, line in enumerate(lines, 1) if line.strip() == claim.statement), None)
        if not number or self._variants >= _MAX_VARIANTS:
            return []
        self._variants += 1
        variant = self._draft.revised(self._revision, [Edit(replace(at, line=number), "")])
        return self._repaired.run_variant(self._draft.facts(variant))


def _has_passed(ran: Ran, at: Location) -> bool:
    """Whether the step ran the file, and did not stop at or before this place in it."""
    stem = posixpath.splitext(posixpath.basename(at.path))[0]
    compiled = posixpath.join(posixpath.dirname(at.path), "__pycache__", f"{stem}.")
    if at.path != ran.step.path and not any(p == at.path or p.startswith(compiled) for p in ran.files_read):
        return False
    if not (failure := ran.failure):
        return True
    stop = ran.stopped_at if ran.stopped_at and not failure.cell else None
    stop = stop or Location(failure.path or "", failure.cell, failure.line)
    return stop.path == at.path and (stop.cell or 0, stop.line or 0) > (at.cell or 0, at.line or 2**31)


def _has_used(ran: Ran, claim: Claim) -> bool:
    if not claim.uses:
        return True
    touched = [*ran.files_read, *ran.written]
    return any(f"{path}/".startswith((f"{used}/", f"{used}.")) for path in touched for used in claim.uses)


def _is_for_lack_of(failure: Failure | None, claim: Claim) -> bool:
    name = posixpath.basename(claim.repair.subject.rstrip("/"))
    if not failure or failure.mode == "inconclusive":
        return False
    return name in failure.message
