"""HTML, whole or in the pieces that Markdown holds."""

import re
from functools import cache
lazy from html import unescape

from reprolens.project.markup.outline import Outline

_BLOCKS = frozenset({"p", "div", "li", "tr", "br", "ul", "ol", "table", "dt", "dd", "details", "blockquote"})
_HEADINGS = {f"h{level}": level for level in range(1, 7)} | {"summary": 6}
_INLINE_CODE = frozenset({"code", "tt", "kbd"})
_HIDDEN = frozenset({"script", "style", "head"})


@cache
def _markup() -> re.Pattern[str]:
    """html.parser takes quadratic time on tags that are never closed, so tags are found by this."""
    return re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-zA-Z!][\w-]*+)([^<>]*+)>", re.DOTALL)


def _unescape(text: str) -> str:
    return unescape(text) if "&" in text else text  # Its table of entities is slow to load.


def _attribute(attributes: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s?=\s?(?:"([^"]*)|'([^']*)|(\S*))""", attributes, re.IGNORECASE)
    return _unescape(found[found.lastindex or 0]) if found else ""


class HtmlReader:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.holder = ""
        """The open element whose text is held back: code, or what a reader never sees."""
        self.held: list[str] = []
        self.held_line = 1

    def feed(self, html: str, line: int) -> None:
        done = 0
        for match in _markup().finditer(html):
            self._lines(html[done : match.start()], line)
            line += html.count("\n", done, match.end())
            self.outline.line, done = line, match.end()
            if match[2]:
                (self._close if match[1] else self._open)(match[2].lower(), match[3])
        self._lines(html[done:], line)

    def _lines(self, text: str, line: int) -> None:
        if self.holder:
            self.held.append(_unescape(text))
            return
        for number, part in enumerate(text.split("\n")):
            if number:
                self.outline.end_line()
            self.outline.line = line + number
            self.outline.text(_unescape(part))

    def text(self, text: str) -> None:
        if self.holder:
            self.held.append(text)
        else:
            self.outline.text(text)

    def close_inline(self) -> None:
        """A tag left open, such as the '<script>' of a usage line, must not swallow the document."""
        if self.holder:
            self.holder = self.holder if self.holder not in _HIDDEN else "code"
            self._close(self.holder, "")
        if self.outline.in_heading:
            self.outline.close_heading(6)
        self.outline.bold = 0

    def _open(self, tag: str, attributes: str) -> None:
        outline = self.outline
        if self.holder:
            self.held.append("\n" if tag == "br" else "")
        elif tag == "pre" or tag in _INLINE_CODE or tag in _HIDDEN:
            self.holder, self.held, self.held_line = tag, [], outline.line
        elif tag in _HEADINGS:
            outline.open_heading()
        elif tag == "a" and (target := _attribute(attributes, "href")):
            outline.open_link(target)
        elif tag == "img":
            outline.image(_attribute(attributes, "src"), _attribute(attributes, "alt"))
        elif tag in ("b", "strong"):
            outline.bold += 1
        elif tag in _BLOCKS:
            outline.end_block()
            if tag in ("li", "tr"):
                outline.kind = "item"
        else:
            outline.text(" " if tag in ("td", "th") else "")

    def _close(self, tag: str, _: str) -> None:
        outline = self.outline
        if self.holder:
            if tag == self.holder:
                self._release(tag, "".join(self.held))
        elif tag in _HEADINGS and outline.in_heading:
            outline.close_heading(_HEADINGS[tag])
        elif tag == "a":
            outline.close_link()
        elif tag in ("b", "strong"):
            outline.bold = max(0, outline.bold - 1)
        elif tag in _BLOCKS:
            outline.end_block()
            if tag in ("ul", "ol", "table"):
                outline.kind = "prose"

    def _release(self, tag: str, text: str) -> None:
        self.holder = ""
        if tag == "pre" or (tag == "code" and "\n" in text.strip()):
            self.outline.line = self.held_line
            self.outline.code(text)
        elif tag in _INLINE_CODE:
            self.outline.span(text.strip())
