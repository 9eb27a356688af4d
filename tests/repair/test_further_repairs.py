"""Repairs of the environment that take an index, a build or another ecosystem."""

import json
import tomllib
from datetime import date

import pytest
import yaml

from reprolens import RunOptions, fix

DAY = date(2023, 9, 1)


def changed(proposal):
    return {change.path: change.after.decode() for change in proposal.changes}


@pytest.fixture
def tidal(index):
    index.wheel("tidal", day="2021-01-01", extra={"tidal.py": "def fit(): return 1\n"})
    return index


@pytest.mark.parametrize("code", ["import tidal\nprint(tidal.fit())", "from tidal import *\nprint(fit())"])
def test_an_imports_namesake_is_taken_where_it_has_the_names_and_is_marked(verified, tidal, code):
    proposal = verified({"main.py": code}, as_of=DAY)
    assert changed(proposal) == {"requirements.txt": "tidal==1.0\n"}
    assert proposal.report.after.outcome.mode == "success"
    assert proposal.report.left[0].message.startswith("Confirm that tidal")


@pytest.mark.parametrize(
    ("files", "as_of", "is_asked"),
    [
        ({"main.py": "import tidal\nprint(tidal.fit(), tidal.predict())"}, DAY, True),
        ({"main.py": "from tidal import fit\nprint(fit())"}, date(2020, 6, 1), True),
        ({"main.py": "import tidal\nprint(1)"}, DAY, False),
        ({"main.py": "from tidal import fit\nprint(fit())", "old/tidal/notes.txt": "x"}, DAY, False),
    ],
    ids=["lacks-a-name", "published-later", "takes-no-name", "a-folder-of-its-own"],
)
def test_a_matching_name_alone_is_not_enough(artifact, tidal, tmp_path, files, as_of, is_asked):
    options = RunOptions(as_of=as_of, channels=(str(tmp_path / "no-channel"),))
    proposal = fix(artifact({".python-version": "3.11", **files}), options)
    assert "requirements.txt" not in changed(proposal)
    assert any("tidal" in path for path in tidal.requests) == is_asked


def test_an_old_pin_gets_the_build_tools_of_its_day(verified, index):
    for name in ("setuptools", "wheel"):
        index.wheel(name, "1.0", day="2019-01-01")
    index.wheel("setuptools", "2.0", day="2024-01-01")
    code = "import setuptools\nassert setuptools.VERSION == '1.0', 'use_2to3 is invalid'"
    index.source("aged", setup_code=code, build_needs=["setuptools"])
    proposal = verified({"requirements.txt": "aged==1.0\n", "main.py": "import aged\nprint(1)"}, as_of=DAY)
    assert (proposal.report.before.outcome.mode, proposal.report.after.outcome.mode) == (
        "install_dep",
        "success",
    )
    extras = {"aged": ["setuptools<=1.0", "wheel<=1.0"]}
    assert tomllib.loads(changed(proposal)["uv.toml"]) == {"extra-build-dependencies": extras}
    assert "requirements.txt" not in changed(proposal)


@pytest.mark.parametrize(
    ("before", "lock", "after"),
    [
        (
            '[project]\nname = "p"\nversion = "0"\ndependencies = [\n    "six",  # why\n]\n',
            {"uv.lock": '[[package]]\nname = "six"\nversion = "1.0"\n'},
            '[project]\nname = "p"\nversion = "0"\ndependencies = [\n    "six",  # why\n'
            '    "tabulate==1.0",\n]\n',
        ),
        (
            '[tool.poetry]\npackage-mode = false\n\n[tool.poetry.dependencies]\nsix = "*"  # why\n'
            "\n[tool.black]\n",
            {},
            '[tool.poetry]\npackage-mode = false\n\n[tool.poetry.dependencies]\nsix = "==1.0"  # why\n'
            'tabulate = "==1.0"\n\n[tool.black]\n',
        ),
    ],
)
def test_a_managers_project_gets_its_own_syntax(repaired, index, before, lock, after):
    index.wheel("six")
    index.wheel("tabulate")
    files = repaired({"pyproject.toml": before, "fit.py": "import six, tabulate\nprint(1)", **lock})
    assert files["pyproject.toml"].decode() == after
    assert files.keys() <= {"pyproject.toml", ".python-version"}
    assert any("uv lock" in item.message for item in repaired.report.left) == bool(lock)


R_CODE = {"a.R": "library(MASS)\nlibrary(jsonlite)\nlimma::lmFit(1)\nlibrary(zoo)\n"}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"install.R": 'install.packages("zoo")\n'},
            {
                "install.R": 'install.packages("zoo")\ninstall.packages("jsonlite")\n'
                'install.packages("BiocManager")\nBiocManager::install("limma")\n'
            },
        ),
        (
            {"DESCRIPTION": "Package: x\r\nImports:\r\n    zoo\r\nLicense: MIT\r\n"},
            {
                "DESCRIPTION": "Package: x\r\nImports:\r\n    zoo,\r\n    jsonlite,\r\n    limma\r\n"
                "License: MIT\r\n"
            },
        ),
        (
            {"environment.yml": "dependencies:\n- r-base\n- r-zoo\n"},
            {"environment.yml": "dependencies:\n- r-base\n- r-zoo\n- r-jsonlite\n- bioconductor-limma\n"},
        ),
        (
            {"renv.lock": json.dumps({"Packages": {"zoo": {"Version": "1.8"}}})},
            {"DESCRIPTION": "Imports:\n    jsonlite,\n    limma\n"},
        ),
    ],
)
def test_r_packages_are_written_where_the_project_keeps_them(repaired, files, expected):
    assert {path: data.decode() for path, data in repaired(R_CODE | files).items()} == expected


@pytest.mark.xdist_group("conda-forge")
def test_an_export_that_cannot_be_solved_is_cut_down_to_what_is_imported(verified, index, monkeypatch):
    monkeypatch.delenv("REPROLENS_CACHE")
    monkeypatch.delenv("XDG_CACHE_HOME")
    index.wheel("tabulate", "0.8.9")
    index.wheel("tabulate", "0.9.0")
    lines = ("python=3.11.3=hgone_0", "tabulate=0.8.9=pygone_0", "libgone=1.0=hgone_0")
    export = "channels:\n  - defaults\ndependencies:\n" + "".join(f"  - {line}\n" for line in lines) + "\n"
    proposal = verified({"environment.yml": export, "main.py": "import tabulate\nprint(1)"}, as_of=DAY)
    listed = yaml.safe_load(changed(proposal)["environment.yml"])["dependencies"]
    assert listed == ["python=3.11", "pip", {"pip": ["tabulate==0.8.9"]}]
    assert proposal.report.after.outcome.mode == "success"


def test_build_tools_are_held_at_their_day(verified, index, source_tree):
    index.wheel("builder", "1.0", day="2024-01-01")
    index.wheel("builder", "2.0", day="2026-06-01")
    package = source_tree("tides", "import builder; assert builder.VERSION == '1.0'", build_needs=["builder"])
    package["pyproject.toml"] += '[project]\nname = "tides"\nversion = "1.0"\n'
    report = verified({**package, "fit.py": "print(1)\n"}, as_of=date(2026, 1, 1)).report
    assert (report.before.outcome.mode, report.after.outcome.probes["install"].score) == ("install_dep", 100)
    assert '+requires = ["builder<=1.0"]' in report.diff


def test_build_tools_stay_held_when_the_packages_move_on(verified, index, source_tree):
    for name in ("builder", "tabulate"):
        index.wheel(name, "1.0", day="2024-01-01")
        index.wheel(name, "2.0", day="2026-06-01")
    package = source_tree("tides", "import builder; assert builder.VERSION == '1.0'", build_needs=["builder"])
    package["pyproject.toml"] += '[project]\nname = "tides"\nversion = "1.0"\n'
    code = "import tabulate\nif tabulate.VERSION < '2': raise ImportError('multiarray failed to import')\n"
    proposal = verified(
        {**package, "fit.py": code, "README.md": "```sh\npython fit.py\n```\n"}, as_of=date(2026, 1, 1)
    )
    assert changed(proposal)["requirements.txt"].split() == ["tabulate==2.0"]
    assert '+requires = ["builder<=1.0"]' in proposal.report.diff


def test_a_release_that_no_longer_builds_gives_way_alone(verified, index):
    index.wheel("builder", "1.0", day="2019-01-01")
    index.wheel("builder", "2.0", day="2026-06-01")
    index.source(
        "emcee", setup_code="import builder; assert builder.VERSION == '1.0'", build_needs=["builder"]
    )
    index.wheel("emcee", "2.0", day="2026-06-01")
    index.wheel("joblib", "1.0")
    index.wheel("joblib", "2.0", day="2026-06-01")
    proposal = verified({"fit.py": "import emcee, joblib\nprint(1)\n"}, as_of=date(2026, 1, 1))
    assert changed(proposal)["requirements.txt"].split() == ["emcee==2.0", "joblib==1.0"]
    assert proposal.report.after.outcome.mode == "success"


def test_a_stated_version_that_cannot_be_had_gives_way_and_the_prose_stays(repaired, index):
    index.wheel("tabulate", "0.9.0")
    files = repaired(
        {"README.md": "It needs tabulate==0.1.0 to run.\n", "fit.py": "import tabulate\nprint(1)"}
    )
    assert files["requirements.txt"] == b"tabulate==0.9.0\n"
    assert "README.md" not in files
    assert "relax-pin" in [item.kind for item in repaired.report.repairs]
