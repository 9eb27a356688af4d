"""Stops an image build. The janitor runs this as a program, with the process id of the build."""

import os
import signal
import sys
import time
from contextlib import suppress

from reprolens.sandbox.usage import Descendants, has_ended


def end_build(pid: int) -> None:
    """A build whose step is killed removes its half-built container; one that is itself killed does not."""
    deadline = time.monotonic() + (10 if sys.platform == "linux" else 0)
    while time.monotonic() < deadline:
        if has_ended(pid):
            return
        for below in Descendants(pid).pids():
            with suppress(OSError):
                if os.readlink(f"/proc/{below}/ns/pid") != os.readlink("/proc/self/ns/pid"):
                    os.kill(int(below), signal.SIGKILL)
        time.sleep(0.1)
    with suppress(OSError):
        os.killpg(pid, signal.SIGTERM)


if __name__ == "__main__":
    end_build(int(sys.argv[1]))
