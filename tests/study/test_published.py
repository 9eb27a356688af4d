"""The papers' figures, from their own data. docs/validation.md lists them."""

from pytest import approx
from support import published_data


def to_three(*figures):
    return approx(list(figures), abs=0.00051)


def test_reproscore(study):
    found = study("corpus", published_data("published-scores.csv"))
    categories = found["categories"].values()
    assert (found["rows"], found["at_zero"]) == (423, 172)
    assert found["stated_rrs_difference"] < 0.0101
    assert [one["kruskal_h"] for one in categories] == approx([96.89, 16.12, 53.09, 56.55, 40.19], abs=0.015)
    assert [one["min_kendall_tau"] for one in categories] == to_three(0.911, 0.942, 0.959, 0.949, 0.975)
    assert [one["auc_without"] for one in categories] == to_three(0.563, 0.556, 0.536, 0.513, 0.514)
    overall = [
        found["auc"],
        found["rrs"]["r"],
        found["categories"]["E"]["r"],
        found["gate_sweep"]["auc_range"],
    ]
    assert overall == to_three(0.535, 0.023, -0.014, 0.008)
    assert found["auc_interval"] == approx({"low": 0.47, "high": 0.60}, abs=0.01)
    failed = found["modes"]["install_dep"]
    assert [failed["rrs"], failed["ros"], failed["rcs"]] == approx([26.8, 13.5, 19.8], abs=0.05)
    assert failed["alpha"] == approx(0.525)


def test_ratings(study):
    found = study(
        "ratings", published_data("ratings-139.xlsx"), "--sheet", "Final Annotation", "--draws", 100
    )
    assert {
        name: [rule[cell] for cell in ("tp", "fp", "fn", "tn")] for name, rule in found["rules"].items()
    } == {
        "wsm": [26, 39, 11, 63],
        "topsis": [26, 39, 11, 63],
        "code": [23, 61, 14, 41],
        "data": [27, 55, 10, 47],
        "code_or_data": [32, 74, 5, 28],
        "code_and_data": [18, 42, 19, 60],
        "always_ready": [37, 102, 0, 0],
    }
    wsm, promethee = found["rules"]["wsm"], found["scenarios"]["equal"]["promethee"]
    figures = [wsm[name] for name in ("accuracy", "precision", "recall", "f1", "auc")]
    assert figures == to_three(0.640, 0.400, 0.703, 0.510, 0.667)
    assert [promethee["verdicts"]["f1"], promethee["auc"]] == to_three(0.514, 0.683)


def regression(found):
    logistic = found["logistic"]
    coefficients = {name: one["coefficient"] for name, one in logistic["coefficients"].items()}
    return [logistic["pseudo_r2"], logistic["all_features"]["pseudo_r2"]], coefficients


def test_olszewski(study):
    found = study("factors", published_data("olszewski-215.csv"), "--preset", "olszewski", "--splits", 0)
    assert regression(found) == (to_three(0.054, 0.090), approx({"model": 0.882, "data": 1.106}, abs=0.001))
    boosted = found["models"]["xgboost"]
    figures = [
        boosted["accuracy"],
        boosted["f1"],
        boosted["effects"]["readme"],
        boosted["mean_gain"]["readme"],
    ]
    assert [one["one_split"] for one in figures] == to_three(0.698, 0.480, 0.301, 0.280)


def test_raff(study):
    options = ("--preset", "raff", "--splits", 0, "--class-weight", "inverted")
    found = study("factors", published_data("raff-255.csv"), *options)
    kept = {"Paper Readability": 2.765, "Algo Difficulty": -0.964, "Hyperparameters Specified": 1.184}
    assert regression(found) == (to_three(0.326, 0.386), approx(kept, abs=0.001))
    boosted = found["models"]["xgboost"]
    figures = [boosted["f1"], *(boosted[part]["Paper Readability"] for part in ("effects", "mean_gain"))]
    assert [one["one_split"] for one in figures] == to_three(0.909, 0.620, 0.289)
