import csv
import io

import pytest
from pytest import approx
from sklearn.metrics import f1_score, roc_auc_score
from support import cli

import reprolens


@pytest.fixture
def ratings(study):
    return lambda *arguments: study("ratings", *arguments, "--draws", 100)


@pytest.mark.parametrize(
    ("options", "settings"),
    [
        ((), {}),
        (("--weights", "methods", "--threshold", 0.6), {"weights": "methods", "threshold": 0.6}),
        (("--require", "code=2"), {"require": {"code": 2}}),
    ],
)
def test_verdicts_and_orders_are_those_of_rank(ratings, table, papers, options, settings):
    papers[3]["readme"] = ""
    path = table(papers)
    found = ratings(path, *options)
    ranked = {one.id: one for one in reprolens.rank(path, compare=True, draws=0, **settings).papers}
    truth = [row["reproduced"] == "yes" for row in papers]
    ordered = [ranked[row["id"]] for row in papers]
    assert found["rules"]["wsm"]["f1"] == approx(f1_score(truth, [bool(one.ready) for one in ordered]))
    for method, one in found["scenarios"][found["scenario"]].items():
        assert one["auc"] == approx(roc_auc_score(truth, [-paper.methods[method].rank for paper in ordered]))
    (cut,) = [cut for cut in found["sweeps"]["wsm"] if cut["threshold"] == found["threshold"]]
    assert cut["f1"] == found["rules"]["wsm"]["f1"]
    assert "blank for 1 paper" in found["notes"][0]


def test_baselines(ratings, table, papers):
    rules = ratings(table(papers))["rules"]
    either = [row["reproduced"] for row in papers if int(row["code"]) >= 1 or int(row["data"]) >= 2]
    assert (rules["code_or_data"]["tp"], rules["code_or_data"]["fp"]) == (
        either.count("yes"),
        either.count("no"),
    )
    assert (rules["always_ready"]["recall"], rules["always_ready"]["auc"]) == (1, 0.5)


def test_outcomes_follow_their_paper_across_raters(ratings, refusal, table, papers):
    alone = ratings(table(papers))["rules"]
    second = [{key: value for key, value in row.items() if key != "reproduced"} for row in reversed(papers)]
    assert ratings(table(second), table(papers))["rules"] == alone
    contrary = [papers[0] | {"reproduced": "no"}, *papers[1:]]
    assert "paper 'P01' the opposite outcome" in refusal("ratings", table(papers), table(contrary))


def test_preferences_add_linmap(ratings, table, papers):
    preferences = table([{"better": "P01", "worse": "P02"}])
    linmap = ratings(table(papers), "--preferences", preferences)["scenarios"]["equal"]["linmap"]
    assert linmap["verdicts"] is None
    assert 0 < linmap["auc"] < 1


def test_a_slip_in_the_outcomes_is_never_taken_for_a_no(ratings, refusal, table, papers):
    papers[4]["reproduced"] = "partly"
    assert "cell J6" in refusal("ratings", table(papers))
    found = ratings(table(papers), "--positive", "yes", "--positive", "Partly")
    assert found["positives"] == sum(row["reproduced"] != "no" for row in papers)


def test_degenerate_tables_are_explained(ratings, refusal, table, papers):
    assert "one class only" in refusal("ratings", table([row | {"reproduced": 0} for row in papers]))
    assert "too few rows" in refusal("ratings", table(papers[:7]))
    unrated = [row | dict.fromkeys(reprolens.load_paper_rubric().criteria, 0) for row in papers]
    found = ratings(table(unrated))
    assert (found["rules"]["wsm"]["precision"], found["rules"]["wsm"]["f1"]) == (None, 0)
    assert "no precision" in found["notes"][1]


def test_the_draw_depends_on_the_seed_and_not_on_the_order(study, table, papers):
    drawn = study("sample", table(papers), "--margin", 0.1)
    assert (drawn["population"], drawn["size"], len(set(drawn["ids"]))) == (80, 44, 44)
    assert study("sample", table(papers[::-1] + papers[:2]), "--margin", 0.1)["ids"] == drawn["ids"]
    assert study("sample", table(papers), "--margin", 0.2)["ids"] == drawn["ids"][:19]
    assert set(study("sample", table(papers), "--margin", 0.1, "--seed", 1)["ids"]) != set(drawn["ids"])
    rows = csv.DictReader(
        io.StringIO(cli("study", "sample", table(papers), "--format", "csv").stdout.lstrip("\ufeff"))
    )
    assert next(rows) == next(row for row in papers if row["id"] == drawn["ids"][0])


def test_a_size_needs_no_table(study, refusal):
    assert study("sample", "--population", 215)["size"] == 139
    assert "Write 5% as 0.05" in refusal("sample", "--population", 215, "--margin", 5)
