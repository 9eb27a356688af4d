"""Provides R and its packages: conda-forge's builds, and else sources that are built in the sandbox."""

import re
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from reprolens.ecosystems.building.built import Build, LeftOut
from reprolens.ecosystems.building.versions import current_on
from reprolens.ecosystems.conda.installer import CondaAnswer, CondaRequest, install_conda, shared_prefix
from reprolens.ecosystems.cran.repositories import NAME, Repositories, Source, same_version
from reprolens.facts.environment import Requirement
from reprolens.knowledge.package_tables import listed_under, names
from reprolens.sandbox.diagnosis import raised_in
from reprolens.sandbox.faults import InconclusiveError, InstallError
from reprolens.sandbox.job import ARTIFACT, SYSTEM_PATH, Job, Mount
from reprolens.sandbox.scratch import read_left_file
from reprolens.sandbox.workspace import copy_artifact

_TOOLS = {"r-notebook": "r-irkernel", "r-markdown": "r-knitr"}
_OWN_LIBRARY, _BUILT_LIBRARY = "/r-library", "/r-built"
_INSTALL = ("R", "CMD", "INSTALL", "--no-docs", "--no-multiarch")
_MAX_SOURCES = 500
_WITH_R = names("standard", "r-base") | {"R"}


def install(build: Build) -> None:
    items = [item for item in (*build.recipe.requirements, *build.recipe.later) if item.ecosystem == "r"]
    if items or "r" in build.needs or build.programs & {"R", "Rscript"}:
        _Installation(build, items).install()


def _pin(item: Requirement) -> str:
    return item.specifier[2:] if item.pin == "exact" and re.fullmatch(r"==[\d.-]+", item.specifier) else ""


def _conda_names(name: str, *, is_bioconductor: bool = False) -> list[str]:
    families = (
        ("bioconductor",) if is_bioconductor or listed_under("bioconductor", name) else ("r", "bioconductor")
    )
    return [f"{family}-{name.lower()}" for family in families]


class _Installation:
    def __init__(self, build: Build, items: list[Requirement]) -> None:
        self._build, self._session, self._built = build, build.session, build.built
        valid = (item for item in items if re.fullmatch(NAME, item.name))
        # Where a package is named twice, its pin stands.
        self._wanted = {i.name: i for i in sorted(valid, key=_pin) if i.name not in _WITH_R}
        locks = (re.fullmatch(r"Bioconductor (\d+\.\d+)", item.channel or "") for item in items)
        day = self._session.options.as_of or build.recipe.cran_day or build.day
        self._repositories = Repositories(self._session, day, next((m[1] for m in locks if m), None))
        self._sources: dict[str, Source] = {}
        """In an order in which they can be built."""
        self._in_env = "r" in self._built.versions
        self._prefix = Mount(self._built.folder, "/env")

    def install(self) -> None:
        session, built = self._session, self._built
        session.progress("Installing R and its packages")
        wishes = {name: self._choices(item, _pin(item)) for name, item in self._wanted.items()}
        request, answer = self._with_r(wishes)
        for name in answer.unmet:
            self._find_source(name, answer, ())
        # conda's builds of what the sources need, and any version of what could not be had as pinned.
        needs = {need for source in self._sources.values() for need in source.needs} - _WITH_R
        more = {name: _conda_names(name) for name in sorted(needs) if name not in self._wanted}
        more |= {
            name: self._choices(self._wanted[name], "") for name in answer.unmet if name not in self._sources
        }
        if more := {name: choices for name, choices in more.items() if choices != wishes.get(name)}:
            met = {name: choices for name, choices in wishes.items() if name not in answer.unmet}
            answer = self._provide(replace(request, wishes=met | more))
        built.packages |= answer.packages
        built.versions["r"] = answer.packages["r-base"]
        if self._in_env:
            _set_tools_aside(built.folder, answer)
        else:
            built.add_prefix(self._prefix)
        built.mounts.append(Mount(session.folder("library"), _OWN_LIBRARY, writable=True))
        built.variables |= {
            "R_LIBS": f"{_OWN_LIBRARY}:{_BUILT_LIBRARY}",
            # renv would look for a library of its own, and fetch itself.
            "RENV_CONFIG_AUTOLOADER_ENABLED": "FALSE",
            "RENV_ACTIVATE_PROJECT": "FALSE",
        }
        failures = self._build_sources(answer)
        for name, item in self._wanted.items():
            self._account_for(item, answer, failures.get(name))
        self._install_own_package()

    def _choices(self, item: Requirement, version: str) -> list[str]:
        is_bioconductor = (item.channel or "").lower().startswith("bioc")
        limit = f" =={version.replace('-', '_')}" if version else ""
        return [name + limit for name in _conda_names(item.name, is_bioconductor=is_bioconductor)]

    def _with_r(self, wishes: dict[str, list[str]]) -> tuple[CondaRequest, CondaAnswer]:
        """The declared R, else the nearest that the channels have."""
        built, as_of = self._built, self._session.options.as_of
        tools = [tool for need, tool in _TOOLS.items() if need in self._build.needs]
        if built.conda and self._in_env:
            held = [f"{name} =={version}" for name, version in built.packages.items()]
            request = replace(built.conda, specs=built.conda.specs + held, wishes=wishes, tools=tools)
            return request, self._provide(request)
        pins = (
            re.match(r"==(\d+\.\d+)", r.specifier) for r in self._build.recipe.runtimes if r.language == "r"
        )
        declared = next((found[1] for found in pins if found), None)
        # Channels have dropped old builds, so R itself may have to be a later build than the day.
        attempts = [(declared, as_of), (declared or (as_of and current_on(as_of, "r")), None), (None, None)]
        for series, day in dict.fromkeys(attempts):
            # As CRAN's own builds of R do, this brings MASS, lattice, Matrix and the like.
            specs = [f"r-base {series}.*" if series else "r-base", "r-recommended"]
            request = CondaRequest(specs=specs, wishes=wishes, tools=tools, prefix="/r", as_of=day)
            try:
                answer = self._provide(request)
            except InstallError as error:
                failure = error
                continue
            if declared != series and declared:
                built.doubt, built.stand_in = f"R {declared} could not be had", True
            if day != as_of:
                self._session.notes.append(f"The channels have no R of {as_of}; later builds were taken.")
            return request, answer
        hint = "Add a --channel that has it."
        raise InconclusiveError(
            "interpreter unavailable", f"R could not be installed: {failure.message}", hint
        )

    def _provide(self, request: CondaRequest) -> CondaAnswer:
        if self._in_env:
            answer = install_conda(self._session, request, self._built.folder)
        else:
            self._prefix, answer = shared_prefix(self._session, request, _set_tools_aside)
        return answer

    def _find_source(self, name: str, answer: CondaAnswer, above: tuple[str, ...]) -> None:
        if name in (*self._sources, *above) or len(self._sources) >= _MAX_SOURCES:
            return
        item = self._wanted.get(name)
        if source := self._repositories.find(name, _pin(item) if item else "", self._prefix.source):
            for need in source.needs:
                is_there = need in _WITH_R or _version_in(answer, need)
                if need in answer.unmet or not is_there:
                    self._find_source(need, answer, (*above, name))
            self._sources[name] = source

    def _still_needed(self, roots: Iterable[str], answer: CondaAnswer) -> set[str]:
        needed, pending = set(), [name for name in roots if name in self._sources]
        while pending:
            needed.add(name := pending.pop())
            needs = (
                need for need in self._sources[name].needs if need in self._sources and need not in needed
            )
            pending += [need for need in needs if not _version_in(answer, need)]
        return needed

    def _build_sources(self, answer: CondaAnswer) -> dict[str, str]:
        """Build them without the network, and give the error of each that fails."""
        session, needed = self._session, self._still_needed(self._wanted, answer)
        sources = [source for name, source in self._sources.items() if name in needed]
        if not sources:
            return {}

        def make(library: Path) -> None:
            errors = {}
            for source in sources:
                session.progress(f"Building {source.name} {source.version} from source")
                archive = Mount(source.archive, f"/source/{source.name}_{source.version}.tar.gz")
                job = Job(
                    command=(*_INSTALL, f"--library={_BUILT_LIBRARY}", archive.target),
                    mounts=(
                        self._prefix,
                        archive,
                        Mount(library / "packages", _BUILT_LIBRARY, writable=True),
                    ),
                    variables={
                        "PATH": f"{self._prefix.target}/bin:{SYSTEM_PATH}",
                        "R_LIBS": _BUILT_LIBRARY,
                        "R_INSTALL_STAGED": "false",
                    },
                )
                (library / "packages").mkdir(0o755, exist_ok=True)
                if not (result := session.install(job)).ok:
                    said = re.findall(r"(?im)^.*\berror\b.*", result.output) or [raised_in(result).message]
                    errors[source.name] = " ".join(said[0].split())[:200]
            (library / "errors").write_text("".join(f"{name} {error}\n" for name, error in errors.items()))

        if self._in_env:
            make(library := session.folder("library"))
        else:
            # Nothing of the artifact's goes into it, so other runs may have it too.
            library = session.cached("r-libraries", (self._prefix, sources, session.options.image), make)
        self._built.mounts.append(Mount(library / "packages", _BUILT_LIBRARY))
        failures = dict(
            line.split(" ", 1) for line in read_left_file(library / "errors").decode().splitlines()
        )
        self._built.packages |= {f"r-{s.name.lower()}": s.version for s in sources if s.name not in failures}
        return failures

    def _account_for(self, item: Requirement, answer: CondaAnswer, failure: str | None) -> None:
        """A package that we could not provide stops only the steps that load it, and settles nothing."""
        session, built, name = self._session, self._built, item.name
        is_built = name in self._sources and not failure
        version = self._sources[name].version if is_built else _version_in(answer, name)
        if version and _pin(item) and not same_version(version, _pin(item)):
            built.doubt, built.stand_in = "built with other versions than those declared", True
        if version:
            return
        built.doubt = built.doubt or f"{name} could not be installed"
        if failure:
            hint = f"It does not build here: {failure}"
        elif item.url:
            hint = f"It comes from {item.url}, which reprolens does not fetch. Name an --image that has it."
        elif fault := self._repositories.fault:
            hint = f"It is not in the conda channels, and CRAN or Bioconductor could not be asked: {fault}"
        else:
            session.notes.append(f"{item.at}: {name} is not in the conda channels, CRAN or Bioconductor.")
            return
        built.leave_out(session, LeftOut(f"The R package {name}", hint, "named", name))

    def _install_own_package(self) -> None:
        session, built, folder = self._session, self._built, self._build.recipe.r_project
        if folder is not None:
            session.progress("Building the artifact's own package")
            copy = Mount(copy_artifact(session, self._build.listing), ARTIFACT, writable=True)
            job = built.job(
                session, (*_INSTALL, f"--library={_OWN_LIBRARY}", "."), (copy,), f"{ARTIFACT}/{folder}"
            )
            # In a conda environment, pip's packages are still to be installed, with the user's settings.
            mounts = tuple(replace(m, writable=False) if m.source == built.folder else m for m in job.mounts)
            if not session.install(replace(job, mounts=mounts)).ok:
                hint = "It does not build here; the install log says why."
                built.leave_out(session, LeftOut("The artifact's own R package", hint, "r"))


def _version_in(answer: CondaAnswer, name: str) -> str | None:
    return answer.packages.get(f"r-{name.lower()}") or answer.packages.get(f"bioconductor-{name.lower()}")


def _set_tools_aside(prefix: Path, answer: CondaAnswer) -> None:
    """Out of R's own library, the kernel's packages cannot stand in for undeclared ones."""
    aside = prefix / "lib/R/tools"
    for folder in list(prefix.glob("lib/R/library/*")):
        if f"r-{folder.name.lower()}" in answer.tools:
            aside.mkdir(exist_ok=True)
            folder.rename(aside / folder.name)
