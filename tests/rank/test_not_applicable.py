"""n/a leaves a criterion out for one paper, exactly as a weight of 0 would for all."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cli

from reprolens import load_paper_rubric, rank

TOPS = {name: rule.max for name, rule in load_paper_rubric().criteria.items()}
HEADER = f"id,{','.join(TOPS)}\n"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.fixed_dictionaries({name: st.integers(0, top) for name, top in TOPS.items()}),
    st.sets(st.sampled_from(list(TOPS)), min_size=1, max_size=6),
    st.sampled_from(["wsm", "topsis"]),
    st.sampled_from([0.3, 0.5, 0.75]),
)
def test_it_scores_as_a_weight_of_zero(tmp_path_factory, levels, left_out, method, threshold):
    table = tmp_path_factory.getbasetemp() / "one.csv"
    weights = load_paper_rubric(weights="methods").raw_weights()

    def scored(cells, weights):
        table.write_text(f"{HEADER}a,{','.join(str(cells[name]) for name in TOPS)}\n")
        (one,) = rank(table, weights=weights, method=method, threshold=threshold, draws=20).papers
        return one.wsm, one.topsis, one.verdict, one.changes, round(one.simulation.mean, 9)

    without = weights | dict.fromkeys(left_out, 0)
    assert scored(levels | dict.fromkeys(left_out, "n/a"), weights) == scored(levels, without)


@pytest.mark.parametrize(
    ("cell", "wsm"),
    [("n/a", 1), (" N/A ", 1), ("Not applicable", 1), ("n.a.", 1), ("NA", None), ("#N/A", None)],
)
def test_its_spellings(tmp_path, cell, wsm):
    (table := tmp_path / "a.csv").write_text(f"{HEADER}a,3,2,2,{cell},2,2,2\n")
    assert rank(table).papers[0].wsm == wsm


def test_every_method_and_format_takes_it(tmp_path):
    (table := tmp_path / "a.csv").write_text(
        f"{HEADER}a,3,2,2,n/a,2,n/a,2\nb,3,2,2,0,2,1,2\nc,0,0,0,1,0,0,0\n"
    )
    ranking = rank(table, compare=True, require={"training": 1})
    assert [{one.rank for one in paper.methods.values()} for paper in ranking.papers] == [{1}, {2}, {3}]
    cli("rank", table, "-o", tmp_path / "out.xlsx")
    assert rank(tmp_path / "out.xlsx").papers[0].not_applicable == ("model", "training")
    page = cli("rank", table, "--format", "html").stdout
    assert all(words in page for words in ("weights are rescaled", "0 = None.", "The weighted sum"))


@pytest.mark.parametrize(
    ("cells", "level"), [(["n/a", 1], 1), (["n/a", "n/a", 1], None), (["n/a", ""], None)]
)
def test_it_needs_most_of_the_raters(tmp_path, cells, level):
    rows = "".join(f"r{n},a,3,2,2,{cell},2,2,2\n" for n, cell in enumerate(cells))
    (table := tmp_path / "a.csv").write_text(f"rater,{HEADER}{rows}")
    (paper,) = rank(table).papers
    assert (paper.levels["model"], paper.wsm, paper.simulation.mean) == (level, 1, 1)
