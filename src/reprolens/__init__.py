"""Find out whether research can be reproduced."""

from importlib import import_module
from typing import TYPE_CHECKING

from reprolens.errors import ReprolensError as ReprolensError
from reprolens.version import __version__ as __version__

if TYPE_CHECKING:
    from reprolens.jobs.check import check as check
    from reprolens.jobs.diff import diff as diff
    from reprolens.jobs.diff import load_report as load_report
    from reprolens.jobs.gates import Gates as Gates
    from reprolens.reports.reference import explain as explain
    from reprolens.reports.render import render as render
    from reprolens.results.report import Report as Report
    from reprolens.scoring.rubric import load_rubric as load_rubric

# Loaded on first use, so that `check` never pays for the stacks of other commands.
_HOMES = {
    "Gates": "jobs.gates",
    "Report": "results.report",
    "check": "jobs.check",
    "diff": "jobs.diff",
    "explain": "reports.reference",
    "load_report": "jobs.diff",
    "load_rubric": "scoring.rubric",
    "render": "reports.render",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'reprolens' has no attribute {name!r}")
    return getattr(import_module(f"reprolens.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "ReprolensError", "__version__"])
