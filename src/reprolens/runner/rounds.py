"""Runs the steps once, in order, on a new copy of the artifact."""

import posixpath
import re
import shlex
import time
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from reprolens.comparison import reruns
from reprolens.comparison.recording import Recording
from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.pypi.building.interpreters import Interpreter, any_modern_interpreter
from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.facts.plan import PlanStep
from reprolens.model.outcome import Failure
from reprolens.runner import stata
from reprolens.runner.notebooks import Kernels, cell_reached, notebook_failure, read_result
from reprolens.runner.ran import Ran
from reprolens.runner.step_failures import StepJudge, remake_option
from reprolens.runner.tasks import is_knitted
from reprolens.sandbox.diagnosis import as_failure, shows
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import ARTIFACT, EXCHANGE, HOME, Exit, Mount
from reprolens.sandbox.scratch import remove
from reprolens.sandbox.session import Session
from reprolens.sandbox.trace import read_trace
from reprolens.sandbox.workspace import copy_artifact, snapshot
from reprolens.sources.listing import Listing
from reprolens.text import decode

_MAX_NOTEBOOK = 2**28
_GRACE = 3
"""Seconds that the tracer has, after the time limit, to record where the step stood."""


class Round:
    def __init__(
        self, session: Session, facts: Facts, listing: Listing, built: Built, kernels: Kernels, number: int
    ) -> None:
        """`listing` is of the artifact as its own build steps left it."""
        self._session, self._facts, self._listing = session, facts, listing
        self._built, self._kernels = built, kernels
        self._suffix = f" (run {number})" if number > 1 else ""
        self._written = 0
        self._stage = ""
        self._copy = copy_artifact(session, listing)
        self._files = snapshot(self._copy)
        self._untouched = set(self._files)
        self._began = time.time()
        self._mounts = (
            Mount(session.folder("tmp"), "/tmp", writable=True),
            Mount(session.folder("home"), HOME, writable=True),
            Mount(self._copy, ARTIFACT, writable=True),
        )
        self._printed = (session.scratch / "stdout", session.scratch / "stderr")
        self.recording = Recording(session.folder("recording"))

    def run(self, steps: Sequence[PlanStep]) -> list[Ran]:
        runs = []
        for index, step in enumerate(steps, 1):
            self._stage = f"Running {step.path} [{index}/{len(steps)}]{self._suffix}"
            runs.append(ran := Ran(step))
            try:
                self._run_step(ran)
            except InconclusiveError as error:
                ran.failures.append(as_failure(error, "execute"))
            self._record(ran)
        self.recording.close(self._copy, self._files)
        for mount in self._mounts:
            remove(mount.source)
        return runs

    def _record(self, ran: Ran) -> None:
        step = ran.step
        own_path = step.path if step.path in self._listing.files else None
        probe = "execute" if step.command else "notebooks"
        ran.failures = [
            replace(failure, probe=probe, step=step.path, path=failure.path or own_path)
            for failure in ran.failures
        ]
        recorded = self.recording.add_step(
            step.path,
            self._copy,
            ran.written,
            succeeded=not ran.failures,
            seconds=ran.seconds,
            printed=[path for path in self._printed if path.exists()],
            cells=ran.shown,
            saved=ran.saved,
        )
        if not ran.failures and self._session.options.runs > 1:
            ran.outputs = reruns.step_outputs(self.recording, recorded, self._copy)
        if not ran.failures and ran.cells is not None:
            ran.from_saved = reruns.from_saved(recorded)

    def _run_step(self, ran: Ran) -> None:
        step = ran.step
        if step.absent and step.path not in self._files:
            ran.failures.append(_absent(step))
        elif is_knitted(step):
            name = posixpath.relpath(f"/{step.path}", f"/{step.folder}")
            self._run_command(ran, f"Rscript /probes/kernel.R knit {shlex.quote(f'./{name}')}")
        elif step.command:
            self._run_command(ran, step.command)
        else:
            self._run_notebook(ran)

    def _run_command(self, ran: Ran, command: str) -> None:
        mounts = stata.mounts(self._session, self._facts)
        exchange = self._session.folder("exchange")
        exit_ = self._start(ran, command, mounts, exchange)
        if option := remake_option(ran, exit_, self._untouched):
            exit_ = self._start(ran, f"{command} {option}", mounts, exchange)
        remove(exchange)
        judge = StepJudge(self._session, self._facts, ran, exit_)
        logged = stata.failures(ran, self._copy, self._facts, self._session) if mounts else []
        ran.failures = judge.failures([] if exit_.limit else logged)

    def _run_notebook(self, ran: Ran) -> None:
        path = ran.step.path
        if path not in self._facts.script_at:
            reason = next((item.reason for item in self._facts.unread if item.path == path), "")
            if path in self._facts.listing.hollow or re.search("limit|denied", reason):
                raise InconclusiveError("unreadable file", f"It could not be read: {reason}.")
            ran.failures.append(Failure(probe="", mode="code_error", error="InvalidNotebook", message=reason))
            return
        if not path.lower().endswith(".ipynb"):
            message = "Of documents with code, only Jupyter notebooks and R Markdown can be run whole."
            raise InconclusiveError("no kernel", message, "Run it by --command.")
        words, mounts = self._kernels.launch(ran.step.language)
        exchange = self._session.folder("exchange")
        try:
            (exchange / "notebook.json").write_text(decode(self._listing.read(path, _MAX_NOTEBOOK)))
        except UnreadableError as error:
            raise InconclusiveError("unreadable file", f"{path} could not be read: {error}.") from error
        exit_ = self._start(ran, f"exec {shlex.join(words)}", mounts, exchange)
        result, cell = read_result(exchange), cell_reached(exchange)
        remove(exchange)
        if cell is None and not (result or exit_.limit) and self._kernels.set_apart(ran.step.language):
            self._run_notebook(ran)
            return
        if result:
            ran.cells, ran.shown, ran.saved = result.cells, result.outputs, result.saved
            ran.cells_run = result.started - 1 if result.error else result.cells
        network = self._session.options.network
        own = None if exit_.limit else notebook_failure(result, exit_, cell, network=network)
        ran.failures = StepJudge(self._session, self._facts, ran, exit_, cell).failures([own] if own else [])

    def _start(self, ran: Ran, command: str, mounts: tuple[Mount, ...], exchange: Path) -> Exit:
        session, step = self._session, ran.step
        tracer = _tracer_interpreter(session, self._built)
        session.progress(self._stage)  # Only now, since preparing a kernel has a line of its own.
        limits = session.limits(installing=False)
        if self._written >= limits.disk:
            raise session.stopped("disk")
        # Inside the sandbox, since an earlier step may make the folder.
        line = f"cd {shlex.quote(posixpath.join(ARTIFACT, step.folder))} || exit; {_exports(step)}{command}"
        words = (tracer.program, "-I", "-S", "/probes/tracer.py", str(limits.seconds), "bash", "-c", line)
        every = (*tracer.mounts(session), *self._mounts, *mounts, Mount(exchange, EXCHANGE, writable=True))
        variables = {"REPROLENS_BEGAN": str(self._began)}
        if not step.command and not is_knitted(step):
            variables["MPLBACKEND"] = ""  # a kernel picks its own
        job = replace(self._built.job(session, words, every, ARTIFACT, variables), printed=self._printed)
        limits = replace(limits, disk=limits.disk - self._written, seconds=limits.seconds + _GRACE)
        exit_ = session.run(job, step.path + self._suffix, limits=limits)
        ran.trace = read_trace(exchange)
        before, self._files = self._files, snapshot(self._copy)
        # A time of one second marks a target that we only made out of date.
        ran.written = [p for p, state in self._files.items() if before.get(p) != state and state[1] != 10**9]
        self._untouched.difference_update(ran.written)
        self._written += exit_.written
        ran.seconds += exit_.seconds
        said = exit_.output + "".join(p.end.stderr for p in ran.trace.programs.values() if p.end)
        ran.wanted_network = not session.options.network and shows("network", said)
        ran.wanted_code = ran.wanted_network and shows("fetching_code", said)
        return replace(exit_, limit="time") if ran.trace.late else exit_


def _tracer_interpreter(session: Session, built: Built) -> Interpreter:
    own = built.interpreter
    if own and own.series not in ("2.7", "3.6") and any(own.prefix.glob("lib/python*/lib-dynload/_ctypes.*")):
        return own
    return any_modern_interpreter(session)


def _exports(step: PlanStep) -> str:
    """In double quotes, so that the shell fills in $PWD, $HOME and $PATH."""
    quoted = {name: re.sub(r'["`\\]|\$(?=\()', r"\\\g<0>", value) for name, value in step.variables.items()}
    return "".join(f'export {name}="{value}"; ' for name, value in quoted.items())


def _absent(step: PlanStep) -> Failure:
    return Failure(
        probe="",
        mode="missing_data",
        error="FileNotFoundError",
        message=f"The documented step runs {step.path}, which the artifact does not hold.",
        subject=step.path,
        path=step.at.path if step.at else None,
        line=step.at.line if step.at else None,
    )
