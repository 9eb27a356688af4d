"""The patch, and --write."""

import json
import os
import signal
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cli, program

from reprolens.errors import ReprolensError
from reprolens.repair import fix
from reprolens.repair.changes import Change, as_patch

pytestmark = pytest.mark.usefixtures("no_sandbox")
BROKEN = {"a.py": 'open("Data.csv")\n', "b.py": 'open("DATA.csv")\n', "data.csv": "1\n"}


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def git(folder, *words, **options):
    subprocess.run([program("git"), *words], cwd=folder, check=True, capture_output=True, **options)


def test_git_applies_the_patch_even_in_a_subfolder(artifact, index, tmp_path):
    index.wheel("numpy")
    files = {
        "my fit é.py": '# \x1b[31m\r\nopen("Data.csv")',
        'a"b.R': '# é\nread.csv("Data.csv")\n'.encode("cp1252"),
        "requirements.txt": "numpy\r\n".encode("utf-16"),
        "data.csv": "1\n",
    }
    patched, written = artifact(files), artifact(files)
    before = contents(patched)
    result = cli("fix", patched)
    assert contents(patched) == before
    assert "Nothing was run" in result.stderr
    git(tmp_path, "init")
    git(patched, "apply", input=result.stdout_bytes)
    cli("fix", written, "--write")
    assert contents(patched) == contents(written)
    assert [name for name, data in before.items() if contents(written)[name] == data] == ["data.csv"]
    again = cli("fix", written)
    assert (again.stdout, "nothing to repair" in again.stderr) == ("", True)


CONTENT = st.lists(st.sampled_from([b"a", b"b", b"\n", b"\r\n", b"\r", b"\0", b"\xe9", b"-- ", b"\\"])).map(
    b"".join
)


@settings(max_examples=25)
@given(before=st.none() | CONTENT, after=CONTENT.filter(bool))
def test_a_patch_gives_exactly_the_new_bytes(tmp_path_factory, before, after):
    folder = tmp_path_factory.mktemp("patched")
    if before is not None:
        (folder / "f").write_bytes(before)
    git(folder, "apply", "--allow-empty", input=as_patch([Change("f", before, after)]))
    assert (folder / "f").read_bytes() == after


@pytest.mark.parametrize("meanwhile", ["b.py", ".python-version"])
def test_nothing_is_written_where_a_file_has_changed(artifact, meanwhile):
    folder = artifact(BROKEN)
    proposal = fix(folder)
    (folder / meanwhile).write_text("mine")
    before = contents(folder)
    with pytest.raises(ReprolensError, match=f"{meanwhile} has changed"):
        proposal.write()
    assert contents(folder) == before


def test_a_failure_halfway_puts_every_file_back(artifact, monkeypatch):
    folder = artifact(BROKEN)
    proposal, before, replace = fix(folder), contents(folder), os.replace

    def failing(source, target):
        if target.name == "b.py":
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", failing)
    with pytest.raises(ReprolensError, match="No space left"):
        proposal.write()
    assert contents(folder) == before


CRASH = """
import os, sys
from pathlib import Path
from reprolens.repair.changes import Change, write_changes
real = getattr(os, sys.argv[2])
def crashing(*arguments):
    real(*arguments)
    os.kill(os.getpid(), int(sys.argv[3]))
setattr(os, sys.argv[2], crashing)
write_changes(Path(sys.argv[1]), [Change(name, b"old", b"new") for name in "ab"])
"""


@pytest.mark.parametrize(
    ("after", "number", "expected"),
    [
        ("fsync", signal.SIGKILL, "old old"),
        ("replace", signal.SIGKILL, "new old"),
        ("replace", signal.SIGTERM, "new new"),
    ],
)
def test_a_crash_leaves_every_file_whole(artifact, after, number, expected):
    folder = artifact({"a": "old", "b": "old"})
    assert (
        subprocess.run([sys.executable, "-c", CRASH, folder, after, str(number.value)]).returncode == -number
    )
    assert [(folder / name).read_text() for name in "ab"] == expected.split()


def test_a_file_keeps_its_mode(artifact):
    folder = artifact(BROKEN)
    (folder / "a.py").chmod(0o750)
    fix(folder).write()
    assert (folder / "a.py").stat().st_mode & 0o777 == 0o750


def test_nothing_is_written_through_a_link(artifact, tmp_path):
    folder = artifact({"fit.py": "import numpy\nprint(1)\n"})
    for name in ("requirements.txt", ".python-version"):
        (folder / name).symlink_to(tmp_path / "outside")
    assert cli("fix", folder, "--write").stdout == ""
    assert not (tmp_path / "outside").exists()


def test_the_report_hides_a_secret_beside_a_repair(artifact):
    secret = "ghp_" + "aB3dE5gH7j" * 3 + "K9mN1p"
    folder = artifact({"a.py": f'token = "{secret}"\nopen("Data.csv")\n', "data.csv": ""})
    shown = cli("fix", folder, "--format=json").output
    assert secret not in shown
    assert '+open("data.csv")' in json.loads(cli("fix", folder, "--format=json").stdout)["diff"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["a.py"], "not a folder"),
        ([".", "--add", "-r x"], "valid requirement"),
        ([".", "-o", "a.py"], "--output"),
    ],
)
def test_bad_usage_is_refused(artifact, monkeypatch, words, message):
    monkeypatch.chdir(folder := artifact(BROKEN))
    before = contents(folder)
    result = cli("fix", *words)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert contents(folder) == before


def test_a_bare_repository_is_refused(artifact, tmp_path):
    folder = artifact(BROKEN)
    git(folder, "init")
    git(folder, "add", ".")
    git(folder, "-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "-m", "Start")
    result = cli("fix", folder / ".git", "--write")
    assert (result.exit_code, "clone it first" in result.stderr) == (2, True)
