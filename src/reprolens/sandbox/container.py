"""The Podman and Docker back end, for systems without bubblewrap."""

import json
import os
import re
import secrets
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.sandbox.end_build import end_build
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import LAUNCHER, Exit, Job, Mount, process_backstop
from reprolens.sandbox.options import Limits
from reprolens.sandbox.usage import Descendants, Processes
from reprolens.sandbox.watcher import watch

DEFAULT_IMAGE = "docker.io/library/buildpack-deps:bookworm"
_KILLED_STEP = re.compile(r"(status|code):? 137\b")
# Unless these are set, Docker's client copies the user's own in, passwords and all.
_PROXIES = [
    case(f"{kind}_proxy") for kind in ("http", "https", "ftp", "all", "no") for case in (str, str.upper)
]


class Container:
    shares_system = False

    def __init__(self, name: str, program: str, scratch: Path, image: str | None) -> None:
        self.name = name
        self.image = image or DEFAULT_IMAGE
        self._program = program
        self._scratch = scratch
        self._container = f"reprolens-{secrets.token_hex(8)}"
        answer = self._call("info", "--format", "{{json .}}")
        info = json.loads(answer.stdout or "{}") if answer.returncode == 0 else {}
        if not info or info.get("ServerErrors"):
            raise ReprolensError(f"{name} is installed but does not answer: {answer.stderr.strip()[-300:]}")
        host = info.get("host", {})
        self._local_podman = bool(host) and not host.get("serviceIsRemote")
        storage = info.get("store", {}).get("graphRoot") or info.get("DockerRootDir")
        self._storage = Path(storage) if storage and os.path.isdir(storage) else None
        """Where it keeps images, unless that is in a virtual machine."""
        self._rootless = host.get("security", {}).get("rootless") or "name=rootless" in (
            info.get("SecurityOptions") or ()
        )
        controllers = set(host.get("cgroupControllers") or ())
        self._has_cgroups = {"memory", "pids"} <= controllers if host else bool(info.get("MemoryLimit"))
        if not self._has_cgroups and not self._local_podman:
            raise ReprolensError(f"{name} cannot limit memory and processes here. Use another --sandbox.")
        self._at_exit("rm", "--force", self._container)

    def fetch_image(self, seconds: float) -> None:
        if self._call("image", "inspect", "--", self.image).returncode == 0:
            return
        pulled = self._call("pull", "--quiet", "--", self.image, seconds=seconds)
        if pulled.returncode:
            raise InconclusiveError(
                "image unavailable",
                f"The image {self.image} could not be fetched: {pulled.stderr.strip()[-300:]}",
                "Name one that is at hand with --image.",
            )

    def build_image(self, context: Path, recipe: str, limits: Limits) -> Exit:
        """Build the artifact's own recipe, with the network, and run all later jobs in its image."""
        self._at_exit("rmi", "--force", self._container)
        words = ["build", "--force-rm", "--tag", self._container, "--file", str(context / recipe)]
        if self.name == "podman":
            words += ["--layers=false", "--http-proxy=false", "--network", "host"]
        else:
            words += [f"--build-arg={name}=" for name in _PROXIES]
        words += self._kernel_limits(limits)
        process = self._start([*words, str(context)])
        # The janitor ends the build too, for as long as this file names it.
        ender = shlex.join([sys.executable, "-P", "-m", end_build.__module__, str(process.pid)])
        (building := self._scratch / "building").write_text(ender)
        watched = Descendants(process.pid) if self._local_podman else None
        storage = (Mount(self._storage, "/storage", writable=True),) if self._storage else ()
        try:
            result = watch(
                process,
                Job(command=(), mounts=storage),
                limits,
                lambda: watched,
                lambda: end_build(process.pid),
            )
        finally:
            building.unlink()
        if result.ok:
            self.image = self._container
        elif not result.limit and self._has_cgroups and _KILLED_STEP.search(result.stderr[-2000:]):
            return replace(result, limit="memory")
        return result

    def run(self, job: Job, limits: Limits) -> Exit:
        pid_file = self._scratch / "pid"
        pid_file.unlink(missing_ok=True)
        variables = self._scratch / "variables"
        variables.write_text("".join(f"{name}={value}\n" for name, value in job.variables.items()))
        words = ["run", "--name", self._container, "--env-file", str(variables), *self._options(job, limits)]
        if self._local_podman:
            words += ["--pidfile", str(pid_file)]
        process = self._start([*words, "--entrypoint", LAUNCHER[0], self.image, *LAUNCHER[1:], *job.command])

        def first_pid() -> int | None:
            with suppress(OSError, ValueError):
                return int(pid_file.read_text())
            return None

        def stop() -> None:
            with suppress(OSError):
                if pid := first_pid():
                    os.kill(pid, signal.SIGKILL)
            self._call("kill", self._container)
            process.kill()

        try:
            result = watch(process, job, limits, lambda: Processes(p) if (p := first_pid()) else None, stop)
            if result.status and not result.limit and self._has_cgroups:
                state = self._call("inspect", "--format", "{{.State.OOMKilled}}", self._container)
                return replace(result, limit="memory" if state.stdout.strip() == "true" else None)
            return result
        finally:
            self._call("rm", "--force", "--volumes", self._container)

    def _options(self, job: Job, limits: Limits) -> list[str]:
        # Under a rootless engine, the container's root is the user.
        user = "0:0" if self._rootless else f"{os.getuid()}:{os.getgid()}"
        options = ["--pull=never", "--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges"]
        options += ["--security-opt=label=disable", "--log-driver=none", "--hostname=sandbox"]
        options += [f"--user={user}", f"--workdir={job.folder}", f"--shm-size={limits.memory // 4}"]
        options += ["--network=host" if job.network else "--network=none", *self._kernel_limits(limits)]
        if self.name == "podman":
            options += ["--http-proxy=false", "--read-only-tmpfs=false", "--image-volume=ignore"]
        else:
            options += [f"--env={name}=" for name in _PROXIES if name not in job.variables]
        if self._has_cgroups:
            options.append(
                f"--pids-limit={process_backstop(limits) if self._local_podman else limits.processes}"
            )
        for mount in job.mounts:
            options.append(f"--volume={mount.source}:{mount.target}:{'rw' if mount.writable else 'ro'}")
        return options

    def _kernel_limits(self, limits: Limits) -> list[str]:
        """Those that both `run` and `build` take."""
        caps = {"core": 0, "fsize": limits.disk, "nproc": process_backstop(limits)}
        options = [f"--ulimit={name}={value}:{value}" for name, value in caps.items()]
        if self._has_cgroups:
            options += [f"--memory={limits.memory}", f"--memory-swap={limits.memory}"]
        return options

    def _start(self, words: list[str]) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [self._program, *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )

    def _call(self, *words: str, seconds: float = 60) -> subprocess.CompletedProcess[str]:
        command = [self._program, *words]
        try:
            return subprocess.run(command, capture_output=True, text=True, timeout=seconds, check=False)
        except subprocess.TimeoutExpired:
            return subprocess.CompletedProcess(command, 1, "", f"no answer in {seconds:g} s")

    def _at_exit(self, *words: str) -> None:
        with open(self._scratch / "cleanup", "a") as script:
            if words[0] == "rm":
                script.write(shlex.join([self._program, "kill", self._container]) + "\n")
            script.write(shlex.join([self._program, *words]) + "\n")
