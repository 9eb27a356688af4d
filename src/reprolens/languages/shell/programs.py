"""Which script, notebook or module a command runs."""

import re
from functools import lru_cache

from msgspec.structs import replace

from reprolens.facts.shell import UNKNOWN, Command
from reprolens.knowledge.vocabulary import words as vocabulary
from reprolens.languages.shell.arguments import Arguments, after_options, known_as, programs

MAX_LAUNCHERS = 8
_INLINE = frozenset({"-c", "-e", "-E", "--eval", "-m", "-"})


def plain_name(command: Command) -> str:
    """The program without its folder, version or letter case: 'python' for /usr/bin/python3.11."""
    return _plain(command.words[0])


@lru_cache(maxsize=1024)
def _plain(program: str) -> str:
    name = program.rpartition("/")[2].lower().removesuffix(".exe")
    return name.rstrip("0123456789.") if name.startswith(("python", "ipython", "pypy")) else name


def unwrap(command: Command) -> Command:
    """The command behind `poetry run`, `conda run`, `srun`, `nohup` and their like."""
    for _ in range(MAX_LAUNCHERS):
        words = command.words
        launcher = known_as("launchers", _plain(words[0]), words)
        if launcher is None:
            break
        start = after_options(words, launcher.count(" ") + 1, programs("launchers")[launcher])
        start += command.program in vocabulary("shell", "launchers_with_operand")
        if start >= len(words):
            break
        command = replace(command, words=words[start:])
    return command


def takes_code(flags: str) -> bool:
    """-c, alone or written together with other flags, as in `bash -ec` and `python -uc`."""
    return flags[:1] == "-" and flags[-1] == "c" and flags[1:].isalpha() and len(flags) <= 6


def is_script_name(word: str) -> bool:
    stem, _, suffix = word.rpartition(".")
    return bool(stem) and suffix.lower() in vocabulary("shell", "script_suffixes") and "://" not in word


def module_run_by(command: Command) -> str | None:
    """The module of `python -m`."""
    command = unwrap(command)
    if plain_name(command) not in ("python", "pypy"):
        return None
    end = after_options(command.words, 1, programs("interpreters")["python"])
    # Flags may be written together, as in `python -um`.
    is_module = end < len(command.words) and re.fullmatch(r"-[A-Za-z]{0,5}m", command.words[end - 1])
    return command.words[end] if is_module else None


def script_run_by(command: Command) -> str | None:
    """The path of the script or notebook that a command runs. It may hold UNKNOWN."""
    command = unwrap(command)
    name, words = plain_name(command), command.words
    if module := module_run_by(command):
        words = words[words.index(module, 1) :]
        if module.startswith(("torch.distributed", "nbconvert", "papermill", "jupyter", "cProfile")):
            return next(filter(is_script_name, words[1:]), None)
        return None
    if name in ("r", "rscript", "julia", "matlab") and (script := _named_in_code(name, words)):
        return script
    if name in programs("interpreters"):
        index = after_options(words, 1, programs("interpreters")[name])
        inline = _INLINE - {"-e"} if name in vocabulary("shell", "shells") else _INLINE
        if not inline.isdisjoint(words[1:index]) or any(map(takes_code, words[1:index])):
            return None
        script = words[index] if index < len(words) else next(iter(command.reads), None)
        return None if script == UNKNOWN or _sets_up_the_shell(script or "") else script
    if runner := known_as("runners", name, words):
        arguments = Arguments(words[1:], programs("runners")[runner])
        if "nbconvert" in runner and not arguments.has("--execute"):
            return None
        given = (*arguments.operands, *arguments.values("--file"), *command.reads)
        return next(filter(is_script_name, given), None)
    if is_script_name(words[0]) or words[0].startswith(("./", "../")):
        return words[0]
    return next(filter(is_script_name, words[1:2]), None) if words[0] == UNKNOWN else None


def _sets_up_the_shell(script: str) -> bool:
    return script.rpartition("/")[2] in vocabulary("shell", "start_up_files")


def _named_in_code(name: str, words: tuple[str, ...]) -> str | None:
    """As in `Rscript -e "rmarkdown::render('a.Rmd')"` or `matlab -batch fit`."""
    code = Arguments(words[1:], ("-e", "-batch", "-r")).value("-e", "-batch", "-r") or ""
    if call := re.search(r"""\b(?:source|render|knit|include|run) ?\( ?(?:input ?= ?)?["']([^"']+)""", code):
        return call[1]
    first = re.match(r"\w+(?=$|[;,(])", code)
    return (
        f"{first[0]}.m" if name == "matlab" and first and first[0] not in ("addpath", "cd", "try") else None
    )
