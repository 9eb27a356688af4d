"""Many artifacts: a line for each, and what they add up to."""

from typing import Literal

from msgspec import Struct

from reprolens.model.report import RubricStamp, Tool

ErrorKind = Literal[
    "source", "unavailable", "timeout", "memory", "crash", "internal", "stale", "paper", "run"
]  # fmt: skip


class Entry(Struct, frozen=True):
    """An artifact to score, with its paper and a label of your own, such as its known outcome."""

    source: str
    paper: str | None = None
    label: str | None = None


class Row(Struct, frozen=True, gc=False):
    """One artifact's figures. Where `readiness` is null there is no report, and `error` says why.

    Errors of the kinds `stale`, `paper` and `run` stand beside a report.
    """

    source: str
    label: str | None = None
    paper: str | None = None
    commit: str | None = None
    date: str | None = None
    readiness: float | None = None
    categories: dict[str, float] = {}
    risk: float | None = None
    forecast: str | None = None
    blockers: int | None = None
    """How many of high or medium confidence are not waived. `rules` names the rules that found them."""
    rules: tuple[str, ...] = ()
    steps: int | None = None
    unread: int | None = None
    outcome: float | None = None
    mode: str | None = None
    """Null until the artifact has been run."""
    composite: float | None = None
    paper_low: float | None = None
    paper_high: float | None = None
    paper_verdict: str | None = None
    error_kind: ErrorKind | None = None
    error: str | None = None
    seconds: float = 0.0
    repaired: str | None = None
    """The mode of the run after repair, where there was one."""
    results: str | None = None
    """The verdict on the paper's results, once it has been run."""


class Distribution(Struct, frozen=True):
    """`bins` counts the values in ten equal steps from 0 to `scale`; the last includes `scale`."""

    count: int
    mean: float
    minimum: float
    lower_quartile: float
    median: float
    upper_quartile: float
    maximum: float
    scale: float
    bins: tuple[int, ...]


class CategorySummary(Struct, frozen=True):
    name: str
    scores: Distribution


class CommonBlocker(Struct, frozen=True):
    rule: str
    artifacts: int


class CommonFix(Struct, frozen=True):
    """`mean_gain` is in points of readiness, over the artifacts that it would help."""

    metric: str
    about: str
    artifacts: int
    mean_gain: float


class ErrorGroup(Struct, frozen=True):
    kind: ErrorKind
    artifacts: int
    examples: dict[str, str]
    """The first few, as source to message."""


class Summary(Struct, frozen=True, kw_only=True):
    """A whole store. Counts are of artifacts, largest first; a distribution of nothing is null."""

    schema: Literal[1] = 1
    tool: Tool = Tool()
    store: str
    rubric: RubricStamp
    artifacts: int
    scored: int
    with_blockers: int
    with_unread: int
    readiness: Distribution | None
    categories: dict[str, CategorySummary]
    risk: Distribution | None
    forecasts: dict[str, int]
    blockers: tuple[CommonBlocker, ...]
    fixes: tuple[CommonFix, ...]
    """Ordered by the points that the whole collection would gain."""
    outcome: Distribution | None
    modes: dict[str, int]
    repaired_modes: dict[str, int] = {}
    results: dict[str, int] = {}
    paper_verdicts: dict[str, int]
    errors: tuple[ErrorGroup, ...]


class Tally(Struct):
    """How far a batch or a triage has come."""

    total: int = 0
    scored: int = 0
    unchanged: int = 0
    failed: int = 0
    failed_before: int = 0
    """Unchanged since they failed, and not tried again."""
    rescored: int = 0
    """Stored reports that were brought to another rubric."""
    removed: int = 0

    @property
    def done(self) -> int:
        return self.scored + self.unchanged + self.failed + self.failed_before


class Triage(Struct, frozen=True, kw_only=True):
    """The artifacts that a triage has run or, in a dry run, would run."""

    schema: Literal[1] = 1
    dry_run: bool
    artifacts: list[Row]
