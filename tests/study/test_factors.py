from math import log

import pytest
from pytest import approx
from support import cli


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    monkeypatch.setattr("reprolens.study.factors.models.TREES", 10)


@pytest.fixture
def factors(study):
    return lambda *arguments: study("factors", "--splits", 0, *arguments)


def counted(*groups):
    """Rows from (how many, label, features...)."""
    return [
        {"reproduced": label, **dict(zip("xz", values, strict=False))}
        for count, label, *values in groups
        for _ in range(count)
    ]


def test_a_coefficient_is_the_log_odds_ratio_and_noise_is_dropped(factors, table):
    rows = counted((40, 1, 1), (10, 0, 1), (10, 1, 0), (40, 0, 0))
    found = factors(table([row | {"noise": at % 2} for at, row in enumerate(rows)]), "--splits", 6)
    logistic = found["logistic"]
    assert {name: one["coefficient"] for name, one in logistic["coefficients"].items()} == approx(
        {"x": log(16)}
    )
    assert logistic["pseudo_r2"] == approx(1 - (0.8 * log(0.8) + 0.2 * log(0.2)) / log(0.5))
    for model in found["models"].values():
        assert model["effects"]["x"]["mean"] == approx(0.6, abs=0.12)
        assert model["importance"]["x"]["mean"] > 0.8
        assert sum(one["one_split"] for one in model["importance"].values()) == approx(1)
        assert model["accuracy"]["spread"]["low"] < model["accuracy"]["spread"]["high"]


def test_perfect_separation_is_explained_and_the_trees_still_answer(factors, table):
    found = factors(table(counted((20, 1, 1), (20, 0, 0))))
    assert found["logistic"]["pseudo_r2"] is None
    assert "perfect separation. The outcome follows from 'x'" in found["notes"][0]
    assert found["models"]["random_forest"]["accuracy"]["one_split"] == 1


def test_separation_by_a_mix_of_features_is_explained(factors, table):
    rows = [{"reproduced": int(x + z > 6), "x": x, "z": z} for x in range(7) for z in range(7)]
    found = factors(table(rows))
    assert found["logistic"]["coefficients"] == {}
    assert "Some mix of the features" in found["notes"][0]


def test_a_feature_without_which_nothing_succeeds_is_kept(factors, table):
    found = factors(table(counted((30, 0, 0), (15, 0, 1), (15, 1, 1))))
    x = found["logistic"]["coefficients"]["x"]
    assert x["coefficient"] is None
    assert x["p"] < 0.001
    assert found["logistic"]["pseudo_r2"] == approx(1 - 30 * log(0.5) / (15 * log(0.25) + 45 * log(0.75)))


def test_columns_of_every_kind(factors, table, papers):
    rows = [
        row
        | {
            "same": 7,
            "twice": 2 * int(row["data"]),
            "open": ["No", "YES"][at % 2],
            "year": 2020 + (at % 3 == 0),
            "remark": f"seen on day {at}",
            "pages": "" if at < 3 else at % 9,
            "reply": "" if at > 9 else at % 2,
        }
        for at, row in enumerate(papers)
    ]
    found = factors(table(rows))
    binary = {"venue = journal", "venue = workshop", "model", "open", "year = 2021"}
    assert set(found["models"]["xgboost"]["effects"]) == binary
    notes = " ".join(found["notes"])
    for words in (
        "rows: id",
        "constant: same",
        "values: remark",
        "blank: reply",
        "pages (3)",
        "features: twice",
    ):
        assert words in notes


def test_a_preset_recodes(factors, table, tmp_path):
    rows = counted(
        (20, "good", 3), (20, "good", 5), (10, "bad", 5), (10, "good", 8), (20, "bad", 8), (20, "bad", "")
    )
    preset = tmp_path / "ours.yaml"
    preset.write_text("positive: [good]\nblank: -1\nfeatures:\n  shared: {column: X, zero: [-1, 8]}\n")
    found = factors(table(rows), "--preset", preset)
    assert found["logistic"]["coefficients"]["shared"]["coefficient"] == approx(log(16))


@pytest.mark.parametrize(
    ("change", "options", "words"),
    [
        (lambda rows: [row | {"reproduced": "yes"} for row in rows], (), "one class only"),
        (lambda rows: rows[:12], (), "too few rows"),
        (lambda rows: [row | {"code": 1} for row in rows], ("--feature", "code"), "as it is constant: code"),
        (lambda rows: [*rows, rows[0] | {"data": "2o"}], (), "cell C82"),
        (list, ("--label", "data"), "neither yes nor no"),
        (list, ("--feature", "reproduced"), "is the label"),
        (list, ("--ignore", "vneue"), "no column 'vneue'"),
        (list, ("--preset", "raf"), "olszewski, raff"),
        (list, ("--preset", "olszewski"), "no column 'Runs'"),
    ],
)
def test_what_cannot_be_studied_is_refused(refusal, table, papers, change, options, words):
    assert words in refusal("factors", table(change(papers)), *options)


def test_headings_stay_text(table, papers):
    path = table([{"<b>[x]\x1b[2J": row["code"], "reproduced": row["reproduced"]} for row in papers])
    page, screen = (
        cli("study", "factors", path, "--splits", 0, "--format", to).stdout for to in ("html", "terminal")
    )
    assert "&lt;b&gt;[x]\\x1b[2J" in page
    assert "<b>[x]\\x1b[2J" in screen
