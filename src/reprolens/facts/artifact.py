"""All that the readers found in one artifact."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property
from typing import TYPE_CHECKING

from msgspec import Struct

from reprolens.facts.code import Script
from reprolens.facts.environment import Environment
from reprolens.facts.plan import Plan
from reprolens.facts.project import Project
from reprolens.facts.trace import Trace
from reprolens.facts.waiver import Waiver
from reprolens.knowledge.package_tables import canonical, providers
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Unread
from reprolens.sources.listing import Listing

if TYPE_CHECKING:
    from reprolens.artifact.imports import ImportIndex


class Facts(Struct, frozen=True, dict=True):
    listing: Listing
    own: tuple[str, ...]
    """The project's files: no vendored code, bundled environments or checkpoints."""
    scripts: tuple[Script, ...]
    environment: Environment
    imports: ImportIndex
    project: Project
    unread: tuple[Unread, ...]
    digests: dict[str, str]
    waivers: tuple[Waiver, ...]
    traces: tuple[Trace, ...] = ()
    """What following each step of the plan meets."""
    incomplete_traces: tuple[Trace, ...] = ()
    """The same for the documented commands that have a placeholder, with each placeholder unknown."""

    @property
    def plan(self) -> Plan:
        return self.project.plan

    @cached_property
    def other_code(self) -> dict[str, str]:
        """The source files in languages that we do not read, each with its language."""
        known = table("other-languages")
        languages = {suffix: name for name, suffixes in known.items() for suffix in suffixes.split()}
        passed_over = self.script_at.keys() | {item.path for item in self.unread}
        return {
            path: languages[suffix]
            for path in self.own
            if (suffix := path[path.rfind(".") :].lower()) in languages and path not in passed_over
        } | {script.path: "another language" for script in self.scripts if script.language == "other"}

    @cached_property
    def share_read(self) -> float:
        """How much of the source, by size, is in languages that we read."""
        # Scripts for web pages come with saved reports and documentation, and can be very large.
        other = [path for path, language in self.other_code.items() if language != "JavaScript"]
        read = sum(len(text) for script in self.scripts if script.lines for text in script.text.values())
        unread = sum(map(self.listing.size, other if read else self.other_code))
        return read / (read + unread) if unread else 1.0

    @cached_property
    def script_at(self) -> dict[str, Script]:
        return {script.path: script for script in self.scripts}

    @cached_property
    def has_filled(self) -> Callable[[str], bool]:
        """Whether a file or link of this lower-case name, in any folder, has content."""
        size, by_name = self.listing.size, defaultdict(list)
        for path in (*self.own, *self.listing.links):
            by_name[path.rpartition("/")[2].lower()].append(path)
        return cache(lambda name: any(size(path) > 2 for path in by_name[name]))

    @cached_property
    def published_as(self) -> frozenset[str]:
        """The project's likely names on an index. A tutorial may bear that of the package it teaches."""
        own = set(self.own)
        declared = [item.project_name for item in self.environment.manifests if item.project_name]
        likely = [name for name in self.project.names if not providers(name) or f"{name}/__init__.py" in own]
        return frozenset(map(canonical, declared + likely))
