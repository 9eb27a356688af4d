"""The facts of one file as they are gathered, and the Script that they become."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from reprolens.readers.facts.code import Access, Draw, Fault, Import, Language, Mention, Script
from reprolens.readers.facts.shell import Command
from reprolens.readers.languages.tree import Cell
from reprolens.readers.literals import Literals
from reprolens.readers.shell import accesses_of, download_of, unwrap
from reprolens.readers.shell.effects import may_touch_files
from reprolens.readers.vocabulary import words
from reprolens.results.location import Location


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
        moved = False
        for command in commands:
            self.commands.append(command)
            if not may_touch_files(command):
                continue
            if download := download_of(command):
                self.downloads.append(download)
            if unwrap(command).program in words("shell", "gpu_programs"):
                self.gpu = self.gpu or Mention(unwrap(command).program, command.at)
            for access in accesses_of(command):
                moved = moved or (own_shell and access.action == "chdir")
                if not moved:
                    self.accesses.append(access)
                elif access.action not in ("chdir", "read", "run", "remove"):
                    self.accesses.append(replace(access, action="touch", path=f"\0/{access.path}"))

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
