"""The links that reviewers are sent, against local replays of each service's answers."""

import hashlib

import msgspec
import pytest
from sources.replays import fetch, redirect, zenodo, zipped

import reprolens
from reprolens.errors import ReprolensError
from reprolens.sources import locate
from reprolens.sources.names import shown

CODE = zipped({"tides/fit.py": "1"})
KEY = "0123456789abcdef0123456789abcdef"


@pytest.mark.parametrize(
    "path",
    [
        "/api/records/42/files-archive",
        "/records/42/files/notes.txt?download=1",
        "/badge/DOI/10.5281/zenodo.42.svg",
        "/badge/latestdoi/777",
        "/badge/777.svg",
    ],
)
def test_zenodo_links(serve, path):
    zenodo(server := serve(), {"code.zip": CODE})
    server.routes["/badge/latestdoi/777"] = redirect("https://doi.org/10.5281/zenodo.42")
    server.routes["/badge/777.svg"] = redirect("/badge/DOI/10.5281/zenodo.42.svg")
    subject, files, _ = fetch(server.url + path)
    assert (subject.kind, files) == ("zenodo", {"fit.py": b"1"})


@pytest.mark.parametrize("path", ["r/tides-1A2B", "r/tides-1A2B/README.md", "status/tides-1A2B"])
def test_anonymous_github(serve, path):
    routes = serve().routes
    routes["/api/repo/tides-1A2B/options"] = {"url": None, "lastUpdateDate": "2024-05-06T07:08:09.000Z"}
    routes["/api/repo/tides-1A2B/zip"] = CODE
    subject, files, _ = fetch(f"anonymous.4open.science/{path}")
    assert (subject.kind, subject.date, files) == ("anonymous-github", "2024-05-06", {"fit.py": b"1"})


@pytest.mark.parametrize("answer", [(410, {}, b""), {"url": "https://github.com/author/tides"}])
def test_an_expired_anonymous_repository_does_not_reveal_its_authors(serve, answer):
    serve().routes["/api/repo/x/options"] = answer
    with pytest.raises(ReprolensError, match="expired") as error:
        fetch("https://anonymous.4open.science/r/x")
    assert "github.com" not in str(error.value)


def osf(server, key=""):
    """A project with a folder on a second page, and a component."""

    def route(path, answer, query=""):
        query = "&".join(filter(None, [query, key and f"view_only={key}"]))
        server.routes[f"{path}?{query}".rstrip("?")] = answer

    def related(path):
        return {"links": {"related": {"href": server.url + path, "meta": {}}}}

    def listed(path, items, more=None):
        route(path, {"data": items, "links": {"next": more}}, "page%5Bsize%5D=100")
        return related(path)

    def file(name, data):
        route(f"/download/{name}/", data)
        hashes = {"md5": None, "sha256": hashlib.sha256(data).hexdigest()}
        about = {"name": name, "kind": "file", "provider": "osfstorage", "size": len(data)}
        about |= {"extra": {"hashes": hashes}, "date_modified": "2022-03-04T05:06:07"}
        links, owner = {"download": f"{server.url}/download/{name}/"}, related("/v2/nodes/abcde/")
        return {
            "id": name,
            "type": "files",
            "attributes": about,
            "links": links,
            "relationships": {"target": owner},
        }

    def folder(name, files):
        about = {"name": name, "kind": "folder", "provider": "osfstorage", "size": None}
        return {"id": name, "type": "files", "attributes": about, "relationships": {"files": files}}

    def node(guid, title, files, children=()):
        storages = listed(f"/v2/nodes/{guid}/files/", [folder("osfstorage", files)])
        parts = {"files": storages, "children": listed(f"/v2/nodes/{guid}/children/", list(children))}
        return {"id": guid, "type": "nodes", "attributes": {"title": title}, "relationships": parts}

    route("/more/", {"data": [folder("data", listed("/data/", [file("a.csv", b"2")]))], "links": {}})
    component = node("fghij", "Study 2", listed("/second/", [file("b.R", b"3")]))
    top = listed("/top/", [file("fit.R", b"1")], f"{server.url}/more/")
    items = {"abcde": node("abcde", "Tides", top, [component])}
    for guid, item in (items | {"zip12": file("c.zip", CODE), "csv12": file("a.csv", b"2")}).items():
        route(f"/v2/guids/{guid}/", redirect(f"/v2/{item['type']}/{guid}/"))
        route(f"/v2/{item['type']}/{guid}/", {"data": item})


@pytest.mark.parametrize(
    "link",
    ["osf.io/abcde", "https://osf.io/abcde/files/osfstorage", "10.17605/OSF.IO/ABCDE", "osf.io/csv12/"],
)
def test_an_osf_project(serve, link):
    osf(serve())
    subject, files, _ = fetch(link)
    assert files == {"fit.R": b"1", "data/a.csv": b"2", "Study 2/b.R": b"3"}
    assert (subject.kind, subject.date) == ("osf", "2022-03-04")


def test_an_archive_at_osf(serve):
    osf(serve())
    assert fetch("https://osf.io/download/zip12/")[1] == {"fit.py": b"1"}


def test_a_view_only_key_opens_the_project_and_is_kept_nowhere(serve, tmp_path):
    osf(server := serve(), KEY)
    server.routes["/v2/guids/abcde/"] = (401, {}, b"")
    with pytest.raises(ReprolensError, match="view-only link"):
        fetch("https://osf.io/abcde/")
    link = f"https://osf.io/abcde/?view_only={KEY}"
    assert len(fetch(link)[1]) == 3 and KEY.encode() not in msgspec.json.encode(reprolens.check(link))
    others = [f"https://osf.io/gone1/?view_only={KEY}", f"https://datadryad.org/stash/share/{KEY}"]
    tally = reprolens.batch([link, *others], tmp_path / "s.db", workers=1)
    assert (tally.scored, tally.failed) == (1, 2)
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.glob("s.db*"))


def dryad(server):
    def file(name, data):
        server.routes[href := f"/api/v2/files/{name}/download"] = data
        digest = {"digest": hashlib.sha256(data).hexdigest(), "digestType": "sha-256"}
        return {"_links": {"stash:download": {"href": href}}, "path": name, "size": len(data)} | digest

    server.routes["/api/v2/datasets/doi%3A10.5061%2Fdryad.ab12"] = {
        "_links": {"stash:version": {"href": "/api/v2/versions/7"}, "curies": []},
        "versionNumber": 3,
        "publicationDate": "2021-02-03",
        "relatedWorks": [
            {"relationship": "software", "identifier": "https://doi.org/10.5281/zenodo.42"},
            {"relationship": "article", "identifier": "https://doi.org/10.5281/zenodo.43"},
        ],
    }
    first, second = "/api/v2/versions/7/files?per_page=100", "/api/v2/versions/7/files?page=2"
    server.routes[first] = {
        "_links": {"next": {"href": second}},
        "_embedded": {"stash:files": [file("a.csv", b"2")]},
    }
    server.routes[second] = {"_links": {}, "_embedded": {"stash:files": [file("b.csv", b"3")]}}
    zenodo(server, {"fit.R": b"1"})


@pytest.mark.parametrize(
    "link",
    [
        "doi:10.5061/dryad.ab12",
        "https://datadryad.org/stash/dataset/doi:10.5061/dryad.ab12",
        "https://datadryad.org/dataset/doi:10.5061%2Fdryad.ab12",
    ],
)
def test_dryad_with_its_code_at_zenodo(serve, link):
    dryad(serve())
    subject, files, _ = fetch(link)
    assert (subject.version, files) == ("3", {"a.csv": b"2", "b.csv": b"3", "fit.R": b"1"})


def test_dryad_asks_for_a_token_which_goes_to_it_alone(serve, monkeypatch):
    dryad(server := serve())
    monkeypatch.setenv("REPROLENS_ZENODO_URL", (other := serve()).url)
    zenodo(other, {"fit.R": b"1"})
    server.in_turn("/api/v2/files/a.csv/download", (401, {}, b""), b"2")
    with pytest.raises(ReprolensError, match="REPROLENS_DRYAD_TOKEN"):
        fetch("10.5061/dryad.ab12")
    monkeypatch.setenv("REPROLENS_DRYAD_TOKEN", KEY)
    assert len(fetch("10.5061/dryad.ab12")[1]) == 3
    assert server.requests[-1][2]["Authorization"] == f"Bearer {KEY}" and KEY not in str(other.requests)


def test_a_dataverse_file_doi(serve):
    routes = (server := serve()).routes
    version = {"versionNumber": 2, "versionMinorNumber": 1, "datasetPersistentId": "doi:10.7/D"}
    listed = []
    for number, (name, data) in enumerate({"code.zip": CODE, "a.csv": b"2"}.items()):
        listed.append({"label": name, "dataFile": {"id": number, "filesize": len(data)}})
        routes[f"/api/access/datafile/{number}"] = data
        routes[f"/10.7/D/F{number}"] = redirect(f"/file.xhtml?persistentId=doi:10.7/D/F{number}")
        answer = {"data": listed[-1] | {"datasetVersion": version}}
        routes[f"/api/files/{number}?returnDatasetVersion=true"] = answer
        routes[
            f"/api/files/:persistentId?persistentId=doi%3A10.7%2FD%2FF{number}&returnDatasetVersion=true"
        ] = answer
    routes["/api/datasets/:persistentId/versions/2.1?persistentId=doi%3A10.7%2FD"] = {
        "data": version | {"files": listed}
    }
    assert fetch("doi:10.7/D/F0")[1] == fetch(f"{server.url}/file.xhtml?fileId=0")[1] == {"fit.py": b"1"}
    subject, files, _ = fetch("doi:10.7/D/F1")
    assert (subject.version, files) == ("2.1", {"fit.py": b"1", "a.csv": b"2"})


@pytest.mark.parametrize(
    ("page", "raw"),
    [
        ("/me/tides/blob/main/a/code.zip", "/me/tides/raw/main/a/code.zip"),
        ("/lab/me/tides/-/blob/v1/code.zip?ref_type=tags", "/lab/me/tides/-/raw/v1/code.zip?ref_type=tags"),
        ("/me/tides/src/branch/main/code.zip", "/me/tides/raw/branch/main/code.zip"),
        ("/me/tides/raw/main/blob/code.zip",) * 2,
        ("/me/tides/releases/latest/download/code.zip",) * 2,
    ],
)
def test_an_archive_in_a_repository(serve, page, raw):
    routes = (server := serve()).routes
    routes |= {page: b"<!DOCTYPE html>", raw: CODE}
    assert fetch(server.url + page)[1] == {"fit.py": b"1"}


@pytest.mark.parametrize(
    "page", ["releases/latest", "releases", "-/releases/v1", "-/releases/permalink/latest", "-/releases"]
)
def test_a_release_is_its_tag(serve, repository, git, page):
    folder, routes = repository({"fit.py": "1"}), (server := serve()).routes
    git(folder, "tag", "v1")
    (folder / "fit.py").write_text("2")
    git(folder, "commit", "-am", "Later")
    git(folder, "update-server-info")
    for file in filter(lambda path: path.is_file(), (folder / ".git").rglob("*")):
        routes[f"/me/tides/{file.relative_to(folder / '.git')}"] = file.read_bytes()
    routes["/me/tides/info/refs?service=git-upload-pack"] = routes["/me/tides/info/refs"]
    for latest, tag in {
        "releases/latest": "releases/tag",
        "-/releases/permalink/latest": "-/releases",
    }.items():
        routes |= {f"/me/tides/{latest}": redirect(f"/me/tides/{tag}/v1"), f"/me/tides/{tag}/v1": b"page"}
    assert fetch(f"{server.url}/me/tides/{page}")[1] == {"fit.py": b"1"}


def test_a_repository_without_a_release(serve):
    routes = (server := serve()).routes
    routes |= {"/me/tides/releases/latest": redirect("/me/tides/releases"), "/me/tides/releases": b"page"}
    with pytest.raises(ReprolensError, match="no public release"):
        locate(f"{server.url}/me/tides/releases/latest")


def test_a_site_that_cannot_be_read_is_named_with_what_to_do(serve):
    (server := serve()).routes["/10.3886/E1V1"] = redirect("https://www.openicpsr.org/openicpsr/project/1")
    server.routes["/code.zip"] = b"<!DOCTYPE html>"
    for link, message in {
        "10.3886/E1V1": "cannot read openICPSR. Log in",
        "https://drive.google.com/file/d/123456789/view": "cannot read Google Drive. Download",
        f"{server.url}/code.zip": "It is a web page",
        f"{server.url}/some/page": "If it is a web page, download",
    }.items():
        with pytest.raises(ReprolensError, match=message):
            fetch(link)


@pytest.mark.parametrize(
    "start",
    ["datadryad.org/share/LINK_NOT_FOR_PUBLICATION", "figshare.com/s", "drive.google.com/drive/u/0/folders"],
)
def test_a_secret_in_a_share_link_is_hidden(start):
    hidden = shown(f"https://{start}/{KEY}")
    assert KEY not in hidden and shown(hidden) == hidden != shown(f"https://{start}/{KEY[::-1]}")
