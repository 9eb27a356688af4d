"""Software Heritage, replayed on loopback. Identifiers come from git, which hashes in the same way."""

import io
import shutil
import tarfile
import time

import pytest

from reprolens.sources import open_source
from reprolens.sources.origin import UnavailableError

REVISION, RELEASE, SNAPSHOT = (digit * 40 for digit in "bcd")


class Vault:
    """Lists what is in git's index, and bundles what is in the folder."""

    def __init__(self, server, folder, git):
        self.server = server
        self.id = git(folder, "write-tree")
        self.swhid = f"swh:1:dir:{self.id}"
        self.route = f"/api/1/vault/flat/{self.swhid}/"
        for tree in (self.id, git(folder, "rev-parse", f"{self.id}:a")):
            kinds = {"blob": "file", "tree": "dir", "commit": "rev"}
            server.routes[f"/api/1/directory/{tree}/"] = [
                {"name": name, "type": kinds[kind], "target": target}
                for _, kind, target, name in map(str.split, git(folder, "ls-tree", tree).splitlines())
            ]
        shutil.rmtree(folder / ".git")
        server.routes[self.route] = self.status("done")
        with tarfile.open(fileobj=(bundle := io.BytesIO()), mode="w:gz") as tar:
            tar.add(folder, self.swhid)
        self.server.routes[f"{self.route}raw/"] = bundle.getvalue()

    def status(self, word):
        return {"status": word, "fetch_url": f"{self.server.url}{self.route}raw/", "progress_message": None}


@pytest.fixture
def folder(artifact, git):
    folder = artifact({"a.py": "1", "a/big.csv": "2" * 70_000, "a-b": "", "run.sh": ""})
    (folder / "run.sh").chmod(0o755)
    (folder / "alias").symlink_to("a.py")
    git(folder, "init")
    git(folder, "add", ".")
    return folder


def test_each_kind_of_identifier_leads_to_a_cooked_directory(serve, folder, git, monkeypatch):
    vault = Vault(server := serve(), folder, git)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    branch = f"/api/1/snapshot/{SNAPSHOT}/?branches_from={{}}&branches_count=1"
    server.routes |= {
        branch.format("HEAD"): {"branches": {"HEAD": {"target": "refs/v1", "target_type": "alias"}}},
        branch.format("refs%2Fv1"): {"branches": {"refs/v1": {"target": RELEASE, "target_type": "release"}}},
        f"/api/1/release/{RELEASE}/": {"target": REVISION, "target_type": "revision"},
        f"/api/1/revision/{REVISION}/": {
            "id": REVISION,
            "directory": vault.id,
            "committer_date": "2017-06-05T10:00:00+02:00",
        },
        f"POST {vault.route}": vault.status("new"),
    }
    anchored = f"dir:{vault.id};origin=https://x.test/y;anchor=swh:1:rev:{REVISION}"
    for source in (anchored, f"rev:{REVISION}", f"rel:{RELEASE}", f"snp:{SNAPSHOT}"):
        server.requests.clear()
        server.in_turn(vault.route, (404, {}, b""), vault.status("pending"), vault.status("done"))
        with open_source(f"swh:1:{source}") as opened:
            assert (opened.subject.commit, opened.subject.date) == (REVISION, "2017-06-05")
            assert opened.listing.files == ("a-b", "a.py", "a/big.csv", "run.sh")
        assert [how for how, path, _ in server.requests if path == vault.route] == [
            "GET",
            "POST",
            "GET",
            "GET",
        ]
        assert not any("/directory/" in path for path in server.paths())  # The hash alone was enough.
    server.routes[vault.route] = vault.status("pending")
    with pytest.raises(UnavailableError, match="still packing"), open_source(vault.swhid):
        pass


def test_submodules_and_withheld_files_are_not_taken_for_damage_or_content(serve, folder, git):
    for name in ("linked", "empty"):
        git(folder, "update-index", "--add", "--cacheinfo", f"160000,{REVISION},{name}")
    (folder / "linked").symlink_to(REVISION)
    (folder / "empty").mkdir()
    (folder / "a/big.csv").write_text("This content is hidden.")
    with open_source(Vault(serve(), folder, git).swhid) as opened:
        assert opened.listing.folders == {"a", "linked", "empty"}
        assert [item.path for item in opened.listing.unread] == list(opened.listing.hollow) == ["a/big.csv"]


@pytest.mark.parametrize(("path", "content"), [("a/big.csv", "other"), ("a/new.py", ""), ("a.py", None)])
def test_a_bundle_that_differs_from_its_identifier_is_refused(serve, folder, git, path, content):
    (folder / path).unlink() if content is None else (folder / path).write_text(content)
    vault = Vault(serve(), folder, git)
    with pytest.raises(UnavailableError, match=f"does not match .*/{path}"), open_source(vault.swhid):
        pass
