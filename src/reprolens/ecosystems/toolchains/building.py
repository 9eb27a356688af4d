"""Provides the programs that the plan calls and the sandbox lacks, from conda-forge."""

import os

from reprolens.ecosystems.building.built import Build, LeftOut
from reprolens.ecosystems.conda.installer import CondaRequest, shared_prefix
from reprolens.knowledge.package_tables import listed_under
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import Job

# Build tools call these without the plan's naming them.
_CALLS = {"cmake": ("make", "cc", "c++"), "make": ("cc",), "cargo": ("cc",), "rustc": ("cc",)}
# What the activation of these packages would set.
_VARIABLES = {"octave": ("OCTAVE_HOME", ""), "openjdk": ("JAVA_HOME", "/lib/jvm")}


def install(build: Build) -> None:
    """Each package has a prefix of its own, so that one which cannot be had costs only its own steps."""
    session, built = build.session, build.built
    called = {other for name in build.programs for other in (name, *_CALLS.get(name, ()))}
    known = sorted(name for name in called if listed_under("programs-conda", name))
    known = [name for name in known if not os.path.lexists(built.folder / "bin" / name)]
    if not known:
        return
    script = 'for name; do command -v "$name" >/dev/null || echo "$name"; done'
    absent = session.run(Job(command=("sh", "-c", script, "sh", *known)), "tools")
    lacking = {listed_under("programs-conda", name): name for name in known if name in absent.stdout.split()}
    for package, program in lacking.items():
        assert package
        session.progress(f"Looking for {package} in conda's channels")
        stated = [
            r.specifier for r in build.recipe.runtimes if r.language == package and r.specifier[:2] == "=="
        ]
        choices = [*(f"{package} {versions}" for versions in stated[:1]), package]
        request = CondaRequest(specs=[], wishes={package: choices}, prefix=f"/programs/{package}")
        try:
            mount, answer = shared_prefix(session, request)
            cause = "Add a --channel that has it." if answer.unmet else ""
        except (InstallError, InconclusiveError) as error:
            cause = str(error)
        if cause:
            built.leave_out(session, LeftOut(f"The program {program}", cause, "named", program))
            continue
        # After the system's, so that what a program brings along, such as a Python, stands in for nothing.
        built.mounts.append(mount)
        built.programs.append(f"{mount.target}/bin")
        built.packages[package] = answer.packages[package]
        if package in _VARIABLES:
            built.variables[_VARIABLES[package][0]] = mount.target + _VARIABLES[package][1]
