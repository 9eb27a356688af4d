"""Collects what a markup reader sees into sections of blocks."""

from typing import Literal

from msgspec.structs import replace

from reprolens.facts.code import Mention
from reprolens.facts.project import Block, Link, Section
from reprolens.model.location import Location
from reprolens.project.topics import is_plain_heading, topics_of
from reprolens.readers.literals import urls_in

LABEL = 7
"""The level of a line that serves as a heading, such as 'Usage:'."""
MAX_LABEL = 60
MAX_HEADING = 300
_IN_LISTS = (
    "requirements",
    "dependencies",
    "prerequisites",
    "usage",
    "installation",
    "data",
    "dataset",
    "input",
)
_TREE = "├└│|`+\\"


class Outline:
    """A reader sets `line`, adds text, and says where lines, blocks and headings end."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.cell: int | None = None
        self.line = 1
        self.kind: Literal["prose", "item"] = "prose"
        self.in_heading = False
        self.bold = 0
        self._sections: list[tuple[str, int, Location, list[Block]]] = [("", 0, self._here(), [])]
        self._link: tuple[str, int, int] | None = None
        self._reset()

    def _reset(self) -> None:
        self._lines: list[str] = []
        self._parts: list[str] = []
        self._links: list[Link] = []
        self._spans: list[Mention] = []
        self._length = 0
        self._start: Location | None = None
        self._bold_text = ""

    def _here(self) -> Location:
        return Location(self.path, self.cell, self.line)

    def text(self, text: str) -> None:
        if not self._parts:
            text = text.lstrip()
            if not text:
                return
            self._start = self._start or self._here()
        if self.bold and len(self._bold_text) <= MAX_LABEL:
            self._bold_text += text
        if self._link is None and "://" in text:
            offset = 0
            for url in urls_in(text):
                offset = text.find(url, offset)
                self._links.append(Link(url, "", self._here(), offset=self._length + offset))
                offset += len(url)
        self._parts.append(text)
        self._length += len(text)

    def span(self, code: str) -> None:
        self._spans.append(Mention(code, self._here()))
        self.text(code)

    def open_link(self, target: str) -> None:
        self._link = (target, self._length, len(self._parts))

    def close_link(self) -> None:
        if self._link:
            target, offset, part = self._link
            self._links.append(Link(target, "".join(self._parts[part:]), self._here(), offset=offset))
            self._start = self._start or self._here()
        self._link = None

    def image(self, source: str, description: str) -> None:
        self._links.append(Link(source, description, self._here(), image=True, offset=self._length))
        self._start = self._start or self._here()

    def end_line(self) -> None:
        if self.in_heading or self._link:
            self.text(" ")
        elif self._parts:
            line = "".join(self._parts)
            bold, self._parts, self._bold_text = self._bold_text, [], ""
            if self._take_label(line, bold):
                return
            self._lines.append(line)
            self._length += 1

    def _take_label(self, line: str, bold: str) -> bool:
        """Start a section at a line such as 'Usage:', '**Data**', 'RESULTS' or 'Requirements: numpy'."""
        label, colon, rest = line.partition(":")
        label = label.strip("#*=_ ")
        if (
            not 2 <= len(label) <= MAX_LABEL
            or rest.startswith("//")
            or label[0] in _TREE
            or "/" in label
            or "," in label
        ):
            return False
        if self._spans and self._spans[-1].at.line == self.line and self._spans[-1].text in label:
            return False
        rest = rest.strip(": ")
        is_stressed = bold.strip(": ") == label or line[0] == "#" or (label.isupper() and " " not in rest)
        # In a list, 'Training: the notebooks that...' describes a folder.
        if self.kind == "item" and (not (colon or is_stressed) or (rest and label.lower() not in _IN_LISTS)):
            return False
        if not colon and not is_stressed and (line[0].islower() or line[-1] in ".,"):
            return False
        if not is_plain_heading(label) and not (is_stressed and not rest and topics_of(label)):
            if bold.strip(": ") == label and not rest and self._is_under_label and not self._lines:
                self._sections.append(("", LABEL, self._here(), []))  # The next label, on another topic.
            return False
        self._split_at_label(line, label, rest)
        return True

    @property
    def _is_under_label(self) -> bool:
        heading, level, _, blocks = self._sections[-1]
        return bool(heading and blocks) and level == LABEL

    def _split_at_label(self, line: str, label: str, rest: str) -> None:
        cut = self._length - len(line)
        links = [link for link in self._links if link.offset >= cut]
        spans = [span for span in self._spans if span.at.line == self.line]
        del self._links[len(self._links) - len(links) :], self._spans[len(self._spans) - len(spans) :]
        if any(link.text.strip(": ") == label and link.target.startswith("#") for link in links):
            self._flush()  # An entry in a table of contents.
            return
        self._flush()
        self._sections.append((label, LABEL, self._here(), []))
        if rest or links:
            moved = cut + len(line) - len(rest)
            self._links = [replace(link, offset=max(0, link.offset - moved)) for link in links]
            self._lines, self._spans, self._start, self._length = [rest], spans, self._here(), len(rest) + 1
            self._flush()
            self._sections.append(("", LABEL, self._here(), []))

    def end_block(self) -> None:
        self.close_link()
        self.end_line()
        if not self.in_heading:
            self._flush()

    def _flush(self) -> None:
        if self._start and (self._lines or self._links):
            text = "\n".join(self._lines)
            self._sections[-1][3].append(
                Block(self.kind, text, self._start, tuple(self._links), tuple(self._spans))
            )
        self._reset()

    def open_heading(self) -> None:
        self.end_block()
        self.in_heading = True

    def close_heading(self, level: int) -> None:
        self.close_link()
        title, at = "".join(self._parts).strip(), self._start or self._here()
        self.in_heading = False
        self._sections.append((title[:MAX_HEADING], level, at, []))
        # Authors set whole sentences, links and commands as headings, for the large type.
        is_body = self._spans or any(not link.target.startswith("#") for link in self._links)
        self._lines = [title] if is_body and (len(title.split()) > 4 or "://" in title) else []
        self._links = [link for link in self._links if self._lines]
        self._flush()

    def code(self, text: str, language: str = "") -> None:
        """A code block whose first line is at `line`."""
        self.end_block()
        if text.strip():
            at, offset, links = self._here(), 0, []
            for number, line in enumerate(text.split("\n") if "://" in text else ()):
                where = Location(self.path, self.cell, self.line + number)
                links += [Link(url, "", where, offset=offset) for url in urls_in(line)]
                offset += len(line) + 1
            self._sections[-1][3].append(Block("code", text.rstrip(), at, tuple(links), (), language.lower()))

    def finish(self) -> list[Section]:
        self.in_heading = False
        self.end_block()
        return [
            Section(heading, level, at, tuple(blocks))
            for heading, level, at, blocks in self._sections
            if heading or blocks
        ]
