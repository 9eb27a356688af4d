"""Documented commands that start no script: downloads, work on files, and other programs."""

import re

from reprolens.facts.plan import StepKind
from reprolens.facts.shell import Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import download_of, unwrap
from reprolens.project.layout import is_outside, joined
from reprolens.project.plan.terminal import Terminal
from reprolens.project.programs import Programs
from reprolens.readers.paths import name_of, suffix_of


def is_idle(command: Command) -> bool:
    """It only prints help, or what it would do."""
    if not words("plan", "idle_options").isdisjoint(command.words):
        return True
    is_engine = command.program in ("snakemake", "make")
    return is_engine and any(re.fullmatch(r"-[a-z]?n[a-z]?", word) for word in command.words)


def kind_of_program(
    commands: tuple[Command, ...], terminal: Terminal, programs: Programs, *, is_prompted: bool
) -> StepKind | None:
    """None where the statement is no step. Lines of output look like commands, so some sign is needed."""
    command, folder = unwrap(commands[0]), terminal.folder or ""
    program = command.program
    if any(map(download_of, commands)):
        return "download"
    if program in words("plan", "preparers"):
        return "preparation" if _prepares(command, folder, terminal) else None
    is_tool = program in words("plan", "not_programs") or program in words("plan", "typesetters")
    if is_tool or is_idle(command) or programs.is_setup(command):
        return None
    is_engine = program in words("automation", "runners") and program != "snakemake"
    if program.lower() in programs.consoles or is_engine:
        return "command"
    is_known = program in words("documents", "housekeeping") or program in words("documents", "programs")
    if (is_known and program not in ("java", "node", "ruby")) or not re.fullmatch(r"[a-z][\w+-]+", program):
        return None
    given = [joined(folder, word) for word in (*command.words[1:], *command.reads)]
    uses_files = any(terminal.layout.has_file(path) or path in terminal.made for path in given)
    return "command" if uses_files or (is_prompted and not given) else None


def _prepares(command: Command, folder: str, terminal: Terminal) -> bool:
    """Its files lie inside the artifact, those that it starts from are there, and it is not yet done."""
    layout, program = terminal.layout, command.program
    operands = [joined(folder, word) for word in command.words[1:] if word[:1] not in "-+"]
    if not operands or any(map(is_outside, operands)):
        return False
    if program == "mkdir":
        return "-p" in command.words or not any(map(layout.has_folder, operands))
    if program in ("tar", "7z"):
        is_unpacking = len(command.words) > 2 and not {"x", "e"}.isdisjoint(command.words[1].strip("-"))
        sources = [path for path in operands if suffix_of(path)][:1] if is_unpacking else []
    else:
        sources = operands[-1:] if program == "chmod" else operands[:1]
    is_there = all(layout.may_have(path) or path in terminal.made or "*" in name_of(path) for path in sources)
    terminal.may_hold_more |= not is_there
    return is_there and bool(sources)
