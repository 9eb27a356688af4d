"""Score and rank rated papers."""

import os
from collections.abc import Mapping, Sequence
from itertools import combinations
from operator import attrgetter
from typing import get_args

import numpy as np
from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.model.paper import NOT_APPLICABLE, Range
from reprolens.model.ranking import (
    Firmness,
    Likeness,
    LinmapFit,
    Method,
    RankedCriterion,
    RankedPaper,
    Ranking,
    Simulation,
    Standing,
    Unranked,
)
from reprolens.ranking.judgements import read_preferences
from reprolens.ranking.ratings import Ratings, read_ratings, some_papers
from reprolens.scoring.agreement import agreement
from reprolens.scoring.changes import Planner
from reprolens.scoring.paper_rubric import PaperRubric, PaperRubricSource, load_paper_rubric
from reprolens.scoring.paper_score import Basis, PaperScore, Scorer
from reprolens.scoring.relative import Ends
from reprolens.scoring.simulation import simulate
from reprolens.scoring.standings import LOWER_IS_BETTER, Profiles, Standings
from reprolens.scoring.yaml_file import stamp
lazy from reprolens.scoring import linmap

TablePath = str | os.PathLike[str]
METHODS: tuple[Method, ...] = get_args(Method)
MAX_DRAWS = 200_000
_READY = {"ready": True, "not_ready": False, "undecided": None}


def rank(
    tables: TablePath | Sequence[TablePath],
    *,
    sheets: str | Sequence[str] = (),
    rubric: PaperRubricSource = None,
    weights: str | Mapping[str, float] | None = None,
    threshold: float | None = None,
    require: Mapping[str, float] | None = None,
    method: Method = "wsm",
    preferences: TablePath | None = None,
    compare: bool = False,
    draws: int = 500,
    seed: int = 0,
    spread: float = 0.2,
) -> Ranking:
    """Rank the papers in CSV, TSV or xlsx tables. Several tables or sheets are several raters.

    `weights` is a scenario's name or a weight for each criterion, and `require` gives minimum levels.
    `preferences` is a table of better and worse papers, for LINMAP. `compare` ranks by every method.
    Each of the `draws` scales every weight by a factor within 1 ± `spread`; 0 draws skip the simulation.
    """
    _check_settings(method, preferences is not None, compare, Simulation(draws, seed, spread))
    rules = load_paper_rubric(rubric, weights=weights, threshold=threshold, require=require)
    paths = [tables] if isinstance(tables, str | os.PathLike) else tables
    ratings = read_ratings(paths, rules.scales(), [sheets] if isinstance(sheets, str) else sheets)
    unranked = ratings.take_out_unrated([weight > 0 for weight in rules.raw_weights().values()])
    if not ratings.ids:
        raise ReprolensError("No paper has a level yet, so there is nothing to rank.")
    if unranked:
        ratings.notes.append(f"There is no level to rank for {some_papers([id_ for id_, _ in unranked])}")
    profiles = Profiles(rules, ratings.means())
    basis: Basis = "topsis" if method == "topsis" else "wsm"
    scores = profiles.score(rules, basis)

    chosen = METHODS if compare else (method,)
    by_method: dict[Method, Standings] = {
        name: profiles.standings(name, rules, scores) for name in chosen if name != "linmap"
    }
    fit = None
    if preferences is not None:
        fit, distances = fit_linmap(rules, ratings, profiles, preferences)
        by_method["linmap"] = profiles.place("linmap", distances, scores)

    by_scenario, tallies = {}, {}
    for name in rules.scenarios:
        other = load_paper_rubric(rules, weights=name)
        other_scores = scores if name == rules.weights else profiles.score(other, basis)
        by_scenario[name] = profiles.standings(basis, other, other_scores).records()
        tallies[name] = profiles.tally(other_scores)

    settings = Simulation(draws, seed, spread) if draws else None
    rated = ratings.counted()
    firmness = simulate(rules, rated, basis, settings) if settings else [None] * len(rated)
    compared = {str(name): standings.records() for name, standings in by_method.items()} if compare else {}
    shares = rules.shares()
    return Ranking(
        rubric=stamp(rules),
        method=method,
        lower_is_better=method in LOWER_IS_BETTER,
        basis=basis,
        threshold=rules.threshold,
        scenario=rules.weights if isinstance(rules.weights, str) else None,
        criteria={
            name: RankedCriterion(
                rule.title or name, rule.max, shares[name], rules.require.get(name), rule.levels
            )
            for name, rule in rules.criteria.items()
        },
        raters=tuple(ratings.raters),
        tally=profiles.tally(scores),
        scenarios=tallies,
        simulation=settings,
        comparison=tuple(
            Likeness(
                (a, b), profiles.spearman(one.ranks, other.ranks), int(abs(one.ranks - other.ranks).max())
            )
            for (a, one), (b, other) in combinations(by_method.items(), 2)
        ),
        linmap=fit,
        notes=tuple(ratings.notes),
        papers=_papers(
            rules, basis, ratings, profiles, scores, by_method[method], firmness, by_scenario, compared
        ),
        agreement=agreement(ratings, list(rules.criteria)),
        unranked=tuple(Unranked(*paper) for paper in unranked),
    )


def _check_settings(method: str, has_preferences: bool, compare: bool, settings: Simulation) -> None:
    if method not in METHODS:
        raise ReprolensError(f"No method {method!r}; expected one of {', '.join(METHODS)}.")
    if method == "linmap" and not has_preferences:
        raise ReprolensError(
            "LINMAP needs --preferences FILE: a table with the columns 'better' and 'worse'."
        )
    if has_preferences and method != "linmap" and not compare:
        raise ReprolensError("--preferences is for LINMAP: add --method linmap or --compare.")
    if not 0 <= settings.draws <= MAX_DRAWS:
        raise ReprolensError(f"draws: {settings.draws:,} is not from 0 to {MAX_DRAWS:,}")
    if not 0 <= settings.seed < 2**63:
        raise ReprolensError(f"seed: {settings.seed} is not from 0 to 2^63 - 1")
    if not 0 <= settings.spread < 1:
        raise ReprolensError(f"spread: {settings.spread:g} is not at least 0 and below 1")


def fit_linmap(
    rules: PaperRubric, ratings: Ratings, profiles: Profiles, path: TablePath
) -> tuple[LinmapFit, Ends]:
    pairs = read_preferences(path, ratings.ids)
    for paper in sorted({paper for pair in pairs for paper in pair}):
        if None in profiles.distinct[profiles.of_paper[paper]]:
            raise ReprolensError(
                f"{path}: paper '{ratings.ids[paper]}' has a blank level, so LINMAP cannot learn from it. "
                "Rate it in full, or remove its preferences."
            )
    better, worse = profiles.of_paper[np.array(pairs).T]
    weights, ideal = linmap.fit(
        profiles.low[better], profiles.low[worse], np.array([*rules.shares().values()])
    )
    distances = linmap.distances(profiles.low, profiles.high, weights, ideal)
    kept = distances[0][better] < distances[0][worse] - 1e-9
    broken = [
        (ratings.ids[a], ratings.ids[b]) for (a, b), holds in zip(pairs, kept, strict=True) if not holds
    ]
    named = (dict(zip(rules.criteria, values.round(9).tolist(), strict=True)) for values in (weights, ideal))
    return LinmapFit(next(named), next(named), len(pairs), tuple(broken)), distances


def _papers(
    rules: PaperRubric,
    basis: Basis,
    ratings: Ratings,
    profiles: Profiles,
    scores: list[PaperScore],
    standings: Standings,
    firmness: Sequence[Firmness | None],
    by_scenario: dict[str, list[Standing]],
    by_method: dict[str, list[Standing]],
) -> tuple[RankedPaper, ...]:
    """Best first, and equal ones in the order of the input. Papers of one profile share its parts."""
    planner = Planner(rules, Scorer(rules, profiles.distinct, basis))
    shared = [
        RankedPaper(
            id="",
            title="",
            rank=standing.rank,
            wsm=_settled(score.wsm),
            topsis=_settled(score.topsis),
            ready=_READY[score.verdict],
            wsm_range=score.wsm,
            topsis_range=score.topsis,
            verdict=score.verdict,
            score=standing.low if standing.low == standing.high else None,
            score_range=Range(standing.low, standing.high),
            levels={
                name: None if x == NOT_APPLICABLE else x
                for name, x in zip(rules.criteria, profile, strict=True)
            },
            not_applicable=tuple(
                name for name, x in zip(rules.criteria, profile, strict=True) if x == NOT_APPLICABLE
            ),
            raters=1,
            unmet=score.unmet,
            changes=() if score.verdict == "ready" else planner.changes(profile),
            simulation=None,
            scenarios={name: records[at] for name, records in by_scenario.items()},
            methods={name: records[at] for name, records in by_method.items()},
        )
        for at, (profile, score, standing) in enumerate(
            zip(profiles.distinct, scores, standings.records(), strict=True)
        )
    ]
    papers = [
        replace(shared[at], id=paper_id, title=title, raters=len(given), simulation=firm)
        for at, paper_id, title, given, firm in zip(
            profiles.of_paper.tolist(), ratings.ids, ratings.titles, ratings.given, firmness, strict=True
        )
    ]
    for at, grounds in ratings.grounds.items():
        papers[at] = replace(papers[at], grounds=grounds)
    return tuple(sorted(papers, key=attrgetter("rank")))


def _settled(scores: Range) -> float | None:
    return scores.low if scores.low == scores.high else None
