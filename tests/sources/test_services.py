"""Each service is replayed by a loopback server, in the shapes that its documentation gives."""

import hashlib
import ssl
import subprocess
import time

import pytest
from sources.replays import fetch, md5, redirect, zenodo, zipped
from support import program

from reprolens import ReprolensError
from reprolens.collection.batch import batch
from reprolens.sources import locate
from reprolens.sources.names import shown
from reprolens.sources.origin import UnavailableError
from reprolens.sources.remote.web import is_public


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(time, "sleep", (seconds := []).append)
    return seconds


@pytest.mark.parametrize(
    "spelling",
    [
        "10.5281/zenodo.42",
        " doi:10.5281/ZENODO.42",
        "https://doi.org/10.5281%2Fzenodo.42",
        "{}/records/42#x",
        "{}/record/42/",
        "10.5281/zenodo.41",
    ],
)
def test_a_zenodo_release_in_every_spelling(serve, spelling):
    release = zipped({"me-tides-1a2b/fit.py": "1"})
    zenodo(server := serve(), {"me/tides-v1.zip": release})
    server.routes["/api/records/41"] = redirect("/api/records/42")
    subject, files, _ = fetch(spelling.format(server.url))
    assert files == {"fit.py": b"1"}
    assert (subject.kind, subject.date, subject.version) == ("zenodo", "2020-02-03", "10.5281/zenodo.42")
    assert subject.checksum == f"sha256:{hashlib.sha256(release).hexdigest()}"


def test_the_archive_with_the_code_is_the_root_and_others_lie_beside_it(serve):
    deposit = {
        "code.zip": zipped({"v1/fit.py": "", "v1/README.md": "inner"}),
        "data.zip": zipped({"a.csv": "", "b.csv": ""}),
        "more_v2.zip": zipped({"raw/c.csv": ""}),
        "README.md": b"outer",
        "the paper.pdf": b"",
        "broken.zip": b"PK",
        "rest.7z": b"7z",
    }
    _, files, unread = fetch(zenodo(serve(), deposit))
    assert set(files) == {
        "fit.py",
        "README.md",
        "deposit/README.md",
        "data/a.csv",
        "data/b.csv",
        "raw/c.csv",
        "the paper.pdf",
        "data.zip",
        "more_v2.zip",
        "broken.zip",
        "rest.7z",
    }
    assert files["README.md"] == b"inner" and [item.path for item in unread] == ["broken.zip", "rest.7z"]


def test_loose_code_stays_the_root(serve):
    _, files, _ = fetch(zenodo(serve(), {"fit.py": b"", "data.zip": zipped({"data/a.csv": ""})}))
    assert set(files) == {"fit.py", "data/a.csv", "data.zip"}  # The code may open either.


def test_a_record_with_no_open_files_or_none_at_all(serve):
    server = serve()
    with pytest.raises(ReprolensError, match="no file to read"):
        fetch(zenodo(server, {}))
    with pytest.raises(ReprolensError, match="not zip, tar or 7z"):
        fetch(zenodo(server, {"code.rar": b"Rar!"}))
    with pytest.raises(ReprolensError, match="not found"):
        fetch("10.5281/zenodo.7")


@pytest.mark.parametrize("page", ["records/42?preview=1&", "uploads/42?"])
def test_a_shared_link_opens_a_draft_and_then_its_record(serve, page):
    server = serve()
    for draft in ("/draft", ""):
        server.routes = {
            f"/api/records/42{draft}?token=s3cret": {"id": "42", "files": {"entries": {"a": {"key": "a"}}}},
            f"/api/records/42{draft}/files/a/content?token=s3cret": b"1",
        }
        subject, files, _ = fetch(f"{server.url}/{page}token=s3cret")
        assert files == {"a": b"1"} and "s3cret" not in repr(subject)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("https://me:s3/cret@x.test/a@v1", "https://x.test/a@v1"),
        ("https://s3cret@x.test:8443/a@v1", "https://x.test:8443/a@v1"),
        ("https://x.test:8443/a/b@v1", "https://x.test:8443/a/b@v1"),
        ("ssh://git:s3cret@x.test/a", "ssh://git@x.test/a"),
        ("zenodo.org/records/1?token=s3cret", "zenodo.org/records/1?token=hidden"),
        (
            "http://x/a?X-Amz-Credential=s3&v=2&code=s3#x",
            "http://x/a?X-Amz-Credential=hidden&v=2&code=hidden#x",
        ),
    ],
)
def test_secrets_in_an_address_are_hidden(typed, expected):
    assert shown(typed) == expected


def test_a_bad_or_broken_transfer_is_repeated_and_a_wrong_checksum_is_refused(serve):
    doi = zenodo(server := serve(), {"a.py": b"right"})
    route = "/api/records/42/files/a.py/content"
    server.in_turn(route, (200, {"Content-Length": 5}, b"ri"), b"wrong", b"right")
    assert fetch(doi)[1] == {"a.py": b"right"}
    server.routes[route] = b"wrong"
    with pytest.raises(ReprolensError, match="checksum"):
        fetch(doi)


def test_rate_limits_are_waited_for_and_outages_retried(serve, pauses, monkeypatch):
    monkeypatch.setattr("reprolens.sources.remote.web._closed_until", {})
    doi = zenodo(server := serve(), {"a.py": b""})
    record, reset = server.routes["/api/records/42"], int(time.time()) + 50
    busy = [(429, {"Retry-After": 7}, b""), (429, {"X-RateLimit-Reset": reset}, b""), (502, {}, b"")]
    server.in_turn("/api/records/42", *busy, record)
    assert fetch(doi)[1] == {"a.py": b""}
    assert pauses[0] == 7 and 30 < pauses[1] <= 50
    for answer, message in [
        (busy[2], "HTTP 502"),
        (b"<html>", "as expected"),
        ((429, {"Retry-After": 3000}, b""), "50 minutes"),
        (record, "50 minutes"),
    ]:
        server.routes["/api/records/42"] = answer
        with pytest.raises(UnavailableError, match=message):
            fetch(doi)


def test_a_download_is_limited_whatever_size_is_declared(serve, monkeypatch):
    monkeypatch.setenv("REPROLENS_MAX_GIB", "0.001")
    doi = zenodo(server := serve(), {"a": b"x"})
    server.routes["/api/records/42/files/a/content"] = (200, {"Content-Length": None}, bytes(2**21))
    with pytest.raises(ReprolensError, match="the limit"):
        fetch(doi)
    server.routes["/api/records/42"]["files"][0]["size"] = 2**40
    server.requests.clear()
    with pytest.raises(ReprolensError, match="the limit"):
        fetch(doi)
    assert server.paths() == ["/api/records/42"]


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433"])
def test_a_redirect_cannot_reach_a_private_address(serve, host):
    server, inner = serve(), serve()
    doi = zenodo(server, {"a.py": b""})
    server.routes["/api/records/42/files/a.py/content"] = redirect(f"http://{host}:{inner.port}/a")
    server.routes["/10.1234/abc"] = redirect(f"http://{host}:{inner.port}/records/1")
    for source in (doi, "10.1234/abc"):
        with pytest.raises(ReprolensError, match="private address"):
            fetch(source)
    assert not inner.requests


def test_redirects_to_files_and_in_circles_are_refused(serve):
    server = serve()
    server.routes |= {"/a.zip": redirect(f"file://{__file__}"), "/b.zip": redirect("/b.zip")}
    server.routes["/c.zip"] = redirect("http://[")
    for name, message in (("a", "not an http"), ("b", "redirects"), ("c", "not a valid")):
        with pytest.raises(ReprolensError, match=message):
            fetch(f"{server.url}/{name}.zip")


def test_which_addresses_are_public():
    private = (
        "127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 0.0.0.0 224.0.0.1 :: ::1 fd00::1"
    )
    wrapped = "fe80::1%eth0 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert not [address for address in f"{private} {wrapped}".split() if is_public(address)]
    assert all(map(is_public, ["188.185.48.1", "2001:1458::1", "::ffff:188.185.48.1"]))


def test_a_token_goes_to_its_service_and_not_to_a_trusted_file_store(serve, monkeypatch):
    server, store = serve(), serve()
    monkeypatch.setenv("REPROLENS_ZENODO_TOKEN", "abc")
    monkeypatch.setenv("REPROLENS_TRUSTED_URLS", store.url)
    doi = zenodo(server, {"a.py": b"1"})
    server.routes["/api/records/42/files/a.py/content"] = redirect(f"{store.url}/a")
    store.routes["/a"] = b"1"
    assert fetch(doi)[1] == {"a.py": b"1"}
    assert (
        server.requests[0][2]["Authorization"] == "Bearer abc" and "Authorization" not in store.requests[0][2]
    )


def test_https_checks_the_name_though_it_connects_by_number(serve, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key", tmp_path / "certificate"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    request += " -addext subjectAltName=DNS:localhost"
    subprocess.run(
        [program("openssl"), *request.split(), "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(certificate, key)
    (server := serve(context)).routes["/a.zip?token=abc"] = zipped({"a.py": ""})
    url = f"https://localhost:{server.port}/a.zip?token=abc"
    with pytest.raises(ReprolensError, match="certificate verify failed"):
        fetch(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert fetch(url)[0].source.endswith("/a.zip?token=hidden")
    with pytest.raises(ReprolensError, match="mismatch"):
        fetch(url.replace("localhost", "127.0.0.1"))


def test_a_proxy_is_used(serve, monkeypatch):
    server, proxy = serve(), serve()
    monkeypatch.setenv("http_proxy", proxy.url)
    proxy.routes[f"{server.url}/a.zip"] = zipped({"a.py": ""})
    assert list(fetch(f"{server.url}/a.zip")[1]) == ["a.py"] and not server.requests


@pytest.mark.parametrize(
    "source", ["10.6084/m9.figshare.12345", "10.6084/m9.figshare.12345.v2", "10.1184/R1/12345"]
)
def test_figshare_pages_folders_and_links(serve, source):
    server = serve()
    page = f"{server.url}/articles/software/Tides/12345/2"
    article = {
        "version": 2,
        "doi": "10.6084/m9.figshare.12345.v2",
        "published_date": "2019-01-02T03:04:05Z",
        "figshare_url": page,
        "folder_structure": {"1000": "src"},
    }
    links = [
        {"id": n, "name": f"link{n}", "is_link_only": True, "download_url": f"{server.url}/no"}
        for n in range(1000)
    ]
    last = {
        "id": 1000,
        "name": "a.py",
        "size": 1,
        "computed_md5": md5(b"1"),
        "download_url": f"{server.url}/files/1000",
    }
    server.routes |= {
        "/10.1184/R1/12345": redirect(page),
        "/v2/articles/12345": article,
        "/v2/articles/12345/versions/2": article,
        "/v2/articles/12345/versions/2/files?page=1&page_size=1000": links,
        "/v2/articles/12345/versions/2/files?page=2&page_size=1000": [last, last],
        "/files/1000": b"1",
    }
    subject, files, unread = fetch(source)
    assert (subject.kind, subject.date, files, len(unread)) == (
        "figshare",
        "2019-01-02",
        {"src/a.py": b"1", "deposit/2/src/a.py": b"1"},
        1000,
    )
    assert "/no" not in server.paths()


def test_dataverse_gives_original_tables_and_lists_restricted_files(serve, monkeypatch):
    server = serve()
    table = {
        "id": 1,
        "filesize": 9,
        "originalFileFormat": "text/csv",
        "originalFileName": "t.csv",
        "checksum": {"type": "SHA-1", "value": hashlib.sha1(b"a,b").hexdigest()},
    }
    files = [
        {"label": "t.tab", "directoryLabel": "data", "dataFile": table},
        {"label": "people.dta", "restricted": True, "dataFile": {"id": 2}},
    ]
    version = {
        "versionNumber": 1,
        "versionMinorNumber": 2,
        "releaseTime": "2018-07-08T00:00:00Z",
        "files": files,
    }
    api = "/api/datasets/:persistentId/versions/{}?persistentId=doi%3A10.7910%2FDVN%2FABC"
    server.routes |= {
        "/10.7910/DVN/ABC": redirect("/citation?persistentId=doi:10.7910/DVN/ABC"),
        "/api/access/datafile/1?format=original": b"a,b",
        "/api/access/datafile/2": (403, {}, b""),
    }
    page = f"{server.url}/dataset.xhtml?persistentId=doi:10.7910/DVN/ABC&version=1.2"
    for source, asked in (("doi:10.7910/DVN/ABC", ":latest-published"), (page, "1.2")):
        server.routes[api.format(asked)] = {"status": "OK", "data": version}
        subject, found, unread = fetch(source)
        assert (subject.version, subject.date, found) == ("1.2", "2018-07-08", {"data/t.csv": b"a,b"})
        assert [item.path for item in unread] == ["people.dta"]
        del server.routes[api.format(asked)]

    server.routes[api.format("1.2")] = {"data": version}
    marks = [locate(page).fingerprint()]
    files[1] |= {"restricted": False, "dataFile": {"id": 2, "embargo": {"dateAvailable": "2999-01-01"}}}
    assert fetch(page)[2] and locate(page).fingerprint() == marks[0]
    monkeypatch.setenv("REPROLENS_DATAVERSE_URL", server.url)
    monkeypatch.setenv("REPROLENS_DATAVERSE_TOKEN", "abc")
    marks.append(locate(page).fingerprint())
    files[1]["dataFile"]["embargo"]["dateAvailable"] = "2019-01-01"
    marks.append(locate(page).fingerprint())
    assert len(set(marks)) == 3 and [mark.startswith("fixed:") for mark in marks] == [False, False, True]


def test_a_dataverse_preview_link_opens_the_draft_and_its_token_is_never_shown(serve):
    server = serve()
    link = f"{server.url}/previewurl.xhtml?token=s3-cret"
    with pytest.raises(ReprolensError, match="not found") as failure:
        fetch(link)
    draft = {"data": {"files": [{"label": "a.py", "dataFile": {"id": 1}}]}}
    server.routes["/api/datasets/privateUrlDatasetVersion/s3-cret"] = draft
    server.routes["/api/access/datafile/1?key=s3-cret"] = b"1"
    subject, files, _ = fetch(link)
    assert (subject.version, files) == ("draft", {"a.py": b"1"})
    assert "cret" not in f"{subject} {failure.value}"


def test_the_doi_of_a_paper_is_explained(serve):
    (server := serve()).routes |= {"/10.1234/paper": redirect("/journal/1"), "/journal/1": b"<html>"}
    with pytest.raises(ReprolensError, match=f"leads to {server.url}/journal/1, which is not"):
        fetch("10.1234/paper")


def test_a_rerun_asks_only_about_records_that_can_change(serve, tmp_path):
    fixed = zenodo(server := serve(), {"a.py": b""})
    server.routes["/api/records/41"] = redirect("/api/records/42")
    sources, store = [fixed, "10.5281/zenodo.41"], tmp_path / "s.db"
    assert batch(sources, store, workers=1).scored == 2
    zenodo(server, {"b.py": b""}, 43)
    server.routes["/api/records/41"] = redirect("/api/records/43")
    server.requests.clear()
    tally = batch(sources, store, workers=1)
    assert (tally.scored, tally.unchanged) == (1, 1) and "/api/records/42" not in server.paths()


def test_a_rerun_tries_again_where_a_file_was_refused_and_follows_a_fresh_upload(serve, tmp_path):
    doi = zenodo(server := serve(), {"a.py": b"", "b.py": b""})
    server.in_turn("/api/records/42/files/b.py/content", (403, {}, b""), b"")
    server.routes["/api/records/42"]["created"] = time.strftime("%Y-%m-%d")
    assert batch([doi], store := tmp_path / "s.db", workers=1).failed == 1
    assert batch([doi], store, workers=1).scored == 1
    zenodo(server, {"a.py": b"corrected"})
    assert batch([doi], store, workers=1).scored == 1
