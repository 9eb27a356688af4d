"""Steps that are cut short, that run on a stand-in for a file, or that Stata runs."""

import os
import zipfile

import pytest
from support import program

from reprolens import Limits, RunOptions
from reprolens.repair.rungs import run

TRAIN = """import json, time
open("log.txt", "w").write(open("in.csv").read())
{stop}
json.dumps(1, colour=2), json.absent, time.strptime
import shutil, absent
shutil.copy("a", "b", quickly=True)
try:
    json.optional
except AttributeError:
    pass
"""


@pytest.mark.parametrize(
    ("stop", "error"),
    [("time.sleep(60)", "time limit"), ("raise RuntimeError('Found no NVIDIA driver')", "no GPU")],
)
def test_a_step_that_we_stop_says_how_far_it_got_and_what_the_rest_lacks(ran, stop, error):
    outcome = ran({"train.py": TRAIN.format(stop=stop), "in.csv": "1"}, limits=Limits(seconds=3))
    reach = outcome.steps[0].reach
    assert (outcome.mode, outcome.failures[0].error) == ("inconclusive", error)
    assert (str(reach.at), reach.inputs, reach.files) == ("train.py:3", ("in.csv",), ("log.txt",))
    assert not reach.imports_passed
    assert [(item.kind, item.name, item.at.line) for item in reach.absent] == [
        ("attribute", "json.absent", 4),
        ("module", "absent", 5),
        ("keyword", "shutil.copy(quickly=)", 6),
    ]


def test_a_crash_before_the_time_limit_is_a_failure(ran):
    outcome = ran({"bad.py": "1/0"}, commands=("python bad.py; sleep 60",), limits=Limits(seconds=2))
    assert [failure.error for failure in outcome.failures] == ["ZeroDivisionError", "time limit"]


@pytest.mark.parametrize(
    ("printed", "mode"),
    [
        ("Fit v2\\nusage: main.py [-h] FILE\\n\\n  -n N  (default: 3)", "inconclusive"),
        ("Please provide an input file.", "inconclusive"),
        ("Memory usage: 5 MB", "success"),
        ("Usage: main.py [N]\\nUsing the default.\\n0.5", "success"),
    ],
)
def test_to_say_how_it_is_used_is_no_work(ran, printed, mode):
    assert ran({"main.py": f"print('{printed}')"}, imports=False).mode == mode


@pytest.mark.parametrize("code", ["import json; json.load(open('a.json'))", "print(open('a.json').read())"])
def test_nothing_follows_from_a_file_that_we_could_not_read(tmp_path, code):
    program("bwrap")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("main.py", code)
        archive.writestr("a.json", "1")
        archive.getinfo("a.json").flag_bits |= 1
    assert run(tmp_path / "a.zip", RunOptions(runs=1)).outcome.failures[0].error == "incomplete copy"


STATA = """#!/bin/bash
for file; do :; done
while read -r line; do
    echo ". $line"
    case $line in
        use\\ absent*) printf 'file absent.dta not found\\nr(601);\\n\\nend of do-file\\nr(601);\\n'; break ;;
        reghdfe*) printf 'command reghdfe is unrecognized\\nr(199);\\n'; break ;;
    esac
done < "$file" > "$(basename "$file" .do).log"
"""


@pytest.mark.parametrize(
    ("command", "mode", "subject"),
    [
        ("use absent, clear", "missing_data", "absent.dta"),
        ("reghdfe y x", "missing_module", "reghdfe"),
        ("display 2", "success", None),
    ],
)
def test_the_users_stata_is_run_and_its_log_is_read(ran, tmp_path, monkeypatch, command, mode, subject):
    (tmp_path / "stata-se").write_text(STATA)
    (tmp_path / "stata-se").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    outcome = ran({"main.do": f"display 1\n{command}\n"}, commands=("stata -b do main.do",))
    assert outcome.mode == mode
    assert [(f.subject, f.path, f.line) for f in outcome.failures] == [(subject, "main.do", 2)] * bool(
        subject
    )


def test_without_stata_its_step_is_inconclusive(ran):
    outcome = ran({"main.do": "display 1\n"}, commands=("stata -b do main.do",))
    assert (outcome.mode, outcome.failures[0].subject) == ("inconclusive", "stata")
