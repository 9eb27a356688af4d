"""Lists going in; exports and summaries coming out."""

import csv
import io
import json
import os
import statistics
import sys
from collections import Counter

import msgspec
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import cli

from reprolens import check, open_store
from reprolens.collection.entries import read_entries
from reprolens.collection.summary import distribution, summarize
from reprolens.errors import ReprolensError
from reprolens.model.collection import Entry
from reprolens.reports.spreadsheet import Sheet, to_xlsx

DOI = "10.5281/zenodo.1"


@pytest.mark.parametrize(
    "content",
    [
        f"source,paper,label\na,a.pdf,ok\n{DOI},,\n".encode(),
        f"Deposits of May\n\nLabel;Title;Source;Paper\r\nok;x;a;a.pdf\r\n;;;\r\n;y; {DOI} ;NA\r\n".encode(
            "utf-16"
        ),
        to_xlsx([Sheet("All", ["URL", "Paper", "failure_mode"], [["a", "a.pdf", "ok"], [DOI, None, None]])]),
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    (path := tmp_path / "list.txt").write_bytes(content)
    assert list(read_entries(path)) == [Entry(f"{tmp_path}/a", f"{tmp_path}/a.pdf", "ok"), Entry(DOI)]


def test_a_plain_list_keeps_commas_and_a_folder_called_artifact(tmp_path):
    (tmp_path / "artifact").mkdir()
    (path := tmp_path / "list.txt").write_text(f'\ufeffartifact\r\n# May\n\n"Smith, 2020"\n {DOI}\n')
    assert [entry.source for entry in read_entries(path)] == [
        f"{tmp_path}/artifact",
        f"{tmp_path}/Smith, 2020",
        DOI,
    ]


def test_a_list_made_from_the_working_folder(artifact, monkeypatch):
    monkeypatch.chdir(root := artifact({"deposits/a/x": "", "lists/all.txt": "deposits/a\n.\\deposits\\a"}))
    assert list(read_entries("lists/all.txt")) == [Entry(f"{root}/deposits/a")] * 2


def test_a_table_that_cannot_be_understood_says_why(tmp_path):
    (path := tmp_path / "list.csv").write_text("where,outcome\na,ok\n,ok\n")
    with pytest.raises(ReprolensError, match=r"--source-column.*where, outcome"):
        read_entries(path)
    with pytest.raises(ReprolensError, match=r"list.csv, cell A3.*blank"):
        read_entries(path, source_column="where")
    path.write_text(f"DOI,Repository\n{DOI},a\n")
    with pytest.raises(ReprolensError, match="several columns"):
        read_entries(path)


def test_the_command_takes_lists_folders_and_standard_input(artifact, tmp_path):
    inside = artifact(
        {
            "one/a.py": "",
            ".hidden/a.py": "",
            "__MACOSX/a": "",
            "notes.md": "",
            "list.csv": "source,label\none,L\n",
        }
    )
    table = f"source,label\n{artifact({'a.py': ''})},M\n"
    store = tmp_path / "s.db"
    result = cli("batch", inside / "list.csv", "-", "--from", inside, "--store", store, "-j1", input=table)
    assert "2 scored" in result.stderr and "2 artifacts, all scored" in result.stdout
    with open_store(store) as opened:
        assert [row.label for row in opened.rows()] == ["L", "M"]


def test_json_lines_hold_whole_reports_and_errors(scored):
    lines = [json.loads(line) for line in cli("export", scored).stdout.splitlines()]
    assert len(lines) == 6
    for line in lines:
        label, error = line.pop("label"), line.pop("error")
        if error:
            assert error["kind"] == "source" and line["subject"]["source"].endswith("gone")
        else:
            assert line == json.loads(msgspec.json.encode(check(scored.parent / label)))


def test_csv_and_parquet_hold_the_same_scores(scored, tmp_path):
    table = list(csv.DictReader(io.StringIO(cli("export", scored, "--format=csv").stdout)))
    assert cli("export", scored, "-o", tmp_path / "out.parquet").exit_code == 0
    typed = pyarrow.parquet.read_table(tmp_path / "out.parquet").to_pylist()
    assert (table[0]["label"], typed[0]["label"]) == ("'=cmd|é", "=cmd|é")
    for text, row in zip(table[1:], typed[1:], strict=True):
        assert text == {name: "" if value is None else str(value) for name, value in row.items()}
    good, report = (
        next(row for row in typed if row["label"] == "good"),
        check(scored.parent / "good").readiness,
    )
    assert (good["readiness"], good["E"], good["dep_pinning"]) == (
        report.score,
        report.categories["E"].score,
        report.metrics["dep_pinning"].score,
    )


def test_the_summary_adds_up_the_reports(scored):
    with open_store(scored) as opened:
        reports = [report for _, report in opened.reports()]
    summary = summarize(scored)
    assert (summary.artifacts, summary.scored, summary.with_blockers) == (6, 5, 2)
    assert summary.readiness.mean == pytest.approx(
        statistics.mean(r.readiness.score for r in reports), abs=0.01
    )
    assert (summary.blockers[0].rule, summary.blockers[0].artifacts) == ("missing-input", 2)
    gained = Counter()
    for report in reports:
        gained.update({fix.metric: fix.gain for fix in report.readiness.fixes})
    assert summary.fixes[0].metric == gained.most_common(1)[0][0]
    assert {fix.metric: fix.mean_gain * fix.artifacts for fix in summary.fixes} == pytest.approx(
        gained, abs=0.1
    )
    text = cli("summary", scored).stdout
    assert "6 artifacts, 5 scored, 1 not" in text and "missing-input" in text and "gone" in text


def test_an_empty_store_and_escapes_in_names(tmp_path):
    (tmp_path / "none").mkdir()
    store = tmp_path / "s.db"
    assert "holds no subfolder" in cli("batch", "--from", tmp_path / "none", "--store", store).stderr
    assert "no artifacts" in cli("summary", store).stdout
    assert cli("export", store, "-o", tmp_path / "out.parquet").exit_code == 0
    assert "\\x1b[2Jgone" in cli("batch", tmp_path / "\x1b[2Jgone", "--store", store).stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_folders_whose_names_are_not_text(artifact, tmp_path):
    folder = artifact({os.fsdecode(name): "" for name in (b"caf\xe9/a.py", b"caf\xe8/a.py")})
    assert (
        "2 artifacts, all scored"
        in cli("batch", "--from", folder, "--store", tmp_path / "s.db", "-j1").stdout
    )


@given(st.lists(st.integers(0, 1000).map(lambda tenths: tenths / 10), min_size=2))
def test_distributions_match_the_standard_library(values):
    found = distribution(Counter(values), 100)
    quartiles = [found.lower_quartile, found.median, found.upper_quartile]
    assert quartiles == pytest.approx(statistics.quantiles(values, method="inclusive"), abs=1e-4)
    assert sum(found.bins) == len(values) and found.bins[9] == sum(value >= 90 for value in values)
