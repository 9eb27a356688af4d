"""A paper in Markdown. This runs in the worker process."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pyromark import Options, events_with_range

from reprolens.paper.readers.document import Paper, Place, Table
from reprolens.paper.readers.flow import Flow, clean, plain
from reprolens.readers.markup_tables import markdown_tables

_FRONT_MATTER = re.compile(r"\A---\n[\w-]+:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<[^<>]*>", re.DOTALL)
_HREF = re.compile(r"""<a\s[^<>]*?href=["']([^"'<>]+)""", re.IGNORECASE)
_BLOCKS = frozenset({"Paragraph", "Item", "List", "TableHead", "TableRow", "CodeBlock", "HtmlBlock"})


class _Event(NamedTuple):
    kind: str
    """'Start' or 'End' of a `tag`, or a leaf such as 'Text'."""
    tag: str
    value: Any
    place: Place


def read_markdown(text: str) -> Paper:
    flow = Flow()
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"^title: *(.*)", front[0], re.MULTILINE)
        flow.title = title[1].strip("'\" ") if title else ""
        _add_front_matter(flow, front[0])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    body: list[_Event] = []
    footnotes: dict[str, list[_Event]] = {}
    open_part = body
    for event in _events(text):
        if event.tag != "FootnoteDefinition":
            open_part.append(event)
        else:
            open_part = footnotes.setdefault(event.value, []) if event.kind == "Start" else body
    _Reader(flow, footnotes).read(body)
    printed = markdown_tables(text)
    tables = tuple(Table(table, Place(line=next(iter(table.lines), 1))) for table in printed)
    return Paper(flow.title, "markdown", None, flow.finish(), tables=tables)


def _add_front_matter(flow: Flow, front: str) -> None:
    """The abstract or the address of the code may stand there."""
    for field in re.finditer(r"^([\w-]+):.*(?:\n[ \t]+.*|\n(?=\n))*", front, re.MULTILINE):
        if field[1] == "abstract" or "://" in field[0]:
            flow.add(field[0], Place(line=front.count("\n", 0, field.start()) + 1))
            flow.end_paragraph()


def _events(text: str) -> Iterator[_Event]:
    source = text.encode(errors="replace")
    options = Options.ENABLE_TABLES | Options.ENABLE_FOOTNOTES
    parsed: Any = events_with_range(source.decode(), options=options, merge_text=True)
    place, line, counted = Place(line=1), 1, 0
    for event, span in parsed:
        if span["start"] > counted:
            line, counted = line + source.count(b"\n", counted, span["start"]), span["start"]
            place = Place(line=line)
        kind, value = _name_and_detail(event)
        tag, value = _name_and_detail(value) if kind in ("Start", "End") else ("", value)
        yield _Event(kind, tag, value, place)


def _name_and_detail(item: Any) -> tuple[str, Any]:
    """The parser gives a bare name, or a dictionary with one entry."""
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


class _Reader:
    def __init__(self, flow: Flow, footnotes: dict[str, list[_Event]]) -> None:
        self.flow, self.footnotes = flow, footnotes
        self.address = ""
        """Of the link that is open."""

    def read(self, events: list[_Event]) -> None:
        block: list[_Event] = []
        for event in events:
            if event.tag not in _BLOCKS and event.tag != "Heading":
                block.append(event)
                continue
            if block and event.tag == "Heading" and event.kind == "End":
                text = self.text_of(block)
                self.flow.title = self.flow.title or plain(text)
                self.flow.heading(text, block[0].place, int(event.value[1]))
            elif block:
                self.flow.add(self.text_of(block), block[0].place)
                self.flow.end_paragraph()
            block = []
        while self.footnotes:  # those that nothing calls
            self.footnote(next(iter(self.footnotes)))

    def footnote(self, name: str) -> str:
        events = self.footnotes.pop(name, None)
        return self.flow.footnote(self.text_of(events), events[0].place) if events else ""

    def text_of(self, events: list[_Event]) -> str:
        text = "".join(map(self.words, events))
        return _TAG.sub(self.tag, text) if events[0].kind == "Html" else text

    def words(self, event: _Event) -> str:
        match event.kind, event.tag:
            case "Text" | "Code" | "Html", _:
                return clean(event.value)
            case "InlineHtml", _:
                return _TAG.sub(self.tag, clean(event.value)).strip()
            case "FootnoteReference", _:
                return self.footnote(event.value)
            case "SoftBreak" | "HardBreak", _:
                return "\n"
            case "Start", "Link":
                self.address = clean(event.value["dest_url"])
            case "End", "Link":
                return self.end_link()
            case "End", "TableCell" | "Paragraph":
                return " "
        return ""

    def tag(self, found: re.Match[str]) -> str:
        """What stands in for an HTML tag or comment. It keeps the count of lines."""
        if link := _HREF.match(found[0]):
            self.address = link[1]
        return (self.end_link() if found[0].lower() == "</a>" else " ") + "\n" * found[0].count("\n")

    def end_link(self) -> str:
        address, self.address = self.address, ""
        return self.flow.link(address) if address and not address.startswith("#") else ""
