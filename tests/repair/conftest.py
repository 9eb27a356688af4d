import runpy
import sys
import threading

import pytest
from support import ROOT, program

from reprolens.jobs.run import RunOptions
from reprolens.repair import fix

_OF_RUN = runpy.run_path(str(ROOT / "tests" / "run" / "conftest.py"))
PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


@pytest.fixture(autouse=True)
def index(monkeypatch, tmp_path):
    """The only package index, on loopback, with an empty cache."""
    with _OF_RUN["Index"]() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.url}/simple")
        monkeypatch.setenv("UV_HTTP_RETRIES", "0")
        monkeypatch.setenv("REPROLENS_CACHE", str(tmp_path / "cache"))
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        yield server
        server.shutdown()


@pytest.fixture
def source_tree():
    return _OF_RUN["source_tree"]


@pytest.fixture
def no_sandbox(monkeypatch):
    from reprolens.sandbox import NoSandboxError, session

    def refuse(*_):
        raise NoSandboxError("There is no sandbox.")

    monkeypatch.setattr(session, "find_sandbox", refuse)


@pytest.fixture
def repaired(artifact, no_sandbox):
    """Repair these files with no sandbox, check that no more is left to do, and return what changed."""

    def repaired(files, **options):
        folder = artifact(files)
        proposal = fix(folder, RunOptions(**options))
        proposal.write()
        assert fix(folder, RunOptions(**options)).changes == ()
        repaired.report = proposal.report
        return {change.path: change.after for change in proposal.changes}

    return repaired


@pytest.fixture
def verified(artifact):
    """Repair these files in the sandbox, under this Python or, with a day, one that is older than the day."""
    program("bwrap")

    def verified(files, as_of=None, **arguments):
        folder = artifact({".python-version": "3.11" if as_of else PYTHON, **files})
        return fix(folder, RunOptions(as_of=as_of), **arguments)

    return verified
