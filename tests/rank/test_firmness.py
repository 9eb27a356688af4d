"""Rater agreement and the simulation."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from reprolens.jobs.rank import rank
from reprolens.scoring import simulation
from reprolens.scoring.agreement import cohen_kappa

TOPS = np.array([3, 2, 2, 1, 2, 2, 2])


@given(st.lists(st.tuples(*[st.sampled_from([0, 1, 1.5, 3])] * 2), min_size=1, max_size=20))
def test_kappa_is_one_less_observed_over_expected_disagreement(pairs):
    for power, kappa in enumerate(astuple(cohen_kappa(Counter(pairs)))):
        observed = np.mean([(a != b) * abs(a - b) ** power for a, b in pairs])
        expected = np.mean([(a != b) * abs(a - b) ** power for a, _ in pairs for _, b in pairs])
        assert kappa == (pytest.approx(1 - observed / expected) if expected else None)


def test_alpha_of_krippendorffs_worked_example(file):
    """Four observers, twelve units, seven values missing ('Computing Krippendorff's Alpha-Reliability')."""
    observers = {"A": "123321412...", "B": "1233224125.3", "C": ".3332342251.", "D": "12332441251."}
    rows = [
        f"u{at},{who},{value},0,0,0,0,0,0" for who, row in observers.items() for at, value in enumerate(row)
    ]
    path = file("\n".join(["id,rater,data,code,readme,model,hyperparameters,training,readability", *rows]))
    agreement = rank(
        path, rubric=file("criteria: {data: {levels: [a, b, c, d, e, f]}}", "six.yaml")
    ).agreement
    assert [round(alpha, 3) for alpha in astuple(agreement.criteria["data"].alpha)] == [0.743, 0.815, 0.849]
    assert astuple(agreement.criteria["code"].alpha) == (None, None, None)
    assert [one.id for one in agreement.disagreements] == ["u5", "u1", "u7"]
    assert agreement.disagreements[0].levels == {"A": 1, "B": 2, "C": 3, "D": 4}


@pytest.mark.parametrize("method", ["wsm", "topsis"])
def test_the_simulation_matches_a_plain_loop(table, method):
    random = np.random.default_rng(3)
    first = random.integers(TOPS + 1, size=(12, 7))
    second = np.where(random.random((12, 7)) < 0.3, random.integers(TOPS + 1, size=(12, 7)), first)
    ranking = rank(
        [table(first.tolist(), "a.csv"), table(second.tolist(), "b.csv")], method=method, draws=20_000
    )

    weights = random.uniform(0.8, 1.2, (20_000, 1, 7))
    weights /= weights.sum(axis=2, keepdims=True)
    x = np.where(random.random((20_000, 12, 7)) < 0.5, first, second) / TOPS
    far, near = (np.sqrt((weights * part**2).sum(axis=2)) for part in (x, 1 - x))
    scores = (weights * x).sum(axis=2) if method == "wsm" else far / (far + near)
    for paper in ranking.papers:
        own, firm = scores[:, int(paper.id[1:])], paper.simulation
        assert firm.mean == pytest.approx(own.mean(), abs=0.003)
        assert [firm.p5, firm.p95] == pytest.approx(np.percentile(own, [5, 95]), abs=0.012)
        assert firm.ready_share == pytest.approx((own > 0.5).mean(), abs=0.04)
        ranks = 1 + (scores > own[:, None]).sum(axis=1)
        assert [firm.best_rank, firm.worst_rank] == pytest.approx([ranks.min(), ranks.max()], abs=1)


def test_with_nothing_to_vary_the_simulation_is_the_ranking(table):
    rows = np.random.default_rng(0).integers(TOPS + 1, size=(400, 7)).tolist()
    for paper in rank(table(rows), spread=0, draws=700).papers:
        firm = paper.simulation
        assert (firm.best_rank, firm.worst_rank, firm.ready_share) == (paper.rank, paper.rank, paper.ready)
        assert [firm.mean, firm.p5, firm.p95] == pytest.approx([paper.wsm] * 3)


def test_half_of_everything_is_never_ready_under_any_weights(table):
    assert rank(table([(TOPS / 2).tolist()])).papers[0].simulation.ready_share == 0


def test_the_seed_decides_the_draws_and_the_order_of_rows_does_not(table):
    rows = [[1, 2, None, 0, 1, 2, 1], [3, 0, 1, 1, 0, 1, 2]]

    def firmness(rows, seed):
        return [paper.simulation for paper in rank(table(rows), seed=seed).papers]

    assert firmness(rows, 1) == firmness(rows[::-1], 1) != firmness(rows, 2)


def test_ranking_one_of_each_set_of_equal_papers_changes_nothing(table, monkeypatch):
    random = np.random.default_rng(0)
    raters = [table(random.integers(TOPS + 1, size=(300, 7)).tolist(), f"{name}.csv") for name in "ab"]
    options = {"draws": 1100, "require": {"code": 1}}
    shortened = rank(raters, **options)
    monkeypatch.setattr(simulation, "_LEAST_ROWS", 2000)
    assert rank(raters, **options) == shortened
