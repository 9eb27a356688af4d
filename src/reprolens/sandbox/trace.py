"""What the tracer in the sandbox recorded of one step's processes."""

import os
import posixpath
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from reprolens.sandbox.job import ARTIFACT
from reprolens.sandbox.scratch import read_left_file

_MAX_DEPTH = 200


class _Event(Struct, tag_field="event", tag=str.lower):
    pass


class Start(_Event):
    id: int
    parent: int | None
    words: list[str]
    folder: str
    is_fork: bool
    """A copy of its parent, such as a worker, that ran no other program."""
    is_shell: bool
    turn: int
    """How often its parent had started the same command before."""
    cell: int | None


class End(_Event):
    id: int
    status: int | None
    """Negative for a signal. None where it was still running at the time limit."""
    stopped: bool
    """The step itself ended it, by a signal or by closing its output."""
    stderr: str
    last_child: int | None


class Script(_Event):
    id: int
    path: str
    text: str


class Complaint(_Event):
    """A line that a shell itself wrote to standard error."""

    id: int
    text: str
    cell: int | None


class Note(_Event):
    """From our hooks in Python and R."""

    id: int
    kind: Literal["started", "checked", "error", "crashed", "fetched"]
    """The artifact's code `started` the program, or `checked` its status later. An `error` ended the program.
    A thread or task in it `crashed`, and the code may have `fetched` that error by its `key`."""
    checked: bool = False
    path: str | None = None
    line: int | None = None
    cell: int | None = None
    text: str = ""
    key: int = 0


class Open(_Event):
    path: str
    use: Literal["read", "write", "miss", "load"]


class Blind(_Event):
    reason: str


class Finish(_Event):
    late: bool


class Program(Struct, eq=False):
    start: Start
    parent: Program | None
    depth: int
    end: End | None = None
    scripts: list[Script] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    children: list[Program] = field(default_factory=list)
    fetched: set[int] = field(default_factory=set)
    """The keys of the crashed tasks whose errors its code asked for."""
    happenings: list[Program | Complaint | Note] = field(default_factory=list)
    """Its children, complaints and crashed tasks, in the order in which they went wrong."""

    @property
    def name(self) -> str:
        return posixpath.basename(self.start.words[0]) if self.start.words else ""

    def add(self, event: End | Script | Complaint | Note) -> None:
        match event:
            case End():
                self.end = event
            case Script():
                self.scripts.append(event)
            case Note(kind="fetched"):
                self.fetched.add(event.key)
            case Note():
                self.notes.append(event)
        if isinstance(event, Complaint) or (isinstance(event, Note) and event.kind == "crashed"):
            self.happenings.append(event)

    def note(self, kind: str) -> Note | None:
        return next((note for note in reversed(self.notes) if note.kind == kind), None)


class Trace(Struct):
    programs: dict[int, Program] = field(default_factory=dict)
    """Those in or below which something went wrong. The first is the step's own."""
    opened: dict[str, list[str]] = field(default_factory=lambda: {"read": [], "write": [], "miss": []})
    """Paths from the artifact's root."""
    loaded: set[str] = field(default_factory=set)
    """The installed Python modules and R packages that were loaded, by their top-level names."""
    blind: str = "its record is incomplete"
    """Why a crash could have gone unseen. Empty where none could."""
    late: bool = False
    """It was ended at its time limit."""

    @property
    def root(self) -> Program | None:
        return next(iter(self.programs.values()), None)


_Recorded = Start | End | Script | Complaint | Note | Open | Blind | Finish
_DECODER = msgspec.json.Decoder(_Recorded)


def read_trace(exchange: Path) -> Trace:
    trace, blind = Trace(), ""
    for line in read_left_file(exchange / "trace.jsonl").splitlines():
        with suppress(msgspec.DecodeError, UnicodeError, KeyError):
            match event := _DECODER.decode(line):
                case Start():
                    parent = trace.programs[event.parent] if event.parent else None
                    if parent and parent.depth >= _MAX_DEPTH:
                        blind = f"its programs are nested more than {_MAX_DEPTH} deep"
                    else:
                        trace.programs[event.id] = Program(event, parent, parent.depth + 1 if parent else 0)
                        if parent:
                            parent.happenings.append(trace.programs[event.id])
                            parent.children.append(trace.programs[event.id])
                case Open(use="load"):
                    trace.loaded.add(event.path)
                case Open():
                    trace.opened[event.use] += filter(None, [inside(event.path)])
                case Blind():
                    blind = event.reason
                case Finish():
                    trace.blind, trace.late = "", event.late
                case _:
                    trace.programs[event.id].add(event)
    trace.blind = blind or trace.blind
    return trace


def inside(path: str, folder: str = ARTIFACT) -> str | None:
    """A path of the sandbox, as seen from `folder`, from the artifact's root. None for one outside it."""
    whole = os.path.normpath(posixpath.join(folder, path))
    return whole.removeprefix(f"{ARTIFACT}/") if whole.startswith(f"{ARTIFACT}/") else None
