"""A package index on loopback, and each sandbox behind one callable."""

import base64
import hashlib
import io
import json
import os
import pwd
import re
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support import ROOT, program, write_files

IMAGE = "localhost/reprolens-test"
BACKENDS = ("bubblewrap as root", "bubblewrap", "podman")
TEST_USER = "reprolens-test"
# A build back end with no requirements: it runs setup_code.py, then packs every other module.
BACKEND = """
import glob, os, zipfile
def build_wheel(wheel_directory, config_settings=None, metadata_directory=None):
    exec(open("setup_code.py").read(), {})
    name, version, *needs = open("about.txt").read().split("\\n")
    wheel, info = f"{name}-{version}-py3-none-any.whl", f"{name}-{version}.dist-info"
    with zipfile.ZipFile(os.path.join(wheel_directory, wheel), "w") as archive:
        archive.write(name + ".py")
        head = f"Metadata-Version: 2.1\\nName: {name}\\nVersion: {version}\\n"
        archive.writestr(info + "/METADATA", head + "".join(f"Requires-Dist: {n}\\n" for n in needs))
        archive.writestr(info + "/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
        archive.writestr(info + "/RECORD", "")
    return wheel
"""


def source_tree(name, setup_code="", needs=(), build_needs=()):
    return {
        "pyproject.toml": f'[build-system]\nrequires = {list(build_needs)}\nbuild-backend = "backend"\n'
        f'backend-path = ["."]\n',
        "backend.py": BACKEND,
        "setup_code.py": setup_code,
        "about.txt": "\n".join([name, "1.0", *needs]),
        f"{name}.py": "",
    }


class Index(ThreadingHTTPServer):
    """Serves the JSON form of the simple API, and records every request."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files, self.requests, self.password = {}, [], None

    def wheel(self, name, version="1.0", needs=(), day="2020-01-01", extra=None):
        data, info = io.BytesIO(), f"{name}-{version}.dist-info"
        head = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        with zipfile.ZipFile(data, "w") as archive:
            for path, text in {
                f"{name}.py": f"VERSION = {version!r}\n",
                f"{info}/METADATA": head + "".join(f"Requires-Dist: {need}\n" for need in needs),
                f"{info}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
                f"{info}/RECORD": "",
                **(extra or {}),
            }.items():
                archive.writestr(path, text)
        self.files[f"{name}-{version}-py3-none-any.whl"] = (data.getvalue(), day)

    def source(self, name, extra=None, **tree):
        data = io.BytesIO()
        with tarfile.open(fileobj=data, mode="w:gz") as archive:
            for path, text in (source_tree(name, **tree) | (extra or {})).items():
                member = tarfile.TarInfo(f"{name}-1.0/{path}")
                member.size, member.mtime = len(text), 1_600_000_000
                archive.addfile(member, io.BytesIO(text.encode()))
        self.files[f"{name}-1.0.tar.gz"] = (data.getvalue(), "2020-01-01")


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        index = self.server
        index.requests.append(self.path)
        wanted = index.password and "Basic " + base64.b64encode(f"me:{index.password}".encode()).decode()
        name = self.path.strip("/").rpartition("/")[2]
        files = [
            {
                "filename": file,
                "url": f"/files/{file}",
                "hashes": {"sha256": hashlib.sha256(data).hexdigest()},
            }
            | ({"upload-time": f"{day}T00:00:00Z"} if day else {})
            for file, (data, day) in index.files.items()
            if file.startswith(f"{name}-")
        ]
        page = json.dumps({"meta": {"api-version": "1.1"}, "name": name, "files": files}).encode()
        body = index.files[name][0] if name in index.files else page
        found = files or name in index.files or name == "data"
        self.send_response(
            401 if wanted and self.headers["Authorization"] != wanted else 200 if found else 404
        )
        self.send_header("Content-Type", "application/vnd.pypi.simple.v1+json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with Index() as index:
        threading.Thread(target=index.serve_forever, args=(0.01,), daemon=True).start()
        yield index
        index.shutdown()


@pytest.fixture
def index(server, monkeypatch, tmp_path):
    """The only index, with an empty cache."""
    monkeypatch.setenv("UV_DEFAULT_INDEX", f"{server.url}/simple")
    monkeypatch.setenv("UV_HTTP_RETRIES", "0")
    monkeypatch.setenv("REPROLENS_CACHE", str(tmp_path / "cache"))
    return server


@pytest.fixture
def package():
    return source_tree


@pytest.fixture
def ran(artifact):
    """Run an artifact of these files once, under this Python, and return the outcome."""
    from reprolens import RunOptions
    from reprolens.repair.rungs import run

    program("bwrap")

    def ran(files, **options):
        series = f"{sys.version_info.major}.{sys.version_info.minor}"
        return run(
            artifact(files), RunOptions(**{"runs": 1, "python": series, "repair": False, **options})
        ).outcome

    return ran


def _python_of(user, home):
    """This Python, or a copy of it where the user cannot reach it, as in root's home."""
    python = Path(sys.executable).resolve()
    if not user:
        return sys.executable
    if subprocess.call(["test", "-x", python], user=user.pw_uid, group=user.pw_gid) == 0:
        return python
    prefix = Path(sys.base_prefix).resolve()
    shutil.copytree(prefix, home / "python", ignore=shutil.ignore_patterns("site-packages", "test", "*.a"))
    return home / "python" / python.relative_to(prefix)


class Backend:
    """Runs the command line as some user, on one sandbox, with a home of its own."""

    def __init__(self, sandbox, user):
        self.sandbox, self.user = sandbox, user
        self.home = Path(tempfile.mkdtemp(prefix="reprolens-test-"))
        self.cache = self.home / "cache/sandbox"
        self.python = _python_of(user, self.home)
        kept = {name: value for name, value in os.environ.items() if name.startswith(("SSL_", "PATH"))}
        self.variables = kept | {
            "HOME": str(self.home),
            "XDG_RUNTIME_DIR": str(self.home / "run"),
            "REPROLENS_CACHE": str(self.cache.parent),
            "PYTHONPATH": f"{ROOT / 'src'}:{sysconfig.get_path('purelib')}",
            "PYTHONPYCACHEPREFIX": str(self.home / "pyc"),
        }
        engine = '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "file"\n'
        self.write(".", {".config/containers/containers.conf": engine, "run/.keep": ""})
        self._count = 0

    def write(self, name, files):
        folder = write_files(self.home / name, files)
        for path in [folder, *folder.rglob("*")] if self.user else ():
            os.lchown(path, self.user.pw_uid, self.user.pw_gid)
        return folder

    def artifact(self, files):
        self._count += 1
        return self.write(f"artifact{self._count}", files)

    def spawn(self, *words, variables=None, **options):
        who = {"user": self.user.pw_uid, "group": self.user.pw_gid, "extra_groups": []} if self.user else {}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | options
        return subprocess.Popen(
            words, env=self.variables | (variables or {}), cwd=self.home, **who, **streams
        )

    def start(self, folder, *options, variables=None):
        options += ("--sandbox", self.sandbox, *(("--image", IMAGE) if self.sandbox == "podman" else ()))
        words = ("-m", "reprolens", "run", folder, "--format=json", "--runs=1", "--no-repair", *options)
        return self.spawn(self.python, *words, variables=variables)

    def run(self, folder, *options, variables=None):
        process = self.start(folder, *options, variables=variables)
        out, err = process.communicate(timeout=280)
        assert process.returncode == 0, err
        return json.loads(out)["outcome"]


def _small_image(path):
    """A shell and the C library, from this machine's own files."""
    programs = [os.path.realpath(program(name)) for name in ("sh", "bash", "env", "mkdir")]
    linked = subprocess.run(["ldd", *programs], capture_output=True, text=True, check=True).stdout
    libraries = set(re.findall(r"(/\S+) \(0x", linked))
    folder = Path(next(name for name in libraries if "libc.so" in name)).parent
    for pattern in (
        "libm.so.6",
        "libdl.so.2",
        "libpthread.so.0",
        "librt.so.1",
        "libutil.so.1",
        "libgcc_s.so.1",
    ):
        libraries.update(map(str, folder.glob(pattern)))
    with tarfile.open(path, "w", dereference=True) as archive:
        for name in libraries:
            archive.add(name)
        for name, source in zip(("bin/sh", "bin/bash", "usr/bin/env", "bin/mkdir"), programs, strict=True):
            archive.add(source, name)


def _ordinary_user():
    """None where the tests already run as one."""
    if os.geteuid():
        return None
    try:
        return pwd.getpwnam(TEST_USER)
    except KeyError:
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"there is no user {TEST_USER}")


@pytest.fixture(
    scope="session",
    params=[pytest.param(name, marks=pytest.mark.xdist_group(name.replace(" ", "-"))) for name in BACKENDS],
)
def backend(request):
    sandbox = request.param.split()[0]
    program("bwrap" if sandbox == "bubblewrap" else sandbox)
    as_root = request.param.endswith("root")
    if as_root and os.geteuid():
        pytest.skip("the tests do not run as root")
    made = Backend(sandbox, None if as_root else _ordinary_user())
    if sandbox == "podman":
        _small_image(made.home / "image.tar")
        imported = made.spawn("podman", "import", "image.tar", IMAGE)
        assert imported.wait() == 0, imported.stderr.read()
    yield made
    if sandbox == "podman":
        made.spawn("podman", "rmi", "--all", "--force").communicate()
        made.spawn("podman", "system", "migrate").communicate()  # ends its idle helper process
    shutil.rmtree(made.home, ignore_errors=True)
