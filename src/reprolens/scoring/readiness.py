"""Turns the metrics' observations into readiness, and ranks their advice by what it would gain."""

from collections.abc import Mapping

from reprolens.model.readiness import Advice, Category, Fix, Measures, Metric, Observation, Penalty, Readiness
from reprolens.scoring import formulas
from reprolens.scoring.formulas import tidy
from reprolens.scoring.rubric import Level, MetricRule, Rubric


def score_readiness(observations: Mapping[str, Observation | Metric], rubric: Rubric) -> Readiness:
    """Score fresh observations, or the metrics of a stored report under another rubric."""
    scores = {
        name: _metric_score(seen, rubric.metrics[name])
        for name, seen in observations.items()
        if seen.status != "unknown"
    }
    by_category = formulas.category_scores(scores, rubric)
    points = {
        key: formulas.category_points(by_category[key], rule) for key, rule in rubric.categories.items()
    }
    lost = _penalties(scores, by_category, rubric)
    earned, deducted = sum(points.values()), sum(penalty.points for penalty in lost)
    return Readiness(
        score=tidy(formulas.clamp(earned - deducted)),
        before_penalties=tidy(earned),
        penalties=tidy(deducted),
        penalty_details=lost,
        categories={
            key: Category(rule.name, tidy(by_category[key]), rule.weight, rule.tau, tidy(points[key]))
            for key, rule in rubric.categories.items()
        },
        metrics={
            name: _metric(observations[name], scores.get(name), rule)
            for name, rule in rubric.metrics.items()
            if name in observations
        },
        fixes=_ranked_fixes(observations, scores, rubric),
    )


def _metric(seen: Observation | Metric, score: float | None, rule: MetricRule) -> Metric:
    shown = None if score is None else tidy(score)
    return Metric(shown, seen.status, rule.category, rule.weight, seen.evidence, seen.measures, seen.advice)


def _metric_score(seen: Observation | Metric, rule: MetricRule) -> float:
    if seen.status == "not_applicable":
        return rule.not_applicable or 0.0
    return _points(seen.measures, rule)


def _points(measures: Measures, rule: MetricRule) -> float:
    best = blended = blend_weight = 0.0
    for name, level in rule.levels.items():
        amount = measures.get(level.of or name)
        if amount is None:
            continue
        earned = _level_points(amount, level)
        if level.blend:
            blended += level.blend * earned
            blend_weight += level.blend
        else:
            best = max(best, earned)
    return max(best, blended / blend_weight) if blend_weight else best


def _level_points(amount: float, level: Level) -> float:
    if formulas.below(amount, level.at_least):
        return 0.0
    if level.full_at is None:
        return level.points if amount else 0.0
    return level.base + (level.points - level.base) * min(1.0, amount / level.full_at)


def _penalties(
    scores: dict[str, float], by_category: dict[str, float], rubric: Rubric
) -> tuple[Penalty, ...]:
    lost = formulas.penalties(scores, by_category, rubric)
    names = {key: rule.name for key, rule in rubric.categories.items()}
    return tuple(
        Penalty(rule.id, rule.points, f"{names.get(rule.watches, rule.watches)} is below {rule.threshold:g}")
        for rule in formulas.penalty_rules(rubric)
        if lost.get(rule.id)
    )


def _ranked_fixes(
    observations: Mapping[str, Observation | Metric], scores: dict[str, float], rubric: Rubric
) -> tuple[Fix, ...]:
    now = formulas.unclamped_rrs(scores, rubric)

    def gain(advice: Advice) -> float:
        reached = {
            name: max(scores[name], _points(observations[name].measures | measures, rubric.metrics[name]))
            for name, measures in advice.reaches.items()
            if name in scores
        }
        return tidy(formulas.unclamped_rrs(scores | reached, rubric) - now)

    fixes = [
        Fix(name, gain(seen.advice), seen.advice.text) for name, seen in observations.items() if seen.advice
    ]
    return tuple(sorted((fix for fix in fixes if fix.gain > 0), key=lambda fix: (-fix.gain, fix.metric)))
