"""Find out whether research can be reproduced."""

from importlib import import_module
from typing import TYPE_CHECKING

from reprolens.errors import ReprolensError as ReprolensError
from reprolens.version import __version__ as __version__

if TYPE_CHECKING:
    from reprolens.jobs.check import check as check

# Loaded on first use, so that `check` never pays for the stacks of other commands.
_HOMES = {
    "check": "reprolens.jobs.check",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'reprolens' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return sorted([*_HOMES, "ReprolensError", "__version__"])
