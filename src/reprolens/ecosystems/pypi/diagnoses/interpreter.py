"""Versions that do not suit the Python that they will get."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import chain, islice

from msgspec.structs import replace

from reprolens.ecosystems.subject import Subject, about
from reprolens.ecosystems.versions import admits, overlap, release
from reprolens.facts.environment import Requirement, Runtime
from reprolens.facts.finding import Finding
from reprolens.knowledge.package_tables import names, table

Python = tuple[int, ...]
PYTHONS: frozenset[Python] = frozenset([(2, 7), *((3, minor) for minor in range(3, 30))])
_OLDEST_IN_USE: Python = (3, 10)
_NEWEST_RETIRED: Python = (3, 6)
_ANY_FUTURE_RELEASE = ">=99999"


def find(subject: Subject) -> Iterator[Finding]:
    known = [i for i in subject.for_pip if not i.marker and i.name in table("pythons")]
    fitting = [(i, fitting_pythons(i.name, i.versions)) for i in known if i.versions]
    if not known and not subject.manifest.project_name and not subject.manifest.installable:
        return
    declared = _declared(subject)
    chosen = [found for found in declared if max(_allowed(found), default=()) < max(PYTHONS)]
    allowed = frozenset().union(*map(_allowed, chosen)) or PYTHONS.intersection(*map(_allowed, declared))
    misfits = [(item, fits) for item, fits in fitting if allowed and not fits & allowed]
    for item, fits in misfits:
        yield _against_declared(item, fits, allowed, (chosen or declared)[0])
    if not misfits and not chosen:
        findings = chain(
            _without_a_choice(subject, fitting, allowed) if fitting else (),
            _above_notebooks(subject),
            _on_retired_python(subject, known),
        )
        yield from islice(findings, 1)


def _declared(subject: Subject) -> list[Runtime]:
    """The file's own Python, or else all that the files around it, recipes and scripts ask for."""
    manifest = subject.manifest
    own = [found for found in manifest.runtimes if found.language == "python"]
    if manifest.format == "conda":
        return own
    places = dict.fromkeys(("", manifest.folder, None))
    return own + [found for place in places for found in subject.told.pythons.get(place, ())]


def _against_declared(
    item: Requirement, fits: frozenset[Python], allowed: frozenset[Python], python: Runtime
) -> Finding:
    asked = f"{python.at.path} asks for Python {python.specifier.removeprefix('==').removesuffix('.*')}"
    fix = f"Declare Python {_describe(fits)}, or choose a version of {item.name} that suits this one."
    if min(fits) > max(allowed):
        message = f"{item.text} needs Python {_show(min(fits))} or later, but {asked}"
        return about(item, "needs-newer-python", "high", message, fix, shared=True)
    # One release later, the source often still compiles.
    hopeless = item.name in names("system", "no-source") or min(allowed) > (3, max(fits)[1] + 1)
    message = f"{item.text} has no wheel after Python {_show(max(fits))}, but {asked}"
    return about(item, "no-wheel", "high" if hopeless else "medium", message, fix, shared=True)


def _without_a_choice(
    subject: Subject, fitting: list[tuple[Requirement, frozenset[Python]]], allowed: frozenset[Python]
) -> Iterator[Finding]:
    """Nothing that an installer reads picks a Python: readers take a current one, or the notebooks' one."""
    oldest, old_fits = min(fitting, key=lambda pair: max(pair[1]))
    newest, new_fits = max(fitting, key=lambda pair: min(pair[1]))
    common = old_fits & new_fits
    ends = f"{oldest.text} has no wheel after Python {_show(max(old_fits))}"
    begins = f"{newest.text} needs Python {_show(min(new_fits))} or later"
    if not common:
        fix = "Pin the versions of one environment that works."
        yield about(oldest, "no-common-python", "medium", f"{ends}, but {begins}", fix)
        return
    stated = [found for found in subject.facts.environment.documented_runtimes if found.language == "python"]
    if any(min(_allowed(found), default=()) in common for found in stated):
        return
    recorded = [version for version in subject.told.recorded if version in allowed]
    suited = [version for version in recorded if version in common]
    fix = (
        f"Declare Python {_show(suited[0]) if suited else _describe(common)}, for example in .python-version."
    )
    if max(common) < _OLDEST_IN_USE:
        message = f"{ends}, and nothing tells a reader to use so old a Python"
        kind = "old-pins" if suited and len(suited) == len(recorded) else "old-pins-unrecorded"
        yield about(oldest, kind, "low" if kind == "old-pins" else "medium", message, fix)
    elif older := [version for version in recorded if version < min(common)]:
        message = f"{begins}, but notebooks were last run on {_show(older[0])} and no file rules that out"
        yield about(newest, "newer-than-notebooks", "medium", message, fix)


def _above_notebooks(subject: Subject) -> Iterator[Finding]:
    """The package refuses the Python that a notebook records, so that notebook has not met today's code."""
    manifest = subject.manifest
    is_project = manifest.installable or manifest.project_name
    floors = (found for found in manifest.runtimes if found.language == "python" and is_project)
    for floor in floors:
        lowest = min(_allowed(floor), default=())
        if older := [version for version in subject.told.recorded if version < lowest]:
            yield Finding(
                subject=f"Python {floor.specifier}",
                at=floor.at,
                confidence="medium",
                kind="newer-than-notebooks",
                cause="python newer-than-notebooks",
                message=f"this needs Python {_show(lowest)} or later, "
                f"but notebooks were last run on {_show(older[0])}",
                fix="Run them again on a Python that it allows, and give that one in .python-version.",
            )


def _on_retired_python(subject: Subject, known: list[Requirement]) -> Iterator[Finding]:
    """pip then takes the last release that claims to suit it, which often has no wheel and does not build."""
    retired = [version for version in subject.told.recorded if version <= _NEWEST_RETIRED]
    loose = [item for item in known if overlap(item.versions, _ANY_FUTURE_RELEASE)]
    if retired and loose:
        message = (
            f"notebooks were last run on Python {_show(retired[0])}, which packages no longer support, "
            f"and nothing says which {loose[0].name} worked there"
        )
        fix = "Run them on a current Python, then declare it and pin the versions."
        found = about(loose[0], "retired-python", "medium", message, fix)
        yield replace(found, cause=found.kind)


def _allowed(declared: Runtime) -> frozenset[Python]:
    return _pythons_in(declared.specifier)


@lru_cache(maxsize=256)
def _pythons_in(versions: str) -> frozenset[Python]:
    return frozenset(python for python in PYTHONS if admits(versions, _show(python)))


def fitting_pythons(name: str, versions: str) -> frozenset[Python]:
    """The Pythons on which some allowed release can be installed."""
    fits = frozenset().union(*(pythons for releases, pythons in _steps(name) if overlap(releases, versions)))
    return fits or PYTHONS


@cache
def _steps(name: str) -> list[tuple[str, frozenset[Python]]]:
    """Each range of releases, with the Pythons that it has wheels for."""
    steps, end = [], ""
    for entry in reversed(table("pythons")[name]):
        first, _, pythons = entry.partition("=")
        low, high = map(release, pythons.split("-"))
        steps.append((f">={first}.dev0{end}", frozenset(p for p in PYTHONS if low <= p <= (high or p))))
        end = f",<{first}"
    return steps


def _show(python: Python) -> str:
    return ".".join(map(str, python))


def _describe(pythons: Iterable[Python]) -> str:
    ordered = sorted(pythons)
    return f"{_show(ordered[0])} or later" if ordered[-1] == max(PYTHONS) else _show(ordered[-1])
