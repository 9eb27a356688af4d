"""Runs in the sandbox, under any Python from 2.7: tries each import that its task lists."""

import json
import os
import signal
import sys

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

SECONDS_FOR_A_LOCAL_MODULE = 30
EXCHANGE = os.environ["REPROLENS_EXCHANGE"]


def attempt(index, wanted):
    # type: (int, dict[str, Any]) -> None
    error = ["", ""]
    try:
        exec(wanted["statement"], {})
    except BaseException as caught:
        # A local module may be a script that fails for reasons that have nothing to do with imports.
        if not wanted["path"] or isinstance(caught, (ImportError, SyntaxError)):
            error = [type(caught).__name__, str(caught)[:500]]
    with open(os.path.join(EXCHANGE, "imports.jsonl"), "a") as file:
        file.write(json.dumps([index, error[0], error[1]]) + "\n")


def main():
    # type: () -> None
    del sys.path[0]
    with open(os.path.join(EXCHANGE, "imports.json")) as file:
        listed = json.load(file)
    for index, wanted in listed:
        if not wanted["path"]:
            attempt(index, wanted)
        elif os.fork():
            os.wait()
        else:
            signal.alarm(SECONDS_FOR_A_LOCAL_MODULE)
            os.chdir(wanted["path"][0])
            sys.path[:0] = wanted["path"]
            attempt(index, wanted)
            os._exit(0)
    os._exit(0)


if __name__ == "__main__":
    main()
