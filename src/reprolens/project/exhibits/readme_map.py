"""The README's own map: which scripts and files it names with each figure and table."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from reprolens.facts.project import Block, Readme
from reprolens.project.exhibits.labels import labels_in_prose

_OF_OTHERS = re.compile(r"(?i)\b(?:original|reference) (?:paper|article|publication|study|work)|\bet al\b")
_MAKING = re.compile(
    r"(?i)\b(?:run|execut|reproduc|replicat|(?:re)?generat|produc|(?:re)?creat|make|obtain|plot)"
)
_NAME = re.compile(r"[\w./-]*\w\.[A-Za-z]\w{0,5}\b")
_SENTENCE_END = re.compile(r"(?<=[a-z)\d`]{2}[.;])(?<![Ff]ig\.)(?<![Ff]igs\.)(?<!Tab\.)\s+(?=[A-Z`a-z])")


class Entry(NamedTuple):
    labels: list[str]
    names: list[str]
    """Files, as it spells them."""
    lines: list[tuple[str, int]]
    """The places whose commands go with the labels."""
    cites_others: bool


def readme_entries(readme: Readme) -> Iterator[Entry]:
    for section in readme.sections:
        above = Entry(labels_in_prose(section.heading), [], [], bool(_OF_OTHERS.search(section.heading)))
        yield above._replace(names=_NAME.findall(section.heading))
        current = above
        for block in section.blocks:
            if not (current.labels or re.search(r"(?i)fig|tab", block.text)):
                continue
            entries = list(_entries(block, current if block.kind == "code" else above))
            yield from entries
            # 'To make Figure 2, run:' speaks for the code that follows.
            asks = block.text.endswith(":") or (
                entries and _MAKING.search(block.text) and not entries[-1].names
            )
            current = entries[-1] if block.kind != "code" and entries and asks else above


def _entries(block: Block, inherited: Entry) -> Iterator[Entry]:
    path, first = block.at.path, block.at.line or 1
    lines = block.text.split("\n")
    is_list = (
        block.kind == "code" or sum(bool(labels_in_prose(line) and _NAME.search(line)) for line in lines) > 1
    )
    if is_list:
        for number, line in enumerate(lines, first):
            own = labels_in_prose(line)
            entry = Entry(own, [], [], bool(_OF_OTHERS.search(line))) if own else inherited
            if own and line.lstrip().startswith("#"):
                inherited = entry
            yield entry._replace(names=_NAME.findall(line), lines=[(path, number)])
        return
    sentences = _SENTENCE_END.split(block.text) if block.kind == "prose" else [block.text]
    if sum(bool(labels_in_prose(sentence)) for sentence in sentences) <= 1:
        sentences = [block.text]
    for sentence in sentences:
        own = labels_in_prose(sentence)
        links = [link.target for link in block.links if "://" not in link.target and link.text in sentence]
        places = [(path, first + n) for n in range(len(lines))] if len(sentences) == 1 else []
        cites_others = bool(_OF_OTHERS.search(sentence)) if own else inherited.cites_others
        yield Entry(own or inherited.labels, [*_NAME.findall(sentence), *links], places, cites_others)
