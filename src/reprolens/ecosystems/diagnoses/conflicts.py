"""Versions that exclude each other."""

import re
from collections.abc import Iterator
from functools import cache

from reprolens.ecosystems.diagnoses.subject import Subject, about
from reprolens.ecosystems.spans import Span, span
from reprolens.facts.environment import Requirement
from reprolens.facts.finding import Finding
from reprolens.knowledge.package_tables import table


def find(subject: Subject) -> Iterator[Finding]:
    wanted = {item.name for item in subject.for_pip}
    limits = [item for item in subject.manifest.constraints if item.name in wanted]
    for_conda = [i for i in subject.manifest.requirements if i.ecosystem == "conda" and not i.optional]
    yield from _contradictions(subject.for_pip + limits)
    if subject.manifest.format == "conda":
        yield from _contradictions(for_conda)
    yield from _known_conflicts({i.name: i for i in subject.for_pip if i.versions and not i.marker})


def _contradictions(requirements: list[Requirement]) -> Iterator[Finding]:
    """Ranges on a line have nothing in common exactly when the highest floor and lowest ceiling have not."""
    extremes: dict[tuple[str, str | None], tuple[Requirement, Requirement]] = {}
    for item in requirements:
        if not item.versions or not item.name:
            continue
        floor, ceiling = extremes.get((item.name, item.marker), (item, item))
        floor = max(floor, item, key=lambda other: span(other.versions).low)
        ceiling = min(ceiling, item, key=lambda other: span(other.versions).high)
        if span(floor.versions) & span(ceiling.versions):
            extremes[item.name, item.marker] = floor, ceiling
        else:
            other = floor if ceiling is item else ceiling
            both = f"`{item.text}`" + ("" if other is item else f" and `{other.text}` ({other.at})")
            fix = f"Keep one requirement on {item.name}, for the version that you ran."
            yield about(item, "contradictory-pins", "high", f"no version satisfies {both}", fix)


def _known_conflicts(pinned: dict[str, Requirement]) -> Iterator[Finding]:
    for name, item in pinned.items() if len(pinned) > 1 else ():
        for releases, needs in _needs().get(name.removesuffix("-gpu").removesuffix("-cpu"), ()):
            for other, versions in needs if span(item.versions).within(releases) else ():
                if other in pinned and not span(pinned[other].versions) & span(versions):
                    message = (
                        f"{item.text} needs {other}{versions}, but the file asks for {pinned[other].text}"
                    )
                    fix = f"Give {other} a version in {versions}, or choose another {name}."
                    yield about(pinned[other], "known-conflict", "high", message, fix)


@cache
def _needs() -> dict[str, list[tuple[Span, list[tuple[str, str]]]]]:
    def split(text: str) -> tuple[str, str]:
        name = re.split("[<>=]", text)[0]
        return name, text.removeprefix(name)

    needs: dict[str, list[tuple[Span, list[tuple[str, str]]]]] = {}
    for releases, others in table("conflicts").items():
        name, versions = split(releases)
        needs.setdefault(name, []).append((span(versions), list(map(split, others))))
    return needs
