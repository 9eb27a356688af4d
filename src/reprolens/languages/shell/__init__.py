"""The shell: its commands, and what they run, fetch and do to files."""

import re
from collections.abc import Mapping

from reprolens.facts.shell import Command
from reprolens.flow import form
from reprolens.flow.language import Language, Parsed, RoleHandler
from reprolens.flow.values import Scope, Value
from reprolens.languages.shell.downloads import download_of
from reprolens.languages.shell.effects import accesses_of
from reprolens.languages.shell.programs import module_run_by, script_run_by, unwrap
from reprolens.model.location import Location
lazy from reprolens.flow.run import Run
lazy from reprolens.languages.shell import commands, lowering, words
lazy from reprolens.languages.snippets import snippet_commands

__all__ = [
    "Shell",
    "accesses_of",
    "download_of",
    "module_run_by",
    "parse_commands",
    "script_run_by",
    "unwrap",
]


class Shell(Language):
    name = "shell"
    table = "shell"
    suffixes = (".sh", ".bash", ".zsh", ".ksh", ".sbatch", ".slurm", ".pbs", ".qsub", ".lsf")
    names = ("shell", "sh", "bash", "zsh", "ksh", "dash")

    def parse(self, text: str, start: Location) -> Parsed:
        return lowering.parse(text, start)

    def accepts(self, path: str, text: str) -> bool:
        return not re.match(r"#!.{0,100}\b(?:t?csh|fish|perl|expect)\b", text)

    def parse_snippet(self, text: str, start: Location) -> Parsed:
        return lowering.parse_snippet(text, start)

    def handlers(self) -> Mapping[str, RoleHandler]:
        return words.HANDLERS | commands.HANDLERS

    def begin(self, run: Run, scope: Scope, *, as_main: bool) -> None:
        scope.slots["@"] = run.process.arguments if as_main and run.process.started_at else None

    def unbound(self, run: Run, node: form.Name) -> Value:
        return words.inherited(run, node.name)


def parse_commands(
    text: str, at: Location, variables: Mapping[str, str] | None = None
) -> tuple[Command, ...]:
    """The commands of a snippet whose first line is at `at`. What is not shell is passed over."""
    return snippet_commands("shell", [text], at, variables)
