"""Runs in the sandbox, under Python 3.6 or later: calls one hook of a source tree's build back end."""

import importlib
import json
import os
import site
import sys
from typing import Any

EXCHANGE = os.environ["REPROLENS_EXCHANGE"]


def main() -> None:
    hook, name = sys.argv[1:3]
    del sys.path[0]
    tools = os.environ["PYTHONPATH"]
    site.addsitedir(tools)
    # Since it dropped `extern`, setuptools prefers installed packages, however old, to its own copies.
    if not os.path.isdir(f"{tools}/setuptools/extern"):
        sys.path.insert(sys.path.index(tools) + 1, f"{tools}/setuptools/_vendor")
    sys.path[:0] = [os.path.abspath(folder) for folder in sys.argv[3:]]
    module, _, attributes = name.partition(":")
    backend: Any = importlib.import_module(module)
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
