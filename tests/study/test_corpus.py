import pytest
from pytest import approx
from scipy import stats
from support import cli, write_files

from reprolens.scoring import formulas
from reprolens.scoring.rubric import load_rubric

RUBRIC = load_rubric()


@pytest.fixture
def corpus(study, monkeypatch):
    monkeypatch.setattr("reprolens.study.corpus.scores.GRID_STEPS", 10)  # A thirtieth of the weightings.
    return lambda *arguments: study("corpus", *arguments, "--draws", 100)


def metrics_of(row):
    return {name: float(row[name]) for name in RUBRIC.metrics}


def test_figures_are_those_of_the_rows_scored_one_by_one(corpus, table, scores):
    found = corpus(table(scores))
    groups = {}
    for row in scores:
        data = formulas.category_scores(metrics_of(row), RUBRIC)["A"]
        groups.setdefault(row["failure_mode"], []).append(round(data, 6))
    assert found["categories"]["A"]["kruskal_h"] == approx(stats.kruskal(*groups.values()).statistic)
    assert found["categories"]["A"]["means"] == approx({mode: stats.tmean(x) for mode, x in groups.items()})
    rrs = [formulas.rrs(metrics_of(row), RUBRIC) for row in scores]
    assert found["rrs"]["r"] == approx(
        stats.pearsonr(rrs, [r["failure_mode"] == "success" for r in scores])[0]
    )
    # Of install, execute and imports (0.30, 0.25, 0.10), a missing module passes the first alone.
    mode = found["modes"]["missing_module"]
    assert (mode["ros"], mode["alpha"]) == approx((100 * 0.30 / 0.65, 0.7 * 0.65))
    assert mode["rcs"] == approx(0.545 * mode["rrs"] + 0.455 * mode["ros"])


def test_the_category_that_decides_is_found(corpus, table, scores):
    for row in scores:
        signals = formulas.category_scores(metrics_of(row), RUBRIC)["S"]
        row["failure_mode"] = "success" if signals > 45 else "code_error"
    found = corpus(table(scores))
    grid = found["weight_grid"]
    assert found["categories"]["S"]["auc"] == 1
    assert max(grid["best_weights"], key=grid["best_weights"].get) == "S"
    assert found["categories"]["S"]["auc_without"] < found["auc"] < grid["held_out_auc"]


def test_weights_chosen_on_noise_do_worse_on_held_out_rows(corpus, table, scores):
    rows = [row | {"failure_mode": "success" if at % 2 else "code_error"} for at, row in enumerate(scores)]
    grid = corpus(table(rows))["weight_grid"]
    assert grid["least_auc"] < grid["median_auc"] < grid["best_auc"]
    assert grid["held_out_auc"] < grid["best_auc"]


def test_a_table_as_people_save_it_gives_the_same_study(corpus, table, scores):
    clean = corpus(table(scores))
    saved = [
        {key.upper(): value.replace(".", ",").replace("_", " ").title() for key, value in row.items()}
        for row in reversed(scores)
    ]
    saved.append(dict.fromkeys(saved[0], 2800) | {"ARTIFACT": "Total", "FAILURE_MODE": ""})
    found = corpus(table(saved, ";", "utf-16", "Our scores, 2026\n\n"))
    for key in ("auc", "auc_interval", "weight_grid", "gate_sweep"):
        assert found[key] == clean[key]


def test_categories_alone_and_yes_or_no_will_do(corpus, table, scores):
    rows = [
        {"ran": row["failure_mode"] == "success", **formulas.category_scores(metrics_of(row), RUBRIC)}
        for row in scores
    ]
    found, full = corpus(table(rows), "--label", "ran"), corpus(table(scores))
    assert list(found["modes"]) == ["success", "failure"]
    assert found["categories"]["D"]["r"] == approx(full["categories"]["D"]["r"])
    assert (found["metrics"], found["modes"]["failure"]["ros"]) == ({}, None)


def test_another_rubric_rescores_and_a_stale_column_is_pointed_out(corpus, table, scores):
    rows = [row | {"rrs": formulas.rrs(metrics_of(row), RUBRIC)} for row in scores]
    assert corpus(table(rows))["notes"] == []
    found = corpus(table(rows), "--rubric", "bioinformatics")
    assert found["categories"]["A"]["weight"] == 0.4
    assert "own RRS differs" in found["notes"][0]


def test_constant_scores_and_unknown_outcomes_are_explained(corpus, table, scores):
    rows = [row | dict.fromkeys(RUBRIC.metrics, 50) for row in scores]
    rows[0]["failure_mode"], rows[1]["failure_mode"] = "", "inconclusive"
    rows[2] |= dict.fromkeys(RUBRIC.metrics, "")
    found = corpus(table(rows))
    assert (found["rows"], found["auc"], found["categories"]["E"]["kruskal_h"]) == (57, 0.5, None)
    for words in ("2 rows with no known outcome", "1 row with no score", "nothing to test: RRS, E, A"):
        assert words in " ".join(found["notes"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda rows: [row | {"failure_mode": "success"} for row in rows], "one class only"),
        (lambda rows: [row | {"failure_mode": "code_error"} for row in rows], "needs both successes"),
        (lambda rows: [row | {"failure_mode": at % 2} for at, row in enumerate(rows)], "--positive"),
        (lambda rows: [*rows, rows[0] | {"failure_mode": "sucess"}], "a slip for success"),
        (lambda rows: rows[:6], "too few rows"),
        (lambda rows: [*rows, rows[0] | {"ci_presence": 101}], "cell Z62"),
        (lambda rows: [row | dict.fromkeys(RUBRIC.metrics, 0.5) for row in rows], "from 0 to 100"),
        (lambda rows: [{"failure_mode": "success", "E": 5}], "no scores for category A"),
    ],
)
def test_what_cannot_be_studied_is_refused(refusal, table, scores, change, words):
    assert words in refusal("corpus", table(change(scores)))


def test_a_store_and_its_export_show_the_forecasts_accuracy(corpus, refusal, table, tmp_path):
    kinds = [("print(1)", "success")] * 5 + [("open('absent.csv')", "missing_data")] * 4
    kinds += [("print(1)", "code_error")]
    entries = [
        {"source": write_files(tmp_path / f"a{at}", {"a.ipynb": {"cells": [code]}}), "label": label}
        for at, (code, label) in enumerate(kinds)
    ]
    store, exported = tmp_path / "store.db", tmp_path / "store.csv"
    assert cli("batch", "--from", table(entries), "--store", store, "--workers", 1).exit_code == 0
    forecast = corpus(store)["forecast"]
    assert (forecast["auc"], forecast["mode_accuracy"], forecast["fails"]["fn"]) == (0.9, 0.9, 1)
    assert forecast["confusion"]["code_error"]["success"] == 1
    cli("export", store, "--output", exported)
    assert corpus(exported)["forecast"] == forecast
    assert "holds no outcomes under 'mode'" in refusal("corpus", store, "--label", "mode")


def test_measured_outcomes_are_used_as_they_are(corpus, table, scores):
    rows = [{"mode": row.pop("failure_mode"), "outcome": 70, "composite": 60, **row} for row in scores]
    found = corpus(table(rows))
    assert (found["outcome_basis"], found["modes"]["success"]["ros"]) == ("measured", 70)
