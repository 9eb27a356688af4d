"""Whether a paper gives enough to redo its work."""

from typing import Literal

from msgspec import Struct


class Quote(Struct, frozen=True):
    quote: str
    page: int | None


class Criterion(Struct, frozen=True):
    """`level` is null where it could not be seen."""

    level: float | None
    max: int
    evidence: tuple[Quote, ...]


class Range(Struct, frozen=True):
    low: float
    high: float


class PaperReport(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    criteria: dict[str, Criterion]
    wsm: Range
    topsis: Range
    verdict: Literal["ready", "not_ready", "undecided"]
