"""Builds the environment of a recipe."""

from collections.abc import Collection, Sequence
from datetime import date

from reprolens.ecosystems import ECOSYSTEMS
from reprolens.ecosystems.building.built import Build, Built
from reprolens.ecosystems.building.own_steps import run_own_steps
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.pypi.building.interpreters import find_interpreter
from reprolens.ecosystems.pypi.building.wheels import WheelBuilder
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session
from reprolens.sources.listing import Listing


def build(
    session: Session,
    listing: Listing,
    recipe: Recipe,
    series: str,
    needs: Collection[str],
    day: date | None = None,
) -> Built:
    """`needs` holds the steps' languages, 'r-notebook', 'r-markdown', and each 'program:NAME'."""
    built = Built(folder=session.folder("env"))
    job = Build(
        session=session,
        listing=listing,
        recipe=recipe,
        built=built,
        series=series,
        needs=frozenset(needs),
        day=day,
    )
    for ecosystem in ECOSYSTEMS:
        if ecosystem.install:
            ecosystem.install(job)
        if built.is_image:
            return built
        _refuse_unusable(recipe)
    run_own_steps(job)
    return built


def resolve_requirements(session: Session, requirements: Sequence[str], series: str) -> dict[str, str]:
    builder = WheelBuilder(session, find_interpreter(session, series), session.options.as_of)
    return builder.installer(session.options.as_of).resolve([index_line(text) for text in requirements])


def _refuse_unusable(recipe: Recipe) -> None:
    for path in recipe.unread:
        raise InconclusiveError("unreadable file", f"{path} could not be read.")
    for problem in recipe.problems:
        raise InstallError(
            "InvalidRequirement",
            f"{problem.at}: {problem.kind.replace('-', ' ')}: {problem.subject}",
            problem.subject,
        )
