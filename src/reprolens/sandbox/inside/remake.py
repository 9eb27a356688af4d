"""Runs in the sandbox, under Python 3.7 or later, before `make`: makes its shipped targets out of date.

The arguments are make's own command. Unlike `make -B`, this leaves alone a target without prerequisites,
which is mostly a download, and whatever an earlier step of this run has made.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from contextlib import suppress

BUILD_SETTINGS = re.compile(r"(?i)makefile|configure|^config\.|\.(mk|d|m4|in|am|cmake)$")


def main() -> None:
    began = float(os.environ["REPROLENS_BEGAN"])
    words = [sys.argv[1], "--dry-run", "--print-data-base", "--keep-going", *sys.argv[2:]]
    listed = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, check=False).stdout
    folder = ""
    for entry in os.fsdecode(listed).split("\n\n"):
        moved = re.search(r"^CURDIR := (.*)", entry, re.M)
        folder = moved[1] if moved else folder
        rule = re.search(r"^([^#\t\n%][^:=\n]*)::? +[^\s|]", entry, re.M)
        if rule and "#  recipe to execute" in entry and not BUILD_SETTINGS.search(os.path.basename(rule[1])):
            path = os.path.join(folder, rule[1])
            with suppress(OSError):
                status = os.stat(path)
                if os.path.isfile(path) and not began < status.st_mtime <= time.time():
                    os.utime(path, (status.st_atime, 1))


if __name__ == "__main__":
    main()
