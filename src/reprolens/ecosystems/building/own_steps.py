"""Build steps that are the artifact's own code and need the network: they run only with --network."""

import re
from typing import Literal

from reprolens.ecosystems.building.built import Built, LeftOut
from reprolens.ecosystems.building.recipe import Recipe
from reprolens.sandbox.container import Container
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import NETWORK_HINT, InconclusiveError
from reprolens.sandbox.job import Mount
from reprolens.sandbox.session import Session
from reprolens.sandbox.workspace import ARTIFACT, copy_artifact
from reprolens.sources.listing import Listing


def build_image(session: Session, listing: Listing, recipe: Recipe, built: Built) -> bool:
    """True where the artifact's Dockerfile gave the whole environment."""
    sandbox = session.sandbox
    if not (recipe.dockerfile and session.options.network and isinstance(sandbox, Container)):
        if recipe.dockerfile:
            hint = "Build it with --network --sandbox podman (or docker)."
            _leave_out(
                session, built, LeftOut(recipe.dockerfile, hint, "any" if recipe.image_adds else "named")
            )
        if isinstance(sandbox, Container):
            session.progress(f"Looking for the image {sandbox.image}")
            sandbox.fetch_image(session.limits(installing=True).seconds)
        return False
    session.progress(f"Building {recipe.dockerfile}")
    limits = session.limits(installing=True)
    result = sandbox.build_image(copy_artifact(session, listing), recipe.dockerfile, limits)
    session.log("install", result.output)
    if result.limit:
        raise session.stopped(result.limit, installing=True)
    if re.search(r"pinging container registry|dial tcp|toomanyrequests", result.stderr) and not result.ok:
        raise InconclusiveError(
            "image unavailable", f"The base image could not be fetched: {result.stderr[-300:]}"
        )
    if not result.ok:
        raise build_error(result, recipe.dockerfile, network=True)
    built.is_image = True
    recipe.files[:] = [recipe.dockerfile]
    asked = "python -V 2>&1 || python3 -V 2>&1"
    answer = session.install(built.job(session, ("sh", "-c", asked), (), "/tmp"))
    if version := re.search(r"Python (\d+\.\d+\.\d+)", answer.stdout):
        built.versions["python"] = version[1]
    return True


def run_own_steps(session: Session, listing: Listing, recipe: Recipe, built: Built) -> None:
    if recipe.system_packages:
        hint = "Install its packages here, or in an --image."
        _leave_out(session, built, LeftOut(recipe.system_packages, hint, "named"))
    for item in recipe.not_done:
        if item.ecosystem == "conda" or not session.options.network:
            hint = "Declare it in an environment.yml." if item.ecosystem == "conda" else NETWORK_HINT
            modules: Literal["any", "named"] = "any" if item.url else "named"
            built.left_out.append(LeftOut(f"The install line at {item.at}", hint, modules, item.name))
    for path in recipe.scripts:
        is_r = path.endswith(".R")
        if not session.options.network or (is_r and "r" not in built.versions):
            _leave_out(session, built, LeftOut(path, NETWORK_HINT, "r" if is_r else "any", data=not is_r))
            continue
        session.progress(f"Running {path}")
        built.tree = built.tree or copy_artifact(session, listing)
        run = ("Rscript", path) if is_r else ("bash", "-c", 'chmod +x "$0" && "./$0"', path)
        job = built.job(session, run, (Mount(built.tree, ARTIFACT, writable=True),), ARTIFACT)
        if not (result := session.install(job)).ok:
            raise build_error(result, path, network=True)
        recipe.files += [path] if path not in recipe.files else []


def _leave_out(session: Session, built: Built, item: LeftOut) -> None:
    built.left_out.append(item)
    session.notes.append(f"{item.what} was not used. {item.hint}")
