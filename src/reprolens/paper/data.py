"""`data`: the authors' own release, public data sets, and data that nobody else can have."""

import re
from collections import defaultdict
from functools import cache

from reprolens.model.paper import Criterion, Detail
from reprolens.paper.availability import saying
from reprolens.paper.claims import Claim
from reprolens.paper.cues import Hits, Lexicon, knowledge, lexicon, words_of
from reprolens.paper.reading import Passage, Reading, quotes

_CITED_NAME = re.compile(
    r"(?:data ?sets?|corpus|corpora|database|data)\b[^.;()\[\]]{0,60}"
    r"(?:\([^()]{0,80}(?:19|20)\d\d|\[\w|et al)"
    r"|(?:\d\d[a-z]?\)|\]) (?:\w+ )?(?:data ?sets?|corpus|database)"
)
_NAME = r"\b([A-Z][a-z]{0,20}[A-Z\d][\w-]{0,30})\)?"
_DATA_SET_NAME = re.compile(_NAME + r" (?:data ?set|corpus|database|benchmark)")
_NAME_WITH_CITATION = re.compile(_NAME + r" (?:\[\d|\([A-Z][^()]{0,60}(?:19|20)\d\d)")


class _Uses:
    """The passages that show which data the work uses."""

    def __init__(self, reading: Reading) -> None:
        self.known: dict[str, list[Passage]] = defaultdict(list)
        self.by_kind: dict[str, list[Passage]] = defaultdict(list)
        self._cited_names = {
            name for p in reading.passages for name in _NAME_WITH_CITATION.findall(p.sentence.text)
        }
        """A name is mostly cited only where it first stands."""
        names, cues = _names(), lexicon("datasets")
        for passage in reading.own_work:
            hits = cues.find(passage.words)
            used = passage.part == "experiments" or "use" in hits or passage.sentence.kind == "footnote"
            if "linked" in hits:
                self.by_kind["linked"].append(passage)
            if "unused" in hits:
                hits = {kind: hits[kind] for kind in ("private", "collected") if kind in hits}
                self._sort(passage, hits)
                continue
            if not used:
                continue
            for name, found in names.find(passage.words).items():
                if _is_named(name, passage, hits, found[0].start):
                    self.known[name].append(passage)
            for name in _exact_names().findall(passage.sentence.text):
                self.known[name].append(passage)
            if hits and "hypothetical" not in hits and passage.part != "theory":
                self._sort(passage, hits)

    def _sort(self, passage: Passage, hits: Hits) -> None:
        for kind in ("private", "synthetic", "public", "collected"):
            if kind in hits and not (kind == "private" and "their" in passage.words):
                self.by_kind[kind].append(passage)
                if kind in ("private", "public"):
                    return
        if "named" in hits and "synthetic" not in hits and "collected" not in hits:
            text = passage.sentence.text
            is_own_use = passage.part in ("experiments", "results") or "we" in passage.words[:6]
            is_cited = is_own_use and bool(_CITED_NAME.search(text))
            is_cited = is_cited or not self._cited_names.isdisjoint(_DATA_SET_NAME.findall(text))
            self.by_kind["cited" if passage.links or is_cited else "described"].append(passage)
        elif "data" in hits and "code" not in passage.words and _links_its_data(passage, hits):
            self.by_kind["cited"].append(passage)


def _links_its_data(passage: Passage, hits: Hits) -> bool:
    """An address follows soon after the word, or the sentence hides one or has one in a footnote."""
    if "URL" not in passage.words:
        return bool(passage.links)
    return any("URL" in passage.words[hit.end : hit.end + 15] for hit in hits["data"])


@cache
def _spellings(key: str) -> list[str]:
    return [name.strip() for name in knowledge("datasets")[key].split(",")]


@cache
def _names() -> Lexicon:
    names = _spellings("known") + _spellings("ambiguous")
    return Lexicon({name: [" ".join(filter(None, words_of(name)))] for name in names}, {})


@cache
def _exact_names() -> re.Pattern[str]:
    return re.compile(rf" ({'|'.join(map(re.escape, knowledge('datasets')['exact'].split()))})\b")


def _is_named(name: str, passage: Passage, hits: Hits, position: int) -> bool:
    text, first = passage.sentence.text, name.split()[0]
    beside_data = any(-2 <= hit.start - position <= 4 for hit in hits.get("data", []))
    if name in _spellings("ambiguous"):
        return beside_data and (first in text or first.upper() in text)
    is_used = passage.words[position - 1] in ("on", "and") and first.capitalize() in text
    return first in text or first.upper() in text or is_used or "data" in hits


def rate_data(reading: Reading, claims: list[Claim]) -> Criterion:
    uses = _Uses(reading)
    kinds = uses.by_kind
    known = [min(passages, key=lambda p: (not p.links, p.obscurity)) for passages in uses.known.values()]
    public = [*known, *kinds["public"], *kinds["cited"], *kinds["linked"]]
    released, partial = saying(claims, "data", "released"), saying(claims, "data", "partial")
    if kinds["collected"] and not known:  # "We recorded... The data are available at"
        released += kinds["linked"]
    closed = [*saying(claims, "data", "withheld", "on_request", "promised"), *kinds["private"]]
    found = tuple(
        Detail(name, "", passage.sentence.place.page) for name, passage in zip(uses.known, known, strict=True)
    )

    def rated(level: int, passages: list[Passage], reason: str) -> Criterion:
        missing = ("access to all of the data",) if level < 3 and (closed or partial) else ()
        return Criterion(level, 3, quotes(passages), reason, found=found, missing=missing)

    if partial or ((released or public) and closed and not _kept_promise(claims, kinds["private"], released)):
        shared = [*released, *partial, *public][:3]
        return rated(2, shared + closed, "Some of the data is open, and some is not.")
    if released:
        return rated(3, released, "The authors say that their data is released.")
    if public:
        return rated(
            2,
            public if known else sorted(public, key=lambda p: p.obscurity),
            "The work uses public data from others.",
        )
    if closed:
        return rated(1, closed, "The data is private, promised or available on request.")
    if described := [
        *kinds["collected"],
        *kinds["synthetic"],
        *(p for p in kinds["described"] if p.part == "experiments" or "we" in p.words),
    ]:
        described.sort(key=lambda p: p.obscurity)
        return rated(1, described, "The data is described, but not said to be available.")
    return rated(0, [], "No data is mentioned.")


def _kept_promise(claims: list[Claim], private: list[Passage], released: list[Passage]) -> bool:
    """A promise left over from an earlier draft does not take back a release."""
    return bool(released) and not private and not saying(claims, "data", "withheld", "on_request")
