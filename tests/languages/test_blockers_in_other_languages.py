"""What `check` makes of the facts of R and shell files."""

import pytest

import reprolens


def rules(folder):
    return {blocker.rule for blocker in reprolens.check(folder).blockers}


@pytest.mark.parametrize(
    "script",
    [
        "source activate tide\n",
        "assemble.py reads\n",
        "wget -P data/raw https://h.example/a.csv\ngzip data/raw/a.csv\nzcat data/raw/a.csv.gz\n",
        "perl -e 1 -- --out run\ncd run\ncat log.txt\n",
        "cp job.sh backup\ncat backup\n",
    ],
)
def test_working_shell_scripts_have_no_blockers(script, artifact):
    assert rules(artifact({"job.sh": script})) == set()


def test_a_shell_script_that_reads_an_absent_file(artifact):
    assert rules(artifact({"job.sh": "echo start\ngunzip levels.csv.gz\n"})) == {"missing-input"}


@pytest.mark.parametrize(("name", "found"), [("a.csv", False), ("b.csv", True)])
def test_here_starts_from_the_nearest_project(name, found, artifact):
    files = {
        "tide/tide.Rproj": "Version: 1.0\n",
        "tide/data/a.csv": "level\n1\n",
        "tide/src/deep/fit.R": f'read.csv(here::here("data", "{name}"))\n',
    }
    assert ("missing-input" in rules(artifact(files))) is found
