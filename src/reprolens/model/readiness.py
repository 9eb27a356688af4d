"""How well an artifact is prepared."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Location

Status = Literal["scored", "not_applicable", "unknown"]
Measures = dict[str, float]


class Evidence(Struct, frozen=True):
    """One thing seen, or sought in vain, that bears on a metric."""

    path: str | None
    cell: int | None
    line: int | None
    message: str

    @classmethod
    def at(cls, where: Location | None, message: str) -> Evidence:
        if where is None:
            return cls(None, None, None, message)
        return cls(where.path, where.cell, where.line, message)


class Advice(Struct, frozen=True):
    """One change to the artifact, and the measures that each metric would then have, by metric id."""

    text: str
    reaches: dict[str, Measures]


class Observation(Struct, frozen=True):
    """What a metric saw. The rubric's levels turn its measures into points."""

    status: Status = "scored"
    measures: Measures = {}
    evidence: tuple[Evidence, ...] = ()
    advice: Advice | None = None


class Metric(Struct, frozen=True):
    """An observation with its points. It keeps the measures, so another rubric can score it again."""

    score: float | None
    status: Status
    category: str
    weight: float
    evidence: tuple[Evidence, ...]
    measures: Measures
    advice: Advice | None


class Category(Struct, frozen=True):
    """`points` is what it adds to the score after its gate and weight."""

    name: str
    score: float
    weight: float
    threshold: float
    points: float


class Penalty(Struct, frozen=True):
    id: str
    points: float
    reason: str


class Fix(Struct, frozen=True):
    """Advice with the points that it alone would gain, before the score is clamped."""

    metric: str
    gain: float
    text: str


class Readiness(Struct, frozen=True):
    """RRS. `score` is `before_penalties` less `penalties`, held between 0 and 100."""

    score: float
    before_penalties: float
    penalties: float
    penalty_details: tuple[Penalty, ...]
    categories: dict[str, Category]
    metrics: dict[str, Metric]
    fixes: tuple[Fix, ...]

    @property
    def unclamped(self) -> float:
        return self.before_penalties - self.penalties
