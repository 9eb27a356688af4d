"""Provides Julia, and instantiates the artifact's project with Julia's own Pkg."""

import posixpath
import re
from datetime import date
from pathlib import Path

from reprolens.ecosystems.building.built import Build, LeftOut
from reprolens.ecosystems.building.versions import current_on, releases
from reprolens.ecosystems.conda.installer import CondaRequest, shared_prefix
from reprolens.ecosystems.julia.package_server import URL, PackageServer
from reprolens.ecosystems.versions import admits
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import ARTIFACT, SYSTEM_PATH, Job, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.workspace import copy_artifact

_OWN_DEPOT, _DEPOT = "/julia-depot", "/julia-packages"
_MAX_FILE_BYTES = 2**23


def install(build: Build) -> None:
    if "julia" not in build.programs:
        return
    session, recipe, built = build.session, build.recipe, build.built
    try:
        julia = Mount(built.folder, "/env") if "julia" in built.versions else _provide_julia(build)
    except InconclusiveError as error:
        built.leave_out(session, LeftOut("Julia", str(error), "named", "julia"))
        return
    built.mounts.append(Mount(session.folder("depot"), _OWN_DEPOT, writable=True))
    built.variables |= {
        "JULIA_DEPOT_PATH": f"{_OWN_DEPOT}:{_DEPOT}:",
        # What install lines have added is in the depot's project.
        "JULIA_LOAD_PATH": f"@:{_DEPOT}/project:@stdlib",
        "JULIA_PROJECT": posixpath.join(ARTIFACT, posixpath.dirname(recipe.julia_files[0]))
        if recipe.julia_files
        else "",
        "JULIA_PKG_OFFLINE": str(not session.options.network).lower(),
        "GKSwstype": "100",  # Plots draws with no screen.
    }
    try:
        if recipe.of("julia") or _added(build):
            built.mounts.append(Mount(depot := _instantiated(build, julia), _DEPOT))
            if len(recipe.julia_files) == 1:
                _keep_manifest(build, depot)
    except InconclusiveError as error:
        if "limit" in error.error:
            raise
        built.doubt = "the Julia project could not be instantiated"
        built.leave_out(session, LeftOut("The Julia project", str(error), "r"))


def _keep_manifest(build: Build, depot: Path) -> None:
    """Julia looks for it beside the project's file, where Pkg would have written it."""
    written = depot / "project"
    if not written.is_symlink() and (manifest := read_left_file(written / "Manifest.toml")):
        tree = build.built.tree = copy_artifact(build.session, build.listing)
        target = tree / posixpath.dirname(build.recipe.julia_files[0]) / "Manifest.toml"
        target.unlink(missing_ok=True)
        target.write_bytes(manifest)


def _provide_julia(build: Build) -> Mount:
    """The series that the project's files allow, nearest to the artifact's date."""
    known = list(releases("julia"))
    declared = [found.specifier for found in build.recipe.runtimes if found.language == "julia"]
    day = build.session.options.as_of or build.day
    usual = known.index(current_on(day or date.today(), "julia"))

    def rank(series: str) -> tuple[int, int]:
        return sum(not admits(versions, series) for versions in declared), abs(known.index(series) - usual)

    build.session.progress("Installing Julia")
    wishes = {"julia": [f"julia {series}.*" for series in sorted(known, key=rank)]}
    mount, answer = shared_prefix(build.session, CondaRequest(specs=[], wishes=wishes, prefix="/julia"))
    if answer.unmet:
        raise InconclusiveError("interpreter unavailable", "Add a --channel that has it.")
    version = build.built.versions["julia"] = answer.packages["julia"]
    if rank(version.rpartition(".")[0])[0]:
        build.built.doubt = f"Julia {version} stands in for the declared version"
        build.session.notes.append(f"{build.built.doubt}.")
    build.built.add_prefix(mount)
    return mount


def _added(build: Build) -> list[str]:
    """What install lines add, as Pkg writes it."""
    items = [item for item in build.recipe.later if item.ecosystem == "julia" and not item.url]
    wanted = (item.name + item.specifier.replace("==", "@") for item in items)
    return sorted({text for text in wanted if re.fullmatch(r"\w+(?:@[\d.]+)?", text)})


def _instantiated(build: Build, julia: Mount) -> Path:
    """A depot with the project's packages. Pkg and the packages' build scripts run with no network."""
    session, recipe, added = build.session, build.recipe, _added(build)
    files = {
        posixpath.basename(path): build.listing.read(path, _MAX_FILE_BYTES) for path in recipe.julia_files
    }
    # Packages that lie in the artifact are its own code, so such a depot is not kept for other runs.
    is_shared = julia.target != "/env" and not any(re.search(rb"\bpath *=", data) for data in files.values())

    def make(depot: Path) -> None:
        session.progress("Instantiating the Julia project")
        (depot / "project").mkdir()
        for name, data in files.items():
            (depot / "project" / name).write_bytes(data)
        server, project = PackageServer(session, julia), f"{_DEPOT}/project"
        mounts = [julia, session.probes(), Mount(depot, _DEPOT, writable=True), *server.mounts]
        if files and not is_shared:
            build.built.tree = build.built.tree or copy_artifact(session, build.listing)
            mounts.append(Mount(build.built.tree, ARTIFACT, writable=True))
            project = build.built.variables["JULIA_PROJECT"]
        variables = {"PATH": f"{julia.target}/bin:{SYSTEM_PATH}", "JULIA_DEPOT_PATH": f"{_DEPOT}:"}
        job = Job(
            command=("julia", f"--project={project}", "--startup-file=no", "/probes/instantiate.jl", *added),
            mounts=tuple(mounts),
            variables=variables | {"JULIA_PKG_SERVER": URL, "JULIA_PKG_PRECOMPILE_AUTO": "0"},
        )
        with server.serving():
            result = session.install(job)
        if server.fault:
            raise server.fault
        if not result.ok:
            message = " ".join(result.stderr.partition("ERROR: ")[2].partition("Stacktrace")[0].split())[:400]
            message = message.removeprefix("LoadError: ")
            if (
                not re.match("Unsatisfiable|expected package|.* is a direct dependency", message)
                or build.built.doubt
            ):
                raise InconclusiveError("installer failed", f"Pkg could not go on: {message}")
            raise InstallError("PkgError", message)

    if not is_shared:
        make(depot := session.folder("depot"))
        return depot
    week = date.today().isocalendar()[:2]
    return session.cached("julia-depots", (julia, files, added, week, session.options.image), make)
