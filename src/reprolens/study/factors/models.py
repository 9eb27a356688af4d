"""Three classifiers, each trained on part of the rows and judged on the rest."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from xgboost import XGBClassifier

from reprolens.model.paper import Range
from reprolens.model.study import Figure, Model
from reprolens.study.factors.features import Features
from reprolens.study.measures import Flags, Floats, auc, confusion

ClassWeight = Literal["balanced", "none", "inverted"]
MODELS = ("logistic_regression", "random_forest", "xgboost")
TEST_SHARE = 0.2
TREES = 100
EFFECT_ROWS = 2_000
LARGE_FOREST = {"max_samples": 20_000, "min_samples_leaf": 20}
"""Trees grow with their rows, and so would time and memory. Their smallest leaves would only fit noise."""
_CELLS_AT_ONCE = 4_000_000


class Trial(NamedTuple):
    """One model on one split."""

    scores: dict[str, float | None]
    importance: Floats
    mean_gain: Floats | None
    effects: Floats


class Trainer:
    def __init__(self, features: Features, class_weight: ClassWeight, seed: int, threads: int) -> None:
        self._features = features
        self._binary = features.binary()
        self._class_weight = class_weight
        self._seed = seed
        self._threads = threads

    def split(self, seed: int) -> tuple[Any, Any]:
        """The rows to train on, and to test on."""
        truth = self._features.truth
        train, test = train_test_split(
            np.arange(len(truth)), test_size=TEST_SHARE, stratify=truth, random_state=seed
        )
        return train, test

    def trials(self, split_seed: int) -> dict[str, Trial]:
        train, test = self.split(split_seed)
        values, truth = self._features.values, self._features.truth
        return {
            name: self._trial(name, values[train], truth[train], values[test], truth[test]) for name in MODELS
        }

    def _trial(self, name: str, values: Floats, truth: Flags, test: Floats, test_truth: Flags) -> Trial:
        model = self._model(name, truth).fit(values, truth.astype(int))
        mean_gain = None
        if name == "xgboost":
            total, each = (
                model.get_booster().get_score(importance_type=kind) for kind in ("total_gain", "gain")
            )
            importance, mean_gain = (
                _shares(np.array([gains.get(f"f{at}", 0.0) for at in range(values.shape[1])]))
                for gains in (total, each)
            )
        elif name == "random_forest":
            importance = model.feature_importances_
            model.set_params(n_jobs=1)  # Threads would sum the votes in any order, and so break ties.
        else:
            importance = _shares(abs(model[-1].coef_[0]))
        chances = model.predict_proba(test)[:, 1]
        counts = confusion(chances > 0.5, test_truth)
        scores = {key: getattr(counts, key) for key in ("accuracy", "precision", "recall", "f1")}
        effects = self._effects(model, test[:EFFECT_ROWS])
        return Trial(scores | {"auc": auc(chances, test_truth)}, importance, mean_gain, effects)

    def _model(self, name: str, truth: Flags) -> Any:
        negatives_per_positive = (~truth).sum() / truth.sum()
        weight = negatives_per_positive ** {"balanced": 1, "none": 0, "inverted": -1}[self._class_weight]
        weights = {"balanced": "balanced", "none": None, "inverted": {0: 1, 1: weight}}[self._class_weight]
        trees = {"n_estimators": TREES, "random_state": self._seed, "n_jobs": self._threads}
        if name == "xgboost":
            return XGBClassifier(scale_pos_weight=weight, **trees)
        if name == "random_forest":
            bounds = LARGE_FOREST if len(truth) > LARGE_FOREST["max_samples"] else {}
            return RandomForestClassifier(class_weight=weights, **bounds, **trees)
        # The usual light penalty, since a training set may be separable where the whole table is not.
        return make_pipeline(StandardScaler(), LogisticRegression(class_weight=weights, max_iter=1000))

    def _effects(self, model: Any, rows: Floats) -> Floats:
        """A text column has one value at a time, so the other features from it are 0 on both sides."""
        origins = np.array(self._features.origins)
        effects: list[float] = []
        step = max(1, _CELLS_AT_ONCE // (2 * rows.size))
        for start in range(0, len(self._binary), step):
            chosen = self._binary[start : start + step]
            changed = np.tile(rows, (len(chosen), 2, 1, 1))
            for pair, at in zip(changed, chosen, strict=True):
                pair[:, :, origins == origins[at]] = 0
                pair[1, :, at] = 1
            chances = model.predict_proba(changed.reshape(-1, rows.shape[1]))[:, 1]
            means = chances.reshape(len(chosen), 2, -1).mean(axis=2, dtype=float)
            effects += (means[:, 1] - means[:, 0]).tolist()
        return np.array(effects)

    def summary(self, trials: Sequence[Trial]) -> Model:
        """The first trial is that of the one split, and the rest are the repeated ones."""
        names = self._features.names

        def by_feature(field: str, features: list[str]) -> dict[str, Figure]:
            table = [getattr(trial, field) for trial in trials]
            if table[0] is None:
                return {}
            return {
                name: _figure(column)
                for name, column in zip(features, np.array(table).T.tolist(), strict=True)
            }

        return Model(
            **{key: _figure([trial.scores[key] for trial in trials]) for key in trials[0].scores},
            importance=by_feature("importance", names),
            mean_gain=by_feature("mean_gain", names),
            effects=by_feature("effects", [names[at] for at in self._binary]),
        )


def _figure(values: Sequence[float | None]) -> Figure:
    repeated = [value for value in values[1:] if value is not None]
    if not repeated:
        return Figure(values[0], None, None)
    return Figure(values[0], float(np.mean(repeated)), Range(*np.quantile(repeated, [0.05, 0.95]).tolist()))


def _shares(amounts: Floats) -> Floats:
    shares: Floats = amounts / (amounts.sum() or 1)
    return shares
