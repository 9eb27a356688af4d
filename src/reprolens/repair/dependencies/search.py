"""Proposes a repair, runs it, reads the failure and adjusts, until it works or the budget is spent."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from reprolens.ecosystems.building.recipe import choose_recipe
from reprolens.ecosystems.building.versions import series_of
from reprolens.ecosystems.conda.editing import has_room
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Manifest, Requirement
from reprolens.facts.shared import sharing
from reprolens.knowledge.package_tables import canonical
from reprolens.model.location import Location
from reprolens.model.outcome import Outcome
from reprolens.model.repair import Request
from reprolens.repair.dependencies.adjusting import next_plans, with_conda, without_spare_at_fault
from reprolens.repair.dependencies.build_tools import BuildTools
from reprolens.repair.dependencies.conda_exports import cut_down, is_export
from reprolens.repair.dependencies.inference import Inference
from reprolens.repair.dependencies.interpreter import declared_pythons, settled_day
from reprolens.repair.dependencies.proposal import Plan, Want
from reprolens.repair.dependencies.r_packages import RPackages, asked_for_in, loaded_by
from reprolens.repair.dependencies.resolvers import Resolver
from reprolens.repair.dependencies.solving import Solver
from reprolens.repair.dependencies.target import find_target
from reprolens.repair.dependencies.writing import Writer
from reprolens.repair.draft import Draft, Revision, request
from reprolens.repair.judging import is_installed, is_worse, progress_of
from reprolens.repair.mechanical import repair_by_reading
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.options import Progress, RunOptions

_MAX_CANDIDATES = 10


class Trial(Struct, frozen=True):
    revision: Revision
    outcome: Outcome | None
    plan: Plan | None = None
    note: str = ""
    """Why its versions are not pinned."""


class Search:
    def __init__(
        self,
        draft: Draft,
        resolver: Resolver,
        options: RunOptions,
        steps: Sequence[str],
        progress: Progress,
        attempt: Callable[[Revision, str | None], Outcome],
    ) -> None:
        """`attempt` runs a revision by its own files, under the given Python if there is one."""
        self._attempt = attempt
        self._draft, self._resolver, self._options, self._progress = draft, resolver, options, progress
        self.attempts = 0
        self.notes: list[str] = []
        self.asked: list[Request] = []
        self._steps = steps
        self._outcomes: dict[object, Outcome] = {}
        self._start_from(*repair_by_reading(draft))

    def _start_from(self, base: Revision, facts: Facts) -> None:
        draft, resolver, steps = self._draft, self._resolver, self._steps
        self._base, self._facts = base, facts
        self._recipe = choose_recipe(facts, steps)
        self._target = find_target(facts, self._recipe)
        with sharing():
            self._inference = Inference(facts, self._recipe, self._target, steps)
        self._solver = Solver(resolver, self._recipe)
        self._build_tools = BuildTools(facts, self._recipe)
        self._has_python = _has_python(facts)
        self._documented = facts.environment.documented
        stated = set(facts.environment.documented_runtimes)
        self._allowed_pythons = declared_pythons(r for r in self._recipe.runtimes if r not in stated)
        self._r_packages = RPackages(draft, facts, self._recipe)
        self._base = self._r_packages.added(self._base, loaded_by(facts, self._inference.running))

    def first_plan(self, day: date | None, given: Sequence[Requirement]) -> Plan | None:
        """None where the environment is not ours to write."""
        self._day, self._given = day, given
        if not self._has_python:
            return None
        try:
            with sharing():
                plan = self._inference.plan(day, self._options.python, given)
        except InconclusiveError as error:
            self.notes.append(f"The environment was left as it is. {error}")
            return None
        if not self._options.python:
            plan = self._on_listed_python(plan)
        if not self._target.obstacle:
            plan = self._with_published(plan, day)
        if self._options.only:
            plan = _for_steps(plan)
        self.asked += plan.left
        if plan.python not in self._allowed_pythons:
            at = next((runtime.at for runtime in self._recipe.runtimes if runtime.language == "python"), None)
            self.asked.append(request("python", at, f"Declare Python {plan.python}, which the pins are for."))
        obstacle = self._target.obstacle
        if not self._draft.can_write(self._target.path):
            obstacle = f"{self._target.path} is not a plain file"
        elif self._target.format == "conda" and not has_room(
            self._draft.lines(self._base, Location(self._target.path))
        ):
            obstacle = obstacle or f"{self._target.path} does not list its packages one on each line"
        if not obstacle:
            return plan
        self.notes.append(f"The environment was left as it is: {obstacle}.")
        return None

    def _with_published(self, plan: Plan, day: date | None) -> Plan:
        """With each unknown import's namesake in an index, where that has all that the code takes from it."""
        for package, unknown in list(self._inference.unknown.items())[:_MAX_CANDIDATES]:
            index = unknown.names and self._resolver.index_providing(unknown.names, plan.python, day)
            needs_conda = index == "conda" and self._target.format != "conda"
            if not index or (needs_conda and not self._can_move_to_conda()):
                continue
            taken = ", ".join(name.partition(".")[2] for name in unknown.names[:3])
            want = Want(
                name=canonical(package),
                is_used=True,
                used_at=unknown.used_at,
                why=f"{unknown.at.path} imports {package}, and this has the names that it takes ({taken})",
                is_unconfirmed=True,
                is_conda_only=index == "conda",
            )
            left = tuple(item for item in plan.left if item.subject != package)
            moves = f"only conda has {want.name}" if needs_conda else plan.moves_to_conda
            plan = replace(plan, wants=(*plan.wants, want), left=left, moves_to_conda=moves)
        return plan

    def _can_move_to_conda(self) -> bool:
        path = self._target.for_conda().path
        is_free = self._draft.can_write(path) and not self._draft.lines(self._base, Location(path))
        return is_free and self._target.format in ("requirements", "pipfile") and self._target.can_pin

    def _on_listed_python(self, plan: Plan) -> Plan:
        """A line such as `python==3.9` had to leave a pip file, but it is still the author's word."""
        for repair in (item.repair for item in self._base.claims if item.repair.kind == "remove-requirement"):
            listed = re.match(r"(?i)python==(\d\.\d+)", repair.subject)
            if listed and listed[1] in self._allowed_pythons:
                plan = plan.on_python(listed[1], f"as {repair.path} said")
                return replace(plan, day=settled_day(plan.day, plan.python))
        return plan

    def unverified(self, plan: Plan | None) -> Trial:
        return self._written(plan) if plan else Trial(self._base, None)

    def verified(self, plan: Plan | None, declared: Outcome, budget: int) -> Trial:
        """The trial that got furthest. Nothing that worked as declared fails in it."""
        self._outcomes[()] = declared
        conda = self._unsolvable_conda_file(declared) if plan else None
        best = None
        if not conda or not is_export(conda):
            best = self._best_of(plan and _for_steps(plan), declared, min(budget, 2) if conda else budget)
        if conda and not (best and best.outcome and is_installed(best.outcome)):
            plan = self._plan_for_less(conda, declared)
            best = None
        if conda and not (best and best.outcome and best.outcome.mode == "success"):
            best = self._best_of(plan and _for_steps(plan), declared, budget)
        spare = tuple(want for want in plan.wants if want.is_spare) if plan else ()
        if not best:
            best = self._without_environment(declared, was_tried=bool(plan))
        elif spare:
            best = self._with_spare(best, spare, declared, budget)
        while best.outcome and self._has_time(budget):
            revision = self._r_packages.added(best.revision, asked_for_in(best.outcome))
            if revision is best.revision or is_worse(outcome := self._run(revision, declared), best.outcome):
                break
            best = replace(best, revision=revision, outcome=outcome)
        return best

    def _unsolvable_conda_file(self, declared: Outcome) -> Manifest | None:
        errors = {failure.error for failure in declared.failures if failure.probe == "install"}
        is_stuck = not is_installed(declared) and errors.isdisjoint(("index unreachable", "time limit"))
        found = (m for m in self._facts.environment.manifests if m.path == self._target.path)
        return next(found, None) if is_stuck and self._target.format == "conda" else None

    def _plan_for_less(self, conda: Manifest, declared: Outcome) -> Plan | None:
        is_withheld = any(failure.error == "channel not allowed" for failure in declared.failures)
        why = (
            "as it is, it needs a channel that was not allowed"
            if is_withheld
            else "as it is, it does not install"
        )
        base = cut_down(self._draft, self._base, self._facts, conda, why)
        self._start_from(base, self._draft.facts(base))
        self._target = replace(self._target, prefers_pip=True)
        self.asked.clear()
        return self.first_plan(self._day, self._given)

    def _with_spare(self, best: Trial, spare: tuple[Want, ...], declared: Outcome, budget: int) -> Trial:
        """What no step needs comes last, so that it cannot cost the steps their repair."""
        assert best.plan
        assert best.outcome
        held = {want.name for want in best.plan.wants}
        plan: Plan | None = replace(
            best.plan, wants=(*best.plan.wants, *(w for w in spare if w.name not in held))
        )
        while plan and is_installed(best.outcome) and self._has_time(budget):
            trial, solved, outcome = self._tried(plan, declared)
            if is_installed(outcome) and not is_worse(outcome, best.outcome):
                return trial
            plan = without_spare_at_fault(solved, outcome)
        return best

    def _best_of(self, plan: Plan | None, declared: Outcome, budget: int) -> Trial | None:
        best = current = None
        plans: Iterator[Plan] = iter([plan] if plan else [])
        while self._has_time(budget) and (candidate := next(plans, None)):
            trial, solved, outcome = self._tried(candidate, declared)
            if not is_worse(outcome, declared) and (not best or _progress(trial) > _progress(best)):
                best = trial
            if best is trial and outcome.mode == "success":
                return trial
            if not current or _leads_on(trial, current):
                current, plans = trial, self._next_plans(solved, outcome, declared)
        if plan and not self._has_time(budget):
            limit = "--total-timeout" if self._resolver.seconds_left() <= 0 else "--attempts"
            self.notes.append(f"The search stopped at its budget. Raise {limit} to go on.")
        return best

    def _has_time(self, budget: int) -> bool:
        return self.attempts < budget and self._resolver.seconds_left() > 0

    def _next_plans(self, plan: Plan, outcome: Outcome, declared: Outcome) -> Iterator[Plan]:
        """Where it did worse than as declared, the versions on which it did better come first."""
        used = declared.environment
        python = used.interpreters.get("python") if used else None
        moved = (
            with_conda(plan, outcome, used.packages if used else {}) if self._can_move_to_conda() else None
        )
        as_it_was = python and replace(
            plan.on_python(series_of(python), "it ran on that"), day=None, bounds=()
        )
        if as_it_was and is_installed(outcome) and is_worse(outcome, declared):
            yield as_it_was
        yield from filter(None, [moved])
        yield from next_plans(plan, outcome, self._inference, self._recipe.project)
        if as_it_was and not is_installed(outcome):
            yield as_it_was

    def _without_environment(self, declared: Outcome, *, was_tried: bool) -> Trial:
        if was_tried and self.attempts:
            self.notes.append("The environment was left as it is: none that was tried did as well.")
        outcome = self._run(self._base, declared)
        if is_worse(outcome, declared):
            self.notes.append(
                "No repair is offered, since the repaired copy did not get as far as the original."
            )
            return Trial(Revision(), declared)
        return Trial(self._base, outcome)

    def _tried(self, plan: Plan, declared: Outcome) -> tuple[Trial, Plan, Outcome]:
        trial = self._written(plan)
        outcome = self._run(trial.revision, declared)
        return replace(trial, outcome=outcome), trial.plan or plan, outcome

    def _written(self, plan: Plan) -> Trial:
        target = self._target.for_conda() if plan.moves_to_conda else self._target
        plan = replace(plan, wants=tuple(map(target.placed, plan.wants)))
        pins: dict[str, str] = {}
        note = "Versions are not pinned, since packages from an address of their own may need others."
        if self._target.can_pin:
            try:
                plan, pins = self._solver.solve(plan)
                note = ""
            except (InstallError, InconclusiveError) as error:
                note = f"Versions could not be chosen. {error}"
        writer = Writer(self._draft, self._base, target, self._recipe, self._documented)
        revision = writer.with_build_extras(writer.write(plan, pins), self._resolver.build_extras(plan, pins))
        if plan.build_day:
            with suppress(InstallError, InconclusiveError):
                tools = self._solver.solve(self._build_tools.plan(plan))[1]
                revision = self._build_tools.write(self._draft, revision, tools)
        return Trial(revision, None, plan, note)

    def _run(self, revision: Revision, declared: Outcome) -> Outcome:
        key = tuple(sorted(revision.files.items()))
        if key not in self._outcomes:
            self.attempts += 1
            self._outcomes[key] = self._attempt(revision, self.python_for(revision, declared))
        return self._outcomes[key]

    def python_for(self, revision: Revision, declared: Outcome) -> str | None:
        """The copy has no history, by whose date the original's Python may have been chosen."""
        used = declared.environment
        is_dated = used and "current on" in used.interpreter_reason and "python" in used.interpreters
        if used and is_dated and not any(item.repair.kind == "declare-python" for item in revision.claims):
            return series_of(used.interpreters["python"])
        return self._options.python


def _for_steps(plan: Plan) -> Plan:
    return replace(plan, wants=tuple(want for want in plan.wants if not want.is_spare))


def _has_python(facts: Facts) -> bool:
    return any(script.language == "python" for script in facts.scripts)


def _progress(trial: Trial) -> tuple[int, ...]:
    return progress_of(trial.outcome) if trial.outcome else ()


def _leads_on(trial: Trial, current: Trial) -> bool:
    """It got further, or as far with one more package in place or one more obstacle to the install gone."""
    if _progress(trial) != _progress(current) or not (trial.outcome and current.outcome):
        return _progress(trial) > _progress(current)
    now, was = ({f.subject or f.message for f in item.failures} for item in (trial.outcome, current.outcome))
    has_more = trial.plan and current.plan and len(trial.plan.wants) > len(current.plan.wants)
    return now != was and (bool(has_more) or not is_installed(trial.outcome))
