"""The words that say what a number is, in one spelling."""

import itertools
import re
from functools import cache, lru_cache

from reprolens.knowledge.vocabulary import table, words

Terms = frozenset[str]
_TOKEN = re.compile(
    r"\bR ?\^? ?[2²](?!\.?\d)|\b[Ff]-?1\b|\d+(?:\.\d+)?|[A-Z]+(?![a-z]{2})[a-z]?|[A-Z]?[^\W\dA-Z_]+"
)
_CITATION = re.compile(
    r"\[\d{1,3}(?:[,–-] ?\d{1,3})*\]|\[[@A-Za-z][\w:@; -]*\d\w*\]|\bet al\b"
    r"|[A-Z]\w+,? \(?(?:19|20)\d\d[a-z]?\)"
)
_OF_OTHERS = re.compile(
    r"(?i)\b(?:original(?:ly)?|previous(?:ly)?|prior|earlier|their|they|the authors|state.of.the.art)\b"
)


@cache
def _spellings() -> tuple[re.Pattern[str], dict[str, str]]:
    names = {
        phrase: name for name, text in table("results")["synonyms"].items() for phrase in text.split(", ")
    }
    return re.compile(rf"\b(?:{'|'.join(sorted(names, key=len, reverse=True))})\b"), names


@lru_cache(maxsize=2**14)
def term_list(text: str) -> tuple[str, ...]:
    """In order: 'Test Acc. (ResNet-18)' gives test, accuracy, res, net, 18."""
    tokens = []
    for token in _TOKEN.findall(text):
        token = re.sub(r"[ ^-]", "", token.lower()).replace("²", "2")
        is_plural = len(token) > 3 and token.endswith("s") and not token.endswith(("ss", "is", "us", "as"))
        tokens.append(f"{float(token):g}" if token[0] in "0123456789" else token[: -1 if is_plural else None])
    phrases, names = _spellings()
    return tuple(phrases.sub(lambda found: names[found[0]], " ".join(tokens)).split())


@lru_cache(maxsize=2**14)
def terms(text: str) -> Terms:
    return frozenset(term_list(text)) - vocabulary("filler")


@lru_cache(maxsize=2**14)
def label_terms(text: str) -> Terms:
    """With neighbours joined too, so that 'resnet' finds 'ResNet'."""
    said = term_list(text)
    return frozenset([*said, *map("".join, itertools.pairwise(said))])


@lru_cache(maxsize=2**16)
def is_named(text: str, label: Terms) -> bool:
    """Whether `label` has every telling word of `text`, however the two divide their words."""
    said = term_list(text)
    found = {word for pair in itertools.pairwise(said) if "".join(pair) in label for word in pair}
    return terms(text) - vocabulary("generic") <= label | found


def vocabulary(name: str) -> Terms:
    return words("results", name)


@cache
def strong_metrics() -> Terms:
    return vocabulary("metrics") - vocabulary("weak_metrics")


def cites(text: str) -> bool:
    """Whether a sentence gives someone else's figure."""
    return bool(_CITATION.search(text) or _OF_OTHERS.search(text))


def is_quoted(label: str) -> bool:
    """Whether a row, column or printed label marks a figure as someone else's, or as only expected."""
    return bool(_CITATION.search(label)) or not vocabulary("quoted").isdisjoint(term_list(label))
