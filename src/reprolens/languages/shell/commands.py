"""Running one command: a builtin, a function, a script of the artifact, or another program."""

import posixpath
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from reprolens.facts.code import FOLLOWED, ROOT, START, Access
from reprolens.facts.shell import UNKNOWN, Command
from reprolens.flow import form, paths
from reprolens.flow.calls import invoke
from reprolens.flow.code import Code
from reprolens.flow.control import stop
from reprolens.flow.language import Invocation, RoleHandler
from reprolens.flow.run import Run
from reprolens.flow.scripts import global_scope, include, run_code, run_text, start_process
from reprolens.flow.values import OPEN, Closure, Value, as_text, bounded, each, is_plain, pairs_of
from reprolens.knowledge.vocabulary import words as vocabulary
from reprolens.languages.shell.arguments import after_options, programs
from reprolens.languages.shell.downloads import download_of, fetches_of
from reprolens.languages.shell.effects import accesses_of, is_described, literals_of
from reprolens.languages.shell.lowering import BREAK
from reprolens.languages.shell.programs import module_run_by, plain_name, script_run_by, takes_code, unwrap
from reprolens.languages.shell.words import MAX_ALTERNATIVES, Output, command_words, tested

_KEYWORDS = frozenset({"if", "then", "else", "elif", "fi", "for", "while", "do", "done", "case", "esac"})
_WORK_OUT_FOLDERS = ("cd", "pwd", "dirname", "basename")
_IN_SUBSTITUTION = "$()"
_AFTER_UNKNOWN = "after an unknown program"


def _command(run: Run, call: Invocation) -> Value:
    words = command_words(call.arguments)
    prefixes, start = programs("prefixes"), 0
    while start < len(words) and (program := words[start].rpartition("/")[2]) in prefixes:
        start = after_options(words, start + 1, prefixes[program])
    words, given = words[start:], call.keywords
    if not words or words[0] in _KEYWORDS or not words[0]:
        return None
    if type(function := run.lookup(f"{words[0]}()")) is Closure:
        _access_streams(run, call, given.get("reads", ()), given.get("writes", ()))
        invoke(run, function, Invocation(words[0], call.node, list(words[1:])))
        return None
    reads, writes = (tuple(map(as_text, given.get(key) or ())) for key in ("reads", "writes"))
    command = Command(tuple(words), run.at(call.node), writes, reads, given.get("piped_to"))
    if command.program in vocabulary("shell", "shells") and len(words) > 2 and takes_code(words[1]):
        run_text(run, "shell", words[2], command.at)
        return None
    is_quiet = run.lookup(_IN_SUBSTITUTION) is True
    if not (is_quiet and command.program in _WORK_OUT_FOLDERS):
        note_command(run, command)
    if words[0] in vocabulary("shell", "builtins"):
        _access_streams(run, call, reads, writes)
        return _builtin(run, words, call.node, is_quiet)
    run_program(run, command, pairs_of(given["variables"]) if "variables" in given else {})
    return None


def note_command(run: Run, command: Command) -> None:
    """Record it with its paths as they would be typed in the current folder."""
    reads = tuple(path for path in command.reads if path != "/dev/stdin")
    typed = [tuple(_as_typed(run, word) for word in part) for part in (command.words, command.writes, reads)]
    command = Command(typed[0], command.at, typed[1], typed[2], command.piped_to)
    run.add_command(command)
    if run.code.language.name == "shell" or run.code.is_notebook:  # Else they come from a string literal.
        literals_of(command, run.found.literals, run.process.slots.setdefault("words seen", set()))


def _as_typed(run: Run, word: str) -> str:
    if START not in word:
        return word
    if run.cwd == START:
        return word.replace(START, ".")
    below = paths.inside(run.cwd, "") if run.cwd.startswith(START) and UNKNOWN not in run.cwd else None
    return word.replace(START, UNKNOWN if below is None else posixpath.relpath("/", "/" + below))


def _access_streams(run: Run, call: Invocation, reads: Value, writes: Value) -> None:
    for action, given in (("read", reads), ("write", writes)):
        for path in map(as_text, each(given)):
            if not path.startswith("/dev/"):
                run.access(action, path, call.node)  # type: ignore[arg-type]


def _builtin(run: Run, words: list[str], node: form.Node, is_quiet: bool) -> Value:
    """Also the small programs with which scripts work out paths."""
    operands = [word for word in words[1:] if word[:1] != "-"]
    match words[0], operands:
        case "cd" | "pushd" | "popd", _:
            _change_folder(run, words, operands, node, is_quiet)
        case "source" | ".", [path, *_]:
            if script_run_by(Command(tuple(words), run.at(node))):
                include(run, path, node)
        case "eval", _:
            run_text(run, "shell", " ".join(words[1:]), run.at(node), is_child=False)
        case "exit", [status] if status != "0" and is_plain(status):
            stop(run, node, jump="exit")
        case "exit" | "return" | "break" | "continue", _:
            run.returned = None if words[0] == "return" else run.returned
            run.jump = words[0] if run.loops or words[0] in ("exit", "return") else None
        case "shift", _:
            given, count = run.lookup("@"), "".join(operands) or "1"
            is_known = type(given) is tuple and count.isdecimal() and len(count) < 5
            run.bind("@", given[int(count) :] if is_known else None, node)
        case "set", _ if "--" in words:
            run.bind("@", None, node)
        case "read" | "mapfile" | "readarray" | "getopts" | "getopt" | "let", _:
            if words[0].startswith("getopt"):
                run.found.options = run.found.options or run.at(node)
            for name in ("OPTARG", *operands):
                run.bind(name.partition("=")[0].rstrip("+"), None, node, is_outer=True)
            return False if words[0] == "getopts" and run.lookup("@") == () else None
        case "true" | ":" | "false", _:
            return words[0] != "false"
        case "test", _:
            return tested(run, words[1:])
        case _:
            return Output(_printed(run, words, operands))
    return None


def _change_folder(run: Run, words: list[str], operands: list[str], node: form.Node, is_quiet: bool) -> None:
    stack, former = run.disk.slots.get("stack", ()), run.disk.slots.get("former")
    run.put(run.disk, "former", run.cwd)
    if words[0] != "cd" and stack is not None:
        run.put(run.disk, "stack", (*stack[-50:], run.cwd) if words[0] == "pushd" else stack[:-1])
    if operands and is_quiet:
        run.put(run.disk, "folder", run.absolute(operands[0]))
    elif operands:
        is_doubtful = _AFTER_UNKNOWN in run.process.slots
        run.add_access(Access("chdir", operands[0].replace("*", UNKNOWN), run.at(node), guarded=is_doubtful))
    elif words[0] == "cd":
        run.return_to(as_text(former) if "-" in words else "~", run.at(node))
    else:
        run.return_to(as_text(stack[-1] if stack else None), run.at(node))


def _printed(run: Run, words: list[str], operands: list[str]) -> str | None:
    match words[0], operands:
        case "pwd", []:
            return run.cwd
        case "echo", _ if operands == words[1:]:
            return " ".join(operands)
        case "dirname", [path]:
            return paths.parent(path.rstrip("/") or path)
        case "basename", [path, *suffix]:
            return (name := paths.base_name(path.rstrip("/"))) and name.removesuffix("".join(suffix))
        case "realpath" | "readlink", [path] if UNKNOWN not in path:
            return run.absolute(path)
        case "seq", [*bounds] if 0 < len(bounds) == len(words) - 1 < 3 and "".join(bounds).isdecimal():
            numbers = range(int(bounds[0][:9] or 1) if bounds[1:] else 1, int(bounds[-1][:9] or 0) + 1)
            return BREAK.join(map(str, numbers)) if len(numbers) <= MAX_ALTERNATIVES else None
    return None


def run_program(run: Run, command: Command, variables: Mapping[object, Value]) -> None:
    inner = unwrap(command)
    name, described = plain_name(inner), is_described(inner)
    if download := download_of(inner):
        run.found.downloads.append(download)
    for fetch in fetches_of(inner) if described else ():
        run.need("network", fetch.source if is_plain(fetch.source) else name, command.at)
    if name in vocabulary("shell", "gpu_programs"):
        run.hint_gpu(name, command.at)
    accesses = accesses_of(inner)
    code = _code_run_by(run, inner) if run.is_trace else None
    # A script or a program of which nothing is known may have made any file.
    is_doubtful = _AFTER_UNKNOWN in run.process.slots
    for access in accesses:
        if access.action != "run" or not code:
            run.add_access(
                replace(access, guarded=True)
                if is_doubtful and access.action in ("read", "unpack")
                else access
            )
    is_explained = described and any(access.action not in ("run", "read", "write") for access in accesses)
    if code:
        start_script(run, command, code, _arguments(inner), variables)
    elif not (
        is_explained
        or name in vocabulary("shell", "harmless")
        or (described and name in vocabulary("shell", "file_tools"))
    ):
        if run.code.language.name == "shell" and not run.is_trace:
            run.put(run.process, _AFTER_UNKNOWN, True)
            return
        run.add_access(Access("touch", UNKNOWN, command.at))
        for value in (word.rpartition("=")[2] for word in inner.words[1:]):
            if value[:1] != "-":
                run.add_access(Access("touch", value, command.at))


def _code_run_by(run: Run, command: Command) -> Code | None:
    candidates = [script_run_by(command)]
    if candidates == [None] and (module := module_run_by(command)):
        folders = (".", *as_text(run.process.variables.slots.get("PYTHONPATH", "")).split(":"), ROOT + "src")
        stems = [f"{folder}/{module.replace('.', '/')}" for folder in folders if folder]
        candidates = [stem + ending for stem in stems for ending in (".py", "/__main__.py")]
    found = next(filter(None, map(run.locate, candidates)), None)
    return run.codebase.code(found) if found else None


def _arguments(command: Command) -> tuple[str, ...] | None:
    name = script_run_by(command) or module_run_by(command)
    return command.words[command.words.index(name) + 1 :] if name in command.words else None


def start_script(
    run: Run,
    command: Command,
    code: Code,
    arguments: tuple[str, ...] | None,
    variables: Mapping[object, Value],
    *,
    shares_session: bool = False,
) -> None:
    """Follow the script that a command starts. A command without a line is one that nothing documents."""
    run.add_access(Access("run", ROOT + code.path, command.at, FOLLOWED))
    inner = unwrap(command)
    module = module_run_by(inner)
    is_launched = inner.words != command.words or plain_name(inner) not in programs("interpreters")
    is_launched = (is_launched and script_run_by(inner) != inner.words[0]) or bool(
        module and script_run_by(inner)
    )

    shell, before = run.process, run.process.slots.get("last child")

    def launch(run: Run, code: Code) -> None:
        if module and not script_run_by(inner):
            run.process.slots["started as a module"] = True
            top = module.replace(".", "/")
            run.process.search_path = [ROOT + (code.path.rpartition(top)[0] or ".")]
        if shares_session and before:
            run.process.scopes, run.process.imports, run.process.slots = (
                before.scopes,
                before.imports,
                before.slots,
            )
        if code.is_notebook:  # A runner's parameters replace the values that the notebook gives them.
            named = [
                name for flag, name in pairwise(inner.words) if flag in ("-p", "-r", "-P", "--parameters")
            ]
            global_scope(run, code.language).shared_names |= {name.partition(":")[0] for name in named}
        shell.slots["last child"] = run.process
        run_code(run, code)

    # A launcher or a scheduler sets variables of its own.
    environment = {**variables, OPEN: True} if is_launched else variables
    at = command.at if command.at.line else None
    start_process(run, code, None if code.is_notebook else arguments, environment, at, launch)


def _subshell(run: Run, call: Invocation) -> Value:
    """What it sets ends with it. As a substitution, it gives what its last command prints."""
    before, mark, is_substitution = run.cwd, run.mark(), call.role.name == "output"
    with run.setting(certain=run.certain, handled=run.handled, may_have_left=False, returned=run.returned):
        if is_substitution:
            run.bind(_IN_SUBSTITUTION, True, call.node)
        commands = len(run.found.commands)
        value = run.value(call.nodes[0])
    last, after, run.jump, run.raised = run.found.commands[commands:][-1:], run.cwd, None, None
    run.undo(mark)
    if not is_substitution and after != before:
        run.add_command(Command(("cd", "-"), run.at(call.node)))
        run.put(run.disk, "folder", after)
        run.return_to(before, run.at(call.node))
    if is_substitution and [each.words for each in last] == [("git", "rev-parse", "--show-toplevel")]:
        return ROOT + "."
    return (
        bounded(value.text) if is_substitution and type(value) is Output and value.text is not None else None
    )


HANDLERS: dict[str, RoleHandler] = {
    "command": _command,
    "subshell": _subshell,
    "output": _subshell,
    "redirect": lambda run, call: _access_streams(run, call, *call.arguments),
}
