"""Runs the tasks once, in order, on a new copy of the artifact."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from reprolens.comparison import reruns as compare
from reprolens.ecosystems.building.built import Built
from reprolens.errors import UnreadableError
from reprolens.model.outcome import Difference, Failure
from reprolens.runner.notebooks import Kernels, cell_reached, raised_by, read_result
from reprolens.runner.tasks import Task
from reprolens.sandbox.diagnosis import Raised, as_failure, diagnose, raised_in, shows
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.job import EXCHANGE, HOME, Exit, Mount
from reprolens.sandbox.scratch import remove
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import ARTIFACT, copy_artifact, snapshot
from reprolens.sources.listing import Listing
from reprolens.text import decode

_MAX_NOTEBOOK = 2**28


class Ran(Struct):
    task: Task
    failure: Failure | None = None
    seconds: float = 0.0
    outputs: compare.Outputs = field(default_factory=dict)
    cells: int | None = None
    cells_run: int | None = None
    from_saved: list[Difference] | None = None
    """How its cells differ from the saved ones; None where there is nothing to compare."""
    wanted_network: bool = False
    """A command in it failed for lack of the network, though the task may have gone on."""
    wanted_code: bool = False


class Round:
    def __init__(
        self, session: Session, listing: Listing, built: Built, kernels: Kernels, number: int
    ) -> None:
        self._session, self._listing, self._built, self._kernels = session, listing, built, kernels
        self._suffix = f" (run {number})" if number > 1 else ""
        self._written = 0
        self._stage = ""
        self._copy = copy_artifact(session, listing)
        self._mounts = (
            Mount(session.folder("tmp"), "/tmp", writable=True),
            Mount(session.folder("home"), HOME, writable=True),
            Mount(self._copy, ARTIFACT, writable=True),
        )

    def run(self, tasks: Sequence[Task]) -> Iterator[Ran]:
        before = snapshot(self._copy)
        for index, task in enumerate(tasks, 1):
            self._stage = f"Running {task.name} [{index}/{len(tasks)}]{self._suffix}"
            ran = Ran(task)
            try:
                (self._run_command if task.command else self._run_notebook)(ran)
            except InconclusiveError as error:
                ran.failure = as_failure(error, "execute")
            after = snapshot(self._copy)
            if ran.failure:
                is_file = task.name in self._listing.files
                ran.failure = replace(
                    ran.failure,
                    probe="notebooks" if task.kind == "notebook" else "execute",
                    step=task.name,
                    path=ran.failure.path or (task.name if is_file else None),
                )
            elif self._session.options.runs > 1:
                written = (path for path, state in after.items() if before.get(path) != state)
                ran.outputs |= compare.file_outputs(self._copy, written)
            before = after
            yield ran
        for mount in self._mounts:
            remove(mount.source)

    def _start(self, ran: Ran, command: tuple[str, ...], mounts: tuple[Mount, ...] = ()) -> Exit:
        session, task = self._session, ran.task
        session.progress(self._stage)  # Only now, since preparing a kernel has a line of its own.
        variables = {} if task.command else {"MPLBACKEND": ""}  # a kernel picks its own
        folder = posixpath.join(ARTIFACT, task.folder)
        job = self._built.job(session, command, (*self._mounts, *mounts), folder, variables)
        limits = session.limits(installing=False)
        if self._written >= limits.disk:
            raise session.stopped("disk")
        limits = replace(limits, disk=limits.disk - self._written)
        result = session.run(job, task.name + self._suffix, limits=limits)
        self._written += result.written
        ran.seconds = result.seconds
        ran.wanted_network = not session.options.network and shows("network", result.output)
        ran.wanted_code = ran.wanted_network and shows("fetching_code", result.output)
        return result

    def _failure(self, raised: Raised) -> Failure:
        return diagnose(raised, "execute", network=self._session.options.network)

    def _run_command(self, ran: Ran) -> None:
        result = self._start(ran, ran.task.command)
        if result.limit:
            raise self._session.stopped(result.limit)
        if result.ok:
            ran.outputs = compare.printed_output(ran.task.name, result.stdout)
            return
        raised = raised_in(result, ran.task.folder)
        ran.failure = self._failure(raised)
        if raised.at and raised.at.path in self._listing.files:
            ran.failure = replace(ran.failure, path=raised.at.path, line=raised.at.line)

    def _run_notebook(self, ran: Ran) -> None:
        session, path = self._session, ran.task.name
        if reason := ran.task.unreadable:
            if re.search("limit|denied", reason):
                raise InconclusiveError("unreadable file", f"It could not be read: {reason}.")
            ran.failure = Failure(
                probe="notebooks", mode="code_error", error="InvalidNotebook", message=reason
            )
            return
        command, mounts = self._kernels.launch(ran.task.language)
        exchange = session.folder("exchange")
        try:
            text = decode(self._listing.read(path, _MAX_NOTEBOOK))
        except UnreadableError as error:
            raise InconclusiveError("unreadable file", f"{path} could not be read: {error}.") from error
        (exchange / "notebook.json").write_text(text, "utf-8")
        exit_ = self._start(ran, command, (*mounts, Mount(exchange, EXCHANGE, writable=True)))
        result, cell = read_result(exchange), cell_reached(exchange)
        remove(exchange)
        if exit_.limit:
            ran.failure = replace(as_failure(session.stopped(exit_.limit), "execute"), cell=cell)
        elif not result:
            # The kernel's own error comes before the driver's complaint about it.
            kernels = exit_.stderr.partition(
                'Traceback (most recent call last):\n  File "/probes/notebook.py"'
            )[0]
            raised = raised_in(replace(exit_, stderr=kernels if "Error" in kernels else exit_.stderr))
            message = f"The notebook could not be driven: {raised.error}: {raised.message[:300]}"
            ran.failure = replace(
                as_failure(InconclusiveError("kernel failed", message), "execute"), cell=cell
            )
        elif result.error:
            raised, line = raised_by(result.error)
            line = line and line + result.blank_lines
            ran.cells, ran.cells_run = result.cells, result.started - 1
            ran.failure = replace(self._failure(raised), cell=result.cell, line=line, raised_at=raised.at)
        else:
            ran.cells = ran.cells_run = result.cells
            ran.outputs = compare.cell_outputs(path, result.outputs)
            # Pixels change with every font and library, so saved images are only checked to be there.
            if saved := compare.cell_outputs(path, result.saved, images=False):
                fresh = compare.cell_outputs(path, result.outputs, images=False)
                ran.from_saved = list(compare.differences(saved, fresh, "saved").values())
