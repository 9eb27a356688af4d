"""What a heading is about."""

from functools import cache, lru_cache

from reprolens.facts.project import Topic
from reprolens.knowledge.vocabulary import words
from reprolens.project.terms import Phrase

_TOPICS: tuple[Topic, ...] = ("install", "usage", "results", "requirements", "data")
MAX_HEADING_WORDS = 12


@lru_cache(maxsize=1024)
def topics_of(heading: str) -> frozenset[Topic]:
    phrase = Phrase(heading)
    if len(phrase.tokens) > MAX_HEADING_WORDS:
        return frozenset()
    if _topic_words().isdisjoint(phrase.tokens):
        return frozenset()
    found = {topic for topic in _TOPICS if phrase.has(topic) and phrase.without(f"not_{topic}").has(topic)}
    core = "_".join(token for token in phrase.tokens if not token.isdigit())
    found.update(topic for topic in _TOPICS if core in words("documents", f"alone_{topic}"))
    # 'Reproducing the results' tells how, not what.
    if "results" in found and (phrase.has("not_results") or len(phrase.tokens) > MAX_HEADING_WORDS // 2):
        found.remove("results")
    if "install" in found and "using" in phrase.tokens:  # 'Installing using pip'
        found.discard("usage")
    if phrase.has("aside"):
        is_joined = "and" in phrase.tokens or "&" in heading or "/" in heading or "," in heading
        kept = found if is_joined else found & {"data", "results"}
        if "install" in found and not {"docs", "documentation"} & set(phrase.tokens):
            kept = kept | {"install"}
        return frozenset(kept or {"aside"})
    return frozenset(found)


def is_plain_heading(text: str) -> bool:
    """Whether it names a topic and nothing else, as 'How to run the code' does and 'Then run' does not."""
    is_plain = all(token in _plain_words() or token.isdigit() for token in Phrase(text).tokens)
    return is_plain and bool(topics_of(text))


@cache
def _topic_words() -> frozenset[str]:
    keys = [*_TOPICS, *(f"alone_{topic}" for topic in _TOPICS), "aside"]
    return frozenset(word for key in keys for term in words("documents", key) for word in term.split("_"))


@cache
def _plain_words() -> frozenset[str]:
    return _topic_words() | words("documents", "filler")
