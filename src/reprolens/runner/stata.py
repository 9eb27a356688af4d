"""Shows the sandbox a Stata that the user has, and reads its logs, since batch mode always exits with 0."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from reprolens.errors import UnreadableError
from reprolens.facts.artifact import Facts
from reprolens.model.outcome import Failure
from reprolens.runner.ran import Ran
from reprolens.sandbox.diagnosis import as_failure, excused
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError
from reprolens.sandbox.job import Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.session import Session
from reprolens.text import decode

_PROGRAMS = ("stata-mp", "stata-se", "stata")
_ALIASES = (*_PROGRAMS, "StataMP", "StataSE", "xstata", "xstata-mp", "xstata-se")
_RETURN_CODE = re.compile(r"^r\((\d+)\);\s*$", re.M)
_MAX_DO_FILE = 2**22
_NO_FILE = (170, 601, 603, 610, 693)
_NO_COMMAND = 199
_NO_NETWORK = (631, 660, 663, 672, 677, 679)
_TOO_SMALL = (900, 901, 902, 903, 907, 908, 909)


def mounts(session: Session, facts: Facts) -> tuple[Mount, ...]:
    """None unless the artifact has do-files. Each edition's name starts the one that is installed."""
    found = next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not found or not any(path.lower().endswith(".do") for path in facts.own):
        return ()
    program = Path(found).resolve()
    # Any other folder, such as ~/bin, holds more than Stata.
    shown = program.parent if (program.parent / "ado").is_dir() else program
    links = session.folder("stata")
    for name in _ALIASES:
        (links / name).symlink_to(program)
    return Mount(shown, str(shown)), Mount(links, "/stata")


def failures(ran: Ran, copy: Path, facts: Facts, session: Session) -> list[Failure]:
    logs = {path: decode(data) for path in ran.written if (data := _log(copy, path))}
    for path, text in logs.items():
        session.log(ran.step.path, f"[{path}]\n{text}")
        if found := _RETURN_CODE.search(text):
            return [_failure(int(found[1]), text[: found.start()], ran, facts, session.options.network)]
    if ran.step.language == "stata" and not logs:
        message = "Stata left no log, so it may not have started."
        return [as_failure(InconclusiveError("no log", message, "Check its licence."), "execute")]
    return []


def _log(copy: Path, path: str) -> bytes:
    return read_left_file(copy / path) if path.lower().endswith(".log") else b""


def _failure(code: int, log: str, ran: Ran, facts: Facts, network: bool) -> Failure:
    # Stata echoes each command after a full stop, and goes on with a long line after a > sign.
    command, _, said = re.sub(r"\r?\n> ", "", f"\n{log}").rpartition("\n. ")[2].partition("\n")
    message = " ".join(said.split())[-400:]
    failure = Failure(probe="", mode="code_error", error=f"r({code})", message=message)
    # The do-file that was opened last is the innermost.
    for path in reversed([path for path in ran.files_read if path.lower().endswith((".do", ".ado"))]):
        with suppress(UnreadableError):
            lines = [line.strip() for line in decode(facts.listing.read(path, _MAX_DO_FILE)).splitlines()]
            if command.strip() in filter(None, lines):
                failure = replace(failure, path=path, line=lines.index(command.strip()) + 1)
                break
    if code in _NO_NETWORK and not network:
        return excused(failure, InconclusiveError("no network", "It needs the network.", NETWORK_HINT))
    if code in _TOO_SMALL:
        return excused(failure, InconclusiveError("memory limit", "It needs a larger Stata or more memory."))
    if code in _NO_FILE + _NO_NETWORK:
        named = re.search(r"file (.+?) (?:not found|could not|not Stata)", message)
        return replace(failure, mode="missing_data", subject=named[1] if named else "")
    if code == _NO_COMMAND:
        named = re.search(r"command (\w+) is unrecognized|unrecognized command: +(\w+)", message)
        return replace(failure, mode="missing_module", subject=(named[1] or named[2]) if named else "")
    return failure
