"""Whether a paper gives enough to redo its work."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Unread
from reprolens.model.readiness import Evidence

NOT_APPLICABLE = -1.0
"""Stands for `n/a` among the levels that are scored. A report has null there, and says so beside it."""


class Quote(Struct, frozen=True):
    """The paper's own words. A PDF gives a page; LaTeX a file and line; other text a line."""

    quote: str
    page: int | None
    path: str | None = None
    line: int | None = None
    links: tuple[str, ...] = ()
    """The addresses that it prints or hides."""


class Detail(Struct, frozen=True):
    """A hyperparameter, a step of training, a data set or a sign of readability."""

    name: str
    value: str = ""
    page: int | None = None


class Criterion(Struct, frozen=True):
    """`level` is null where it is unknown or does not apply, and the mean where several raters gave one."""

    level: float | None
    max: int
    evidence: tuple[Quote, ...] = ()
    reason: str = ""
    basis: Literal["paper", "artifact"] = "paper"
    proposal: bool = False
    """A judgement that a person should confirm."""
    at_least: float = 0
    """Where `level` is null: what the part that was seen already earns."""
    found: tuple[Detail, ...] = ()
    missing: tuple[str, ...] = ()
    files: tuple[Evidence, ...] = ()
    """What the artifact shows."""
    not_applicable: bool = False
    """The score leaves it out, and the other weights are rescaled."""
    derived: bool = False
    """The level only follows from those of `code` and `training`, and changes when they are corrected."""

    @property
    def scored_level(self) -> float | None:
        return NOT_APPLICABLE if self.not_applicable else self.level


class Range(Struct, frozen=True):
    low: float
    high: float


class Flag(Struct, frozen=True):
    """Something that a reviewer should look at, such as a claim that the artifact does not bear out."""

    kind: Literal["unsupported_claim", "addresses_model", "artifact_unread"]
    criterion: str | None
    message: str
    evidence: tuple[Quote, ...]


class Rating(Struct, frozen=True):
    level: float | None
    evidence: tuple[Quote, ...] = ()
    reason: str = ""


class Rater(Struct, frozen=True):
    """One of the raters whose mean is a criterion's level."""

    name: str
    kind: Literal["rules", "model-labelled"]
    ratings: dict[str, Rating]
    error: str | None = None
    """Why a model gave no ratings."""


class PaperReport(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    source: str = ""
    title: str = ""
    format: str = ""
    pages: int | None = None
    artifact: str | None = None
    rubric: str = ""
    threshold: float = 0.5
    criteria: dict[str, Criterion]
    wsm: Range
    topsis: Range
    verdict: Literal["ready", "not_ready", "undecided"]
    flags: tuple[Flag, ...] = ()
    unread: tuple[Unread, ...] = ()
    raters: tuple[Rater, ...] = ()
    """Empty where the rules were the only rater."""


class Papers(Struct, frozen=True, kw_only=True):
    """Several papers, and those that were refused."""

    schema: Literal[1] = 1
    papers: tuple[PaperReport, ...]
    refused: tuple[Unread, ...] = ()
    ids: dict[str, str] = {}
    """By a paper's path, where a table of submissions gave one."""
