"""Collects the text that a reader finds, in reading order, and cuts it into sentences."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator

from msgspec.structs import replace

from reprolens.paper.readers.document import Kind, Place, Sentence

LONGEST_SENTENCE = 900
"""Tables and formulas have no full stops. Cutting them keeps quotes short and matching linear."""

ADDRESS = re.compile(
    r"(?:(?:https?|ftp)://|www\.|(?<![\w@.-])(?:[\w-]{1,40}\.){1,4}(?:com|org|io|edu|net|co|ai|science|gov|dev)/"
    r"|doi:\s?10\.)[^\s<>\"“”\x01\x02]+",
    re.IGNORECASE,
)
_CONTROL = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b\x0e-\x1f\x7f\u200b-\u200f\u2060\ufeff]")
_ANCHOR = re.compile("\x01(\\d+)\x02")
_SENTENCE_END = re.compile(
    r"[.?!](?<!\bal\.)(?<!e\.g\.)(?<!i\.e\.)(?<!\b[Ff]ig\.)(?<!\b[Ee]q\.)(?<!\b[Ss]ec\.)(?<!\bvs\.)(?<!\bcf\.)"
    r"(?<!\bTab\.)(?<!\bApp\.)(?<!\bAlg\.)(?<!\bNo\.)(?<!\bDr\.)(?<!\bProf\.)"
    r"[)”\"]?(?:\s*\x01\d+\x02)*\s+(?=[A-Z•●▪“]|\([A-Z])"
)
# A heading in the first line of its paragraph, as in 'Code availability. It is at...'.
_RUN_IN_HEADING = re.compile(
    r"((?:(?:[Cc]ode|[Dd]ata|[Ss]oftware|[Aa]rtifacts?|[Mm]aterials?|and|&) ){1,4}"
    r"[Aa]vailability(?: [Ss]tatement)?)[.:]?(?: (?=[A-Z]|http)|\s*$)"
)
_RUN_IN_REACH = 3
"""Sentences. In a PDF nothing marks where its paragraph ends."""
_REFERENCES = re.compile(
    r"(?:[\dIVX]+\.? )?(?:references?|bibliography|references and notes|(?:works|literature) cited)\W*", re.I
)


def clean(text: str) -> str:
    """Ligatures and styled letters as plain ones, and no control character to be taken for an anchor."""
    return _CONTROL.sub(
        "", unicodedata.normalize("NFKC", text.replace("˜", "~").replace("/∼", "/~").replace("‐", "-"))
    )


def names_references(heading: str) -> bool:
    return bool(_REFERENCES.fullmatch(heading))


def addresses(text: str) -> list[str]:
    if "/" not in text and "www." not in text:
        return []
    return [found.rstrip(".,;:)]}'’") for found in ADDRESS.findall(text)]


class Flow:
    """Text given to it must be `clean`, but for the anchors that `link` and `footnote` return."""

    def __init__(self) -> None:
        self.title = ""
        self._sentences: list[Sentence] = []
        self._footnotes: list[Sentence] = []
        self._anchored: list[str | tuple[Sentence, ...]] = []
        self._pieces: list[tuple[str, Place]] = []
        self._section = ""
        self._kind: Kind = "prose"

    @property
    def in_references(self) -> bool:
        return self._kind == "reference"

    def add(self, text: str, place: Place) -> None:
        """Continue the paragraph. Each newline in `text` moves on one line from `place`."""
        self._pieces.append((text, place))

    def end_paragraph(self) -> None:
        self._sentences += self._cut(self._pieces, self._kind)
        self._sentences += self._footnotes
        self._pieces, self._footnotes = [], []

    def heading(self, text: str, place: Place, depth: int = 1) -> None:
        self.end_paragraph()
        self._section = plain(text)[:200]
        self._kind = "reference" if names_references(self._section) else "prose"
        self._sentences.append(
            replace(self._sentence(text[:LONGEST_SENTENCE], place, "heading"), depth=depth)
        )

    def link(self, address: str) -> str:
        """An anchor to put after the words that hide `address`."""
        return self._anchor(address)

    def footnote(self, text: str, place: Place) -> str:
        """An anchor to put where the footnote is called."""
        sentences = tuple(self._cut([(text, place)], "footnote"))
        self._footnotes += sentences
        return self._anchor(sentences)

    def finish(self) -> tuple[Sentence, ...]:
        self.end_paragraph()
        return tuple(self._sentences)

    def _anchor(self, target: str | tuple[Sentence, ...]) -> str:
        self._anchored.append(target)
        return f"\x01{len(self._anchored) - 1}\x02"

    def _cut(self, pieces: list[tuple[str, Place]], kind: Kind) -> Iterator[Sentence]:
        text = "".join(piece for piece, _ in pieces)
        starts = [0]
        for piece, _ in pieces:
            starts.append(starts[-1] + len(piece))
        counted = lines = reach = 0
        run_in = ""
        for start, end in _spans(text):
            index = bisect_right(starts, start) - 1
            place = pieces[index][1]
            if place.line:
                if counted <= starts[index]:
                    counted, lines = starts[index], 0
                counted, lines = start, lines + text.count("\n", counted, start)
                place = Place(place.page, place.path, place.line + lines)
            if heading := text[start].isupper() and _RUN_IN_HEADING.match(text[start:end].replace("\n", " ")):
                run_in, reach, start = heading[1], _RUN_IN_REACH, start + heading.end()
                if start == end:
                    continue
            sentence = self._sentence(text[start:end], place, kind)
            yield replace(sentence, section=run_in) if reach > 0 else sentence
            reach -= 1

    def _sentence(self, text: str, place: Place, kind: Kind) -> Sentence:
        links = addresses(text)
        if "\x01" not in text:
            return Sentence(plain(text), place, kind, self._section, tuple(links))
        notes: list[Sentence] = []
        printed = links.copy()

        def resolve(anchor: re.Match[str]) -> str:
            target = self._anchored[int(anchor[1])]
            if not isinstance(target, str):
                notes.extend(target[:5])
            elif target not in links:
                # PDFs lose the underscores of a printed address, which then seems to end early.
                links[:] = [link for link in links if not target.startswith(f"{link}_")]
                links.append(target)
                return f" ({target})"
            return ""

        resolved = plain(_ANCHOR.sub(resolve, text))
        with_links = resolved if links != printed else ""
        return Sentence(plain(text), place, kind, self._section, tuple(links), tuple(notes), 0, with_links)


def plain(text: str) -> str:
    """On one line, with no anchors."""
    return " ".join((_ANCHOR.sub("", text) if "\x01" in text else text).split())


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = len(text) - len(text.lstrip())
    for end in [*(found.end() for found in _SENTENCE_END.finditer(text)), len(text)]:
        while end - start > LONGEST_SENTENCE:
            limit = start + LONGEST_SENTENCE
            cut = max(text.rfind("\n", start, limit), text.rfind(" ", start, limit)) + 1 or limit
            yield start, cut
            start = cut
        if end > start:
            yield start, end
            start = end
