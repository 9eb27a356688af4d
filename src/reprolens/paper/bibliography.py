"""Follows a citation to its entry among the references, for a release that is cited like any other work."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from reprolens.paper.readers.document import Paper, Sentence
from reprolens.paper.readers.flow import addresses

_LONGEST_ENTRY = 600
_MOST_NAMESAKES, _MOST_SEARCHES = 20, 500
"""Each search by author reads all the references."""
_LABEL = re.compile(r"(?<!\S)\[(?!Online|Accessed)([^\s\[\],]{1,60})\]")
_NUMBER = re.compile(r"(?<!\S)(\d{1,3})\. (?=[A-Z“])")
_YEAR = re.compile(r"(?<![\w/.-])(?:19|20)\d\d[a-z]?\b")
_CITATION = re.compile(
    r"\[@?(?P<label>[^\s\[\],]{1,60})[\],]"
    r"|(?P<author>[A-Z][\w-]{2,30})(?: et al\.| (?:and|&) [A-Z][\w-]+)?,? \(?(?P<year>20\d\d[a-z]?)[)\]]"
)


class Bibliography:
    def __init__(self, paper: Paper) -> None:
        self._sentences = [sentence for sentence in paper.sentences if sentence.kind == "reference"]
        texts = [sentence.text_with_links or sentence.text for sentence in self._sentences]
        self._text = " ".join(texts)
        self._ends = list(accumulate(len(text) + 1 for text in texts))
        marks = list(_LABEL.finditer(self._text)) or list(_NUMBER.finditer(self._text))
        bounds = pairwise([*(mark.start() for mark in marks), len(self._text)])
        self._spans = {mark[1]: span for mark, span in zip(marks, bounds, strict=True)}
        self._searches = 0
        self.linked = [sentence for sentence in self._sentences if sentence.links]

    def cited(self, text: str) -> Sentence | None:
        """The entry of the first citation in `text`, if it has an address."""
        citation = _CITATION.search(text)
        if not citation or not self.linked:
            return None
        label = citation["label"]
        span = self._spans.get(label) if label else self._by_author(citation["author"], citation["year"])
        if span is None:
            return None
        entry = self._text[span[0] : span[1]][:_LONGEST_ENTRY].strip()
        first = self._sentences[bisect_right(self._ends, span[0])]
        links = tuple(addresses(entry))
        return Sentence(entry, first.place, "reference", first.section, links) if links else None

    def _by_author(self, author: str, year: str) -> tuple[int, int] | None:
        """Such entries have no mark. One runs from the name, past its own year, up to the next year."""
        self._searches += 1
        start = -1
        for _ in range(_MOST_NAMESAKES if self._searches <= _MOST_SEARCHES else 0):
            if (start := self._text.find(author, start + 1)) < 0:
                break
            years = list(_YEAR.finditer(self._text, start, start + _LONGEST_ENTRY))
            if years and years[0][0] == year:
                return start, years[1].start() if len(years) > 1 else start + _LONGEST_ENTRY
        return None
