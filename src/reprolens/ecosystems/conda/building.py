"""Builds the conda environment that a recipe declares."""

import re
from pathlib import Path

from msgspec.structs import replace

from reprolens.ecosystems.building.built import Build, LeftOut
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.conda.installer import CondaAnswer, CondaRequest, install_conda
from reprolens.ecosystems.conda.specs import channel_name
from reprolens.ecosystems.pypi.building.interpreters import ENV
from reprolens.ecosystems.specs import versioned
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import is_distribution, pypi_name
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session


def install(build: Build) -> None:
    session, recipe, built = build.session, build.recipe, build.built
    channels = _Channels(session, recipe)
    later = [item for item in recipe.later if item.ecosystem == "conda"]
    # With a channel withheld, PyPI's build of a package is nearer to the author's than conda-forge's.
    from_pypi = [item for item in later if channels.withheld and is_distribution(pypi_name(item.name))]
    wishes = {item.name: [_spec(item, channels)] for item in later if item not in from_pypi}
    if wishes and not recipe.of("conda"):
        # An environment is not worth making for none of them.
        python = [f"python {build.series}.*"] * build.wants_python
        trial = CondaRequest(specs=python, wishes=wishes, prefix=ENV, channels=channels.usable)
        try:
            unmet = install_conda(session, replace(trial, as_of=session.options.as_of), None).unmet
        except InstallError:
            unmet = list(wishes)
        wishes = {name: specs for name, specs in wishes.items() if name not in unmet}
    met = set()
    if wishes or recipe.of("conda"):
        session.progress("Installing conda packages")
        series = build.series if build.wants_python else None
        built.conda, answer = _first_that_fits(session, recipe, series, wishes, built.folder)
        met = wishes.keys() - answer.unmet
        built.packages |= answer.packages
        for package, language in (("python", "python"), ("r-base", "r"), ("julia", "julia")):
            if package in answer.packages:
                built.versions[language] = answer.packages[package]
        if answer.assumes_gpu:
            session.notes.append("Its conda packages are built for a GPU, and were installed without one.")
    for item in later:
        if item.name not in met and is_distribution(name := pypi_name(item.name)):
            recipe.later.append(versioned(name, "pypi", item.versions, item.at))
            session.notes.append(f"{item.at}: {item.name} was taken from PyPI, in place of conda.")
        elif item.name not in met:
            hint = "Add a --channel that has it."
            built.leave_out(session, LeftOut(f"{item.text} ({item.at})", hint, "named", item.name))


def solve_conda(session: Session, recipe: Recipe, series: str | None) -> dict[str, str]:
    """The version of each package that `install` would install."""
    return _first_that_fits(session, recipe, series, {}, None)[1].packages


class _Channels:
    """The artifact's channels in its own order, as far as the user allows them, and then the user's."""

    def __init__(self, session: Session, recipe: Recipe) -> None:
        self._options = session.options
        items = (*recipe.requirements, *recipe.later)
        named = [*recipe.channels, *(i.channel for i in items if i.ecosystem == "conda" and i.channel)]
        found = {name: self.address(name) for name in named if name != "nodefaults"}
        self.usable = list(dict.fromkeys([*filter(None, found.values()), *session.options.channels]))
        self.withheld = list(dict.fromkeys(channel_name(name) for name, url in found.items() if not url))
        if self.withheld:
            session.notes.append(f"Channels not used: {', '.join(self.withheld)}.")

    def address(self, channel: str) -> str | None:
        name, _, label = channel_name(channel).partition("/label/")
        name = "anaconda" if name == "defaults" else name
        if not re.fullmatch(r"(?:https?://[\w.:/~%-]+|\w[\w.-]*)", name) or not re.fullmatch(
            r"(?:\w[\w.-]*)?", label
        ):
            return None
        allowed = (own for own in self._options.channels if f"/{own.rstrip('/')}".endswith(f"/{name}"))
        base = next(allowed, name if self._options.network else None)
        return base and base.rstrip("/") + f"/label/{label}" * bool(label)


def _first_that_fits(
    session: Session, recipe: Recipe, series: str | None, wishes: dict[str, list[str]], folder: Path | None
) -> tuple[CondaRequest, CondaAnswer]:
    """`series` is the Python to add where the recipe pins none."""
    options, channels, declared = session.options, _Channels(session, recipe), recipe.of("conda")
    specs = [_spec(item, channels) for item in declared if not options.python or item.name != "python"]
    pythons = [[f"python {series}.*"] if series else []]
    if series and series != "2.7" and not options.python:
        # Our choice of Python must not be what makes the artifact's packages conflict.
        is_pinned = any(item.name == "python" and item.specifier for item in declared)
        pythons = [*pythons[is_pinned:], ["python"]]
    request = CondaRequest(
        specs=specs,
        wishes=wishes,
        prefix=ENV,
        channels=channels.usable,
        strict=recipe.manager == "pixi",
        as_of=options.as_of,
        private=True,
    )
    for python in pythons:
        try:
            return request, install_conda(session, replace(request, specs=specs + python), folder)
        except InstallError as error:
            failure = error
    if channels.withheld and not recipe.foreign:
        names = ("anaconda" if name == "defaults" else name for name in channels.withheld)
        hint = f"Allow the artifact's channels with {' '.join(f'--channel {name}' for name in names)}."
        raise InconclusiveError("channel not allowed", failure.message, hint)
    if "__cuda" in failure.message:
        raise InconclusiveError("no GPU", f"Its packages need a GPU's driver. {failure.message}")
    if not declared:
        raise InconclusiveError("package unavailable", failure.message, "Add a --channel that has it.")
    raise failure


def _spec(item: Requirement, channels: _Channels) -> str:
    """Written anew, so that no address of the artifact's reaches the solver unchecked."""
    version = item.specifier
    if bare := re.fullmatch(r"=?(\d[\w.+!]*)", version):
        exact = item.build or (not version.startswith("=") and "=" not in item.text)
        version = f"=={bare[1]}" if exact else f"{bare[1]}.*"
    spec = " ".join(filter(None, (item.name, version.lstrip("=") if "*" in version else version, item.build)))
    if not re.fullmatch(r"[\w.+!*<>=~,| -]+", spec):
        raise InstallError("InvalidRequirement", f"Not a valid conda requirement: {item.text}", item.text)
    channel = item.channel and channels.address(item.channel)
    return f"{channel}::{spec}" if channel else spec
