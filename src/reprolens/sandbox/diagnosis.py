"""Tells from what a command printed why it failed, and whose doing that was."""

import posixpath
import re
import signal
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location
from reprolens.model.outcome import Failure
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError, InstallError
from reprolens.sandbox.job import ARTIFACT, Exit
from reprolens.sandbox.trace import inside

_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_EXCEPTION = re.compile(
    r"^(?:\w+\.)*(\w*(?:Error|Exception|Exit|Interrupt|NotFound|Warning|error))\b:? ?(.*)", re.M
)
_ANY_EXCEPTION = re.compile(r"^(?:\w+\.)*(\w+)(?:: (.*)|$)", re.M)
_R_ERROR = re.compile(
    r"^Error(?: in [^\n]*? ?)?:\s+((?:.|\n(?!Calls:|Execution halted|Error\b|Backtrace:))+)", re.M
)
_FRAME = re.compile(r'^ *File "([^"]+)", line (\d+)', re.M)
_STACK = re.compile(r'^  File "([^"\n]+)", line (\d+) in ', re.M)
_PLACES = (
    re.compile(r"^Quitting from (?:lines (?P<line>\d+)-\d+ .*\((?P<path>[^()\n]+)\))", re.M),  # knitr
    re.compile(r"^Quitting from (?P<path>[^:\n]+):(?P<line>\d+)", re.M),
    re.compile(r"^ *@ (?:\w+ )?(?P<path>/artifact/[^:\n]+):(?P<line>\d+)", re.M),  # Julia
    re.compile(r"^in expression starting at (?P<path>[^:\n]+):(?P<line>\d+)", re.M),
    re.compile(r"^(?P<path>[^\s:]+):(?P<line>\d+):(?:\d+:)? (?:fatal )?error: ", re.M),  # compilers
    re.compile(r"^CMake Error at (?P<path>[^\s:]+):(?P<line>\d+)", re.M),
)
_OTHER_ERROR = re.compile(
    r"^(?:ERROR: (?:LoadError: )*|error: (?!called from)|\S+: (?:fatal )?error: |CMake Error.*\n *)(.+)", re.M
)
_OURS = {
    "no_screen": ("no screen", "It needs a screen, and the sandbox has none.", ""),
    "no_browser": ("no browser", "It needs a web browser, and none can start in the sandbox.", ""),
    "no_gpu": ("no GPU", "It needs a GPU, and the sandbox has none.", ""),
    "no_keyboard": ("no input", "It waits for typed input.", "Pipe that in with --command."),
    "memory": ("memory limit", "It ran out of memory.", "Raise --memory, or use a larger machine."),
    "process": ("process limit", "It could start no more processes.", "Raise --processes."),
    "disk": ("disk limit", "It ran out of disk or shared memory.", "Raise --disk or --memory."),
}
_TAIL = 20_000


class Raised(Struct, frozen=True):
    """An error as it was reported. `context` is the text around it, such as its traceback."""

    error: str
    message: str
    context: str = ""
    at: Location | None = None


@cache
def _patterns() -> dict[str, list[re.Pattern[str]]]:
    kinds = table("run-errors")
    return {kind: [re.compile(text, re.M) for text in texts] for kind, texts in kinds.items()}


def sign(kind: str, text: str) -> str | None:
    """What `text` blames, if it shows this kind of error; '' where it names nothing."""
    # Lines are cut so that no pattern can take long.
    text = "\n".join(line[:500] for line in text[-_TAIL:].splitlines())
    for pattern in _patterns()[kind]:
        if found := pattern.search(text):
            return found[1] if found.groups() else ""
    return None


def plain(text: str) -> str:
    return _COLOURS.sub("", text)


def raised_in(result: Exit, folder: str = "") -> Raised:
    """The error that ended a command which ran in `folder` of the artifact."""
    text = plain((result.stderr.strip() or result.stdout)[-_TAIL:])
    frames = list(re.finditer(r'^ *File "[^"\n]+", line \d++(?! in )', text, re.M))
    killed = result.status > 128 and result.status - 128 in signal.valid_signals()
    name = signal.strsignal(result.status - 128) if killed else None
    if name and "Fatal Python error" in text:
        return Raised(name, "", text, running_line(text, folder))
    if frames and (found := _ANY_EXCEPTION.search(text, frames[-1].end())):
        trace = text[max(text.rfind("Traceback (most", 0, found.start()), 0) : found.start()]
        at = None
        for frame in _FRAME.finditer(trace):
            at = _place(frame[1], frame[2], folder) or at
        # A message may begin on the next line.
        return Raised(found[1], found[2] or text[found.end() :].strip().partition("\n\n")[0], text, at)
    places = (found for pattern in _PLACES if (found := pattern.search(text)))
    at = next(filter(None, (_place(found["path"], found["line"], folder) for found in places)), None)
    if errors := list(_R_ERROR.finditer(text)):
        return Raised("Error", " ".join(errors[-1][1].split()), text, at)
    last = text.strip().rpartition("\n")[2]
    if found := _EXCEPTION.match(last):
        return Raised(found[1], found[2], text)
    said = found[1] if (found := _OTHER_ERROR.search(text)) else last
    return Raised(name or f"exit status {result.status}", said, text, at)


def running_line(stacks: str, folder: str) -> Location | None:
    """The artifact's innermost line in the stacks that Python's faulthandler prints."""
    return next(filter(None, (_place(path, line, folder) for path, line in _STACK.findall(stacks))), None)


def _place(path: str, line: str, folder: str) -> Location | None:
    own = None if path.startswith("<") else inside(path, posixpath.join(ARTIFACT, folder))
    return Location(own, None, int(line)) if own else None


def diagnose(raised: Raised, probe: str, *, network: bool) -> Failure:
    """The failure, without its place."""
    message = " ".join(raised.message.split())[:400]
    failure = Failure(probe=probe, mode="code_error", error=raised.error, message=message)
    headline = f"{raised.error}: {raised.message[:2000]}"
    # A traceback quotes source lines, which can mention any error. Other output has no such shape.
    is_traceback = re.search(r"Traceback \(most", raised.context) and "CalledProcess" not in raised.error
    text = headline if is_traceback else f"{raised.context}\n{headline}"

    def ours(error: str, cause: str, hint: str, subject: str = "") -> Failure:
        return excused(replace(failure, subject=subject), InconclusiveError(error, cause, hint))

    if re.search(r"\\r\b|\^M|\r(?!\n)(?=['’:])", raised.message) and (
        raised.error == "ShellError" or "No such file" in raised.message
    ):
        return replace(failure, message=f"The script has Windows line ends (CRLF). {message}")
    chained = "\n".join(found[0] for found in _EXCEPTION.finditer(raised.context))
    if sign("network", f"{chained}\n{text}") is not None:
        if network:
            return replace(failure, mode="missing_data")
        return ours("no network", "It needs the network.", NETWORK_HINT)
    if raised.error == signal.strsignal(signal.SIGKILL):
        return ours("killed", "It was killed, most likely because this machine ran out of memory.", "")
    for kind, explanation in _OURS.items():
        if sign(kind, text) is not None:
            return ours(*explanation)
    if program := sign("missing_program", text) or _program_started(raised):
        hint = "Install it on this machine, or name an --image that has it."
        return ours("missing program", f"It needs {program}, which the sandbox lacks.", hint, program)
    is_exit = raised.error.startswith("exit status")
    lacks_argument = raised.error in ("IndexError", "ValueError") and re.search(
        r"argv\b.*\n(?:[ ~^]*\n)?(?:IndexError|ValueError: not enough values)", raised.context
    )
    if lacks_argument or (
        is_exit and sign("needs_arguments", text) is not None and sign("missing_data", text) is None
    ):
        return ours("needs arguments", "It needs arguments.", "Give the whole command with --command.")
    for mode in ("missing_module", "missing_data"):
        if (subject := sign(mode, text)) is not None:
            return replace(failure, mode=mode, subject=subject.removeprefix("/artifact/"))
    if sign("download", headline) is not None:
        return replace(failure, mode="missing_data")
    named = re.search(
        r"name '(\w+)' is not defined|has no attribute '(\w+)'|object '(\w+)' not found", headline
    )
    return replace(failure, subject=named[named.lastindex or 0] if named else "")


def excused(failure: Failure, cause: InconclusiveError) -> Failure:
    said = f"{cause.message} ({failure.error}: {failure.message})" if failure.message else cause.message
    return replace(failure, mode="inconclusive", error=cause.error, message=said, hint=cause.hint)


def _program_started(raised: Raised) -> str | None:
    """Python reports an absent program as an absent file."""
    named = re.search(r"No such file or directory: '([\w.+-]+)'", raised.message)
    return named[1] if named and "_execute_child" in raised.context else None


def build_error(result: Exit, subject: str, *, network: bool) -> InstallError | InconclusiveError:
    raised = raised_in(result)
    failure = diagnose(raised, "install", network=network)
    if failure.mode != "inconclusive":
        # A compiler's complaint comes long before the build tool's own last words.
        whole = diagnose(
            Raised(raised.error, raised.message, result.output.replace("Traceback", "")),
            "install",
            network=True,
        )
        failure = whole if whole.error == "missing program" and "." in whole.subject else failure
    if failure.mode == "inconclusive":
        return InconclusiveError(failure.error, f"Building {subject}: {failure.message}", failure.hint)
    return InstallError(
        "BuildError", f"Building {subject} failed: {raised.error}: {failure.message}", subject
    )


def as_failure(error: InstallError | InconclusiveError, probe: str) -> Failure:
    if isinstance(error, InstallError):
        return Failure(
            probe=probe, mode="install_dep", error=error.error, message=error.message, subject=error.subject
        )
    return Failure(
        probe=probe, mode="inconclusive", error=error.error, message=error.message, hint=error.hint
    )


def shows(kind: str, output: str) -> bool:
    """Whether a whole log, not only its end, has a sign of this kind."""
    return any(pattern.search(output) for pattern in _patterns()[kind])
