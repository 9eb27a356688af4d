import json

import pytest
from support import cli, write_files

SOUND = {"fit.py": "print(open('levels.csv').read())\n", "levels.csv": "hour,level\n0,1\n"}
BLOCKED = {"fit.py": "print(open('gone.csv').read())\n", "notes.py": "x = 1\n"}


@pytest.fixture
def baseline(artifact, tmp_path):
    folder, saved = artifact(BLOCKED), tmp_path / "old.json"
    assert cli("check", folder, "--output", saved).exit_code == 0
    return folder, saved


@pytest.mark.parametrize(
    ("files", "gate", "status"),
    [
        (BLOCKED, [], 0),
        (BLOCKED, ["--fail-on-blockers"], 1),
        (SOUND, ["--fail-on-blockers"], 0),
        (SOUND, ["--fail-under", "90"], 1),
        (SOUND, ["--fail-under", "0"], 0),
    ],
)
def test_gates_set_the_status_and_keep_the_report(artifact, files, gate, status):
    result = cli("check", artifact(files), "--format", "json", *gate)
    assert result.exit_code == status
    assert json.loads(result.stdout)["schema"] == 1


@pytest.mark.parametrize(
    ("change", "gate", "failure"),
    [
        ({"fit.py": "\n\n" + BLOCKED["fit.py"]}, [], None),
        ({}, ["--fail-on-blockers", "--fail-under", "90"], None),
        ({}, ["--rubric", "bioinformatics"], None),
        ({"gone.csv": "hour,level\n0,1\n"}, [], None),
        ({"notes.py": "x = open('other.csv')\n"}, [], "1 new blocker"),
        ({"notes.py": "x = '/home/lab7/tide'\n"}, [], "readiness fell"),
        ({"notes.py": "x = '/home/lab7/tide'\n"}, ["--allow-drop", "20"], None),
        ({"notes.py": "x = '/home/lab7/tide'\n"}, ["--fail-on-blockers"], None),
        ({"cut.ipynb": '{"cells": ['}, [], "1 more file could not be read"),
    ],
)
def test_a_baseline_fails_only_what_got_worse(baseline, change, gate, failure):
    folder, saved = baseline
    result = cli("check", write_files(folder, change), "--baseline", saved, *gate)
    assert result.exit_code == (1 if failure else 0)
    assert (failure or "Since the baseline") in result.stderr


def test_diff_names_new_and_fixed_blockers(baseline, tmp_path):
    folder, old = baseline
    new = tmp_path / "new.json"
    cli("check", write_files(folder, {"fit.py": "import lmfit\n"}), "-o", new)
    new.write_text(new.read_text(encoding="utf-8"), encoding="utf-16")  # As PowerShell's > saves it.
    changes = json.loads(cli("diff", old, new, "--format", "json").stdout)
    assert [blocker["rule"] for blocker in changes["new_blockers"]] == ["undeclared-import"]
    assert [blocker["rule"] for blocker in changes["fixed_blockers"]] == ["missing-input"]
    assert {"name": "import_resolvability", "old": 100, "new": 0} in changes["metrics"]
    for format_ in ("terminal", "markdown"):
        assert "lmfit" in cli("diff", old, new, "--format", format_).stdout


@pytest.mark.parametrize(
    ("content", "message"),
    [("[1", "is not a report"), ('{"schema": 1}', "is not a report"), ('{"schema": 2}', "newer reprolens")],
)
def test_a_bad_baseline_is_bad_input(artifact, tmp_path, content, message):
    write_files(tmp_path, {"old.json": content})
    result = cli("check", artifact(SOUND), "--baseline", tmp_path / "old.json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_misspelt_command_gets_a_suggestion():
    result = cli("chek")
    assert result.exit_code == 2
    assert "'check'" in result.stderr


@pytest.mark.parametrize("files", [{}, {"solve.f90": "program p\nend program\n"}, {"a.ipynb": "{"}])
def test_code_that_was_not_read_passes_no_blocker_gate_and_is_not_portable(artifact, files):
    folder = artifact(files)
    result = cli("check", folder, "--fail-on-blockers", "--format=json")
    assert (result.exit_code, "not read" in result.stderr) == (1, True)
    assert json.loads(result.stdout)["readiness"]["categories"]["C"]["score"] == 0
