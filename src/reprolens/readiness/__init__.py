"""The readiness metrics: pure functions from facts to observations."""

from reprolens.readers.facts.artifact import Facts
from reprolens.readiness.metric import Metric
from reprolens.results.readiness import Observation

METRICS: dict[str, Metric] = {}


def observe(facts: Facts) -> dict[str, Observation]:
    return {name: measure(facts) for name, measure in METRICS.items()}
