"""Finds, among a step's processes, the failures that nothing in the artifact handled."""

import posixpath
import re
import signal
from collections.abc import Mapping
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from reprolens.model.location import Location
from reprolens.runner.shell_guards import ShellCommand, ShellScript, command_behind
from reprolens.sandbox.diagnosis import Raised, raised_in, sign
from reprolens.sandbox.job import Exit
from reprolens.sandbox.trace import Complaint, Note, Program, Trace, inside

_SHELL_MESSAGE = re.compile(r"(.+?): (?:-c: |eval: )?(?:line )?(\d+): (.*)", re.S)
_CODE = re.compile(r"(?i)\.(py|r|rmd|jl|m|sh|do|pl)\r?$")
_CLOSED_PIPE = (-signal.SIGPIPE, 128 + signal.SIGPIPE)
_MAX_LISTED = 20


class Crash(Struct, frozen=True):
    raised: Raised
    command: str = ""
    started_at: Location | None = None
    """The artifact's line that started the command."""
    cell: int | None = None
    script: str | None = None
    """The artifact's file that the command names."""
    unsure: str = ""
    """The program that went on after it, where we cannot tell whether that handled it."""
    is_set_up: bool = False
    """The command looks for a set-up of the author's, such as a virtual environment."""


class Crashes(Struct):
    unhandled: list[Crash]
    """In the order in which they happened."""
    handled: list[Crash]
    """Errors in the artifact's own code, after which it went on by its own choice."""


class _Handling(Enum):
    HANDLED = auto()
    IGNORED = auto()
    UNKNOWN = auto()


def crashes_in(trace: Trace, exit_: Exit, cells: Mapping[int | None, str]) -> Crashes:
    """`cells` has the code of a notebook's cells."""
    judge = _Judge(exit_, cells)
    found = judge.unhandled(trace.root, is_watched=True) if trace.root else []
    return Crashes(list(dict.fromkeys(found))[:_MAX_LISTED], judge.handled[:_MAX_LISTED])


class _Judge:
    def __init__(self, exit_: Exit, cells: Mapping[int | None, str]) -> None:
        self._exit, self._cells = exit_, cells
        self._scripts: dict[Program, list[ShellScript]] = {}
        self._parsed: dict[tuple[str | None, str], ShellScript] = {}
        self.handled: list[Crash] = []

    def unhandled(self, program: Program, *, is_watched: bool) -> list[Crash]:
        """All that went wrong in and below a program. `is_watched` unless a library started it."""
        has_failed = self._has_failed(program)
        if not has_failed and (_is("checks_its_commands", program) or _is("no_work", program)):
            return []
        is_watched = is_watched and (not program.start.is_shell or bool(self._scripts_of(program)))
        cause = self._cause(program) if has_failed else None
        found: list[Crash] = []
        is_explained = False
        for item in program.happenings:
            if isinstance(item, Program):
                found += self._from_child(program, item, is_watched=is_watched, is_cause=item is cause)
                is_explained |= item is cause
            elif isinstance(item, Note):
                found += _lost_error(program, item)
            elif crash := self._complaint(program, item, is_watched=is_watched, is_last=has_failed):
                found.append(crash)
                is_explained |= item is program.happenings[-1]
        return [*found, self._crash(program)] if has_failed and not is_explained else found

    def _from_child(
        self, parent: Program, child: Program, *, is_watched: bool, is_cause: bool
    ) -> list[Crash]:
        started = child.note("started")
        starts_for_libraries = re.match(r"python|R$", parent.name)
        below = self.unhandled(child, is_watched=bool(started) or (is_watched and not starts_for_libraries))
        if not below:
            return []
        command = self._command(parent, child)
        path = command.script.path if command else None
        at = Location(path, None, command.line) if command and path else _place(started, parent)
        below = [replace(crash, started_at=crash.started_at or at) for crash in below]
        if is_cause or not self._has_failed(child):
            return below
        own = [crash for crash in below if crash.script or crash.raised.at]
        match self._handling(parent, child, is_watched=is_watched, is_own=bool(own)):
            case _Handling.HANDLED:
                self.handled += [crash for crash in own if crash.raised.at]
                return []
            case _Handling.IGNORED:
                return below
            case _Handling.UNKNOWN:
                return [replace(crash, unsure=parent.name) for crash in own]

    def _handling(self, parent: Program, child: Program, *, is_watched: bool, is_own: bool) -> _Handling:
        if started := child.note("started"):
            return _Handling.HANDLED if started.checked or child.note("checked") else _Handling.IGNORED
        if parent.start.is_shell and is_watched:
            command = self._command(parent, child)
            is_tested = command and command.script.handles(command, needs_status=is_own)
            return _Handling.HANDLED if is_tested else _Handling.IGNORED
        if _is("passes_failures_on", parent) and not self._has_failed(parent):
            return _Handling.HANDLED
        is_ignored = _is("passes_failures_on", parent) or _is("ignores_failures", parent)
        return _Handling.IGNORED if is_ignored or (child.start.is_fork and is_own) else _Handling.UNKNOWN

    def _has_failed(self, program: Program) -> bool:
        end = program.end
        if not end or not end.status:
            return False
        if not program.parent:
            return not self._only_repeats_an_answer(program)
        if end.stopped or end.status in _CLOSED_PIPE:
            return False
        if program.start.is_fork and end.status > 0 and not end.stderr and not program.notes:
            return False  # It could not start a program, and its parent has been told so.
        if end.status == 1 and _is("answers_by_status", program):
            return False
        if _is("no_work", program):
            command = self._command(program.parent, program)
            return bool(command and (command.gates_work or (command.feeds_another and program.name == "ls")))
        return not self._only_repeats_an_answer(program)

    def _only_repeats_an_answer(self, program: Program) -> bool:
        """Its status is that of its last command, which did not fail: a `grep` that found nothing."""
        said = program.happenings[-1] if program.happenings else None
        if isinstance(said, Complaint) and (command := self._complained_of(program, said)):
            return command.script.ends_with(command) and sign("no_work", command.text) is not None
        last = program.children[-1] if program.children else None
        if not (last and last.end and program.end and program.end.last_child == last.start.id):
            return False
        if abs(last.end.status or 0) % 128 != abs(program.end.status or 0) % 128 or self._has_failed(last):
            return False
        if not program.start.is_shell:
            return not program.end.stderr
        command = self._command(program, last)
        return bool(command and command.script.ends_with(command) and not _is("compares", last))

    def _cause(self, program: Program) -> Program | None:
        """The child whose failure a failed program passes on."""
        assert program.end
        failed = [child for child in program.children if child.end and child.end.status]
        said = program.end.stderr
        if not failed or program.happenings[-1] is not program.children[-1]:
            return None
        if _is("passes_failures_on", program) or "CalledProcessError" in said[-500:]:
            has_own_fault = sign("missing_data", said.strip().rpartition("\n")[2]) is not None
            return None if has_own_fault else next(filter(self._has_failed, reversed(failed)), None)
        is_last = failed[-1].start.id == program.end.last_child and self._has_failed(failed[-1])
        is_silent = not said.strip() or (failed[-1].end and said == failed[-1].end.stderr)
        return failed[-1] if is_last and (program.start.is_shell or is_silent) else None

    def _crash(self, program: Program) -> Crash:
        assert program.end and program.end.status
        status, folder = program.end.status, inside(program.start.folder) or ""
        error = program.note("error")
        said = (error.text if error else "") or program.end.stderr
        # The step's own program may have given its reason on standard output.
        is_the_step = not said.strip() and status == self._exit.status
        exit_ = self._exit if is_the_step else Exit(status if status > 0 else 128 - status, "", said, 0)
        raised = raised_in(exit_, folder)
        is_cut_short = (program.name == "timeout" and status in (124, 137)) or status == -signal.SIGTERM
        named = [word for word in program.start.words[:8] if _CODE.search(word)]
        named += [word for word in program.start.words[:1] if "/" in word]
        paths = (inside(word.removeprefix("--file="), program.start.folder) for word in named)
        return Crash(
            replace(raised, at=_place(error, program) or raised.at),
            _shown(program),
            cell=program.start.cell,
            script=next(filter(None, paths), None),
            unsure="the script" if is_cut_short else "",
        )

    def _complaint(self, shell: Program, said: Complaint, *, is_watched: bool, is_last: bool) -> Crash | None:
        """A fault of the shell's own, such as a program that is not there. It starts no process to fail."""
        is_last = is_last and said is shell.happenings[-1]
        found = _SHELL_MESSAGE.match(said.text)
        if not found or not (is_watched or is_last) or sign("shell_fault", found[3]) is None:
            return None
        command, script = self._complained_of(shell, said), self._script_named(shell, found[1])
        if command and "\r" not in command.text + found[3] and "\\r" not in found[3]:
            is_set_up = sign("no_work", command.text) is not None and not command.gates_work
            if (is_set_up and not is_last) or (
                command.script.handles(command, needs_status=False) and not is_last
            ):
                return None
        at = Location(script.path, None, int(found[2])) if script and script.path else None
        raised = Raised("ShellError", found[3], found[3], at)
        is_set_up = bool(command and sign("no_work", command.text) is not None and "\r" not in command.text)
        return Crash(raised, command.text[:300] if command else "", cell=said.cell, is_set_up=is_set_up)

    def _complained_of(self, shell: Program, said: Complaint) -> ShellCommand | None:
        found = _SHELL_MESSAGE.match(said.text)
        script = self._script_named(shell, found[1]) if found else None
        return script.at_line(int(found[2]), found[3]) if found and script else None

    def _script_named(self, shell: Program, name: str) -> ShellScript | None:
        scripts = self._scripts_of(shell)
        named = [s for s in scripts if s.path and posixpath.basename(s.path) == posixpath.basename(name)]
        return next(iter(named or scripts), None)

    def _command(self, parent: Program, child: Program) -> ShellCommand | None:
        scripts = self._scripts_of(parent) if parent.start.is_shell else ()
        return command_behind(scripts, child.start.words, child.start.turn)

    def _scripts_of(self, shell: Program) -> list[ShellScript]:
        """None for a shell that runs a script of the system's or of a package's."""
        if shell not in self._scripts:
            words = shell.start.words
            given = next(
                (words[n + 1] for n, w in enumerate(words[:-1]) if re.fullmatch(r"-[a-z]*c", w)), None
            )
            texts = [
                (inside(s.path), s.text) for s in shell.scripts if s.path.startswith(("/artifact/", "/tmp/"))
            ]
            if given is not None:
                texts.insert(0, (None, given))
            elif all(word.startswith("-") for word in words[1:]):
                # It reads standard input, as under %%bash.
                texts.insert(0, (None, self._cells.get(shell.start.cell, "").partition("\n")[2]))
            self._scripts[shell] = [self._parsed.setdefault(key, ShellScript(*key)) for key in texts]
        return self._scripts[shell]


def _lost_error(program: Program, note: Note) -> list[Crash]:
    """That of a thread, or of a task whose result the code never asks for."""
    if note.key in program.fetched:
        return []
    raised = raised_in(Exit(1, "", note.text, 0), inside(program.start.folder) or "")
    raised = replace(raised, at=_place(note, program) or raised.at)
    return [Crash(raised, f"a thread or task of {_shown(program)}", cell=note.cell)]


def _place(note: Note | None, program: Program) -> Location | None:
    path = inside(note.path, program.start.folder) if note and note.path else None
    return Location(path, None, note.line) if note and path and not path.startswith("<") else None


def _shown(program: Program) -> str:
    if any(word.startswith("/probes/") for word in program.start.words[:3]):
        return "the notebook's kernel"
    if any("from multiprocessing." in word for word in program.start.words):
        return "a worker process"
    return " ".join([program.name, *program.start.words[1:]])[:300]


def _is(kind: str, program: Program) -> bool:
    words = program.start.words
    is_the_artifacts = words and "/" in words[0] and inside(words[0], program.start.folder)
    if is_the_artifacts and not program.start.is_shell:
        return False  # whatever its name, such as ./test
    # A tool that is itself a script comes after its interpreter.
    is_script = len(words) > 1 and re.match(r"python|perl|(ba|da)?sh$", program.name)
    forms = [words, words[1:]] if is_script else [words]
    texts = (" ".join([posixpath.basename(form[0]), *form[1:]])[:500] for form in forms if form)
    return any(sign(kind, text.replace("\n", " ")) is not None for text in texts)
