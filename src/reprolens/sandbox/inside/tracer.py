"""Runs in the sandbox, under Python 3.7 or later: runs a step, and records what its processes do.

The arguments are the seconds allowed and the step's command. The record, a JSON object on each line, is read
by reprolens.sandbox.trace. It holds the files of the artifact that were opened, and each program that failed
with those that started it. The tracer judges nothing.

Code in the step adds what only it can know by opening the path /probes/note/TARGET/JSON, which never exists.
"""

from __future__ import annotations

import json
import os
import re
import signal
import struct
import sys
import time

sys.path.insert(0, os.path.dirname(__file__))
import hooks  # type: ignore[import-not-found]
import ptrace  # type: ignore[import-not-found]

ARTIFACT, NOTE = b"/artifact/", b"/probes/note/"
# An installed Python module or R package.
LIBRARY = re.compile(
    rb"/(?:site-packages/(?:__pycache__/)?|(?=[\w.]+/Meta/))([\w.]+?)(?:/(?!METADATA)|\.(?:py|cpython|abi3|so))"
)
SHELLS = ("sh", "bash", "dash", "ksh", "zsh", "ash")
SHOW_STACK = signal.SIGRTMAX - 1
KEPT_STDERR, MAX_SCRIPT, MAX_COMPLAINTS, MAX_FILES = 2**14, 2**20, 1000, 200_000
IDLE_SECONDS = 3
CURRENT_FOLDER = -100

record = open(os.path.join(os.environ["REPROLENS_EXCHANGE"], "trace.jsonl"), "w", buffering=1)  # noqa: SIM115


def write(event: dict[str, object]) -> None:
    # Through bytes, since a name or a message that is not UTF-8 would leave half a surrogate pair.
    record.write(json.dumps(event, ensure_ascii=False).encode(errors="replace").decode() + "\n")


def from_proc(task: int, name: str) -> bytes:
    with open(f"/proc/{task}/{name}", "rb") as file:
        return file.read()


class Program:
    """One program that a process runs. A shell's subshells count as the shell."""

    count = 0

    def __init__(self, parent: Program | None, cell: int | None) -> None:
        Program.count += 1
        self.id, self.parent = Program.count, parent
        self.cell: int | None = parent.cell if parent and parent.is_job else cell
        self.words: list[str] = parent.words if parent else []
        self.folder: str = parent.folder if parent else ""
        self.is_fork, self.is_shell = True, False
        self.is_python: bool = bool(parent and parent.is_python)
        self.is_job: bool = bool(parent and parent.is_job)
        """The artifact's Python started it, and not as a worker."""
        self.turn = 0
        self.last_child: int | None = None
        if parent:
            parent.last_child = self.id
        self.stderr = b""
        self.was_stopped = self.listens = False
        self.started: dict[int, int] = {}
        self.seen: set[bytes] = set()
        self._waiting: list[dict[str, object]] | None = []

    def load(self, task: int) -> None:
        self.words = [os.fsdecode(word) for word in from_proc(task, "cmdline").split(b"\0")[:-1]]
        self.folder = os.readlink(f"/proc/{task}/cwd")
        self.is_fork = self.is_python = False
        self.is_shell = os.path.basename(os.readlink(f"/proc/{task}/exe")) in SHELLS
        if self.parent:
            key = hash(tuple(self.words))
            self.turn = self.parent.started.get(key, 0)
            self.parent.started[key] = self.turn + 1

    def tell(self, event: dict[str, object]) -> None:
        """Nothing is written about a program until something goes wrong in it or below it."""
        event["id"] = self.id
        self.is_job |= bool(event.get("is_job"))
        if self._waiting is None:
            write(event)
        else:
            self._waiting.append(event)

    def announce(self) -> None:
        line, program = [], self
        while program._waiting is not None:
            line.append(program)
            if not program.parent:
                break
            program = program.parent
        for program in reversed(line):
            waiting, program._waiting = program._waiting, None
            start = {
                name: getattr(program, name) for name in ("folder", "is_fork", "is_shell", "turn", "cell")
            }
            start["words"] = [word[:MAX_SCRIPT] for word in program.words[:200]]
            program.tell(dict(start, event="start", parent=program.parent.id if program.parent else None))
            for event in waiting or ():
                write(event)

    def end(self, status: int | None, stderr: bytes) -> None:
        if status != 0:
            self.announce()
        text = stderr.decode(errors="replace") if status != 0 else ""
        end = {"status": status, "stopped": self.was_stopped, "stderr": text, "last_child": self.last_child}
        self.tell(dict(end, event="end"))
        self.stderr, self.started, self.seen = b"", {}, set()


class Process:
    def __init__(self, pid: int, program: Program, own: list[Program]) -> None:
        self.pid, self.program = pid, program
        self.own = own
        """The programs that end with it: each but the last gave way to the next."""


class Tracer:
    def __init__(self, pid: int, seconds: float) -> None:
        first = Program(None, None)
        self.root = Process(pid, first, [first])
        self.tasks = {pid: self.root}
        self.first_programs: dict[int, Program] = {}
        self.unclaimed: set[int] = set()
        self.next_notes: dict[int, dict[str, object]] = {}
        self.files: set[tuple[bytes, str]] = set()
        self.cell: int | None = None
        self.status: int | None = None
        self.deadline = time.monotonic() + seconds
        self.is_late = False
        self.busy = (0, time.monotonic())
        self.held: int | None = None
        """The notebook's driver, which must not end the kernel and its jobs while these are at work."""

    def run(self) -> None:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
        next_look = 0.0
        while self.tasks and not self.status:
            task, state = os.waitpid(-1, ptrace.ALL_TASKS | os.WNOHANG)
            if task:
                self.handle(task, state)
            else:
                signal.sigtimedwait([signal.SIGCHLD], 0.1)
            now = time.monotonic()
            if now >= next_look:
                next_look = now + 0.1
                if self.is_over(now):
                    break
        for process in set(self.tasks.values()) if self.is_late else ():
            for program in process.own:
                program.end(None, process.program.stderr)
        write({"event": "finish", "late": self.is_late and bool(self.tasks)})

    def is_over(self, now: float) -> bool:
        processes = set(self.tasks.values())
        if now >= self.deadline and not self.is_late:
            self.is_late, self.deadline = True, now + 0.5
            for process in processes:
                if process.program.is_python:
                    process.program.stderr = b""
                    os.kill(process.pid, SHOW_STACK)
        if self.held:
            jobs = {process for process in processes if process.program.is_job}
            if not jobs or self.idle_seconds(jobs, now) > 3 * IDLE_SECONDS:
                ptrace.resume(self.held)
                self.held = None
        return now >= self.deadline or (self.status == 0 and self.only_servers_are_left(processes, now))

    def only_servers_are_left(self, processes: set[Process], now: float) -> bool:
        """A server that the step left running would never end."""
        serving = set()
        for process in processes:
            program = process.program if process.program.listens else None
            while program:
                serving.add(program)
                program = program.parent
        if not all(process.program in serving for process in processes):
            self.busy = (0, now)
            return False
        return self.idle_seconds(processes, now) > IDLE_SECONDS

    def idle_seconds(self, processes: set[Process], now: float) -> float:
        fields = (from_proc(process.pid, "stat").rpartition(b") ")[2].split() for process in processes)
        ticks = sum(int(item[11]) + int(item[12]) for item in fields)
        if abs(ticks - self.busy[0]) > 5 * IDLE_SECONDS:
            self.busy = (ticks, now)
        return now - self.busy[1]

    def handle(self, task: int, state: int) -> None:
        process = self.tasks.get(task)
        if not os.WIFSTOPPED(state):
            self.unclaimed.discard(task)
            if process:
                self.ended(task, -os.WTERMSIG(state) if os.WIFSIGNALED(state) else os.WEXITSTATUS(state))
            return
        if not process:
            self.unclaimed.add(task)  # It waits until its maker has reported it.
            return
        event, number = state >> 16, os.WSTOPSIG(state)
        if event == ptrace.STOP and number != signal.SIGTRAP:
            ptrace.keep_stopped(task)
            return
        try:
            if event == ptrace.SYSTEM_CALL:
                self.called(task, process)
            elif event == ptrace.EXEC:
                self.replaced(task, process)
            elif event in (ptrace.FORK, ptrace.VFORK, ptrace.CLONE):
                self.made(task, process, ptrace.other_task(task))
            elif number == signal.SIGPIPE and self.pipe_closed(task):
                for program in process.own:
                    program.was_stopped = True
        except (OSError, OverflowError, ValueError, struct.error):
            pass  # The task was killed meanwhile, or gave an address that leads nowhere.
        if task != self.held:
            ptrace.resume(task, 0 if event else number)

    def pipe_closed(self, task: int) -> bool:
        """Whether it was standard output that a reader closed, and not a socket or a child's input."""
        return from_proc(task, "syscall").split()[1:2] == [b"0x1"]

    def made(self, task: int, maker: Process, new: int) -> None:
        if os.path.exists(f"/proc/{maker.pid}/task/{new}"):
            self.tasks[new] = maker
        elif maker.program.is_shell:
            self.tasks[new] = Process(new, maker.program, [])
        else:
            program = self.first_programs[new] = Program(maker.program, self.cell)
            self.tasks[new] = Process(new, program, [program])
            if task in self.next_notes:
                program.tell(self.next_notes.pop(task))
        if new in self.unclaimed:
            self.unclaimed.remove(new)
            ptrace.resume(new)

    def replaced(self, task: int, process: Process) -> None:
        former = ptrace.other_task(task)
        if former != task:
            self.tasks.pop(former, None)
        if not process.program.is_fork:
            process.program = Program(process.program, self.cell)
            process.own.append(process.program)
        process.program.load(task)

    def ended(self, task: int, status: int) -> None:
        process = self.tasks.pop(task)
        if task == process.pid:
            stderr = process.program.stderr
            for program in reversed(process.own):
                program.end(status, stderr)
            if process is self.root:
                self.status = status

    def called(self, task: int, process: Process) -> None:
        name, (first, second, third) = ptrace.system_call(task)
        if name == "openat":
            self.opened(task, process, ptrace.as_int(first), ptrace.read_string(task, second), third)
        elif name == "open":
            self.opened(task, process, CURRENT_FOLDER, ptrace.read_string(task, first), second)
        elif name == "write":
            self.printed(task, process.program, [(second, third)])
        elif name == "writev":
            pieces = ptrace.read(task, second, 16 * min(third, 64))
            self.printed(task, process.program, list(struct.iter_unpack("qq", pieces)))
        elif name == "listen":
            process.program.listens = True
        elif name == "kill" and ptrace.as_int(second) in (1, 2, 3, 9, 15):
            self.signalled(process, ptrace.as_int(first))

    def signalled(self, sender: Process, target: int) -> None:
        """What another process of the step stops on purpose has not crashed."""
        group = -target if target else os.getpgid(sender.pid)
        for process in set(self.tasks.values()) - {sender}:
            if process.pid == target or (target <= 0 and os.getpgid(process.pid) == group):
                for program in process.own:
                    program.was_stopped = True

    def printed(self, task: int, program: Program, pieces: list[tuple[int, int]]) -> None:
        text = b"".join(
            ptrace.read(task, start + max(size - KEPT_STDERR, 0), min(size, KEPT_STDERR))
            for start, size in pieces
            if size
        )
        program.stderr = (program.stderr + text)[-KEPT_STDERR:]
        if program.is_shell and text.endswith(b"\n") and len(program.seen) < MAX_COMPLAINTS:
            line = program.stderr[:-1].rpartition(b"\n")[2]
            if b": " in line and not line.startswith(b"+") and line not in program.seen:
                program.seen.add(line)
                program.announce()
                program.tell({"event": "complaint", "text": line.decode(errors="replace"), "cell": self.cell})

    def opened(self, task: int, process: Process, folder: int, path: bytes, flags: int) -> None:
        if path.startswith(NOTE):
            target, _, note = path[len(NOTE) :].partition(b"/")
            self.noted(task, process, target, dict(json.loads(note), event="note"))
            return
        if flags & os.O_DIRECTORY:
            return
        if not path.startswith(b"/"):
            link = "cwd" if folder == CURRENT_FOLDER else f"fd/{folder}"
            path = os.path.join(os.readlink(f"/proc/{task}/{link}".encode()), path)
        if process.program.is_shell and not flags & os.O_ACCMODE:
            self.keep_script(process.program, path)
        if not path.startswith(ARTIFACT):
            library = LIBRARY.search(path)
            if library and (library[1], "load") not in self.files and os.path.exists(path):
                self.files.add((library[1], "load"))
                write({"event": "open", "path": os.fsdecode(library[1]), "use": "load"})
            return
        path = os.path.normpath(path)
        use = "write" if flags & os.O_ACCMODE == os.O_WRONLY or flags & os.O_TRUNC else "read"
        if (path, use) not in self.files and len(self.files) < MAX_FILES:
            self.files.add((path, use))
            use = "miss" if use == "read" and not os.path.exists(path) else use
            write({"event": "open", "path": os.fsdecode(os.path.realpath(path)), "use": use})

    def keep_script(self, shell: Program, path: bytes) -> None:
        """As it is now, since a step can write a script, run it and remove it."""
        name = os.path.basename(os.fsdecode(path))
        is_script = name.endswith((".sh", ".bash")) or any(word.endswith(name) for word in shell.words[1:])
        if is_script and path not in shell.seen and os.path.isfile(path):
            shell.seen.add(path)
            with open(path, "rb") as file:
                text = file.read(MAX_SCRIPT).decode(errors="replace")
            shell.tell({"event": "script", "path": os.fsdecode(os.path.normpath(path)), "text": text})

    def noted(self, task: int, process: Process, target: bytes, note: dict[str, object]) -> None:
        if target == b"cell":
            self.cell = int(str(note["cell"]))
        elif target == b"jobs":
            self.held, self.busy = task, (0, time.monotonic())
        elif target == b"python":
            process.program.is_python = True
        elif target == b"next":
            self.next_notes[task] = note
        elif target == b"self":
            process.program.announce()
            process.program.tell(dict(note, cell=self.cell))
        elif int(target) in self.first_programs:
            self.first_programs[int(target)].tell(note)


def start(command: list[str], ready: int) -> None:
    """In the child, which never returns."""
    try:
        if os.read(ready, 1) == b"1":
            ptrace.report_calls()
    except OSError as error:
        write({"event": "blind", "reason": error.strerror})
    for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores these, and a child would inherit that.
        signal.signal(number, signal.SIG_DFL)
    try:
        os.setpgid(0, 0)  # so that a script's `kill 0` spares the tracer
        os.execvp(command[0], command)
    except OSError:
        print(f"{command[0]}: not found", file=sys.stderr)
    os._exit(127)


def main() -> None:
    seconds, command = float(sys.argv[1]), sys.argv[2:]
    hooks.install()
    ready, go = os.pipe()
    pid = os.fork()
    if not pid:
        start(command, ready)
    ptrace.rename(b"tracer")  # out of the way of `killall python`
    try:
        ptrace.follow(pid)
    except OSError as error:
        write({"event": "blind", "reason": error.strerror})
        os.write(go, b"0")
        state = os.waitpid(pid, 0)[1]
        os._exit(128 + os.WTERMSIG(state) if os.WIFSIGNALED(state) else os.WEXITSTATUS(state))
    os.write(go, b"1")
    tracer = Tracer(pid, seconds)
    tracer.run()
    status = 1 if tracer.status is None else tracer.status
    os._exit(128 - status if status < 0 else status)


if __name__ == "__main__":
    main()
