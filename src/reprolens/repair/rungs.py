"""`run`: as declared and then, as far as it must, after repairs."""

import os

from msgspec.structs import replace

from reprolens.jobs.run import DeclaredRun, declared_run, final_outcome
from reprolens.jobs.secrecy import without_secrets
from reprolens.model.outcome import Outcome
from reprolens.model.repair import Repaired
from reprolens.model.report import Report
from reprolens.repair.judging import progress_of
from reprolens.sandbox.options import Progress, RunOptions
from reprolens.scoring.rubric import RubricSource
lazy from reprolens.repair.job import RepairJob
lazy from reprolens.runner.measure import Measurement

# No change to the artifact's files or packages lifts these.
_BEYOND_REPAIR = ("sandbox failed", "image unavailable", "copy failed")
# Inconclusive as declared, but another environment may do.
_OF_THE_ENVIRONMENT = ("kernel failed", "build step left out")


def run(
    source: str | os.PathLike[str],
    options: RunOptions | None = None,
    *,
    paper: str | os.PathLike[str] | None = None,
    rubric: RubricSource = None,
    digests: bool = False,
    progress: Progress | None = None,
) -> Report:
    """Check an artifact, then install and run a copy of it in a sandbox and score what happened.

    Where it fails as declared, `repaired` has the run of a repaired copy, unless `options.repair` is off. The
    scores are always as declared. With no working sandbox, this raises.
    """
    with declared_run(source, options or RunOptions(), paper, rubric, digests, progress) as declared:
        first = declared.measurement
        first.probe_code()
        repaired, second = _second_rung(declared)
        is_further = second and progress_of(second.outcome()) > progress_of(first.outcome())
        furthest = second if is_further else None
        (furthest or first).probe_determinism()
        if repaired and second:
            if furthest:
                furthest.probe_code()
            logs = declared.options.logs and declared.options.logs / "repaired"
            repaired = replace(repaired, outcome=final_outcome(second, declared, logs))
            second.keep_bytecode()
        report = declared.report(furthest)
        return replace(report, repaired=without_secrets(repaired, declared.facts))


def run_and_repair(
    source: str | os.PathLike[str],
    options: RunOptions | None = None,
    *,
    paper: str | os.PathLike[str] | None = None,
    rubric: RubricSource = None,
    digests: bool = False,
    progress: Progress | None = None,
) -> Report:
    """`run`, with a report whose `repaired` is never null."""
    options = replace(options or RunOptions(), repair=True)
    report = run(source, options, paper=paper, rubric=rubric, digests=digests, progress=progress)
    is_success = report.outcome and report.outcome.mode == "success"
    note = "It runs as declared." if is_success else "No repair would take it further."
    return replace(report, repaired=report.repaired or Repaired(outcome=None, notes=(note,)))


def _second_rung(declared: DeclaredRun) -> tuple[Repaired | None, Measurement | None]:
    options = declared.options
    if not options.repair or options.requirements is not None:
        return None, None
    if not _may_be_repaired(declared.measurement.outcome()):
        return None, None
    if declared.session.seconds_left() <= 0:
        return Repaired(outcome=None, notes=("No time was left for repairs. Raise --total-timeout.",)), None
    job = RepairJob(declared.source, declared.facts, declared.static, options, declared.rubric, declared)
    fixed, _, furthest = job.repair(declared.stack, proves_all=False)
    repaired = Repaired(
        outcome=None,
        repairs=fixed.repairs if furthest else (),
        left=fixed.left,
        diff=fixed.diff if furthest else "",
        attempts=fixed.attempts if furthest else 0,
        notes=fixed.notes,
    )
    return repaired, furthest


def _may_be_repaired(outcome: Outcome) -> bool:
    """Not where only our limits stopped it: the repaired copy would meet them again, after as long."""
    if outcome.mode == "success" or outcome.failures[0].error in _BEYOND_REPAIR:
        return False
    if not outcome.steps:
        return outcome.failures[0].probe == "install"
    lacks_names = any(step.reach and step.reach.absent for step in outcome.steps)
    is_environment = any(failure.error in _OF_THE_ENVIRONMENT for failure in outcome.failures)
    return outcome.mode != "inconclusive" or lacks_names or is_environment
