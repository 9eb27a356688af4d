"""Rated papers, scored and ranked, and weights derived from pairwise judgements."""

from typing import Literal

from msgspec import Struct, field

from reprolens.model.paper import Range
from reprolens.model.report import RubricStamp, Tool

Method = Literal["wsm", "topsis", "topsis-classic", "promethee", "vikor", "linmap"]
Verdict = Literal["ready", "not_ready", "undecided"]


class Standing(Struct, frozen=True, gc=False):
    """A paper under another method or other weights. The score is a range where a level is blank."""

    rank: int
    low: float
    high: float


class Firmness(Struct, frozen=True, gc=False):
    """A paper's score and rank over the Monte Carlo draws."""

    mean: float
    p5: float
    p95: float
    best_rank: int
    worst_rank: int
    ready_share: float


class Change(Struct, frozen=True, gc=False):
    """Raise a criterion. `from` is null where it is blank."""

    criterion: str
    from_: float | None = field(name="from")
    to: float


class Grounds(Struct, frozen=True):
    """What a level rests on. It is `derived` where it follows from another that a person corrected."""

    origin: Literal["proposal", "person", "derived"]
    reason: str = ""
    quotes: tuple[str, ...] = ()


class Unranked(Struct, frozen=True):
    """A paper that has no level, such as one whose file was refused."""

    id: str
    title: str


class RankedPaper(Struct, frozen=True, kw_only=True, gc=False):
    """`wsm`, `topsis`, `score` and `ready` are null where blanks leave them open."""

    id: str
    title: str
    rank: int
    """Equal papers share a rank. A range counts by its worse end. Papers with `unmet` come last."""
    wsm: float | None
    topsis: float | None
    ready: bool | None
    wsm_range: Range
    topsis_range: Range
    verdict: Verdict
    score: float | None
    """By the method that ranks."""
    score_range: Range
    levels: dict[str, float | None]
    """Null where one is unknown or does not apply."""
    raters: int
    unmet: tuple[str, ...]
    """The criteria below their required level."""
    changes: tuple[Change, ...] | None
    """The fewest steps of one level that make it ready; null if none can."""
    simulation: Firmness | None
    scenarios: dict[str, Standing]
    methods: dict[str, Standing]
    """Filled only when methods are compared."""
    not_applicable: tuple[str, ...] = ()
    """The criteria that its score leaves out."""
    grounds: dict[str, Grounds] = {}
    """Filled only from a table that holds proposals or quotes."""


class RankedCriterion(Struct, frozen=True):
    title: str
    max: int
    weight: float
    required: float | None
    levels: tuple[str, ...] = ()
    """The wording of each, from 0 up."""


class Tally(Struct, frozen=True):
    ready: int
    not_ready: int
    undecided: int


class Likeness(Struct, frozen=True):
    """How alike two methods rank. `spearman` is null where one of them ties all papers."""

    methods: tuple[Method, Method]
    spearman: float | None
    largest_move: int


class Kappa(Struct, frozen=True):
    """Each is null where chance alone gives full agreement."""

    plain: float | None
    linear: float | None
    quadratic: float | None


class Alpha(Struct, frozen=True):
    nominal: float | None
    ordinal: float | None
    interval: float | None


class CriterionAgreement(Struct, frozen=True):
    papers: int
    """Those with a level from two raters or more."""
    unanimous: int
    kappa: Kappa
    """Cohen's; for more than two raters, the mean over their pairs."""
    alpha: Alpha
    """Krippendorff's."""


class Disagreement(Struct, frozen=True, gc=False):
    id: str
    criterion: str
    levels: dict[str, float]
    """By rater."""


class Agreement(Struct, frozen=True):
    """`kappa` and `alpha` are means over the criteria."""

    kappa: Kappa
    alpha: Alpha
    criteria: dict[str, CriterionAgreement]
    disagreements: tuple[Disagreement, ...]
    """The widest first."""


class Simulation(Struct, frozen=True):
    draws: int
    seed: int
    spread: float


class LinmapFit(Struct, frozen=True):
    """The weights and the ideal paper (0 to 1 on each criterion) that best explain the preferences."""

    weights: dict[str, float]
    ideal: dict[str, float]
    preferences: int
    broken: tuple[tuple[str, str], ...]
    """The preferences, as (better, worse), that the fit does not keep."""


class Ranking(Struct, frozen=True, kw_only=True):
    schema: Literal[1] = 1
    tool: Tool = Tool()
    rubric: RubricStamp
    method: Method
    lower_is_better: bool
    basis: Literal["wsm", "topsis"]
    """The score behind verdicts, changes, scenarios and the simulation."""
    threshold: float
    scenario: str | None
    """Null for a user's own weights."""
    criteria: dict[str, RankedCriterion]
    raters: tuple[str, ...]
    tally: Tally
    scenarios: dict[str, Tally]
    simulation: Simulation | None
    comparison: tuple[Likeness, ...]
    linmap: LinmapFit | None
    notes: tuple[str, ...]
    papers: tuple[RankedPaper, ...]
    """Best first."""
    agreement: Agreement | None
    unranked: tuple[Unranked, ...] = ()


class Consistency(Struct, frozen=True):
    lambda_max: float
    cr: float
    """Saaty's consistency ratio."""


class DerivedWeights(Struct, frozen=True, kw_only=True):
    """Weights by AHP, summing to 1."""

    schema: Literal[1] = 1
    family: Literal["paper", "readiness"]
    weights: dict[str, float]
    lambda_max: float
    cr: float
    judges: dict[str, Consistency]
    rubric: str
    """The text of a rubric file with these weights."""
