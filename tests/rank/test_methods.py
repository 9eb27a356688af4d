import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import published_data

from reprolens.errors import ReprolensError
from reprolens.jobs.rank import rank
from reprolens.scoring.changes import Planner
from reprolens.scoring.paper_rubric import load_paper_rubric
from reprolens.scoring.paper_score import Scorer, score_paper

NAMES = list(load_paper_rubric().criteria)
TOPS = np.array([3, 2, 2, 1, 2, 2, 2])
profiles = st.tuples(*(st.integers(0, int(top)) for top in TOPS))
weightings = st.lists(st.integers(0, 9), min_size=7, max_size=7).filter(any)


def named(values):
    return dict(zip(NAMES, values, strict=True))


def in_input_order(ranking):
    return sorted(ranking.papers, key=lambda paper: int(paper.id[1:]))


def test_the_published_figures():
    path = published_data("ratings-139.xlsx")
    ranking = rank(path, sheets="Final Annotation", compare=True)
    assert (ranking.tally.ready, len(ranking.papers)) == (65, 139)
    assert [paper.ready for paper in ranking.papers if paper.wsm == 0.5] == [False] * 6
    paper = next(paper for paper in ranking.papers if paper.id == "271")
    assert [round(one.low, 3) for one in paper.scenarios.values()] == [0.286, 0.207, 0.446]
    assert (round(paper.topsis, 3), round(paper.methods["topsis-classic"].low, 3)) == (0.366, 0.277)
    kappa = rank(path, sheets=["Annotated by thesis author", "Annotated by ChatGPT"]).agreement.kappa
    assert [round(k, 3) for k in (kappa.plain, kappa.linear, kappa.quadratic)] == [0.962, 0.968, 0.973]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("seed", range(8))
def test_agreement_with_pymcdm(table, seed):
    from pymcdm import methods, normalizations

    random = np.random.default_rng(seed)
    levels = random.integers(2 * TOPS + 1, size=(30, 7)) / 2
    levels = levels[random.integers(30, size=45)]  # With repeated profiles.
    weights = random.dirichlet(np.ones(7))
    papers = in_input_order(rank(table(levels.tolist()), weights=named(weights), compare=True, draws=0))
    x, types = levels / TOPS, np.ones(7)

    def unchanged(column, cost):
        return column

    # With both fixed ideals as rows, and the roots of the weights, its TOPSIS is the paper's.
    with_ideals = np.vstack([x, np.zeros(7), np.ones(7)])
    expected = {
        "wsm": methods.WSM(unchanged)(x, weights, types, validation=False),
        "topsis": methods.TOPSIS(unchanged)(with_ideals, np.sqrt(weights), types, validation=False)[:-2],
        "topsis-classic": methods.TOPSIS(normalizations.vector_normalization)(
            x, weights, types, validation=False
        ),
        "promethee": methods.PROMETHEE_II("usual")(x, weights, types, validation=False),
        "vikor": methods.VIKOR()(x, weights, types, validation=False),
    }
    for method, scores in expected.items():
        assert [paper.methods[method].low for paper in papers] == pytest.approx(scores, abs=1e-7), method
        better = -scores if method == "vikor" else scores
        ranks = [1 + int((better > one + 1e-9).sum()) for one in better]
        assert [paper.methods[method].rank for paper in papers] == ranks, method


@given(profiles, weightings, st.sampled_from(["0.5", "0.3", "0.75"]))
def test_scores_follow_the_equations_and_the_threshold_is_exact(levels, weights, threshold):
    rubric = load_paper_rubric(weights=named(w / 10 for w in weights), threshold=float(threshold))
    terms = [
        (Fraction(w, sum(weights)), Fraction(x, int(t)))
        for w, x, t in zip(weights, levels, TOPS, strict=True)
    ]
    wsm, cut = sum(w * x for w, x in terms), Fraction(threshold)
    far, near = sum(w * x**2 for w, x in terms), sum(w * (1 - x) ** 2 for w, x in terms)
    score = score_paper(named(levels), rubric)
    assert score.wsm.low == score.wsm.high == float(wsm)
    assert score.topsis.low == pytest.approx(math.sqrt(far) / (math.sqrt(far) + math.sqrt(near)))
    assert (score.verdict == "ready") == (wsm > cut)
    assert (score_paper(named(levels), rubric, "topsis").verdict == "ready") == (
        far * (1 - cut) ** 2 > near * cut**2
    )


def test_a_mean_that_a_spreadsheet_rounded_is_still_exactly_half():
    assert score_paper(named([1.5, 1.666666667, 0.666666667, 0.5, 0.666666667, 1, 1])).verdict == "not_ready"


@given(profiles, st.sets(st.sampled_from(NAMES)))
def test_a_range_holds_whatever_the_blanks_turn_out_to_be(levels, blanks):
    rubric = load_paper_rubric(require={"code": 1})
    full = score_paper(named(levels), rubric)
    partial = score_paper(named(levels) | dict.fromkeys(blanks), rubric)
    assert partial.wsm.low <= full.wsm.low <= partial.wsm.high
    assert partial.topsis.low <= full.topsis.low <= partial.topsis.high
    assert partial.verdict in (full.verdict, "undecided")


@pytest.mark.parametrize("rows", [[[3, 2, 2, 1, 2, 2, 2]], [[0] * 7], [[1] * 7] * 3])
def test_one_row_and_all_ties_are_finite(table, rows):
    ranking = rank(table(rows), compare=True)
    for paper in ranking.papers:
        assert {one.rank for one in paper.methods.values()} == {1}
        assert [paper.methods[name].low for name in ("topsis-classic", "promethee", "vikor")] == [0.5, 0, 0]
    assert {one.spearman for one in ranking.comparison} == {None}


def test_an_all_zero_column_counts_for_nothing_and_ties_share_a_rank(table):
    rows = [[1, 0, 0, 0, 0, 0, 0], [3, 2, 1, 0, 0, 0, 0], [3, 1, 2, 0, 0, 0, 0], [0] * 7]
    ranking = rank(table(rows), compare=True)
    for method in ranking.papers[0].methods:
        assert [paper.methods[method].rank for paper in in_input_order(ranking)] == [3, 1, 1, 4]
    assert {one.spearman for one in ranking.comparison} == {1}


def test_a_blank_widens_every_method(table):
    rows = [[3, 2, 2, 1, 2, 2, 2], [1, None, 1, 0, 1, 1, 1], [0, 1, 0, 0, 0, 0, 0]]
    standings = in_input_order(rank(table(rows), compare=True))[1].methods.values()
    assert all(one.low < one.high and one.rank == 2 for one in standings)


def test_nothing_makes_up_for_a_required_level(table):
    rows = [[3, 0, 2, 1, 2, 2, 2], [3, None, 2, 1, 2, 2, 2], [2, 1, 1, 1, 1, 1, 1]]
    papers = in_input_order(rank(table(rows), require={"Code availability": 1}))
    assert [(paper.ready, paper.rank) for paper in papers] == [(False, 3), (None, 1), (True, 2)]
    assert papers[0].unmet == ("code",)
    assert (papers[0].simulation.ready_share, papers[0].simulation.worst_rank) == (0, 3)


@given(profiles, weightings, st.sampled_from(["wsm", "topsis"]))
def test_no_shorter_way_to_be_ready_exists(levels, weights, basis):
    rubric = load_paper_rubric(weights=named(weights), threshold=0.7, require={"readme": 1})
    scorer = Scorer(rubric, [], basis)
    changes = Planner(rubric, scorer).changes(levels)
    raised = named(levels) | {change.criterion: change.to for change in changes}
    assert score_paper(raised, rubric, basis).verdict == "ready"
    higher = product(*(range(level, top + 1) for level, top in zip(levels, TOPS, strict=True)))
    assert sum(raised.values()) == min(sum(one) for one in higher if scorer.score(one).verdict == "ready")


def test_a_community_rubric_adds_a_criterion_and_level_values(file):
    rubric = file(
        "name: ours\nversion: 2\ncriteria:\n  code: {values: [0, 0.1, 1]}\n"
        "  licence: {title: Open licence, levels: [Closed, Open]}\n",
        "ours.yaml",
    )
    ranking = rank(
        file(f"id,{','.join(NAMES)},Open licence\na,0,1.5,0,0,0,0,0,open\n"), rubric=rubric, spread=0
    )
    assert (ranking.rubric.name, ranking.rubric.version) == ("ours", "2")
    assert ranking.papers[0].wsm == ranking.papers[0].simulation.mean == 1.55 / 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("criteria: {code: {values: [0, 1]}}", "criteria.code: 3 levels need as many values"),
        ("criteria: {code: {values: [0, 1, 0.5]}}", "must not fall"),
        ("criteria: {extra: {title: Code, levels: [a, b]}}", "already stands for code"),
        ("scenarios: {mine: {cod: 1}}", "scenarios.mine: no criterion 'cod'"),
        ("schema: 2", "schema"),
    ],
)
def test_a_bad_rubric_names_its_field(file, text, message):
    with pytest.raises(ReprolensError, match=message):
        load_paper_rubric(file(text, "bad.yaml"))


def test_linmap_recovers_the_weights_and_ideal_behind_preferences(table, file):
    random = np.random.default_rng(1)
    levels = (random.random((60, 7)) * TOPS).round(2)
    weights, ideal = np.array([6, 5, 1, 1, 2, 3, 2]) / 20, np.array([1, 1, 1, 1, 0.6, 1, 0.8])
    distance = np.sqrt((levels / TOPS - ideal) ** 2 @ weights)
    pairs = [f"p{a},p{b}" for a in range(60) for b in range(60) if distance[a] + 0.002 < distance[b]]
    preferences = file("\n".join(["better,worse", *pairs]))
    fit = rank(table(levels.tolist()), method="linmap", preferences=preferences, draws=0).linmap
    assert fit.broken == ()
    assert list(fit.weights.values()) == pytest.approx(weights.tolist(), abs=0.03)
    telling = weights >= 0.1  # A criterion that hardly counts says little about its ideal.
    assert np.array([*fit.ideal.values()])[telling] == pytest.approx(ideal[telling], abs=0.06)


def test_linmap_reports_what_it_cannot_keep_or_learn(table, file):
    ratings = table([[3, 2, 2, 1, 2, 2, 2], [2, 1, 1, 0, 1, 1, 1], [0] * 7])
    mostly = file("better,worse\np0,p1\np0,p1\np1,p2\np1,p0\n")
    assert ("p1", "p0") in rank(ratings, method="linmap", preferences=mostly).linmap.broken
    for text, message in [("p0,p1\np1,p0", "cancel out"), ("p0,p9", "cell B2 .*not the id")]:
        with pytest.raises(ReprolensError, match=message):
            rank(ratings, method="linmap", preferences=file(f"better,worse\n{text}"))
