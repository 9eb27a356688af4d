"""The way into the evaluator. Importing it registers what each node and each shared role does."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from reprolens.facts.code import Script
from reprolens.flow import random_roles, roles, text_roles  # noqa: F401
from reprolens.flow.calls import survey_functions
from reprolens.flow.code import Code, Codebase
from reprolens.flow.run import Run
from reprolens.flow.scripts import run_code

_STACK = 6_000


@contextmanager
def deep_stack() -> Iterator[None]:
    """Calls and imports are followed by recursion, which in Python code uses no machine stack."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(max(usual, _STACK))
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)


def read_script(codebase: Codebase, code: Code) -> Script:
    """The facts of one file, from a run of it with unknown arguments."""
    run = Run(codebase, code, code.usual_steps)
    try:
        run_code(run, code)
        run.jump = None
        survey_functions(run)
        return run.script()
    finally:
        run.undo()  # The modules that it imported are shared with the runs of other files.
