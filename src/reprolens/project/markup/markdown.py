"""Markdown, as GitHub reads it."""

import re
from typing import Any

from pyromark import Options, events_with_range

from reprolens.project.markup.html import HtmlReader
from reprolens.project.markup.outline import Outline

_BLOCKS = frozenset({"Paragraph", "Item", "TableRow", "TableHead", "List"})


def read_markdown(text: str, outline: Outline) -> None:
    # The parser's own option for front matter would also hide any text between two rules.
    if front := re.match(r"---\n[\w-]+:.*?\n---\n", text, re.DOTALL):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    _Reader(text, outline).read()


class _Reader:
    def __init__(self, text: str, outline: Outline) -> None:
        self.source = text.encode(errors="replace")
        self.outline = outline
        self.html = HtmlReader(outline)
        self.items = 0
        self.held: list[str] | None = None
        """The text of an open code block, image or HTML block."""
        self.held_line = 1
        self.held_as = ""
        self.images = 0

    def read(self) -> None:
        outline, source = self.outline, self.source
        line, counted = 1, 0
        events: Any = events_with_range(source.decode(), options=Options.ENABLE_TABLES, merge_text=True)
        for event, span in events:
            if (start := span["start"]) > counted:
                line += source.count(b"\n", counted, start)
                counted = start
            outline.line = line
            if type(event) is str:
                if self.held is None:
                    outline.end_line()
                continue
            ((kind, value),) = event.items()
            if kind in ("Start", "End"):
                tag, detail = (value, None) if type(value) is str else next(iter(value.items()))
                (self.start if kind == "Start" else self.end)(tag, detail)
            elif self.held is not None:
                self.held_line = self.held_line if self.held else line
                self.held.append(value)
            elif kind == "Text":
                self.html.text(value)
            elif kind == "Code":
                outline.span(value)
            elif kind == "InlineHtml":
                self.html.feed(value, line)

    def start(self, tag: str, detail: Any) -> None:
        outline = self.outline
        if self.images:
            self.images += tag == "Image"
        elif tag in _BLOCKS:
            outline.end_block()
            self.items += tag not in ("Paragraph", "List")
            outline.kind = "item" if self.items else "prose"
        elif tag == "Link":
            outline.open_link(detail["dest_url"])
        elif tag == "Strong":
            outline.bold += 1
        elif tag == "Heading":
            outline.open_heading()
        elif tag == "Image":
            self.held, self.held_as, self.images = [], detail["dest_url"], 1
        elif tag in ("CodeBlock", "HtmlBlock"):
            outline.end_block()
            self.held, self.held_as = [], detail["Fenced"] if isinstance(detail, dict) else ""

    def end(self, tag: str, detail: Any) -> None:
        outline = self.outline
        if self.images:
            self.images -= tag == "Image"
            if not self.images:
                outline.image(self.held_as, self.release())
        elif tag in _BLOCKS:
            self.html.close_inline()
            outline.end_block()
            self.items -= tag not in ("Paragraph", "List")
            outline.kind = "item" if self.items else "prose"
        elif tag == "Link":
            outline.close_link()
        elif tag == "Strong":
            outline.bold -= 1
        elif tag == "TableCell":
            outline.text(" ")
        elif tag == "Heading":
            outline.close_heading(int(detail[1]))
        elif tag == "CodeBlock":
            outline.line = self.held_line
            info = self.held_as.replace("{code-block}", "").replace(",", " ").split()
            outline.code(self.release(), info[0].strip("{}.") if info else "")
        elif tag == "HtmlBlock":
            self.html.feed(self.release(), self.held_line)
            outline.end_block()

    def release(self) -> str:
        text, self.held = "".join(self.held or ()), None
        return text
