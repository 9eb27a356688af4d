"""Scores a finished report again, from what it holds."""

from msgspec.structs import replace

from reprolens.model.outcome import Outcome
from reprolens.model.report import Report
from reprolens.scoring.outcome import score_composite, score_outcome
from reprolens.scoring.readiness import score_readiness
from reprolens.scoring.rubric import Rubric
from reprolens.scoring.yaml_file import stamp


def with_outcome(report: Report, outcome: Outcome | None, rubric: Rubric) -> Report:
    """The report with this run's probes scored and blended in."""
    scored = score_outcome(outcome, rubric) if outcome else None
    return replace(report, outcome=scored, composite=score_composite(report.readiness, scored, rubric))


def rescore(report: Report, rubric: Rubric) -> Report:
    """The report as another rubric would have given it. No file of the artifact is needed."""
    # A later release may have more metrics.
    known = {name: metric for name, metric in report.readiness.metrics.items() if name in rubric.metrics}
    readiness = score_readiness(known, rubric)
    return with_outcome(replace(report, rubric=stamp(rubric), readiness=readiness), report.outcome, rubric)
