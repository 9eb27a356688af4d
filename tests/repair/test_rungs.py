"""`run` climbs as far as it must, once, and within one time limit. What it calls proved was needed."""

import json
import time

import pytest
from support import cli, program

from reprolens import Limits, RunOptions
from reprolens.repair.rungs import run


@pytest.fixture(autouse=True)
def sandbox():
    program("bwrap")


def test_the_repaired_copy_is_built_once_and_gets_the_reruns(artifact):
    folder = artifact({"a.py": "print(1)", "b.py": "print(open('Levels.csv').read())", "levels.csv": "1"})
    lines = []
    report = run(folder, RunOptions(runs=2, only=("a.py", "b.py")), progress=lines.append)
    assert (report.outcome.mode, report.repaired.outcome.mode) == ("missing_data", "success")
    assert report.results.rung == "repaired"
    assert [outcome.probes["determinism"].score for outcome in (report.outcome, report.repaired.outcome)] == [
        None,
        100,
    ]
    assert [line for line in lines if "Running b.py" in line] == [
        "Running b.py [2/2]",
        "Attempt 1: Running b.py [2/2]",
        "Attempt 1: Running b.py [2/2] (run 2)",
    ]


def test_the_gate_is_about_the_first_rung_and_no_repair_stops_there(artifact):
    folder = artifact({"main.py": "print(open('Levels.csv').read())", "levels.csv": "1"})
    climbed = cli("run", folder, "--format=json", "--runs=1", "--require-success")
    stopped = cli("run", folder, "--format=json", "--runs=1", "--no-repair")
    assert (climbed.exit_code, json.loads(climbed.stdout)["repaired"]["outcome"]["mode"]) == (1, "success")
    assert json.loads(stopped.stdout)["repaired"] is None
    assert json.loads(stopped.stdout)["composite"] == json.loads(climbed.stdout)["composite"]


def test_the_total_time_limit_covers_the_repairs(artifact):
    code = "import time\ntime.sleep(2)\nopen('Levels.csv')\ntime.sleep(100)"
    began = time.monotonic()
    report = run(artifact({"main.py": code, "levels.csv": "1"}), RunOptions(limits=Limits(total_seconds=6)))
    assert "--total-timeout" in str(report.repaired or report.outcome.reason)
    assert time.monotonic() - began < 60


@pytest.mark.parametrize(
    ("code", "proofs"),
    [
        ("open('Levels.csv')", ["proved"]),
        ("import os\nif os.getpid() < 0:\n    open('Levels.csv')", ["not-proved"]),
        ("open('Levels.csv')\nopen('out/a', 'w')", ["proved", "proved"]),
        # The folder is made in a way that reading does not show.
        (
            "import mailbox, sys\nopen('Levels.csv')\nmailbox.Maildir(sys.float_repr_style[2] + 'ut')\n"
            "open('out/a', 'w')",
            ["proved", "not-proved"],
        ),
    ],
)
def test_a_repair_is_proved_only_where_it_was_reached_and_needed(verified, code, proofs):
    repairs = verified({"main.py": code, "levels.csv": "1"}).report.repairs
    assert [item.proof for item in repairs if item.path == "main.py"] == proofs
