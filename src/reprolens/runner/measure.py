"""Builds an artifact's environment, runs the probes, and gathers the outcome."""

import time
from collections.abc import Sequence
from datetime import date

from msgspec.structs import replace

from reprolens.ecosystems.building import bytecode
from reprolens.ecosystems.building.build import build
from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.recipe import Recipe, choose_recipe
from reprolens.ecosystems.building.versions import choose_python, date_in_notebooks
from reprolens.facts.artifact import Facts
from reprolens.model.outcome import (
    PROBES,
    Difference,
    EnvironmentUsed,
    Failure,
    Log,
    Outcome,
    Probe,
    StepResult,
)
from reprolens.model.report import Report
from reprolens.runner import verdict
from reprolens.runner.advice import advice
from reprolens.runner.import_probe import probe_imports
from reprolens.runner.notebooks import Kernels
from reprolens.runner.pytest_probe import probe_tests
from reprolens.runner.rounds import Ran, Round
from reprolens.runner.tasks import Task, needs, plan
from reprolens.runner.withheld_files import gap_behind
from reprolens.sandbox.diagnosis import as_failure, excused, plain
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session
from reprolens.sources.listing import Listing, list_folder

_MAX_LISTED = 200


def measure(session: Session, facts: Facts, report: Report) -> Outcome:
    """The probes' values, not yet scored, with whole logs. `report` is the static one."""
    return _Measurement(session, facts, report).outcome()


class _Measurement:
    def __init__(self, session: Session, facts: Facts, report: Report) -> None:
        self._session, self._facts, self._report = session, facts, report
        options = session.options
        self._tasks = plan(facts, report.inventory, options)
        self._recipe = choose_recipe(facts, (task.name for task in self._tasks))
        if options.requirements is not None:
            self._recipe = Recipe(runtimes=self._recipe.runtimes)
        self._probes = dict.fromkeys(PROBES, Probe(None))
        self._failures: list[Failure] = []
        self._differences: list[Difference] = []
        self._runs: list[Ran] = []
        dated = report.subject.date
        self._day = options.as_of or (date.fromisoformat(dated) if dated else date_in_notebooks(facts))
        self._used = EnvironmentUsed(
            sandbox=session.sandbox.name,
            network=options.network,
            as_of=options.as_of.isoformat() if options.as_of else None,
        )

    def outcome(self) -> Outcome:
        decisive: Failure | None
        try:
            decisive = self._run(self._install())
        except InstallError as error:
            decisive = self._failed_install(error)
        except InconclusiveError as error:
            decisive = as_failure(error, "execute" if self._used.interpreters else "install")
            self._failures.insert(0, decisive)
        session = self._session
        reason = ""
        if decisive and decisive.mode == "inconclusive":
            step = f"{decisive.step}: " if decisive.step else ""
            reason = f"{step}{decisive.message} {decisive.hint}".strip()
        elif decisive:
            hint = advice(decisive, self._report, self._used, self._day)
            self._failures[self._failures.index(decisive)] = replace(decisive, hint=hint)
        return Outcome(
            score=None,
            coverage=0.0,
            mode=decisive.mode if decisive else "success",
            probes=self._probes,
            reason=reason,
            failures=tuple(self._failures[:_MAX_LISTED]),
            steps=tuple(map(_step_result, self._runs)),
            differences=tuple(self._differences[:_MAX_LISTED]),
            confirmed=verdict.confirmed(self._report.blockers, self._failures),
            environment=replace(
                self._used, files=tuple(self._recipe.files), notes=tuple(dict.fromkeys(session.notes))
            ),
            logs=tuple(Log(name, plain(text)) for name, text in session.logs.items()),
            seconds=round(time.monotonic() - session.started, 1),
        )

    def _install(self) -> Built:
        session, recipe = self._session, self._recipe
        series, reason = session.options.python, "asked for"
        if not series:
            series, reason = choose_python(self._facts, recipe.runtimes, self._day, session.options.as_of)
            subject = self._report.subject
            if str(self._day) in reason and not (session.options.as_of or (subject.date and subject.commit)):
                origin = f"the {subject.kind}" if subject.date else "the notebooks"
                session.notes.append(f"There is no git history; the date, {self._day}, is from {origin}.")
        self._used = replace(self._used, interpreter_reason=f"Python {series}: {reason}")
        built = build(session, self._facts.listing, recipe, series, needs(self._tasks, self._facts))
        if not built.versions.get("python", "").startswith(f"{series}.") or built.is_image:
            reason = "chosen by the environment" if "python" in built.versions else ""
        self._used = replace(
            self._used, interpreters=built.versions, interpreter_reason=reason, packages=built.packages
        )
        if not (recipe.files or session.options.requirements):
            self._probes["install"] = Probe(
                None, f"{recipe.dockerfile} was not built" if recipe.dockerfile else "nothing is declared"
            )
        elif built.doubt:
            self._probes["install"] = Probe(None, built.doubt)
        else:
            self._probes["install"] = Probe(100, ", ".join(recipe.files) or "the given requirements")
        return built

    def _failed_install(self, error: InstallError) -> Failure:
        failure = as_failure(error, "install")
        recipe, name = self._recipe, error.subject.lower()
        places = [problem.at for problem in recipe.problems]
        places += [
            r.at
            for r in (*recipe.requirements, *recipe.later)
            if name and name in (r.name, r.local, r.text.lower())
        ]
        if places:
            failure = replace(failure, path=places[0].path, cell=places[0].cell, line=places[0].line)
        elif recipe.files:
            failure = replace(failure, path=recipe.files[-1 if error.subject == "." else 0])
        if gap := gap_behind(failure, self._facts.listing, self._report):
            self._failures.append(excused(failure, gap))
            return self._failures[-1]
        self._failures.append(failure)
        self._probes |= {"install": Probe(0, error.error), "execute": Probe(0, "the install failed")}
        if any(script.notebook for script in self._facts.scripts):
            self._probes["notebooks"] = Probe(0, "the install failed")
        return failure

    def _run(self, built: Built) -> Failure | None:
        session, facts, options = self._session, self._facts, self._session.options
        listing = list_folder(built.tree) if built.tree else facts.listing
        kernels = Kernels(session, built)
        self._runs = list(Round(session, listing, built, kernels, 1).run(self._tasks))
        verdict.excuse(self._runs, built, facts.listing, self._report)
        self._failures += [ran.failure for ran in self._runs if ran.failure]
        deciding = verdict.deciding(self._runs)
        self._probes["execute"] = verdict.execute_probe(deciding)
        self._probes["notebooks"] = verdict.notebooks_probe(self._runs)
        ended = {ran.task.name for ran in self._runs if not ran.failure}
        if options.imports:
            self._record("imports", *probe_imports(session, facts, listing, built, ended))
        if options.tests:
            self._record("tests", *probe_tests(session, facts, listing, built, self._recipe))
        self._repeat(listing, built, kernels)
        bytecode.keep(session, built)
        self._differences += [item for ran in self._runs for item in ran.from_saved or ()]
        session.notes += [
            f"{ran.task.name} ran to the end, but a download in it failed for lack of --network."
            for ran in self._runs
            if ran.wanted_network and not ran.failure
        ]
        if not deciding:
            raise InconclusiveError(
                "nothing to run", "No entry point, notebook or script was found.", "Name one with --command."
            )
        failure = verdict.first_failure(deciding)
        if built.stand_in:
            raise InconclusiveError(
                "package unavailable",
                "The declared versions of R or its packages are not in the conda channels. With others, it "
                + (f"stopped ({failure.error})." if failure else "ran to the end."),
                "Add a --channel that has them.",
            )
        return failure

    def _record(self, name: str, probe: Probe, failures: Sequence[Failure]) -> None:
        self._probes[name] = probe
        self._failures += failures

    def _repeat(self, listing: Listing, built: Built, kernels: Kernels) -> None:
        ended = [ran for ran in self._runs if not ran.failure]
        if self._session.options.runs < 2 or not ended:
            self._probes["determinism"] = Probe(None, "one run only" if ended else "nothing ran to the end")
            return
        # A task that failed may still have written what a later one reads.
        feeding = {name for ran in ended for name in ran.task.after}
        first = [ran for ran in self._runs if not ran.failure or ran.task.name in feeding]
        tasks: list[Task] = [ran.task for ran in first]
        rounds = [first]
        for number in range(2, self._session.options.runs + 1):
            rounds.append(list(Round(self._session, listing, built, kernels, number).run(tasks)))
        self._probes["determinism"], self._differences = verdict.determinism_probe(rounds)


def _step_result(ran: Ran) -> StepResult:
    return StepResult(
        path=ran.task.name,
        kind=ran.task.kind,
        mode=ran.failure.mode if ran.failure else "success",
        seconds=round(ran.seconds, 1),
        cells=ran.cells,
        cells_run=ran.cells_run,
        saved_outputs=None if ran.from_saved is None else "differ" if ran.from_saved else "match",
    )
