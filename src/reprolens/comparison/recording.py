"""What one run of the plan made, kept apart from the workspace so that it can be compared later."""

import os
import re
import shutil
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from reprolens.comparison.clock import Clock

Cells = dict[int, list[dict[str, Any]]]
_BY_PRODUCTS = re.compile(
    r"(^|/)(__pycache__|\.ipynb_checkpoints|\.pytest_cache|\.snakemake|\.git|[^/]+\.egg-info)/|\.pyc$"
)


class RecordedStep(Struct, kw_only=True):
    name: str
    succeeded: bool
    clock: Clock
    written: dict[str, int]
    """The time at which each file last changed, in nanoseconds."""
    printed: tuple[str, ...] = ()
    """The files that hold its standard output and standard error, in the recording's folder."""
    cells: Cells = {}
    saved: Cells = {}
    """The outputs that the notebook was shipped with."""


class Recording(Struct):
    """`folder` is ours alone, and lies on the workspace's file system."""

    folder: Path
    steps: list[RecordedStep] = field(default_factory=list)
    first_read: dict[str, int] = field(default_factory=dict)
    """When the run first read, touched or replaced each file, if the file system records that.

    The workspace's files start with an access time of 0.
    """

    def file(self, path: str) -> Path:
        return self.folder / "files" / path

    def repeats_of(self, step: RecordedStep, first: Recording) -> list[RecordedStep]:
        """This run's turn of a step of the `first` run, if it had one. Several steps may start one script."""
        turn = [id(other) for other in first.steps if other.name == step.name].index(id(step))
        return [other for other in self.steps if other.name == step.name][turn : turn + 1]

    def add_step(
        self,
        name: str,
        workspace: Path,
        written: Iterable[str],
        *,
        succeeded: bool,
        seconds: float,
        printed: Iterable[Path] = (),
        cells: Cells | None = None,
        saved: Cells | None = None,
    ) -> RecordedStep:
        """Call this as a step ends. `written` are regular files under real folders; `printed` are moved."""
        changed = {}
        for path in sorted(path for path in written if not _BY_PRODUCTS.search(path)):
            with suppress(OSError):
                status = os.lstat(workspace / path)
                changed[path] = status.st_mtime_ns
                if status.st_atime_ns and not any(path in step.written for step in self.steps):
                    self.first_read[path] = status.st_atime_ns
        (self.folder / "printed").mkdir(exist_ok=True)
        label = re.sub(r"[^\w.]+", "-", name, flags=re.ASCII).strip("-")[-80:]
        kept = []
        for stream, source in zip(("stdout", "stderr"), printed, strict=False):
            kept.append(f"printed/{len(self.steps) + 1:02}-{label}.{stream}.txt")
            shutil.move(source, self.folder / kept[-1])
        now = time.time()
        step = RecordedStep(
            name=name,
            succeeded=succeeded,
            clock=Clock(self.steps[0].clock.started if self.steps else now - seconds, now),
            written=changed,
            printed=tuple(kept),
            cells=cells or {},
            saved=saved or {},
        )
        self.steps.append(step)
        return step

    def close(self, workspace: Path, present: Iterable[str]) -> None:
        """Take the written files out of the workspace. `present` are its regular files under real folders."""
        written = {path for step in self.steps for path in step.written}
        for path in present:
            with suppress(OSError):
                if path in written:
                    self.file(path).parent.mkdir(parents=True, exist_ok=True)
                    os.rename(workspace / path, self.file(path))
                elif read_at := os.lstat(workspace / path).st_atime_ns:
                    self.first_read[path] = read_at
