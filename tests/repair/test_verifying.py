"""In the sandbox, against an index on loopback."""

import json
import sys
from datetime import date

import yaml
from support import cli, program

from reprolens.repair import fix

DAY = date(2026, 1, 1)
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def requirements(proposal):
    changed = {change.path: change.after.decode() for change in proposal.changes}
    return changed.get("requirements.txt", "").split()


def proofs(proposal):
    return {item.subject: item.proof for item in proposal.report.repairs}


def test_a_repair_is_proved_only_where_the_run_passed_it(verified, index):
    index.wheel("tabulate")
    code = 'import tabulate\nopen("out/a", "w")\nopen("A.csv")\nopen("absent.csv")\nopen("B.csv")\n'
    proposal = verified({"fit.py": code, "a.csv": "", "b.csv": ""})
    report = proposal.report
    assert proofs(proposal) == {
        "tabulate": "proved",
        "out": "proved",
        "A.csv": "proved",
        "B.csv": "not-proved",
    }
    assert (report.before.outcome.mode, report.after.outcome.mode) == ("missing_module", "missing_data")
    assert [item.subject for item in report.left] == ["absent.csv"]
    assert sorted(path.name for path in proposal.folder.iterdir()) == [
        ".python-version",
        "a.csv",
        "b.csv",
        "fit.py",
    ]


def test_what_a_library_asks_for_at_run_time_is_added(verified, index):
    index.wheel("pandas", extra={"pandas.py": "def read_excel(): import openpyxl"})
    index.wheel("openpyxl")
    files = {"fit.py": "import pandas\npandas.read_excel()\n"}
    proposal = verified(files)
    assert requirements(proposal) == ["openpyxl==1.0", "pandas==1.0"]
    assert (proposal.report.after.outcome.mode, proposal.report.attempts) == ("success", 2)
    proposal.write()
    assert fix(proposal.folder).changes == ()

    cut_short = verified(files, attempts=1).report
    assert (cut_short.after.outcome.mode, cut_short.attempts) == ("missing_module", 1)
    assert any("--attempts" in note for note in cut_short.notes)


def test_a_library_may_ask_in_its_own_words(verified, index):
    asking = "try: import tqdm\nexcept ImportError: raise ImportError('tqdm is required for this.')"
    index.wheel("scanpy", extra={"scanpy.py": asking})
    index.wheel("tqdm")
    assert requirements(verified({"fit.py": "import scanpy\nprint(1)\n"})) == ["scanpy==1.0", "tqdm==1.0"]


def test_an_unknown_module_is_installed_only_on_the_users_word(verified, index):
    index.wheel("tidelib")
    files = {"fit.py": "import tidelib\nprint(1)\n"}
    assert verified(files).changes == ()
    assert index.requests == []
    assert verified(files, add=["tidelib"]).report.after.outcome.mode == "success"


def test_older_versions_are_tried_where_a_name_has_gone(verified, index):
    index.wheel("tabulate", "1.0", day="2024-06-01", extra={"tabulate.py": "old = 1"})
    index.wheel("tabulate", "2.0", day="2025-06-01")
    proposal = verified({"fit.py": "import tabulate\nprint(tabulate.old)\n"}, as_of=DAY)
    assert requirements(proposal) == ["tabulate==1.0"]
    assert proposal.report.after.outcome.mode == "success"


def test_a_package_built_with_todays_numpy_gets_todays_versions(verified, index):
    index.wheel("numpy", "1.25", day="2024-06-01")
    index.wheel("numpy", "1.26", day="2025-06-01")
    index.wheel("numpy", "2.3", day="2026-06-01")
    check = "import numpy\nif numpy.VERSION < '2': raise ImportError('multiarray failed to import')"
    index.wheel("hdbscan", needs=["numpy"], extra={"hdbscan.py": check})
    proposal = verified({"fit.py": "import hdbscan\nprint(1)\n"}, as_of=DAY, attempts=2)
    assert proposal.report.after.outcome.mode == "success"


def test_what_ran_keeps_running(verified, index):
    index.wheel("tabulate", "1.0", day="2024-01-01")
    index.wheel("tabulate", "2.0", day="2026-06-01")
    files = {
        "requirements.txt": "tabulate\n",
        "fit.py": 'import tabulate\nassert tabulate.VERSION == "2.0"\n',
    }
    assert requirements(verified(files, as_of=DAY)) == ["tabulate==2.0"]
    assert verified(files, as_of=DAY, attempts=1).changes == ()


def test_a_package_that_does_not_build_gives_way_unless_the_code_needs_it(verified, index):
    index.source("emcee", setup_code="raise SystemExit(1)")
    assert (
        verified({"requirements.txt": "emcee\n", "fit.py": "print(1)\n"}).report.after.outcome.mode
        == "success"
    )
    assert verified({"requirements.txt": "emcee\n", "fit.py": "import emcee\nprint(1)\n"}).changes == ()


def test_run_shows_the_repaired_outcome_beside_the_declared_one(artifact, index):
    program("bwrap")
    index.wheel("tabulate")
    folder = artifact({"fit.py": "import tabulate\nprint(1)\n", ".python-version": PYTHON})
    plain = json.loads(cli("run", folder, "--runs=2", "--no-repair", "--format=json").stdout)
    both = json.loads(cli("run", folder, "--runs=2", "--repair", "--format=json").stdout)
    assert (both["outcome"]["mode"], both["composite"]) == ("missing_module", plain["composite"])
    assert both["repaired"]["outcome"]["mode"] == "success"
    assert both["repaired"]["outcome"]["probes"]["determinism"]["score"] == 100
    shown = cli("run", folder, "--runs=1", "--repair", "--require-success")
    assert shown.exit_code == 1
    assert not (folder / "requirements.txt").exists()


def test_a_package_that_no_step_needs_cannot_spoil_the_repair(verified, index):
    index.wheel("tabulate")
    index.wheel("joblib")
    index.source("emcee", setup_code="raise SystemExit(1)")
    files = {"run.py": "import tabulate\nprint(1)\n", "old/tools.py": "import emcee, joblib\n"}
    proposal = verified(files)
    assert requirements(proposal) == ["joblib==1.0", "tabulate==1.0"]
    assert proposal.report.after.outcome.mode == "success"
    assert [item.subject for item in proposal.report.left] == ["emcee"]


def test_an_install_that_could_not_be_judged_is_offered_as_not_proved(verified, index):
    index.password = "unknown"
    assert proofs(verified({"fit.py": "import joblib\nprint(1)\n"})) == {"joblib": "not-proved"}


def test_conda_supplies_a_package_that_needs_a_system_library(verified, index):
    index.source("psycopg2", setup_code="raise SystemExit(1)")
    index.wheel("tabulate", needs=["joblib"])
    index.wheel("joblib")
    files = {".python-version": "3.11", "requirements.txt": "psycopg2\ntabulate\n"}
    proposal = verified({**files, "fit.py": "import psycopg2, tabulate\nprint(1)\n"})
    (change,) = proposal.changes
    python, native, _, pip = yaml.safe_load(change.after)["dependencies"]
    assert (change.path, python, native[:10]) == ("environment.yml", "python=3.11", "psycopg2=2")
    assert pip == {"pip": ["tabulate==1.0", "joblib==1.0"]}
    assert proposal.report.after.outcome.mode == "success"


def test_a_package_that_reads_the_files_beside_it_runs_in_place(verified, source_tree):
    package = source_tree("tides") | {"tides.py": "open(__file__[:-8] + 'levels.csv')", "levels.csv": "1"}
    package["pyproject.toml"] += '[project]\nname = "tides"\nversion = "1.0"\n'
    proposal = verified({**package, "examples/fit.py": "import tides\nprint(1)\n"})
    assert (requirements(proposal), proposal.report.after.outcome.mode) == (["-e", "."], "success")


def test_no_release_from_before_its_python_is_pinned(verified, index):
    index.wheel("numpy", "2.0")
    index.wheel("numpy", "2.5")
    index.wheel("numba", "0.40")
    index.wheel("numba", "0.65", needs=["numpy<2.5"])
    index.wheel("librosa", needs=["numba"])
    assert "numba==0.65" in requirements(verified({"fit.py": "import numpy, librosa\nprint(1)\n"}))
