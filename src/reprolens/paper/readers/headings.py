"""Finds the headings of typeset or plain text: by a PDF's outline, by their type, or by their wording."""

import re
from collections.abc import Sequence

from reprolens.paper.readers.flow import ADDRESS, names_references, plain
from reprolens.readers.pdf import LONGEST_HEADING, Page

_MINOR = 4
"""The depth of a heading that has no number and is set smaller than those of sections."""
CAPTION = re.compile(r"(?:Figure|Fig\.|Table|TABLE|Algorithm) [A-Z]?[\dIVX]+[.:]|Abstract\W|•")
_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,3}\.?|[IVX]{1,5}\.|[A-H](?:\.\d{1,2}){0,2}\.?) +")
_NUMBERED = re.compile(_NUMBER.pattern + r"[A-Z][A-Za-z-]{2}[^.=,;\[]{0,70}")
_APPENDIX = re.compile(r"(?i:appendix) [A-H]\b[.:]?(?: [A-Z][^.,;]{0,70})?")
_FIRST_APPENDIX = re.compile(r"A [A-Z][a-z]+(?: [A-Za-z-]+){0,5}$")
_NAMED = re.compile(
    r"(?:abstract|introduction|background|related works?|(?:materials and )?methods?|methodology|experiments?"
    r"|experimental (?:set-?up|results)|evaluation|results(?: and discussion)?|discussion|limitations"
    r"|conclusions?|acknowledge?ments?|supplementary (?:materials?|information)"
    r"|appendi(?:x|ces)\b[^.,;]{0,60}|(?:(?:code|data|software|materials?|of|and) ){0,4}availability"
    r"(?: statement| of [a-z ]{0,30})?|reproducibility(?: statement)?|(?:neurips paper )?checklist"
    r"|open science|software and data)[.:]?",
    re.IGNORECASE,
)
_LANDMARK = re.compile(r"(?:[\dIVX]+\.? )?(?:introduction|related works?|conclusions?|references)", re.I)
_OPENING = re.compile(r"Abstract\b|ABSTRACT|(?:[1I]\.? )?(?i:introduction)\s*$")
_WORDS_ONLY = re.compile(rf"(?:{_NUMBER.pattern})?[A-Z][^\W\d]*(?:[ ,:&/'’()–-]+\w+){{0,11}}[?):]?")
_NO_HEADING = re.compile(
    r"(?i)(?:algorithm|figure|table|listing|theorem|lemma|definition|proof|input|output)\b"
)


class Typography:
    """The type sizes of a paper's body and of its sections' headings. Plain text has 0 for both."""

    def __init__(self, pages: Sequence[Page]) -> None:
        characters: dict[float, int] = {}
        landmarks = []
        for page in pages:
            for line, size in zip(page.lines, page.sizes, strict=True):
                characters[size] = characters.get(size, 0) + len(line)
                if len(line) < 24 and _LANDMARK.fullmatch(line.strip()):
                    landmarks.append(size)
        self.body = max(characters, key=characters.__getitem__, default=0.0)
        self.section = max(landmarks, default=self.body and self.body + 1)

    def is_small(self, size: float) -> bool:
        return 0 < size < self.body - 0.4

    def is_large(self, size: float) -> bool:
        return size > self.body + 0.4


class Headings:
    """Those of one page. `lines` are its lines as they were cleaned."""

    def __init__(self, page: Page, lines: list[str], typography: Typography, title: str) -> None:
        self.page, self.lines, self.typography, self.title = page, lines, typography, title
        self.bookmarks = {_letters(title): depth for title, depth in page.bookmarks}
        openings = (index for index, line in enumerate(lines) if _OPENING.match(line))
        self.byline_ends = next(openings, 0) if title[:20] in " ".join(lines[:12]) else 0
        """Authors' names are set like headings."""

    def depth(self, index: int, in_references: bool) -> int:
        """1 for a section, 2 for a subsection and so on. 0 if the line is no heading."""
        line = self.lines[index].strip()
        if not 4 <= len(line) < LONGEST_HEADING or not (line[0].isupper() or line[0].isdigit()):
            return 0
        line, size = plain(line), self.page.sizes[index]
        following = self._line(index + 1)
        if names_references(line):
            return int(not self.typography.is_small(size) or line.isupper())
        if following.startswith("Question:") or ADDRESS.search(line):  # an item of a checklist, or a link
            return 0
        stands_out = index in self.page.bold or self.typography.is_large(size) or line.isupper()
        if (stands_out or _NUMBER.match(line)) and (depth := self.bookmarks.get(_letters(line))):
            return _depth_by_number(line) or depth
        if self._is_worded_as_one(line, size, following, in_references):
            return _depth_by_number(line) or (1 if size >= self.typography.section - 0.3 else _MINOR)
        if not _WORDS_ONLY.fullmatch(line) or _NO_HEADING.match(line):
            return 0
        if line in self.title or index < self.byline_ends:
            return 0
        if not self.typography.body:
            return self._depth_in_plain_text(index, line, in_references)
        # A bold word in a figure or table has no paragraph under it.
        if not self.typography.is_small(size) and self._is_set_apart(index) and self._opens_text(index):
            return _depth_by_number(line) or (1 if size >= self.typography.section - 0.3 else _MINOR)
        return 0

    def goes_on(self, index: int) -> bool:
        """Whether this line is the rest of the heading above it."""
        line, sizes = self._line(index), self.page.sizes
        if not line or len(self._line(index - 1)) < 20 or len(line) > 60 or _NUMBER.match(line):
            return False
        is_alike = (index in self.page.bold) == (index - 1 in self.page.bold) and sizes[index] == sizes[
            index - 1
        ]
        return is_alike and self._is_set_apart(index) and not _NAMED.fullmatch(line)

    def _line(self, index: int) -> str:
        return self.lines[index].strip() if 0 <= index < len(self.lines) else ""

    def _is_set_apart(self, index: int) -> bool:
        return index in self.page.bold or self.page.sizes[index] > self.typography.body + 0.8

    def _opens_text(self, index: int) -> bool:
        """A paragraph follows, at once or after the heading's second line or a subheading."""
        for at in range(index + 1, min(index + 4, len(self.lines))):
            line = self._line(at)
            if not self._is_set_apart(at):
                is_text = len(line) > 35 and not self.typography.is_small(self.page.sizes[at])
                return (is_text and not line[0].islower()) or bool(CAPTION.match(line))
        return False

    def _depth_in_plain_text(self, index: int, line: str, in_references: bool) -> int:
        """A few words between paragraphs. The paper's first line is its title, which never gets here."""
        before, after = self._line(index - 1), self._line(index + 1)
        is_apart = not before and (not after or (after[0].isupper() and len(after) > 1.5 * len(line)))
        is_apart = is_apart or (before.endswith(".") and line.istitle() and after[:1].isupper())
        if not is_apart or line.count(" ") > 7 or re.search(r"\d|:$", _unnumbered(line)):
            return 0
        return 0 if in_references and before else _depth_by_number(line) or 1

    def _is_worded_as_one(self, line: str, size: float, following: str, in_references: bool) -> bool:
        small = self.typography.is_small(size)
        if _APPENDIX.fullmatch(line):
            return not small and not following[:1].islower() and (in_references or not line.endswith("."))
        if len(line) < 6 or not (_NAMED.fullmatch(line) or _NUMBERED.fullmatch(line)):
            return False
        if self.typography.is_large(size):
            return True
        is_list_item = self.typography.body and re.match(r"\d+\. .*[a-z]{2} [a-z]", line)
        if line.startswith("0") or line.endswith(".") or is_list_item:
            return False
        if line.isupper() or _NAMED.fullmatch(line):
            return line.isupper() or not small
        numbered = line[0].isdigit() or line[1] != " " or (in_references and _FIRST_APPENDIX.match(line))
        return bool(numbered) and len(line) < 60 and not small and not following[:1].islower()


def _depth_by_number(line: str) -> int:
    """0 if it has no number. 'B. Data' is a subsection, as IEEE sets them, and 'B Data' an appendix."""
    if _APPENDIX.match(line):
        return 1
    if not (number := _NUMBER.match(line)):
        return 0
    return 2 if re.fullmatch(r"[A-H]\.", number[1]) else number[1].rstrip(".").count(".") + 1


def _unnumbered(heading: str) -> str:
    return heading[number.end() :] if (number := _NUMBER.match(heading)) else heading


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, _unnumbered(heading))).lower()
