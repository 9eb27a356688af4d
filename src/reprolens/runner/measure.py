"""Builds an artifact's environment, runs the probes, and gathers the outcome."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date

from msgspec.structs import replace

from reprolens.comparison.recording import Recording
from reprolens.ecosystems.building import bytecode
from reprolens.ecosystems.building.build import build
from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.recipe import Recipe, choose_recipe
from reprolens.ecosystems.building.versions import choose_python, date_in_notebooks
from reprolens.facts.artifact import Facts
from reprolens.facts.plan import PlanStep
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
from reprolens.runner.ran import Ran
from reprolens.runner.reach import reach_of
from reprolens.runner.rounds import Round
from reprolens.runner.tasks import files_of, needs, steps_to_run
from reprolens.runner.withheld_files import gap_behind
from reprolens.sandbox.diagnosis import as_failure, excused, plain
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.scratch import remove
from reprolens.sandbox.session import Session
from reprolens.sources.listing import list_folder

_MAX_LISTED = 200


class Measurement:
    """Installs and runs the steps once. The slower probes can follow in the same environment, if wanted."""

    def __init__(self, session: Session, facts: Facts, report: Report) -> None:
        """`report` is the static one."""
        self._session, self._facts, self._report = session, facts, report
        options = session.options
        self._steps = steps_to_run(facts, options)
        self._recipe = choose_recipe(facts, files_of(self._steps))
        if options.requirements is not None:
            self._recipe = Recipe(runtimes=self._recipe.runtimes)
        self._probes = dict.fromkeys(PROBES, Probe(None))
        self._other_failures: list[Failure] = []
        self._differences: list[Difference] = []
        self._built: Built | None = None
        self._listing = facts.listing
        self.runs: list[Ran] = []
        self.recordings: list[Recording] = []
        """Of the first run, and then of each rerun."""
        dated = report.subject.date
        self._day = options.as_of or (date.fromisoformat(dated) if dated else date_in_notebooks(facts))
        self._used = EnvironmentUsed(
            sandbox=session.sandbox.name,
            network=options.network,
            as_of=options.as_of.isoformat() if options.as_of else None,
        )
        self._seconds = 0.0
        self._decisive: Failure | None
        with self._timed():
            try:
                self._decisive = self._run(self._install())
            except InstallError as error:
                self._decisive = self._failed_install(error)
            except InconclusiveError as error:
                self._decisive = as_failure(error, "execute" if self._used.interpreters else "install")

    @contextmanager
    def _timed(self) -> Iterator[None]:
        began = time.monotonic()
        yield
        self._seconds += time.monotonic() - began

    def outcome(self) -> Outcome:
        """The probes' values so far, not yet scored, with whole logs."""
        session, decisive = self._session, self._decisive
        failures = [*filter(None, [decisive]), *(ran.failure for ran in self.runs if ran.failure)]
        failures += [failure for ran in self.runs for failure in ran.failures] + self._other_failures
        failures = list(dict.fromkeys(failures))[: max(_MAX_LISTED, len(self.runs) + 1)]
        steps = tuple(_step_result(ran, failures) for ran in self.runs)
        reason = ""
        if decisive and decisive.mode == "inconclusive":
            step = f"{decisive.step}: " if decisive.step else ""
            reason = f"{step}{decisive.message} {decisive.hint}".strip()
        elif decisive:
            hint = advice(decisive, self._report, self._used, self._day, repair=session.options.repair)
            failures[0] = replace(decisive, hint=hint)
        from_saved = [item for ran in self.runs for item in ran.from_saved or ()]
        return Outcome(
            score=None,
            coverage=0.0,
            mode=decisive.mode if decisive else "success",
            probes=dict(self._probes),
            reason=reason,
            failures=tuple(failures),
            steps=steps,
            differences=tuple([*self._differences, *from_saved][:_MAX_LISTED]),
            confirmed=verdict.confirmed(self._report.blockers, failures),
            environment=replace(
                self._used, files=tuple(self._recipe.files), notes=tuple(dict.fromkeys(session.notes))
            ),
            logs=tuple(Log(name, plain(text)) for name, text in session.logs.items()),
            seconds=round(self._seconds, 1),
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
        needed = needs(self._steps, self._facts)
        if "python" in needed:
            self._used = replace(self._used, interpreter_reason=f"Python {series}: {reason}")
        built = build(session, self._facts.listing, recipe, series, needed, self._day)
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
        if gap := gap_behind(failure, self._facts.listing, self._report.subject):
            return excused(failure, gap)
        self._probes |= {"install": Probe(0, error.error), "execute": Probe(0, "the install failed")}
        if any(script.notebook for script in self._facts.scripts):
            self._probes["notebooks"] = Probe(0, "the install failed")
        return failure

    def _run(self, built: Built) -> Failure | None:
        session, facts, options = self._session, self._facts, self._session.options
        self._built, self._kernels = built, Kernels(session, built)
        self._listing = list_folder(built.tree) if built.tree else facts.listing
        self.runs = self._round(self._steps, 1)
        verdict.excuse(self.runs, built, facts.listing, self._report.subject)
        self._probes["execute"] = verdict.execute_probe(self.runs)
        self._probes["notebooks"] = verdict.notebooks_probe(self.runs)
        self._probes["determinism"] = Probe(None, "one run only")
        for ran in self.runs:
            ran.reach = reach_of(session, facts, built, ran)
        session.notes += [
            f"{ran.step.path} ran to the end, but a download in it failed for lack of --network."
            for ran in self.runs
            if ran.wanted_network and not ran.failure
        ]
        failure = verdict.first_failure(self.runs)
        if built.stand_in and self.runs:
            raise InconclusiveError(
                "package unavailable",
                "The declared versions of R or its packages are not in the conda channels. With others, it "
                + (f"stopped ({failure.error})." if failure else "ran to the end."),
                "Add a --channel that has them.",
            )
        if not failure and not (options.commands or options.only) and (gap := self._gap_in_plan()):
            self._probes["execute"] = Probe(None, gap.error)
            raise gap
        return failure

    def _gap_in_plan(self) -> InconclusiveError | None:
        """Why it would be wrong to call the artifact a success, though no step failed."""
        plan, hint = self._facts.project.plan, "Name a command with --command."
        if plan.lacks_steps:
            return InconclusiveError("plan cut short", f"Not all was run. {plan.left_out[0]}", hint)
        if any(step.does_analysis for step in self._steps):
            return None
        if plan.incomplete:
            step = plan.incomplete[0]
            message = f"The documented command `{step.command}` lacks {', '.join(step.lacks)}."
            return InconclusiveError("needs arguments", message, hint)
        found = "Only builds and downloads were" if self._steps else "No entry point, notebook or script was"
        return InconclusiveError("nothing to run", f"{found} found.", hint)

    def _round(self, steps: Sequence[PlanStep], number: int) -> list[Ran]:
        assert self._built
        round_ = Round(self._session, self._facts, self._listing, self._built, self._kernels, number)
        self.recordings.append(round_.recording)
        return round_.run(steps)

    def run_variant(self, facts: Facts) -> list[Ran]:
        """Run the steps of another state of the artifact in this environment. It changes no probe."""
        if not self._built or self._built.tree:
            return []
        session = self._session.branch(replace(self._session.options, runs=1), "Without the repair")
        session.sandbox = self._session.sandbox  # It may hold the artifact's own image.
        with suppress(InconclusiveError):
            return Round(session, facts, facts.listing, self._built, self._kernels, 1).run(self._steps)
        return []

    def probe_code(self) -> None:
        """The `imports` and `tests` probes."""
        session, facts, built = self._session, self._facts, self._built
        if not built:
            return
        ended = {ran.step.path for ran in self.runs if not ran.failure}
        with self._timed(), suppress(InconclusiveError):
            if session.options.imports:
                self._record("imports", *probe_imports(session, facts, self._listing, built, ended))
            if session.options.tests:
                self._record("tests", *probe_tests(session, facts, self._listing, built, self._recipe))

    def _record(self, name: str, probe: Probe, failures: Sequence[Failure]) -> None:
        self._probes[name] = probe
        self._other_failures += failures

    def probe_determinism(self) -> None:
        session = self._session
        ended = [ran for ran in self.runs if not ran.failure]
        if self._built and not ended:
            self._probes["determinism"] = Probe(None, "nothing ran to the end")
        if not self._built or not ended or session.options.runs < 2:
            return
        # A step that failed may still have written what a later one reads.
        read = {path for ran in ended for path in ran.files_read}
        first = [ran for ran in self.runs if not ran.failure or not read.isdisjoint(ran.written)]
        rounds = [first]
        with self._timed(), suppress(InconclusiveError):
            while len(rounds) < session.options.runs and session.seconds_left() > sum(
                r.seconds for r in first
            ):
                rounds.append(self._round([ran.step for ran in first], len(rounds) + 1))
        if len(rounds) > 1:
            self._probes["determinism"], self._differences = verdict.determinism_probe(rounds)
        else:
            self._probes["determinism"] = Probe(None, "no time was left for a second run")

    def keep_bytecode(self) -> None:
        if self._built:
            bytecode.keep(self._session, self._built)

    def release(self) -> None:
        """Give up the environment early, after which no more probes are measured."""
        if self._built and self._built.folder.is_relative_to(self._session.scratch):
            remove(self._built.folder)
        self._built = None


def _step_result(ran: Ran, failures: list[Failure]) -> StepResult:
    step = ran.step
    is_entry_point = step.at or step.kind not in ("script", "notebook")
    return StepResult(
        path=step.path,
        kind="notebook" if step.kind == "notebook" else "entry_point" if is_entry_point else "script",
        mode=ran.failure.mode if ran.failure else "success",
        seconds=round(ran.seconds, 1),
        cells=ran.cells,
        cells_run=ran.cells_run,
        saved_outputs=None if ran.from_saved is None else "differ" if ran.from_saved else "match",
        command=step.command,
        failure=failures.index(ran.failure) if ran.failure else None,
        reach=ran.reach,
    )
