import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import published_data

import reprolens
from reprolens.model.outcome import Outcome, Probe
from reprolens.scoring import formulas
from reprolens.scoring.report import rescore, with_outcome

RUBRIC = reprolens.load_rubric()
SCORES = st.fixed_dictionaries({name: st.floats(0, 100) for name in RUBRIC.metrics})
BARE = {"fit.py": "import lmfit\nimport random\nprint(random.random(), open('/home/lab7/levels.csv'))\n"}


def test_published_sub_scores_give_the_published_rrs():
    with published_data("published-scores.csv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table))
    ours = [
        formulas.rrs({name: float(row[f"sub_{name}"]) for name in RUBRIC.metrics}, RUBRIC) for row in rows
    ]
    assert len(rows) == 423
    assert ours == pytest.approx([float(row["rrs"]) for row in rows], abs=0.01)


@given(SCORES, st.sampled_from(list(RUBRIC.metrics)), st.floats(0, 100))
def test_a_better_metric_never_lowers_the_score(scores, name, other):
    low, high = sorted([scores[name], other])
    worse, better = (formulas.rrs(scores | {name: value}, RUBRIC) for value in (low, high))
    assert 0 <= worse <= better + 1e-6 <= 100 + 1e-6


def test_the_gate_bends_only_scores_under_the_threshold():
    environment = RUBRIC.categories["E"]
    assert formulas.category_points(40, environment) == pytest.approx(12)
    assert formulas.category_points(10, environment) == pytest.approx(0.3 * 0.25**1.5 * 40)


def test_a_score_on_the_threshold_is_not_penalised():
    on_threshold = {"E": 10 - 2e-15, "A": 9.999}
    assert formulas.penalties({"seed_management": 50}, on_threshold, RUBRIC) == {
        "environment": 0,
        "data": 15,
        "seed": 0,
    }


def test_an_unknown_metric_is_left_out_of_its_category():
    known = {"no_absolute_paths": 100, "silent_failure_masking": 0}
    assert formulas.category_scores(known, RUBRIC)["C"] == pytest.approx(80)


def test_fixes_are_ranked_on_the_unclamped_score(artifact):
    readiness = reprolens.check(artifact(BARE)).readiness
    gains = {fix.metric: fix.gain for fix in readiness.fixes}
    seeded = reprolens.check(artifact({"fit.py": BARE["fit.py"].replace("print", "random.seed(1)\nprint")}))
    assert readiness.score == 0 > readiness.unclamped
    assert list(gains.values()) == sorted(gains.values(), reverse=True)
    assert gains["seed_management"] == pytest.approx(
        seeded.readiness.unclamped - readiness.unclamped, abs=1e-4
    )


def test_rescoring_equals_checking_with_that_rubric(artifact):
    folder = artifact(BARE | {"requirements.txt": "lmfit==1.3.1\nnumpy\n"})
    other = reprolens.load_rubric("bioinformatics")
    assert rescore(reprolens.check(folder), other) == reprolens.check(folder, rubric=other)


@pytest.mark.parametrize(
    ("mode", "probes", "score", "alpha"),
    [
        ("code_error", {"install": 100, "execute": 0, "notebooks": 50, "imports": 100}, 60, 0.525),
        ("success", {"tests": 100, "install": None}, 100, 0.1),
        ("inconclusive", {"install": 100}, None, 0),
    ],
)
def test_outcome_and_composite(artifact, mode, probes, score, alpha):
    static = reprolens.check(artifact({"count.py": "print(1)\n", "Dockerfile": "FROM python:3.11\n"}))
    measured = Outcome(score=None, coverage=0, mode=mode, probes={n: Probe(v) for n, v in probes.items()})
    report = with_outcome(static, measured, RUBRIC)
    assert report.outcome.score == score
    assert report.composite.alpha == alpha
    assert report.composite.score == pytest.approx(
        (1 - alpha) * static.readiness.score + alpha * (score or 0)
    )
