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
    command: str = ""
    """The command inside the step that failed, where that is not the step's own."""
    started_at: Location | None = None
    """The artifact's line that started that command."""


class AbsentName(Struct, frozen=True, kw_only=True):
    """Something that the code uses and the built environment lacks."""

    kind: Literal["module", "attribute", "keyword"]
    name: str
    message: str
    at: Location


class Reach(Struct, frozen=True, kw_only=True):
    """How far a step got before a limit of ours, or the lack of a GPU, stopped it."""

    at: Location | None = None
    """The artifact's line that was running."""
    imports_passed: bool | None = None
    """Null where that could not be told."""
    inputs_read: int = 0
    files_written: int = 0
    inputs: tuple[str, ...] = ()
    """The first few of those read. Code is not counted."""
    files: tuple[str, ...] = ()
    """The first few of those written."""
    names_checked: int = 0
    """Modules, attributes and keywords of the step's Python code that were looked up in the environment."""
    absent: tuple[AbsentName, ...] = ()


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
    command: str = ""
    failure: int | None = None
    """The index, in the outcome's failures, of that which decides its mode."""
    reach: Reach | None = None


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
