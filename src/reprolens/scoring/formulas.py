"""The formulas of RRS, ROS and RCS. They hold no branch on a score, so a NumPy column serves as a number."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from reprolens.scoring.rubric import PROBE_COMPONENTS, CategoryRule, Rubric

Score = Any
"""A float, or an array of them."""
_ROUNDING_SLACK = 1e-9


class PenaltyRule(Struct, frozen=True):
    id: str
    watches: str
    """A category's letter or a metric's id."""
    threshold: float
    points: float


def penalty_rules(rubric: Rubric) -> tuple[PenaltyRule, ...]:
    given = rubric.penalties
    return (
        PenaltyRule("environment", "E", given.environment_hard_threshold, given.environment_hard_penalty),
        PenaltyRule("data", "A", given.data_hard_threshold, given.data_hard_penalty),
        PenaltyRule("seed", "seed_management", given.seed_threshold, given.seed_penalty),
    )


def below(score: Score, threshold: float) -> Score:
    """A score that equals the threshold is not below it, whatever floating point made of the sum."""
    return score < threshold - _ROUNDING_SLACK


def clamp(score: Score) -> Score:
    return (score > 0) * (score < 100) * abs(score) + (score >= 100) * 100.0


def category_scores(metrics: Mapping[str, Score], rubric: Rubric) -> dict[str, Score]:
    """Weighted means of the metrics given. A category of which nothing is known earns nothing."""
    totals: dict[str, Score] = dict.fromkeys(rubric.categories, 0.0)
    weights = dict.fromkeys(rubric.categories, 0.0)
    for name, score in metrics.items():
        rule = rubric.metrics[name]
        totals[rule.category] = totals[rule.category] + rule.weight * score
        weights[rule.category] += rule.weight
    return {letter: total / (weights[letter] or 1) for letter, total in totals.items()}


def category_points(score: Score, rule: CategoryRule) -> Score:
    """What a category adds to RRS, after its gate and weight."""
    gated = below(score, rule.tau)
    return rule.weight * ((gated * score / (rule.tau or 1)) ** rule.k * rule.tau + (1 - gated) * score)


def penalties(
    metrics: Mapping[str, Score], categories: Mapping[str, Score], rubric: Rubric
) -> dict[str, Score]:
    """The points lost to each penalty. One that watches an unknown metric is left out."""
    watched = {**metrics, **categories}
    return {
        rule.id: rule.points * below(watched[rule.watches], rule.threshold)
        for rule in penalty_rules(rubric)
        if rule.watches in watched
    }


def unclamped_rrs(metrics: Mapping[str, Score], rubric: Rubric) -> Score:
    """RRS before it is held to 0..100, from the metrics' scores. Leave unknown metrics out."""
    categories = category_scores(metrics, rubric)
    earned = sum(category_points(categories[letter], rule) for letter, rule in rubric.categories.items())
    return earned - sum(penalties(metrics, categories, rubric).values())


def rrs(metrics: Mapping[str, Score], rubric: Rubric) -> Score:
    return clamp(unclamped_rrs(metrics, rubric))


def ros(probes: Mapping[str, Score], rubric: Rubric) -> tuple[Score | None, float]:
    """ROS and coverage from the probes that were measured."""
    weights = {name: rubric.ros_components[PROBE_COMPONENTS[name]].weight for name in probes}
    coverage = sum(weights.values())
    if not coverage:
        return None, 0.0
    return sum(weights[name] * score for name, score in probes.items()) / coverage, coverage


def alpha(coverage: float, rubric: Rubric) -> float:
    """The outcome's share of RCS."""
    return max(rubric.rcs.alpha_min, rubric.rcs.alpha_max * min(coverage, 1)) if coverage else 0.0


def rcs(readiness: Score, outcome: Score, share: float) -> Score:
    return (1 - share) * readiness + share * outcome


def tidy(score: float) -> float:
    """As reports give a number: without the noise of floating point."""
    return round(score, 6) + 0.0
