"""A manifest while it is being read."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Any

from msgspec.structs import replace

from reprolens.ecosystems.specs import conda_runtimes
from reprolens.facts.environment import IndexOption, Manifest, Problem, Requirement, Runtime
from reprolens.model.location import Location
from reprolens.readers.paths import folder_of
from reprolens.readers.project_files import ProjectFiles
lazy from reprolens.ecosystems.conda.specs import conda_requirement
lazy from reprolens.ecosystems.pypi.specs import pip_requirement

_SEARCH_WINDOW = 50_000


class Draft:
    def __init__(self, files: ProjectFiles, path: str) -> None:
        self.files = files
        self.path = path
        self.folder = folder_of(path)
        self.text = files.text(path)
        self.requirements: list[Requirement] = []
        self.constraints: list[Requirement] = []
        self.runtimes: list[Runtime] = []
        self.problems: list[Problem] = []
        self.cautions: list[Problem] = []
        self.index_options: list[IndexOption] = []
        self.includes: dict[str, None] = {}
        self.complete = True
        self._cursor = 0

    def line(self, number: int | None) -> Location:
        return Location(self.path, None, number)

    def locate(self, *needles: str) -> Location:
        """Where one of these next stands, for parsers that keep no positions. The search is bounded."""
        for start in (self._cursor, 0):
            for needle in needles:
                if (position := self.text.find(needle, start, start + _SEARCH_WINDOW)) >= 0:
                    self._cursor = position
                    return self.line(bisect_right(self._line_ends, position + needle.startswith("\n")) + 1)
        return self.line(None)

    def locate_key(self, key: str) -> Location:
        return self.locate(f"\n{key} ", f"\n{key}=", f'"{key}"', key)

    @cached_property
    def _line_ends(self) -> list[int]:
        return list(accumulate(len(line) + 1 for line in self.text.split("\n")))

    def parse_pip(self, text: str, at: Location) -> Requirement | None:
        """The requirement, or None with the problem noted."""
        found = pip_requirement(text, at, self.folder)
        if not found:
            self.problems.append(Problem("invalid-line", text.strip()[:200], at))
        return found

    def add_metadata(
        self, text: str, at: Location, group: str | None = None, marker: str | None = None
    ) -> None:
        """A requirement in a package's metadata, where an address must follow a name."""
        if found := self.parse_pip(text, at):
            self.add(found, group, marker)
            if found.url and text.strip().startswith(found.url):
                named = f"{found.name} @ {found.url.partition('#egg=')[0]}" if found.name else None
                self.cautions.append(Problem("unnamed-address", found.url, at, replacement=named))

    def add_conda(self, text: str, at: Location, group: str | None = None) -> None:
        if found := conda_requirement(text, at):
            self.add(found, group)
        else:
            self.problems.append(Problem("invalid-conda-line", text[:200], at))

    def add(self, requirement: Requirement, group: str | None = None, marker: str | None = None) -> None:
        if group:
            requirement = replace(requirement, optional=True, group=group)
        if marker:
            both = f"({requirement.marker}) and ({marker})" if requirement.marker else marker
            requirement = replace(requirement, marker=both)
        self.requirements.append(requirement)

    def finish(self, format: str, **fields: Any) -> Manifest:
        needed = [requirement for requirement in self.requirements if not requirement.optional]
        return Manifest(
            path=self.path,
            format=format,
            requirements=tuple(self.requirements),
            constraints=tuple(self.constraints),
            runtimes=(*self.runtimes, *conda_runtimes(needed)),
            problems=tuple(self.problems),
            cautions=tuple(self.cautions),
            index_options=tuple(self.index_options),
            includes=tuple(self.includes),
            complete=self.complete,
            **fields,
        )
