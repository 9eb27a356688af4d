"""Test a readiness rubric against what happened when the artifacts ran."""

import os
from collections.abc import Sequence

import numpy as np
from msgspec.structs import asdict, replace
from scipy import stats

from reprolens.errors import ReprolensError
from reprolens.model.study import CategoryStudy, CorpusStudy, MetricStudy
from reprolens.scoring.rubric import Rubric, RubricSource
from reprolens.scoring.yaml_file import stamp
from reprolens.study import labels
from reprolens.study.corpus.cases import Cases, read_cases
from reprolens.study.corpus.outcomes import KNOWN_MODES, Outcomes
from reprolens.study.corpus.scores import Scores
from reprolens.study.measures import Floats, check_bootstrap, discrimination, varies
from reprolens.text import plural

MAX_MODES = 30
_STATED_TOLERANCE = 0.1
"""A table's own RRS and metrics may be rounded."""


def study_corpus(
    source: str | os.PathLike[str],
    *,
    rubric: RubricSource = None,
    sheet: str | None = None,
    label: str | None = None,
    positive: str | Sequence[str] = (),
    draws: int = 1000,
    seed: int = 0,
) -> CorpusStudy:
    """Study a table of metric scores and outcomes, or a store.

    `label` is the column of outcomes, and `positive` the values in it that mean success; any other value
    is a failure mode. `draws` bootstrap samples give each interval.
    """
    check_bootstrap(draws, seed)
    cases = _usable(read_cases(source, rubric, sheet, label, labels.several(positive)))
    outcomes = Outcomes([mode for mode in cases.modes if mode])
    scores = Scores(cases.metrics, cases.categories, cases.rubric)
    truth, notes = outcomes.success, cases.notes

    gaps = abs(cases.figures.get("rrs", np.nan) - scores.rrs)
    if differing := int((gaps > _STATED_TOLERANCE).sum()):
        notes.append(
            f"The table's own RRS differs in {plural(differing, 'row')}, by up to {np.nanmax(gaps):.1f}. "
            f"This study scores the columns afresh under the rubric '{cases.rubric.name}'."
        )
    metrics = _metrics(cases.metrics, outcomes, cases.rubric)
    columns = {"RRS": scores.rrs, **scores.categories, **cases.metrics}
    if constant := [name for name, column in columns.items() if not varies(column[~np.isnan(column)])]:
        notes.append(f"Constant or blank, so there is nothing to test: {', '.join(constant)}.")
    ranking = discrimination(scores.rrs, truth, draws, seed)
    if ranking.auc in (0, 1):
        notes.append(
            "RRS separates the outcomes perfectly, so resampling cannot show how uncertain its AUC is."
        )
    modes, basis = outcomes.by_mode(scores.rrs, cases.figures, cases.rubric)
    if basis is None:
        others = ", ".join(name for name in modes if name not in KNOWN_MODES)
        notes.append(f"No ROS or RCS: only the modes {', '.join(KNOWN_MODES)} imply probes, not {others}.")
    risk = cases.figures.get("risk")
    return CorpusStudy(
        source=cases.source,
        label=cases.label,
        rows=len(truth),
        positives=int(truth.sum()),
        seed=seed,
        notes=tuple(notes),
        **asdict(ranking),
        rubric=stamp(cases.rubric),
        draws=draws,
        at_zero=int((scores.rrs == 0).sum()),
        rrs=outcomes.association(scores.rrs),
        unclamped=discrimination(scores.unclamped, truth, draws, seed),
        stated_rrs_difference=None if np.isnan(gaps).all() else float(np.nanmax(gaps)),
        categories={letter: _category(letter, scores, outcomes) for letter in scores.categories},
        metrics=metrics,
        modes=modes,
        outcome_basis=basis,
        gate_sweep=scores.gate_sweep(truth),
        weight_grid=scores.weight_grid(truth, seed),
        forecast=None
        if risk is None
        else outcomes.forecast(risk, np.array(cases.forecasts, object), draws, seed),
    )


def _usable(cases: Cases) -> Cases:
    """The rows that have both a score and an outcome."""
    scored = ~np.isnan(np.array([*cases.metrics.values(), *cases.categories.values()])).all(axis=0)
    kept = np.flatnonzero(scored & np.array([mode is not None for mode in cases.modes]))
    modes = [cases.modes[at] for at in kept]
    positives = modes.count(labels.SUCCESS)
    labels.require_both(cases.source, positives, len(modes))
    if len(set(modes)) > MAX_MODES:
        raise ReprolensError(
            f"{cases.source}: '{cases.label}' holds {len(set(modes)):,} different outcomes, and the limit is "
            f"{MAX_MODES}. Group them into a few failure modes, or name another column with --label."
        )
    notes = cases.notes + labels.cautions(positives, len(modes), int(scored.sum()) - len(modes))
    if unscored := int((~scored).sum()):
        notes.append(f"Left out: {plural(unscored, 'row')} with no score.")
    metrics, categories, figures = (
        {name: column[kept] for name, column in columns.items()}
        for columns in (cases.metrics, cases.categories, cases.figures)
    )
    if partial := int(np.isnan(np.array([*metrics.values(), *categories.values()])).any(axis=0).sum()):
        notes.append(
            f"Some score is unknown in {plural(partial, 'row')}. As in a report, a category is then the mean "
            "of its other metrics, or 0 if it has none."
        )
    return replace(
        cases,
        modes=modes,
        metrics=metrics,
        categories=categories,
        figures=figures,
        forecasts=[cases.forecasts[at] for at in kept],
        notes=notes,
    )


def _category(letter: str, scores: Scores, outcomes: Outcomes) -> CategoryStudy:
    rule, taus = scores.rubric.categories[letter], scores.stability(letter)
    return CategoryStudy(
        **asdict(outcomes.association(scores.categories[letter])),
        name=rule.name,
        weight=rule.weight,
        cohens_d_by_mode=outcomes.effects(scores.categories[letter]),
        min_kendall_tau=min((tau for _, tau in taus), default=None),
        kendall_taus=taus,
        auc_without=scores.auc_without(letter, outcomes.success),
    )


def _metrics(columns: dict[str, Floats], outcomes: Outcomes, rubric: Rubric) -> dict[str, MetricStudy]:
    found = {name: outcomes.association(column) for name, column in columns.items()}
    tested = {name: one.r_p for name, one in found.items() if one.r_p is not None}
    corrected = dict(
        zip(tested, np.atleast_1d(stats.false_discovery_control([*tested.values()])).tolist(), strict=True)
    )
    return {
        name: MetricStudy(
            **asdict(one),
            category=rubric.metrics[name].category,
            rows=int((~np.isnan(columns[name])).sum()),
            r_q=corrected.get(name),
        )
        for name, one in found.items()
    }
