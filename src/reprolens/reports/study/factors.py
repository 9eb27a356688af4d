"""The report of a factors study."""

from collections.abc import Callable, Mapping

from reprolens.model.study import FactorsStudy, Figure, Regression
from reprolens.reports.document import Card, Document, Section
from reprolens.reports.study.outline import (
    RATES,
    Grid,
    facts_of,
    headline,
    number,
    p_value,
    section,
    signed,
    span,
)
from reprolens.text import plural

TITLES = {"logistic_regression": "Logistic", "random_forest": "Forest", "xgboost": "XGBoost"}
_SCORES = RATES | {"auc": "AUC"}


def typical(figure: Figure) -> float:
    """The mean of the repeated splits, where there are any."""
    return (figure.one_split if figure.mean is None else figure.mean) or 0.0


def largest_first(study: FactorsStudy, field: str) -> list[str]:
    """Features by one of their figures, over all models."""
    figures: list[Mapping[str, Figure]] = [getattr(model, field) for model in study.models.values()]
    return sorted(figures[-1], key=lambda name: -abs(sum(typical(one[name]) for one in figures if one)))


def document(study: FactorsStudy) -> Document:
    facts = facts_of(study, "Rows", "Positive") | {"Features": str(len(study.features))}
    sections = [
        _regression(study),
        _prediction(study),
        _by_feature(
            study,
            "importance",
            "Importance",
            "Shares of the standardised coefficients, of the forest's fall in impurity, and of XGBoost's "
            "total gain. Trees favour features with many values, and importance has no direction.",
            number,
        ),
        _by_feature(
            study,
            "effects",
            "Effects",
            "The mean change in predicted probability when a feature is set from 0 to 1. It shows what goes "
            "with the outcome, not what causes it.",
            signed,
        ),
    ]
    versions = ", ".join(f"{name} {version}" for name, version in study.libraries.items())
    footer = (
        f"reprolens {study.tool.version}, {versions}, seed {study.seed}, class weight {study.class_weight}"
    )
    facts |= {"Preset": study.preset} if study.preset else {}
    return Document(
        kind="Factors study",
        title=study.source,
        facts=facts,
        cards=_headlines(study),
        notes=study.notes,
        sections=sections,
        footer=footer,
    )


def _headlines(study: FactorsStudy) -> list[Card]:
    logistic = study.logistic
    note = (
        "No regression could be fitted; the notes say why."
        if logistic.pseudo_r2 is None
        else f"With {plural(len(logistic.coefficients), 'significant feature')}; "
        f"{number(logistic.all_features.pseudo_r2)} with all."
    )
    name, best = max(study.models.items(), key=lambda item: typical(item[1].auc))
    over = (
        f"mean of {plural(study.splits, 'split')}; 90% lie from {span(best.auc.spread)}"
        if study.splits
        else "one split"
    )
    return [
        headline("Pseudo R²", number(logistic.pseudo_r2), note, "How much do the features explain?"),
        headline(
            "Best AUC",
            number(typical(best.auc)),
            f"{TITLES[name]}, {over}.",
            "How well do they foretell unseen rows?",
        ),
        headline(
            "Its accuracy",
            number(typical(best.accuracy)),
            f"Always guessing the commoner outcome gives {number(study.majority_accuracy)}.",
            "How often is it right?",
        ),
    ]


def _regression(study: FactorsStudy) -> Section:
    def grid(caption: str, model: Regression, detail: bool) -> Grid:
        found = sorted(model.coefficients.items(), key=lambda item: item[1].p)
        rows = [[name, signed(one.coefficient), span(one.interval), p_value(one.p)] for name, one in found]
        header = ["Feature", ">Coefficient", ">95% interval", ">p"]
        return Grid(caption, header, rows, detail, [one.coefficient for _, one in found])

    logistic = study.logistic
    grids = [
        grid("Significant features", logistic, False),
        grid("With all features", logistic.all_features, bool(logistic.coefficients)),
    ]
    intro = "Log odds from a feature's least value to its greatest, on all rows. " + (
        "The weakest feature is dropped until all have p < 0.05, which flatters those that remain."
        if logistic.coefficients
        else "No feature is significant at 0.05."
    )
    return section("logistic", "Logistic regression", intro, [one for one in grids if one.rows])


def _prediction(study: FactorsStudy) -> Section:
    rows = []
    for name, model in study.models.items():
        figures: list[Figure] = [getattr(model, score) for score in _SCORES]
        rows.append([TITLES[name], f"seed {study.seed}", *(number(one.one_split) for one in figures)])
        if study.splits:
            rows.append(["", f"mean of {study.splits}", *(number(one.mean) for one in figures)])
            rows.append(["", "middle 90%", *(span(one.spread) for one in figures)])
    intro = (
        f"Each split trains on {study.rows - study.test_rows:,} rows and tests on {study.test_rows:,}. "
        "One split can flatter a model, so go by the mean of many."
    )
    header = ["Model", "Split", *(f">{title}" for title in _SCORES.values())]
    return section("prediction", "Prediction", intro, [Grid("Scores on the test rows", header, rows)])


def _by_feature(
    study: FactorsStudy, field: str, title: str, intro: str, show: Callable[[float | None], str]
) -> Section:
    columns = {TITLES[name]: getattr(model, field) for name, model in study.models.items()}
    if field == "importance":
        columns["XGBoost mean gain"] = study.models["xgboost"].mean_gain
    names = largest_first(study, field)
    parts = {f"Mean of {plural(study.splits, 'split')}": "mean"} if study.splits else {}
    grids = [
        Grid(
            caption,
            ["Feature", *(f">{heading}" for heading in columns)],
            [[name, *(show(getattr(column[name], part)) for column in columns.values())] for name in names],
            detail=part != "mean" and bool(study.splits),
            bars=[
                sum(getattr(getattr(model, field)[name], part) for model in study.models.values())
                for name in names
            ],
        )
        for caption, part in (parts | {f"The split of seed {study.seed}": "one_split"}).items()
    ]
    return section(field, title, intro, grids if names else [])
