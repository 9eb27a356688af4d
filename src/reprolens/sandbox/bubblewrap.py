"""The Linux back end: new namespaces around this machine's system folders."""

import os
import re
import resource
import signal
import subprocess
import tempfile
import time
from contextlib import ExitStack, suppress
from glob import glob
from pathlib import Path

from reprolens.errors import ReprolensError
from reprolens.sandbox.job import HOME, LAUNCHER, Exit, Job, process_backstop
from reprolens.sandbox.options import Limits
from reprolens.sandbox.seccomp import system_call_filter
from reprolens.sandbox.usage import Processes, has_ended
from reprolens.sandbox.watcher import watch

_NOBODY = 65534
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64")
# The rest of /etc can hold credentials and installers' settings.
_SETTINGS = (
    "/etc/alternatives", "/etc/ld.so.*", "/etc/fonts", "/etc/ssl/certs", "/etc/ssl/cert.pem",
    "/etc/pki/tls/certs", "/etc/pki/ca-trust", "/etc/ca-certificates", "/etc/os-release", "/etc/mime.types",
    "/etc/protocols", "/etc/services", "/etc/java-*", "/etc/texmf", "/var/lib/texmf", "/etc/ImageMagick-*",
    "/sys/devices/system/cpu",
)  # fmt: skip
_NETWORK_SETTINGS = ("/etc/resolv.conf", "/etc/hosts")


class Bubblewrap:
    name = "bubblewrap"
    shares_system = True

    def __init__(self, program: str, scratch: Path) -> None:
        self._program = program
        self._scratch = scratch
        self._etc = scratch / "etc"
        self._root = os.geteuid() == 0
        user, group = (_NOBODY, _NOBODY) if self._root else (os.getuid(), os.getgid())
        self._etc.mkdir(exist_ok=True)
        for name, text in {
            "passwd": f"user:x:{user}:{group}::{HOME}:/bin/sh\n",
            "group": f"user:x:{group}:\n",
            "hosts": "127.0.0.1 localhost sandbox\n::1 localhost\n",
        }.items():
            (self._etc / name).write_text(text)
            (self._etc / name).chmod(0o644)
        trial = self.run(Job(command=("true",), folder="/"), Limits())
        if not trial.ok:
            raise ReprolensError(
                f"bubblewrap cannot make a sandbox here: {trial.stderr.strip()[-300:]}\n"
                "It needs version 0.7 or later, util-linux, and permission to make namespaces."
            )

    def run(self, job: Job, limits: Limits) -> Exit:
        if self._root and not job.trusted:
            _hand_over([mount.source for mount in job.mounts if mount.writable])
        reader, writer = os.pipe()
        with open(reader, "rb") as info:
            with ExitStack() as stack:
                stack.callback(os.close, writer)
                passed = [writer]
                options = [*self._isolation(job), *self._files(job, limits), "--info-fd", str(writer)]
                if program := system_call_filter():
                    passed.append(_unnamed_file(program, self._scratch, stack))
                    options += ["--seccomp", str(passed[-1])]
                # Through a file, so that an index's password never shows in the list of processes.
                words = b"".join(os.fsencode(word) + b"\0" for word in options)
                passed.append(_unnamed_file(words, self._scratch, stack))
                process = subprocess.Popen(
                    [self._program, "--args", str(passed[-1]), *self._launcher(job, limits), *job.command],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env={},
                    pass_fds=passed,
                    start_new_session=True,
                    umask=0o022,
                )
            found = re.search(rb'"child-pid": (\d+)', info.read())
        pid = int(found[1]) if found else None

        def stop() -> None:
            # The kernel kills a PID namespace with its first process, and bubblewrap waits for that.
            with suppress(ProcessLookupError):
                os.kill(pid or process.pid, signal.SIGKILL)

        try:
            return watch(process, job, limits, lambda: Processes(pid) if pid else None, stop)
        finally:
            _await_end(pid)

    def _isolation(self, job: Job) -> list[str]:
        options = ["--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"]
        options += ["--die-with-parent", "--new-session", "--hostname", "sandbox", "--cap-drop", "ALL"]
        if not job.network:
            options.append("--unshare-net")
        if not self._root:
            options.append("--unshare-user")
        elif job.trusted:
            options += ["--cap-add", "CAP_DAC_OVERRIDE"]
        else:
            options += ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
        for name, value in job.variables.items():
            options += ["--setenv", name, value]
        return options

    def _files(self, job: Job, limits: Limits) -> list[str]:
        options = []
        for path in _SYSTEM:
            link = os.path.islink(path)
            options += ["--symlink", os.readlink(path), path] if link else ["--ro-bind-try", path, path]
        shown = {f"/etc/{file.name}": str(file) for file in self._etc.iterdir()}
        for pattern in _SETTINGS + (_NETWORK_SETTINGS if job.network else ()):
            shown |= {path: path for path in glob(pattern) if os.path.exists(path)}
        binds = [("--ro-bind", source, target) for target, source in shown.items()]
        binds += [("--bind" if m.writable else "--ro-bind", str(m.source), m.target) for m in job.mounts]
        for bind in binds:
            # Left to bubblewrap, the folders above a mount would be closed to all but their owner.
            options += ["--dir", os.path.dirname(bind[2]), *bind]
        options += ["--proc", "/proc", "--dev", "/dev"]
        options += ["--perms", "1777", "--size", str(limits.memory // 4), "--tmpfs", "/dev/shm"]
        return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"]

    def _launcher(self, job: Job, limits: Limits) -> list[str]:
        words = []
        if self._root and not job.trusted:
            # Even with no capabilities, root owns the device files and much of /proc.
            words += ["/usr/bin/setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
            words.append("--inh-caps=-all")
        words += ["/usr/bin/prlimit", "--core=0", f"--fsize={limits.disk}"]
        if (backstop := process_backstop(limits)) < _process_ceiling():
            words.append(f"--nproc={backstop}")
        return [*words, "/usr/bin/env", "-C", job.folder, *LAUNCHER]


def _await_end(first_pid: int | None) -> None:
    """bubblewrap returns just before the namespace's other processes are dead; the first one dies last."""
    deadline = time.monotonic() + 30
    while first_pid and not has_ended(first_pid) and time.monotonic() < deadline:
        time.sleep(0.002)


def _process_ceiling() -> float:
    hard = resource.getrlimit(resource.RLIMIT_NPROC)[1]
    return float("inf") if hard == resource.RLIM_INFINITY else hard


def _unnamed_file(data: bytes, folder: Path, stack: ExitStack) -> int:
    file = stack.enter_context(tempfile.TemporaryFile(dir=folder))  # noqa: SIM115
    os.pwrite(file.fileno(), data, 0)
    return file.fileno()


def _hand_over(folders: list[Path]) -> None:
    if new := [folder for folder in folders if folder.stat().st_uid != _NOBODY]:
        subprocess.run(["chown", "-hR", f"{_NOBODY}:{_NOBODY}", "--", *new], check=True)
