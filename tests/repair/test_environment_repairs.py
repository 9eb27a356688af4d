"""With no sandbox, so that nothing is run."""

import json
import tomllib
from datetime import date

import pytest
import yaml
from support import notebook

DAY = date(2021, 6, 1)


@pytest.fixture(autouse=True)
def packages(index):
    for name in ("numpy", "pillow", "tabulate", "tidelib"):
        needs = ["joblib"] if name == "pillow" else []
        for version, day in (("1.0", "2019-01-01"), ("1.23", "2021-01-01"), ("2.0", "2024-01-01")):
            index.wheel(name, version, needs, day)
    index.wheel("joblib", "0.9")
    index.wheel("joblib", "1.4", day="2024-01-01")


def lines(data):
    return data.decode().splitlines()


def test_imports_are_pinned_as_of_the_day_with_all_that_they_need(repaired):
    changed = repaired({"fit.py": "import os, PIL.Image\nprint(1)"}, as_of=DAY)
    assert lines(changed["requirements.txt"]) == [
        "pillow==1.23",
        "",
        "# Needed by the packages above",
        "joblib==0.9",
    ]
    assert changed[".python-version"] == b"3.8\n"
    assert {item.proof for item in repaired.report.repairs} == {"not-verified"}
    assert repaired.report.after.outcome is None
    assert repaired.report.after.readiness > repaired.report.before.readiness


def test_a_name_that_only_matches_is_neither_asked_for_nor_written(repaired, index):
    changed = repaired({"fit.py": "import tidelib, numpy\nprint(1)"})
    assert lines(changed["requirements.txt"]) == ["numpy==2.0"]
    assert [item.subject for item in repaired.report.left] == ["tidelib"]
    assert not any("tidelib" in path for path in index.requests)


def test_the_authors_own_word_names_a_package(repaired):
    readme = "# Tides\n\n## Install\n\n```sh\npip install tidelib==1.0\n```\n"
    changed = repaired({"fit.py": "import tidelib\nprint(1)", "README.md": readme})
    assert lines(changed["requirements.txt"]) == ["tidelib==1.0"]


@pytest.mark.parametrize(
    ("remark", "is_named"),
    [
        ("# !pip install -q tidelib", True),
        ("x = 1  # pip install tidelib", True),
        ("# pip install numpy and copy tidelib here", False),
        ("# pip install -i https://example.org tidelib", False),
        ("# Do not pip install tidelib", False),
    ],
)
def test_an_install_line_in_a_comment_names_a_package(repaired, remark, is_named):
    changed = repaired({"fit.py": f"{remark}\nimport tidelib\nprint(1)"})
    assert (b"tidelib" in changed.get("requirements.txt", b"")) == is_named


def test_a_magic_needs_its_package(repaired, index):
    index.wheel("matplotlib")
    changed = repaired({"fit.ipynb": notebook(["%matplotlib inline\nprint(1)"])})
    assert lines(changed["requirements.txt"]) == ["matplotlib==1.0"]


def test_a_steps_package_is_not_lost_to_another_import_name_elsewhere(repaired, index):
    index.wheel("matplotlib")
    changed = repaired({"a.py": "import matplotlib\nprint(1)", "b.py": "import pylab"}, only=("a.py",))
    assert lines(changed["requirements.txt"]) == ["matplotlib==1.0"]


def test_versions_are_bounded_by_the_api_that_the_code_uses(repaired):
    changed = repaired({"fit.py": "import numpy as np\nprint(np.float)"})
    assert lines(changed["requirements.txt"]) == ["numpy==1.23"]


@pytest.mark.parametrize(
    ("recorded", "code", "python"),
    [("3.7.4", "print(1)", "3.7"), ("3.7.4", "print(x := 1)", "3.8"), (None, "print 1", "2.7")],
)
def test_python_comes_from_the_notebooks_and_the_syntax(repaired, recorded, code, python):
    saved = json.loads(notebook([code]))
    saved["metadata"]["language_info"] = {"name": "python", "version": recorded}
    assert lines(repaired({"fit.ipynb": json.dumps(saved)})[".python-version"]) == [python]


def test_uninstallable_lines_are_repaired_in_place(repaired, index):
    before = [
        "# Tides",
        "PIL",
        "NumPy @ file:///opt/conda/conda-bld/numpy_17/work",
        "tabulate=1.0  # tables",
        "os",
        "tidelib @ file:///home/ann/tidelib",
        "pywin32==300",
    ]
    changed = repaired({"requirements.txt": "\r\n".join(before), "fit.py": "print(1)"}, as_of=DAY)
    assert changed["requirements.txt"].decode().split("\r\n") == [
        "# Tides",
        "pillow==1.23",
        "numpy==1.23",
        "tabulate==1.0  # tables",
        "# os  (it is part of Python)",
        "# tidelib @ file:///home/ann/tidelib  (a path on the author's machine)",
        'pywin32==300; sys_platform == "win32"',
        "",
        "# Needed by the packages above",
        "joblib==0.9",
        "",
    ]
    assert not any("tidelib" in path for path in index.requests)


def test_only_the_pins_that_conflict_are_relaxed(repaired, index):
    index.wheel("pandas", "1.2", ["numpy>=1.20"])
    files = {
        "requirements.txt": "pandas==1.2\nnumpy==1.0\ntabulate==1.0\njoblib==1.4\n",
        "fit.py": "print(1)",
    }
    assert lines(repaired(files)["requirements.txt"]) == [
        "pandas==1.2",
        "numpy==2.0",
        "tabulate==1.0",
        "joblib==1.4",
    ]
    assert [item.subject for item in repaired.report.repairs if item.kind == "relax-pin"] == ["numpy==1.0"]


def test_a_pin_that_is_newer_than_the_day_stays(repaired):
    changed = repaired({"requirements.txt": "numpy==2.0\ntabulate\n", "fit.py": "print(1)"}, as_of=DAY)
    assert lines(changed["requirements.txt"])[0] == "numpy==2.0"


def test_a_conda_export_is_freed_from_its_system_and_completed(repaired):
    export = "name: t\ndependencies:\n- python=3.8.5=h5fd99cc_1\n- vc=14.2=h21ff451_1\n"
    export += "- pip:\n  - joblib==0.9\nprefix: C:/t\n"
    changed = repaired({"environment.yml": export, "fit.py": "import numpy, emcee\nprint(1)"})
    assert yaml.safe_load(changed["environment.yml"]) == {
        "name": "t",
        "dependencies": ["python=3.8.5", "numpy", "pip", {"pip": ["joblib==0.9", "emcee"]}],
        "prefix": "C:/t",
    }
    assert list(changed) == ["environment.yml"]


def test_a_pipfile_gets_its_own_syntax(repaired):
    pipfile = "[packages]\nnumpy = '*'\njoblib = {extras = ['x'], version = '>=1'}\ngone = '*'\n"
    pipfile += '\n[requires]\npython_version = "3.9"\n'
    changed = repaired({"Pipfile": pipfile, "fit.py": "import numpy, tabulate\nprint(1)"})
    assert tomllib.loads(changed.pop("Pipfile").decode())["packages"] == {
        "numpy": "==2.0",
        "joblib": {"extras": ["x"], "version": "==1.4"},
        "tabulate": "==2.0",
    }
    assert changed == {}


def test_binder_gets_its_own_files(repaired):
    changed = repaired({"binder/requirements.txt": "numpy\n", "fit.py": "print(1)"}, as_of=DAY)
    assert changed == {"binder/requirements.txt": b"numpy==1.23\n", "binder/runtime.txt": b"python-3.8\n"}


def test_a_packages_metadata_keeps_its_ranges(repaired):
    setup = 'from setuptools import setup\nsetup(name="t", install_requires=["numpy>=1", "PIL"])\n'
    changed = repaired({"setup.py": setup, "fit.py": "print(1)"}, as_of=DAY)
    assert changed["setup.py"].decode() == setup.replace("PIL", "pillow")
    assert lines(changed["requirements.txt"])[:2] == ["numpy==1.23", "pillow==1.23"]


def test_a_lock_is_left_to_its_own_tool(repaired):
    files = {
        "requirements.txt": f"numpy==1.0 --hash=sha256:{'0' * 64}\n",
        "fit.py": "import tabulate\nprint(1)",
    }
    assert repaired(files) == {}
    assert "tabulate" in [item.subject for item in repaired.report.left]


def test_no_source_package_is_built_outside_a_sandbox(repaired, index, tmp_path):
    index.source("emcee", setup_code=f"open({str(tmp_path / 'built')!r}, 'w')")
    changed = repaired({"fit.py": "import emcee, numpy\nprint(1)"})
    assert lines(changed["requirements.txt"]) == ["emcee", "numpy==2.0"]
    assert not (tmp_path / "built").exists()


def test_with_no_index_packages_are_still_named(repaired, index):
    index.password = "unknown"
    assert lines(repaired({"fit.py": "import numpy\nprint(1)"})["requirements.txt"]) == ["numpy"]
    assert any("could not be chosen" in note for note in repaired.report.notes)


def test_a_package_that_has_no_folder_leaves_setup_py(repaired):
    setup = 'from setuptools import setup\nsetup(name="t", packages=["gone", "tides"])\n'
    changed = repaired({"setup.py": setup, "tides/__init__.py": ""})
    assert changed["setup.py"].decode() == setup.replace('"gone", ', "")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("['os', 'numpy', \"json\"]", "['numpy', ]"),
        ("[\n  'os',\n  'numpy']", "[\n  # 'os',  (it is part of Python)\n  'numpy']"),
    ],
)
def test_what_cannot_be_installed_leaves_a_packages_metadata(repaired, before, after):
    setup = 'from setuptools import setup\nsetup(name="t", install_requires={})\n'
    changed = repaired({"setup.py": setup.format(before), "fit.py": "print(1)"})
    assert changed["setup.py"].decode() == setup.format(after)
    assert lines(changed["requirements.txt"]) == ["numpy==2.0"]


@pytest.mark.parametrize(
    ("code", "is_old"),
    [
        ("print 1", True),
        ("print(list(xrange(3)))", True),
        ("import urllib2", True),
        ("print(f'{xrange(3)}')", False),
        ("try:\n    xrange\nexcept NameError:\n    xrange = range\nprint(xrange(3))", False),
    ],
)
def test_python_2_is_known_by_its_syntax_and_by_its_names(repaired, code, is_old):
    assert (repaired({"fit.py": f"import numpy\n{code}\n"})[".python-version"] == b"2.7\n") == is_old


def test_a_python_among_the_requirements_moves_to_its_own_file(repaired):
    changed = repaired({"requirements.txt": "Python 3.9\n", "fit.py": "print(1)"})
    assert changed[".python-version"] == b"3.9\n"
    assert changed["requirements.txt"].startswith(b"# Python")


def test_a_constraints_file_holds_for_the_pins(repaired):
    files = {
        "requirements.txt": "-c most.txt\nnumpy\n",
        "most.txt": "numpy<2\n",
        "fit.py": "import numpy\nprint(1)",
    }
    assert lines(repaired(files)["requirements.txt"]) == ["-c most.txt", "numpy==1.23"]


def test_no_second_pip_section_is_added(repaired):
    files = {
        "environment.yml": "dependencies:\n- numpy\n- pip: [joblib]\n",
        "fit.py": "import emcee\nprint(1)",
    }
    assert repaired(files) == {}


def test_a_new_file_that_git_would_ignore_is_pointed_out(repaired):
    repaired({".gitignore": "*.pyc\n.python-version\n", "fit.py": "print(1)"})
    assert [item.subject for item in repaired.report.left] == [".python-version"]
