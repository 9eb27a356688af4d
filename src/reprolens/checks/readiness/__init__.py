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
from reprolens.checks.readiness.metric import Metric, note
from reprolens.checks.readiness.not_read import not_read
from reprolens.facts.artifact import Facts
from reprolens.model.readiness import Observation

METRICS: dict[str, Metric] = {
    measure.id: measure
    for module in (environment, data, documentation, explanation, portability, seeds, signals)
    for measure in module.METRICS
}
# These look for faults in code, so they find none in code that was not read.
_ABOUT_CODE = (*(measure.id for measure in portability.METRICS), "import_resolvability", "seed_management")
_LEAST_SHARE_READ = 0.1


def observe(facts: Facts) -> dict[str, Observation]:
    observed = {name: measure(facts) for name, measure in METRICS.items()}
    if not facts.own or facts.share_read < _LEAST_SHARE_READ:
        unknown = Observation("unknown", evidence=tuple(note(f"not read: {it}") for it in not_read(facts)))
        for name in _ABOUT_CODE:
            if observed[name].status == "not_applicable" or observed[name].measures.get("share") == 1:
                observed[name] = unknown
    return observed
