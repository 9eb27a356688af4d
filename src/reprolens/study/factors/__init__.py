"""Find which columns of a table go with reproduction, as evidence for a rubric's criteria."""

import os
from collections.abc import Callable, Sequence
from typing import get_args

from msgspec.structs import replace

from reprolens.errors import ReprolensError, needs_extra
from reprolens.model.study import FactorsStudy
from reprolens.readers.tables import name_key, read_table
from reprolens.study import labels
from reprolens.study.factors.features import read_features
from reprolens.study.factors.presets import Preset, Recoding, load_preset
from reprolens.study.measures import check_seed

with needs_extra("study"):
    import joblib
    import sklearn
    import statsmodels
    import xgboost

    from reprolens.study.factors.logistic import fit_logistic
    from reprolens.study.factors.models import MODELS, ClassWeight, Trainer

SPLITS, MIN_DEFAULT_SPLITS, MAX_SPLITS = 50, 3, 1000
_ROWS_OVER_ALL_SPLITS = 100_000
_ROWS_WORTH_THREADS = 5_000
_DEFAULT_WORKERS = 4


def study_factors(
    table: str | os.PathLike[str],
    *,
    sheet: str | None = None,
    label: str | None = None,
    positive: str | Sequence[str] = (),
    preset: str | os.PathLike[str] | None = None,
    features: str | Sequence[str] = (),
    ignore: str | Sequence[str] = (),
    splits: int | None = None,
    seed: int = 42,
    class_weight: ClassWeight = "balanced",
    workers: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> FactorsStudy:
    """Fit a logistic regression, a random forest and XGBoost to the yes-or-no column `label`.

    Every other column is a feature, unless `features`, `ignore` or a `preset` says otherwise. `seed` makes
    the one split; the `splits` repeated ones have the seeds 0, 1, 2 and so on. There are 50 by default, and
    fewer above 2,000 rows, where splits differ little. `progress` is told the splits done, and their number.
    """
    check_seed(seed)
    if splits is not None and not 0 <= splits <= MAX_SPLITS:
        raise ReprolensError(f"splits: {splits:,} is not from 0 to {MAX_SPLITS:,}")
    if class_weight not in get_args(ClassWeight):
        raise ReprolensError(f"class_weight: expected one of {', '.join(get_args(ClassWeight))}")
    plan = _overridden(load_preset(preset), label, *map(labels.several, (positive, features, ignore)))
    expected = [*([plan.label] if plan.label else labels.headings("label")), *plan.ignore]
    opened = read_table(table, sheet, [*expected, *(one.column for one in plan.features.values())])
    source, data = opened.label, read_features(opened, plan)
    del opened  # Its cells take more memory than all the models.

    rows, positives = len(data.truth), int(data.truth.sum())
    if splits is None:
        splits = max(MIN_DEFAULT_SPLITS, min(SPLITS, _ROWS_OVER_ALL_SPLITS // rows))
    logistic, notes = fit_logistic(data)
    # A large table's time goes into each tree, which threads share. A small one's goes into Python.
    cores = workers or min(joblib.cpu_count(), _DEFAULT_WORKERS)
    threads, processes = (cores, 1) if rows >= _ROWS_WORTH_THREADS else (1, min(cores, 1 + splits // 12))
    trainer = Trainer(data, class_weight, seed, threads)
    trials = []
    run = joblib.Parallel(processes, return_as="generator")
    for trial in run(map(joblib.delayed(trainer.trials), (seed, *range(splits)))):
        trials.append(trial)
        if progress:
            progress(len(trials), splits + 1)
    models = {name: trainer.summary([trial[name] for trial in trials]) for name in MODELS}
    if not any(share.one_split for share in models["xgboost"].importance.values()):
        notes.append("XGBoost found too few rows to split on, so it predicts one value for all.")
    return FactorsStudy(
        source=source,
        label=data.label,
        rows=rows,
        positives=positives,
        seed=seed,
        notes=(*data.notes, *notes),
        preset=None if preset is None else os.fspath(preset),
        features=tuple(data.names),
        test_rows=len(trainer.split(seed)[1]),
        splits=splits,
        class_weight=class_weight,
        majority_accuracy=max(positives, rows - positives) / rows,
        logistic=logistic,
        models=models,
        libraries={
            "scikit-learn": sklearn.__version__,
            "statsmodels": statsmodels.__version__,
            "xgboost": xgboost.__version__,
        },
    )


def _overridden(
    preset: Preset, label: str | None, positive: Sequence[str], features: Sequence[str], ignore: Sequence[str]
) -> Preset:
    """What the caller names wins. A feature that the preset defines keeps its recoding."""
    defined = {name_key(name): recoding for name, recoding in preset.features.items()}
    chosen = {name: defined.get(name_key(name), Recoding(name)) for name in features}
    return replace(
        preset,
        label=label or preset.label,
        positive=tuple(positive) or (() if label else preset.positive),
        features=chosen or preset.features,
        ignore=(*(() if features else preset.ignore), *ignore),
    )
