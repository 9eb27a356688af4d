"""How scores, ratings and features bear on real outcomes.

A figure that the data cannot give is null, and `notes` says why. Intervals are at 95%.
"""

from typing import Literal

from msgspec import Struct

from reprolens.model.paper import Range
from reprolens.model.report import RubricStamp, Tool

Curve = tuple[tuple[float, float], ...]


class Discrimination(Struct, frozen=True, kw_only=True):
    """AUC is the chance that a positive case scores above a negative one. Ties count half."""

    auc: float
    auc_interval: Range
    roc: Curve = ()
    """False and true positive rates, thinned to about 200 points."""


class Confusion(Struct, frozen=True, kw_only=True):
    """A yes-or-no rule against the outcomes. Precision is null where the rule never says yes."""

    tp: int
    fp: int
    fn: int
    tn: int
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None


class Study(Struct, frozen=True, kw_only=True):
    """`label` is where the outcomes came from, and `positives` how many of the `rows` were good ones."""

    schema: Literal[1] = 1
    tool: Tool = Tool()
    source: str
    label: str
    rows: int
    positives: int
    seed: int
    notes: tuple[str, ...]


class Association(Struct, frozen=True, kw_only=True):
    """One score against the outcomes. `r` (point-biserial), `cohens_d` and `auc` are for success."""

    means: dict[str, float | None]
    kruskal_h: float | None = None
    kruskal_p: float | None = None
    epsilon_squared: float | None = None
    r: float | None = None
    r_p: float | None = None
    cohens_d: float | None = None
    auc: float | None = None


class CategoryStudy(Association, frozen=True, kw_only=True):
    name: str
    weight: float
    cohens_d_by_mode: dict[str, float | None]
    """Success against each failure mode."""
    min_kendall_tau: float | None
    kendall_taus: Curve
    """The factor on this weight, and how well the ranking then agrees with the rubric's."""
    auc_without: float | None


class MetricStudy(Association, frozen=True, kw_only=True):
    category: str
    rows: int
    r_q: float | None
    """`r_p` after Benjamini and Hochberg's correction for testing every metric."""


class ModeStudy(Struct, frozen=True, kw_only=True):
    """Means over the artifacts that ended in one way."""

    count: int
    rrs: float
    ros: float | None
    rcs: float | None
    alpha: float | None
    rrs_quartiles: tuple[float, float, float, float, float]
    """From the least to the greatest."""


class GateSweep(Struct, frozen=True):
    """AUC with one `tau` for every category."""

    auc_range: float
    aucs: Curve


class WeightGrid(Struct, frozen=True, kw_only=True):
    """AUC under every weighting in steps of `step`. The best was chosen on the rows that it is judged on."""

    step: float
    weightings: int
    rows: int
    least_auc: float
    median_auc: float
    best_auc: float
    best_weights: dict[str, float]
    held_out_auc: float | None
    """Of weights chosen on four fifths of the rows and judged on the rest, in turn."""
    counts: tuple[int, ...]
    """The weightings by AUC, in equal steps from 0 to 1."""


class ForecastStudy(Discrimination, frozen=True, kw_only=True):
    """Here failure is the positive case: AUC is that of `risk`, and `fails` of any forecast but success."""

    rows: int
    fails: Confusion
    mode_accuracy: float | None
    macro_f1: float | None
    modes: dict[str, Confusion]
    confusion: dict[str, dict[str, int]]
    """Counts by what happened, then by what was forecast."""


class CorpusStudy(Study, frozen=True, kw_only=True):
    """Readiness against what happened when the artifacts ran. `auc` is that of RRS for success."""

    rubric: RubricStamp
    draws: int
    auc: float
    auc_interval: Range
    roc: Curve
    at_zero: int
    rrs: Association
    unclamped: Discrimination
    stated_rrs_difference: float | None
    """The largest gap between RRS as worked out here and the table's own column."""
    categories: dict[str, CategoryStudy]
    metrics: dict[str, MetricStudy]
    modes: dict[str, ModeStudy]
    outcome_basis: Literal["measured", "labels"] | None
    """Whether ROS comes from runs, or from the probes that the failure modes imply."""
    gate_sweep: GateSweep
    weight_grid: WeightGrid
    forecast: ForecastStudy | None


class Rule(Confusion, frozen=True, kw_only=True):
    about: str
    auc: float
    intervals: dict[str, Range | None]
    p_against_wsm: float | None
    """McNemar's exact test of whether this rule and WSM are right equally often."""


class Cut(Confusion, frozen=True, kw_only=True):
    threshold: float


class MethodStudy(Struct, frozen=True, kw_only=True):
    """LINMAP only orders papers, so it has no verdicts."""

    auc: float
    auc_interval: Range
    verdicts: Confusion | None


class SampleSize(Struct, frozen=True, kw_only=True):
    """Cochran's size for estimating a share of about `proportion` to within `margin`."""

    population: int
    size: int
    confidence: float
    margin: float
    proportion: float


class RatingsStudy(Study, frozen=True, kw_only=True):
    """Verdicts on papers against whether they were reproduced."""

    rubric: RubricStamp
    draws: int
    threshold: float
    scenario: str | None
    rules: dict[str, Rule]
    roc: Curve
    """Of WSM."""
    sweeps: dict[str, tuple[Cut, ...]]
    scenarios: dict[str, dict[str, MethodStudy]]
    sample: SampleSize | None


class Sample(SampleSize, frozen=True, kw_only=True):
    """Papers to rate, in the order drawn, so that the first few are a random sample too."""

    schema: Literal[1] = 1
    tool: Tool = Tool()
    source: str | None = None
    seed: int = 0
    ids: tuple[str, ...] = ()
    header: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()
    notes: tuple[str, ...] = ()


class Coefficient(Struct, frozen=True):
    """Log odds from a feature's least to its greatest value. It is null where it would be infinite."""

    coefficient: float | None
    interval: Range | None
    p: float


class Regression(Struct, frozen=True, kw_only=True):
    """`pseudo_r2` is McFadden's."""

    pseudo_r2: float | None = None
    intercept: float | None = None
    coefficients: dict[str, Coefficient] = {}


class Logistic(Regression, frozen=True, kw_only=True):
    """The model that keeps only the significant features, and the one with them all."""

    all_features: Regression = Regression()


class Figure(Struct, frozen=True):
    """On the one split; then the mean of the repeated splits, and the range of the middle 90%."""

    one_split: float | None
    mean: float | None
    spread: Range | None


class Model(Struct, frozen=True, kw_only=True):
    """Scores and effects are on the test rows. Importances are shares that sum to 1."""

    accuracy: Figure
    precision: Figure
    recall: Figure
    f1: Figure
    auc: Figure
    importance: dict[str, Figure]
    mean_gain: dict[str, Figure]
    """XGBoost's gain for each use of a feature, where `importance` is its total gain."""
    effects: dict[str, Figure]
    """The mean change in predicted probability when a binary feature is set from 0 to 1."""


class FactorsStudy(Study, frozen=True, kw_only=True):
    """Which columns of a table go with the outcome."""

    preset: str | None
    features: tuple[str, ...]
    test_rows: int
    splits: int
    class_weight: str
    majority_accuracy: float
    """That of always guessing the commoner outcome."""
    logistic: Logistic
    models: dict[str, Model]
    libraries: dict[str, str]


AnyStudy = CorpusStudy | RatingsStudy | FactorsStudy | Sample
