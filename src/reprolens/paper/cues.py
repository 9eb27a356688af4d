"""Finds the phrases of knowledge/papers/*.yaml in a sentence.

A phrase is words with spaces between. `a|b` is either word, `$name` any word of that list, `N` a number,
`URL` an address, `^` the start of the sentence and `END` its end. `..` is up to two words of any kind,
and `...` up to four. Case and punctuation are ignored. A cue `not_NAME` cancels a match of `NAME` that ends
inside its own.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, cast

from reprolens.knowledge.vocabulary import table
from reprolens.paper.readers.flow import ADDRESS

_GAPS = {"..": 2, "...": 4}
NUMBER = ""
# The group leaves out numbers, so that each becomes the same empty word.
TOKEN = re.compile(r"([^\W\d_]+|[=%∈])|\d+(?:[.,]\d+)*")
_Slots = tuple[frozenset[str] | int, ...]
_COMMON = frozenset(
    "a an the we our is are was were be of in on to for from with by and at as it this that not = can".split()  # noqa: SIM905
)


class Hit(NamedTuple):
    """The words from `start` up to `end`."""

    start: int
    end: int


Hits = dict[str, list[Hit]]


def words_of(text: str) -> list[str]:
    text = text.lower()
    return TOKEN.findall(ADDRESS.sub(" URL ", text) if "/" in text or "www." in text else text)


class Lexicon:
    """Each phrase is filed under its rarest word, so a sentence costs little more than its look-ups."""

    def __init__(self, cues: Mapping[str, Sequence[str]], lists: Mapping[str, str]) -> None:
        self._phrases: dict[str, list[tuple[str, _Slots, _Slots]]] = {}
        self._lists = {f"${name}": words.split() for name, words in lists.items()} | {"N": [NUMBER]}
        for cue, phrases in cues.items():
            for phrase in phrases:
                slots = tuple(map(self._slot, phrase.split()))
                key = max(range(len(slots)), key=[_rarity(slot) for slot in slots].__getitem__)
                for word in cast(frozenset[str], slots[key]):
                    self._phrases.setdefault(word, []).append((cue, slots[:key][::-1], slots[key + 1 :]))

    def _slot(self, part: str) -> frozenset[str] | int:
        if part in _GAPS:
            return _GAPS[part]
        options = part.split("|")
        return frozenset(w for o in options for w in (self._lists[o] if o[0] in "$N" else [o]))

    def find(self, words: list[str]) -> Hits:
        hits: Hits = {}
        phrases = self._phrases
        for index, word in enumerate(words):
            if word not in phrases:
                continue
            for cue, before, after in phrases[word]:
                end = _match(words, index, after, 1) if after else index
                if end >= 0 and (start := _match(words, index, before, -1) if before else index) >= 0:
                    hits.setdefault(cue, []).append(Hit(start, end + 1))
        for cue in [cue for cue in hits if cue.startswith("not_")]:
            _cancel(hits, cue.removeprefix("not_"), hits.pop(cue))
        return hits


def _cancel(hits: Hits, cue: str, others: list[Hit]) -> None:
    if kept := [hit for hit in hits.pop(cue, []) if not any(o.start < hit.end <= o.end for o in others)]:
        hits[cue] = kept


def _rarity(slot: frozenset[str] | int) -> float:
    if isinstance(slot, int) or "^" in slot or "END" in slot:
        return -1
    return 0 if NUMBER in slot or slot & _COMMON else min(map(len, slot)) / len(slot) ** 0.5


def _match(words: list[str], index: int, slots: _Slots, step: int) -> int:
    """The index of the last word matched on the way from `index`, or -1."""
    for number, slot in enumerate(slots):
        if isinstance(slot, int):
            rest = slots[number + 1 :]
            for skipped in range(slot + 1):
                if (end := _match(words, index + skipped * step, rest, step)) >= 0:
                    return end
            return -1
        index += step
        if (index == -1 and "^" in slot) or (index == len(words) and "END" in slot):
            return index - step
        if not 0 <= index < len(words) or words[index] not in slot:
            return -1
    return index


def knowledge(name: str) -> dict[str, Any]:
    return table(f"papers/{name}")


@cache
def word_list(name: str, *lists: str) -> frozenset[str]:
    return frozenset(word for key in lists for word in knowledge(name)["lists"][key].split())


@cache
def lexicon(name: str, part: str = "cues") -> Lexicon:
    return Lexicon(knowledge(name)[part], knowledge(name).get("lists", {}))
