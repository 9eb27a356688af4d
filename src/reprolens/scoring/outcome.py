"""Scores a run, and blends it with readiness."""

from msgspec.structs import replace

from reprolens.model.outcome import Outcome
from reprolens.model.readiness import Readiness
from reprolens.model.report import Composite
from reprolens.scoring import formulas
from reprolens.scoring.formulas import tidy
from reprolens.scoring.rubric import Rubric


def score_outcome(outcome: Outcome, rubric: Rubric) -> Outcome:
    """The same outcome with ROS and coverage worked out from its probes."""
    measured = {name: probe.score for name, probe in outcome.probes.items() if probe.score is not None}
    score, coverage = formulas.ros(measured, rubric)
    known = score is not None and outcome.mode != "inconclusive"
    return replace(outcome, score=tidy(score or 0.0) if known else None, coverage=tidy(coverage))


def score_composite(readiness: Readiness, outcome: Outcome | None, rubric: Rubric) -> Composite:
    if outcome is None or outcome.score is None:
        return Composite(readiness.score, 0.0)
    alpha = formulas.alpha(outcome.coverage, rubric)
    return Composite(tidy(formulas.rcs(readiness.score, outcome.score, alpha)), tidy(alpha))
