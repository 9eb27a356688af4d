"""Builds the artifact's Dockerfile, which needs --network and an engine."""

import re

from reprolens.ecosystems.building.built import Build, LeftOut
from reprolens.sandbox.container import Container
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import InconclusiveError
from reprolens.sandbox.workspace import copy_artifact


def install(build: Build) -> None:
    session, recipe, built = build.session, build.recipe, build.built
    sandbox = session.sandbox
    if not (recipe.dockerfile and session.options.network and isinstance(sandbox, Container)):
        if recipe.dockerfile:
            hint = "Build it with --network --sandbox podman (or docker)."
            built.leave_out(
                session, LeftOut(recipe.dockerfile, hint, "any" if recipe.image_adds else "named")
            )
        if isinstance(sandbox, Container):
            session.progress(f"Looking for the image {sandbox.image}")
            sandbox.fetch_image(session.limits(installing=True).seconds)
        return
    session.progress(f"Building {recipe.dockerfile}")
    limits = session.limits(installing=True)
    result = sandbox.build_image(copy_artifact(session, build.listing), recipe.dockerfile, limits)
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
