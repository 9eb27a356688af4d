import csv
import io
import json

import openpyxl
import pytest
from support import ROOT, cli

from reprolens.errors import ReprolensError
from reprolens.jobs.rank import rank
from reprolens.reports.papers.template import TemplateRow, template_workbook
from reprolens.scoring.paper_rubric import load_paper_rubric

NAMES = ["data", "code", "readme", "model", "hyperparameters", "training", "readability"]
HEADER = "id," + ",".join(NAMES)
EXAMPLE = ROOT / "examples" / "ratings.csv"


def levels(ranking):
    return {paper.id: list(paper.levels.values()) for paper in ranking.papers}


def test_the_authors_headings_in_any_order_with_remarks_around(file):
    text = (
        "Committee ratings\n\n"
        "PAPER READABILITY;Paper number;Code;Code availability;Data availability (0-3);Inclusion of a ReadMe;"
        "Trained model inclusion;Hyperparameter description;Training description\n"
        "0-2;;;0-2;0-3;0-2;0-1;0-2;0-2\n"
        "Clear;7;https://example.org;1,5;2,667;n/a;yes;0;1\n\n"
        "2;Average;;1,5;2,667;;1;0;1\n"
        "Source: the spring meeting\n"
    )
    ranking = rank(file(text))
    assert levels(ranking) == {"7": [2.667, 1.5, None, 1, 0, 1, 2]}
    assert "skipped 3 rows" in ranking.notes[0]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a,4,0,0,0,0,0,0", "cell B2 .*'4' is out of range: data has levels 0 to 3"),
        ("a,0,0,0,-1,0,0,0", "cell E2 .*out of range"),
        ("a,0,good,0,0,0,0,0", "cell C2 .*'good' is not a number"),
        ("a,0,0,0,0,0,0,0\nb,,,,,,,\nA ,1,1,1,1,1,1,1", "cell A4 .*the id 'A' repeats cell A2"),
        (",0,0,0,0,0,0,0", "cell A2 .*no id"),
        ("", "no papers"),
    ],
)
def test_a_bad_rating_names_its_cell(file, rows, message):
    with pytest.raises(ReprolensError, match=message):
        rank(file(f"{HEADER}\n{rows}\n"))


def test_a_missing_column_is_an_error_unless_it_cannot_matter(file):
    path = file("id,data,code\na,3,1\n")
    with pytest.raises(ReprolensError, match="no column for readme, model"):
        rank(path)
    assert rank(path, weights=dict.fromkeys(NAMES, 0) | {"data": 1, "code": 1}).papers[0].wsm == 0.75


def test_files_sheets_and_a_rater_column_are_the_same_raters(file, book):
    ann = [["1", 3, 2, 2, 1, 2, 2, 2], ["2", 0, 0, None, 0, 0, 0, None]]
    bob = [["2", 1, 0, 2, 0, 0, 0, None], ["1", 2, 2, 2, 0, 2, 2, 2]]

    def lines(rows, end=""):
        return "".join(",".join("" if c is None else str(c) for c in row) + f"{end}\n" for row in rows)

    as_numbers = [[int(row[0]), *row[1:]] for row in bob]
    rankings = [
        rank([file(f"{HEADER}\n{lines(ann)}", "ann.csv"), file(f"{HEADER}\n{lines(bob)}", "bob.csv")]),
        rank(file(f"{HEADER},Rater\n{lines(ann, ',ann')}{lines(bob, ',bob')}")),
        rank(
            book({"ann": [["id", *NAMES], *ann], "bob": [["id", *NAMES], *as_numbers]}), sheets=["ANN", "bob"]
        ),
    ]
    assert rankings[0] == rankings[1] == rankings[2]
    assert levels(rankings[0]) == {"1": [2.5, 2, 2, 0.5, 2, 2, 2], "2": [0.5, 0, 2, 0, 0, 0, None]}


def test_sheets_are_listed_and_never_guessed(book):
    rows = [["id", *NAMES], ["a", 1, 1, 1, 1, 1, 1, 1]]
    path = book({"Notes": [["data", "see below"]], "Ann": rows, "Final": rows})
    result = cli("rank", path)
    assert result.exit_code == 2
    assert "--sheet NAME:\n  Ann\n  Final" in result.stderr
    assert "no sheet 'Bob'" in cli("rank", path, "--sheet", "Bob").stderr


def test_a_paper_that_one_rater_lacks_is_noted(table):
    ranking = rank([table([[1] * 7] * 2, "a.csv"), table([[1] * 7], "b.csv")])
    assert ranking.notes == ("Only one rater has 1 paper: p1",)


def test_the_template_has_drop_downs_and_reads_back(tmp_path):
    path = tmp_path / "new.xlsx"
    assert cli("rank", "--template", "--rubric", "extended", "-o", path).exit_code == 0
    workbook = openpyxl.load_workbook(path)
    lists = [rule.formula1 for rule in workbook["Ratings"].data_validations.dataValidation]
    assert (len(lists), lists[0]) == (10, '"0,1,2,3,n/a"')
    assert "Released" in [cell.value for cell in workbook["Rubric"]["D"]]
    workbook["Ratings"].append(["007", "A title", 3, 2, 2, 1, 2, 2, 2, 0, 0, 0])
    workbook.save(path)
    assert [(paper.id, paper.wsm) for paper in rank(path, rubric="extended").papers] == [("007", 0.7)]
    assert "may hold your changes" in cli("rank", "--template", path).stderr


def test_a_filled_template_with_quotes_is_a_rater(file):
    row = TemplateRow("a.pdf", "=A title", {"code": 2, "data": None}, {"code": "Our code is at ..."})
    paper = rank(file(template_workbook(load_paper_rubric(), [row]), "filled.xlsx")).papers[0]
    assert (paper.title, paper.levels["code"], paper.verdict) == ("=A title", 2, "undecided")


def test_every_format_gives_the_same_ranking(tmp_path):
    report = json.loads(cli("rank", EXAMPLE, "--format", "json").stdout)
    assert report["schema"] == 1
    blank = next(paper for paper in report["papers"] if paper["id"] == "P5")
    assert (blank["wsm"], blank["topsis"], blank["ready"]) == (None, None, None)
    assert blank["wsm_range"] == {"low": 19 / 42, "high": 31 / 42}
    expected = [(paper["id"], paper["rank"]) for paper in report["papers"]]
    rows = csv.DictReader(io.StringIO(cli("rank", EXAMPLE, "--format", "csv").stdout))
    assert [(row["id"], int(row["rank"])) for row in rows] == expected
    for name in ("out.xlsx", "out.csv"):
        cli("rank", EXAMPLE, EXAMPLE.with_name("ratings-second.csv"), "--compare", "-o", tmp_path / name)
        assert levels(rank(tmp_path / name))["P2"] == [2, 2, 1.5, 0, 2, 1, 2]
    shown = cli("rank", EXAMPLE).stdout
    assert "Ready 3 of 6" in " ".join(shown.split())
    assert "0.452 to 0.738" in shown


def test_users_text_stays_text(file):
    path = file(f"{HEADER}\n=HYPERLINK(1)\x1b[2J[red],1,1,1,1,1,1,1\n")
    assert "=HYPERLINK(1)\\x1b[2J[red]" in cli("rank", path).stdout
    assert "\n'=HYPERLINK" in cli("rank", path, "--format", "csv").stdout
    hidden = file(f"{HEADER}\n\x1b[0m=1+1,1,1,1,1,1,1,1\n")
    assert "\n\\x1b[0m=1+1," in cli("rank", hidden, "--format", "csv").stdout


def test_one_id_with_two_titles_is_noted(file):
    text = f"{HEADER},rater,title\n1,1,1,1,1,1,1,1,a,Tides\n1,1,1,1,1,1,1,1,b,Seals\n"
    assert rank(file(text)).notes == ("Raters give different titles to 1 paper: 1",)


def test_an_input_is_never_overwritten(table):
    path = table([[1] * 7])
    before = path.read_bytes()
    assert cli("rank", path, "-o", path).exit_code == 2
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--weights", "code=2"], "none given for data"),
        (["--weights", "best"], "no scenario 'best'"),
        (["--weights", "code=nan"], "must be a number"),
        (["--require", "code=3"], "levels 0 to 2"),
        (["--require", "cod=1"], "no criterion 'cod'"),
        (["--require", "code"], "NAME=NUMBER"),
        (["--threshold", "50"], "below 1"),
        (["--draws", "-1"], "draws"),
        (["--method", "linmap"], "needs --preferences"),
        ([EXAMPLE], "named twice"),
    ],
)
def test_bad_settings_are_explained(options, message):
    result = cli("rank", EXAMPLE, *options)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_level_may_carry_a_label_as_forms_export_it(table):
    (paper,) = rank(table([["2 - public", "1: promised", "0 (none)", 1, 2, 2, 2]])).papers
    assert list(paper.levels.values())[:3] == [2, 1, 0]
    with pytest.raises(ReprolensError, match="B2"):
        rank(table([["1-2", 1, 0, 1, 2, 2, 2]]))
