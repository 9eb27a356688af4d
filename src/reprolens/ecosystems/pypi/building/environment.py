"""Installs a recipe's PyPI requirements and the artifact's own packages."""

import os
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from reprolens.ecosystems.building import bytecode
from reprolens.ecosystems.building.built import Build, Built, LeftOut
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_line, index_lines, name_in, without_hashes
from reprolens.ecosystems.building.versions import series_of
from reprolens.ecosystems.pypi.building.installer import installed, uv_mount
from reprolens.ecosystems.pypi.building.interpreters import (
    ENV,
    Interpreter,
    find_interpreter,
    make_virtual,
    seed,
)
from reprolens.ecosystems.pypi.building.uv_request import Settings
from reprolens.ecosystems.pypi.building.wheels import WheelBuilder, wheel_requirements
from reprolens.ecosystems.pypi.specs import holds
from reprolens.facts.environment import STATED, Requirement
from reprolens.knowledge.package_tables import listed_under, names
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError, InstallError
from reprolens.sandbox.job import ARTIFACT, Job, Mount
from reprolens.sandbox.scratch import remove
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import copy_artifact
from reprolens.sources.names import shown
from reprolens.text import plural

_ADDRESS = r"(git\+)?(https?|ssh|git)://|git\+|(hg|svn|bzr)\+"
# What these programs need and do not ask for.
_BESIDE_PROGRAMS = {
    "nbconvert": ["ipykernel"],
    "papermill": ["ipykernel"],
    "snakemake": ['pulp<2.8; python_version < "3.11"'],
}


def install(build: Build) -> None:
    built = build.built
    if not build.wants_python:
        return
    series = series_of(built.versions["python"]) if "python" in built.versions else build.series
    built.interpreter = find_interpreter(build.session, series)
    if not built.conda:
        make_virtual(built.interpreter, built.folder)
        built.versions["python"] = built.interpreter.version
        # Python 2 has no virtual environments, but its user's site lies at the same path.
        built.variables |= {"PYTHONUSERBASE": ENV} if series == "2.7" else {}
    _Installation(build, built.interpreter).install()


class _Installation:
    def __init__(self, build: Build, interpreter: Interpreter) -> None:
        session, recipe = build.session, build.recipe
        self._build, self._session, self._recipe, self._built = build, session, recipe, build.built
        self._interpreter = interpreter
        self._day = min(filter(None, (session.options.as_of, recipe.as_of)), default=None)
        extras = {name: without_hashes(index_lines(items)) for name, items in recipe.build_extras.items()}
        self._builder = WheelBuilder(session, interpreter, self._day, built=build.built, extras=extras)
        self._installer = self._builder.installer(
            self._day, settings_of(recipe, network=session.options.network)
        )
        self._addresses: list[str] = []

    def install(self) -> None:
        recipe, built, session = self._recipe, self._built, self._session
        declared = recipe.of("pypi")
        located = [item for item in declared if item.url and holds(item.marker, built.versions["python"])]
        self._add_addresses([_address(item) for item in located if item.local is None])
        if recipe.indexes and not session.options.network:
            session.notes.append(f"The artifact's own package index was not used. {NETWORK_HINT}")
        if self._day and self._interpreter.series == "2.7":
            session.notes.append("Under Python 2.7, a date does not hold for PyPI packages.")
        given = session.options.requirements
        self._install([index_line(text) for text in given] if given else index_lines(declared))
        self._install_later()
        for item in located:
            if item.local is not None:
                self._install_local(item.local, item.extras, editable=item.editable)
        if recipe.project is not None:
            self._install_local(recipe.project, (), editable=recipe.manager is not None)
        self._install_programs()
        packages = installed(built.folder, self._interpreter.site)
        if not built.conda:
            seed(self._interpreter, built.folder, set(packages))
        bytecode.restore(session, built)
        self._install_from_addresses()
        built.packages |= installed(built.folder, self._interpreter.site) if self._addresses else packages

    def _install(self, lines: Sequence[str]) -> None:
        """What is there stays if it satisfies a line, as under pip."""
        if not lines:
            return
        self._session.progress(f"Installing {plural(len(lines), 'requirement')}")
        try:
            self._installer.install(self._built.folder, lines)
        except InstallError as error:
            if not self._recipe.indexes or self._session.options.network or error.error != "ResolutionError":
                raise
            message = f"The artifact's own package index was not used. {error.message}"
            raise InconclusiveError("no network", message, NETWORK_HINT) from error

    def _install_later(self) -> None:
        """An install line that fails stops neither a notebook nor a reader, so it does not stop us."""
        session, built = self._session, self._built
        # Where lines disagree, the last one stands, as it would if each were typed.
        wishes = {item.name or item.text: item for item in self._recipe.later if item.ecosystem == "pypi"}
        for item in wishes.values():
            if item.url and session.options.network and re.match(_ADDRESS, item.url):
                self._addresses.append(_address(item))
            elif item.url:
                built.leave_out(session, LeftOut(f"The install line at {item.at}", NETWORK_HINT))
        listed = [item for item in wishes.values() if not item.url]
        if len(listed) > 1 and not self._fault_in(listed):
            return
        for item in listed:
            fault = self._fault_in([item])
            if isinstance(fault, InconclusiveError) or (fault and item.group == STATED):
                built.leave_out(session, LeftOut(f"{item.text} ({item.at})", str(fault), "named", item.name))
            elif fault:
                session.notes.append(f"{item.at}: {item.text} does not install. {fault.message}")
            built.doubt = "an install line failed" if fault else built.doubt

    def _fault_in(self, items: Sequence[Requirement]) -> InstallError | InconclusiveError | None:
        try:
            self._install(without_hashes(index_lines(items)))
        except InstallError as error:
            return error
        except InconclusiveError as error:
            if error.error not in ("no network", "missing program", "installer failed"):
                raise
            return error
        return None

    def _install_programs(self) -> None:
        """Such as Snakemake, which runs the artifact's Python code. No declared version changes for them."""
        session, built = self._session, self._built
        present = installed(built.folder, self._interpreter.site)
        for program in sorted(self._build.programs):
            if (name := listed_under("programs-pypi", program)) and name not in present:
                held = [f"{other}=={version}" for other, version in present.items() if "+" not in version]
                try:
                    installer = self._builder.installer(self._day, Settings(constraints=held))
                    installer.install(built.folder, [name, *_BESIDE_PROGRAMS.get(name, ())])
                except (InstallError, InconclusiveError) as error:
                    built.leave_out(session, LeftOut(f"The program {program}", str(error), "named", program))

    def _install_local(self, path: str, extras: Sequence[str], *, editable: bool) -> None:
        session, built, listing = self._session, self._built, self._build.listing
        copy = copy_artifact(session, listing)
        if path.endswith(".whl") and path in listing.files:
            wheel = copy / path
        elif path in listing.files:
            tree = session.folder("source")
            wheel = self._builder.from_artifact(tree, _unpack(session, built, copy / path, tree))
        elif not path or path in listing.folders:
            wheel = self._builder.from_artifact(copy, path)
        else:
            raise InstallError("FileNotFoundError", f"The requirement {path} is not in the artifact.", path)
        lines, addresses = wheel_requirements(wheel, extras, built.versions["python"])
        self._add_addresses(addresses)
        located = {item.name for item in self._recipe.requirements if item.url}
        self._install([line for line in lines if name_in(line) not in located])
        site = built.folder / self._interpreter.site
        before = set(os.listdir(site))
        self._installer.add_wheel(built.folder, wheel)
        built.own_modules |= set(os.listdir(site)) - before
        if editable and wheel.name.endswith("-any.whl"):
            source = next(p for p in (posixpath.join(path, "src"), path) if p in {*listing.folders, path})
            line = f"import sys; sys.path.insert(0, {posixpath.join(ARTIFACT, source)!a})\n"
            (site / f"{wheel.stem}.pth").write_text(line)
        remove(copy)

    def _add_addresses(self, lines: Sequence[str]) -> None:
        if lines and not self._session.options.network:
            message = f"{shown(lines[0])} comes from an address of the artifact's choosing."
            raise InconclusiveError("no network", message, NETWORK_HINT)
        self._addresses += lines

    def _install_from_addresses(self) -> None:
        """This runs the packages' code, so it gets neither the cache nor the user's settings."""
        if not self._addresses:
            return
        session = self._session
        words = ["/uv", "pip", "install", f"--python={ENV}/bin/python"]
        words += [f"--exclude-newer={self._day}"] if self._day else []
        command = (*words, "--", *self._addresses)
        job = self._built.job(session, command, (uv_mount(session),), "/tmp", {"UV_SYSTEM_CERTS": "1"})
        if not (result := session.install(job)).ok:
            raise build_error(result, self._addresses[0], network=True)


def settings_of(recipe: Recipe, *, network: bool) -> Settings:
    return Settings(
        constraints=without_hashes(index_lines(recipe.constraints)),
        overrides=without_hashes(index_lines(recipe.overrides)),
        indexes=recipe.indexes if network else (),
        # A version that is only mentioned is not worth an hour of compiling.
        never_built=[
            item.name
            for item in recipe.later
            if item.group == STATED and item.name in names("system", "slow-to-build")
        ],
        sources={item.name: item.channel for item in recipe.of("pypi") if item.channel and network},
    )


def _address(item: Requirement) -> str:
    url = item.url or ""
    if not re.match(_ADDRESS, url):
        raise InstallError("FileNotFoundError", f"{item.text} is a path on another machine.", item.text)
    extras = f"[{','.join(item.extras)}]" if item.extras else ""
    return f"{item.name}{extras} @ {url}" if item.name else url


def _unpack(session: Session, built: Built, archive: Path, tree: Path) -> str:
    """Unpack a source archive that the artifact ships, and give its top folder."""
    inside = f"/archive/{archive.name}"
    module = "zipfile" if archive.suffix == ".zip" else "tarfile"
    python = built.interpreter.mounts(session) if built.interpreter else ()
    mounts = (
        *python,
        Mount(built.folder, ENV),
        Mount(archive, inside),
        Mount(tree, "/source", writable=True),
    )
    result = session.install(
        Job(command=(f"{ENV}/bin/python", "-m", module, "-e", inside, "/source"), mounts=mounts)
    )
    if not result.ok:
        raise build_error(result, archive.name, network=False)
    tops = list(tree.iterdir())
    return tops[0].name if len(tops) == 1 and tops[0].is_dir() and not tops[0].is_symlink() else ""
