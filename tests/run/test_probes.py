"""The six probes, the failure modes and the report."""

import json
import re
import subprocess
import sys
import zipfile

import pytest
from support import cli, notebook, program

from reprolens import Limits, RunOptions
from reprolens.repair.rungs import run

SERIES = f"{sys.version_info.major}.{sys.version_info.minor}"


def scores(outcome):
    return {name: probe.score for name, probe in outcome.probes.items()}


def place(failure):
    return failure.mode, failure.error, failure.path, failure.cell, failure.line


@pytest.mark.parametrize(
    ("code", "mode", "error", "subject"),
    [
        ("import absent.part", "missing_module", "ModuleNotFoundError", "absent"),
        ("open('data/raw.csv')", "missing_data", "FileNotFoundError", "data/raw.csv"),
        ("undefined", "code_error", "NameError", "undefined"),
        ("raise ValueError  # No module named x", "code_error", "ValueError", ""),
        (
            "import subprocess; subprocess.run(['absent-tool'])",
            "inconclusive",
            "missing program",
            "absent-tool",
        ),
        ("raise ImportError('`Import xlrd` failed.')", "missing_module", "ImportError", "xlrd"),
        ("raise RuntimeError('Kaleido requires Google Chrome')", "inconclusive", "no browser", ""),
        ("input()", "inconclusive", "no input", ""),
    ],
)
def test_a_failure_is_named_and_placed_where_it_arose(ran, code, mode, error, subject):
    outcome = ran({"main.py": "import helper\nhelper.go()\n", "helper.py": f"def go():\n    {code}\n"})
    failure = outcome.failures[0]
    assert (outcome.mode, failure.subject, failure.step) == (mode, subject, "main.py")
    assert place(failure) == (mode, error, "helper.py", None, 2)
    assert scores(outcome)["execute"] == (None if mode == "inconclusive" else 0)


def test_a_download_is_our_fault_without_the_network_and_theirs_with_it(ran, server):
    def download(name, **options):
        return ran({"main.py": f"import urllib.request as r\nr.urlopen('{server.url}/{name}')"}, **options)

    assert "--network" in download("data").reason
    assert not server.requests
    assert download("data", network=True).mode == "success"
    assert download("gone", network=True).mode == "missing_data"


@pytest.mark.parametrize(
    ("code", "lacking"),
    [
        ("import json\njson.load(open('big.json'))", "Git LFS"),
        ("import solver_kit", "the submodule vendor/solver-kit"),
        ("open('vendor/solver-kit/table.csv')", "the submodule vendor/solver-kit"),
        ("import json\nundefined\njson.load(open('big.json'))", ""),
        ("open('absent.csv')", ""),
    ],
)
def test_what_only_a_full_clone_has_is_not_held_against_a_repository(artifact, code, lacking):
    program("bwrap")
    folder = artifact(
        {
            "main.py": f"print(1)\n{code}\n",
            "big.json": f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 9\n",
            ".gitmodules": '[submodule "kit"]\n\tpath = vendor/solver-kit\n',
        }
    )
    options = RunOptions(runs=1, imports=False, python=SERIES)
    assert run(folder, options).outcome.mode != "inconclusive"
    for words in ("init", "add .", "-c user.name=a -c user.email=a@example.org commit -m First"):
        subprocess.run([program("git"), *words.split()], cwd=folder, check=True, capture_output=True)
    outcome = run(folder, options).outcome
    assert (outcome.mode == "inconclusive") == bool(lacking) and lacking in outcome.reason


def test_a_file_that_could_not_be_unpacked_is_not_held_against_an_archive(tmp_path):
    program("bwrap")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("main.py", "print(open('data/a.csv').read())")
        archive.writestr("data/a.csv", "1")
        archive.getinfo("data/a.csv").flag_bits |= 1
    assert "encrypted" in run(tmp_path / "a.zip", RunOptions(runs=1, python=SERIES)).outcome.reason


def test_a_script_that_wants_arguments_can_be_given_a_command(ran):
    files = {"main.py": "import argparse\np = argparse.ArgumentParser()\np.add_argument('n')\np.parse_args()"}
    assert "--command" in ran(files).reason
    assert ran(files, commands=("python main.py 3",)).mode == "success"


def test_steps_run_in_the_order_of_their_files_and_share_a_copy(ran):
    files = {"a.py": "print(open('made.txt').read())", "b.py": "open('made.txt', 'w').write('1')"}
    assert [(step.path, step.mode) for step in ran(files).steps] == [("b.py", "success"), ("a.py", "success")]
    files["b.py"] = "import time\ntime.sleep(30)\n" + files["b.py"]
    assert {step.mode for step in ran(files, limits=Limits(seconds=2)).steps} == {"inconclusive"}


def test_determinism_shows_what_differed_and_ignores_what_always_does(ran):
    code = """
import datetime, gzip, os, random, time
assert not os.path.exists("same.txt") and not os.path.exists("/tmp/seen")
open("/tmp/seen", "w")
print(datetime.datetime.now(), object(), time.time(), time.ctime(), f"took {random.random():.4f} s")
open("same.txt", "w").write("1")
gzip.GzipFile("same.gz", "wb", mtime=random.randrange(10**9)).write(b"1")
open("varies.csv", "w").write(f"x\\n{random.random()}\\n")
"""
    outcome = ran({"main.py": code}, runs=3)
    (difference,) = outcome.differences
    assert scores(outcome)["determinism"] == 75
    assert (difference.kind, difference.path) == ("file", "varies.csv")
    assert float(difference.expected) != float(difference.found)


def test_imports_are_tried_for_files_that_did_not_run(ran):
    files = {
        "main.py": "print(1)",
        "fine.py": "import json\ntry:\n    import absent\nexcept ImportError:\n    pass\n",
        "direct.py": "import os\nfrom json import nothing\n",
        "through.py": "import direct\n",
    }
    outcome = ran(files)
    assert (outcome.mode, scores(outcome)["imports"]) == ("success", 50)
    assert [(f.path, f.line) for f in outcome.failures] == [("direct.py", 2), ("through.py", 1)]


def test_the_share_of_tests_that_pass(ran):
    tests = "import pytest\n" + "".join(
        f"def test_{n}():\n    {body}\n"
        for n, body in enumerate(["assert 1", "assert 2", "assert 3", "import pluggy", "pytest.skip()"])
    )
    outcome = ran({"main.py": "print(1)", "tests/test_it.py": tests})
    failure = next(failure for failure in outcome.failures if failure.probe == "tests")
    assert (outcome.mode, scores(outcome)["tests"]) == ("success", 75)
    assert (failure.mode, failure.subject, failure.step) == (
        "missing_module",
        "pluggy",
        "tests/test_it.py::test_3",
    )


def saved(cells, language="python"):
    document = json.loads(notebook(list(cells)))
    document["metadata"]["kernelspec"] = {"name": "of-the-author", "display_name": "", "language": language}
    for cell, text in zip(document["cells"], cells.values(), strict=True):
        cell["outputs"] = [{"output_type": "stream", "name": "stdout", "text": [text]}] if text else []
    return json.dumps(document)


def test_notebooks_run_in_their_folder_and_are_compared_with_what_they_saved(ran):
    files = {
        "nb/data.txt": "7",
        "nb/same.ipynb": saved(
            {"%time x = open('data.txt').read()": "CPU times: user 1 s\nWall time: 2 s\n", "print(x)": "7\n"}
        ),
        "nb/stale.ipynb": saved({"print(2)": "1\n"}),
        # The kernel needs tornado; that must not make it importable.
        "nb/undeclared.ipynb": saved({"import IPython.display": "", "x = 1\nimport tornado": ""}),
    }
    outcome = ran(files, runs=2)
    assert [step.saved_outputs for step in outcome.steps] == ["match", "differ", None]
    assert [(d.against, d.path, d.cell, d.expected, d.found) for d in outcome.differences] == [
        ("saved", "nb/stale.ipynb", 1, "1", "2")
    ]
    assert place(outcome.failures[0]) == (
        "missing_module",
        "ModuleNotFoundError",
        "nb/undeclared.ipynb",
        2,
        2,
    )
    assert scores(outcome)["notebooks"] == pytest.approx(200 / 3)
    assert (scores(outcome)["execute"], scores(outcome)["determinism"]) == (0, 100)


def test_the_kernel_leaves_the_artifacts_pins_alone_and_install_lines_count(ran):
    cells = [
        "%pip install six==1.15.0",
        "import six, traitlets\nprint(six.__version__, traitlets.__version__)",
    ]
    outcome = ran({"requirements.txt": "traitlets==5.9.0", "a.ipynb": {"cells": cells}})
    assert outcome.mode == "success"
    assert "1.15.0 5.9.0" in next(log.tail for log in outcome.logs if log.name == "a.ipynb")


@pytest.mark.parametrize(
    "pins",
    [
        "typing-extensions==4.3.0",  # The last IPython whose metadata allows it needs a later one.
        "ipython==8.10.0\nbackcall==0.1.0",  # It has no wheel.
    ],
)
def test_the_kernel_starts_beside_old_pins(ran, pins):
    outcome = ran({"requirements.txt": pins, "a.ipynb": {"cells": ["print(1)"]}}, python="3.11")
    assert outcome.mode == "success"


def test_what_follows_a_blocked_download_is_not_held_against_the_notebook(ran, server):
    cells = [
        f"!python -c \"import urllib.request as r; r.urlretrieve('{server.url}/data', 'd')\"",
        "open('d')",
    ]
    outcome = ran({"a.ipynb": {"cells": cells}})
    assert (outcome.mode, outcome.failures[0].cell) == ("inconclusive", 1)
    assert ran({"a.ipynb": {"cells": [cells[0], "import absent"]}}).mode == "missing_module"


def test_a_broken_notebook_is_a_failure(ran):
    outcome = ran({"a.ipynb": "<<<<<<< HEAD"})
    assert (outcome.mode, outcome.failures[0].path, scores(outcome)["notebooks"]) == (
        "code_error",
        "a.ipynb",
        0,
    )


def test_r_notebooks(ran):
    outcome = ran(
        {"a.ipynb": saved({"library(MASS)\ncat(sum(1:3))": "6", "library(jsonlite)": ""}, "R")}, python=None
    )
    assert place(outcome.failures[0])[::3] == ("missing_module", 2)
    assert (outcome.failures[0].subject, scores(outcome)["imports"]) == ("jsonlite", 0)


def test_the_report(artifact):
    program("bwrap")
    secret = "ghp_" + "a1B2c3D4e5" * 3 + "F6g7H8"
    folder = artifact(
        {"main.py": f"token = '{secret}'\nprint(token, '\\x1b]0;title\\x07')\nopen('in.csv')\n"}
    )
    result = cli("run", folder, "--verbose", "--require-success")
    assert result.exit_code == 1
    assert "Running main.py" in result.stderr
    assert re.search(r"main\.py:3\b.*FileNotFoundError", result.stdout, re.S)
    assert secret not in result.stdout
    assert "\x07" not in result.stdout


@pytest.mark.parametrize(
    ("given", "mode", "score", "alpha"),
    [
        ({"install": 100, "execute": True, "tests": None}, "success", 100, 0.385),
        ({"probes": {"Install": {"score": 0}, "execute": 0, "imports": 100}}, "install_dep", 15.38, 0.455),
        ({"mode": "inconclusive", "install": 100}, "inconclusive", None, 0),
    ],
)
def test_probe_values_from_another_runner(artifact, tmp_path, given, mode, score, alpha):
    (tmp_path / "probes.json").write_text(json.dumps(given), "utf-16")
    report = json.loads(
        cli("run", artifact({"a.py": "1/0"}), "--probes", tmp_path / "probes.json", "--format=json").stdout
    )
    assert report["outcome"]["mode"] == mode
    assert (report["outcome"]["score"], report["composite"]["alpha"]) == pytest.approx(
        (score, alpha), abs=0.01
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[1]", "not a JSON object"),
        ('{"instal": 100}', "'instal' is not a probe"),
        ('{"install": 101}', "from 0 to 100"),
        ("{}", "no probe value"),
        ('{"install": 0, "execute": 100}', "after an install that failed"),
    ],
)
def test_bad_probe_values_are_refused(artifact, tmp_path, text, message):
    (tmp_path / "probes.json").write_text(text)
    result = cli("run", artifact({}), "--probes", tmp_path / "probes.json")
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(
    "option", ["--memory=lots", "--timeout=0", "--python=4", "--only=absent.py", "--as-of=May"]
)
def test_bad_options_are_refused(artifact, option):
    program("bwrap")
    result = cli("run", artifact({"main.py": "print(1)"}), option)
    assert result.exit_code == 2
    assert option.partition("=")[2] in result.stderr
