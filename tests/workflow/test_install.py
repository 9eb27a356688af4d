"""reprolens as users install it: outside the checkout, with the core dependencies alone, then with extras."""

import shutil
import subprocess
import sys

import pytest
from support import ROOT, absent, program
from uv import find_uv_bin

from reprolens.cli import COMMANDS

pytestmark = pytest.mark.xdist_group("install")


def uv(*arguments):
    subprocess.run([find_uv_bin(), "--quiet", *map(str, arguments)], check=True)


class Installation:
    def __init__(self, folder, requirement):
        self.folder = shutil.copytree(ROOT / "examples", folder / "examples")
        self.bin = folder / "venv" / "bin"
        uv("venv", "--python", sys.executable, self.bin.parent)
        self.add(requirement)

    def add(self, requirement):
        uv("pip", "install", "--python", self.bin / "python", requirement)

    def __call__(self, line):
        command = [self.bin / "reprolens", *line.split()]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    uv("build", "--wheel", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    reprolens = Installation(tmp_path_factory.mktemp("installed"), wheel)
    assert reprolens("batch deposits.csv --store s.db").returncode == 0
    return reprolens


def test_the_core_alone_checks_reports_and_proposes_repairs(installed):
    assert "missing-input" in installed("check tides-draft.zip --paper paper.md --format html").stdout
    assert set(COMMANDS) <= set(installed("--help").stdout.split())
    assert installed("rank ratings.csv").returncode == 0
    shutil.unpack_archive(installed.folder / "tides-draft.zip", installed.folder)
    assert "+tabulate" in installed("fix tides-draft").stdout


@pytest.mark.parametrize(
    ("extra", "line"),
    [
        ("parquet", "export s.db --output s.parquet"),
        ("study", "study ratings study-papers.csv"),
        ("run", "run tides --runs 1"),
    ],
)
def test_an_extra_is_asked_for_and_then_works(installed, wheel, extra, line):
    if extra == "run":
        program("bwrap")
    before = installed(line)
    assert (before.returncode, before.stderr.count("\n")) == (2, 1)
    assert f'pip install ".[{extra}]"' in before.stderr
    installed.add(f"{wheel}[{extra}]")
    after = installed(line)
    assert after.returncode == 0, after.stderr


def test_the_cluster_extra_is_asked_for_and_then_works(installed, wheel):
    line = "batch deposits.csv --store cluster.db --scheduler"
    assert 'pip install ".[cluster]"' in installed(f"{line} tcp://127.0.0.1:8786").stderr
    installed.add(f"{wheel}[cluster]")
    serve = (
        "import sys, distributed\n"
        "with distributed.LocalCluster(host='127.0.0.1', protocol='tcp', processes=False, n_workers=1,\n"
        "        dashboard_address='127.0.0.1:0') as cluster:\n"
        "    print(cluster.scheduler_address, flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([installed.bin / "python", "-c", serve], **pipes) as cluster:
        result = installed(f"{line} {cluster.stdout.readline()}")
    assert result.returncode == 0, result.stderr
    assert "tides" in installed("export cluster.db --format jsonl").stdout


def test_it_installs_from_a_git_url(tmp_path):
    program("git")
    if not (ROOT / ".git").exists():
        absent("a git checkout")
    assert "missing-input" in Installation(tmp_path, f"git+{ROOT.as_uri()}")("check tides-draft.zip").stdout
