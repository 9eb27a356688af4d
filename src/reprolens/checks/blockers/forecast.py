"""The risk that a run of the plan fails, and its first failure, from the blockers alone."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import msgspec
from msgspec import Struct

from reprolens.checks.blockers.timeline import Moment
from reprolens.knowledge.vocabulary import table
from reprolens.model.blockers import Confidence, FailureMode, Forecast, ForecastMode

_USUAL_POINTS = 1.0
_MAX_REASONS = 10


class Threat(NamedTuple):
    """What the forecast needs to know of a blocker."""

    rule: str
    mode: FailureMode
    kind: str
    confidence: Confidence
    moment: Moment | None
    """When a run of the plan meets it. None where it never does."""
    is_main: bool
    """It stops the installation, a Jupyter notebook or, where there is none, a step of the plan."""

    @property
    def key(self) -> str:
        return f"{self.rule}/{self.kind}"


class Weights(Struct, frozen=True):
    version: str
    assumes: str
    unknown: float
    elsewhere: float
    confidence: dict[str, float]
    points: dict[str, float]
    """By rule, or by 'rule/kind' where one kind differs."""
    modes: dict[str, FailureMode]
    """By 'rule/kind', where the error that it raises is of another mode than its rule's."""
    riskless: frozenset[str]
    only_as_declared: frozenset[str]
    only_with_pip: frozenset[str]
    never_stop: frozenset[str]

    def points_of(self, threat: Threat) -> float:
        # Adding a correct dependency file must never raise the risk, and such a file can still get these.
        if threat.key in self.riskless or (threat.mode == "install_dep" and threat.confidence == "low"):
            return 0.0
        points = self.points.get(threat.key, self.points.get(threat.rule, _USUAL_POINTS))
        return points * self.confidence[threat.confidence]

    def mode_of(self, threat: Threat) -> FailureMode:
        return self.modes.get(threat.key, threat.mode)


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
    stops = sorted(
        (threat.moment, index)
        for index, threat in enumerate(threats)
        if threat.moment and threat.confidence != "low" and threat.key not in weights.never_stop
    )
    with_stack = [stop for stop in stops if threats[stop[1]].key not in weights.only_as_declared]
    as_declared = [stop for stop in stops if threats[stop[1]].key not in weights.only_with_pip]

    def mode(stops: list[tuple[Moment, int]]) -> ForecastMode:
        return weights.mode_of(threats[stops[0][1]]) if stops else "success" if covers_plan else "unknown"

    weightiest = sorted(
        (index for index, value in enumerate(points) if value), key=lambda index: -points[index]
    )
    because = dict.fromkeys([*(index for _, index in with_stack[:1]), *weightiest])
    return Forecast(
        risk=round(max(risk, weights.unknown) if mode(with_stack) == "unknown" else risk, 4),
        mode=mode(with_stack),
        because=tuple(because)[:_MAX_REASONS],
        version=weights.version,
        assumes=weights.assumes,
        as_declared=mode(as_declared),
        first=next((index for _, index in with_stack or as_declared), None),
        covers_plan=covers_plan,
    )


def points_of(threats: Sequence[Threat], weights: Weights) -> list[float]:
    points = [weights.points_of(threat) * threat.is_main for threat in threats]
    aside = [weights.points_of(threat) * weights.elsewhere * (not threat.is_main) for threat in threats]
    # However much is wrong elsewhere, only the worst of it counts.
    if any(aside):
        points[aside.index(max(aside))] = max(aside)
    return points
