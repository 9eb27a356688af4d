"""Addresses of repositories that the rules can give neither to the authors nor to anybody else."""

from collections.abc import Iterator

from reprolens.paper.authors import Authors
from reprolens.paper.claims import Claim
from reprolens.paper.clause import CITATION, is_repository
from reprolens.paper.cues import lexicon, word_list, words_of
from reprolens.paper.readers.document import Sentence
from reprolens.paper.reading import Passage, Reading


def unplaced_addresses(reading: Reading, claims: list[Claim], authors: Authors) -> Iterator[Sentence]:
    """The sentences that hold them. Any of them may be the authors' release."""
    claimed = {link for claim in claims if _accounts_for_link(claim) for link in claim.passage.links}
    for passage in reading.passages:
        links = [link for link in passage.sentence.links if is_repository(link) and link not in claimed]
        if links and not all(_is_placed(link, passage, authors) for link in links):
            yield passage.sentence
        elif passage.cited and claimed.isdisjoint(passage.cited.links):
            cited = filter(is_repository, passage.cited.links)
            if not all(_is_placed(link, passage, authors) for link in cited):
                yield passage.cited
    for entry in reading.bibliography.linked:
        if any(is_repository(link) and authors.names_this_work(link) for link in {*entry.links} - claimed):
            yield entry


def _accounts_for_link(claim: Claim) -> bool:
    """In 'our code is at ADDRESS, but the data is closed', the second claim does not."""
    return claim.stance in ("released", "partial", "promised")


def _is_placed(link: str, passage: Passage, authors: Authors) -> bool:
    """The text gives it to others, or says that something other than code is there."""
    if authors.own_address(link):
        return False
    is_note = passage.sentence.kind == "footnote" or passage.words[:1] in (["its"], ["it"])
    context = [passage, *([passage.caller] if is_note and passage.caller else [])]
    words = [word for one in context for word in one.words]
    hits = lexicon("claims").find(words)
    if passage.part == "others" or not hits.keys().isdisjoint(("theirs", "borrowed", "placed")):
        return True
    if "data" in hits and hits.keys().isdisjoint(("code", "ours")):
        return True
    # As in 'aligned with STAR (github.com/alexdobin/STAR)'.
    common = word_list("claims", "code", "tool", "data", "weights", "general", "archive")
    names = {word for word in words_of(link.partition(".")[2].partition("/")[2].replace("/", " ")) if word}
    said = set(words) - (common - word_list("claims", "language"))
    if any(len(name) > 2 and not authors.own_name(name) for name in names & said):
        return True
    return (
        "ours" not in hits
        and not passage.cited
        and any(CITATION.search(one.sentence.text) for one in context)
    )
