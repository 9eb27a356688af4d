"""An environment that is ready, and how to run something in it."""

import os
import re
from datetime import date
from pathlib import Path
from typing import Literal

from msgspec import Struct, field

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.conda.installer import CondaRequest
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter
from reprolens.knowledge.package_tables import canonical, listed_under, providers, pypi_name
from reprolens.sandbox.job import SYSTEM_PATH, Job, Mount
from reprolens.sandbox.session import Session
from reprolens.sources.listing import Listing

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

    def may_provide(self, module: str, language: str) -> bool:
        if self.modules != "named":
            return self.modules == "any" or language != "python"
        top = module.partition(".")[0]
        bare = re.sub(r"^(?:r|bioconductor)-", "", self.named.lower())
        return bare == module.lower() or pypi_name(self.named) in (canonical(top), *providers(top))


class Built(Struct, kw_only=True):
    folder: Path
    interpreter: Interpreter | None = None
    """A clean Python of the environment's series."""
    conda: CondaRequest | None = None
    """What conda was asked for, where `folder` is a conda environment."""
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
    mounts: list[Mount] = field(default_factory=list)
    """What lies outside `folder`: R, Julia, their libraries, and other programs."""
    path: list[str] = field(default_factory=list)
    """Folders of programs that come before the system's."""
    programs: list[str] = field(default_factory=list)
    """Those that come after."""
    variables: dict[str, str] = field(default_factory=dict)

    def add_prefix(self, mount: Mount) -> None:
        self.mounts.append(mount)
        self.path.append(f"{mount.target}/bin")

    def leave_out(self, session: Session, item: LeftOut) -> None:
        self.left_out.append(item)
        session.notes.append(f"{item.what} was not used. {item.hint}")

    def job(
        self,
        session: Session,
        command: tuple[str, ...],
        mounts: tuple[Mount, ...],
        folder: str,
        variables: dict[str, str] | None = None,
    ) -> Job:
        path = ":".join([f"{ENV}/bin", *self.path, SYSTEM_PATH, *self.programs])
        own = {"PATH": path, "PYTHONUNBUFFERED": "1", "MPLBACKEND": "agg"}
        own["MPLCONFIGDIR"] = f"{ENV}/.matplotlib"  # so that fonts are listed once, not in every run
        # On a large machine, one thread for each core in each process would pass the process limit.
        own |= dict.fromkeys(_THREADS, str(min(os.cpu_count() or 1, 8)))
        if not session.options.network:
            own |= {"PIP_RETRIES": "0", "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
        own |= self.variables
        if self.is_image:
            own["PATH"] = ""
        elif self.conda:
            own["CONDA_PREFIX"] = ENV
            # Activation may set these too, to folders that a run cannot use.
            settings = [f"{name}={value}" for name, value in self.variables.items()]
            command = ("bash", "-c", _ACTIVATE, "bash", "env", *settings, *command)
        else:
            own["VIRTUAL_ENV"] = ENV
        python = self.interpreter.mounts(session) if self.interpreter else ()
        every = (*python, Mount(self.folder, ENV, writable=True), session.probes(), *self.mounts, *mounts)
        return Job(
            command=command,
            mounts=tuple(dict.fromkeys(every)),
            variables=own | (variables or {}),
            folder=folder,
            network=session.options.network,
        )


class Build(Struct, frozen=True, kw_only=True):
    """What each ecosystem's `install` is given. It adds its part to `built`."""

    session: Session
    listing: Listing
    recipe: Recipe
    built: Built
    series: str
    """The Python to use, unless conda's packages choose another."""
    needs: frozenset[str]
    day: date | None
    """The artifact's own date."""

    @property
    def programs(self) -> set[str]:
        """A step's language may be its tool, as 'make' is."""
        called = {need.removeprefix("program:") for need in self.needs} | self.recipe.programs
        return called | {"octave"} if "matlab" in self.needs else called

    @property
    def wants_python(self) -> bool:
        recipe = self.recipe
        return (
            "python" in self.needs
            or recipe.project is not None
            or any(item.ecosystem == "pypi" for item in (*recipe.requirements, *recipe.later))
            or any(listed_under("programs-pypi", name) for name in self.programs)
        )
