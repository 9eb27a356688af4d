"""Builds the environment of a recipe."""

from collections.abc import Collection, Sequence

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.own_steps import build_image, run_own_steps
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.building.versions import series_of
from reprolens.ecosystems.conda.building import build_conda_part
from reprolens.ecosystems.pypi.building.installer import Installer
from reprolens.ecosystems.pypi.building.interpreters import find_interpreter, make_virtual
from reprolens.ecosystems.pypi.building.python_part import PythonPart
from reprolens.ecosystems.pypi.building.wheels import WheelBuilder
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session
from reprolens.sources.listing import Listing


def build(session: Session, listing: Listing, recipe: Recipe, series: str, needs: Collection[str]) -> Built:
    """`needs` are the kinds of step to be run: 'python', 'r', 'r-notebook', 'r-markdown'."""
    built = Built(folder=session.folder("env"))
    if build_image(session, listing, recipe, built):
        return built
    _refuse_unusable(recipe)
    wants_python = "python" in needs or recipe.project is not None or bool(recipe.of("pypi") or recipe.later)
    if recipe.of("conda") or recipe.of("r") or "r" in needs or (wants_python and series == "2.7"):
        build_conda_part(session, recipe, built, series if wants_python else None, needs)
    if built.is_conda and "python" in built.versions:
        series = series_of(built.versions["python"])
    if wants_python:
        built.interpreter = find_interpreter(session, series)
        if not built.is_conda:
            make_virtual(built.interpreter, built.folder)
            built.versions["python"] = built.interpreter.version
        PythonPart(session, listing, recipe, built, built.interpreter).build()
    run_own_steps(session, listing, recipe, built)
    return built


def resolve_requirements(session: Session, requirements: Sequence[str], series: str) -> dict[str, str]:
    interpreter = find_interpreter(session, series)
    builder = WheelBuilder(session, interpreter)
    installer = Installer(session, interpreter, session.options.as_of, builder.from_cache)
    return installer.resolve([index_line(text) for text in requirements])


def _refuse_unusable(recipe: Recipe) -> None:
    for path in recipe.unread:
        raise InconclusiveError("unreadable file", f"{path} could not be read.")
    for problem in recipe.problems:
        raise InstallError(
            "InvalidRequirement",
            f"{problem.at}: {problem.kind.replace('-', ' ')}: {problem.subject}",
            problem.subject,
        )
