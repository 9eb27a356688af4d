"""How closely the versions of the dependencies are fixed."""

import re
from collections.abc import Sequence

from msgspec import Struct

from reprolens.artifact.imports import Need
from reprolens.checks.readiness.environment.usage import (
    advice_for,
    is_unread_source,
    main_language,
    manifests_of,
)
from reprolens.checks.readiness.metric import (
    advise,
    metric,
    not_applicable,
    note,
    scored,
    seen,
    some,
    unknown,
)
from reprolens.ecosystems.install_commands import read_installs
from reprolens.ecosystems.specs import is_tooling
from reprolens.facts.artifact import Facts
from reprolens.facts.environment import Manifest, Requirement
from reprolens.knowledge.package_tables import names, pypi_name
from reprolens.model.location import Location
from reprolens.model.readiness import Advice, Observation
from reprolens.text import plural

_LOCK = {
    "pypi": "`uv pip compile --generate-hashes`, `uv lock` or `poetry lock`",
    "conda": "conda-lock or `conda list --explicit`",
    "r": "`renv::snapshot()`",
    "julia": "`Pkg.resolve()`, which writes Manifest.toml",
    "native": "Cargo, Conan, Spack or Nix",
    "stata": "`sysdir set PLUS` and `ssc install`, as an ado folder",
}
_ASIDE = r"(?i)(?:^|/)(?:examples?|tutorials?|demos?|archived?|old|deprecated|benchmarks?)(?:/|$)"
_STRICTNESS = {"none": 0.0, "range": 0.5, "exact": 1.0}


class _Description(Struct, frozen=True):
    path: str
    packages: list[Requirement]
    locked: bool = False

    @property
    def share(self) -> float:
        return sum(_STRICTNESS[item.pin] for item in self.packages) / len(self.packages)


@metric
def dep_pinning(facts: Facts) -> Observation:
    """Are the versions of the dependencies fixed?

    The best description of the project's own environment counts; those of its docs and its development
    tools do not. A lock file or hashes rank highest, then exact versions throughout, then the share of
    requirements with a version (a range counts half), then names alone, also in the README. The interpreter
    and pip are not counted. It does not apply to Python code that needs only the standard library.
    """
    needed = facts.imports.needs
    best = max(_descriptions(facts, needed), key=lambda found: (found.locked, found.share), default=None)
    if best and (best.locked or needed or not _only_python(facts)):
        return _observe(best)
    if not needed and _only_python(facts):
        return not_applicable("the code needs only Python's standard library")
    language = main_language(facts)
    level = "exact" if language == "python" else "locked"
    advice = advise(advice_for(facts)["declare"], dep_pinning={level: 1}, import_resolvability={"share": 1})
    if listed := _listed_in_readme(facts, needed):
        return scored({"names_only": 1}, [seen(listed, "packages are named only in the README")], advice)
    unreadable = unknown(facts, facts.environment.unread.__contains__)
    return unreadable or scored({}, [note("no dependency file lists a package")], advice)


def _only_python(facts: Facts) -> bool:
    languages = {script.language for script in facts.scripts if script.lines} - {"shell"}
    return languages == {"python"} and not any(is_unread_source(item.path) for item in facts.unread)


def _descriptions(facts: Facts, needed: list[Need]) -> list[_Description]:
    """The project's files; failing those, its examples' or development files; then its install lines."""
    imported = {facts.imports.distribution(need.package) for need in needed}
    described = [(m, found) for m in manifests_of(facts) if (found := _describe(m)).packages]
    covered = {d.path: len({pypi_name(item.name) for item in d.packages} & imported) for _, d in described}
    own = [d for m, d in described if m.role == "project" and not re.search(_ASIDE, m.folder)]
    own = own or [d for m, d in described if m.role == "project" or (m.role != "docs" and covered[d.path])]
    if own:
        # A few pinned extras are not the environment, where another file lists most of what is imported.
        most = max(covered[found.path] for found in own)
        main = {m.path for m, _ in described if m.installable and m.folder == facts.project.home}
        main |= {d.path for d in own if d.locked or d.packages[0].ecosystem not in ("pypi", "conda")}
        return [d for d in own if d.path in main or covered[d.path] * 2 >= most]
    by_code = _distinct(facts.imports.installed_by_code)
    enough = by_code and sum(need.declared for need in needed) * 2 >= len(needed)
    return [_Description(by_code[0].at.path, by_code)] if enough else []


def _describe(manifest: Manifest) -> _Description:
    required = _distinct([item for item in manifest.requirements if not item.optional])
    return _Description(manifest.path, required, manifest.locked)


def _distinct(requirements: Sequence[Requirement], /) -> list[Requirement]:
    """Each package once, under its strictest requirement."""
    strictest = sorted(requirements, key=lambda item: _STRICTNESS[item.pin])
    counted = (item for item in strictest if not is_tooling(item) and item.local is None)
    return list({item.name or item.url: item for item in counted}.values())


def _observe(best: _Description) -> Observation:
    count = plural(len(best.packages), "package")
    if best.locked:
        return scored({"locked": 1}, [seen(best.path, f"locks {count}")])
    loose = [item for item in best.packages if item.pin != "exact"]
    if not loose:
        tool = _LOCK[best.packages[0].ecosystem]
        lock = advise(f"Commit a lock file, made with {tool}.", dep_pinning={"locked": 1})
        return scored({"exact": 1}, [seen(best.path, f"exact versions for {count}")], lock)
    ranged = sum(item.pin == "range" for item in loose)
    summary = f"{count}: {len(best.packages) - len(loose)} exact, {ranged} ranged, {len(loose) - ranged} open"
    evidence = [seen(best.path, summary)] + [
        seen(item.at, f"{item.name or 'an address'} has {'a range' if item.pin == 'range' else 'no version'}")
        for item in loose
    ]
    measures = {"versioned_share": best.share} if best.share else {"names_only": 1.0}
    return scored(measures, evidence, _pin_advice(best.path, loose))


def _pin_advice(path: str, loose: list[Requirement]) -> Advice:
    ecosystem = loose[0].ecosystem
    # Packaging metadata should keep its ranges: exact versions belong beside it.
    if ecosystem not in ("pypi", "conda") or path.lower().endswith((".py", ".cfg", ".toml")):
        return advise(
            f"Commit a lock file beside {path}, made with {_LOCK[ecosystem]}.", dep_pinning={"locked": 1}
        )
    listed = some(item.name or "each address" for item in loose)
    return advise(f"In {path}, give {listed} the exact version that you ran.", dep_pinning={"exact": 1})


def _listed_in_readme(facts: Facts, needed: list[Need]) -> Location | None:
    readme = facts.project.readme
    for install in read_installs(readme.commands):
        if not all(map(is_tooling, install.packages)):
            return install.at
    known = {need.package.lower() for need in needed}
    known |= {name for need in needed if (name := facts.imports.distribution(need.package))}
    # Where the code could not be read, what it needs is not known.
    known = known or set(names("common") if "requirements" in readme.covers else ())
    for section in readme.sections if known else ():
        on_topic = bool(section.topics & {"install", "requirements"})
        for block in section.blocks:
            if block.kind != "code" or on_topic:
                named = known.intersection(re.findall(r"[a-z][\w-]*\w", block.text.lower()))
                says_so = named and re.search(r"(?i)requir|depend|install|need|packages|librar", block.text)
                listed = len(block.text.split()) <= 3
                if named and (on_topic or listed or (says_so and len(named) >= min(2, len(needed)))):
                    return block.at
    return None
