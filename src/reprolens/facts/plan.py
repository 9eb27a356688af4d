"""What a careful reader would run. One plan serves `check`, `run`, `fix` and the reports."""

from typing import Literal

from msgspec import Struct

from reprolens.facts.shell import Command
from reprolens.model.location import Location

StepKind = Literal["script", "notebook", "workflow", "command", "build", "download", "preparation"]
"""A workflow is a target of Make, Snakemake or the like. A command starts a program that is no script, such
as one that a build made. A preparation makes folders, or unpacks or copies files, for the steps after it."""
AbsenceRole = Literal["script", "input", "settings", "environment", "target"]


class Call(Struct, frozen=True):
    """One simple command that a step starts, with loops unrolled and variables filled in."""

    command: Command
    """Its place is the line of the document, recipe or rule. For an undocumented step it is the script."""
    folder: str = ""
    """The working folder, from the artifact's root. UNKNOWN where a workflow engine picks one."""
    variables: dict[str, str] = {}
    script: str | None = None
    """The script or notebook that it runs, from the artifact's root."""
    arguments: tuple[str, ...] = ()
    """What the script is given. A word may hold UNKNOWN."""
    absent: bool = False
    """The artifact does not hold `script`, and no step before is known to make it."""
    shares_session: bool = False
    """It runs in the same R session as the call before, and sees its variables."""


class PlanStep(Struct, frozen=True, kw_only=True):
    path: str
    """The script, notebook or build file that it starts. Where there is none, the document that gives it."""
    kind: StepKind
    language: str
    """That of the script, or else the tool: 'make', 'cmake', 'cargo', 'snakemake', 'shell'..."""
    command: str = ""
    """For `bash -c`, with its pipes, redirections and loops. Empty for a notebook that is run whole."""
    folder: str = ""
    variables: dict[str, str] = {}
    """What earlier lines of the document have set. A value may refer to $PWD, $HOME or $PATH."""
    at: Location | None = None
    """Where it is documented. None where the artifact's files alone suggest it."""
    reason: str
    calls: tuple[Call, ...] = ()
    """For a workflow, those of the recipes and rules that its target needs, in order."""
    absent: bool = False
    """The artifact does not hold `path`. The step fails, and nothing is run in its place."""
    lacks: tuple[str, ...] = ()
    """Its placeholders, as written: '<DATA_DIR>', '/path/to/model', '$SEED'."""
    after: tuple[str, ...] = ()
    """The paths of earlier steps that make files which it reads."""
    makes: tuple[str, ...] = ()
    """The files that its build or its rules declare, from the artifact's root. They may hold UNKNOWN."""

    @property
    def does_analysis(self) -> bool:
        return self.kind not in ("build", "download", "preparation")


class InstallLine(Struct, frozen=True):
    """A document's command that installs software or makes an environment. It is no step."""

    command: Command
    folder: str = ""
    """The working folder, from the artifact's root: that of the document, moved by each `cd` before."""
    alternative: bool = False
    """The document offers it in place of an earlier line, as in 'or, with conda'."""


class Absence(Struct, frozen=True):
    """A file that a README or a workflow names, that is not shipped and that no step is known to make."""

    path: str
    """From the artifact's root."""
    role: AbsenceRole
    at: Location
    certain: bool = True
    """False where an earlier step may make it, or the run may not need it."""


class Plan(Struct, frozen=True):
    steps: tuple[PlanStep, ...] = ()
    """In the order of running."""
    incomplete: tuple[PlanStep, ...] = ()
    """Documented commands with a placeholder. They are never run. In their calls it is UNKNOWN."""
    installs: tuple[InstallLine, ...] = ()
    """From every README that counts, in reading order."""
    programs: frozenset[str] = frozenset()
    """The programs that the steps call, themselves or through the artifact's shell scripts, and that the
    artifact neither ships nor builds: 'python', 'Rscript', 'make', 'cc', 'samtools'..."""
    absences: tuple[Absence, ...] = ()
    left_out: tuple[str, ...] = ()
    """A sentence for each limit that cut the plan short, or the following of a workflow's rules."""
    lacks_steps: bool = False
    """A limit left steps out, so running the others is no whole run."""

    @property
    def calls(self) -> list[Call]:
        return [call for step in self.steps for call in step.calls]
