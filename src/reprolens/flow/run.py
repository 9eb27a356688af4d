"""One walk through code in the order of running: where it stands, and what it has met. Nothing is executed.

A run is either that of one file, whose arguments are unknown, or a trace of a step of the plan. The run of a
file also surveys the file's code that it does not reach, for the facts in `Findings`.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from reprolens.facts.code import RETURN, START, Access, Action, Fault, FaultKind, Import, Mention, Script
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.facts.trace import Event, Resource
from reprolens.flow import form
from reprolens.flow.code import Code, Codebase
from reprolens.flow.findings import Findings
from reprolens.flow.form import Node, Trouble
from reprolens.flow.memory import DEFINITIONS, Memory
from reprolens.flow.paths import inside, is_absolute, joined
from reprolens.flow.values import OPEN, UNBOUND, Closure, Record, Scope, Store, Value
from reprolens.model.location import Location, Unread
from reprolens.readers.literals import is_url
from reprolens.readers.paths import folder_of

MAX_EVENTS = 10_000
TURN_STEPS = 6_000
"""A step is a statement or a call. One run may take so many in the further turns of its loops."""
MAX_OVERRUN = 10_000
"""Past its allowance a trace enters no more calls or files, and after so many more steps it ends."""
EVALUATE: dict[type, Callable[[Run, Any], Value]] = {}
"""By the class of node. Importing flow.evaluator fills it."""
_NOTHING: frozenset[Trouble] = frozenset()


def evaluates[F: Callable[..., Value]](kind: type[Node]) -> Callable[[F], F]:
    def register(evaluate: F) -> F:
        EVALUATE[kind] = evaluate
        return evaluate

    return register


class Process(Store):
    """What one started program has to itself. Languages keep further state in its slots."""

    path: str
    arguments: tuple[str, ...] | None = None
    """None where they are unknown. A word may hold UNKNOWN."""
    started_at: Location | None = None
    """The command that gives those arguments, if any does."""
    variables: Record = field(default_factory=lambda: Record("environment", slots={"HOME": "~", OPEN: True}))
    """Its environment. Without OPEN, no other variable of the artifact's own is set."""
    scopes: dict[str, Scope] = field(default_factory=dict)
    """The global variables of each language."""
    modules: dict[str, Scope] = field(default_factory=dict)
    imports: set[str] = field(default_factory=set)
    """The modules and packages imported so far."""
    search_path: list[str] = field(default_factory=list)


class Run(Memory):
    def __init__(self, codebase: Codebase, code: Code, steps: int, folder: str | None = None) -> None:
        """A trace is given the `folder` in which it starts."""
        super().__init__()
        self.codebase = codebase
        self.folder = folder
        self.is_trace = folder is not None
        self.own_path = None if self.is_trace else code.path
        self.steps = steps
        """How many more may be taken in calls and in other files."""
        self.turn_steps = TURN_STEPS

        self.code = code
        """The main file of the current process."""
        self.process = Process(code.path)
        self.language = code.language
        self.scope = Scope(path=code.path)
        self.start = Location(code.path)
        """Where the text that is being followed begins."""
        self.top: Node | None = None
        self.via: Location | None = None
        self.callers: list[tuple[Closure, Value]] = []
        """The functions being followed, each with its first argument."""
        self.entered: list[str] = []
        """The files being followed."""
        self.certain = True
        self.handled = _NOTHING
        self.is_surveying = self.is_repeating = self.in_function = self.only_as_main = False
        self.in_callback = self.in_further_turn = False
        self.loops = self.snippets = 0
        self.jump: str | None = None
        """The kind of jump under way, which skips the rest of each block."""
        self.returned: Value = UNBOUND
        self.raised: Fault | None = None
        """The error under way, if the run is sure to come to it."""
        self.goes_on = not self.is_trace
        """A call that is sure to fail does not hide the code after it."""
        self.doubtful_jumps = 0
        self.may_have_left = False
        """A jump that may have been taken puts the rest of the function or loop in doubt."""

        self.disk = Store(slots={"folder": START})
        self.checked = Store()
        """Its keys are the paths and packages whose presence the code has asked about."""
        self.checks = self.effects = self.news = self.skips = self.moves = 0
        """Counts that tell whether a stretch of code did anything. `news` leaves out repeats."""
        self.library_names: set[str] = set()
        self.doubted: set[str] = set()
        """Modules that may not be the ones that are meant. Nothing is held against their users."""
        self.written: set[str] = set()
        self.unsurveyed: dict[Node, Closure] = {}
        self.surveyed: set[Node] = set()
        self.idle: dict[Node, dict[object, str]] = {}
        """For each function, the arguments with which it had no effect."""
        self.awaited: dict[str, tuple[int, Node | None, bool]] = {}
        """Names found unbound: the place among the events, the top statement, and whether in a loop."""

        self.events: list[Event | None] = []
        self._seen: set[Event] = set()
        self._findings, self._discarded = Findings(), Findings()
        self.files: dict[str, None] = {}
        self.left: dict[Unread, None] = {}

    def value(self, node: Node) -> Value:
        return EVALUATE[type(node)](self, node)

    def at(self, node: Node) -> Location:
        start = self.start
        return Location(start.path, start.cell, (start.line or 1) + node.line - 1)

    @property
    def found(self) -> Findings:
        """Those of the run's own file. What is added while in another file is dropped."""
        return self._findings if self.start.path == self.own_path else self._discarded

    def script(self) -> Script:
        self._suggest_names()
        script = self._findings.script(self.code, list(filter(None, self.events)))
        search_path, names = tuple(self.process.search_path), frozenset(self.library_names)
        return replace(script, search_path=search_path, library_names=names, included=tuple(self.files)[1:])

    @property
    def global_scope(self) -> Scope:
        scope = self.scope
        while scope.parent:
            scope = scope.parent
        return scope

    @contextmanager
    def setting(self, **state: Any) -> Iterator[None]:
        """Set attributes of the run for a while."""
        own = vars(self)
        before = {name: own[name] for name in state}
        own.update(state)
        try:
            yield
        finally:
            own.update(before)

    def skip(self, node: Node) -> None:
        """Pass over code that this run does not reach."""
        self.skips += 1
        if self.start.path == self.own_path and node not in self.surveyed:
            self.surveyed.add(node)
            mark = self.mark()
            with self.setting(
                is_surveying=True, certain=False, jump=None, returned=UNBOUND, may_have_left=False
            ):
                self.value(node)
            self.undo(mark)

    def give_up(self, reason: str) -> None:
        """A limit keeps us from following something, which may make any file."""
        unread = Unread(self.process.path, reason)
        if unread not in self.left and not self.is_surveying:
            self.left[unread] = None
            self.events.append(Access("touch", UNKNOWN, self.start, via=self.via))

    # Variables

    def lookup(self, name: str) -> Value:
        """UNBOUND where no scope holds it."""
        scope: Scope | None = self.scope
        while scope:
            if name in scope.slots:
                return scope.slots[name]
            scope = scope.parent
        return UNBOUND

    def bind(self, name: str, value: Value, node: Node, *, is_outer: bool = False) -> None:
        scope = self.scope
        while is_outer and scope.parent and name not in scope.slots and name not in scope.local_names:
            scope = scope.parent
        if name in scope.shared_names and not (self.callers or isinstance(value, DEFINITIONS)):
            value = None  # A function that we do not follow may replace this first value.
        self.effects += is_outer
        self.put(scope, name, value)
        if name in self.awaited and not self.is_surveying:
            self._arrived(name, scope, node)

    def open_scope(self) -> None:
        """From here on any name may be defined, as after a star import."""
        self.put(self.global_scope, OPEN, True)

    def miss(self, node: form.Name) -> None:
        """Report a name that nothing has defined, unless something may have."""
        scope = self.global_scope
        is_judged = (self.is_trace or scope.path == self.own_path) and not self.in_callback
        if (
            is_judged
            and OPEN not in scope.slots
            and "names" not in self.handled
            and node.name not in self.awaited
        ):
            place = len(self.events)
            self.fault("undefined", node.name, node, despite="names")
            if len(self.events) > place:
                self.awaited[node.name] = place, self.top, self.loops > 0

    def _arrived(self, name: str, scope: Scope, node: Node) -> None:
        place, top, in_loop = self.awaited[name]
        fault = self.events[place]
        if not isinstance(fault, Fault):
            return
        if top is self.top:
            if in_loop and not fault.certain:  # One turn may define it, and the next use it.
                self.events[place] = None
        elif scope.parent is None and scope.path == fault.at.path and fault.kind == "undefined":
            at = self.via or self.at(node)
            hint = f"cell {at.cell}" if at.cell else f"line {at.line}"
            self.events[place] = replace(fault, kind="defined-later", hint=hint)

    def _suggest_names(self) -> None:
        """For a name that nothing defines, the one that differs from it only in letter case."""
        names = (
            [name for scope in self.process.scopes.values() for name in scope.slots] if self.awaited else ()
        )
        by_lower_case = {name.lower(): name for name in names if isinstance(name, str)}
        for name, (place, _, _) in self.awaited.items():
            fault, near = self.events[place], by_lower_case.get(name.lower(), name)
            if isinstance(fault, Fault) and fault.kind == "undefined" and near != name:
                self.events[place] = replace(fault, hint=near)

    # Files

    @property
    def cwd(self) -> str:
        folder: str | None = self.disk.slots["folder"]
        return folder or UNKNOWN

    def absolute(self, path: str) -> str | None:
        return path if path.startswith("~") else joined(self.cwd, path)

    def locate(self, path: Value) -> str | None:
        """The shipped file or folder that a path leads to, from the artifact's root."""
        if not isinstance(path, str) or is_absolute(path):
            return None
        # Past a move to the author's own disk, we go on as a reader would who has removed that line.
        full = joined(START if is_absolute(self.cwd) else self.cwd, path)
        start = folder_of(self.process.path) if self.folder is None else self.folder
        while full and UNKNOWN not in full:
            found = inside(full, start)
            if found in self.codebase.files or found in self.codebase.listing.folders or found == "":
                return found
            if self.is_trace or self.code.is_notebook or not start:
                break
            start = folder_of(start)
        return None

    def check(self, subject: str) -> None:
        """The code asks whether a file or package is there."""
        self.checks += 1
        self.put(self.checked, subject.rstrip("/"), True)

    def _was_checked(self, path: str) -> bool:
        checked = self.checked.slots
        while checked and path:
            if path in checked:
                return True
            path = path.rpartition("/")[0]
        return False

    def access(
        self,
        action: Action,
        path: str,
        node: Node,
        source: str | None = None,
        *,
        inferred: bool = False,
        parents: bool = True,
    ) -> None:
        self.add_access(Access(action, path, self.at(node), source, inferred=inferred, parents=parents))

    def require(self, path: str, node: Node) -> None:
        """The code stops if the path is absent, so its check is no way round that."""
        self.checked.slots.pop(path.rstrip("/"), None)
        self.access("read", path, node)

    def add_access(self, access: Access) -> None:
        self.effects += 1
        action, path = access.action, access.path
        if is_url(path):
            if action in ("read", "list"):
                self.transfer(path, access.at)
            return
        if not path or "\n" in path or (path == UNKNOWN and action in ("read", "list")):
            return
        if action == "mkdir" and not self.is_surveying:  # The check was there for this.
            self.checked.slots.pop(path.rstrip("/"), None)
        guarded = access.guarded or "files" in self.handled or self._was_checked(path)
        if action == "chdir":
            self.moves += 1
            self.put(self.disk, "folder", self.absolute(path))
        elif self.cwd == START and path.startswith(START):
            path = path[1:].lstrip("/") or "."
        if self.is_surveying:
            return
        if action in ("write", "download"):
            self.written.add(path.rpartition("/")[2])
        certain = access.certain and self.certain
        self.record(
            replace(access, path=str(path), guarded=guarded, certain=certain, via=self.via or access.via)
        )

    def return_to(self, folder: str, at: Location) -> None:
        """Go back to a former value of `cwd`."""
        if folder != self.cwd:
            self.put(self.disk, "folder", folder)
            self.record(Access("chdir", folder, at, RETURN, guarded=True, via=self.via))

    # Other events

    def record(self, event: Event) -> None:
        self.effects += 1
        is_move = type(event) is Access and event.action == "chdir"
        if self.is_surveying or (event in self._seen and not is_move):
            return
        if self.is_repeating and not is_move and replace(event, certain=True) in self._seen:
            return
        if len(self.events) < MAX_EVENTS:
            self.news += 1
            self._seen.add(event)
            self.events.append(event)
        else:
            self.steps = -2 * MAX_OVERRUN if self.is_trace else -1
            self.give_up(f"not followed past its first {MAX_EVENTS:,} file accesses, imports and commands")

    def fault(
        self,
        kind: FaultKind,
        subject: str,
        where: Node | Location,
        hint: str = "",
        despite: Trouble = "files",
    ) -> None:
        """It is not certain where the code is prepared for the trouble `despite`."""
        at = where if isinstance(where, Location) else self.at(where)
        via = self.via or (at if self.only_as_main else None)
        self.record(Fault(kind, subject, at, self.certain and despite not in self.handled, via, hint))

    def add_import(
        self,
        module: str,
        node: Node,
        names: Iterable[str] = (),
        level: int = 0,
        *,
        guarded: bool = False,
        found: str | None = None,
    ) -> None:
        self.effects += 1
        guarded = guarded or "names" in self.handled or module in self.checked.slots
        at, language = self.at(node), self.language.name
        self.process.imports.add(module)
        if self.is_trace:
            self.record(
                Import(module, at, tuple(names), level, guarded, False, language, self.certain, found)
            )
            return
        other = language if self.language is not self.code.language else None
        imported = Import(module, at, tuple(names), level, guarded, self.in_function, other)
        self.found.imports.setdefault((module, at, imported.names), imported)

    def add_command(self, command: Command) -> None:
        self.effects += 1
        guarded, certain = command.guarded or "files" in self.handled, command.certain and self.certain
        command = replace(command, guarded=guarded, certain=certain)
        if self.is_trace:
            self.record(command)
        elif not (self.is_repeating and replace(command, certain=True) in self._seen):
            self.news += replace(command, certain=True) not in self._seen
            self._seen.add(replace(command, certain=True))
            self.found.commands.append(command)

    def need(self, kind: Literal["gpu", "network"], subject: str, at: Location) -> None:
        if kind == "gpu":
            self.hint_gpu(subject, at)
        if self.is_trace:
            self.record(Resource(kind, subject, at, self.certain and not self.handled))

    def hint_gpu(self, subject: str, at: Location) -> None:
        """The code can use a GPU, whether or not it must."""
        found = self.found
        if not found.gpu or (at.cell or 0, at.line or 0) < (found.gpu.at.cell or 0, found.gpu.at.line or 0):
            found.gpu = Mention(subject, at)

    def transfer(self, subject: str, at: Location, *, is_saved: bool = False) -> None:
        """A request to an address. `subject` is the call where the address is unknown."""
        self.effects += 1
        if at not in self.found.transfers or is_url(subject):
            self.found.transfers[at] = subject, is_saved
        self.need("network", subject, at)
