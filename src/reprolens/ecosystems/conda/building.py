"""Installs a recipe's conda and R packages."""

import re
from collections.abc import Collection
from pathlib import Path

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.ecosystems.conda.installer import CondaAnswer, CondaRequest, install_conda
from reprolens.ecosystems.pypi.building.interpreters import ENV
from reprolens.facts.environment import Requirement
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session

_R_TOOLS = {"r-notebook": "r-irkernel", "r-markdown": "r-knitr"}
_BASE_R = frozenset(
    {"r", "base", "compiler", "datasets", "graphics", "grdevices", "grid", "methods", "parallel"}
    | {"splines", "stats", "stats4", "tcltk", "tools", "utils"}
)


def build_conda_part(
    session: Session, recipe: Recipe, built: Built, series: str | None, needs: Collection[str]
) -> None:
    """`series` is the Python to add where the recipe pins none."""
    session.progress("Installing conda packages")
    answer, as_declared = _first_that_fits(session, recipe, series, needs, built.folder)
    if not as_declared:
        built.doubt = "built with other versions than those declared"
        built.stand_in = True
    _finish(built, answer)


def solve_conda(session: Session, recipe: Recipe, series: str | None) -> dict[str, str]:
    """The version of each package that `build_conda_part` would install."""
    return _first_that_fits(session, recipe, series, (), None)[0].packages


def _first_that_fits(
    session: Session, recipe: Recipe, series: str | None, needs: Collection[str], folder: Path | None
) -> tuple[CondaAnswer, bool]:
    """With it, whether R and its packages have the declared versions."""
    declared = [_spec(item) for item in recipe.of("conda")]
    kept = [spec for spec in declared if not session.options.python or spec.split()[0] != "python"]
    pinned = {item.name for item in recipe.of("conda") if item.specifier}
    channels, skipped = _channels(session, recipe)
    tools = [tool for need, tool in _R_TOOLS.items() if need in needs]

    def attempt(specs: list[str]) -> CondaAnswer:
        request = CondaRequest(
            specs=specs, tools=tools, prefix=ENV, channels=channels, as_of=session.options.as_of, private=True
        )
        return install_conda(session, request, folder)

    python = [f"python {series}.*"] if series else []
    wants_r = "r" in needs or bool(recipe.of("r"))
    exact_r, any_r = (_r_specs(recipe, exact=exact) if wants_r else [] for exact in (True, False))
    # Our choice of Python must not be what makes the artifact's packages conflict.
    free = ["python"] if series and not session.options.python and series != "2.7" else python
    choices = [
        (own, r) for r in (exact_r, any_r) for own in ([free] if "python" in pinned else [python, free])
    ]
    failures: list[InstallError] = []
    for own, r in [choice for index, choice in enumerate(choices) if choice not in choices[:index]]:
        try:
            return attempt([*kept, *own, *r]), r == exact_r
        except InstallError as error:
            failures.append(error)
    raise _whose_fault(failures[-1], recipe, skipped)


def _spec(item: Requirement) -> str:
    """Without its channel, which could be an address."""
    version = item.specifier
    if bare := re.fullmatch(r"=?(\d[\w.+!]*)", version):
        exact = item.build or (not version.startswith("=") and "=" not in item.text)
        version = f"=={bare[1]}" if exact else f"{bare[1]}.*"
    spec = " ".join(filter(None, (item.name, version.lstrip("=") if "*" in version else version, item.build)))
    if not re.fullmatch(r"[\w.+!*<>=~,| -]+", spec):
        raise InstallError("InvalidRequirement", f"Not a valid conda requirement: {item.text}", item.text)
    return spec


def _r_specs(recipe: Recipe, *, exact: bool) -> list[str]:
    versions = (re.match(r"==(\d+\.\d+)", item.specifier) for item in recipe.runtimes if item.language == "r")
    series = next((found[1] for found in versions if found and exact), None)
    # As CRAN's own builds of R do, this brings MASS, lattice, Matrix and the like.
    specs = [f"r-base {series}.*" if series else "r-base", "r-recommended"]
    for item in recipe.of("r"):
        name = item.name.lower()
        if name not in _BASE_R and re.fullmatch(r"[\w.]+", name):
            family = "bioconductor" if item.channel == "Bioconductor" else "r"
            version = re.fullmatch(r"==([\d.]+)", item.versions) if exact else None
            specs.append(f"{family}-{name}" + (f" =={version[1]}" if version else ""))
    return specs


def _channels(session: Session, recipe: Recipe) -> tuple[list[str], list[str]]:
    """Those to use, and those that the artifact names but the user has not allowed."""
    named = [*recipe.channels, *(item.channel for item in recipe.of("conda") if item.channel)]
    named += ["bioconda" for item in recipe.of("r") if item.channel == "Bioconductor"]
    allowed = list(session.options.channels)
    names = {channel.rstrip("/").rpartition("/")[2] for channel in allowed} | {"nodefaults", *allowed}
    others = [name for name in dict.fromkeys(named) if name not in names]
    if session.options.network:
        usable = [name for name in others if re.fullmatch(r"https?://\S+|\w[\w/.-]*", name)]
        allowed += ["anaconda" if name == "defaults" else name for name in usable]
        others = [name for name in others if name not in usable]
    if others:
        session.notes.append(f"Channels not used: {', '.join(others)}.")
    return allowed, others


def _whose_fault(error: InstallError, recipe: Recipe, skipped: list[str]) -> Exception:
    if skipped and not recipe.foreign:
        names = dict.fromkeys("anaconda" if name == "defaults" else name for name in skipped)
        options = " ".join(f"--channel {name}" for name in names)
        return InconclusiveError(
            "channel not allowed", error.message, f"Allow the artifact's channels with {options}."
        )
    if not recipe.of("conda") or (recipe.of("r") and error.subject.startswith(("r-", "bioconductor-"))):
        return InconclusiveError("package unavailable", error.message, "Add a --channel that has it.")
    return error


def _finish(built: Built, answer: CondaAnswer) -> None:
    built.is_conda = True
    built.packages |= answer.packages
    for package, language in (("python", "python"), ("r-base", "r")):
        if package in answer.packages:
            built.versions[language] = answer.packages[package]
    # Out of R's own library, the kernel's packages cannot stand in for undeclared ones.
    aside = built.folder / "lib/R/tools"
    for folder in list(built.folder.glob("lib/R/library/*")):
        if f"r-{folder.name.lower()}" in answer.tools:
            aside.mkdir(exist_ok=True)
            folder.rename(aside / folder.name)
