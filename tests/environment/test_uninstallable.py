"""Each diagnosis of `uninstallable-requirement`, and the correct files that resemble them."""

import json

import msgspec
import pytest

import reprolens

SETUP = "from setuptools import setup\n{}\nsetup(name='tide', install_requires=['numpy']{})\n"


def pip(text, **others):
    return {"requirements.txt": text + "\n", **others}


def conda(*lines):
    return {"environment.yml": "dependencies:\n" + "".join(f"  - {line}\n" for line in lines)}


def on_python(version, text):
    return {**pip(text), ".python-version": version}


def last_run_on(version):
    metadata = {"language_info": {"name": "python", "version": version}}
    cell = {"cell_type": "code", "source": "x = 1", "metadata": {}, "outputs": []}
    return {"a.ipynb": json.dumps({"nbformat": 4, "metadata": metadata, "cells": [cell]})}


def found(folder):
    return [b for b in reprolens.check(folder).blockers if b.rule == "uninstallable-requirement"]


BROKEN = [
    ("invalid-line", "high", pip("numpy=1.26.4")),
    ("unparsable-file", "high", {"pyproject.toml": "[project\n"}),
    ("missing-include", "high", conda("pip:\n    - -r more.txt")),
    ("misplaced-pip-section", "medium", {"environment.yml": "dependencies: [numpy]\npip: [lmfit]\n"}),
    ("wrong-name", "high", pip("cv2")),
    ("wrong-name", "high", pip("tensorflow-gpu")),
    ("wrong-name", "medium", conda("sklearn")),
    ("wrong-name", "low", {"docs/requirements.txt": "sklearn\n"}),
    ("wrong-name", "medium", pip("numpy", **{"old/requirements.txt": "sklearn\n"})),
    ("wrong-name", "medium", {"Dockerfile": "FROM python:3.12\nRUN pip install sklearn pywin32\n"}),
    ("setup-lists-absent-package", "high", {"setup.py": SETUP.format("", ", packages=['tide']")}),
    (
        "old-versioneer",
        "low",
        {
            "setup.py": SETUP.format("import versioneer", ""),
            "versioneer.py": "configparser.SafeConfigParser()",
        },
    ),
    ("standard-library", "high", pip("pickle")),
    ("conda-name", "high", pip("cudatoolkit==11.3\nlibgfortran5")),
    ("system-name", "high", pip("numpy\npkg_resources==0.0.0")),
    ("interpreter-name", "high", pip("python>=3.8")),
    ("other-system", "high", pip("pywin32==306")),
    ("needs-system", "low", pip("rpy2")),
    ("local-path", "high", pip("a @ file:///build/a/src\nb @ file:///C:/ci/b/src")),
    ("ssh-address", "medium", pip("git+ssh://git@git.riverlab.example/gauges.git")),
    ("not-a-package", "medium", pip("-e .")),
    ("missing-path", "medium", pip("wheels/gauges-1.0-py3-none-any.whl")),
    ("local-version", "high", pip("torch==2.2.0+cu118")),
    ("contradictory-pins", "high", pip("-c c.txt\nlmfit>=1.3", **{"c.txt": "lmfit<1\n"})),
    ("contradictory-pins", "high", conda("numpy=1.26", "numpy=1.25")),
    ("known-conflict", "high", pip("torch==2.2.0\ntorchvision==0.18.0")),
    ("needs-newer-python", "high", on_python("3.8", "numpy>=1.26")),
    ("no-wheel", "high", on_python("3.11", "tensorflow==1.15.0")),
    ("no-wheel", "medium", on_python("3.9", "scipy==1.4.1")),
    ("no-common-python", "medium", pip("torch==1.4.0\nipython==9.0.0")),
    ("old-pins-unrecorded", "medium", pip("numpy==1.16.4")),
    ("old-pins", "low", pip("numpy==1.16.4", **last_run_on("3.7.3"))),
    ("newer-than-notebooks", "medium", pip("numpy>=1.24", **last_run_on("3.6.9"))),
    ("conda-list-for-pip", "medium", pip("numpy=1.26.4=py311_0")),
    ("platform-export", "high", conda("libcxx=14.0.6=h9765a3e_0")),
    ("linux-export", "low", conda("libgcc-ng=11.2.0=h1234567_1")),
    ("missing-channel", "medium", conda("samtools")),
    ("setup-imports-uninstalled", "high", {"setup.py": SETUP.format("import numpy", "")}),
    (
        "setup-imports-uninstalled",
        "high",
        {
            "setup.py": SETUP.format("from tide import VERSION", ""),
            "tide/__init__.py": "from .fit import *\nVERSION = '1'\n",
            "tide/fit.py": "import numpy\n",
        },
    ),
    ("setup-imports-removed", "medium", {"setup.py": SETUP.format("from pip.req import parse", "")}),
    ("setup-reads-absent-file", "high", {"setup.py": SETUP.format("open('README.rst').read()", "")}),
    ("setup-python2", "high", {"setup.py": SETUP.format("print 'hello'", "")}),
    ("invalid-python-requires", "high", {"setup.py": SETUP.format("", ", python_requires='>=3.6.*'")}),
    (
        "unnamed-address",
        "high",
        {"setup.py": SETUP.format("", "").replace("numpy", "git+https://x.example/a")},
    ),
]

CORRECT = [
    pip("argparse\npathlib\ntyping\nsetuptools\nappnope==0.1.4"),
    pip('pywin32==306; sys_platform == "win32"'),
    pip('numpy==1.21.6; python_version < "3.8"\nnumpy==1.26.4; python_version >= "3.9"'),
    pip("numpy>=1.20\nnumpy<2\nnumpy==1.26.*\nnumpy!=1.26.1"),
    pip("--extra-index-url https://wheels.riverlab.example\ntorch==2.2.0+cu118\ntorchvision==0.17.0+cu118"),
    pip("python=3.9\ncudatoolkit", **{"README.md": "```\nconda create -n a --file requirements.txt\n```\n"}),
    pip("numpy==1.16.4", **{"README.md": "Tested with Python 3.7.\n"}),
    pip("rpy2", **{"README.md": "Install R first.\n"}),
    pip("-e .", **{"pyproject.toml": "[project]\nname = 'tide'\n"}),
    on_python("3.7", "numpy==1.16.4\ntensorflow==1.15.0"),
    conda("python=3.11.8=h1a2b3c4_0", "bioconda::samtools", "pytorch", "pip:\n    - torch"),
    {"setup.py": SETUP.format("try:\n    import numpy\nexcept ImportError:\n    pass", "")},
    {"setup.py": SETUP.format("if os.path.exists('A.md'):\n    open('A.md')\nopen('v.py', 'w')", "")},
    {
        "setup.py": SETUP.format("import numpy\nfrom Cython.Build import cythonize", ""),
        "pyproject.toml": "[build-system]\nrequires = ['setuptools', 'oldest-supported-numpy', 'Cython']\n",
    },
]


@pytest.mark.parametrize(("kind", "confidence", "files"), BROKEN, ids=[row[0] for row in BROKEN])
def test_each_fault_is_one_finding(artifact, kind, confidence, files):
    assert [(b.kind, b.confidence) for b in found(artifact(files))] == [(kind, confidence)]


@pytest.mark.parametrize("files", CORRECT)
def test_a_correct_file_has_no_finding(artifact, files):
    assert found(artifact(files)) == []


def test_a_finding_says_where_and_what_to_write(artifact):
    (blocker,) = found(artifact(pip("-r pins/core.txt", **{"pins/core.txt": "scipy\nnumpy = 1.26.4\n"})))
    assert (blocker.path, blocker.line, blocker.excerpt) == ("pins/core.txt", 2, "numpy = 1.26.4")
    assert blocker.replacement == "numpy==1.26.4"


@pytest.mark.parametrize(
    "line", ["git+git://lab:{}@github.com/lab/a.git", "-z https://lab:{}@x.example/simple"]
)
def test_a_password_in_an_address_is_never_shown(artifact, line):
    report = reprolens.check(artifact(pip(line.format("q7Vt2mZx9LpR4wKd"))))
    assert report.blockers
    assert b"q7Vt2mZx9LpR4wKd" not in msgspec.json.encode(report)
