"""Calls git in such a way that nothing a repository configures is run.

Only plumbing that reads objects is pointed at a foreign repository. It has no hooks or filters; its one way
to start a program is to fetch a missing object, and no protocol is allowed for that.
"""

import os
import re
import subprocess
from datetime import UTC, datetime
from pathlib import Path
from threading import Timer
from typing import IO

from msgspec import Struct

from reprolens.errors import ReprolensError
from reprolens.sources.origin import UnavailableError

_SETTINGS = (
    f"core.hooksPath={os.devnull}", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false",
    "http.followRedirects=false", "http.lowSpeedLimit=1", "http.lowSpeedTime=120", "fetch.unpackLimit=1",
)  # fmt: skip
# Inside a git hook, others point at the repository that runs the hook.
_KEPT_VARIABLES = ("GIT_SSH", "GIT_SSL", "GIT_ASKPASS", "GIT_CONFIG", "GIT_EXEC_PATH", "GIT_PROXY")
_MAX_COMMIT_BYTES = 2**16
_LOOKUP_SECONDS = 20

Stream = IO[bytes] | int


class Commit(Struct, frozen=True):
    id: str
    date: str | None


def start_git(
    repository: Path,
    *arguments: str,
    protocols: str = "",
    stdin: Stream = subprocess.DEVNULL,
    stderr: Stream = subprocess.DEVNULL,
) -> subprocess.Popen[bytes]:
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith(_KEPT_VARIABLES)
    } | {
        "GIT_ALLOW_PROTOCOL": protocols,
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_NO_REPLACE_OBJECTS": "1",
        "GIT_TERMINAL_PROMPT": "0",
        "GCM_INTERACTIVE": "never",  # Git Credential Manager would open a window for each absent repository.
        "LC_ALL": "C",
    }
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    command = ["git", f"--git-dir={repository}", *settings, *arguments]
    try:
        return subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, stderr=stderr, env=environment)
    except FileNotFoundError as error:
        raise UnavailableError("Reading a git repository needs the git program. Install it.") from error


def checked_ref(ref: str) -> str:
    if not re.fullmatch(r"[^-+\s:*\0][^\s:*\0]*", ref):
        raise ReprolensError(f"{ref!r} is not the name of a branch, tag or commit.")
    return ref


def find_commit(repository: Path, ref: str) -> Commit | None:
    """The commit that `ref` names, if there is one."""
    with start_git(repository, "cat-file", "--batch", stdin=subprocess.PIPE) as git:
        assert git.stdin and git.stdout
        # A pipe in the place of one of the repository's files would keep git waiting for ever.
        (timer := Timer(_LOOKUP_SECONDS, git.kill)).start()
        try:
            os.write(git.stdin.fileno(), os.fsencode(f"{ref}^{{commit}}\n"))
            git.stdin.close()
            answer = git.stdout.read(_MAX_COMMIT_BYTES)
        except BrokenPipeError:
            return None
        finally:
            timer.cancel()
            git.kill()
    if not (header := re.match(rb"([0-9a-f]{40,64}) commit ", answer)):
        return None
    committed = re.search(rb"\ncommitter .*> (\d+) [-+]\d+\n", answer)
    return Commit(header[1].decode(), day_of(int(committed[1])) if committed else None)


def day_of(timestamp: float) -> str | None:
    """YYYY-MM-DD in UTC. Tools that blank their dates write 1970 or 1980, which is no date."""
    try:
        moment = datetime.fromtimestamp(timestamp, UTC)
    except OverflowError, OSError, ValueError:
        return None
    return moment.date().isoformat() if moment.year > 1980 else None
