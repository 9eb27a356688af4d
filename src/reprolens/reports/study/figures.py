"""The charts of each study."""

from collections.abc import Mapping
from itertools import cycle

from reprolens.model.paper import Range
from reprolens.model.study import CorpusStudy, Curve, FactorsStudy, Figure, RatingsStudy
from reprolens.reports.charts import (
    SERIES_TONES,
    Axis,
    Histogram,
    Key,
    Mark,
    Plot,
    Row,
    RowChart,
    Series,
    Shape,
    Tone,
    box,
    score_bar,
)
from reprolens.reports.study.corpus import strongest_first
from reprolens.reports.study.factors import TITLES, largest_first, typical
from reprolens.reports.study.outline import RATES, number, signed

type Figures = dict[str, list[Plot | RowChart | Histogram]]
"""By the id of their section."""
_INTERVAL = "With 95% intervals."
_FEATURES_DRAWN = 20
_MODE_TONES: tuple[Tone, ...] = ("ink", "accent", "fair", "run", "poor", "third", "muted")


def _lines(curves: Mapping[str, Curve]) -> list[Series]:
    return [
        Series(name, points, tone=tone) for (name, points), tone in zip(curves.items(), cycle(SERIES_TONES))
    ]


def _roc(title: str, curves: Mapping[str, Curve], *more: Series) -> Plot:
    chance = Series("Chance", [(0, 0), (1, 1)], "dashed", "muted")
    axes = Axis("False positive rate", high=1), Axis("True positive rate", high=1)
    return Plot(title, [*_lines(curves), *more, chance], *axes)


def _estimate(value: float | None, ends: Range | None, tone: Tone = "accent") -> list[Mark]:
    whisker = [Mark("whisker", ends.low, ends.high, tone)] if ends else []
    return [] if value is None else [*whisker, Mark("dot", value, tone=tone)]


def _shape(mode: str) -> Shape:
    return "ring" if mode == "success" else "dot"


def of_corpus(study: CorpusStudy) -> Figures:
    boxes = [
        Row(
            name,
            box(*mode.rrs_quartiles, tone="good" if name == "success" else "accent"),
            number(mode.rrs_quartiles[2], 1),
        )
        for name, mode in study.modes.items()
    ]
    tones = dict(zip(study.modes, cycle(_MODE_TONES)))
    means = [
        Row(
            f"{letter} {one.name}",
            [Mark(_shape(name), mean or 0, tone=tones[name]) for name, mean in one.means.items()],
        )
        for letter, one in study.categories.items()
    ]
    keys = [Key(name, _shape(name), tone) for name, tone in tones.items()]
    correlations = [
        Row(
            name,
            [Mark("bar", 0, one.r, "accent" if (one.r_q or 0) < 0.05 else "muted")],
            signed(one.r),
            one.category,
        )
        for name, one in sorted(strongest_first(study), key=lambda item: -(item[1].r or 0))
        if one.r is not None
    ]
    significance = [Key("q < 0.05", "bar"), Key("Not significant", "bar", "muted")]
    taus = Plot(
        "Rank stability",
        _lines({f"{letter} {one.name}": one.kendall_taus for letter, one in study.categories.items()}),
        Axis("Factor on the weight", 0.5, 1.5),
        Axis("Kendall tau", 0.9, 1),
        "Agreement with the rubric's ranking as each weight is scaled",
    )
    gates = Plot(
        "Gate sweep",
        [Series("", study.gate_sweep.aucs)],
        Axis("Gate for every category", None),
        Axis("AUC", 0.5, 0.6),
    )
    grid = Histogram(
        "AUC of every weighting",
        study.weight_grid.counts,
        Axis("AUC", 0, 1),
        "Weightings",
        "The dashed line is the rubric's.",
        reference=study.auc,
    )
    figures: Figures = {
        "modes": [
            _roc("Readiness against success", {"Unclamped": study.unclamped.roc, "RRS": study.roc}),
            RowChart("RRS by outcome", boxes, Axis("RRS", high=100), "Range, quartiles and median."),
        ],
        "categories": [RowChart("Means by outcome", means, Axis("Mean score", high=100), legend=keys)],
        "sensitivity": [taus, gates],
        "grid": [grid],
    }
    if correlations:
        chart = RowChart(
            "Correlation with success", correlations, Axis("r", -0.1, 0.1), reference=0, legend=significance
        )
        figures["metrics"] = [chart]
    if forecast := study.forecast:
        by_mode = [
            Row(name, score_bar(counts.f1 or 0, highest=1), number(counts.f1))
            for name, counts in ({"any failure": forecast.fails} | forecast.modes).items()
        ]
        figures["forecast"] = [
            _roc("Risk against failure", {"Risk": forecast.roc}),
            RowChart("F1 of each forecast", by_mode, Axis("F1", high=1)),
        ]
    return figures


def of_ratings(study: RatingsStudy) -> Figures:
    baselines = [
        (rule.fp / (rule.fp + rule.tn), rule.recall or 0)
        for name, rule in study.rules.items()
        if name not in study.sweeps
    ]
    f1 = [
        Row(rule.about, _estimate(rule.f1, rule.intervals["f1"]), number(rule.f1), strong=name == "wsm")
        for name, rule in study.rules.items()
    ]
    curves = {
        title: tuple(
            (cut.threshold, rate) for cut in study.sweeps["wsm"] if (rate := getattr(cut, name)) is not None
        )
        for name, title in RATES.items()
    }
    in_force = Series("Threshold in force", [(study.threshold, 0), (study.threshold, 1)], "dashed", "ink")
    sweep = Plot("Threshold sweep", [*_lines(curves), in_force], Axis("WSM above", high=1), Axis(high=1))
    methods = [
        Row(name, _estimate(one.auc, one.auc_interval, tone), number(one.auc), scenario)
        for (scenario, found), tone in zip(study.scenarios.items(), cycle(SERIES_TONES))
        for name, one in found.items()
    ]
    roc = _roc(
        "Score against outcome", {"WSM": study.roc}, Series("Rules without a score", baselines, "dot", "fair")
    )
    always = study.rules["always_ready"].f1
    return {
        "rules": [
            roc,
            RowChart("F1 of each rule", f1, Axis("F1", high=1), _INTERVAL, reference=always),
        ],
        "sweep": [sweep],
        "methods": [RowChart("AUC", methods, Axis("AUC", 0.4, 1), _INTERVAL, reference=0.5)],
    }


def of_factors(study: FactorsStudy) -> Figures:
    def over_splits(label: str, figure: Figure, shown: str) -> Row:
        one = [] if figure.one_split is None else [Mark("ring", figure.one_split, tone="fair")]
        return Row(label, [*_estimate(figure.mean, figure.spread), *one], shown)

    legend = [Key(f"Mean and middle 90% of {study.splits} splits", "dot")] if study.splits else []
    legend.append(Key(f"Seed {study.seed}", "ring", "fair"))
    figures: Figures = {"prediction": []}
    for score, title, chance, caption in (
        ("auc", "AUC", 0.5, "The dashed line is chance."),
        (
            "accuracy",
            "Accuracy",
            study.majority_accuracy,
            "The dashed line is always guessing the commoner outcome.",
        ),
    ):
        scores = {TITLES[name]: getattr(model, score) for name, model in study.models.items()}
        rows = [over_splits(name, one, number(typical(one))) for name, one in scores.items()]
        figures["prediction"].append(RowChart(title, rows, Axis(title, 0.4, 1), caption, legend, chance))

    model = study.logistic if study.logistic.coefficients else study.logistic.all_features
    if estimates := [
        Row(name, _estimate(one.coefficient, one.interval), signed(one.coefficient))
        for name, one in model.coefficients.items()
        if one.coefficient is not None
    ]:
        figures["logistic"] = [RowChart("Coefficients", estimates, Axis("Log odds"), _INTERVAL, reference=0)]

    tones = dict(zip(study.models, SERIES_TONES, strict=False))
    keys = [Key(TITLES[name], "dot", tone) for name, tone in tones.items()]
    for field, title, axis in (
        ("importance", "Importance", "Share"),
        ("effects", "Effects", "Change in predicted probability"),
    ):
        rows = [
            Row(
                name,
                [
                    Mark("dot", typical(getattr(one, field)[name]), tone=tones[key])
                    for key, one in study.models.items()
                ],
            )
            for name in largest_first(study, field)[:_FEATURES_DRAWN]
        ]
        figures[field] = [RowChart(f"{title} by model", rows, Axis(axis), legend=keys, reference=0)]
    return figures
