"""What the authors say about their own code, data and weights: released, promised, on request or withheld."""

from collections.abc import Iterator
from typing import NamedTuple

from reprolens.paper.authors import Authors, repository_of
from reprolens.paper.clause import (
    CODE_HOST,
    SUBJECTS,
    Clause,
    Stance,
    Subject,
    announced_by,
    clauses_of,
    is_repository,
)
from reprolens.paper.cues import lexicon, word_list
from reprolens.paper.reading import Passage, Reading


class Claim(NamedTuple):
    subject: Subject
    stance: Stance
    passage: Passage


def find_claims(reading: Reading, authors: Authors) -> list[Claim]:
    about = word_list("claims", "code", "source", "tool", "data", "weights")
    offers = word_list("claims", "share", "shared", "offer")
    claims: list[Claim] = []
    for passage in reading.passages:
        if passage.part == "boilerplate" or passage.sentence.text.endswith("?"):
            continue
        found: list[Claim] = []
        on_subject = announced_by(passage.sentence.section) or not about.isdisjoint(passage.words)
        if passage.links or (on_subject and not offers.isdisjoint(passage.words)):
            found = list(_claims_in(passage, authors))
        if not found and passage.sentence.links and _is_own_repository(passage, authors):
            found = [Claim("code", "released", passage)]
        claims += found
    return [*claims, *_beside_the_code(reading, claims)]


def _beside_the_code(reading: Reading, claims: list[Claim]) -> Iterator[Claim]:
    """Data and weights that are said to be in the authors' own repository are theirs too."""
    released = (claim.passage for claim in claims if claim[:2] == ("code", "released"))
    own = {repository_of(link) for passage in released for link in passage.links if CODE_HOST.search(link)}
    for passage in reading.own_work if own else ():
        if own.isdisjoint(map(repository_of, passage.links)):
            continue
        for clause in clauses_of(passage):
            stance, where = clause.stance() or ("", [])
            if stance == "released" and clause.linked and "theirs" not in clause.hits:
                yield from (
                    Claim(one, "released", passage) for one in clause.subjects(where) if one != "code"
                )


def _claims_in(passage: Passage, authors: Authors) -> Iterator[Claim]:
    clauses = clauses_of(passage)
    for before, clause in zip([None, *clauses], clauses, strict=False):
        if not (said := clause.stance()):
            continue
        stance, where = said
        if subjects := clause.subjects(where):
            own = [] if clause.is_foreign(authors) else clause.stated(subjects, stance)
        elif before and "refers_back" in clause.hits:  # "...our code, and it is available"
            own = _carried_over(before, clause, stance, authors)
        else:
            continue
        yield from (Claim(subject, stance, passage) for subject in own)


def _carried_over(before: Clause, clause: Clause, stance: Stance, authors: Authors) -> list[Subject]:
    subjects = [subject for subject in SUBJECTS if subject in before.hits]
    if "ours" in before.hits or "implemented_it" in before.hits:
        return subjects or (["code"] if "implemented" in before.words and clause.linked else [])
    return [] if before.is_foreign(authors) or "theirs" in clause.hits else before.stated(subjects, stance)


def _is_own_repository(passage: Passage, authors: Authors) -> bool:
    """An address on a code host that stands in the abstract, or bears the authors' or the method's name."""
    first, *rest = passage.words or [""]
    if authors.is_method(first) and rest[:1] == ["is"] and "available" in rest[:4]:
        return True
    if "code" in passage.words and any(map(authors.own_address, passage.sentence.links)):
        return lexicon("claims").find(passage.words).keys().isdisjoint({"theirs", "promised", "withheld"})
    # A project's web page need not hold its code.
    addresses = [
        link
        for link in passage.sentence.links
        if CODE_HOST.search(link) and is_repository(link) and ".github.io" not in link
    ]
    if not addresses or passage.part == "others":
        return False
    context = passage.caller if passage.sentence.kind == "footnote" and passage.caller else passage
    hits = lexicon("claims").find(context.words) | lexicon("claims").find(passage.words)
    if {"theirs", "promised", "withheld"} & set(hits) or ("data" in hits and "code" not in hits):
        return False
    if any(map(authors.own_address, addresses)):
        return "borrowed" not in hits or "code" in hits or "implemented" in context.words
    return context.part == "abstract" and "borrowed" not in hits
