"""Ranges of versions. The constraints of every ecosystem are put into PEP 440 to be compared."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal

lazy from packaging.ranges import VersionRange
lazy from packaging.specifiers import SpecifierSet

from reprolens.facts.environment import Runtime, RuntimeName
from reprolens.model.location import Location

Pin = Literal["exact", "range", "none"]
CLAUSE = r"(===|==|!=|<=|>=|~=|[<>=^~≥]?)\s{0,4}v?(\d[\w.*+!]*)"


def pin_of(versions: str) -> Pin:
    if not versions:
        return "none"
    exact = any(clause.startswith("==") and "*" not in clause for clause in versions.split(","))
    return "exact" if exact else "range"


def release(version: str) -> tuple[int, ...]:
    """(1, 26, 4) for '1.26.4rc1'; empty where it starts with no number."""
    numbers = re.match(r"\d{1,18}(?:\.\d{1,18})*", version)
    return tuple(map(int, numbers[0].split("."))) if numbers else ()


@lru_cache(maxsize=4096)
def allowed(versions: str) -> VersionRange:
    """The versions that a specifier allows. A clause outside PEP 440 ('==1.1.1k') limits nothing."""
    found = VersionRange.full()
    for clause in filter(None, versions.replace("===", "==").split(",")):
        with suppress(ValueError):
            found &= SpecifierSet(clause).to_range()
    return found


def overlap(first: str, second: str) -> bool:
    """Whether some version satisfies both specifiers."""
    return not allowed(first).is_disjoint(allowed(second))


def admits(versions: str, series: str) -> bool:
    """Whether a specifier allows some release of a series, such as '3.9'."""
    return overlap(versions, f"=={series}.*")


def series(version: str) -> str:
    """'3.11' stands for any 3.11 release; '3.11.8' for that one."""
    version = version.rstrip(".*")
    return f"=={version}" if version.count(".") >= 2 else f"=={version}.*"


def from_semver(spec: str, bare: str = "==") -> str:
    """Poetry's and Julia's carets and tildes. Alternatives become the one range that spans them all."""
    alternatives = re.split(r"\|\|?|," if bare == "^" else r"\|\|?", spec)
    ranges = [_semver_clauses(alternative, bare) for alternative in alternatives]
    if len(ranges) == 1:
        return ",".join(ranges[0])
    lows = [next((c.lstrip("=>") for c in clauses if c[0] in "=>"), "").rstrip(".*") for clauses in ranges]
    highs = [next((c for c in clauses if c[0] == "<"), "") for clauses in ranges]
    bounds = [f">={min(lows, key=release)}"] if all(lows) else []
    if all(highs):
        bounds.append(max(highs, key=lambda clause: release(clause.lstrip("<="))))
    return ",".join(bounds)


def _semver_clauses(spec: str, bare: str) -> list[str]:
    low, hyphen, high = spec.partition(" - ")
    if hyphen and release(high.strip()):
        return [f">={low.strip()}", _below_next(release(high.strip()), 2)]
    clauses = []
    for operator, version in re.findall(CLAUSE, spec):
        operator = {"": bare, "=": "==", "≥": ">="}.get(operator, operator)
        numbers = release(version)
        if operator in ("^", "~"):
            kept = 1 if operator == "~" else next((i for i, n in enumerate(numbers) if n), len(numbers))
            clauses += [f">={version.rstrip('.*')}", _below_next(numbers, kept)]
        else:
            clauses.append(operator + version)
    return clauses


def _below_next(numbers: tuple[int, ...], position: int) -> str:
    *kept, last = numbers[: position + 1]
    return "<" + ".".join(map(str, [*kept, last + 1]))


def runtime(language: RuntimeName, versions: str, at: Location) -> list[Runtime]:
    """The declaration, or none where it names no version."""
    versions = "".join(versions.split())
    if not re.search(r"\d", versions):
        return []
    return [Runtime(language, series(versions) if versions[0].isdigit() else versions, at)]
