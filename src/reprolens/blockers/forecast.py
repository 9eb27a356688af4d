"""The risk that a run fails, and the likeliest first failure, from the blockers alone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

import msgspec
from msgspec import Struct

from reprolens.readers.vocabulary import table
from reprolens.results.blockers import Confidence, FailureMode, Forecast

_MAX_REASONS = 10


class Hit(NamedTuple):
    """A place where a blocker stops one run."""

    run: str
    position: tuple[int, int]
    kind: str
    confidence: Confidence


class Threat(NamedTuple):
    """What the forecast needs to know of a blocker."""

    rule: str
    mode: FailureMode
    kind: str
    confidence: Confidence
    hits: tuple[Hit, ...]
    """Empty where it lies in code that no notebook loads."""


class Weights(Struct, frozen=True):
    version: str
    assumes: str
    threshold: float
    elsewhere: float
    confidence: dict[str, float]
    rules: dict[str, float]
    """By rule, or by 'rule/kind' where one kind differs."""
    modes: dict[str, FailureMode]
    """By 'rule/kind', where the error that it raises is of another mode than its rule's."""

    def of(self, rule: str, kind: str, confidence: str) -> float:
        return self.rules.get(f"{rule}/{kind}", self.rules[rule]) * self.confidence[confidence]


@cache
def default_weights() -> Weights:
    return msgspec.convert(table("forecast"), Weights, strict=False)


def forecast(threats: Sequence[Threat], weights: Weights | None = None) -> Forecast:
    """Each blocker stops a run with the chance that its weight gives, so removing one never raises the risk."""
    weights = weights or default_weights()
    chances = [max((weights.of(t.rule, h.kind, h.confidence) for h in t.hits), default=0.0) for t in threats]
    aside = [0.0 if t.hits else weights.of(t.rule, t.kind, t.confidence) * weights.elsewhere for t in threats]
    # However much is wrong in code that no notebook loads, only the worst of it counts.
    if any(aside):
        chances[aside.index(max(aside))] = max(aside)
    risk = 1 - prod(1 - chance for chance in chances)
    because = sorted(
        (index for index, chance in enumerate(chances) if chance), key=lambda index: -chances[index]
    )
    mode = _first_failure(threats, weights) if risk >= weights.threshold else None
    return Forecast(
        round(risk, 4), mode or "success", tuple(because[:_MAX_REASONS]), weights.version, weights.assumes
    )


def _first_failure(threats: Sequence[Threat], weights: Weights) -> FailureMode | None:
    """Installation comes first. After it, each run meets its blockers from the top down."""
    runs: dict[str, dict[int, tuple[tuple[int, int], float, FailureMode]]] = defaultdict(dict)
    installs = 1.0
    for index, threat in enumerate(threats):
        chances = [weights.of(threat.rule, hit.kind, hit.confidence) for hit in threat.hits]
        if threat.mode == "install_dep":
            installs *= 1 - max(chances, default=0.0)
            continue
        for hit, chance in zip(threat.hits, chances, strict=True):
            stop = (hit.position, chance, weights.modes.get(f"{threat.rule}/{hit.kind}", threat.mode))
            runs[hit.run][index] = min(stop, runs[hit.run].get(index, stop))
    shares: dict[FailureMode, float] = defaultdict(float)
    all_run = 1.0
    for stops in runs.values():
        running = 1.0
        for _, chance, mode in sorted(stops.values()):
            shares[mode] += running * chance
            running *= 1 - chance
        all_run *= running
    total = sum(shares.values())
    likelihood = {mode: installs * (1 - all_run) * share / total for mode, share in shares.items() if share}
    if installs < 1:
        likelihood["install_dep"] = 1 - installs
    return max(likelihood, key=lambda mode: likelihood[mode], default=None)
