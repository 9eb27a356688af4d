"""An environment that is ready, and how to run something in it."""

import os
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter
from reprolens.sandbox.job import SYSTEM_PATH, Job, Mount
from reprolens.sandbox.session import Session

_ACTIVATE = 'for f in /env/etc/conda/activate.d/*.sh; do [ -f "$f" ] && . "$f" >&2; done; exec "$@"'
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class LeftOut(Struct, frozen=True):
    """Something declared that we did not do, so that what it may provide can be missing by our fault."""

    what: str
    hint: str
    modules: Literal["any", "r", "named"] = "any"
    named: str = ""
    """The package that it installs."""
    data: bool = False


class Built(Struct, kw_only=True):
    folder: Path
    interpreter: Interpreter | None = None
    """A clean Python of the environment's series."""
    is_conda: bool = False
    is_image: bool = False
    packages: dict[str, str] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    """Of its interpreters."""
    doubt: str = ""
    """Why it is only near to what was declared, if so."""
    stand_in: bool = False
    """We could not get the declared versions, so what happens in it settles nothing."""
    left_out: list[LeftOut] = field(default_factory=list)
    own_modules: frozenset[str] = frozenset()
    """Top-level names in site-packages that are the artifact's own."""
    shared_modules: frozenset[str] = frozenset()
    compiled: set[str] = field(default_factory=set)
    tree: Path | None = None
    """The artifact as its own build steps left it."""

    def job(
        self,
        session: Session,
        command: tuple[str, ...],
        mounts: tuple[Mount, ...],
        folder: str,
        variables: dict[str, str] | None = None,
    ) -> Job:
        own = {"PATH": f"{ENV}/bin:{SYSTEM_PATH}", "PYTHONUNBUFFERED": "1", "MPLBACKEND": "agg"}
        own["MPLCONFIGDIR"] = f"{ENV}/.matplotlib"  # so that fonts are listed once, not in every run
        # On a large machine, one thread for each core in each process would pass the process limit.
        own |= dict.fromkeys(_THREADS, str(min(os.cpu_count() or 1, 8)))
        if not session.options.network:
            own |= {"PIP_RETRIES": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        if self.is_image:
            own["PATH"] = ""
        elif self.is_conda:
            own["CONDA_PREFIX"] = ENV
            command = ("bash", "-c", _ACTIVATE, "bash", *command)
        else:
            own["VIRTUAL_ENV"] = ENV
        python = self.interpreter.mounts(session) if self.interpreter else ()
        every = (*python, Mount(self.folder, ENV, writable=True), session.probes(), *mounts)
        return Job(
            command=command,
            mounts=tuple(dict.fromkeys(every)),
            variables=own | (variables or {}),
            folder=folder,
            network=session.options.network,
        )
