import os
import shutil
import subprocess
import sys

import msgspec
import pytest

from reprolens import ReprolensError, check
from reprolens.sources import locate, open_source

FILES = {
    "README.md": "# Tides\n\n## Usage\n\n    python src/fit.py\n",
    "requirements.txt": "numpy==1.26.4\npandas\n",
    "src/fit.py": "import pandas as pd\nimport nowhere\npd.read_csv('/home/me/tides.csv')\n",
    "data/gauge é.csv": "a,b\n1,2\n",
    ".gitattributes": "requirements.txt export-ignore\n",
}


def findings(source):
    report = msgspec.to_builtins(check(source))
    del report["subject"]
    return report


def files_of(source):
    with open_source(source) as opened:
        return opened.listing.files


def test_one_repository_scores_the_same_in_every_form(tmp_path, artifact, repository, git):
    plain, tree = artifact(FILES), repository(FILES)
    git(tmp_path, "clone", "--bare", tree, "bare.git")
    forms = [tree, f"{tree}@main", tmp_path / "bare.git", f"file://{tree}"]
    for kind in ("zip", "tar", "gztar", "bztar", "xztar"):
        forms.append(shutil.make_archive(tmp_path / "flat", kind, tree))
        forms.append(shutil.make_archive(tmp_path / "wrapped", kind, tree.parent, tree.name))
    expected = findings(plain)
    assert expected["blockers"] and expected["readiness"]["before_penalties"] > 0
    for form in forms:
        assert findings(form) == expected, form


def test_the_commit_and_its_date_are_recorded(tmp_path, repository, git):
    tree = repository({"a.py": "", "b.py": ""})
    git(tree, "archive", "--prefix=x/", "-o", tmp_path / "a.zip", "HEAD")
    git(tree, "archive", "-o", tmp_path / "a.tgz", "HEAD")
    for form in (tree, tree / ".git", f"file://{tree}", tmp_path / "a.zip", tmp_path / "a.tgz"):
        with open_source(form) as opened:
            assert (opened.subject.commit, opened.subject.date) == (
                git(tree, "rev-parse", "HEAD"),
                "2021-03-04",
            )


@pytest.mark.parametrize("place", ["{}@", "{}#", "file://{}@", "git+file://{}#"])
def test_refs(repository, git, place):
    tree = repository({"old.py": ""})
    first = git(tree, "rev-parse", "HEAD")
    git(tree, "tag", "-a", "v1", "-m", "One")
    git(tree, "branch", "paper/final")
    git(tree, "mv", "old.py", "new.py")
    git(tree, "commit", "-m", "Second")
    start = place.format(tree)
    for ref in ("v1", "paper/final", first, first[:8]):
        assert files_of(start + ref) == ("old.py",)
    assert files_of(start + "main") == ("new.py",)
    with pytest.raises(ReprolensError, match="no branch, tag or commit 'absent'"):
        files_of(start + "absent")
    with pytest.raises(ReprolensError, match="not the name of a branch"):
        files_of(start + "--upload-pack=x")


def test_nothing_that_a_repository_configures_is_run(tmp_path, repository, git):
    tree = repository({"a.py": "1", "lost.py": "2", ".gitattributes": "* filter=x diff=x\n"})
    git(tree, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor")
    git(tree, "commit", "-m", "Submodule")
    marker, trap = tmp_path / "ran", tmp_path / "trap"
    trap.write_text(f"#!/bin/sh\ntouch {marker}\nexit 1\n")
    trap.chmod(0o755)
    for hook in ("post-checkout", "reference-transaction", "post-index-change"):
        shutil.copy(trap, tree / ".git/hooks" / hook)
    for name in (
        "core.fsmonitor",
        "core.pager",
        "filter.x.smudge",
        "filter.x.clean",
        "diff.x.textconv",
        "gpg.program",
        "remote.origin.uploadpack",
    ):
        git(tree, "config", name, trap)
    with open_source(f"file://{tree}") as opened:
        assert "vendor" in opened.listing.folders
    # A missing object makes git fetch from a promisor remote, with the program that the repository names.
    blob = git(tree, "rev-parse", "HEAD:lost.py")
    (tree / ".git/objects" / blob[:2] / blob[2:]).unlink()
    git(tree, "config", "remote.origin.url", tree)
    git(tree, "config", "remote.origin.promisor", "true")
    check(tree)
    try:
        assert [item.path for item in check(f"{tree}@main").unread] == ["lost.py"]
    except ReprolensError as error:  # Some versions of git give up at the first object that is promised.
        assert "partial" in str(error)
    assert not marker.exists()
    git(tree, "status")  # The traps do work.
    assert marker.exists()


def test_a_commit_cannot_write_outside(tmp_path, repository, git):
    tree = repository({"a.py": "1"})
    inner = git(tree, "rev-parse", "HEAD^{tree}")
    top = git(tree, "mktree", input=f"040000 tree {inner}\t..\n040000 tree {inner}\tok\n".encode())
    report = check(f"{tree}@{git(tree, 'commit-tree', top, '-m', 'Up')}")
    assert [item.path for item in report.unread] == ["../a.py"]


def test_links_and_execute_bits_survive(repository, git):
    tree = repository({"run.sh": "echo"})
    (tree / "run.sh").chmod(0o755)
    (tree / "alias").symlink_to("run.sh")
    git(tree, "add", ".")
    git(tree, "commit", "-m", "Link")
    with open_source(tree / ".git") as opened:
        assert opened.listing.links == {"alias": "run.sh"}
        assert os.access(opened.listing.root / "run.sh", os.X_OK)


def test_a_work_tree_with_no_commit_or_no_git_is_a_folder(artifact, git, monkeypatch):
    git(folder := artifact({"a.py": ""}), "init")
    assert check(folder).subject.commit is None
    monkeypatch.setenv("PATH", "")
    assert check(folder).subject.commit is None


def test_a_plain_folder_imports_no_archive_or_network_code(artifact):
    script = (
        "import sys\nbefore = set(sys.modules)\n"
        "from reprolens.sources import open_source\nwith open_source(sys.argv[1]): pass\n"
        "print(sorted({'subprocess', 'tarfile', 'urllib3', 'tempfile'} & (set(sys.modules) - before)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, artifact({"a": ""})], text=True) == "[]\n"


@pytest.fixture
def hosted(repository, git, serve):
    """A repository on a plain file server, under /me/tides."""
    tree = repository({"README.md": "", "paper/code/a.py": ""})
    git(tree, "branch", "fix/plots")
    git(tree, "update-server-info")
    server = serve()
    for path in (tree / ".git").rglob("*"):
        if path.is_file():
            server.routes[f"/me/tides/{path.relative_to(tree / '.git')}"] = path.read_bytes()
    server.routes["/me/tides/info/refs?service=git-upload-pack"] = server.routes["/me/tides/info/refs"]
    return server


def test_a_forge_page_names_a_branch_and_a_folder(hosted):
    assert files_of(f"{hosted.url}/me/tides/") == ("README.md", "paper/code/a.py")
    assert files_of(f"{hosted.url}/me/tides/tree/fix/plots/paper") == ("code/a.py",)
    for page in ("/blob/main/paper/code/a.py#L3", "?tab=readme-ov-file#usage"):
        assert files_of(f"{hosted.url}/me/tides{page}")[0] == "README.md"
    with pytest.raises(ReprolensError, match="no folder"):
        files_of(f"{hosted.url}/me/tides/tree/main/..")


def test_a_renamed_repository_is_followed_but_not_to_a_private_address(hosted, serve):
    request = "/info/refs?service=git-upload-pack"
    hosted.routes[f"/me/old{request}"] = (301, {"Location": f"/me/tides{request}"}, b"")
    assert files_of(f"{hosted.url}/me/old")[0] == "README.md"
    inner = serve()
    hosted.routes[f"/me/trap{request}"] = (302, {"Location": f"{inner.url}/x{request}"}, b"")
    with pytest.raises(ReprolensError, match="private address"):
        files_of(f"{hosted.url}/me/trap")
    assert not inner.requests


def test_a_private_repository_that_redirects_only_those_who_are_logged_in(hosted):
    hosted.routes = {path.replace("/tides/", "/tides.git/"): data for path, data in hosted.routes.items()}
    request = "/info/refs?service=git-upload-pack"
    to_git, to_others = (301, {"Location": f"/me/tides.git{request}"}, b""), (401, {}, b"")
    hosted.in_turn(f"/me/tides{request}", to_git, to_others)
    assert files_of(f"{hosted.url}/me/tides")[0] == "README.md"


def test_a_password_in_the_url_is_never_shown(hosted):
    url = hosted.url.replace("//", "//me:hunter2@")
    assert check(f"{url}/me/tides").subject.source == f"{hosted.url}/me/tides"
    with pytest.raises(ReprolensError, match="Cannot clone") as failure:
        locate(f"{url}/me/absent").fingerprint()
    assert "hunter2" not in str(failure.value)
