"""Tries whether the distribution that is named like an import really provides what the code takes from it."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Literal

from msgspec.structs import replace

from reprolens.ecosystems.building.built import Built
from reprolens.ecosystems.building.requirement_lines import index_line
from reprolens.ecosystems.conda.installer import CondaRequest, install_conda
from reprolens.ecosystems.pypi.building.installer import installed
from reprolens.ecosystems.pypi.building.interpreters import (
    ENV,
    any_modern_interpreter,
    find_interpreter,
    make_virtual,
)
from reprolens.ecosystems.pypi.building.wheels import BuildRepairs, WheelBuilder
from reprolens.knowledge.package_tables import canonical, providers
from reprolens.repair.dependencies.interpreter import settled_day
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.session import Session

_MAX_UNDECLARED_NEEDS = 4


def index_providing(
    session: Session, names: Sequence[str], series: str, day: date | None, repairs: BuildRepairs
) -> Literal["pypi", "conda"] | None:
    """`names` are dotted, below one top-level module. Only a release from before `day` counts."""
    distribution = canonical(names[0].partition(".")[0])
    for index, attempt in (("pypi", _on_pypi), ("conda", _on_conda)):
        try:
            if attempt(session, distribution, names, series, day, repairs):
                return "pypi" if index == "pypi" else "conda"
        except InstallError, InconclusiveError:
            continue
    return None


def _on_pypi(
    session: Session, name: str, names: Sequence[str], series: str, day: date | None, repairs: BuildRepairs
) -> bool:
    interpreter = find_interpreter(session, series)
    builder = WheelBuilder(session, interpreter, repairs=repairs)
    built = Built(folder=make_virtual(interpreter, session.folder("env")), interpreter=interpreter)
    built.variables["PYTHONUSERBASE"] = ENV
    # First alone, so that nothing more is fetched for a package that has no such module.
    builder.installer(day).install(built.folder, [index_line(name)], alone=True)
    top = names[0].partition(".")[0]
    if not any(path.name.partition(".")[0] == top for path in (built.folder / interpreter.site).iterdir()):
        return False
    version = installed(built.folder, interpreter.site).get(name, "")
    if series == "2.7" and day:  # Its pip knows no dates.
        published = (
            WheelBuilder(session, any_modern_interpreter(session)).installer(None).day_of(name, version)
        )
        if not published or published > day:
            return False
    lines = [index_line(f"{name}=={version}")]
    for _ in range(_MAX_UNDECLARED_NEEDS):
        # A new folder each time, since the package's code has run in the last.
        built.folder = make_virtual(interpreter, session.folder("env"))
        builder.installer(settled_day(day, series)).install(built.folder, lines)
        if not (error := _error_in(session, built, names)):
            return True
        lacking = re.search(r"No module named '?(\w+)", error)
        more = ["setuptools<81"] if "pkg_resources" in error else providers(lacking[1])[:1] if lacking else []
        if not more or more[0] in lines:
            break
        lines += more
    return False


def _on_conda(
    session: Session, name: str, names: Sequence[str], series: str, day: date | None, repairs: BuildRepairs
) -> bool:
    request = CondaRequest(specs=[name, f"python {series}.*"], prefix=ENV, as_of=day, private=True)
    built = Built(folder=session.folder("env"), conda=request)
    install_conda(session, request, built.folder)
    return not _error_in(session, built, names)


def _error_in(session: Session, built: Built, names: Sequence[str]) -> str:
    job = built.job(session, ("python", "/probes/provides.py", *names), (), "/tmp")
    result = session.run(replace(job, network=False), "install")
    return "" if result.ok else result.stderr.strip().rpartition("\n")[2] or "it failed"
