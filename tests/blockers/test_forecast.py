"""The forecast and waivers."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import notebook, write_files

import reprolens

CELLS = [
    "import numpy as np\nnp.float(1)",
    "import lmfit",
    "import pandas as pd\npd.read_csv('data/a.csv')",
    "open('data/b.csv')",
    "open('figures/a.txt', 'w')",
    "print(depth)",
    "!samtools index a.bam",
    "x = 1",
]
REPAIRS = [
    {"requirements.txt": "numpy\npandas\nlmfit\n"},
    {"requirements.txt": "numpy==1.26.4\npandas==2.2.1\nlmfit==1.3.1\n"},
    {"requirements.txt": "numpy==1.19.5\npandas==1.1.5\nlmfit==1.0.2\n"},
    {"environment.yml": "dependencies:\n  - python=3.11\n  - numpy\n  - pandas\n  - lmfit\n"},
    {"data/a.csv": "hour,level\n0,1.2\n"},
]
CODE = st.lists(st.sampled_from(CELLS), min_size=1, max_size=4)


@settings(max_examples=120)
@given(CODE, CODE, st.booleans(), st.sampled_from(REPAIRS))
def test_a_dependency_file_or_the_input_never_raises_the_risk(cells, lines, has_notebook, repair):
    files = {"fit.py": "\n".join(line for line in lines if line[0] != "!")}
    if has_notebook:
        files["a.ipynb"] = {"cells": cells}
    with tempfile.TemporaryDirectory() as folder:
        before = reprolens.check(write_files(Path(folder), files)).forecast.risk
        assert reprolens.check(write_files(Path(folder), repair)).forecast.risk <= before


@pytest.mark.parametrize(
    ("cells", "others", "mode"),
    [
        (["import numpy, pandas"], {}, "success"),
        (["x = 1"], {"old/tool.py": "import lmfit\nopen('a.csv')\n"}, "success"),
        (["import lmfit", "print(depth)"], {}, "missing_module"),
        (["print(depth)", "import lmfit"], {}, "code_error"),
        (["open('a.csv')", "print(depth)"], {}, "missing_data"),
        (["import tides"], {"tides.py": "import fits\n", "fits.py": "import lmfit\n"}, "missing_module"),
        (["import lmfit"], {"b.ipynb": {"cells": ["open('a.csv')"]}}, "missing_module"),
        (["!pip install os re gzip shutil", "open('a.csv')"], {}, "missing_data"),
        (["open('a.csv')"], {"requirements.txt": "os\n"}, "install_dep"),
    ],
)
def test_the_first_failure(artifact, cells, others, mode):
    report = reprolens.check(artifact({"a.ipynb": {"cells": cells}, **others}))
    assert report.forecast.mode == mode
    assert mode == "success" or mode in {report.blockers[index].mode for index in report.forecast.because}


NEEDS_38 = "[project]\nname = 'tide'\nrequires-python = '>=3.8'\n"


@pytest.mark.parametrize(
    ("recorded", "files", "kinds"),
    [
        ("3.7.3", {"pyproject.toml": NEEDS_38}, ["newer-than-notebooks"]),
        ("3.8.1", {"pyproject.toml": NEEDS_38}, []),
        ("3.6.9", {"requirements.txt": "numpy\n"}, ["retired-python"]),
        ("3.6.9", {"requirements.txt": "numpy\n", ".python-version": "3.11"}, []),
        ("3.9.1", {"requirements.txt": "numpy\n"}, []),
    ],
)
def test_the_recorded_python_decides_the_mode_but_adds_no_risk(artifact, recorded, files, kinds):
    saved = json.loads(notebook(["open('a.csv')"]))
    saved["metadata"]["language_info"] = {"name": "python", "version": recorded}
    code = {"a.ipynb": json.dumps(saved)}
    before = reprolens.check(artifact(code)).forecast
    report = reprolens.check(artifact(code | files))
    assert [blocker.kind for blocker in report.blockers if blocker.mode == "install_dep"] == kinds
    assert report.forecast.mode == ("install_dep" if kinds else "missing_data")
    assert report.forecast.risk == before.risk


FAULTY = {"fit.py": "open('private/a.csv')\nopen('b.csv')\n"}
WAIVER = 'rule = "missing-input"\nsubject = "private/*"\nreason = "Patient data, on request."\n'


@pytest.mark.parametrize(
    "config",
    [{"reprolens.toml": "[[waive]]\n" + WAIVER}, {"pyproject.toml": "[[tool.reprolens.waive]]\n" + WAIVER}],
)
def test_a_waiver_marks_the_blocker_and_changes_nothing_else(artifact, config):
    plain, waived = reprolens.check(artifact(FAULTY)), reprolens.check(artifact(FAULTY | config))
    assert [blocker.waived for blocker in waived.blockers] == ["Patient data, on request.", None]
    assert (waived.forecast, waived.readiness.score) == (plain.forecast, plain.readiness.score)


def test_a_waiver_for_one_file_does_not_hide_a_repeat_in_another(artifact):
    config = '[[waive]]\nrule = "missing-input"\npath = "old/"\nreason = "Kept for the record."\n'
    files = {"old/a.py": "open('/home/lab7/a.csv')\n", "reprolens.toml": config}
    assert reprolens.check(artifact(files)).blockers[0].waived
    assert not reprolens.check(artifact(files | {"b.py": files["old/a.py"]})).blockers[0].waived


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[[waive]\n", "TOML"),
        ('[[waive]]\nrule = "missing-input"\n', "reason"),
        ('[[waive]]\nrule = "missing-input"\nreason = " "\n', "reason"),
        ("[[waive]]\n" + WAIVER + 'paht = "a"\n', "paht"),
        ("waive = 3\n", "array"),
    ],
)
def test_a_bad_configuration_is_listed_and_waives_nothing(artifact, config, cause):
    report = reprolens.check(artifact(FAULTY | {"reprolens.toml": config}))
    assert [cause in item.reason for item in report.unread] == [True]
    assert [blocker.waived for blocker in report.blockers] == [None, None]
