"""A paper's sentences as the rules see them: cut into words once, each with the part that it is in."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from reprolens.model.paper import Quote
from reprolens.paper.cues import NUMBER, lexicon, words_of
from reprolens.paper.readers.document import Paper, Sentence

MAX_QUOTES = 6
_PARTS = ("boilerplate", "others", "experiments", "theory", "abstract", "results")
_TOP_HEADING = re.compile(r"(?:\d+\.?|[IVX]+\.) |[A-Z]{4}")
_SUBHEADING = re.compile(r"\d+\.\d|[A-H][. ]")


class Passage(NamedTuple):
    sentence: Sentence
    words: list[str]
    part: str
    """'abstract', 'others' (related work), 'experiments', 'results', 'theory', 'boilerplate' or ''."""
    caller: Passage | None
    """For a footnote, the sentence that calls it; else the sentence before, under the same heading."""

    @property
    def links(self) -> list[str]:
        """Its addresses and its footnotes'."""
        return [*self.sentence.links, *(link for note in self.sentence.notes for link in note.links)]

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
        part = top_part = ""
        before: Passage | None = None
        callers: dict[int, Passage] = {}
        ordering = False
        orders = lexicon("structure", "orders")
        for sentence in paper.sentences:
            if sentence.kind == "reference":
                continue
            words = words_of(sentence.text)
            said = orders.find(words)
            ordering = "order" in said or (ordering and "sequel" in said and sentence.kind != "heading")
            if ordering:
                self.addressing_model.append(sentence)
            elif sentence.kind == "heading":
                parts = lexicon("structure", "headings").find(words)
                self.headings.append((sentence, frozenset(parts)))
                part, before = next((name for name in _PARTS if name in parts), ""), None
                if _SUBHEADING.match(sentence.text):
                    part = part or top_part
                else:
                    top_part = part if _TOP_HEADING.match(sentence.text) else ""
            elif sentence.kind == "footnote":
                self.passages.append(Passage(sentence, words, part, callers.get(id(sentence))))
            else:
                before = Passage(sentence, words, part, before and before._replace(caller=None))
                self.passages.append(before)
                callers |= {id(note): before for note in sentence.notes}
        self.own_work = [p for p in self.passages if p.part not in ("others", "boilerplate")]


def quote(sentence: Sentence) -> Quote:
    place = sentence.place
    return Quote(sentence.text, place.page, place.path, place.line, sentence.links)


def quotes(passages: Iterable[Passage]) -> tuple[Quote, ...]:
    """The first few, each with the footnote that holds its address."""
    found: dict[str, Quote] = {}
    for passage in passages:
        if len(found) >= MAX_QUOTES:
            break
        for sentence in (passage.sentence, *(note for note in passage.sentence.notes if note.links)):
            found.setdefault(sentence.text, quote(sentence))
    return tuple(found.values())
