"""The step that a document's statement makes, if any."""

import re
import shlex

from msgspec.structs import replace

from reprolens.facts.plan import Call, PlanStep, StepKind
from reprolens.facts.project import Statement
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words
from reprolens.languages.shell import module_run_by, parse_commands, unwrap
from reprolens.project.layout import is_outside, joined
from reprolens.project.plan.calls import call_of, module_paths, script_named_by, written_by
from reprolens.project.plan.graph import is_code, is_compiler, is_notebook
from reprolens.project.plan.placeholders import (
    is_example_name,
    placeholders_in,
    stands_for_value,
    variables_in,
    with_unknowns,
    without_optional_parts,
)
from reprolens.project.plan.program_steps import is_idle, kind_of_program
from reprolens.project.plan.script_steps import kind_of, language_of, script_step, starter_of
from reprolens.project.plan.terminal import Terminal
from reprolens.project.plan.workflow_steps import Workflows, built_by
from reprolens.readers.paths import folder_of, suffix_of

REASON = "The README gives this command."
_SETTINGS = re.compile(r"(?:[A-Za-z_]\w*+=\S*+ ++)*+")
_PROGRAMS = ("", "out", "exe", "x")
_OWN_PYTHON = re.compile(
    r"(?<![^\s(])(?:\S*/bin/python3?(?:\.\d+)?|python3\.\d+|python\.exe|^py(?: -3)?)(?= \S+\.py| -m )"
)
"""The author's interpreter, for which the reader uses that of the environment."""


class StatementReader:
    def __init__(self, terminal: Terminal, workflows: Workflows) -> None:
        self.terminal, self.workflows = terminal, workflows
        self.graph, self.programs, self.layout = workflows.graph, workflows.programs, workflows.layout
        self.configured: str | None = None
        """The file of the last CMake or configure run, which writes a Makefile."""

    def read(self, statement: Statement, context: str, *, is_setup: bool) -> PlanStep | None:
        """`context` is the text that leads to it. `is_setup`: it stands in a section on installing."""
        text = self._outside_container(without_optional_parts(statement.text), statement)
        text = _OWN_PYTHON.sub("python", text)
        commands = self._commands(text, statement)
        step = self._in_subshell(commands, text) or next(
            filter(None, (self._step(c, text, context, is_setup) for c in commands[:20])), None
        )
        if step is None and commands and self.terminal.folder is not None:
            is_prompted = statement.prompted and not is_setup
            kind = kind_of_program(commands, self.terminal, self.programs, is_prompted=is_prompted)
            step = self._plain(kind, statement.at.path, text) if kind else None
        if step is None:
            return None
        if step.command and step.command != text:
            commands = self._commands(step.command, statement)
        variables = self.terminal.variables(step.folder)
        calls = step.calls or self._calls(commands, step.folder, variables | _set_inline(text))
        step = replace(step, at=statement.at, variables=variables, calls=calls)
        if lacks := self._lacks(text, commands, step):
            step = replace(step, lacks=lacks, calls=tuple(with_unknowns(call, lacks) for call in calls))
        for path in (*step.makes, *written_by(calls)):
            self.terminal.note_made(path)
        self.terminal.may_hold_more |= step.kind == "download" and bool(calls[:1] and calls[0].script)
        return step

    def _commands(self, text: str, statement: Statement) -> tuple[Command, ...]:
        if text == statement.text and "$" not in text:
            return statement.commands
        folder = self.terminal.folder or ""

        def files(loop: re.Match[str]) -> str:
            found = self.layout.matching(joined(folder, loop[1]))
            return f" in {shlex.join(path.removeprefix(folder).lstrip('/') for path in found) or loop[1]}"

        known = {name: value.replace("$PWD", ".") for name, value in self.terminal.variables(folder).items()}
        return parse_commands(
            re.sub(r" in ([\w./-]*+\*[\w./*-]*+)", files, text, count=3), statement.at, known
        )

    def _outside_container(self, text: str, statement: Statement) -> str:
        """The plan runs in a sandbox, so of `docker run IMAGE python fit.py` it takes `python fit.py`."""
        if statement.commands[:1] and statement.commands[0].program in words("plan", "containers"):
            inner = re.search(
                r" ((?:python3?|Rscript|julia|bash|sh|make|snakemake)(?: [^-].*|$)|\./\S+\.\w+.*)", text
            )
            return inner[1] if inner else text
        return text

    def _calls(
        self, commands: tuple[Command, ...], folder: str, variables: dict[str, str]
    ) -> tuple[Call, ...]:
        calls, before = [], folder
        for command in commands:
            if command.program == "cd":
                folder = before if command.words[-1] == "-" else joined(folder, command.words[-1])
            else:
                calls.append(call_of(command, folder, variables, self.layout))
        return tuple(calls)

    def _lacks(self, text: str, commands: tuple[Command, ...], step: PlanStep) -> tuple[str, ...]:
        script = self.programs.scripts.get(step.path)
        code = script.text.get(None, "") if script else ""

        def is_meant(word: str) -> bool:
            path = joined(step.folder, word)
            is_shipped = (
                self.layout.has_file(path) or self.layout.has_folder(path) or path in self.terminal.made
            )
            is_choice = word.isupper() and re.search(rf"""(?<!metavar=)["']{re.escape(word)}["']""", code)
            return is_shipped or bool(is_choice)

        read = [
            f"${name}" for name in self.terminal.unfilled if name in code and name not in variables_in(text)
        ]
        # A tool's manual shows made-up files, as in `tool input.fasta`.
        given = [word for command in commands for word in command.words[1:]] if step.kind == "command" else []
        examples = [word for word in given if "." in word and is_example_name(word) and not is_meant(word)]
        return tuple(
            dict.fromkeys((*placeholders_in(text, commands, step.variables, is_meant), *read, *examples))
        )

    def _in_subshell(self, commands: tuple[Command, ...], text: str) -> PlanStep | None:
        """`(cd a && python fit.py)` starts where the terminal is, and leaves it there."""
        if self.terminal.folder is None or not any(command.program == "cd" for command in commands):
            return None
        call = next((call for call in self._calls(commands, self.terminal.folder, {}) if call.script), None)
        if call is None or call.script is None:
            return None
        step = self._plain(
            kind_of(call.script, self.programs), call.script, text, language_of(call.script, self.programs)
        )
        return replace(step, absent=call.absent and self._is_surely_absent(call.script))

    def _step(self, command: Command, text: str, context: str, is_setup: bool) -> PlanStep | None:
        command = unwrap(command)
        if is_idle(command) or (module_run_by(command) or command.program) in words("plan", "not_programs"):
            return None
        if command.program in ("make", "ninja") and self.configured and not self._has_makefile(command):
            is_build = {"install", "test", "check", "clean", "doc", "docs"}.isdisjoint(command.words)
            return self._plain("build", self.configured, text, command.program) if is_build else None
        if step := self._workflow(command, text) or self._build(command, text):
            return step
        if "setup.py" in command.words:
            return None
        if (given := script_named_by(command)) or module_paths(command):
            return self._script(command, given, text, context, is_setup)
        imported = re.findall(r"\b(?:import|from) (\w+)", command.words[-1]) if "-c" in command.words else []
        if not is_setup and "(" in command.words[-1] and not self.programs.modules.isdisjoint(imported):
            return self._plain("command", command.at.path, text, "python")
        return None

    def _has_makefile(self, command: Command) -> bool:
        return self.terminal.folder is None or bool(self.workflows.file_of(command, self.terminal.folder))

    def _workflow(self, command: Command, text: str) -> PlanStep | None:
        if self.terminal.folder is None:
            return None
        places = self.terminal.places()
        if command.program in ("make", "snakemake") and self.terminal.folder == self.terminal.start:
            places += [joined(self.terminal.start, name) for name in ("code", "src", "source")]
        folder = next((place for place in places if self.workflows.file_of(command, place)), None)
        return None if folder is None else self.workflows.step(command, text, folder, REASON)

    def _build(self, command: Command, text: str) -> PlanStep | None:
        folder = self.terminal.folder
        if folder is None or not (built := built_by(command, folder, self.layout)):
            return None
        path, makes = built
        if "--build" in command.words:
            path = self.configured or path
        elif not self.layout.has_file(path):
            given = path.removeprefix(folder).lstrip("/")
            if found := "/" not in given and self.terminal.find(given, ""):
                path, makes = built_by(command, found[0], self.layout) or built
        # An object file is what an earlier line compiled.
        absent = not self.layout.has_file(path) and suffix_of(path) not in ("o", "a", "so")
        if absent and not (is_compiler(command.program) and self._is_surely_absent(path)):
            return None
        if command.program in ("cmake", "configure", "meson"):
            self.configured = path
        kind: StepKind = "command" if command.words[1:2] in (("run",), ("bench",)) else "build"
        return replace(self._plain(kind, path, text, command.program), makes=tuple(makes), absent=absent)

    def _plain(self, kind: StepKind, path: str, text: str, language: str = "shell") -> PlanStep:
        folder = self.terminal.folder or ""
        return PlanStep(path=path, kind=kind, language=language, command=text, folder=folder, reason=REASON)

    def _script(
        self, command: Command, given: str | None, text: str, context: str, is_setup: bool
    ) -> PlanStep | None:
        names = [given] if given else module_paths(command)
        names += [f"src/{name}" for name in names] if not given else [f"{given}/__main__.py"]
        is_made = (
            self.terminal.folder is not None and joined(self.terminal.folder, names[0]) in self.terminal.made
        )
        if not given and names[0].partition("/")[0] not in self.programs.modules:
            return None
        found = None if is_made else next(filter(None, (self.terminal.find(n, context) for n in names)), None)
        if found is None and given and not is_made:
            # Typed in the folder above the clone, a path starts with the project's own name.
            top, _, inside = given.removeprefix("./").partition("/")
            if self.terminal.is_own(top) and self.layout.has_file(joined(self.layout.home, inside)):
                found = self.terminal.find(inside, context)
                text = text.replace(f"{top}/", "")
        if found is None:
            return self._unshipped(command, names[0] if given else names[1], text, is_setup)
        path = found[1]
        kind = kind_of(path, self.programs) if is_code(path) or path in self.programs.scripts else "command"
        installs = is_setup and self.programs.is_setup(command) and self._only_installs(path)
        if kind != "build" and (installs or self.graph.is_upkeep(path)):
            return None
        if command.program in ("source", ".") and not self.graph.started_by(path):
            self.terminal.source(self.layout.text(path))
            return None
        is_opened = command.program.startswith(("jupyter", "ipython")) or given == command.words[0]
        if is_notebook(path) and is_opened:
            return script_step(path, self.programs, REASON)
        starter = starter_of(path, self.programs)
        settings = _SETTINGS.match(text)
        start = settings.end() if settings else 0
        # Archives lose the permission to execute, so a script is handed to its interpreter.
        if starter and given and text.startswith(given, start) and not self._has_other_shell(path):
            text = text[:start] + starter.removesuffix("{}") + text[start:]
        return self._plain(kind, path, text, language_of(path, self.programs))

    def _only_installs(self, path: str) -> bool:
        script = self.programs.scripts.get(path)
        if script is None or self.programs.installs(path):
            return True
        return script.language == "shell" and not (script.downloads or self.graph.started_by(path))

    def _has_other_shell(self, path: str) -> bool:
        script = self.programs.scripts.get(path)
        return bool(script and re.match(r"#!.*\b(?:t?csh|zsh|fish|ksh)\b", script.text.get(None, "")))

    def _unshipped(self, command: Command, given: str, text: str, is_setup: bool) -> PlanStep | None:
        """A program that a build makes, a script with a placeholder for a name, or one that is absent."""
        terminal, is_bare = self.terminal, given == command.words[0] and "/" not in given
        if terminal.folder is None or is_setup or is_bare or self.graph.is_upkeep(given):
            return None
        path = joined(terminal.folder, given)
        if UNKNOWN in given or "{" in given or stands_for_value(given):
            return self._plain("command", command.at.path, text)
        # A table of file names and a line of output may both look like a command.
        is_example = is_example_name(given) or f"   {given}" in text or given[0] == "-" or "*" in given
        if is_outside(path) or is_example or self.layout.has_folder(path):
            return None
        if not is_code(path):
            sources = self.layout.files.with_suffix(*words("plan", "compiled_suffixes"))
            is_built = path in terminal.made or sources or self.configured or terminal.may_hold_more
            return self._plain("command", path, text) if is_built and suffix_of(path) in _PROGRAMS else None
        if not terminal.is_sure or (terminal.is_brought(given) and path not in terminal.made):
            return None
        step = self._plain(kind_of(path, self.programs), path, text, language_of(path, self.programs))
        return replace(step, absent=self._is_surely_absent(path))

    def _is_surely_absent(self, path: str) -> bool:
        terminal = self.terminal
        is_fetched = terminal.may_hold_more and not self.layout.has_folder(folder_of(path))
        return terminal.is_sure and not (self.layout.may_have(path) or path in terminal.made or is_fetched)


def _set_inline(text: str) -> dict[str, str]:
    settings = _SETTINGS.match(text)
    pairs = (word.partition("=") for word in (settings[0] if settings else "").split())
    return {name: value.strip("\"'") for name, _, value in pairs}
