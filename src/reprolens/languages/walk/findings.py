"""The facts of one file as they are gathered, and the Script that they become."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from reprolens.facts.code import Access, Draw, Fault, Import, Language, Mention, Script
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import accesses_of, download_of, unwrap
from reprolens.languages.shell.effects import is_described
from reprolens.languages.walk.tree import Cell
from reprolens.model.location import Location
from reprolens.readers.literals import Literals


class Findings:
    def __init__(self) -> None:
        self.literals = Literals()
        self.imports: dict[tuple[str, bool, bool], Import] = {}
        self.commands: list[Command] = []
        self.accesses: list[Access] = []
        self.downloads: list[Mention] = []
        self.silent_handlers: list[Location] = []
        self.draws: list[Draw] = []
        self.seeds: set[str] = set()
        self.faults: list[Fault] = []
        self.comment_lines = 0
        self.has_tests = False
        self.runs_at_top_level = False
        self.options: Location | None = None
        self.gpu: Mention | None = None

    def add_import(self, found: Import) -> None:
        self.imports.setdefault((found.module, found.guarded, found.deferred), found)

    def add_commands(self, commands: Iterable[Command], *, own_shell: bool = False) -> None:
        """Commands in their `own_shell` cannot move the script to another folder."""
        moved = after_unknown = False
        for command in commands:
            self.commands.append(command)
            inner = unwrap(command)
            described, accesses = is_described(inner), []
            if described or inner.reads or inner.writes or not inner.words[0].isalnum():
                self._add_needs(inner)
                accesses = accesses_of(inner)
            for access in accesses:
                moved = moved or (own_shell and access.action == "chdir")
                if moved and access.action not in ("chdir", "read", "run", "remove"):
                    self.accesses.append(replace(access, action="touch", path=f"{UNKNOWN}/{access.path}"))
                elif not moved:
                    doubtful = after_unknown and access.action in ("read", "unpack", "chdir")
                    self.accesses.append(replace(access, guarded=True) if doubtful else access)
            # A script, or a program of which nothing is known, may make any file.
            explained = described and bool(accesses) and all(access.action != "run" for access in accesses)
            after_unknown = after_unknown or not (explained or inner.program in words("shell", "harmless"))

    def _add_needs(self, command: Command) -> None:
        if download := download_of(command):
            self.downloads.append(download)
        if command.program in words("shell", "gpu_programs"):
            self.gpu = self.gpu or Mention(command.program, command.at)

    def script(self, path: str, language: Language, cells: Sequence[Cell]) -> Script:
        lines = sum(count_lines(text) for text, _ in cells)
        return Script(
            path=path,
            language=language,
            lines=lines,
            comment_lines=min(self.comment_lines, lines),
            imports=tuple(self.imports.values()),
            commands=tuple(self.commands),
            accesses=tuple(self.accesses),
            machine_paths=tuple(dict.fromkeys(self.literals.machine_paths)),
            urls=tuple(dict.fromkeys(self.literals.urls)),
            downloads=tuple(dict.fromkeys(self.downloads)),
            file_names=tuple(dict.fromkeys(self.literals.file_names)),
            secrets=tuple(dict.fromkeys(self.literals.secrets)),
            silent_handlers=tuple(dict.fromkeys(self.silent_handlers)),
            draws=tuple(dict.fromkeys(self.draws)),
            seeds=frozenset(self.seeds),
            faults=tuple(self.faults),
            has_tests=self.has_tests,
            options=self.options,
            gpu=self.gpu,
            runs_at_top_level=self.runs_at_top_level,
        )


def count_lines(text: str) -> int:
    """Lines that are not blank."""
    return sum(map(bool, map(str.strip, text.split("\n"))))
