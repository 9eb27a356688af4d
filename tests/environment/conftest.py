"""Package repositories on this machine, and an environment that is built from them."""

import hashlib
import io
import json
import runpy
import sys
import tarfile
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from support import ROOT, program, write_files

from reprolens.artifact.reader import read_artifact
from reprolens.ecosystems.building.build import build
from reprolens.ecosystems.building.recipe import choose_recipe
from reprolens.sandbox.job import ARTIFACT, Mount
from reprolens.sandbox.options import RunOptions
from reprolens.sandbox.session import open_session
from reprolens.sandbox.workspace import copy_artifact
from reprolens.sources.listing import list_folder

_OF_RUN = runpy.run_path(str(ROOT / "tests" / "run" / "conftest.py"))
server, index = _OF_RUN["server"], _OF_RUN["index"]
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def _archive(files, compression="gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=f"w:{compression}") as archive:
        for path, text in files.items():
            member = tarfile.TarInfo(path)
            member.size, member.mtime, member.mode = len(text.encode()), 1_600_000_000, 0o644
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


@pytest.fixture
def archive():
    return _archive


class Environment:
    def __init__(self, session, folder, needs, series, day):
        self.session, self._listing = session, list_folder(folder)
        facts = read_artifact(self._listing)
        self.recipe = choose_recipe(facts, [script.path for script in facts.scripts])
        self.built = build(session, self._listing, self.recipe, series, needs, day)
        self._listing = list_folder(self.built.tree) if self.built.tree else self._listing

    def run(self, command):
        copy = Mount(copy_artifact(self.session, self._listing), ARTIFACT, writable=True)
        return self.session.run(
            self.built.job(self.session, ("bash", "-c", command), (copy,), ARTIFACT), "step"
        )


@pytest.fixture
def environment(artifact):
    """Build what these files, or this folder, declare."""
    program("bwrap")
    with ExitStack() as stack:

        def environment(files, needs=("python",), series=PYTHON, day=None, **options):
            session = stack.enter_context(open_session(RunOptions(**options)))
            return Environment(
                session, artifact(files) if isinstance(files, dict) else files, needs, series, day
            )

        yield environment


class Channels:
    """conda channels in a folder."""

    def __init__(self, folder):
        self.folder, self._records = folder, {}

    def add(self, channel, name, version="1.0", depends=(), files=None):
        record = {"name": name, "version": version, "build": "0", "build_number": 0, "depends": list(depends)}
        record |= {"subdir": "noarch", "noarch": "generic", "timestamp": 1_600_000_000_000}
        files = {f"share/{name}": channel, **(files or {})}
        paths = [{"_path": path, "path_type": "hardlink"} for path in files]
        about = {"info/index.json": json.dumps(record), "info/files": "\n".join(files)}
        data = _archive(
            files | about | {"info/paths.json": json.dumps({"paths_version": 1, "paths": paths})}, "bz2"
        )
        file = f"{name}-{version}-0.tar.bz2"
        records = self._records.setdefault(channel, {})
        records[file] = record | {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
        empty = {f"{subdir}/repodata.json": '{"packages": {}}' for subdir in ("linux-64", "linux-aarch64")}
        listed = {"noarch/repodata.json": json.dumps({"info": {"subdir": "noarch"}, "packages": records})}
        write_files(self.folder / channel, {f"noarch/{file}": data, **listed, **empty})

    @property
    def allowed(self):
        return tuple(str(self.folder / name) for name in sorted(self._records) if "/" not in name)


@pytest.fixture
def channels(tmp_path, monkeypatch):
    monkeypatch.setenv("REPROLENS_CACHE", str(tmp_path / "cache"))
    return Channels(tmp_path / "channels")


class _Files(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requests.append(self.path)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(tmp_path):
    """Serves `site.folder` on loopback, and records every request."""
    (folder := tmp_path / "site").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Files, directory=folder)) as served:
        served.folder, served.requests, served.url = folder, [], f"http://127.0.0.1:{served.server_port}"
        threading.Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        served.shutdown()
