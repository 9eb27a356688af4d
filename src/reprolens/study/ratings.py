"""Test a paper rubric against whether the papers were reproduced."""

import os
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import asdict

from reprolens.errors import ReprolensError
from reprolens.jobs.rank import METHODS, fit_linmap
from reprolens.knowledge import vocabulary
from reprolens.model.ranking import Method
from reprolens.model.study import Cut, MethodStudy, RatingsStudy, Rule
from reprolens.ranking.ratings import Ratings, id_column, identity, open_tables, rating_headings, ratings_in
from reprolens.readers.tables import Table
from reprolens.scoring.paper_rubric import PaperRubric, PaperRubricSource, load_paper_rubric
from reprolens.scoring.standings import Profiles
from reprolens.scoring.yaml_file import stamp
from reprolens.study import labels
from reprolens.study.measures import (
    Flags,
    Numbers,
    check_bootstrap,
    confusion,
    discrimination,
    intervals,
    mcnemar,
    varies,
)
from reprolens.study.sample import sample_size
from reprolens.text import plural

TablePath = str | os.PathLike[str]
THRESHOLDS = [step / 20 for step in range(20)]


class _Call(NamedTuple):
    """What one method makes of each paper. A higher `merit` is better."""

    merit: Numbers
    ready: Flags | None
    score: Numbers | None = None


def study_ratings(
    tables: TablePath | Sequence[TablePath],
    *,
    sheets: str | Sequence[str] = (),
    label: str | None = None,
    positive: str | Sequence[str] = (),
    rubric: PaperRubricSource = None,
    weights: str | Mapping[str, float] | None = None,
    threshold: float | None = None,
    require: Mapping[str, float] | None = None,
    preferences: TablePath | None = None,
    population: int | None = None,
    draws: int = 1000,
    seed: int = 0,
) -> RatingsStudy:
    """Study ratings as `rank` takes them, with a `label` column that says whether each paper was reproduced.

    `preferences` adds LINMAP to the methods. `population` is the number of papers that these were drawn from.
    """
    check_bootstrap(draws, seed)
    rules = load_paper_rubric(rubric, weights=weights, threshold=threshold, require=require)
    paths = [tables] if isinstance(tables, str | os.PathLike) else tables
    expected = [*rating_headings(rules.scales()), *([label] if label else labels.headings("label"))]
    opened = open_tables(paths, expected, labels.several(sheets))
    ratings = ratings_in(opened, rules.scales())
    source = "; ".join(table.label for table in opened.values())
    heading, outcomes = _outcomes(list(opened.values()), ratings, label, labels.several(positive))
    known = np.flatnonzero([outcome is not None for outcome in outcomes])
    truth = np.array([outcomes[at] for at in known], dtype=bool)
    labels.require_both(source, int(truth.sum()), len(truth))
    if population is not None and population < len(outcomes):
        raise ReprolensError(f"population: {population:,} is fewer than the {len(outcomes):,} papers rated")

    # Methods that compare papers see all of them, as in `rank`, whether their outcome is known or not.
    profiles = Profiles(rules, ratings.means())
    places = profiles.of_paper[known]
    scenarios = {name: load_paper_rubric(rules, weights=name) for name in rules.scenarios}
    in_force = rules.weights if isinstance(rules.weights, str) else "your weights"
    calls = {
        name: _calls(one, profiles, ratings, preferences)
        for name, one in (scenarios | {in_force: rules}).items()
    }

    def judge(call: _Call) -> MethodStudy:
        ranking = discrimination(call.merit[places], truth, draws, seed)
        verdicts = None if call.ready is None else confusion(call.ready[places], truth)
        return MethodStudy(auc=ranking.auc, auc_interval=ranking.auc_interval, verdicts=verdicts)

    def rule(about: str, ready: Flags, merit: Numbers, against: Flags | None) -> Rule:
        counts, ranking = confusion(ready[places], truth), discrimination(merit[places], truth, draws, seed)
        return Rule(
            **asdict(counts),
            about=about,
            auc=ranking.auc,
            intervals=intervals(counts) | {"auc": ranking.auc_interval},
            p_against_wsm=None
            if against is None
            else mcnemar(ready[places] == truth, against[places] == truth),
        )

    wsm = calls[in_force]["wsm"]
    judged, sweeps = {}, {}
    for name, call in calls[in_force].items():
        if call.ready is not None and call.score is not None:
            about = f"{name.upper()} above {rules.threshold:g}"
            judged[str(name)] = rule(about, call.ready, call.merit, None if call is wsm else wsm.ready)
            sweeps[str(name)] = tuple(
                Cut(**asdict(confusion(call.score[places] > cut, truth)), threshold=cut) for cut in THRESHOLDS
            )
    for key, (about, ready) in _baselines(rules, profiles).items():
        judged[key] = rule(about, ready, ready, wsm.ready)
    return RatingsStudy(
        source=source,
        label=heading,
        rows=len(truth),
        positives=int(truth.sum()),
        seed=seed,
        notes=(
            *ratings.notes,
            *labels.cautions(int(truth.sum()), len(truth), len(outcomes) - len(truth)),
            *_remarks(rules, profiles, places, judged),
        ),
        rubric=stamp(rules),
        draws=draws,
        threshold=rules.threshold,
        scenario=rules.weights if isinstance(rules.weights, str) else None,
        rules=judged,
        roc=discrimination(wsm.merit[places], truth, 1, seed).roc,
        sweeps=sweeps,
        scenarios={
            name: {str(method): judge(call) for method, call in methods.items()}
            for name, methods in calls.items()
        },
        sample=None if population is None else sample_size(population),
    )


def _outcomes(
    tables: list[Table], ratings: Ratings, label: str | None, positive: Sequence[str]
) -> tuple[str, list[bool | None]]:
    """Each paper's outcome. One rater's table may hold them all; where several do, they must agree."""
    names = [label] if label else labels.headings("label")
    place_of = {identity(name): at for at, name in enumerate(ratings.ids)}
    outcomes: list[bool | None] = [None] * len(ratings.ids)
    heading = ""
    for table in [table for table in tables if table.find(*names) is not None] or tables:
        column = labels.label_column(table, label)
        heading = table.header[column]
        ids = table.texts(id_column(table, [], []))
        for row, (name, outcome) in enumerate(
            zip(ids, labels.read_truths(table, column, positive), strict=True)
        ):
            if outcome is not None:
                at = place_of[identity(name)]
                if outcomes[at] not in (None, outcome):
                    raise table.error(row, column, f"another row gives paper '{name}' the opposite outcome.")
                outcomes[at] = outcome
    return heading, outcomes


def _calls(
    rules: PaperRubric, profiles: Profiles, ratings: Ratings, preferences: TablePath | None
) -> dict[Method, _Call]:
    """For each distinct profile. Blank levels count at their worst, as they do in a ranking."""
    scores = profiles.score(rules)
    allowed = np.ones(len(scores), dtype=bool)
    for name, least in rules.require.items():
        allowed &= _levels(rules, profiles, name) >= least - 1e-9
    calls: dict[Method, _Call] = {}
    for method in METHODS:
        if method == "linmap":
            if preferences is not None:
                distances = fit_linmap(rules, ratings, profiles, preferences)[1]
                calls[method] = _Call(-profiles.place(method, distances, scores).ranks, None)
            continue
        standing = profiles.standings(method, rules, scores)
        if method in ("wsm", "topsis"):
            verdicts = scores if method == "wsm" else profiles.score(rules, "topsis")
            ready = np.array([score.verdict == "ready" for score in verdicts])
            calls[method] = _Call(-standing.ranks, ready, standing.low * allowed)
        elif method == "vikor":
            calls[method] = _Call(-standing.ranks, allowed & (standing.high < 1 - rules.threshold))
        else:
            bar = 0 if method == "promethee" else rules.threshold
            calls[method] = _Call(-standing.ranks, allowed & (standing.low > bar))
    return calls


def _levels(rules: PaperRubric, profiles: Profiles, criterion: str) -> Numbers:
    at = list(rules.criteria).index(criterion)
    return np.array([profile[at] or 0 for profile in profiles.distinct])


def _baselines(rules: PaperRubric, profiles: Profiles) -> dict[str, tuple[str, Flags]]:
    """Rules that need no scoring, by name: their wording, and their verdict on each profile."""
    found = {
        name: (f"{name} ≥ {least}", _levels(rules, profiles, name) >= float(least))
        for name, least in vocabulary.table("study")["baselines"].items()
        if name in rules.criteria
    }
    if found.keys() == {"code", "data"}:
        code, data = found["code"][1], found["data"][1]
        found |= {
            "code_or_data": ("code or data", code | data),
            "code_and_data": ("code and data", code & data),
        }
    return found | {"always_ready": ("always ready", np.ones(len(profiles.distinct), dtype=bool))}


def _remarks(rules: PaperRubric, profiles: Profiles, places: Numbers, judged: dict[str, Rule]) -> list[str]:
    notes = []
    low, high = profiles.low[places], profiles.high[places]
    if blank := int((low != high).any(axis=1).sum()):
        notes.append(
            f"A level is blank for {plural(blank, 'paper')}. It counts as 0, so undecided is not ready."
        )
    if constant := [name for name, column in zip(rules.criteria, low.T, strict=True) if not varies(column)]:
        notes.append(f"Constant, so it cannot tell papers apart: {', '.join(constant)}.")
    if silent := [rule.about for rule in judged.values() if rule.precision is None]:
        notes.append(f"No paper is ready by these rules, so they have no precision: {', '.join(silent)}.")
    if judged["wsm"].auc in (0, 1):
        notes.append(
            "WSM separates the outcomes perfectly, so resampling cannot show how uncertain its AUC is."
        )
    return notes
