"""Artifacts grouped by how they ended, and what a score or a forecast says about that."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt
from typing import Literal, get_args

import numpy as np
from scipy import stats

from reprolens.model.blockers import FailureMode
from reprolens.model.study import Association, ForecastStudy, ModeStudy
from reprolens.scoring import formulas
from reprolens.scoring.rubric import Rubric
from reprolens.study.labels import MIN_OF_EACH, SUCCESS
from reprolens.study.measures import Floats, Numbers, auc, confusion, discrimination, mean, varies

KNOWN_MODES: tuple[str, ...] = (SUCCESS, *get_args(FailureMode))


class Outcomes:
    def __init__(self, modes: Sequence[str]) -> None:
        seen = set(modes)
        names = [*(name for name in KNOWN_MODES if name in seen), *sorted(seen.difference(KNOWN_MODES))]
        places = np.array(list(map({name: at for at, name in enumerate(names)}.__getitem__, modes)))
        self.groups = {name: places == at for at, name in enumerate(names)}
        self.success = self.groups[SUCCESS]
        self.are_known_modes = seen.issubset(KNOWN_MODES)

    def association(self, scores: Floats) -> Association:
        known = ~np.isnan(scores)
        means = {name: mean(scores[rows]) for name, rows in self.groups.items()}
        values, truth = scores[known], self.success[known]
        if not varies(values) or not varies(truth) or len(values) < 3:
            return Association(means=means)
        groups = [group for rows in self.groups.values() if len(group := scores[rows & known])]
        kruskal, correlation = stats.kruskal(*groups), stats.pointbiserialr(truth, values)
        return Association(
            means=means,
            kruskal_h=float(kruskal.statistic),
            kruskal_p=float(kruskal.pvalue),
            epsilon_squared=float(kruskal.statistic / (len(values) - 1)),
            r=float(correlation.statistic),
            r_p=float(correlation.pvalue),
            cohens_d=_cohens_d(values[truth], values[~truth]),
            auc=auc(values, truth),
        )

    def effects(self, scores: Floats) -> dict[str, float | None]:
        return {
            name: _cohens_d(scores[self.success], scores[rows])
            for name, rows in self.groups.items()
            if name != SUCCESS
        }

    def by_mode(
        self, rrs: Floats, figures: dict[str, Floats], rubric: Rubric
    ) -> tuple[dict[str, ModeStudy], Literal["measured", "labels"] | None]:
        unknown: Floats = np.full(len(rrs), np.nan)
        ros = rcs = alpha = unknown
        basis: Literal["measured", "labels"] | None = None
        if "rcs" in figures and mean(figures.get("ros", unknown)) is not None:
            basis, ros, rcs = "measured", figures["ros"], figures["rcs"]
        elif self.are_known_modes:
            basis = "labels"
            ros, alpha = self._implied_ros(figures.get("notebooks", unknown), rubric)
            rcs = formulas.rcs(rrs, np.nan_to_num(ros), alpha)  # type: ignore[arg-type]
        modes = {
            name: ModeStudy(
                count=int(rows.sum()),
                rrs=float(rrs[rows].mean()),
                ros=mean(ros[rows]),
                rcs=mean(rcs[rows]),
                alpha=mean(alpha[rows]),
                rrs_quartiles=tuple(np.quantile(rrs[rows], np.linspace(0, 1, 5)).tolist()),  # type: ignore[arg-type]
            )
            for name, rows in self.groups.items()
        }
        return modes, basis

    def _implied_ros(self, notebooks: Floats, rubric: Rubric) -> tuple[Floats, Floats]:
        """ROS and alpha from the probes that a failure mode implies, and the notebooks' share where known."""
        probes = {
            "install": 100.0 - 100 * self.groups.get("install_dep", False),
            "execute": 100.0 * self.success,
            "imports": 100.0 - 100 * self.groups.get("missing_module", False),
        }
        ros, alpha = np.full((2, len(notebooks)), np.nan)
        counted = ~np.isnan(notebooks)
        for rows, measured in ((~counted, probes), (counted, probes | {"notebooks": notebooks})):
            score, coverage = formulas.ros(measured, rubric)
            ros = np.where(rows, np.nan if score is None else score, ros)
            alpha[rows] = formulas.alpha(coverage, rubric)
        return ros, alpha

    def forecast(self, risk: Floats, forecasts: Numbers, draws: int, seed: int) -> ForecastStudy | None:
        rows = ~np.isnan(risk) & (forecasts != "")
        said, failed = forecasts[rows], ~self.success[rows]
        if min(failed.sum(), (~failed).sum()) < MIN_OF_EACH:
            return None
        ranking = discrimination(risk[rows], failed, draws, seed)
        groups = {name: members[rows] for name, members in self.groups.items()}
        # Outcomes under other names cannot be matched with the forecast's modes.
        modes = {name: confusion(said == name, members) for name, members in groups.items()}
        modes = modes if self.are_known_modes else {}
        counts = {name: Counter(said[members].tolist()) for name, members in groups.items()}
        return ForecastStudy(
            auc=ranking.auc,
            auc_interval=ranking.auc_interval,
            roc=ranking.roc,
            rows=len(said),
            fails=confusion(said != SUCCESS, failed),
            mode_accuracy=sum(mode.tp for mode in modes.values()) / len(said) if modes else None,
            macro_f1=sum(mode.f1 or 0 for mode in modes.values()) / len(modes) if modes else None,
            modes=modes,
            confusion={name: {mode: seen[mode] for mode in KNOWN_MODES} for name, seen in counts.items()},
        )


def _cohens_d(first: Floats, second: Floats) -> float | None:
    """The gap between the means in pooled standard deviations. None where neither group varies."""
    if not (varies(first) or varies(second)):
        return None
    pooled = (first.var() * len(first) + second.var() * len(second)) / (len(first) + len(second) - 2)
    return float((first.mean() - second.mean()) / sqrt(pooled))
