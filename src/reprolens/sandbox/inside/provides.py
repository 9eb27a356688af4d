"""Runs in the sandbox, under any Python from 2.7: fails unless each dotted name can be had."""

import importlib
import sys
import types


def take(dotted):
    # type: (str) -> None
    """As far as it leads through modules. What a value holds is known only once the code has run."""
    parts = dotted.split(".")
    found = importlib.import_module(parts[0])
    for depth, part in enumerate(parts[1:], 2):
        if not isinstance(found, types.ModuleType):
            return
        found = (
            getattr(found, part) if hasattr(found, part) else importlib.import_module(".".join(parts[:depth]))
        )


if __name__ == "__main__":
    del sys.path[0]
    names = sys.argv[1:]
    del sys.argv[1:]
    for name in names:
        take(name)
    if hasattr(sys.modules[names[0].partition(".")[0]], "no_module_has_this_name"):
        sys.exit("it answers to any name")
