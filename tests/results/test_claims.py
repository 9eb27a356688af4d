"""The numbers that a README or paper states, against what a run gave."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import reprolens
from reprolens.artifact.reader import read_artifact
from reprolens.comparison.claims.labelling import Source
from reprolens.comparison.claims.matching import Matcher
from reprolens.comparison.claims.sightings import text_sightings
from reprolens.comparison.claims.statements import sentence_statements, table_statements
from reprolens.comparison.numbers import Tolerance
from reprolens.jobs.exhibits import with_exhibits_of
from reprolens.readers.printed_table import PrintedTable
from reprolens.sources.listing import list_folder

README = "## Results\n\n| Data set | Accuracy (%) | F1 |\n|---|---|---|\n"
README += "| tides | 81.4 | 0.77 |\n| winds | 79.2 | 0.65 |\n"


def statuses(results):
    return {claim.value: claim.status for claim in results.claims}


@pytest.mark.parametrize(
    "run",
    [
        "tides acc=0.8139 f1=0.771\nwinds acc=0.6120 f1=0.6549",
        "== tides ==\nAccuracy: 81.39%\nF1 score: 0.771\n== winds ==\nAccuracy: 61.20%\nF1 score: 0.6549",
        "       accuracy     f1\ntides    0.8139  0.771\nwinds    0.6120  0.655",
        {"out.csv": "name,accuracy,f1\ntides,0.8139,0.771\nwinds,0.612,0.6549\n"},
        {
            "out.json": '{"tides": {"accuracy": 0.8139, "f1": 0.771}, '
            '"winds": {"accuracy": 0.612, "f1": 0.6549}}'
        },
        {
            "out.json": '[{"set": "tides", "acc": 0.8139, "f1": 0.771}, '
            '{"set": "winds", "acc": 0.612, "f1": 0.65}]'
        },
    ],
)
def test_a_table_is_found_however_the_run_gives_it(compared, run):
    results = compared({"README.md": README}, run)
    assert statuses(results) == {
        "81.4": "confirmed",
        "0.77": "confirmed",
        "79.2": "contradicted",
        "0.65": "confirmed",
    }
    claim = results.claims[0]
    assert (claim.quote, claim.path, claim.line) == ("tides, Accuracy (%): 81.4", "README.md", 5)


SAID = "The model reaches a test accuracy of 81.4%."
LOG = "".join(f"epoch {n} accuracy {0.7 + n / 1000:.4f}\n" for n in range(200))
CASES = {
    "printed": (SAID, "test accuracy: 0.8139", "confirmed"),
    "another value": (SAID, "test accuracy: 0.61", "contradicted"),
    "one off in the last place": (SAID, "test accuracy: 0.8148", "not_found"),
    "another quantity with that value": (SAID, "loss: 0.8139", "not_found"),
    "another quantity": (SAID, "train accuracy: 0.99", "not_found"),
    "no label and few digits": (SAID, "0.8139", "not_found"),
    "no label and many digits": ("The slope is 2.31745.", "2.317452", "confirmed"),
    "on the way in a log": (SAID, LOG, "not_found"),
    "at the end of a log": (SAID, "".join(LOG.splitlines(True)[:115]), "confirmed"),
    "the run quotes it": (SAID, "paper accuracy: 0.814, test accuracy: 0.61", "contradicted"),
    "another data set": ("It has an accuracy of 81.4% on ImageNet.", "accuracy: 0.61", "not_found"),
    "roughly": ("The accuracy is about 80%.", "accuracy: 0.83", "not_found"),
    "within its own spread": ("The accuracy is 81.4 ± 1.0.", "accuracy: 0.823", "not_found"),
    "a power of ten": ("The error is 3.21 × 10^-4.", "error 0.00032089", "confirmed"),
    "the wrong sign": ("The correlation is -0.62.", "correlation: 0.62", "contradicted"),
    "a dash for a minus": ("The correlation is –0.62.", "correlation: -0.621", "confirmed"),
    "expected output": ("You should see:\n\n```\nRMSE: 3.217\n```", "RMSE: 3.2171", "confirmed"),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_a_sentence(compared, case):
    said, printed, status = CASES[case]
    assert [claim.status for claim in compared({"README.md": said}, printed).claims] == [status]


@pytest.mark.parametrize(
    ("said", "status"),
    [
        ("The accuracy is 81.4% on tides and 79.2% on winds.", "contradicted"),
        ("- tides: 81.4% accuracy\n- winds: 79.2% accuracy", "contradicted"),
        ("The accuracy on tides was 79.2% at first. The accuracy on tides is now 81.4%.", "not_found"),
    ],
)
def test_one_quantity_is_stated_twice(compared, said, status):
    results = compared(
        {"README.md": said}, "tides accuracy: 0.8139\nwinds accuracy: 0.6120\ntides accuracy: 0.814"
    )
    assert statuses(results) == {"81.4": "confirmed", "79.2": status}


def test_what_is_no_result_is_no_claim(compared):
    readme = (
        "Written in 2021 for Python 3.11. See Section 4.2 for the accuracy.\n\n"
        "We set the learning rate to 0.00125 and the dropout to 0.35. We use a noise variance of 0.125.\n\n"
        "Smith et al. (2019) report an accuracy of 77.31%. The error has p < 0.05 with 95% confidence.\n\n"
        "| Parameter | Value |\n|--|--|\n| alpha | 0.375 |\n\n"
        "| Method | Year | Accuracy | Original paper |\n|--|--|--|--|\n| Prior [3] | 2019 | 71.25 | 71.5 |\n"
        "| Ours | 2021 | 81.4 | 82.75 |\n"
    )
    printed = "2021 3.11 4.2 lr 0.00125 dropout 0.35 noise variance 0.125 alpha 0.375\nours accuracy 0.8139"
    assert statuses(compared({"README.md": readme}, printed)) == {"81.4": "confirmed"}


def test_values_in_the_wrong_rows_confirm_nothing(compared):
    results = compared({"README.md": README}, "tides accuracy 0.7921\nwinds accuracy 0.8139")
    assert results.verdict == "differs"


def test_numbers_that_only_turn_up_among_many_confirm_nothing(compared):
    numbers = random.Random(1)
    data = "accuracy,f1\n" + "".join(f"{numbers.random()},{numbers.random()}\n" for _ in range(3000))
    assert compared({"README.md": README}, {"out.csv": data}).verdict == "not_checked"


def test_a_table_whose_numbers_all_match_needs_no_labels(compared):
    assert compared({"README.md": README}, "0.8139 0.771\n0.7921 0.6549").verdict == "reproduced"


@pytest.mark.parametrize(
    ("files", "run"),
    [
        ({"main.py": "print('test accuracy: 81.4')\n"}, "test accuracy: 81.4"),
        ({}, lambda: print(Path("README.md").read_text())),
        (
            {"old.json": '{"acc": 0.81392}'},
            lambda: print("test accuracy: 0.8139" * bool(Path("old.json").read_text())),
        ),
        ({"results/t.txt": "test accuracy: 0.8139\n"}, "done"),
    ],
)
def test_a_number_that_is_only_repeated_confirms_nothing(compared, files, run):
    assert statuses(compared({"README.md": SAID} | files, run)) == {"81.4": "not_found"}


def test_reruns_that_vary_contradict_only_what_lies_far_outside_them(compared):
    runs = [f"test accuracy: {value}" for value in (0.80, 0.82, 0.83)]
    assert statuses(compared({"README.md": SAID}, *runs)) == {"81.4": "confirmed"}
    assert statuses(compared({"README.md": SAID.replace("81.4", "99.5")}, *runs)) == {"99.5": "contradicted"}


PROSE = "We show that the model is of use for the tides and that it is the best of all that we tried."
ROWS = [("Data set", "Accuracy", "F1"), ("tides", "81.4", "0.77"), ("winds", "79.2", "0.65")]


def pdf():
    words = [(72, 700, PROSE), (72, 660, "Table 2: Scores on both data sets.")]
    words += [(72 + 90 * x, 640 - 14 * y, cell) for y, row in enumerate(ROWS) for x, cell in enumerate(row)]
    drawing = "".join(f"BT /F 10 Tf {x} {y} Td ({text}) Tj ET\n" for x, y, text in words)
    return (
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
        "2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n"
        "3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n"
        f"4 0 obj<</Length {len(drawing)}>>stream\n{drawing}\nendstream endobj\n"
        "trailer<</Root 1 0 R>>\n%%EOF\n"
    )


def latex():
    rows = "".join(" & ".join(row) + "\\\\\n" for row in ROWS)
    table = "\\begin{table}\\caption{Scores}\n\\begin{tabular}{lrr}\n"
    table += f"{rows}\\end{{tabular}}\\end{{table}}"
    return f"\\documentclass{{article}}\\begin{{document}}\n{PROSE}\n\n{table}\n\\end{{document}}\n"


@pytest.mark.parametrize("is_shipped", [True, False])
@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("paper.pdf", pdf(), ("Table 2", 1, None)),
        ("paper.tex", latex(), ("Table 1", None, 8)),
        ("paper.md", f"{PROSE}\n\n{README}", (None, None, 8)),
    ],
    ids=["pdf", "latex", "markdown"],
)
def test_a_papers_table_is_read_by_row_and_column(compared, tmp_path, is_shipped, name, text, place):
    (tmp_path / name).write_text(text)
    printed = "tides acc=0.8139 f1=0.771\nwinds acc=0.6120 f1=0.6549"
    results = compared({name: text}, printed) if is_shipped else compared({}, printed, paper=tmp_path / name)
    (claim,) = (claim for claim in results.claims if claim.status != "confirmed")
    assert (len(results.claims), claim.value, claim.found, claim.source) == (
        4,
        "79.2",
        "0.6120",
        "output of main.py:2",
    )
    assert (claim.exhibit, claim.page, claim.line) == place


def test_the_exhibits_are_those_of_the_paper_that_is_named(artifact, tmp_path):
    folder = artifact({"table2.py": "print(1)\n", "figure8.py": "print(1)\n"})
    (tmp_path / "p.pdf").write_text(pdf())
    report = with_exhibits_of(tmp_path / "p.pdf", reprolens.check(folder), read_artifact(list_folder(folder)))
    assert [(item.label, item.steps, item.caption) for item in report.inventory.exhibits] == [
        ("Table 2", ("table2.py",), "Scores on both data sets.")
    ]


def test_an_article_that_cannot_be_read_is_no_all_clear(compared):
    results = compared({"paper.pdf": "%PDF-1.4 cut", "README.md": SAID}, "test accuracy 0.8139")
    assert (results.verdict, [item.path for item in results.unread]) == ("partly", ["paper.pdf"])


PIECES = [*"accuracy loss tides = : % 0 -0 0.5 81.4 1e999 1e-400 . , ± ×10^ ( 1,000 ٣ &".split(), " ", "\n"]  # noqa: SIM905
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(max_examples=100)
@given(TEXTS, TEXTS, st.lists(st.lists(TEXTS, min_size=3, max_size=3), min_size=1, max_size=3))
def test_any_text_gives_claims_and_no_error(said, printed, rows):
    statements = [*sentence_statements(said, "a", 0), *table_statements(PrintedTable(rows=rows), "a", 1)]
    sightings = text_sightings(printed)
    matcher = Matcher(
        [Source("out", "main.py", sightings, [text_sightings(said)])], Tolerance(), lambda *_: ""
    )
    assert all(claim.value in claim.quote for claim in matcher.claims(statements))
