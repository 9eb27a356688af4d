"""Runs in the sandbox, under any Python from 2.7: calls one hook of a source tree's build back end."""

import importlib
import json
import os
import site
import sys

MYPY = False
if MYPY:
    from typing import Any  # noqa: F401

EXCHANGE = os.environ["REPROLENS_EXCHANGE"]


def main():
    # type: () -> None
    hook, name = sys.argv[1:3]
    del sys.path[0]
    site.addsitedir(os.environ["PYTHONPATH"])
    sys.path[:0] = [os.path.abspath(folder) for folder in sys.argv[3:]]
    module, _, attributes = name.partition(":")
    backend = importlib.import_module(module)  # type: Any
    for attribute in filter(None, attributes.split(".")):
        backend = getattr(backend, attribute)
    if hook == "wheel":
        backend.build_wheel(EXCHANGE)
    elif hasattr(backend, "get_requires_for_build_wheel"):
        requires = list(backend.get_requires_for_build_wheel())
        with open(os.path.join(EXCHANGE, "requires.json"), "w") as file:
            json.dump(requires, file)


if __name__ == "__main__":
    main()
