"""Addresses and accessions that documents present as data, or that code uses as data."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator

from reprolens.facts.code import Mention, Script
from reprolens.facts.project import Block, Link, Pointer, Section
from reprolens.facts.shell import UNKNOWN
from reprolens.knowledge.vocabulary import words
from reprolens.model.location import Location
from reprolens.project.hosts import Place, accessions_in, dois_in, place_of
from reprolens.project.sentences import line_at
from reprolens.project.terms import Phrase, name_phrase, sentences
from reprolens.readers.literals import is_data_download, is_url
from reprolens.readers.paths import suffix_of

NEAR = 160
"""Characters before and after an address in which its sentence is read."""


def in_documents(sections: Iterable[Section]) -> Iterator[Pointer]:
    for section in sections:
        before = None
        for block in section.blocks:
            yield from _in_block(block, section, before)
            if block.kind == "prose":
                before = block


def _lead(before: Block | None) -> str:
    """The sentence before a list, a command or a lone address says what those are."""
    if before is None:
        return ""
    last = sentences(before.text[-2 * NEAR :])[-1][1] if not before.links else ""
    return last or (before.text[-NEAR:] if before.text.endswith(":") else "")


def _in_block(block: Block, section: Section, before: Block | None) -> Iterator[Pointer]:
    for match in accessions_in(block.text):
        yield Pointer("database", match[0], line_at(block, match.start()))
    if not block.links and "10." not in block.text:
        return
    typed = [
        Link(match[0].rstrip(".,;)"), "", line_at(block, match.start()), offset=match.start())
        for match in dois_in(block.text)[:50]
    ]
    starts: list[int] = []
    badges = {link.offset: link for link in block.links if link.image}
    for link in (*block.links, *typed):
        place = None if link.image else place_of(link.target)
        if place is None:
            continue
        if place.is_data:
            yield Pointer(place.kind, link.target, link.at)
            continue
        starts = starts or [offset for offset, _ in sentences(block.text)] + [len(block.text) + 1]
        index = min(bisect_right(starts, link.offset), len(starts) - 1)
        start = max(starts[index - 1], link.offset - NEAR)
        sentence = block.text[start : min(starts[index], link.offset + len(link.text or link.target) + NEAR)]
        said = " ".join(word for word in sentence.split() if "://" not in word)
        if block.kind == "code":
            said = "" if "clone" in said or "install" in said else f"{_lead(before)} {said}"
        elif len(said.split()) < 9 and index > 1:  # 'The data are large. Get them here.'
            said = f"{block.text[max(starts[index - 2], start - NEAR) : start]} {said}"
        elif block.kind == "item" or len(said.split()) < 4:
            said = f"{_lead(before)} {said}"
        if not link.text and link.offset in badges:
            said, link = "", Link(link.target, badges[link.offset].text, link.at)
        if _is_presented(place, link, Phrase(said), "data" in section.topics):
            yield Pointer(place.kind, link.target, link.at)


def _is_presented(place: Place, link: Link, said: Phrase, in_data_section: bool) -> bool:
    is_labelled = "://" not in link.text and len(link.text) < 80 and Phrase(link.text).is_about_data
    is_of_data = said.is_about_data or said.has("data_nouns", "data-hosts")
    if not (is_labelled or is_of_data or in_data_section):
        return False
    is_offered = said.has("getting", "data-hosts") or (is_of_data and len(said.tokens) < 6)
    is_of_code = said.has("software", "data-hosts")
    if not place.is_known:
        return said.is_about_data and is_offered and not said.has("papers", "data-hosts")
    if place.kind == "archive":
        return is_labelled or is_of_data or (in_data_section and not is_of_code)
    if _is_about_software(link.target):
        return False
    if place.kind == "database":
        is_home_page = link.target.rstrip("/").count("/") < 3
        return (
            is_labelled
            or (is_of_data and (is_offered or not is_home_page))
            or (in_data_section and not is_of_code)
        )
    is_of_other = is_of_code or said.has("papers", "data-hosts")
    if is_labelled:
        return is_offered or in_data_section or not is_of_other
    if in_data_section and not is_of_other and (is_offered or len(said.tokens) < 6):
        return True
    return said.is_about_data and is_offered and (not is_of_other or said.has("depositing", "data-hosts"))


def _is_about_software(address: str) -> bool:
    if "data" in address.lower().rpartition("/")[2]:
        return False
    is_tool = suffix_of(address) in words("literals", "tool_suffixes") or address.endswith((".git", ".pdf"))
    return is_tool or Phrase(address).has("manuals", "data-hosts")


def in_downloads(downloads: Iterable[Mention]) -> Iterator[Pointer]:
    for download in downloads:
        shown = download.text.replace(UNKNOWN, "…")
        if is_url(download.text):
            if place := place_of(download.text):
                yield Pointer(place.kind, shown, download.at)
            continue
        call = name_phrase(download.text)
        if call.has("archive_clients", "data-hosts"):
            yield Pointer("archive", shown, download.at)
        elif call.has("hub_clients", "data-hosts"):
            yield Pointer("database", shown, download.at)
        elif "gdown" in call.tokens:
            yield Pointer("other_url", shown, download.at)


def in_code(script: Script) -> Iterator[Pointer]:
    fetches_unnamed = any(not is_url(download.text) for download in script.downloads)
    for url in script.urls:
        place = place_of(url.text)
        if place and (
            place.is_data
            or (fetches_unnamed and is_data_download(url.text) and not _is_about_software(url.text))
        ):
            yield Pointer(place.kind, url.text.replace(UNKNOWN, "…"), url.at)
    given = {name.text: name.at for name in script.file_names}
    if script.downloads:
        fetching = {download.at for download in script.downloads}
        given |= {
            " ".join(command.words): command.at for command in script.commands if command.at in fetching
        }
    for match in accessions_in("\n".join(given), limit=1):
        at = next((at for text, at in given.items() if match[0] in text), Location(script.path))
        yield Pointer("database", match[0], at)
