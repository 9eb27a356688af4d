"""Versions that exclude each other."""

import re
from collections.abc import Iterator
from functools import cache

from reprolens.ecosystems.subject import Subject, about
from reprolens.ecosystems.versions import allowed, overlap
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding
from reprolens.knowledge.package_tables import table

_MAX_PER_PACKAGE = 20


def find(subject: Subject) -> Iterator[Finding]:
    wanted = {item.name for item in subject.for_pip}
    limits = [item for item in subject.manifest.constraints if item.name in wanted]
    for_conda = [i for i in subject.manifest.requirements if i.ecosystem == "conda" and not i.optional]
    yield from _contradictions(subject.for_pip + limits)
    if subject.manifest.format == "conda":
        yield from _contradictions(for_conda)
    yield from _known_conflicts({i.name: i for i in subject.for_pip if i.versions and not i.marker})


def _contradictions(requirements: list[Requirement]) -> Iterator[Finding]:
    accepted: dict[tuple[str, str | None], list[Requirement]] = {}
    for item in requirements:
        if not item.versions or not item.name:
            continue
        earlier = accepted.setdefault((item.name, item.marker), [])
        together = ",".join(other.versions for other in (*earlier, item))
        if "," not in together or not allowed(together).is_empty:
            earlier += [item][: _MAX_PER_PACKAGE - len(earlier)]
            continue
        other = next(
            (other for other in (item, *earlier) if not overlap(other.versions, item.versions)), None
        )
        other = other or earlier[-1]
        both = f"`{item.text}`" + ("" if other is item else f" and `{other.text}` ({other.at})")
        fix = f"Keep one requirement on {item.name}, for the version that you ran."
        yield about(item, "contradictory-pins", "high", f"no version satisfies {both}", fix)


def _known_conflicts(pinned: dict[str, Requirement]) -> Iterator[Finding]:
    for name, item in pinned.items() if len(pinned) > 1 else ():
        for releases, needs in _needs().get(name.removesuffix("-gpu").removesuffix("-cpu"), ()):
            for other, versions in needs if allowed(item.versions).is_subset(allowed(releases)) else ():
                if other in pinned and not overlap(pinned[other].versions, versions):
                    message = (
                        f"{item.text} needs {other}{versions}, but the file asks for {pinned[other].text}"
                    )
                    fix = f"Give {other} a version in {versions}, or choose another {name}."
                    yield about(pinned[other], "known-conflict", "high", message, fix)


@cache
def _needs() -> dict[str, list[tuple[str, list[tuple[str, str]]]]]:
    def split(text: str) -> tuple[str, str]:
        name = re.split("[<>=]", text)[0]
        return name, text.removeprefix(name)

    needs: dict[str, list[tuple[str, list[tuple[str, str]]]]] = {}
    for releases, others in table("conflicts").items():
        name, versions = split(releases)
        needs.setdefault(name, []).append((versions, list(map(split, others))))
    return needs
