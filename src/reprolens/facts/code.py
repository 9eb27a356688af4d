"""Facts about one script or notebook, the same for every language."""

from typing import Literal

from msgspec import Struct

from reprolens.facts.shell import Command
from reprolens.model.location import Location

LanguageName = Literal["python", "r", "julia", "matlab", "stata", "shell", "other"]
Action = Literal["read", "write", "mkdir", "download", "unpack", "remove", "chdir", "run", "list", "touch"]
"""'touch': handed to something unknown, which may read it or make it."""
FaultKind = Literal[
    "syntax",
    "python-2",
    "undefined",
    "defined-later",
    "not-exported",
    "no-attribute",
    "no-parameter",
    "magic",
    "server",
    "keyboard",
    "dialog",
    "colab",
    "debugger",
    "ide",
    "not-loaded",
    "defined-elsewhere",
    "no-command",
    "unset-global",
    "encoding",
    "no-package",
    "unbound",
    "bad-settings",
    "no-key",
    "no-option",
    "no-module",
    "bad-call",
    "unknown-flag",
    "bad-value",
    "missing-flag",
    "raises",
]

ROOT = "//"
"""At the head of a path: the artifact's root."""
START = "\1"
"""At the head of a path: the folder in which the run began, once the code has left it."""
FOLLOWED = "followed"
"""As the source of a 'run': what that file does comes next among the accesses."""
RETURN = "return"
"""As the source of a 'chdir': the way back after a child process or `popd`, which cannot fail."""


class Mention(Struct, frozen=True):
    """A short piece of text and where it stands."""

    text: str
    at: Location


class Secret(Struct, frozen=True):
    """`value` serves only to keep the secret out of every output."""

    name: str
    value: str
    at: Location

    def __repr__(self) -> str:
        return f"Secret({self.name!r}, at={self.at})"


class Import(Struct, frozen=True):
    """A Python module, or an R or Julia package."""

    module: str
    at: Location
    names: tuple[str, ...] = ()
    level: int = 0
    guarded: bool = False
    """Optional: its failure is handled."""
    deferred: bool = False
    """Inside a function, so it fails only if that is called."""
    language: LanguageName | None = None
    """Where it is not the script's own. A trace always gives it."""
    certain: bool = True
    """In a trace, False under a condition that may not hold."""
    found: str | None = None
    """In a trace, the artifact's own file or folder that the step's search path leads to."""


class Access(Struct, frozen=True):
    """Something that the code does to a file, in the order of running."""

    action: Action
    path: str
    """As the code gives it. A leading '//' stands for the artifact's root; it may hold UNKNOWN."""
    at: Location
    source: str | None = None
    """The address of a download, or the archive that is unpacked."""
    guarded: bool = False
    """After an existence check, or with its failure handled."""
    certain: bool = True
    """False under a condition that may not hold, or in a function that may not be called."""
    via: Location | None = None
    """The top-level statement that leads here, where `at` lies in a function or another module."""
    inferred: bool = False
    """The call is known to do this only by its name, or raises no error where the file is absent."""
    parents: bool = True
    """False for a 'mkdir' that needs the folder above to exist."""


class Fault(Struct, frozen=True):
    """Something that stops the code where it stands."""

    kind: FaultKind
    subject: str
    at: Location
    certain: bool = True
    via: Location | None = None
    hint: str = ""
    """Where the name is defined, or the name that was probably meant."""


class Usage(Struct, frozen=True):
    """A use of an API that some release has removed. `name` is its key in the table of removed APIs."""

    name: str
    at: Location
    deferred: bool = False
    certain: bool = True
    """In a trace, False under a condition that may not hold."""


class Draw(Struct, frozen=True):
    """A use of random numbers."""

    call: str
    generator: str
    """The global generator that it draws from: 'random', 'numpy', 'torch', 'tensorflow', 'r'..."""
    at: Location
    seeded: bool = False
    """It has a seed or generator of its own, or its caller's."""


class Notebook(Struct, frozen=True):
    code_cells: int
    explained_cells: int
    counts: tuple[tuple[int, int], ...] = ()
    """(cell, saved execution count)."""
    has_outputs: bool = False
    saved_errors: tuple[Mention, ...] = ()
    kernel: str | None = None
    language_version: str | None = None
    prose: tuple[Mention, ...] = ()
    """Its Markdown cells, unparsed."""


class Script(Struct, frozen=True, kw_only=True):
    """One source file."""

    path: str
    language: LanguageName
    notebook: Notebook | None = None
    lines: int = 0
    """Lines that are not blank."""
    comment_lines: int = 0
    """Comment and docstring lines."""
    imports: tuple[Import, ...] = ()
    commands: tuple[Command, ...] = ()
    """Shell commands that it runs. Calls such as R's install.packages appear as commands too."""
    accesses: tuple[Access, ...] = ()
    machine_paths: tuple[Mention, ...] = ()
    urls: tuple[Mention, ...] = ()
    """Addresses in live code."""
    downloads: tuple[Mention, ...] = ()
    """Live code that fetches data (not tools), with the address or else the call."""
    file_names: tuple[Mention, ...] = ()
    """String literals in live code that look like the name of a data or configuration file."""
    secrets: tuple[Secret, ...] = ()
    silent_handlers: tuple[Location, ...] = ()
    draws: tuple[Draw, ...] = ()
    seeds: frozenset[str] = frozenset()
    """The global generators that it seeds."""
    public_definitions: int = 0
    undocumented: tuple[Mention, ...] = ()
    has_tests: bool = False
    options: Location | None = None
    """Where it takes command-line options."""
    gpu: Mention | None = None
    runs_at_top_level: bool = False
    """It does work when started, beyond defining things."""
    has_main_guard: bool = False
    faults: tuple[Fault, ...] = ()
    usages: tuple[Usage, ...] = ()
    included: tuple[str, ...] = ()
    """The files that it runs among its own variables, as `source` and `%run` do."""
    library_names: frozenset[str] = frozenset()
    """What it takes from libraries, in full: 'numpy.linalg.solve'. '*.f' may come from a star import."""
    search_path: tuple[str, ...] = ()
    """The folders that it adds to Python's module search path, written as in Access."""
    newest_syntax: tuple[str, Mention] | None = None
    """The oldest Python that can parse it, such as '3.8', and the construct that needs it."""
    text: dict[int | None, str] = {}
    """Its code as written, for excerpts: by cell for a notebook, else under None."""
