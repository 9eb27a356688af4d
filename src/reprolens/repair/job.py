"""`fix`, and the search for repairs that `run` shares with it."""

import os
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.building.versions import date_in_notebooks
from reprolens.ecosystems.pypi.specs import pip_requirement
from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Requirement
from reprolens.jobs.check import report_on
from reprolens.jobs.run import DeclaredRun, declared_run, final_outcome, require_stack, without_secret_lines
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.fix import FixReport, State
from reprolens.model.location import Location
from reprolens.model.report import Report
from reprolens.repair.attempts import Attempts
from reprolens.repair.changes import Change, as_patch, as_text, write_changes
from reprolens.repair.dependencies.interpreter import day_of_python
from reprolens.repair.dependencies.resolvers import Resolver
from reprolens.repair.dependencies.search import Search
from reprolens.repair.draft import Draft
from reprolens.repair.judging import left_to_author
from reprolens.repair.proof import Prover
from reprolens.runner.tasks import files_of, steps_to_run
from reprolens.sandbox.options import Progress, RunOptions
from reprolens.scoring.rubric import Rubric, RubricSource, load_rubric
from reprolens.sources import Source, open_source
lazy from reprolens.runner.measure import Measurement
lazy from reprolens.sandbox.session import open_session

ATTEMPTS = 6


class Proposal(Struct, frozen=True):
    """What `fix` would change. Nothing is changed until `write` is called."""

    report: FixReport
    folder: Path
    changes: tuple[Change, ...]

    def patch(self) -> bytes:
        """For `git apply` or `patch -p1` in the artifact's folder."""
        return as_patch(self.changes)

    def write(self) -> None:
        """Change all the files or none. Raises where one has changed since it was read."""
        write_changes(self.folder, self.changes)


def fix(
    folder: str | os.PathLike[str],
    options: RunOptions | None = None,
    *,
    add: Sequence[str] = (),
    attempts: int = ATTEMPTS,
    verify: bool = True,
    rubric: RubricSource = None,
    progress: Progress | None = None,
) -> Proposal:
    """Repair a copy of an artifact, and run that in a sandbox, at most `attempts` times, to prove it.

    `options.as_of` is the day whose versions are pinned. `add` names requirements that cannot be inferred.
    Without `verify`, or with no sandbox, none of the artifact's code is run.
    """
    if not os.path.isdir(folder):
        raise ReprolensError(f"{os.fspath(folder)} is not a folder. Unpack or clone the artifact first.")
    options, loaded = replace(options or RunOptions(), runs=1, outputs=None, logs=None), load_rubric(rubric)
    if options.requirements is not None:
        raise ReprolensError("A repair starts from what the artifact declares; it takes no `requirements`.")
    given, obstacle, show = (
        [_given(text) for text in add],
        _without_sandbox(options),
        progress or (lambda _: None),
    )
    with ExitStack() as stack:
        source = stack.enter_context(open_source(folder))
        if source.listing.root != Path(folder).resolve():
            raise ReprolensError(f"{os.fspath(folder)} has no files to repair. Unpack or clone it first.")
        if verify and not obstacle:
            undated = replace(options, as_of=None)
            declared = stack.enter_context(declared_run(source, undated, None, loaded, False, show))
            options = replace(declared.options, as_of=options.as_of)
            job = RepairJob(source, declared.facts, declared.static, options, loaded, declared)
        else:
            facts = read_artifact(source.listing)
            static = report_on(source.subject, facts, loaded)
            job = RepairJob(source, facts, static, options, loaded, None, without_secret_lines(show, facts))
        report, changes, _ = job.repair(stack, given, attempts, obstacle)
        return Proposal(report, source.listing.root, changes)


def _given(text: str) -> Requirement:
    item = pip_requirement(index_line(text), Location(""))
    if not item or item.extras or item.marker:
        raise ReprolensError(f"{text!r} is not a package's name with, at most, its versions.")
    return item


class RepairJob:
    def __init__(
        self,
        source: Source,
        facts: Facts,
        before: Report,
        options: RunOptions,
        rubric: Rubric,
        declared: DeclaredRun | None,
        progress: Progress = lambda _: None,
    ) -> None:
        """Without the `declared` run, nothing is run. With it, its progress and its time limit go on."""
        self._source, self._facts, self._before = source, facts, before
        self._options, self._rubric, self._declared = options, rubric, declared
        self._progress = declared.session.progress if declared else progress
        self._notes: list[str] = []

    def repair(
        self,
        stack: ExitStack,
        given: Sequence[Requirement] = (),
        budget: int = ATTEMPTS,
        obstacle: str = "",
        *,
        proves_all: bool = True,
    ) -> tuple[FixReport, tuple[Change, ...], Measurement | None]:
        """With the changes, and the run of the copy that has them. The copy lasts as long as `stack`."""
        subject, declared, options = self._source.subject, self._declared, self._options
        self._progress("Looking for repairs")
        if declared:
            left = max(declared.session.seconds_left(), 0)
            options = replace(options, limits=replace(options.limits, total_seconds=left))
        resolver = Resolver(options, self._source.listing, self._progress, sandboxed=not obstacle)
        draft = self._draft(stack, resolver)
        attempts = Attempts(draft, declared, proves_all=proves_all)
        steps = files_of(steps_to_run(self._facts, options))
        search = Search(draft, resolver, options, steps, self._progress, attempts.run)
        first = search.first_plan(self._day(), given)
        as_declared = declared.measurement.outcome() if declared else None
        trial = search.verified(first, as_declared, budget) if as_declared else search.unverified(first)
        changes = draft.changes(trial.revision)
        furthest = attempts.measurement_of(trial.outcome) if changes else None
        after = report_on(subject, draft.facts(trial.revision), self._rubric) if changes else self._before
        repairs = tuple(item.repair for item in trial.revision.claims)
        if declared and furthest:
            repairs = Prover(draft, trial.revision, declared.measurement, furthest).judged()
        draft.show(trial.revision)
        notes = [f"Nothing was run. {obstacle}" if obstacle else "", *(self._notes if changes else ())]
        was = final_outcome(declared.measurement, declared) if declared else None
        now = final_outcome(furthest, declared) if declared and furthest else was
        report = FixReport(
            subject=subject,
            before=State(self._before.blockers, self._before.readiness.score, was),
            after=State(after.blockers, after.readiness.score, now),
            repairs=repairs,
            left=left_to_author([*trial.revision.left, *search.asked], after.blockers, trial.outcome),
            files=tuple(change.path for change in changes),
            diff=as_text(changes),
            attempts=search.attempts,
            notes=tuple(dict.fromkeys(filter(None, (*notes, trial.note, *search.notes)))),
        )
        return without_secrets(report, self._facts), changes, furthest

    def _draft(self, stack: ExitStack, resolver: Resolver) -> Draft:
        if self._declared:
            scratch = self._declared.session.folder("draft")
        else:
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="reprolens-")))
        try:
            return Draft(self._source.listing, self._facts, scratch, resolver.seconds_left)
        except OSError as error:
            place = "REPROLENS_CACHE" if self._declared else "TMPDIR"
            raise ReprolensError(
                f"The artifact could not be copied: {error.strerror}. Name a folder with room in {place}."
            ) from error

    def _day(self) -> date | None:
        if self._options.as_of:
            return self._options.as_of
        if self._source.subject.date:
            return date.fromisoformat(self._source.subject.date)
        if day := date_in_notebooks(self._facts):
            origin = f"those of {day}, when the notebooks last ran"
        elif day := day_of_python(self._facts):
            origin = f"those of {day}, when the notebooks' Python was in common use"
        else:
            origin = "today's"
        self._notes.append(
            f"There is no git history, so versions are {origin}. Give another day with --as-of."
        )
        return day


def _without_sandbox(options: RunOptions) -> str:
    """Why nothing can be run here; empty where it can."""
    try:
        require_stack()
        with open_session(options):
            return ""
    except ReprolensError as error:
        return str(error)
