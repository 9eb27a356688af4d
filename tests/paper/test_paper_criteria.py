import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, cli

from reprolens.errors import UnreadableError
from reprolens.jobs.paper import rate_paper

STATEMENTS = yaml.safe_load((Path(__file__).parent / "statements.yaml").read_text(encoding="utf-8"))
CASES = [
    (name, level, text) for name, levels in STATEMENTS.items() for level in levels for text in levels[level]
]
EXAMPLE = ROOT / "examples" / "paper.md"
RELEASE = "Our code, data and trained weights are available at https://github.com/lab/tool."
README = (
    "# Tool\n\n## Install\n\n```\npip install -r requirements.txt\n```\n\n## Run\n\n```\npython fit.py\n```\n"
)
FIT = "import pandas\npandas.read_csv('data/levels.csv')\n"
WHOLE = {"README.md": README, "requirements.txt": "pandas\n", "fit.py": FIT, "data/levels.csv": "a,b\n1,2\n"}


def levels(report, *names):
    return [report.criteria[name].level for name in names]


@pytest.mark.parametrize(("name", "level", "text"), CASES)
def test_a_statement_earns_its_level(rated, name, level, text):
    criterion = rated(text).criteria[name]
    assert criterion.level == level
    assert bool(criterion.evidence) or level == 0
    assert all(quote.quote in text for quote in criterion.evidence)


@pytest.mark.parametrize(
    ("heading", "text", "expected"),
    [
        ("Code availability", "Available at https://example.org/tool.", [2, 0]),
        ("Code availability", "https://github.com/lab/tool", [2, 0]),
        ("Data availability", "Available upon reasonable request.", [0, 1]),
        ("Data availability", "The raw reads are under accession PRJNA1234.", [0, 3]),
        ("Data availability", "Not applicable.", [0, 0]),
        ("Data and code availability", "All materials are at https://osf.io/abc.", [2, 3]),
        ("Software and Data", "See https://example.org/tool.", [2, 3]),
        ("4 System availability", "It is available at all hours.", [0, 0]),
    ],
)
def test_a_heading_may_name_what_is_offered(rated, heading, text, expected):
    assert levels(rated(f"It is the one that we study.\n\n{heading}\n\n{text}"), "code", "data") == expected


def test_a_required_level_that_is_not_met_says_so():
    report = json.loads(cli("paper", EXAMPLE, "--require", "data=2", "--format", "json").stdout)
    assert (report["verdict"], report["wsm"]["low"] > 0.5) == ("not_ready", True)
    assert "Level 2 is required" in report["criteria"]["data"]["reason"]


def test_values_are_listed_and_so_are_the_usual_ones_missing():
    criteria = rate_paper(EXAMPLE).criteria
    found = {(detail.name, detail.value) for detail in criteria["hyperparameters"].found}
    assert found == {("learning rate", "0.001"), ("batch size", "32"), ("training length", "200 epochs")}
    assert "regularisation" in criteria["hyperparameters"].missing
    assert criteria["training"].missing == ("hardware", "seeds or repeats")
    assert [name for name, criterion in criteria.items() if criterion.proposal] == ["readability"]


def test_related_work_references_and_checklists_earn_nothing(rated):
    report = rated(
        "It holds for all trees.\n\n3 Related Work\n\nThe code is available at https://github.com/a/b. "
        "Results on ImageNet used a learning rate of 0.1.\n\nReferences\n\n"
        "[1] Our code is available at https://github.com/c/d.\n\nChecklist\n\nWe release our code."
    )
    assert levels(report, "code", "data", "hyperparameters") == [0, 0, 0]


def test_what_the_paper_cannot_show_makes_a_range(rated):
    report = rated("Our code is available at https://github.com/lab/tool. We evaluate on MNIST.")
    assert levels(report, "readme", "model") == [None, None]
    assert report.wsm.high - report.wsm.low == pytest.approx(2 / 7)
    assert report.wsm.low < 0.5 < report.wsm.high
    assert report.verdict == "undecided"


def test_an_artifact_that_bears_the_paper_out(rated, artifact):
    report = rated(RELEASE, artifact=artifact(WHOLE | {"weights/best.pt": b"\x80\x02 weights"}))
    assert levels(report, "data", "code", "readme", "model") == [3, 2, 2, 1]
    assert report.flags == ()
    assert report.wsm.low == report.wsm.high


def test_claims_that_the_artifact_belies_are_flagged(rated, artifact):
    report = rated(RELEASE, artifact=artifact({"README.md": "# Tool\n\nCode coming soon.\n"}))
    assert levels(report, "data", "code", "readme", "model") == [1, 1, 1, 0]
    assert [flag.criterion for flag in report.flags] == ["data", "code", "model"]
    assert report.flags[1].evidence[0].quote == RELEASE


@pytest.mark.parametrize(
    ("text", "files", "name", "level"),
    [
        ("It holds for all trees.", {"main.cpp": "int main() {}\n"}, "code", 2),
        ("It holds for all trees.", {"__init__.py": "", "setup.py": "import os\n"}, "code", 0),
        ("It holds for all trees.", {"fit.py": FIT}, "readme", 0),
        ("We also use a proprietary dataset.", WHOLE, "data", 2),
        ("We evaluate on MNIST.", {"fit.py": "print(1)\n"}, "data", 2),
        ("Our checkpoints are available at https://huggingface.co/lab/t.", WHOLE, "model", 1),
    ],
)
def test_the_artifact_settles(rated, artifact, text, files, name, level):
    report = rated(text, artifact=artifact(files))
    assert (report.criteria[name].level, report.flags) == (level, ())


def test_what_the_artifact_hides_is_unknown_and_no_false_claim(rated, artifact):
    folder = artifact({"README.md": README})
    (folder / "src").symlink_to(folder.parent)
    report = rated(RELEASE, artifact=folder)
    assert (report.criteria["code"].level, report.flags) == (None, ())


def test_criteria_that_the_rules_do_not_know_are_unknown():
    report = rate_paper(EXAMPLE, rubric="extended")
    assert levels(report, "code", "leakage") == [2, None]


def test_json_has_the_fixed_names():
    report = json.loads(cli("paper", EXAMPLE, "--format", "json").stdout)
    assert (report["schema"], report["verdict"]) == (1, "ready")
    assert report["wsm"]["low"] == pytest.approx((1 / 3 + 1 + 1 + 1 + 1 + 1 / 2) / 7)
    assert set(report["topsis"]) == {"low", "high"}
    assert (report["criteria"]["code"]["level"], report["criteria"]["code"]["max"]) == (2, 2)
    assert {"quote", "page"} <= set(report["criteria"]["code"]["evidence"][0])


def test_the_terminal_shows_quotes_as_text(tmp_path):
    paper = tmp_path / "paper.txt"
    paper.write_text("Our code\x1b[2J\u202e is available at https://github.com/lab/tool.\n", encoding="utf-8")
    shown = cli("paper", paper, "-v").stdout
    assert "https://github.com/lab/tool" in shown
    assert "\x1b" not in shown
    assert "\u202e" not in shown


def test_a_corrected_workbook_goes_into_rank(tmp_path, artifact):
    import openpyxl

    shelf = artifact({"a.md": EXAMPLE.read_bytes(), "b.txt": "=1+1 is all that we show.", "c.pdf": "no PDF"})
    book = tmp_path / "ratings.xlsx"
    made = cli("paper", shelf, "--output", book)
    assert (made.exit_code, "c.pdf" in made.stderr) == (0, True)
    workbook = openpyxl.load_workbook(book)
    header, a, b, c = workbook["Ratings"].rows
    column = {cell.value: cell.column - 1 for cell in header}
    assert "github.com/example-lab/tidefit" in a[column["code quote"]].value
    assert b[column["title"]].data_type == "s"
    assert (c[column["code"]].value, "not one" in c[column["note"]].value) == (None, True)
    a[column["readme"]].value = 2
    workbook.save(book)
    ranked = json.loads(cli("rank", book, "--format", "json").stdout)["papers"]
    assert (ranked[0]["id"], ranked[0]["wsm"]) == ("a", pytest.approx(rate_paper(EXAMPLE).wsm.high))
    again = cli("paper", shelf, "--output", book)
    assert (again.exit_code, "corrections" in again.stderr) == (2, True)


def test_a_paper_is_never_overwritten(artifact):
    paper = artifact({"paper.txt": RELEASE}) / "paper.txt"
    assert cli("paper", paper, "--output", paper).exit_code == 2
    assert paper.read_text() == RELEASE


PIECES = [
    "\n",
    "\n\n",
    "\f",
    ". ",
    "1",
    "2 ",
    "-\n",
    "http://",
    "a.org/",
    "\x01",
    "İ",
    "References",
    " = 0.1",
    "*",
]


@given(st.lists(st.sampled_from([*PIECES, *(text + " " for _, _, text in CASES)]) | st.text(max_size=4)))
def test_any_text_is_rated_or_refused(tmp_path_factory, pieces):
    paper = tmp_path_factory.getbasetemp() / "any.txt"
    paper.write_text("".join(pieces), encoding="utf-8")
    try:
        report = rate_paper(paper)
    except UnreadableError as error:
        assert "any.txt" in str(error)
    else:
        assert 0 <= report.wsm.low <= report.wsm.high <= 1
