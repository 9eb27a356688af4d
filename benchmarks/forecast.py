"""Measure the forecast against how repositories really ran.

LABELS is a CSV file with the columns `repo` (owner/name) and `failure_mode`. CORPUS holds each repository in
a folder named owner__name. For the cross-validated figures, the points are fitted afresh in each fold from
one point a rule, and no owner has repositories on both sides of a fold.
"""

import csv
import random
from collections import defaultdict
from math import exp, log
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from msgspec.structs import replace

from reprolens.artifact.reader import read_artifact
from reprolens.checks.blockers import RULES, find_causes
from reprolens.checks.blockers.forecast import (
    Threat,
    Weights,
    default_weights,
    first_failures,
    forecast,
    points_of,
)
from reprolens.facts.shared import sharing
from reprolens.model.blockers import Forecast
from reprolens.sources.listing import list_folder
from reprolens.study.corpus.outcomes import Outcomes

MODES = ("success", "install_dep", "missing_module", "missing_data", "code_error")
# Not fitted: Linux and the common stack are assumed, and an empty notebook holds nothing that could fail.
FIXED = {
    "uninstallable-requirement/linux-export": 0.01,
    "undeclared-import/common": 0.01,
    "undeclared-import/indirect": 0.01,
    "syntax-error/empty-notebook": 0.01,
}
MAY_BE_SLIGHT = (
    "removed-api",
    "in-function",
    "python-2-notebook",
    "uninstallable-requirement/",
)
"""Any other sure finding keeps half a point, so that it alone is forecast to fail."""
MIN_REPOSITORIES = 2
"""A kind that fewer repositories have takes its rule's points."""
UNEXPLAINED = 0.35
"""Points for the failures that no blocker foresees."""
LABEL_NOISE = 0.05
PULL = 0.25
"""How hard a kind is pulled towards its rule, and a rule towards one point."""


class Case(NamedTuple):
    owner: str
    label: str
    threats: list[Threat]


def read_cases(labels: Path, corpus: Path, without: tuple[str, ...]) -> list[Case]:
    cases = []
    with labels.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            facts = read_artifact(list_folder(corpus / row["repo"].replace("/", "__")))
            with sharing():
                threats = [cause.threat for cause in find_causes(facts)]
            kept = [threat for threat in threats if f"{threat.rule}/{threat.kind}" not in without]
            cases.append(Case(row["repo"].partition("/")[0].lower(), row["failure_mode"], kept))
    return cases


def surprise(case: Case, weights: Weights) -> float:
    """The negative log-likelihood of the label."""
    passes = exp(-sum(points_of(case.threats, weights)))
    chance = passes * exp(-UNEXPLAINED)
    if case.label != "success":
        shares = first_failures(case.threats, weights)
        share = shares.get(case.label, 0.0) / (sum(shares.values()) or 1)  # type: ignore[call-overload]
        chance = (1 - passes) * share + (passes - chance) / 4
    return -log((1 - LABEL_NOISE) * chance + LABEL_NOISE / len(MODES))


def fit(cases: list[Case]) -> Weights:
    """Double or halve one number at a time, while the labels get likelier."""
    users = defaultdict(list)
    for case in cases:
        keys = {f"{threat.rule}/{hit.kind}" for threat in case.threats for hit in threat.hits}
        for key in keys | {threat.rule for threat in case.threats}:
            users[key].append(case)
    kinds = sorted(key for key in users if key.partition("/")[2] and len(users[key]) >= MIN_REPOSITORIES)
    doublings = {key: 0 for key in [*RULES, *kinds] if key not in FIXED}

    def weights() -> Weights:
        points = {
            key: 2.0 ** (n + (doublings[key.partition("/")[0]] if "/" in key else 0))
            for key, n in doublings.items()
        }
        points |= {
            key: 0.5
            for key, value in points.items()
            if value < 0.5 and not any(map(key.__contains__, MAY_BE_SLIGHT))
        }
        return replace(default_weights(), points=points | FIXED)

    def cost(key: str, value: int) -> float:
        doublings[key] = value
        trial = weights()
        return PULL * value**2 * log(2) ** 2 + sum(surprise(case, trial) for case in users[key])

    for _ in range(4):
        for key, value in doublings.items():
            doublings[key] = min((value, value - 1, value + 1), key=lambda n: cost(key, n))
    return weights()


def cross_validate(cases: list[Case], folds: int, seed: int) -> list[Forecast]:
    owners = sorted({case.owner for case in cases})
    random.Random(seed).shuffle(owners)
    fold_of = {owner: number % folds for number, owner in enumerate(owners)}
    fitted = [fit([case for case in cases if fold_of[case.owner] != fold]) for fold in range(folds)]
    return [forecast(case.threats, fitted[fold_of[case.owner]]) for case in cases]


def report(title: str, cases: list[Case], results: list[Forecast]) -> None:
    risks, modes = np.array([r.risk for r in results]), np.array([r.mode for r in results], object)
    study = Outcomes([case.label for case in cases]).forecast(risks, modes, draws=1000, seed=0)
    if study is None:
        raise click.ClickException("The labels need repositories that ran and ones that failed.")
    interval = f"{study.auc_interval.low:.2f} to {study.auc_interval.high:.2f}"
    click.echo(f"{title}: AUC {study.auc:.3f} (95%: {interval}), macro F1 {study.macro_f1:.3f}")
    for label in MODES:
        counts = "".join(f"{study.confusion[label][mode]:4}" for mode in MODES)
        click.echo(f"  {label:15}{counts}  F1 {study.modes[label].f1:.2f}")


@click.command(help=__doc__)
@click.argument("labels", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--folds", default=5, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("--without", multiple=True, metavar="RULE/KIND", help="Leave out these findings.")
@click.option("--print-points", is_flag=True, help="Print the points fitted on every repository.")
def main(
    labels: Path, corpus: Path, folds: int, seed: int, without: tuple[str, ...], print_points: bool
) -> None:
    cases = read_cases(labels, corpus, without)
    click.echo(
        f"{len(cases)} repositories. Rows are what happened; columns, in the same order, the forecast."
    )
    report("Cross-validated by owner", cases, cross_validate(cases, folds, seed))
    report("Shipped points", cases, [forecast(case.threats) for case in cases])
    if print_points:
        points = fit(cases).points
        for key, value in sorted(points.items()):
            if "/" not in key or value != points[key.partition("/")[0]]:
                click.echo(f"  {key}: {value:g}")


if __name__ == "__main__":
    main()
