import json
from fractions import Fraction
from itertools import combinations

import pytest
from support import ROOT, cli

from reprolens.errors import ReprolensError
from reprolens.jobs.rank import rank
from reprolens.jobs.weights import derive_weights
from reprolens.scoring.paper_rubric import load_paper_rubric
from reprolens.scoring.rubric import load_rubric

EXAMPLES = ROOT / "examples"


def pairs(weights, judge="", **changed):
    rows = [
        f"{a},{b},{changed.get(a + b, Fraction(weights[a], weights[b]))},{judge}\n"
        for a, b in combinations(weights, 2)
    ]
    return "first,second,ratio,judge\n" + "".join(rows)


CATEGORIES = {"E": 4, "A": 4, "D": 2, "C": 1, "S": 1}


@pytest.mark.parametrize("scenario", ["equal", "artifacts", "methods"])
def test_a_scenarios_matrix_gives_its_weights_and_its_scores(file, table, scenario):
    rubric = load_paper_rubric(weights=scenario)
    weights = {name: int(weight) for name, weight in rubric.raw_weights().items()}
    rows = [";".join([a, *(str(Fraction(weights[a], b)) for b in weights.values())]) for a in weights]
    derived = derive_weights(file("\n".join([";" + ";".join(weights), *rows, "Sum;30"])))
    assert (derived.family, derived.lambda_max, derived.cr) == ("paper", 7, 0)
    assert derived.weights == pytest.approx(rubric.shares())
    ratings = table([[3, 1, 0, 0, 1, 1, 2], [3, 2, 2, 0, 0, 0, 1]])
    assert (
        rank(ratings, rubric=file(derived.rubric, "r.yaml"), draws=0).papers
        == rank(ratings, rubric=rubric, draws=0).papers
    )


def test_lambda_max_and_cr_of_nearly_consistent_judgements(file):
    derived = derive_weights(file(pairs(CATEGORIES, EA=2)))
    # One judgement off by a factor d in n criteria: the largest root of l^3 - n l^2 - (n - 2)(d + 1/d - 2).
    assert derived.lambda_max**3 - 5 * derived.lambda_max**2 == pytest.approx(3 * 0.5)
    assert derived.cr == pytest.approx((derived.lambda_max - 5) / 4 / 1.12)


def test_judges_are_joined_by_geometric_mean(file):
    even = dict.fromkeys(CATEGORIES, 1)
    derived = derive_weights(file(pairs(even | {"E": 9}, "Ann") + pairs(even, "Bob")))
    assert list(derived.judges) == ["Ann", "Bob"]
    assert derived.weights["E"] == pytest.approx(3 / 7)


def test_inconsistent_judgements_are_refused_and_the_worst_is_named(file, tmp_path):
    result = cli("rubric", "weights", file(pairs(CATEGORIES, AC="1/5")), "-o", tmp_path / "out.yaml")
    assert result.exit_code == 2
    assert "above 0.1" in result.stderr
    assert "A against C: it is 1/5, where the others imply about 4" in result.stderr
    assert not (tmp_path / "out.yaml").exists()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (pairs(CATEGORIES, EA=12), "cell C2 .*Saaty's scale"),
        (pairs(CATEGORIES, EA="1/0"), "cell C2 .*Saaty's scale"),
        (pairs(CATEGORIES, ED=""), "no judgement compares E with D"),
        (pairs(CATEGORIES) + "D,E,2\n", "cell C12 .*contradicts cell C3"),
        (pairs(CATEGORIES) + "E,Speed,2\n", "'Speed' is not one of"),
    ],
)
def test_bad_judgements_name_their_cell(file, text, message):
    with pytest.raises(ReprolensError, match=message):
        derive_weights(file(text))


def test_the_written_rubric_keeps_the_rest_of_its_base(file, tmp_path):
    base = file("penalties: {seed_penalty: 3}\n", "base.yaml")
    out = tmp_path / "ours.yaml"
    cli("rubric", "weights", EXAMPLES / "category-judgements.csv", "--rubric", base, "-o", out)
    rubric = load_rubric(out)
    assert (rubric.name, rubric.penalties.seed_penalty) == ("ours", 3)
    assert rubric.categories["E"].weight == pytest.approx(0.327, abs=0.001)


def test_prompts_ask_again_for_a_bad_answer_and_for_the_worst_judgement():
    answers = ["repository", "ten", "1", "2", "4", "4", "2", "1/5", "4", "2", "2", "1", "4"]
    result = cli("rubric", "weights", "--format", "json", input="\n".join(answers) + "\n")
    assert "'ten' is not a number" in result.stderr
    assert result.stderr.count("[6/10] Data against Portability") == 2
    derived = json.loads(result.stdout[result.stdout.index("{") :])
    assert derived["weights"] == pytest.approx({key: weight / 12 for key, weight in CATEGORIES.items()})


def test_rank_takes_judgements_directly():
    judgements = EXAMPLES / "judgements.csv"
    report = json.loads(cli("rank", EXAMPLES / "ratings.csv", "--ahp", judgements, "--format", "json").stdout)
    weights = {name: one["weight"] for name, one in report["criteria"].items()}
    assert weights == pytest.approx(derive_weights(judgements).weights)
