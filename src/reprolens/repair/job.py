"""`fix`, and `run --repair`."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.building.versions import date_in_notebooks
from reprolens.ecosystems.specs import pip_requirement
from reprolens.errors import ReprolensError, needs_extra
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Requirement
from reprolens.jobs.check import report_on
from reprolens.jobs.run import run
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.fix import FixReport, State
from reprolens.model.location import Location
from reprolens.model.outcome import Outcome
from reprolens.model.repair import Repair, Repaired, Request
from reprolens.model.report import Report
from reprolens.readers.literals import redact
from reprolens.repair.changes import Change, as_patch, as_text, write_changes
from reprolens.repair.dependencies.interpreter import day_of_python
from reprolens.repair.dependencies.resolvers import Resolver
from reprolens.repair.draft import Draft
from reprolens.repair.judging import judged, left_to_author
from reprolens.repair.search import Search
from reprolens.runner.tasks import plan
from reprolens.sandbox.options import Progress, RunOptions
from reprolens.scoring.rubric import Rubric, RubricSource, load_rubric
from reprolens.sources import Source, open_source

ATTEMPTS = 6
Said = TypeVar("Said", Repair, Request)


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
    options = _for_trials(options or RunOptions())
    with open_source(folder) as opened:
        if opened.listing.root != Path(folder).resolve():
            raise ReprolensError(f"{os.fspath(folder)} has no files to repair. Clone it first.")
        job = _Job(opened, options, load_rubric(rubric), progress, [_given(text) for text in add], attempts)
        if verify and job.is_sandboxed:
            job.declared = run(folder, job.resolver.options(None), progress=job.as_declared).outcome
        with job.drafting() as draft:
            report, changes = job.repair(draft)
        return Proposal(report, opened.listing.root, changes)


def run_and_repair(
    source: str | os.PathLike[str],
    options: RunOptions | None = None,
    *,
    paper: str | os.PathLike[str] | None = None,
    rubric: RubricSource = None,
    digests: bool = False,
    progress: Progress | None = None,
) -> Report:
    """`run`, and where that fails, the run of a repaired copy in `repaired`. The scores are as declared."""
    options, loaded = options or RunOptions(), load_rubric(rubric)
    report = run(source, options, paper=paper, rubric=loaded, digests=digests, progress=progress)
    if not report.outcome or report.outcome.mode == "success":
        return replace(report, repaired=Repaired(outcome=None, notes=("It runs as declared.",)))
    with open_source(source) as opened:
        job = _Job(opened, _for_trials(options), loaded, progress, [], ATTEMPTS)
        job.declared = report.outcome
        with job.drafting() as draft:
            fixed, changes = job.repair(draft)
            outcome = fixed.after.outcome if changes else None
            if outcome and outcome.steps and options != _for_trials(options):
                # The trials leave out the slow probes, and the two outcomes must be comparable.
                whole = replace(
                    options, as_of=None, python=job.python, logs=options.logs and options.logs / "repaired"
                )
                outcome = run(draft.folder, whole, rubric=loaded, progress=progress).outcome
    repaired = Repaired(
        outcome=outcome,
        repairs=fixed.repairs,
        left=fixed.left,
        diff=fixed.diff,
        attempts=fixed.attempts,
        notes=fixed.notes,
    )
    return replace(report, repaired=repaired)


def _for_trials(options: RunOptions) -> RunOptions:
    if options.requirements is not None:
        raise ReprolensError("A repair starts from what the artifact declares; it takes no `requirements`.")
    return replace(options, runs=1, imports=False, tests=False)


def _given(text: str) -> Requirement:
    item = pip_requirement(index_line(text), Location(""))
    if not item or item.extras or item.marker:
        raise ReprolensError(f"{text!r} is not a package's name with, at most, its versions.")
    return item


class _Job:
    def __init__(
        self,
        source: Source,
        options: RunOptions,
        rubric: Rubric,
        progress: Progress | None,
        given: Sequence[Requirement],
        attempts: int,
    ) -> None:
        self._source, self._options, self._rubric = source, options, rubric
        self._given, self._attempts = given, attempts
        self._progress = progress or (lambda _: None)
        obstacle = _without_sandbox(options)
        self._notes = [f"Nothing was run. {obstacle}"] if obstacle else []
        self.is_sandboxed = not obstacle
        self.resolver = Resolver(options, source.listing, self._progress, sandboxed=self.is_sandboxed)
        self.declared: Outcome | None = None
        self.python = options.python

    def as_declared(self, message: str) -> None:
        self._progress(f"As declared: {message}")

    @contextmanager
    def drafting(self) -> Iterator[Draft]:
        with tempfile.TemporaryDirectory(prefix="reprolens-") as scratch:
            try:
                draft = Draft(self._source.listing, Path(scratch))
            except OSError as error:
                raise ReprolensError(
                    f"The artifact could not be copied: {error.strerror}. Name a folder with room in TMPDIR."
                ) from error
            yield draft

    def repair(self, draft: Draft) -> tuple[FixReport, tuple[Change, ...]]:
        subject, declared = self._source.subject, self.declared
        self._progress("Looking for repairs")
        facts = read_artifact(self._source.listing)
        before = report_on(subject, facts, self._rubric)
        steps = [task.name for task in plan(facts, before.inventory, self._options)]
        search = Search(draft, self.resolver, self._options, steps, self._progress)
        first = search.first_plan(self._day(facts), self._given)
        trial = search.verified(first, declared, self._attempts) if declared else search.unverified(first)
        if declared:
            self.python = search.python_for(trial.revision, declared)
        changes = draft.changes(trial.revision)
        after = report_on(subject, draft.facts(trial.revision), self._rubric) if changes else before
        notes = self._notes if changes else self._notes[: not self.is_sandboxed]
        report = FixReport(
            subject=subject,
            before=State(before.blockers, before.readiness.score, declared),
            after=State(after.blockers, after.readiness.score, trial.outcome),
            repairs=_redacted(judged(trial.revision.claims, trial.outcome)),
            left=_redacted(
                left_to_author([*trial.revision.left, *search.asked], after.blockers, trial.outcome)
            ),
            files=tuple(change.path for change in changes),
            diff="".join(map(redact, as_text(changes).splitlines(keepends=True))),
            attempts=search.attempts,
            notes=tuple(redact(note) for note in (*notes, trial.note, *search.notes) if note),
        )
        return without_secrets(report, facts), changes

    def _day(self, facts: Facts) -> date | None:
        if self._options.as_of:
            return self._options.as_of
        if self._source.subject.date:
            return date.fromisoformat(self._source.subject.date)
        if day := date_in_notebooks(facts):
            origin = f"those of {day}, when the notebooks last ran"
        elif day := day_of_python(facts):
            origin = f"those of {day}, when the notebooks' Python was in common use"
        else:
            origin = "today's"
        self._notes.append(
            f"There is no git history, so versions are {origin}. Give another day with --as-of."
        )
        return day


def _redacted[Said: (Repair, Request)](items: tuple[Said, ...]) -> tuple[Said, ...]:
    return tuple(replace(item, subject=redact(item.subject), message=redact(item.message)) for item in items)


def _without_sandbox(options: RunOptions) -> str:
    """Why nothing can be run here; empty where it can."""
    try:
        if os.name == "nt":
            return "Running artifacts needs Linux or macOS. On Windows, use WSL."
        with needs_extra("run"):
            import uv  # noqa: F401

            from reprolens.sandbox.session import open_session

            with open_session(options):
                return ""
    except ReprolensError as error:
        return str(error)
