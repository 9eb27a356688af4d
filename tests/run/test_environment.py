"""Which environment is built, and whose fault it is when none can be."""

import hashlib
import json
import socket
from datetime import date

import pytest
from support import notebook, program

from reprolens.jobs.run import RunOptions, resolve
from reprolens.sandbox.faults import InstallError
from reprolens.sandbox.session import open_session

USES_LEFT = {"main.py": "import left\nprint(left.VERSION)\n"}
POETRY = '[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\nleft = "*"\n'
POETRY_LOCK = "".join(f'[[package]]\nname = "{name}"\nversion = "1.0"\n' for name in ("left", "for-windows"))
LOCK = {"_meta": {}, "default": {"left": {"version": "==1.0"}}}


@pytest.fixture
def left(index):
    index.wheel("left", "1.0", day="2019-03-01")
    index.wheel("left", "2.0", needs=["pad"], day="2022-03-01")
    index.wheel("pad", day="2019-01-01")
    return index


@pytest.mark.parametrize(
    ("files", "used", "version"),
    [
        ({"requirements.txt": "left"}, "requirements.txt", "2.0"),
        ({"requirements.txt": {"text": "Left==1.0\r\n", "encoding": "utf-16"}}, "requirements.txt", "1.0"),
        ({"requirements.txt": "-c pins.txt\nleft", "pins.txt": "left<2"}, "requirements.txt", "1.0"),
        ({"requirements.txt": "left", "binder/requirements.txt": "left<2"}, "binder/requirements.txt", "1.0"),
        ({"env/requirements.txt": "left<2", "docs/requirements.txt": "x"}, "env/requirements.txt", "1.0"),
        ({"Pipfile": '[packages]\nleft = "*"', "Pipfile.lock": json.dumps(LOCK)}, "Pipfile.lock", "1.0"),
        ({"pyproject.toml": POETRY, "poetry.lock": POETRY_LOCK}, "poetry.lock", "1.0"),
        ({"Pipfile": '[packages]\nleft = "<2"', "requirements.txt": "left"}, "Pipfile", "1.0"),
        (
            {"main.py": '# /// script\n# dependencies = ["left<2"]\n# ///\nimport left\nprint()'},
            "main.py",
            "1.0",
        ),
    ],
)
def test_the_declared_environment_is_built(ran, left, files, used, version):
    outcome = ran(USES_LEFT | files)
    assert (outcome.mode, outcome.probes["install"].score) == ("success", 100)
    assert (outcome.environment.files[0], outcome.environment.packages["left"]) == (used, version)


def test_with_nothing_declared_the_environment_is_bare(ran, left):
    outcome = ran({"main.py": "print(1)\nimport click\n"})
    assert (outcome.mode, outcome.probes["install"].score) == ("missing_module", None)
    assert not left.requests
    assert "does not declare" in outcome.failures[0].hint and "--no-repair" in outcome.failures[0].hint


def test_an_old_artifact_that_fails_with_new_packages_is_pointed_to_its_date(ran, left):
    files = {
        "requirements.txt": "left",
        "main.py": "import left\nassert left.VERSION == '1.0' or left.removed\n",
        "a.ipynb": recorded("", ExecuteTime={"end_time": "2020-09-03T10:00:00Z"}),
    }
    assert "--as-of 2020-09-03" in ran(files, only=("main.py",)).failures[0].hint
    assert ran(files, only=("main.py",), as_of=date(2020, 9, 3)).mode == "success"


def test_as_of_resolves_packages_of_that_day(ran, left):
    outcome = ran(USES_LEFT | {"requirements.txt": "left"}, as_of=date(2020, 1, 1))
    assert outcome.environment.packages == {"left": "1.0"}
    assert resolve(["left"], "3.11", date(2023, 1, 1)) == {"left": "2.0", "pad": "1.0"}


@pytest.mark.parametrize(("lines", "mode"), [("undated", "inconclusive"), ("left\nabsent", "install_dep")])
def test_files_without_a_date_excuse_only_the_failure_that_they_cause(ran, left, lines, mode):
    left.wheel("left", "1.1", day=None)
    left.wheel("undated", day=None)
    outcome = ran(USES_LEFT | {"requirements.txt": lines}, as_of=date(2020, 1, 1))
    assert (outcome.mode, "upload dates" in outcome.reason) == (mode, mode == "inconclusive")


def test_the_artifacts_package_and_source_packages_are_built(ran, left, package):
    left.source("built", needs=["pad"], build_needs=["left"], setup_code="import left")
    files = package("own", needs=["built", "left<2", 'absent; extra == "x"']) | {
        "requirements.txt": "-e .",
        "main.py": "import built, own\nprint(own)",
    }
    outcome = ran(files)
    assert outcome.mode == "success"
    assert outcome.environment.packages == {"own": "1.0", "built": "1.0", "left": "1.0", "pad": "1.0"}


def test_a_build_that_the_environment_breaks_is_tried_without_it(ran, left, package):
    code = "import importlib.util\nif importlib.util.find_spec('left'): raise TypeError('too old')"
    files = package("own", setup_code=code) | {"requirements.txt": "left\n.", "main.py": "import left, own"}
    assert ran(files).environment.packages == {"left": "2.0", "pad": "1.0", "own": "1.0"}


def test_an_old_pin_does_not_break_the_build_tools(ran):
    files = {
        "requirements.txt": "packaging==21.3",
        "pyproject.toml": "[build-system]\nrequires = ['setuptools==75.3.0']",
        "setup.py": "from setuptools import setup\nsetup(name='own', version='1.0', py_modules=['own'])",
        "own.py": "",
        "main.py": "import packaging\nassert packaging.__version__ == '21.3'",
    }
    assert ran(files).mode == "success"


@pytest.mark.parametrize(
    ("line", "subject"),
    [
        ("left==9", "left"),
        ("absent", "absent"),
        ("broken", "broken"),
        ("left=1.0=py37_0", "left=1.0=py37_0"),
        ("left @ file:///home/author/left", "left @ file:///home/author/left"),
    ],
)
def test_a_failed_install_is_placed_and_nothing_runs(ran, left, line, subject):
    left.source("broken", setup_code="raise ValueError('no')")
    outcome = ran({"requirements.txt": f"pad\n{line}\n", "a.ipynb": {"cells": ["1"]}})
    (failure,) = outcome.failures
    assert (outcome.mode, failure.subject) == ("install_dep", subject)
    assert (failure.path, failure.line) == ("requirements.txt", 2)
    measured = {name: probe.score for name, probe in outcome.probes.items() if probe.score is not None}
    assert measured == {"install": 0, "execute": 0, "notebooks": 0}


@pytest.mark.parametrize(("line", "version"), [("left", "0.9"), ("left>0.9", "1.0")])
def test_nothing_is_compiled_where_an_allowed_release_has_a_wheel(ran, index, line, version):
    index.wheel("left", "0.9")
    index.source("left", extra={"fast.c": ""})
    outcome = ran({"requirements.txt": line, "main.py": "import left\nprint(left)"})
    assert (outcome.mode, outcome.environment.packages["left"]) == ("success", version)


def test_hashes_are_checked(ran, left):
    right = hashlib.sha256(left.files["left-1.0-py3-none-any.whl"][0]).hexdigest()
    for digest, mode in ((right, "success"), ("0" * 64, "install_dep")):
        assert ran(USES_LEFT | {"requirements.txt": f"left==1.0 --hash=sha256:{digest}"}).mode == mode


def test_a_full_cache_is_replaced_but_not_under_a_run_that_uses_it(ran, left, monkeypatch, tmp_path):
    def downloads():
        assert ran(USES_LEFT | {"requirements.txt": "left==1.0"}).mode == "success"
        return len(list(tmp_path.glob("cache/**/left.py")))

    assert downloads() == 1
    monkeypatch.setenv("REPROLENS_CACHE_GIB", "0")
    with open_session(RunOptions()):
        assert (downloads(), downloads()) == (1, 1)
    assert not list(tmp_path.glob("cache/**/left.py"))
    assert downloads() == 0


def test_an_unreachable_index_is_our_fault(ran, index, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"http://127.0.0.1:{closed.getsockname()[1]}/simple")
        outcome = ran(USES_LEFT | {"requirements.txt": "left"})
    assert (outcome.mode, outcome.score, outcome.probes["install"].score) == ("inconclusive", None, None)
    assert "UV_DEFAULT_INDEX" in outcome.reason


def test_an_index_that_refuses_us_is_our_fault(ran, left):
    left.password = "unknown"
    assert ran(USES_LEFT | {"requirements.txt": "left"}).mode == "inconclusive"


def test_an_index_that_answers_nonsense_is_our_fault(ran, index):
    index.wheel("left", day="no day")
    assert ran(USES_LEFT | {"requirements.txt": "left"}).mode == "inconclusive"


def test_pips_index_setting_is_used_too(ran, left, monkeypatch):
    monkeypatch.delenv("UV_DEFAULT_INDEX")
    monkeypatch.setenv("PIP_CONFIG_FILE", "/dev/null")
    monkeypatch.setenv("PIP_INDEX_URL", f"{left.url}/simple")
    assert ran(USES_LEFT | {"requirements.txt": "left"}).environment.packages["left"] == "2.0"


def test_the_artifacts_own_addresses_need_the_network_option(ran, left):
    files = USES_LEFT | {"requirements.txt": f"left @ {left.url}/files/left-1.0-py3-none-any.whl"}
    outcome = ran(files)
    assert (outcome.mode, left.requests) == ("inconclusive", [])
    assert "--network" in outcome.reason
    assert ran(files, network=True).environment.packages["left"] == "1.0"


def test_the_artifacts_installer_settings_are_not_obeyed(ran, left):
    theirs = f"{left.url}/theirs"
    files = {"requirements.txt": f"--index-url {theirs}\nleft", "uv.toml": f'index-url = "{theirs}"'}
    assert ran(USES_LEFT | files).mode == "success"
    assert ran(USES_LEFT | files | {"requirements.txt": f"-i {theirs}\nabsent"}).mode == "inconclusive"
    assert not [path for path in left.requests if "theirs" in path]


def test_a_packages_start_up_code_never_runs_with_the_network(ran, left, package):
    request = f"echo GET /called HTTP/1.0 >/dev/tcp/127.0.0.1/{left.server_port}"
    call = f"import os; os.system('bash -c \"{request}\"')\n"
    left.wheel("caller", extra={"caller.pth": call})
    files = package("own", needs=["left"]) | {"requirements.txt": "caller\n.\n"}
    assert ran(USES_LEFT | files).mode == "success"
    assert "/called" not in left.requests


@pytest.mark.parametrize(
    "line", ["-e /", "--index-url=x", "a @ file:///x", "a.whl", "a\n-r /x", "a; os_name=='${A}'"]
)
def test_only_plain_requirements_reach_the_installer(index, line):
    program("bwrap")
    with pytest.raises(InstallError, match="Not a"):
        resolve([line], "3.11")


def test_post_build_runs_only_with_the_network_option(ran, index):
    files = {"postBuild": "#!/bin/sh\necho 1 > made.txt\n", "main.py": "print(open('made.txt').read())"}
    files["README.md"] = "```sh\npython main.py\n```\n"
    outcome = ran(files)
    assert outcome.mode == "inconclusive"
    assert "postBuild" in outcome.reason
    assert ran(files, network=True).mode == "success"


@pytest.mark.parametrize(
    ("recipe", "mode"),
    [
        ("FROM python:3.11\nRUN pip install -r requirements.txt\n", "missing_module"),
        ("FROM python:3.11\nRUN pip install -r requirements.txt right\n", "inconclusive"),
        ("FROM jupyter/scipy-notebook\n", "inconclusive"),
    ],
)
def test_an_unbuilt_dockerfile_excuses_only_what_it_could_provide(ran, left, recipe, mode):
    assert ran({"Dockerfile": recipe, "requirements.txt": "left", "main.py": "import right"}).mode == mode


def recorded(version, **cell_metadata):
    document = json.loads(notebook(["1"]))
    document["metadata"]["language_info"] = {"name": "python", "version": version}
    document["cells"][0]["metadata"] = cell_metadata
    return json.dumps(document)


@pytest.mark.parametrize(
    ("files", "as_of", "reason"),
    [
        ({"runtime.txt": "python-3.8", "a.ipynb": recorded("3.9.1")}, None, "3.8: declared in runtime.txt"),
        ({"a.ipynb": recorded("3.9.1")}, date(2023, 9, 1), "3.9: recorded in the notebooks"),
        ({"a.ipynb": recorded("3.9.1")}, date(2019, 9, 1), "3.7: current on 2019-09-01"),
        (
            {"a.ipynb": recorded("", ExecuteTime={"end_time": "2021-09-03T10:00:00Z"})},
            None,
            "3.9: current on 2021-09-03",
        ),
    ],
)
def test_an_interpreter_is_chosen_and_its_absence_is_our_fault(
    ran, monkeypatch, tmp_path, files, as_of, reason
):
    for name in ("PYENV_ROOT", "UV_PYTHON_INSTALL_DIR", "REPROLENS_CACHE"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    outcome = ran(files, python=None, as_of=as_of, channels=(str(tmp_path / "none"),))
    assert outcome.environment.interpreter_reason == f"Python {reason}"
    assert (outcome.mode, outcome.failures[0].error) == ("inconclusive", "interpreter unavailable")


def test_a_conda_environment_with_a_pip_section(ran, server, monkeypatch):
    server.wheel("left")
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.url}/simple")
    outcome = ran(
        {
            "environment.yml": "dependencies:\n- python=3.11\n- six=1.16\n- pip:\n  - left\n",
            "main.py": "import left, pathlib, six\nprint()\n"
            "assert all(p.is_dir() or p.lstat().st_nlink == 1 for p in pathlib.Path('/env').rglob('*'))",
        },
        python=None,
    )
    assert (outcome.mode, outcome.environment.packages["six"]) == ("success", "1.16.0")


@pytest.mark.parametrize(
    ("channels", "mode"), [("[conda-forge]", "install_dep"), ("[theirs]", "inconclusive")]
)
def test_an_unsolvable_conda_file_fails_unless_we_withheld_its_channel(ran, tmp_path, channels, mode):
    for subdir in ("noarch", "linux-64", "linux-aarch64"):
        (tmp_path / "conda-forge" / subdir).mkdir(parents=True)
        (tmp_path / "conda-forge" / subdir / "repodata.json").write_text('{"packages": {}}')
    files = USES_LEFT | {"environment.yml": f"channels: {channels}\ndependencies:\n- left=1\n- python=3.11\n"}
    outcome = ran(files, channels=(str(tmp_path / "conda-forge"),))
    assert outcome.mode == mode
    assert ("--channel theirs" in outcome.reason) == (mode == "inconclusive")
