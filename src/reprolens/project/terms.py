"""Finding the words and phrases of the knowledge folder in names, headings and sentences."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

from reprolens.knowledge.vocabulary import words

_BLANKS = bytes(code if chr(code).isalnum() else 32 for code in range(256))
_NAME_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\d_]+")
_SENTENCE_END = re.compile(r"[.!?](?<!e\.g.)(?<!i\.e.)(?<! al.)(?<!Fig.)[\"”)]?\s++(?=[A-Z])")
_DIGITS = bytes.maketrans(b"123456789", b"0" * 9)
PLACEHOLDER_WORDS = 8


class Phrase:
    """Some text as lower-case words."""

    __slots__ = ("tokens",)

    def __init__(self, text: str) -> None:
        if text.isascii():
            self.tokens = text.encode().lower().translate(_BLANKS).decode().split()
        else:
            self.tokens = re.findall(r"[^\W_]+", normalize("NFC", text).lower())

    @property
    def _joined(self) -> str:
        return f"_{'_'.join(self.tokens)}_"

    def has(self, key: str, file: str = "documents") -> bool:
        """Whether it holds a term of this list."""
        starts, singles, phrases = _terms(file, key)
        if starts.isdisjoint(self.tokens):
            return False
        if not singles.isdisjoint(self.tokens):
            return True
        joined = self._joined
        return any(
            phrase in joined for first in starts.intersection(self.tokens) for phrase in phrases[first]
        )

    def without(self, key: str, file: str = "documents") -> Phrase:
        """What is left when the phrases of this list are taken out."""
        phrases = _terms(file, key)[2]
        whole = left = self._joined
        for first in sorted(phrases.keys() & self.tokens):
            for phrase in phrases[first]:
                left = left.replace(phrase, "_")
        return self if left == whole else Phrase(left)

    @property
    def is_about_data(self) -> bool:
        return self.has("data") and self.without("not_data").has("data")


@cache
def _terms(file: str, key: str) -> tuple[frozenset[str], frozenset[str], dict[str, list[str]]]:
    """The words that start a term, the single words, and the phrases by their first words."""
    phrases: dict[str, list[str]] = {}
    for term in sorted(words(file, key), reverse=True):
        if "_" in term:
            phrases.setdefault(term.partition("_")[0], []).append(f"_{term}_")
    return words(file, key).union(phrases), words(file, key), phrases


@lru_cache(maxsize=4096)
def name_phrase(name: str) -> Phrase:
    """The words of a file or folder name, without its digits: 'RawData2' is 'raw data'."""
    return _name_phrase(unnumbered(name))


def unnumbered(name: str) -> str:
    """Thousands of names differ only in their digits, and so can share an answer."""
    return name.encode(errors="replace").translate(_DIGITS).decode()


@lru_cache(maxsize=4096)
def _name_phrase(name: str) -> Phrase:
    return Phrase(" ".join(_NAME_PART.findall(normalize("NFC", name))))


def sentences(text: str) -> list[tuple[int, str]]:
    """Each sentence with its offset."""
    starts = [0, *(match.end() for match in _SENTENCE_END.finditer(text))]
    return [(start, text[start:end]) for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def is_placeholder(text: str) -> bool:
    """Nothing, or only a promise such as 'TODO' or 'Coming soon'."""
    phrase = Phrase(text[:400])
    if len(phrase.tokens) <= PLACEHOLDER_WORDS:
        return not phrase.tokens or phrase.has("placeholder")
    return phrase.tokens[0] in ("todo", "tbd", "lorem") and len(phrase.tokens) < 4 * PLACEHOLDER_WORDS
