import json
import os
import shutil

import pytest
from msgspec.structs import replace
from support import ROOT, cli, program

from reprolens import Selection, batch, check, open_store, triage
from reprolens.model.collection import Entry
from reprolens.sandbox.options import RunOptions

PAPER = str(ROOT / "examples" / "paper.md")
QUICK = RunOptions(runs=1, imports=False, tests=False)


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ("", ["good", "plain", "no-data", "=cmd|é"]),
        ("--top 1", ["good"]),
        ("--forecast success --max-score 35", ["plain"]),
        ("--min-score 35", ["good"]),
        ("--blocker missing-input --without-blocker undeclared-import", ["no-data"]),
        ("--label plain --label no-data --max-risk 0.5", ["plain"]),
    ],
)
def test_selection(scored, conditions, expected):
    result = cli("triage", scored, "--dry-run", "--format=json", *conditions.split())
    assert [row["label"] for row in json.loads(result.stdout)["artifacts"]] == expected


def test_it_runs_nothing_unasked(scored):
    result = cli("triage", scored)
    assert result.exit_code == 2 and "--top" in result.stderr
    assert triage(scored, budget=0) == []


def test_a_paper_is_rated_and_an_unreadable_one_leaves_the_report(artifact, tmp_path):
    one, other = artifact({"a.py": ""}), artifact({"b.py": ""})
    late, store = tmp_path / "late.md", tmp_path / "s.db"
    batch([Entry(str(one), PAPER), Entry(str(other), str(late))], store, workers=1)
    with open_store(store) as opened:
        rated, unrated = opened.rows()
        assert rated.paper_verdict == opened.report(str(one)).paper.verdict
        assert (unrated.error_kind, unrated.readiness) == ("paper", check(other).readiness.score)
    shutil.copy(PAPER, late)
    tally = batch([one, other], store, workers=1)
    assert (tally.unchanged, tally.scored) == (1, 1)


def test_outcomes_are_stored_and_last_until_the_artifact_changes(artifact, tmp_path):
    program("bwrap")
    vanishing = artifact({"run.sh": "echo 1\n"})
    works, fails = artifact({"run.sh": "echo 1\n"}), artifact({"run.sh": "exit 3\n"})
    store = tmp_path / "s.db"
    batch([vanishing, Entry(str(works), PAPER), fails], store, workers=1)
    shutil.rmtree(vanishing)

    def stored():
        with open_store(store) as opened:
            return [(row.mode, row.error_kind, bool(row.paper_verdict)) for row in opened.rows()]

    assert len(triage(store, top=2, options=QUICK)) == 2
    assert stored() == [(None, "run", False), ("success", None, True), (None, None, False)]
    result = cli("triage", store, "--top=1", "--runs=1")
    assert "Code error" in result.stdout and str(fails) in result.stdout

    (fails / "run.sh").write_text("exit 0\n")
    os.utime(works / "run.sh", (0, 0))
    assert batch([works, fails], store, workers=1, rubric="bioinformatics").scored == 2
    assert stored()[1:] == [("success", None, True), (None, None, False)]


def test_an_inconclusive_run_is_tried_again_and_replaces_no_outcome(artifact, tmp_path):
    program("bwrap")
    folder, store = artifact({"run.sh": "sleep 0.5\n"}), tmp_path / "s.db"
    batch([folder], store, workers=1)
    hurried = replace(QUICK, limits=replace(QUICK.limits, total_seconds=0.01))
    runs = [(hurried, False), (QUICK, False), (hurried, True)]
    rows = [triage(store, Selection(again=again), options=options)[0] for options, again in runs]
    assert [(row.mode, row.error_kind) for row in rows] == [
        ("inconclusive", "run"),
        ("success", None),
        ("success", "run"),
    ]


def test_with_no_sandbox_it_stops_and_marks_no_artifact(scored, tmp_path, monkeypatch):
    shutil.copy(scored, store := tmp_path / "s.db")
    before = cli("export", store).stdout
    (tmp_path / "bwrap").symlink_to(program("false"))
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    result = cli("triage", store, "--top=2", "--sandbox=bubblewrap")
    assert result.exit_code == 2 and "bubblewrap" in result.stderr
    assert cli("export", store).stdout == before
