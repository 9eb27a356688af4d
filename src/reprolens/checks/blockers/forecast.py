"""The risk that a run fails, and the likeliest first failure, from the blockers alone."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from math import exp
from typing import NamedTuple

import msgspec
from msgspec import Struct

from reprolens.knowledge.vocabulary import table
from reprolens.model.blockers import Confidence, FailureMode, Forecast, ForecastMode

_USUAL_POINTS = 1.0
_MAX_REASONS = 10


class Hit(NamedTuple):
    """The first place where one kind of a blocker's findings stops a run."""

    position: tuple[str, int, int]
    """The run's path, cell and line."""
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
    points: dict[str, float]
    """By rule, or by 'rule/kind' where one kind differs."""
    modes: dict[str, FailureMode]
    """By 'rule/kind', where the error that it raises is of another mode than its rule's."""
    doubts: frozenset[str]
    """Kinds of finding that a correct dependency file may draw."""

    def of(self, rule: str, kind: str, confidence: str) -> float:
        points = self.points.get(f"{rule}/{kind}", self.points.get(rule, _USUAL_POINTS))
        return points * self.confidence[confidence]


@cache
def default_weights() -> Weights:
    return msgspec.convert(table("forecast"), Weights)


def forecast(
    threats: Sequence[Threat], weights: Weights | None = None, *, covers_plan: bool = True
) -> Forecast:
    """The blockers' points add up to the risk, so removing a blocker never raises it."""
    weights = weights or default_weights()
    points = points_of(threats, weights)
    risk = sum(points) / (sum(points) + 1)
    shares = first_failures(threats, weights) if risk >= weights.threshold else {}
    mode = max(shares, key=lambda mode: shares[mode], default=None)
    because = sorted((index for index, value in enumerate(points) if value), key=lambda index: -points[index])
    if mode == "install_dep":
        doubts = [index for index, threat in enumerate(threats) if threat.mode == mode and not points[index]]
        because = sorted([*because, *doubts], key=lambda index: threats[index].mode != mode)
    reasons = tuple(because[:_MAX_REASONS])
    no_failure: ForecastMode = "success" if covers_plan else "unknown"
    risk = risk if covers_plan else max(risk, weights.threshold)
    return Forecast(
        round(risk, 4), mode or no_failure, reasons, weights.version, weights.assumes, covers_plan=covers_plan
    )


def points_of(threats: Sequence[Threat], weights: Weights) -> list[float]:
    points, aside = [], []
    for rule, mode, kind, confidence, hits in threats:
        # A correct dependency file may draw a doubt. That can tell what fails first, but it adds no risk.
        counts = mode != "install_dep" or not (confidence == "low" or kind in weights.doubts)
        points.append(counts * max((weights.of(rule, hit.kind, hit.confidence) for hit in hits), default=0.0))
        aside.append(0.0 if hits else weights.of(rule, kind, confidence) * weights.elsewhere)
    # However much is wrong in code that no notebook loads, only the worst of it counts.
    if any(aside):
        points[aside.index(max(aside))] = max(aside)
    return points


def first_failures(threats: Sequence[Threat], weights: Weights) -> dict[FailureMode, float]:
    """How likely each mode is to come first: the installation, then each run by its path, from the top."""
    installing = 0.0
    stops = []
    for threat in threats:
        places = [(hit, weights.of(threat.rule, hit.kind, hit.confidence)) for hit in threat.hits]
        if threat.mode == "install_dep":
            # Faults of an installation go together, so only the worst counts.
            installing = max([installing, *(points for _, points in places)])
        elif places:
            hit, points = min(places, key=lambda place: (-place[1], place[0]))
            stops.append((hit, points, weights.modes.get(f"{threat.rule}/{hit.kind}", threat.mode)))
    shares: dict[FailureMode, float] = defaultdict(float)
    passing = exp(-installing)
    if installing:
        shares["install_dep"] = 1 - passing
    for _, points, mode in sorted(stops):
        shares[mode] += passing * (1 - exp(-points))
        passing *= exp(-points)
    return shares
