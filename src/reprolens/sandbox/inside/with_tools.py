# ruff: noqa: UP031, UP036
"""Runs in the sandbox, under any Python from 2.7: starts a kernel or pytest from /tools.

The tools' own dependencies stay out of reach of all other code, or they would hide undeclared imports.
"""

import importlib
import os
import pkgutil
import runpy
import sys

MYPY = False
if MYPY:
    from collections.abc import Callable  # noqa: F401
    from typing import Any  # noqa: F401

TOOLS = "/tools/lib/python%d.%d/site-packages" % sys.version_info[:2]
LIBRARY = os.path.dirname(os.__file__)


def hide(names, tools):
    # type: (set[str], set[str]) -> None
    def is_hidden(name):
        # type: (str) -> bool
        if name.partition(".")[0] not in names:
            return False
        frame = sys._getframe(2)
        file = frame.f_code.co_filename
        if file.startswith((LIBRARY, "<frozen")) and "site-packages" not in file:
            return False
        # By name, since the environment's own copy of a tool comes first on the path.
        is_tool = str(frame.f_globals.get("__name__")).partition(".")[0] in tools
        return not is_tool and not file.startswith(("/tools/", "/probes/"))

    def guarded(function, absent):
        # type: (Callable[..., Any], Callable[[str], None]) -> Callable[..., Any]
        def call(name, *arguments, **options):
            # type: (str, *Any, **Any) -> Any
            level = arguments[3] if len(arguments) > 3 else options.get("level", 0)
            if level <= 0 and is_hidden(name):
                return absent(name.partition(".")[0])
            return function(name, *arguments, **options)

        return call

    builtins = importlib.import_module("builtins" if sys.version_info[0] > 2 else "__builtin__")  # type: Any

    def refuse(name):
        # type: (str) -> None
        raise getattr(builtins, "ModuleNotFoundError", ImportError)("No module named %r" % name)

    if sys.version_info[0] > 2:
        util = importlib.import_module("importlib.util")  # type: Any
        util.find_spec = guarded(util.find_spec, lambda name: None)
    builtins.__import__ = guarded(builtins.__import__, refuse)
    importlib.import_module = guarded(importlib.import_module, refuse)


def main():
    # type: () -> None
    module, shown = sys.argv[1], sys.argv[2].split(",")
    del sys.argv[1:3]
    if module == "pytest":
        importlib.import_module("pytest_report")
    del sys.path[0]
    if os.path.isdir(TOOLS):
        present = {found[1] for found in pkgutil.iter_modules([os.getcwd()] + sys.path)}  # noqa: RUF005
        tools = {found[1] for found in pkgutil.iter_modules([TOOLS])}
        sys.path.append(TOOLS)
        if module != "pytest" and os.path.isdir("/tools-first"):
            sys.path.sort(key=lambda folder: "site-packages" in folder and folder != TOOLS)
        if shown != ["*"]:
            hide(tools - present - set(shown), tools)
    if module == "pytest":
        sys.path.insert(0, os.getcwd())  # as `python -m pytest` does
    runpy.run_module(module, run_name="__main__", alter_sys=True)


if __name__ == "__main__":
    __name__ = "with_tools"  # warnings that pass through the guards are not __main__'s, to be shown
    main()
