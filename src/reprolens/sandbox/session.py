"""What all the commands of one run share: the sandbox, the clock, the scratch folder and the logs."""

import copy
import errno
import hashlib
import re
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from msgspec.structs import replace

from reprolens.errors import ReprolensError
from reprolens.sandbox import find_sandbox
from reprolens.sandbox.cache import package_cache
from reprolens.sandbox.diagnosis import plain
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import EXCHANGE, HOME, SYSTEM_PATH, Exit, Job, Limit, Mount
from reprolens.sandbox.options import Limits, Progress, RunOptions
from reprolens.sandbox.scratch import remove, scratch_folder
from reprolens.sources.names import shown

INSIDE = Mount(Path(__file__).parent / "inside", "/probes")
_VARIABLES = {"PATH": SYSTEM_PATH, "HOME": HOME, "USER": "user", "LANG": "C.UTF-8", "TZ": "UTC"}
_VARIABLES["REPROLENS_EXCHANGE"] = EXCHANGE
_NOT_STARTED = re.compile(r"(bwrap|setpriv|prlimit|docker): |Error: .*(OCI runtime|runc|crun|container)")


class Session:
    def __init__(self, options: RunOptions, scratch: Path, cache: Path, progress: Progress) -> None:
        self.options = options
        self.scratch = scratch
        self.cache = cache
        self.logs: dict[str, str] = {}
        self.notes: list[str] = []
        self.started = time.monotonic()
        self.sandbox = find_sandbox(options.sandbox, scratch, options.image)
        self.show = progress
        self._stage = "At work"
        self._deadline = self.started + options.limits.total_seconds

    def branch(self, options: RunOptions, label: str) -> Session:
        """For another rung or attempt: its own folder, logs and notes, under the same time limit."""
        branch = copy.copy(self)
        branch.options, branch.scratch = options, self.folder("attempt")
        branch.logs, branch.notes, branch.started = {}, [], time.monotonic()
        branch.show = lambda message: self.show(f"{label}: {message}")
        branch.sandbox = find_sandbox(options.sandbox, self.scratch, options.image)
        return branch

    def progress(self, stage: str) -> None:
        self._stage = stage
        self.show(stage)

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def folder(self, name: str) -> Path:
        folder = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.scratch))
        folder.chmod(0o755)
        return folder

    def limits(self, *, installing: bool) -> Limits:
        limits = self.options.limits
        seconds = limits.install_seconds if installing else limits.seconds
        return replace(limits, seconds=min(seconds, self.seconds_left()))

    def run(self, job: Job, log: str, *, installing: bool = False, limits: Limits | None = None) -> Exit:
        """Run `job`, with a new home and /tmp unless it brings its own."""
        if self.seconds_left() <= 0:
            return Exit(1, "", "", 0.0, "time")
        taken = {mount.target for mount in job.mounts}
        own = [Mount(self.folder("tmp"), path, writable=True) for path in ("/tmp", HOME) if path not in taken]
        variables = {name: value for name, value in (_VARIABLES | job.variables).items() if value}
        job = replace(job, mounts=(*own, *job.mounts), variables=variables, tick=self._ticker(job))
        result = self.sandbox.run(job, limits or self.limits(installing=installing))
        if job.trusted:
            result = replace(result, stdout=shown(result.stdout), stderr=shown(result.stderr))
        self.log(log, result.output)
        if result.status and not result.limit and _NOT_STARTED.match(result.stderr):
            raise InconclusiveError("sandbox failed", f"The sandbox did not start: {result.stderr[:300]}")
        return result

    def _ticker(self, job: Job) -> Callable[[float, str], None]:
        """Shows that a long command is still at work: after 15 s, then less and less often."""
        due = 15.0

        def tick(seconds: float, last_line: str) -> None:
            nonlocal due
            if seconds >= due:
                due = min(2 * due, due + 120)
                # An installer's output can hold the address of an index, with its password.
                said = f": {plain(last_line)}" if last_line and job.printed else ""
                self.show(f"{self._stage}, {seconds:.0f} s so far{said}")

        return tick

    def install(self, job: Job, log: str = "install") -> Exit:
        """Run a step of building the environment. No limit is the artifact's failure."""
        limits = self.limits(installing=True)
        if job.trusted:
            # Limits that suit a small script would stop our own installer.
            usual = Limits()
            limits = replace(usual, seconds=limits.seconds, disk=max(limits.disk, usual.disk))
        result = self.run(job, log, limits=limits)
        if result.limit:
            raise self.stopped(result.limit, installing=True)
        return result

    def log(self, name: str, text: str) -> None:
        if text:
            self.logs[name] = (self.logs.get(name, "") + text)[-2 * self.options.limits.log - 100 :]

    def stopped(self, limit: Limit, *, installing: bool = False) -> InconclusiveError:
        limits = self.options.limits
        if limit == "time" and self.seconds_left() <= 0:
            message = "Stopped at the time limit for the whole run."
            return InconclusiveError("time limit", message, "Raise --total-timeout.")
        if installing:
            clock = (f"{limits.install_seconds:g} s for installing", "--install-timeout")
        else:
            clock = (f"{limits.seconds:g} s", "--timeout")
        amount, option = {
            "time": clock,
            "memory": (f"{limits.memory / 2**20:,.0f} MiB", "--memory"),
            "process": (f"{limits.processes:,} processes and threads", "--processes"),
            "disk": (f"{limits.disk / 2**20:,.0f} MiB", "--disk"),
        }[limit]
        return InconclusiveError(f"{limit} limit", f"Stopped at the limit of {amount}.", f"Raise {option}.")

    def cached(self, kind: str, key: object, make: Callable[[Path], None]) -> Path:
        """A folder that `make` fills once. It appears whole or not at all, so runs can share it."""
        folder = self.cache / kind / hashlib.sha256(repr(key).encode()).hexdigest()[:20]
        if not folder.exists():
            draft = self.folder(kind)
            make(draft)
            subprocess.run(["chmod", "-R", "a+rX", draft], check=True)
            folder.parent.mkdir(exist_ok=True)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
                remove(draft)
        return folder

    def probes(self) -> Mount:
        """Our own scripts, copied because an installed package may be closed to the sandbox's user."""
        folder = self.scratch / "probes"
        if not folder.exists():
            shutil.copytree(INSIDE.source, folder, ignore=shutil.ignore_patterns("__pycache__"))
            for path in [folder, *folder.iterdir()]:
                path.chmod(0o755)
        return Mount(folder, INSIDE.target)


@contextmanager
def open_session(options: RunOptions, progress: Progress | None = None) -> Iterator[Session]:
    try:
        with package_cache() as cache, scratch_folder() as scratch:
            yield Session(options, scratch, cache, progress or (lambda _: None))
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise ReprolensError("The disk is full. Make room, or name another in REPROLENS_CACHE.") from error
