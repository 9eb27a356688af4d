"""Tells the authors' own addresses and method names from other people's."""

import re
from itertools import takewhile

from reprolens.paper.cues import word_list, words_of
from reprolens.paper.reading import Reading

_ACRONYM = re.compile(r"\b[A-Za-z][a-z\d]*[A-Z][A-Za-z\d]*")
_NAMED = re.compile(
    r"(?:[Ww]e (?:\w+ )?(?:propose|introduce|present|develop|call (?:it|this|our \w+))"
    r"|called|named|dubbed|termed|[Oo]ur (?:\w+ )?(?:method|approach|algorithm|model|system|tool|framework),?"
    r") (?:the )?([A-Z][\w-]+)"
)
_NAMING = frozenset(
    ["propose", "introduce", "present", "develop", "call", "called", "named", "dubbed", "termed"]
)
_BYLINE_SENTENCES = 12
_OFTEN = 8
_OPENING = 60
"""The sentences of an abstract and an introduction."""


class Authors:
    def __init__(self, reading: Reading) -> None:
        title = reading.paper.title
        self._passages = reading.passages[:5000]
        self._often: dict[str, bool] = {}
        self._title = set(words_of(title))
        top = reading.paper.sentences[:_BYLINE_SENTENCES]
        head = list(takewhile(lambda sentence: not sentence.text.lower().startswith("abstract"), top))
        byline = " ".join(sentence.text for sentence in head)[:1500].partition("Editor")[0]
        users = re.findall(r"([\w.]{4,30})@", byline)
        # Without an abstract to end it, there is no telling the byline from the text.
        names = re.findall(r"\b[A-Z][a-z]{4,20}\b", byline) if len(head) < len(top) else []
        self._people = {name.lower().replace(".", "") for name in [*users, *names]}
        self._people -= self._title | word_list("claims", "affiliation")
        naming = [p for p in reading.passages if not _NAMING.isdisjoint(p.words) and p.part != "others"]
        own = [p.sentence.text for p in naming if "we" in p.words or "our" in p.words]
        methods = [*_ACRONYM.findall(title), *(name for text in own for name in _NAMED.findall(text))]
        opening = [p.sentence.text for p in reading.passages[:_OPENING] if p.sentence.text in own[:6]]
        methods += [name for text in opening for name in _ACRONYM.findall(text)]
        if ":" in title[:25] or title.partition(" ")[0].endswith(":"):
            methods.append(title.partition(":")[0])
        self._methods = {name.lower() for name in methods}

    def is_method(self, name: str) -> bool:
        return name.lower() in self._methods

    def own_name(self, name: str) -> bool:
        if any(
            part in self._methods or part in self._title for part in [name.lower(), *words_of(name)] if part
        ):
            return True
        # The authors' method is named early and often, and never with a citation.
        if name not in self._often:
            texts = [passage.sentence.text for passage in self._passages if name in passage.sentence.text]
            cited = re.compile(rf"{re.escape(name)}\)? (?:\[|\([A-Z][^()]{{0,60}}\d{{4}})")
            is_early = any(name in passage.sentence.text for passage in self._passages[: _OPENING // 2])
            self._often[name] = is_early and len(texts) >= _OFTEN and not any(map(cited.search, texts))
        return self._often[name]

    def names_this_work(self, address: str) -> bool:
        """Its repository bears the method's name, or is for anonymous review."""
        return "4open.science" in address or repository_of(address)[2] in self._methods

    def own_address(self, address: str) -> bool:
        """It bears an author's name, the method's, or the words of the title."""
        host, owner, name = repository_of(address)
        if host.endswith("4open.science") or any(
            p in f"{host.partition('.')[0]} {owner}" for p in self._people
        ):
            return True
        words = {word for word in words_of(name) if len(word) > 3}
        return name in self._methods or len(words & self._title) >= max(2, len(words) - 1)


def repository_of(address: str) -> tuple[str, ...]:
    """The host, owner and name of a repository."""
    path = address.lower().rpartition("://")[2].removeprefix("www.").removesuffix(".git")
    return (*path.split("/"), "", "")[:3]
