"""Where a walk through R, Julia or MATLAB code stands, and how it records what it meets."""

from reprolens.facts.code import Access, Action, Import, Mention
from reprolens.facts.shell import UNKNOWN
from reprolens.flow.state import Flow
from reprolens.languages.walk.dialect import Role, dialect_of
from reprolens.languages.walk.findings import Findings
from reprolens.languages.walk.tree import Node
from reprolens.languages.walk.values import ANYTHING, Value
from reprolens.model.location import Location
from reprolens.readers.literals import is_data_download, is_url, machine_path

_NOT_FILES = frozenset({"", "NULL", "TRUE", "FALSE", "stdin", "stdout", "stderr", "clipboard"})


class State:
    def __init__(self, path: str, language: str, project: str) -> None:
        self.found = Findings()
        self.dialect = dialect_of(language)
        self.path = path
        self.project = project
        self.start = Location(path)
        self.flow: Flow[Value] = Flow(ANYTHING)
        self.functions: dict[str, tuple[Node, Location, bool]] = {}
        """Each with its cell, and whether a call of it can yield a fact or a path."""
        self.aliases: dict[str, Role] = {}
        self.last_function_matters = False
        self.checked: set[str] = set()
        """Files and packages whose presence the code has asked about."""
        self.checks = 0
        self.asked_for: list[str] = []
        """The packages that the latest condition tried to load."""
        self.effects = 0
        self.in_function = False
        self.in_condition = False
        self.discarded: Node | None = None
        """The current statement, if nothing takes its value."""
        self.repeating = False
        self.steps = 0
        self.depth = 0
        self.moved = False
        self.via: Location | None = None

    def at(self, node: Node) -> Location:
        return Location(self.start.path, self.start.cell, (self.start.line or 1) + node.line)

    def add_import(self, package: str, node: Node, *, guarded: bool = False) -> None:
        if package.replace(".", "").replace("_", "").isalnum():
            guarded = guarded or self.flow.guarded or package in self.checked
            self.found.add_import(Import(package, self.at(node), guarded=guarded, deferred=self.in_function))

    def add_download(self, address: str, node: Node) -> None:
        if is_data_download(address):
            self.found.downloads.append(Mention(address if is_url(address) else node.text, self.at(node)))

    def add_access(
        self,
        action: Action,
        paths: Value | None,
        node: Node,
        source: str | None = None,
        inferred: bool = False,
    ) -> None:
        self.effects += 1
        self.moved = self.moved or (action == "chdir" and paths is not None)
        self.steps += len(paths or ())
        for path in paths or ():
            if is_url(path):
                if action == "read":
                    self.add_download(path, node)
            elif path not in _NOT_FILES and "\n" not in path and (path != UNKNOWN or action != "read"):
                at = self.at(node)
                if not self.found.literals.machine_paths and (built := machine_path(path)):
                    self.found.literals.machine_paths.append(Mention(built, at))
                guarded = self.flow.guarded or path in self.checked
                self.found.accesses.append(
                    Access(action, path, at, source, guarded, self.flow.certain, self.via, inferred)
                )
