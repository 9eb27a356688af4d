"""What happened when an artifact ran."""

from typing import Literal

from msgspec import Struct

from reprolens.model.blockers import FailureMode
from reprolens.model.location import Location

Mode = FailureMode | Literal["success", "inconclusive"]
PROBES = ("install", "execute", "determinism", "notebooks", "imports", "tests")


class Probe(Struct, frozen=True):
    """`score` is null where the probe was not measured."""

    score: float | None
    detail: str = ""


class Failure(Struct, frozen=True, kw_only=True):
    """Why something did not end well. The mode is `inconclusive` where the cause is on our side."""

    probe: str
    mode: FailureMode | Literal["inconclusive"]
    error: str
    """The kind of error, such as 'ModuleNotFoundError' or 'time limit'."""
    message: str
    subject: str = ""
    """The module, file, name or requirement at fault, where the error names one."""
    step: str | None = None
    """The step that was running. `path` may be another file that it called."""
    path: str | None = None
    cell: int | None = None
    line: int | None = None
    raised_at: Location | None = None
    """For a notebook: the artifact's own module in which the error arose."""
    hint: str = ""
    """The option that would help."""


class StepResult(Struct, frozen=True, kw_only=True):
    """One script, notebook or command, in the first run."""

    path: str
    kind: str
    mode: Mode
    seconds: float = 0.0
    cells_run: int | None = None
    cells: int | None = None
    saved_outputs: Literal["match", "differ"] | None = None
    """Whether a notebook that ran to the end gave the outputs that are saved in it."""


class Difference(Struct, frozen=True, kw_only=True):
    """An output that changed between two runs, or from what a notebook has saved."""

    against: Literal["rerun", "saved"]
    kind: Literal["file", "printed", "cell"]
    path: str
    cell: int | None = None
    expected: str
    found: str


class Log(Struct, frozen=True):
    """The end of what a command printed. `file` holds all that was kept, where a folder was named."""

    name: str
    tail: str
    file: str | None = None


class EnvironmentUsed(Struct, frozen=True, kw_only=True):
    sandbox: str
    network: bool = False
    files: tuple[str, ...] = ()
    """What it was built from. Empty for a bare environment."""
    interpreters: dict[str, str] = {}
    interpreter_reason: str = ""
    as_of: str | None = None
    packages: dict[str, str] = {}
    notes: tuple[str, ...] = ()


class Outcome(Struct, frozen=True):
    """ROS. `score` is null where the run was inconclusive."""

    score: float | None
    coverage: float
    mode: Mode
    probes: dict[str, Probe]
    reason: str = ""
    """Why it was inconclusive, and what would help."""
    failures: tuple[Failure, ...] = ()
    steps: tuple[StepResult, ...] = ()
    differences: tuple[Difference, ...] = ()
    confirmed: tuple[int, ...] = ()
    """Indexes of the report's blockers that the run confirmed."""
    environment: EnvironmentUsed | None = None
    """Null where the probe values came from another runner."""
    logs: tuple[Log, ...] = ()
    seconds: float = 0.0
