"""Data that a README says cannot be shared, and how to get access to them."""

import re
from collections.abc import Iterable, Iterator

from reprolens.facts.project import Block, Restriction, Section
from reprolens.project.layout import is_in
from reprolens.project.readme_files import is_readme
from reprolens.project.sentences import located_sentences
from reprolens.project.terms import Phrase
from reprolens.readers.literals import file_kind
from reprolens.readers.paths import folder_of

MAX_RESTRICTIONS = 50
MAX_ROUTE = 300
_HINT = re.compile(
    r"confiden|restrict|propriet|not |n't |n’t |unable|licen|agreement|request|access|credential|nda\b"
)
_CLAUSE = re.compile(r";|\b(?:but|while|whereas|however|except)\b|, (?=\S+ (?:contains|holds|has)\b)")
_PATH = re.compile(
    r"(?<![\w/:.@-])(?:\.?[\\/])?(?:[\w*.-]++[\\/])*+(?:[\w*-]++(?:\.\w{1,8}+){1,2})?(?![\w@])"
)


def read_restrictions(sections: Iterable[Section]) -> Iterator[Restriction]:
    for section in sections:
        heading = Phrase(section.heading)
        if "aside" in section.topics:
            continue
        # Under 'Restricted data', each file that is named is meant.
        if _restricts(heading) and not re.search(r"(?i)\bpublic|\band\b", section.heading) and section.blocks:
            named = [path for block in section.blocks for path in _paths(block.text)]
            if named:
                yield Restriction(
                    tuple(named), _route(section.blocks[0], section, section.heading), section.at
                )
        for block in section.blocks:
            if block.kind != "code" and _HINT.search(block.text.lower()) and not block.text.startswith("[ ]"):
                yield from _in_block(block, section)


def _restricts(phrase: Phrase) -> bool:
    return phrase.has("restricted", "plan") and not phrase.has("not_restricted", "plan")


def _in_block(block: Block, section: Section) -> Iterator[Restriction]:
    before = ""
    for sentence, at in located_sentences(block):
        for clause in _CLAUSE.split(sentence):
            phrase = Phrase(clause)
            if not _restricts(phrase):
                continue
            # 'claims.dta holds the claims. It is confidential.'
            is_continued = phrase.tokens[0] in ("it", "they", "this", "these", "both") or block.kind == "item"
            paths = (
                _paths(clause) or (_paths(before) if is_continued else []) or _listed_after(block, section)
            )
            is_of_all = phrase.is_about_data and {"some", "part", "if", "additional", "other"}.isdisjoint(
                phrase.tokens
            )
            # Another page, such as a manual, may speak of restricted data in general.
            if paths or (is_of_all and (is_readme(at.path) or "data" in at.path.lower())):
                # A README in a folder of data speaks of that folder.
                folder = [folder_of(at.path)] if is_in(at.path, "data") else []
                yield Restriction(tuple(paths or folder), _route(block, section, sentence), at)
        before = sentence


def _listed_after(block: Block, section: Section) -> list[str]:
    """The files of the list that 'These files are confidential:' opens."""
    paths: list[str] = []
    start = section.blocks.index(block) + 1 if block.text.endswith(":") else len(section.blocks)
    for item in section.blocks[start : start + 200]:
        if item.kind == "prose":
            break
        paths += _paths(item.text)
    return paths


def _paths(text: str) -> list[str]:
    found = (
        match[0].replace("\\", "/") for match in _PATH.finditer(re.sub(r"\S*://\S+|\S+@\S+", "", text[:5000]))
    )
    return [
        path
        for path in found
        if path.strip("./") and ("/" in (path[0], path[-1]) or file_kind(path) == "data")
    ]


def _route(block: Block, section: Section, otherwise: str) -> str:
    """The nearest sentence on getting access, with its address."""
    for near in (block, *section.blocks[:30]):
        for sentence, _ in located_sentences(near):
            if Phrase(sentence).has("access", "plan"):
                links = (link.target for link in near.links if link.text and link.text in sentence)
                address = next((f" ({target})" for target in links if target not in sentence), "")
                return " ".join(sentence.split())[:MAX_ROUTE] + address[:MAX_ROUTE]
    return next((link.target for link in block.links if not link.image), " ".join(otherwise.split()))[
        :MAX_ROUTE
    ]
