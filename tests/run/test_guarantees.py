"""What the artifact's code cannot do, on every back end. Each greedy script also stops by itself."""

import json
import os
import signal
import time
import uuid
from pathlib import Path

import pytest

LOOK_AROUND = """
import json, os, socket
def can(action):
    try:
        action()
    except OSError:
        return False
    return True
print("SAW", json.dumps({
    "secret file": can(lambda: open(%(secret)r).read()),
    "original": can(lambda: open(%(original)r + "/new", "w")),
    "cache": can(lambda: os.listdir(%(cache)r)) or can(lambda: os.listdir("/cache")),
    "system": can(lambda: open("/usr/reprolens-test-%(port)d", "w")),
    "variable": "hunter2" in repr(os.environ),
    "network": can(lambda: socket.create_connection(("127.0.0.1", %(port)d), 2).close()),
}))
"""


def sightings(outcome):
    lines = [line for log in outcome["logs"] for line in log["tail"].splitlines() if line.startswith("SAW")]
    return [{name for name, seen in json.loads(line[4:]).items() if seen} for line in lines]


def running(marker):
    found = []
    for path in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [path] if marker.encode() in path.read_bytes() else []
        except OSError:
            continue
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def leftovers(backend):
    return list((backend.cache / "runs").iterdir())


def test_code_and_builds_see_nothing_of_the_users(backend, server, package):
    secret = backend.write("private", {"token": "hunter2"}) / "token"
    folder = backend.artifact({})
    look = LOOK_AROUND % {
        "secret": str(secret),
        "original": str(folder),
        "cache": str(backend.cache),
        "port": server.server_port,
    }
    server.password = "hunter2"
    server.source("fromsource", setup_code=look)
    files = package("own", look) | {
        "requirements.txt": "fromsource\n./\n",
        "main.py": look + "import fromsource\nopen('about.txt', 'w').write('changed')\n",
    }
    backend.write(folder.name, files)
    index = f"http://me:hunter2@127.0.0.1:{server.server_port}/simple"

    outcome = backend.run(folder, variables={"UV_DEFAULT_INDEX": index, "API_TOKEN": "hunter2"})

    assert outcome["mode"] == "success", outcome
    assert sightings(outcome) == [set(), set(), set()]
    assert {path.name: path.read_text() for path in folder.iterdir()} == files
    assert "hunter2" not in json.dumps(outcome)
    assert not leftovers(backend)


def test_network_option_opens_the_network_and_nothing_else(backend, server):
    secret = backend.write("private", {"token": "hunter2"}) / "token"
    places = {"secret": str(secret), "original": str(secret.parent), "cache": str(backend.cache)}
    folder = backend.artifact({"main.py": LOOK_AROUND % (places | {"port": server.server_port})})
    assert sightings(backend.run(folder, "--network", variables={"API_TOKEN": "hunter2"})) == [{"network"}]


def test_editing_an_installed_package_does_not_reach_the_next_run(backend, server):
    server.wheel("editme")
    code = "import editme\nassert editme.VERSION == '1.0'\nopen(editme.__file__, 'w').write('VERSION = 2')\n"
    folder = backend.artifact({"requirements.txt": "editme", "main.py": code})
    for _ in range(2):
        assert (
            backend.run(folder, variables={"UV_DEFAULT_INDEX": f"{server.url}/simple"})["mode"] == "success"
        )


GREEDY = {
    "time": ("--timeout=1", "pass"),
    "memory": (
        "--memory=150M",
        "for _ in range(5):\n    if not os.fork():\n        kept = b'x' * 60_000_000\n        break",
    ),
    "process": ("--processes=20", "for _ in range(60):\n    if not os.fork():\n        break"),
    "disk": ("--disk=20M", "for n in range(40):\n    open(f'/tmp/{n}', 'wb').write(b'x' * 1_000_000)"),
}


def lingering(marker, then="pass"):
    """A script with a detached child that can be found by `marker`."""
    return (
        "import os, subprocess, sys, time\n"
        f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(40)', {marker!r}],"
        f" start_new_session=True)\n{then}\ntime.sleep(30)\n"
    )


@pytest.mark.parametrize("limit", GREEDY)
def test_a_limit_stops_everything_and_is_inconclusive(backend, limit):
    option, greed = GREEDY[limit]
    marker = uuid.uuid4().hex

    outcome = backend.run(backend.artifact({"main.py": lingering(marker, greed)}), option)

    assert (outcome["mode"], outcome["score"]) == ("inconclusive", None)
    assert outcome["failures"][0]["error"] == f"{limit} limit"
    assert option.partition("=")[0] in outcome["reason"]
    assert outcome["steps"][0]["seconds"] < 25
    assert not running(marker)
    assert not leftovers(backend)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_after_an_interruption_or_a_crash(backend, ending):
    marker = uuid.uuid4().hex
    # A test run started in the background ignores SIGINT, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    process = backend.start(backend.artifact({"main.py": lingering(marker)}))
    assert eventually(lambda: running(marker))
    started = time.monotonic()

    process.send_signal(ending)
    process.communicate()

    assert process.returncode == (130 if ending == signal.SIGINT else -ending)
    assert eventually(lambda: not running(marker) and not leftovers(backend))
    assert time.monotonic() - started < 25


def test_what_a_run_leaves_is_not_followed_and_its_log_is_capped(backend):
    private = backend.write("private", {"token": "hunter2"})
    code = f"""
import os, random
os.symlink({str(private / "token")!r}, f"link{{random.random()}}")
os.symlink({str(private)!r}, "folder")
os.mkfifo("pipe")
os.makedirs("locked/in")
os.chmod("locked", 0)
open("result.txt", "w").write("42")
print("x" * 3_000_000, "the end")
"""
    logs = backend.home / "logs"

    outcome = backend.run(backend.artifact({"main.py": code}), "--runs=2", "--log-size=10K", f"--logs={logs}")

    assert outcome["probes"]["determinism"]["detail"] == "2 of 2 outputs equal over 2 runs"
    assert all(path.stat().st_size < 11_000 and "the end" in path.read_text() for path in logs.iterdir())
    assert (private / "token").read_text() == "hunter2"
    assert not leftovers(backend)


def test_a_dockerfile_is_built_only_with_the_network_and_an_engine(backend):
    recipe = "FROM localhost/reprolens-test\nRUN mkdir /built\n"
    folder = backend.artifact({"Dockerfile": recipe, "run.sh": "test -d /built\n"})
    outcome = backend.run(folder, "--network", "--command=bash run.sh")
    if backend.sandbox == "podman":
        assert (outcome["mode"], outcome["probes"]["install"]["detail"]) == ("success", "Dockerfile")
        assert backend.spawn("podman", "images", "--quiet").communicate()[0].count("\n") == 1
        outcome = backend.run(folder, "--command=bash run.sh")
    assert outcome["mode"] != "success"
    assert outcome["environment"]["notes"][0].startswith("Dockerfile was not used")


@pytest.mark.parametrize(
    "backend", [pytest.param("podman", marks=pytest.mark.xdist_group("podman"))], indirect=True
)
def test_an_image_build_is_held_to_the_limits(backend):
    marker = uuid.uuid4().hex
    wait = f"bash -c 'while ((SECONDS < 30)); do read -t 1 <> /dev/ptmx; done' {marker}"
    folder = backend.artifact(
        {"Dockerfile": f"FROM localhost/reprolens-test\nRUN for n in {'1 ' * 150}; do {wait} & done; wait\n"}
    )
    outcome = backend.run(folder, "--network", "--command=true", "--processes=100")
    assert outcome["failures"][0]["error"] == "process limit"
    assert not backend.spawn("podman", "ps", "--all", "--external", "--quiet").communicate()[0]
    assert eventually(lambda: not running(marker))


@pytest.mark.parametrize(
    ("limit", "code"),
    [
        # conda's Python has no os.memfd_create.
        (
            "memory",
            "fd = ctypes.CDLL(None).memfd_create(b'm', 0)\nfor _ in range(19): os.write(fd, bytes(10**7))",
        ),
        ("disk", "fs = [tempfile.TemporaryFile() for _ in range(30)]\nfor f in fs: f.write(b'x' * 10**7)"),
        ("disk", "open('big', 'wb').write(b'x' * 21 * 10**7)"),
        ("process", "[threading.Thread(target=time.sleep, args=(20,)).start() for _ in range(60)]"),
    ],
)
def test_limits_count_unnamed_files_and_threads(ran, limit, code):
    from reprolens import Limits

    limits = Limits(memory=(100 if limit == "memory" else 900) * 2**20, disk=2 * 10**8, processes=30)
    source = f"import ctypes, os, tempfile, threading, time\n{code}\ntime.sleep(20)"
    outcome = ran({"main.py": source}, limits=limits)
    assert outcome.failures[0].error == f"{limit} limit"


def test_code_never_runs_as_root_and_makes_no_namespaces(ran):
    code = "import os, subprocess\nassert os.getuid()\nassert subprocess.call(['unshare', '-U', 'true'])\n"
    assert ran({"main.py": code}).mode == "success"


def test_without_a_sandbox_nothing_runs(artifact, monkeypatch, tmp_path):
    from support import cli, program

    (tmp_path / "bin").mkdir()
    for name in ("sh", "rm"):
        os.symlink(program(name), tmp_path / "bin" / name)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    result = cli("run", artifact({"main.py": f"open({str(tmp_path / 'ran')!r}, 'w')"}))
    assert result.exit_code == 2
    assert "apt install bubblewrap" in result.stderr
    assert not (tmp_path / "ran").exists()
