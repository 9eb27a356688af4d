"""What a run would do, in order, and the circumstances of the statement being followed."""

import ast

from msgspec import Struct
from msgspec.structs import replace

from reprolens.facts.code import START, Access, Action, Fault, Import, Mention
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.python.flow.text import joined
from reprolens.languages.shell import accesses_of, parse_commands
from reprolens.model.location import Location
from reprolens.readers.literals import is_url

_CHANGES = ("write", "mkdir", "download", "unpack", "touch", "run")
MAX_ACCESSES = 5_000
MAX_SEARCHED = 100


class Trace(Struct):
    origin: Location
    """The first line of the text that the current statement was parsed from."""
    top: tuple[Location, ast.stmt] | None = None
    """The top-level statement being followed, with its origin."""
    depth: int = 0
    certain: bool = True
    guarded: bool = False
    muted: bool = False
    """In a branch that is not taken, as far as we can tell. It cannot fail, but it may still make files."""
    only_as_main: bool = False
    cwd: str = START
    checked: set[str] = set()
    checks: int = 0
    accesses: dict[Access, bool] = {}
    """Each with whether it also happens when the file is imported."""
    faults: dict[Fault, None] = {}
    commands: dict[Command, None] = {}
    fetches: dict[Location, Mention] = {}
    search_path: list[str] = []
    entered: set[str] = set()
    """The files that it has imported or run."""
    extensions: list[Import] = []
    """The modules that `%load_ext` imports."""
    events: int = 0

    def at(self, node: ast.expr | ast.stmt) -> Location:
        return _place(self.origin, node)

    @property
    def via(self) -> Location | None:
        return _place(*self.top) if (self.depth or self.only_as_main) and self.top else None

    def absolute(self, path: str) -> str | None:
        return path if path.startswith("~") else joined(self.cwd, path)

    def access(
        self, action: Action, path: str, at: Location, source: str | None = None, inferred: bool = False
    ) -> None:
        self.record(Access(action, path, at, source, inferred=inferred))

    def record(self, access: Access) -> None:
        self.events += 1
        action, path = access.action, access.path
        if (self.muted and action not in _CHANGES) or len(self.accesses) >= MAX_ACCESSES:
            return
        if action in ("read", "list") and is_url(path):
            self.fetches.setdefault(access.at, Mention(path, access.at))
        if action == "mkdir":
            self.checked.discard(path.rstrip("/"))
        guarded = access.guarded or self.guarded or self.muted or self._was_checked(path)
        if self.cwd == START and path.startswith(START):
            path = path[1:].lstrip("/") or "."
        if action == "chdir":
            self.cwd = self.absolute(path) or UNKNOWN
            if access.at.cell:  # A notebook imports from its working folder.
                self.search(self.cwd)
        certain = access.certain and self.certain
        access = replace(
            access,
            path=str(path),
            guarded=guarded,
            certain=certain,
            via=self.via if self.depth else access.via,
        )
        if action == "chdir":  # The same statement may be reached again, from another folder.
            access = replace(access, source=str(self.events))
        self.accesses.setdefault(access, not self.only_as_main)

    def search(self, folder: str) -> None:
        """Add a folder to the module search path."""
        folder = folder if len(self.search_path) < MAX_SEARCHED else UNKNOWN
        if folder not in self.search_path:
            self.search_path.append(folder)

    def check(self, path: str) -> None:
        self.checks += 1
        self.checked.add(path.rstrip("/"))

    def _was_checked(self, path: str) -> bool:
        while self.checked and path:
            if path in self.checked:
                return True
            path = path.rpartition("/")[0]
        return False

    def fault(self, fault: Fault) -> None:
        self.events += 1
        if not self.muted:
            self.faults[replace(fault, certain=self.certain and not self.guarded, via=self.via)] = None

    def shell(self, text: str, at: Location, *, may_fail: bool = True) -> None:
        """A failing `!command` does not stop a notebook, and a shell's `cd` ends with the shell."""
        self.run(parse_commands(text, at), may_fail=may_fail)

    def run(self, commands: tuple[Command, ...], *, may_fail: bool) -> None:
        folder = ""
        for command in commands:
            self.commands[command] = None
            known = accesses_of(command)
            for access in known:
                path = joined(folder, access.path) or UNKNOWN
                if access.action == "chdir":
                    folder = path
                else:
                    self.record(replace(access, path=path, guarded=access.guarded or may_fail))
            if all(access.action in ("run", "read", "write") for access in known):
                self._touch_arguments(command, folder)

    def _touch_arguments(self, command: Command, folder: str) -> None:
        if command.program not in words("python", "harmless_programs"):
            self.record(Access("touch", UNKNOWN, command.at))
            for word in command.words[1:]:
                value = word.rpartition("=")[2]
                if value and value[0] != "-":
                    self.record(Access("touch", joined(folder, value) or UNKNOWN, command.at))


def _place(origin: Location, node: ast.expr | ast.stmt) -> Location:
    first = 1 if origin.line is None else origin.line
    return Location(origin.path, origin.cell, first + node.lineno - 1)
