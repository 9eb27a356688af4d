"""Asks the package indexes which versions a plan gives."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from msgspec.structs import replace

from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.conda.specs import conda_requirement
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import pypi_name
from reprolens.model.location import Location
from reprolens.repair.dependencies.interpreter import too_old_to_install
from reprolens.repair.dependencies.proposal import Plan, Want, being_built, named_in
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.options import Progress, RunOptions
from reprolens.sources.listing import Listing
from reprolens.sources.names import shown

if TYPE_CHECKING:
    from reprolens.sandbox.session import Session

Pins = dict[str, str]


class Resolver:
    """Raises InstallError where a plan cannot be met, and InconclusiveError where that cannot be told."""

    def __init__(self, options: RunOptions, listing: Listing, progress: Progress, *, sandboxed: bool) -> None:
        self._options, self._listing, self._progress, self._sandboxed = options, listing, progress, sandboxed
        self._end = time.monotonic() + options.limits.total_seconds
        self._answers: dict[object, Pins | InstallError | InconclusiveError] = {}

    def seconds_left(self) -> float:
        return self._end - time.monotonic()

    def options(self, day: date | None) -> RunOptions:
        """The user's, with what is left of their time."""
        limits = replace(self._options.limits, total_seconds=max(self.seconds_left(), 0))
        return replace(self._options, limits=limits, as_of=day, logs=None)

    def resolve(self, plan: Plan, recipe: Recipe) -> Pins:
        """All that pip would install, and of conda's packages those that the plan names."""
        lines = tuple(map(plan.line, plan.active))
        # Python 2's pip knows no dates.
        key = (lines, plan.python, plan.python != "2.7" and plan.day, plan.moves_to_conda)
        if lines and key not in self._answers:
            self._progress(f"Choosing versions for Python {plan.python} as of {plan.day or 'today'}")
            try:
                self._answers[key] = self._ask(plan, recipe)
            except (InstallError, InconclusiveError) as error:
                self._answers[key] = error
        if not isinstance(answer := self._answers.get(key, {}), dict):
            raise answer
        return answer

    def _ask(self, plan: Plan, recipe: Recipe) -> Pins:
        has_conda = any(want.ecosystem == "conda" for want in plan.active)
        if not self._sandboxed:
            return {} if has_conda or plan.python == "2.7" else self._without_building(plan)
        from reprolens.sandbox.session import open_session

        options = replace(self.options(None if plan.python == "2.7" else plan.day), python=plan.python)
        with open_session(options, self._progress) as session:
            return _with_conda(session, plan, recipe) if has_conda else _for_pip(session, plan, ())

    def _without_building(self, plan: Plan) -> Pins:
        """What needs a source package cannot be looked at here, and stays as it is."""
        wants = plan.active
        while wants:
            try:
                return self._from_wheels(plan, tuple(map(plan.line, wants)))
            except InstallError as error:
                if "wheel" not in error.message:
                    raise
                if not (named := named_in(error.message, wants)):
                    raise InconclusiveError("source package", error.message) from error
                wants.remove(named[0])
        return {}

    def _from_wheels(self, plan: Plan, lines: tuple[str, ...]) -> Pins:
        """With no sandbox nothing may be built: uv reads wheels' metadata, and runs no package's code."""
        try:
            from uv import find_uv_bin
        except ModuleNotFoundError:
            raise InconclusiveError("no resolver", "Choosing versions needs the 'run' extra.") from None
        from reprolens.ecosystems.pypi.building.index_settings import index_settings
        from reprolens.ecosystems.pypi.building.installer import uv_error
        from reprolens.sandbox.job import Exit

        variables, _, options = index_settings()
        variables |= {
            name: os.environ[name] for name in ("HOME", "XDG_CACHE_HOME", "SYSTEMROOT") if name in os.environ
        }
        words = ["pip", "compile", "-", "--no-header", "--no-annotate", "--only-binary=:all:", "--no-sources"]
        words += [
            "--python",
            sys.executable,
            "--python-version",
            plan.python,
            "--no-python-downloads",
            *options,
        ]
        words += ["--exclude-newer", plan.day.isoformat()] if plan.day else []
        # In an empty folder, so that no setting of the artifact's is read.
        with tempfile.TemporaryDirectory() as folder:
            try:
                done = subprocess.run(
                    [find_uv_bin(), *words, *([] if "UV_CONFIG_FILE" in variables else ["--no-config"])],
                    input="\n".join(map(index_line, lines)),
                    cwd=folder,
                    env=variables | {"UV_NO_WRAP": "1", "NO_COLOR": "1"},
                    capture_output=True,
                    text=True,
                    timeout=max(min(self.seconds_left(), self._options.limits.install_seconds), 0),
                )
            except subprocess.TimeoutExpired:
                raise InconclusiveError("time limit", "The package index took too long.") from None
        if done.returncode:
            raise uv_error(Exit(done.returncode, "", shown(done.stderr), 0.0, None))
        return dict(re.findall(r"^([\w.-]+)==([^\s;]+)", done.stdout, re.M))


def _for_pip(session: Session, plan: Plan, present: Collection[str]) -> Pins:
    """The `present` packages come from elsewhere."""
    from reprolens.ecosystems.building.built import Built
    from reprolens.ecosystems.pypi.building.installer import Installer
    from reprolens.ecosystems.pypi.building.interpreters import find_interpreter
    from reprolens.ecosystems.pypi.building.python2 import install_for_python2
    from reprolens.ecosystems.pypi.building.wheels import WheelBuilder

    lines = [index_line(plan.line(want)) for want in plan.active if want.ecosystem == "pypi"]
    if not lines:
        return {}
    interpreter = find_interpreter(session, plan.python)
    if plan.python == "2.7":
        install_for_python2(session, built := Built(folder=session.folder("env")), interpreter, lines)
        return {name: version for name, version in built.packages.items() if name not in present}
    installer = Installer(session, interpreter, plan.day, WheelBuilder(session, interpreter).from_cache)
    pins = installer.resolve(lines, without=sorted(present))
    # To keep one package at its newest, uv may take another from before this Python. What comes first wins.
    if floors := too_old_to_install(plan, pins):
        with suppress(InstallError):
            return installer.resolve([*floors, *lines], without=sorted(present))
    return pins


def _with_conda(session: Session, plan: Plan, declared: Recipe) -> Pins:
    from reprolens.ecosystems.conda.building import solve_conda

    wants = [want for want in plan.active if want.ecosystem == "conda"]
    items = [item for want in wants if (item := _conda_item(plan, want))]
    found = solve_conda(session, Recipe(requirements=items, channels=declared.channels), plan.python)
    pins = {want.name: found[want.name] for want in wants if want.name in found}
    present = {pypi_name(name) for name in found if name[0].isalnum()}
    present -= {want.name for want in plan.active if want not in wants}
    try:
        return _for_pip(session, plan, present) | pins
    except (InstallError, InconclusiveError) as error:
        if not being_built(error.message):
            raise
        return pins  # It may build once conda's packages are there, which the run will show.


def _conda_item(plan: Plan, want: Want) -> Requirement | None:
    item, versions = want.declared, plan.versions_of(want)
    if item and item.ecosystem == "conda" and not want.trouble and versions == want.versions:
        return item
    return conda_requirement(want.name + versions, Location(""))
