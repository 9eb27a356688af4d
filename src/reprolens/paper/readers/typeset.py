"""Undoes typesetting: running headers, line numbers, broken words and addresses, and footnotes."""

import re
from collections import Counter
from itertools import pairwise

from reprolens.paper.readers.document import Place
from reprolens.paper.readers.flow import ADDRESS, Flow, clean, names_references, plain
from reprolens.paper.readers.headings import CAPTION, Headings, Typography
from reprolens.readers.pdf import Page

_EDGE = 3
"""How many lines at either end of a page may be its header or footer."""
_CALL_REACH = 300
"""How many lines above a footnote its call may be. Plain text may have no pages to end the search."""
_MAX_FOOTNOTES = 200
_DIGITS = re.compile(r"\d+")
_LINE_NUMBER = re.compile(r"^\s*(\d{1,4})(?:\s+|$)|\s(\d{1,4})$")
_BREAK = "\ufffe"
"""PDFium's mark for a hyphen at the end of a line."""
_HYPHEN_AT_END = re.compile("[-\xad\u2010]\n[ \t]*(?=[a-z])")
_SPACED_SCHEME = re.compile(r"(https?)\s?:\s?/\s?/\s?")
_SPACED_HOST = re.compile(r"(?<=git(?:hub|lab)\.com/) (?=[\w-]+/)")
_NEXT_LINE = re.compile(r"\n[ \t]*([^\s\x01]+)")
_FOOTNOTE = re.compile(r"\s*(\d{1,2}|[*∗†‡§¶])(?: ?(?=[A-Z“]\D|https?:|www\.)|(?=[a-z]{3})|\s*$)")
_DOTTED_FOOTNOTE = re.compile(r"(\d{1,2})\. (?=[A-Z]|https?:|www\.)")


def set_pages(pages: list[Page], *, paged: bool, lined: bool) -> Flow:
    """`paged` and `lined` say which of the two a place in this format has."""
    flow = Flow()
    running = _running_lines(pages)
    # A footer with an address may be the paper's link to its code, so it is kept where it first stands.
    linked = {shape for shape in running if ADDRESS.search(shape)}
    vocabulary = {word for page in pages for word in " ".join(page.lines).lower().split()}
    typography = Typography(pages)
    flow.title = _title(pages[0], typography.body)
    first_line = 1
    for number, page in enumerate(pages, 1):
        setter = _PageSetter(flow, page, vocabulary, typography)
        setter.run(running - linked, Place(number if paged else None, None, first_line if lined else None))
        linked = {shape for shape in linked if shape not in map(_shape, page.lines)}
        first_line += len(page.lines) - 1
    return flow


def _title(page: Page, body_size: float) -> str:
    top = [(line, size) for line, size in zip(page.lines[:12], page.sizes, strict=False) if line.strip()]
    largest = max((size for _, size in top), default=0.0)
    lines = [line for line, size in top if size == largest][: 3 if largest > body_size else 1]
    return plain(clean(" ".join(lines).replace(_BREAK, "-")))[:200]


def _running_lines(pages: list[Page]) -> set[str]:
    counts = Counter(
        shape
        for page in pages
        for shape in {_shape(line) for line in page.lines[:_EDGE] + page.lines[-_EDGE:]}
    )
    least = max(2, 0.3 * len(pages))
    return {
        shape
        for shape, count in counts.items()
        if count >= least and (len(shape) > 5 or "#" in shape) and _is_no_footnote(shape, count, len(pages))
    }


def _is_no_footnote(shape: str, count: int, pages: int) -> bool:
    """Footnotes on a few pages may hold addresses that differ only in their numbers."""
    return not ADDRESS.search(shape) or count >= max(4, pages - 1)


def _shape(line: str) -> str:
    return _DIGITS.sub("#", line.strip())


def _without_line_numbers(lines: list[str]) -> list[str]:
    """Copies for review number their lines in the margin."""
    numbered = [line for line in lines if line.lstrip()[:1].isdigit() or line[-1:].isdigit()]
    numbers = [int(found[1] or found[2]) for line in numbered if (found := _LINE_NUMBER.search(line))]
    if sum(after == before + 1 for before, after in pairwise(numbers)) < max(12, len(lines) / 4):
        return lines
    return [_LINE_NUMBER.sub("", line, count=1) for line in lines]


class _PageSetter:
    def __init__(self, flow: Flow, page: Page, vocabulary: set[str], typography: Typography) -> None:
        self.flow, self.page, self.vocabulary, self.typography = flow, page, vocabulary, typography
        self.lines = _without_line_numbers(clean("\n".join(page.lines)).split("\n"))
        self.sizes = page.sizes
        starts = (index for index, line in enumerate(self.lines) if len(line) < 30 and names_references(line))
        self.references_from = 0 if flow.in_references else next(starts, len(self.lines))

    def run(self, running: set[str], top: Place) -> None:
        lines, edges = self.lines, range(len(self.lines))
        skipped = {index for index in (*edges[:_EDGE], *edges[-_EDGE:]) if self._is_running(index, running)}
        self._anchor_links()
        for start, end in self._footnotes(skipped):
            self._anchor_footnote(start, end, _moved(top, start))
            skipped.update(range(start, end))
        start = 0
        headings = Headings(self.page, lines, self.typography, self.flow.title)
        for index, line in enumerate(lines):
            if index < start:  # the second line of a heading
                continue
            depth = 0 if index in skipped else headings.depth(index, self.flow.in_references)
            heading = depth > 0
            blank = bool(top.line) and not line.strip() and 0 < index < len(lines) - 1
            if not (heading or blank or index in skipped or CAPTION.match(line)):
                continue
            self._add(start, index, top)
            start = index + (heading or blank or index in skipped)
            if heading:
                start += headings.goes_on(index + 1)
                self.flow.heading(" ".join(lines[index:start]).replace(_BREAK, ""), _moved(top, index), depth)
            elif index not in skipped:
                self.flow.end_paragraph()
        self._add(start, len(lines), top)

    def _is_running(self, index: int, running: set[str]) -> bool:
        line = self.lines[index]
        if line.strip().isdigit():  # a page number, unless a footnote follows
            return index in (0, len(self.lines) - 1)
        return _shape(line) in running

    def _add(self, start: int, end: int, top: Place) -> None:
        if text := self._joined(start, end):
            # A word that is broken over a page or around a footnote goes on in the next piece.
            broken = text[-1] in ("-", _BREAK) and text[-2:-1].islower()
            self.flow.add(text[:-1] if broken else text + "\n", _moved(top, start))

    def _joined(self, start: int, end: int) -> str:
        text = "\n".join(self.lines[start:end])
        if "/" in text:
            text = self._with_whole_addresses(_SPACED_HOST.sub("", _SPACED_SCHEME.sub(r"\1://", text)))
        parts = _HYPHEN_AT_END.sub(_BREAK, text).replace("\xad", "").split(_BREAK)
        joined = [parts[0]]
        for before, after in pairwise(parts):
            left, right = before[-40:].rpartition(" ")[2], after[:40].partition(" ")[0].strip(".,;:()")
            joined += ["-" if self._is_compound(left, right) else "", after.lstrip("\n")]
        return "".join(joined)

    def _is_compound(self, left: str, right: str) -> bool:
        """Whether a hyphen at the end of a line belongs to the word, judged by the rest of the paper."""
        if (left + right).lower() in self.vocabulary or (left + right).isupper():
            return False
        if not right[:1].islower() or f"{left}-{right}".lower() in self.vocabulary:
            return True
        return all(len(half) > 3 and half.lower() in self.vocabulary for half in (left, right))

    def _with_whole_addresses(self, text: str) -> str:
        parts, done = [], 0
        while found := ADDRESS.search(text, done):
            address, end = found[0].replace(_BREAK, "-"), found.end()
            while len(address) < 500 and (more := _NEXT_LINE.match(text, end)):
                rest = more[1].replace(_BREAK, "-")
                if not self._continues(address, rest):
                    break
                address, end = address + rest, more.end()
            parts += [text[done : found.start()], address]
            done = end
        return "".join(parts) + text[done:]

    def _continues(self, address: str, rest: str) -> bool:
        word = rest.rstrip(".,;:)")
        known = [target for _, target in self.page.links if address.rstrip(".,;:)") in target]
        if known:
            return bool(word) and any(address + word in target for target in known)
        if not word or ADDRESS.match(rest) or rest[0] in "[(" or re.match(r"\d{1,2}(?:http|www|[A-Z])", rest):
            return False
        pathlike = bool(re.search(r"[/_~=#]|\w\.[a-z]{2}", word))
        if address[-1] == ".":
            return pathlike or (word[0].islower() and word != rest)
        if address[-1] == "/":
            return pathlike or word != rest or "-" in word or not (word.islower() or word.istitle())
        return address[-1] in "-_~=?&#" or (address[-1].isalnum() and (rest[0] in "/._-" or "/" in word))

    def _anchor_links(self) -> None:
        """Tie each address to the words that hide it. One that is printed speaks for itself."""
        if not self.page.links:
            return
        printed = "".join("".join(self.lines).replace(_BREAK, "-").split())
        for words, address in dict.fromkeys(self.page.links):
            if not ADDRESS.match(address) or address.partition("://")[2].rstrip("/") in printed:
                continue
            words = clean(words).strip().rpartition("\n")[2]
            pattern = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
            holders = [
                i for i, line in enumerate(self.lines) if words and words in line and pattern.search(line)
            ]
            if holders:
                anchored = words + self.flow.link(plain(clean(address)))
                self.lines[holders[0]] = self.lines[holders[0]].replace(words, anchored, 1)

    def _is_small(self, index: int) -> bool:
        return self.typography.is_small(self.sizes[index])

    def _footnotes(self, skipped: set[int]) -> list[tuple[int, int]]:
        lines, spans = self.lines, []
        starts = [i for i, line in enumerate(lines) if i not in skipped and self._starts_footnote(i, line)]
        for start, limit in pairwise([*starts[-_MAX_FOOTNOTES:], len(lines)]):
            end = start + 1 + (len(lines[start].strip()) < 3)
            while end < min(limit, start + 12) and end not in skipped and self._goes_on(end, start):
                end += 1
            spans.append((start, min(end, limit)))
        return spans

    def _starts_footnote(self, index: int, line: str) -> bool:
        if _DOTTED_FOOTNOTE.match(line):  # as PMLR sets them. References may be numbered so too.
            return index < self.references_from and self._is_small(index)
        if not (mark := _FOOTNOTE.match(line)):
            return False
        text = line[mark.end() :]
        if not text:
            index += 1
            if index == len(self.lines) or not re.match("[A-Z][a-z ]|http|www", text := self.lines[index]):
                return False
        return self._is_small(index) or bool(ADDRESS.match(text))

    def _goes_on(self, index: int, start: int) -> bool:
        line, last = self.lines[index], self.lines[index - 1].rpartition(" ")[2]
        if not line.strip() or CAPTION.match(line):
            return False
        if ADDRESS.search(last) and self._continues(last.replace(_BREAK, "-"), line.split()[0]):
            return True
        size = self.sizes[start] or self.sizes[start + 1]
        if not self.sizes[index]:  # too short to measure
            return bool(self.typography.body) and not last.endswith(".")
        return self._is_small(index) and abs(self.sizes[index] - size) < 0.6

    def _anchor_footnote(self, start: int, end: int, place: Place) -> None:
        text = self._joined(start, end).strip()
        mark = re.match(r"\d+|.", text)
        if not mark:
            return
        anchor = self.flow.footnote(text[mark.end() :].removeprefix(". "), place)
        call = re.compile(
            rf"(?:^|(?<=[a-z]{{2}})|(?<=[A-Z]{{2}})|(?<=\D[.,)\]”])) ?{re.escape(mark[0])}"
            r"(?=[.,;:)]?(?: [A-Za-z(]|$))"
        )
        top = max(0, start - _CALL_REACH)
        # A raised number ends PDFium's line, so those are the likeliest calls.
        found = [
            (match.end() >= len(line) - 1, line[match.start()] != " ", index, match)
            for index, line in enumerate(self.lines[top:start], top)
            if mark[0] in line and (match := call.search(line)) and self._follows_word(index, match.start())
        ]
        if found:
            *_, index, match = max(found, key=lambda candidate: candidate[:3])
            line = self.lines[index]
            self.lines[index] = line[: match.start()] + anchor + line[match.end() :]

    def _follows_word(self, index: int, offset: int) -> bool:
        before = self.lines[index][:offset] or (self.lines[index - 1] if index else "")
        labels = ("Figure", "Fig.", "Table", "Section", "Algorithm", "Theorem", "Lemma", "Eq.")
        return bool(re.search(r"(?:[A-Za-z\d]{3}| al)\W{0,2}$", before[-6:])) and not before.endswith(labels)


def _moved(top: Place, lines: int) -> Place:
    return Place(top.page, None, top.line + lines) if top.line else top
