import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn import metrics

from reprolens.scoring import formulas
from reprolens.scoring.rubric import load_rubric
from reprolens.study.corpus.scores import Scores
from reprolens.study.measures import confusion, discrimination, intervals
from reprolens.study.sample import sample_size

RUBRIC = load_rubric()
CASES = st.lists(st.tuples(st.integers(0, 6), st.booleans()), max_size=40).map(
    lambda cases: [np.array(column) for column in zip(*cases, (1, True), (2, False), strict=True)]
)


@given(CASES)
def test_auc_is_scikit_learns_and_the_area_under_the_curve(cases):
    scores, truth = cases
    found = discrimination(scores, truth, 10, 0)
    assert found.auc == approx(metrics.roc_auc_score(truth, scores))
    assert found.auc == approx(metrics.auc(*zip(*found.roc, strict=True)), abs=1e-5)
    assert found == discrimination(scores[::-1], truth[::-1], 10, 0)


@given(CASES)
def test_rates_are_scikit_learns_and_lie_in_their_intervals(cases):
    scores, truth = cases
    found = confusion(scores >= 1, truth)
    expected = metrics.precision_recall_fscore_support(truth, scores >= 1, average="binary")[:3]
    assert (found.precision, found.recall, found.f1) == approx(expected)
    for name, ends in intervals(found).items():
        assert ends.low - 1e-12 <= getattr(found, name) <= ends.high + 1e-12


def test_the_bootstrap_agrees_with_scipys_for_few_and_for_many_distinct_scores():
    random = np.random.default_rng(1)
    truth = np.arange(400) < 120
    for scores in (random.normal(truth * 0.7), random.normal(truth * 0.7).round()):
        expected = stats.bootstrap(
            (scores[truth], scores[~truth]),
            lambda good, bad, axis: stats.mannwhitneyu(good, bad, axis=axis).statistic / (120 * 280),
            n_resamples=1000,
            method="percentile",
            random_state=0,
        ).confidence_interval
        found = discrimination(scores, truth, 1000, 0).auc_interval
        assert (found.low, found.high) == approx(tuple(expected), abs=0.01)


@given(st.lists(st.none() | st.sampled_from([0, 10, 20, 33.3, 50, 100]), min_size=26, max_size=26))
def test_a_column_scores_as_one_report_does_even_with_unknown_metrics(values):
    given = dict(zip(RUBRIC.metrics, values, strict=True))
    columns = {name: np.array([value], dtype=float) for name, value in given.items()}
    known = {name: value for name, value in given.items() if value is not None}
    assert Scores(columns, {}, RUBRIC).unclamped[0] == approx(formulas.unclamped_rrs(known, RUBRIC), abs=1e-6)


def test_cochrans_sizes():
    assert [sample_size(population).size for population in (1, 215, 1000, 10**9)] == [1, 139, 278, 385]


@given(st.integers(1, 10**7), st.floats(0.005, 0.5))
def test_a_sample_fits_its_population_and_grows_with_it(population, margin):
    size = sample_size(population, margin=margin).size
    assert 1 <= size <= min(population, sample_size(population + 1, margin=margin).size)
