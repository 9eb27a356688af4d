"""The readiness metrics: pure functions from facts to observations."""

from reprolens.checks.readiness import (
    data,
    documentation,
    environment,
    explanation,
    portability,
    seeds,
    signals,
)
from reprolens.checks.readiness.metric import Metric
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Observation

METRICS: dict[str, Metric] = {
    measure.id: measure
    for module in (environment, data, documentation, explanation, portability, seeds, signals)
    for measure in module.METRICS
}


def observe(facts: Facts) -> dict[str, Observation]:
    return {name: measure(facts) for name, measure in METRICS.items()}
