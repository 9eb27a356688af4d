"""Installs a recipe's PyPI requirements and the artifact's own packages."""

import os
import posixpath
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from reprolens.ecosystems.building import bytecode
from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_line, index_lines, without_hashes
from reprolens.ecosystems.pypi.building.installer import Installer, installed, uv_mount
from reprolens.ecosystems.pypi.building.interpreters import ENV, Interpreter, seed
from reprolens.ecosystems.pypi.building.python2 import HINT, install_for_python2
from reprolens.ecosystems.pypi.building.wheels import WheelBuilder, wheel_requirements
from reprolens.ecosystems.pypi.specs import holds
from reprolens.facts.environment import Requirement
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError, InstallError
from reprolens.sandbox.job import Job, Mount
from reprolens.sandbox.scratch import remove
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import ARTIFACT, copy_artifact
from reprolens.sources.listing import Listing
from reprolens.sources.names import shown
from reprolens.text import plural


class PythonPart:
    def __init__(
        self, session: Session, listing: Listing, recipe: Recipe, built: Built, interpreter: Interpreter
    ) -> None:
        self._session, self._listing, self._recipe, self._built = session, listing, recipe, built
        self._interpreter = interpreter
        self._builder = WheelBuilder(session, interpreter, built.folder if built.is_conda else None)
        self._installer = Installer(session, interpreter, session.options.as_of, self._builder.from_cache)
        self._constraints = without_hashes(index_lines(recipe.constraints))
        self._addresses: list[str] = []

    def build(self) -> None:
        recipe, built = self._recipe, self._built
        declared = recipe.of("pypi")
        located = [item for item in declared if item.url and holds(item.marker, built.versions["python"])]
        self._add_addresses([_address(item) for item in located if item.local is None])
        given = self._session.options.requirements
        self._install([index_line(text) for text in given] if given else index_lines(recipe.of("pypi")))
        for item in located:
            if item.local is not None:
                self._install_local(item.local, item.extras, editable=item.editable)
        if recipe.project is not None:
            self._install_local(recipe.project, (), editable=False)
        self._install_for_notebooks()
        packages = installed(built.folder, self._interpreter.site)
        if not built.is_conda:
            seed(self._interpreter, built.folder, set(packages))
        bytecode.restore(self._session, built)
        self._install_with_network()
        built.packages |= installed(built.folder, self._interpreter.site) if self._addresses else packages

    def _install(self, lines: Sequence[str]) -> None:
        if not lines:
            return
        self._session.progress(f"Installing {plural(len(lines), 'requirement')}")
        if self._interpreter.series == "2.7":
            install_for_python2(self._session, self._built, self._interpreter, lines)
            return
        try:
            self._installer.install(self._built.folder, lines, self._constraints)
        except InstallError as error:
            if not (self._recipe.indexes or self._recipe.find_links) or error.error != "ResolutionError":
                raise
            self._add_addresses(lines, f"The artifact's own package index was not used. {error.message}")

    def _install_for_notebooks(self) -> None:
        """An install line that fails does not stop a notebook, so it does not stop us."""
        # Where notebooks disagree, the last one's wish stands, as it would if each were run.
        wishes = list({item.name: item for item in self._recipe.later}.values())
        with suppress(InstallError):
            self._install(index_lines(wishes))
            return
        for item in wishes:
            try:
                self._install(index_lines([item]))
            except InstallError as error:
                self._built.doubt = "an install line in the code failed"
                self._session.notes.append(f"{item.at}: {item.text} does not install. {error.message}")

    def _install_local(self, path: str, extras: Sequence[str], *, editable: bool) -> None:
        session, built = self._session, self._built
        if self._interpreter.series == "2.7":
            raise InconclusiveError("installer failed", "No package can be built for Python 2.7.", HINT)
        copy = copy_artifact(session, self._listing)
        if path.endswith(".whl") and path in self._listing.files:
            wheel = copy / path
        elif path in self._listing.files:
            tree = session.folder("source")
            wheel = self._builder.from_artifact(
                tree, _unpack(session, built, copy / path, tree), built.folder
            )
        elif not path or path in self._listing.folders:
            wheel = self._builder.from_artifact(copy, path, built.folder)
        else:
            raise InstallError("FileNotFoundError", f"The requirement {path} is not in the artifact.", path)
        lines, addresses = wheel_requirements(wheel, extras, built.versions["python"])
        self._add_addresses(addresses)
        self._install(lines)
        site = built.folder / self._interpreter.site
        before = set(os.listdir(site))
        self._installer.add_wheel(built.folder, wheel)
        built.own_modules |= set(os.listdir(site)) - before
        if editable and wheel.name.endswith("-any.whl"):
            source = next(
                p for p in (posixpath.join(path, "src"), path) if p in {*self._listing.folders, path}
            )
            line = f"import sys; sys.path.insert(0, {posixpath.join(ARTIFACT, source)!a})\n"
            (built.folder / self._interpreter.site / f"{wheel.stem}.pth").write_text(line)
        remove(copy)

    def _add_addresses(self, lines: Sequence[str], reason: str = "") -> None:
        if lines and not self._session.options.network:
            raise InconclusiveError(
                "no network",
                reason or f"{shown(lines[0])} comes from an address of the artifact's choosing.",
                NETWORK_HINT,
            )
        self._addresses += lines

    def _install_with_network(self) -> None:
        """With --network, what the artifact fetches from its own addresses: no cache, no credentials."""
        if not self._addresses:
            return
        session = self._session
        words = [
            "/uv",
            "pip",
            "install",
            "--python",
            f"{ENV}/bin/python",
            "--index-strategy=unsafe-best-match",
        ]
        words += [f"--extra-index-url={url}" for url in self._recipe.indexes]
        words += [f"--find-links={url}" for url in self._recipe.find_links]
        words += [f"--exclude-newer={session.options.as_of}"] if session.options.as_of else []
        words += ["--", *without_hashes(self._addresses)]
        job = self._built.job(session, tuple(words), (uv_mount(session),), "/tmp", {"UV_SYSTEM_CERTS": "1"})
        if not (result := session.install(job)).ok:
            raise build_error(result, self._addresses[0], network=True)


def _address(item: Requirement) -> str:
    url = item.url or ""
    if not re.match(r"(git\+)?(https?|ssh|git)://|git\+|(hg|svn|bzr)\+", url):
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
