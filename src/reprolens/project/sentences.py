"""What the prose of a section plainly does, whatever its heading."""

import re
from collections.abc import Iterator
from functools import cache

from reprolens.facts.project import Block, Section
from reprolens.knowledge.vocabulary import table
from reprolens.model.location import Location
from reprolens.project.terms import sentences

MAX_SENTENCES = 300
"""Of one block."""
MAX_SENTENCE = 1000


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(table("documents")["patterns"][name], re.VERBOSE)


def line_at(block: Block, offset: int) -> Location:
    return Location(block.at.path, block.at.cell, (block.at.line or 1) + block.text.count("\n", 0, offset))


def located_sentences(block: Block) -> Iterator[tuple[str, Location]]:
    line, counted = block.at.line or 1, 0
    for offset, sentence in sentences(block.text)[:MAX_SENTENCES]:
        line, counted = line + block.text.count("\n", counted, offset), offset
        yield sentence[:MAX_SENTENCE], Location(block.at.path, block.at.cell, line)


def _first(section: Section, name: str, *hints: str) -> Location | None:
    """The first line of prose that matches. `hints` spare most blocks the pattern."""
    for block in section.blocks:
        lower = block.text.lower().replace("\n", " ") if block.kind != "code" else ""
        if any(map(lower.__contains__, hints)) and (match := pattern(name).search(lower)):
            return line_at(block, match.start())
    return None


def states_requirements(section: Section) -> bool:
    hints = ("requir", "need", "depend", "tested", "relies", "following", "installed")
    return _first(section, "requirements", *hints) is not None


def describes_results(section: Section) -> Location | None:
    hints = ("output", "result", "should", "print", "produce", "generate", "figure", "plot")
    return _first(section, "results", *hints)


def tells_how_to_install(section: Section) -> Location | None:
    return _first(section, "install", "install", "environment", "dockerfile")
