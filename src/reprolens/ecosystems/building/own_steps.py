"""The last steps of a build, which run code: conda's link scripts, and with --network the artifact's own."""

from reprolens.ecosystems.building.built import Build, LeftOut
from reprolens.ecosystems.conda.installer import run_link_scripts
from reprolens.ecosystems.pypi.building.interpreters import ENV
from reprolens.sandbox.diagnosis import build_error
from reprolens.sandbox.faults import NETWORK_HINT
from reprolens.sandbox.job import ARTIFACT, Mount
from reprolens.sandbox.workspace import copy_artifact


def run_own_steps(build: Build) -> None:
    session, recipe, built = build.session, build.recipe, build.built
    # Only now, since no step that has the user's settings may work in what a package's code has touched.
    prefix = Mount(built.folder, ENV, writable=True)
    for name in run_link_scripts(session, prefix, list(built.packages) if built.conda else []):
        hint = "It runs without the network, and it failed."
        built.leave_out(session, LeftOut(f"The link script of {name}", hint, "named", name))
    if recipe.system_packages:
        hint = "Install its packages here, or in an --image."
        built.leave_out(session, LeftOut(recipe.system_packages, hint, "named"))
    for item in () if session.options.network else recipe.not_done:
        built.left_out.append(LeftOut(f"The install line at {item.at}", NETWORK_HINT))
    for path in recipe.scripts:
        is_r = path.endswith(".R")
        if is_r and path in recipe.files and not session.options.network:
            continue  # The packages that it names are installed.
        if not session.options.network or (is_r and "r" not in built.versions):
            built.leave_out(session, LeftOut(path, NETWORK_HINT, "r" if is_r else "any", data=not is_r))
            continue
        session.progress(f"Running {path}")
        built.tree = built.tree or copy_artifact(session, build.listing)
        run = ("Rscript", path) if is_r else ("bash", "-c", 'chmod +x "$0" && "./$0"', path)
        job = built.job(session, run, (Mount(built.tree, ARTIFACT, writable=True),), ARTIFACT)
        if not (result := session.install(job)).ok:
            raise build_error(result, path, network=True)
        recipe.files += [path] if path not in recipe.files else []
