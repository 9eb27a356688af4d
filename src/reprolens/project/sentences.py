"""What the prose of a section plainly does, whatever its heading."""

import re
from functools import cache

from reprolens.facts.project import Section
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location


@cache
def _pattern(name: str) -> re.Pattern[str]:
    return re.compile(table("documents")["patterns"][name], re.VERBOSE)


def _first(section: Section, name: str, *hints: str) -> Location | None:
    """The first line of prose that matches. `hints` spare most blocks the pattern."""
    for block in section.blocks:
        lower = block.text.lower().replace("\n", " ") if block.kind != "code" else ""
        if any(map(lower.__contains__, hints)) and (match := _pattern(name).search(lower)):
            line = (block.at.line or 1) + block.text.count("\n", 0, match.start())
            return Location(block.at.path, block.at.cell, line)
    return None


def states_requirements(section: Section) -> bool:
    hints = ("requir", "need", "depend", "tested", "relies", "following", "installed")
    return _first(section, "requirements", *hints) is not None


def describes_results(section: Section) -> Location | None:
    hints = ("output", "result", "should", "print", "produce", "generate", "figure", "plot")
    return _first(section, "results", *hints)


def tells_how_to_install(section: Section) -> Location | None:
    return _first(section, "install", "install", "environment", "dockerfile")
