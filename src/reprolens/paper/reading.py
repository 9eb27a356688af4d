"""A paper's sentences as the rules see them: cut into words once, each with the part that it is in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from reprolens.model.paper import Quote
from reprolens.paper.bibliography import Bibliography
from reprolens.paper.cues import NUMBER, lexicon, words_of
from reprolens.paper.readers.document import Paper, Sentence

MAX_QUOTES = 6
_PARTS = ("boilerplate", "others", "experiments", "theory", "abstract", "results")
_LONGEST_ABSTRACT = 25
"""In sentences, with the byline."""
_IMPRINT = re.compile(r"creativecommons\.org|orcid\.org|\b10\.(?:1145|1109|14722|21105)/")
_POINTER = re.compile(
    r"(?i)\b(?:available|accessible|released?|found|hosted|archived|deposited|published|sourced?|downloaded)"
    r"(?= (?:\w+ )?(?:at|in|on|from|via|through|as)\b| ?[\[(]| (?:it|them|our)\b)"
)


class Passage(NamedTuple):
    sentence: Sentence
    words: list[str]
    part: str
    """'abstract', 'others' (related work), 'experiments', 'results', 'theory', 'boilerplate' or ''."""
    caller: Passage | None
    """For a footnote, the sentence that calls it; else the sentence before, under the same heading."""
    cited: Sentence | None = None
    """The reference that it points to for an address, as in 'available at [39]'."""

    @property
    def attached(self) -> list[Sentence]:
        """The footnotes and the reference that hold addresses for it."""
        return [other for other in (*self.sentence.notes, self.cited) if other and other.links]

    @property
    def links(self) -> list[str]:
        """Its addresses and those attached, less the publisher's own."""
        links = (link for sentence in (self.sentence, *self.attached) for link in sentence.links)
        return [link for link in links if not _IMPRINT.search(link)]

    @property
    def obscurity(self) -> int:
        """Low for a passage that makes a good quote: a plain sentence about the experiments."""
        plain = 6 <= len(self.words) <= 50 and self.words.count(NUMBER) <= len(self.words) / 3
        plain = plain and self.sentence.text.rstrip(')”"0123456789').endswith(".")  # not a table's cells
        return 3 * (not plain) + 2 * (self.part != "experiments") + ("we" not in self.words)


class Reading:
    def __init__(self, paper: Paper) -> None:
        self.paper = paper
        self.passages: list[Passage] = []
        self.headings: list[tuple[Sentence, frozenset[str]]] = []
        """Each with the parts that it names."""
        self.addressing_model: list[Sentence] = []
        """Sentences that give orders to a rater. They are evidence of nothing."""
        self.bibliography = Bibliography(paper)
        self._open: list[tuple[int, str]] = []
        """The depth and part of each section that the next sentence is in."""
        self._read()
        # Whatever the heading above says, what the authors say they did is their own work.
        self.own_work = [
            passage
            for passage in self.passages
            if passage.part != "boilerplate" and (passage.part != "others" or _is_own_action(passage.words))
        ]

    def _read(self) -> None:
        before: Passage | None = None
        callers: dict[int, Passage] = {}
        ordering = False
        for sentence in self.paper.sentences:
            words = words_of(sentence.text)
            # An appendix whose heading went unnoticed stands among the references.
            if sentence.kind == "reference" and (sentence.text.startswith("[") or not _is_own_action(words)):
                continue
            said = lexicon("structure", "orders").find(words)
            ordering = "order" in said or (ordering and "sequel" in said and sentence.kind != "heading")
            if ordering:
                self.addressing_model.append(sentence)
            elif sentence.kind == "footnote":
                self.passages.append(self._passage(sentence, words, None))
            elif sentence.kind == "heading":
                self._enter(sentence, words)
                before = None
                if sentence.links:
                    self.passages.append(self._passage(sentence, words, None))
            else:
                before = self._passage(sentence, words, before and before._replace(caller=None))
                self.passages.append(before)
                callers |= {id(note): before for note in sentence.notes}
        # A footnote may stand before the sentence that calls it, and it belongs to that sentence's section.
        for at, passage in enumerate(self.passages):
            if caller := callers.get(id(passage.sentence)):
                self.passages[at] = passage._replace(caller=caller, part=caller.part)

    def _enter(self, heading: Sentence, words: list[str]) -> None:
        parts = lexicon("structure", "headings").find(words)
        if not self.headings and heading.text == self.paper.title and (len(words) > 3 or not parts):
            return
        self.headings.append((heading, frozenset(parts)))
        while self._open and (self._open[-1][0] >= heading.depth or self._open[-1][1] == "abstract"):
            self._open.pop()
        outer = self._open[-1][1] if self._open else ""
        own = next((name for name in _PARTS if name in parts), "")
        self._open.append((heading.depth, outer if outer == "boilerplate" else own or outer))

    def _passage(self, sentence: Sentence, words: list[str], caller: Passage | None) -> Passage:
        # An abstract needs no heading: it is what comes before the first.
        part = self._open[-1][1] if self._open else "abstract" * (len(self.passages) < _LONGEST_ABSTRACT)
        pointer = None if sentence.links else _POINTER.search(sentence.text)
        cited = self.bibliography.cited(sentence.text[pointer.end() :][:70]) if pointer else None
        return Passage(sentence, words, part, caller, cited)


def _is_own_action(words: list[str]) -> bool:
    return ("we" in words or "our" in words) and "own" in lexicon("structure", "voice").find(words)


def quote(sentence: Sentence) -> Quote:
    place = sentence.place
    return Quote(sentence.text, place.page, place.path, place.line, sentence.links)


def quotes(passages: Iterable[Passage]) -> tuple[Quote, ...]:
    """The first few, each with the footnote or reference that holds its address."""
    found: dict[str, Quote] = {}
    for passage in passages:
        if len(found) >= MAX_QUOTES:
            break
        for sentence in (passage.sentence, *passage.attached):
            found.setdefault(sentence.text, quote(sentence))
    return tuple(found.values())
