"""The manual stays true: its commands run, its links lead somewhere and its reference is current."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, cli, program

import reprolens

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [line for line in lines if line.startswith(("reprolens", "python -m zipfile", "git apply", "cd "))]


def pages_with(find):
    chosen = [page for page in PAGES if find(page)]
    return pytest.mark.parametrize("page", chosen, ids=[page.name for page in chosen])


@pytest.fixture
def examples(tmp_path):
    """Pages name the examples from the checkout's root or from inside their folder."""
    folder = shutil.copytree(ROOT / "examples", tmp_path / "work")
    shutil.copytree(ROOT / "examples", folder / "examples")
    return folder


@pages_with(commands)
def test_commands_run(page, examples):
    script = "\n".join(commands(page))
    if re.search(r"^reprolens (run|fix|triage)", script, re.M):
        program("bwrap")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        [program("bash"), "-exc", script], cwd=examples, env=os.environ | {"PATH": path}, capture_output=True
    )
    assert result.returncode == 0, result.stderr.decode()[-2000:]


def test_the_python_page_runs(examples):
    script = "\n".join(blocks(ROOT / "docs" / "python.md", "python"))
    result = subprocess.run([sys.executable, "-c", script], cwd=examples, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


@pages_with(bool)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_shows_real_output():
    (shown,) = blocks(ROOT / "README.md", "text")
    real = cli("check", ROOT / "examples" / "tides-draft.zip", env={"COLUMNS": "100"}).stdout.splitlines()
    assert [line for line in shown.splitlines() if line not in [*real, "..."]] == []


def test_the_reference_is_current():
    current = cli("explain", "--all").stdout
    assert (ROOT / "docs" / "reference.md").read_text(encoding="utf-8") == current, "run `make reference`"


def test_reprolens_has_no_blocker():
    assert [blocker for blocker in reprolens.check(ROOT).blockers if blocker.likely] == []
