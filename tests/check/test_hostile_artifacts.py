"""Whatever an artifact holds, `check` ends in a report that says what it did not read."""

import os
import random
import shutil
import subprocess
import sys

import pytest
from msgspec.structs import replace
from support import cli

import reprolens
from reprolens.reports.render import FORMATS

SOUND = {"fit.py": "import lmfit\n"}
KINDS = [
    "a.py", "a.ipynb", "a.R", "a.Rmd", "a.jl", "a.m", "a.sh", "README.md", "README.rst", "requirements.txt",
    "setup.py", "setup.cfg", "pyproject.toml", "Pipfile", "environment.yml", "poetry.lock", "renv.lock",
    "DESCRIPTION", "Project.toml", "Dockerfile", "Makefile", "Snakefile", ".github/workflows/ci.yml",
]  # fmt: skip


def unread_beside_a_sound_file(folder):
    report = reprolens.check(folder)
    assert "lmfit" in {blocker.subject for blocker in report.blockers}
    return {item.path: item.reason for item in report.unread}


@pytest.mark.parametrize("name", KINDS)
def test_binary_junk_is_listed(artifact, name):
    assert name in unread_beside_a_sound_file(artifact(SOUND | {name: random.Random(1).randbytes(4000)}))


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("opener", ["(", "[", "{a: ", "> ", "*a "])
def test_runaway_nesting_stops_nothing(artifact, name, opener):
    assert set(unread_beside_a_sound_file(artifact(SOUND | {name: opener * 20_000}))) <= {name}


def test_pipes_loops_huge_files_and_deep_folders_are_listed(artifact):
    folder = artifact(SOUND | {"d/" * 150 + "deep.py": "x = 1\n", "huge.py": ""})
    os.mkfifo(folder / "pipe.py")
    os.truncate(folder / "huge.py", 3 * 2**30)
    (folder / "loop.py").symlink_to("loop.py")
    (folder / "self").symlink_to(".")
    (folder / os.fsdecode(b"caf\xe9.py")).write_text("x = 1\n")
    unread = unread_beside_a_sound_file(folder)
    assert set(unread) == {"pipe.py", "huge.py", "loop.py", "d/" * 100 + "d"}
    assert "limit" in unread["huge.py"]


def test_nothing_outside_the_artifact_is_read(artifact):
    outside = artifact(
        {"pins.txt": "outsider==1.0\n", "code.py": "import outsider\n", "doc.md": "# outsider"}
    )
    folder = artifact(
        {
            "requirements.txt": f"-r ../{outside.name}/pins.txt\n-r {outside}/pins.txt\n-r away/pins.txt\n",
            "README.rst": f"Install\n=======\n\n.. include:: {outside}/doc.md\n",
            "a.ipynb": {"cells": [f"%run ../{outside.name}/code.py"]},
        }
    )
    (folder / "linked.py").symlink_to(outside / "code.py")
    (folder / "away").symlink_to(f"../{outside.name}")
    report = reprolens.check(folder)
    assert {"linked.py", "away"} <= {item.path for item in report.unread}
    assert report.readiness.metrics["dep_pinning"].score in (0, 100, None)
    assert "outsider" not in reprolens.render(report, "json")


@pytest.mark.parametrize("format_", FORMATS)
def test_a_secret_appears_in_no_output(artifact, format_):
    secret = "q7Vt2mZx9LpR4wKd"
    folder = artifact(
        {
            "fit.py": f"password = '{secret}'; open('gone.csv')\nopen('{secret}.csv')\n",
            "requirements.txt": f"git+git://tide:{secret}@git.riverlab.example/gauges.git\n",
        }
    )
    result = cli("check", folder, "--format", format_, "--verbose")
    assert result.exit_code == 0
    assert secret[:8] not in result.output


def test_the_report_does_not_depend_on_where_the_folder_lies(artifact, tmp_path):
    here = artifact(SOUND | {"a.py": "from pathlib import Path\nopen(Path(__file__).parent / 'gone.csv')\n"})
    there = shutil.copytree(here, tmp_path / "site-packages" / "tests" / "docs")
    first = reprolens.check(here)
    assert replace(reprolens.check(there), subject=first.subject) == first


def test_the_report_does_not_depend_on_the_hash_seed(artifact):
    folder = artifact({f"{n}.py": f"import lmfit, emcee, p{n}\nopen('{n}.csv')\n" for n in range(8)})
    command = [sys.executable, "-m", "reprolens", "check", folder, "--format", "json"]
    outputs = {subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"}
    assert len(outputs) == 1


def test_the_links_of_a_virtual_environment_are_not_listed_as_unread(artifact):
    folder = artifact(SOUND | {".venv/pyvenv.cfg": "home = /usr/bin\n", ".venv/bin/activate": ""})
    (folder / ".venv/bin/python").symlink_to(sys.executable)
    (folder / "levels.csv").symlink_to(sys.executable)
    assert list(unread_beside_a_sound_file(folder)) == ["levels.csv"]


@pytest.mark.parametrize(
    ("line", "broken"), [("€ " * 20_000, True), (f"x = '{'é' * 20_000}'", False)], ids=["junk", "text"]
)
def test_a_very_long_line_is_judged_rightly(artifact, line, broken):
    report = reprolens.check(artifact({"fit.py": f"import lmfit\n{line}\n"}))
    assert [b.line for b in report.blockers if b.rule == "syntax-error"] == [2] * broken
    assert not report.unread
