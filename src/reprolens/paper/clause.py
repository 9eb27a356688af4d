"""One clause of a sentence: what it speaks of, whose that is, and whether it can be had."""

import re
from functools import lru_cache
from typing import Literal

from reprolens.paper.authors import Authors
from reprolens.paper.cues import Hit, lexicon, word_list, words_of
from reprolens.paper.reading import Passage

Subject = Literal["code", "data", "weights"]
Stance = Literal["released", "partial", "promised", "on_request", "withheld"]
SUBJECTS: tuple[Subject, ...] = ("code", "data", "weights")
_NOWHERE = Hit(10**6, 10**6)
_REACH, _REACH_BACK = 26, 8
"""How many words may stand between a subject and what is said after it, or before it."""
_JOINT = re.compile(
    r"(; |,? (?:but|while|whilst|whereas|although|though|however),? |,? and |,? so that |, (?=(?:so )?we ))"
)
_VERB = re.compile(r"\b(?:is|are|was|were|will|can|cannot|has|have|[Ww]e|remains?)\b")
_STARTS_CLAUSE = re.compile(
    r"(?:\S+ ){1,6}?(?:is|are|was|were|will|can|cannot|remains?|(?:up)?on request)\b|we |will "
)
CODE_HOST = re.compile(r"git(?:hub|lab|ee)\b|bitbucket|codeberg|4open\.science|codeocean|sourceforge", re.I)
ARCHIVE = re.compile(r"zenodo|osf\.io|figshare|dryad|dataverse|huggingface\.co|softwareheritage", re.I)
_NO_REPOSITORY = re.compile(
    r"/(?:issues|pull|wiki|discussions)\b|\.pdf$|^(?:\w+://)?[^/]*\.com/[^/]*/?$", re.I
)
_NAMED_CODE = re.compile(
    r"(?:[Cc]odes?|[Ii]mplementations?|[Ww]eights|[Cc]heckpoints?) (?:for|of) (?:the )?([A-Z][\w-]+)"
    r"|(?:package|library|toolbox|toolkit) ([A-Z][\w-]+) (?:is|can)"
    r"|^(?:The |(?=\w+[A-Z\d]))([A-Z][\w-]+|[a-z]+\d[a-z]+)(?:['’]s)? (?:source )?"
    r"(?:code|implementation|software|package|library|tool|weights|checkpoint)\w*(?! [A-Z])\b"
)
CITATION = re.compile(r"et al\b|\[\w[^\]]{0,60}\]|\b(?:19|20)\d\d[a-z]?\)")


def is_repository(link: str) -> bool:
    """It is on a code host or an archive, and is no user's page, issue or document."""
    return bool(CODE_HOST.search(link) or ARCHIVE.search(link)) and not _NO_REPOSITORY.search(link)


@lru_cache(maxsize=64)
def announced_by(heading: str) -> tuple[Subject, ...]:
    """What a heading such as 'Data and code availability' says its section is about."""
    hits = lexicon("claims").find(words_of(heading))
    return tuple(subject for subject in SUBJECTS if subject in hits) if "availability" in hits else ()


def clauses_of(passage: Passage) -> list[Clause]:
    """Parts that may each say something different. 'Code and data are...' stays whole."""
    first, *rest = _JOINT.split(
        re.sub("['’]ll ", " will ", passage.sentence.text_with_links or passage.sentence.text)
    )
    texts = [first]
    for joint, part in zip(rest[::2], rest[1::2], strict=True):
        if _divides(texts[-1], joint, part):
            texts.append(part)
        else:
            texts[-1] += joint + part
    return [Clause(text, passage) for text in texts]


def _divides(before: str, joint: str, after: str) -> bool:
    if "and" in joint or "not only" in before:
        return bool(_VERB.search(before) and _STARTS_CLAUSE.match(after))
    return joint != ", " or bool(_VERB.search(before))


class Clause:
    def __init__(self, text: str, passage: Passage) -> None:
        self.text, self.passage = text, passage
        self.words = words_of(text)
        self.hits = lexicon("claims").find(self.words)
        self.linked = "URL" in self.words or (bool(passage.links) and not passage.sentence.links)
        # At a code host, anything of the authors' that is not data or weights is code, whatever they call it.
        unnamed = "work" in self.hits and self.hits.keys().isdisjoint(SUBJECTS)
        if unnamed and self.linked and any(map(CODE_HOST.search, passage.links)):
            self.hits["code"] = self.hits["ours"] = self.hits["work"]
        # Under 'Code availability', 'Available at...' speaks of the code.
        is_elliptic = "elliptic" in self.hits or any(map(is_repository, passage.links))
        if is_elliptic and self.hits.keys().isdisjoint(SUBJECTS):
            for subject in announced_by(passage.sentence.section):
                self.hits[subject] = self.hits["ours"] = self.hits[f"own_{subject}"] = [Hit(0, 0)]

    def stance(self) -> tuple[Stance, list[Hit]] | None:
        hits = self.hits
        refusals: tuple[Stance, ...] = ("on_request", "withheld", "promised")
        for stance in refusals:
            if stance in hits:
                return stance, hits[stance]
        offers = hits.get("available", []) + (hits.get("offered", []) if self.linked else [])
        if self.linked and "ours" in hits:
            offers += hits["ours"]
        return ("partial" if "partial" in hits else "released", offers) if offers else None

    def subjects(self, said: list[Hit]) -> list[Subject]:
        active = not word_list("claims", "leading").isdisjoint(self.words)
        return [
            subject
            for subject in SUBJECTS
            if any(
                what.start - hit.end <= _REACH and hit.start - what.end <= (_REACH_BACK if active else 0)
                for hit in self.hits.get(subject, [])
                for what in said
            )
        ]

    def is_foreign(self, authors: Authors) -> bool:
        hits, passage = self.hits, self.passage
        theirs, ours = (min(hits.get(cue, [_NOWHERE])) for cue in ("theirs", "ours"))
        if "theirs" in hits and theirs.start <= ours.start:
            return theirs.end > ours.end or "ours" not in hits or not self.offers_own()
        if any(map(authors.own_address, passage.links)):
            return False
        # "Our code builds on X (address)" offers X; "our code builds on X and is available" offers the code.
        if ("borrowed" in hits or "theirs" in hits or self.links_a_tool(authors)) and not self.offers_own():
            return True
        if "ours" in hits:
            return False
        if named := _NAMED_CODE.search(self.text):
            name = named[named.lastindex or 1]
            if name.lower() not in word_list("claims", "general", "weights"):
                return not authors.own_name(name)
        if passage.part == "others":
            return True
        return bool(passage.caller) and self.points_back() and _cites_a_tool(passage.caller)

    def links_a_tool(self, authors: Authors) -> bool:
        """'...solved by CVX (cvxr.com/cvx)': the address goes with a name, and nothing is offered."""
        if "direct" in self.hits or "URL" not in self.words:
            return False
        before = self.words[1 : self.words.index("URL")][-5:]
        in_address = re.findall("[a-z]{3,}", " ".join(self.passage.sentence.links).lower())
        common = word_list("claims", "code", "tool", "data", "weights", "general", "archive")
        return any(not authors.own_name(name) for name in set(before).intersection(in_address) - common)

    def offers_own(self) -> bool:
        return "own_offer" in self.hits

    def points_back(self) -> bool:
        return self.passage.sentence.kind == "footnote" or self.words[:1] in (["its"], ["this"], ["these"])

    def stated(self, subjects: list[Subject], stance: Stance) -> list[Subject]:
        return [subject for subject in subjects if self.is_statement(subject, stance, subjects)]

    def is_statement(self, subject: Subject, stance: Stance, subjects: list[Subject]) -> bool:
        """Whether it is about what this work offers, and not a remark such as 'little data is available'."""
        hits, announced = self.hits, announced_by(self.passage.sentence.section)
        if not self.linked and ("scenario" in hits or ("conditional" in hits and "ours" not in hits)):
            return False
        if subject == "code":
            return self.linked or "plain_code" in hits or ("ours" in hits and stance != "withheld")
        if f"own_{subject}" in hits or ("code" in subjects and self.is_statement("code", stance, subjects)):
            return True
        if subject == "weights":
            return self.linked or stance == "on_request" or "plain_weights" in hits
        return stance == "on_request" or subject in announced or "plain_data" in hits


def _cites_a_tool(passage: Passage | None) -> bool:
    if passage is None or {"our", "proposed"} & set(passage.words):
        return False
    hits = lexicon("claims").find(passage.words)
    cited = "code" in hits or bool(CITATION.search(passage.sentence.text))
    return "theirs" in hits or ("borrowed" in hits and cited)
