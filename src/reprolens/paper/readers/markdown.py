"""A paper in Markdown. This runs in the child process."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from reprolens.paper.readers.document import Paper, Place
from reprolens.paper.readers.flow import Flow, clean, plain

_FOOTNOTE = re.compile(r"^\[\^([^\]\s]{1,40})\]:[ \t]*(.*(?:\n[ \t]+\S.*)*)", re.MULTILINE)
_CALL = re.compile(r"\[\^([^\]\s]{1,40})\]")
_FRONT_MATTER = re.compile(r"\A---\n(?:.+\n){1,80}?(?:---|\.\.\.)\n")
_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<[^<>]*>", re.DOTALL)


def read_markdown(text: str) -> Paper:
    flow = Flow()
    parser = MarkdownIt().enable("table")
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"^title: *(.*)", front[0], re.MULTILINE)
        flow.title = title[1].strip("'\" ") if title else ""
        text = "\n" * front[0].count("\n") + text[front.end() :]
    footnotes: dict[str, tuple[str, Place]] = {}
    line, counted = 1, 0
    for note in _FOOTNOTE.finditer(text):
        line, counted = line + text.count("\n", counted, note.start()), note.start()
        footnotes[note[1]] = _inline(flow, parser.parseInline(note[2])[0]), Place(line=line)

    def call(found: re.Match[str]) -> str:
        return flow.footnote(*footnotes.pop(found[1])) if found[1] in footnotes else ""

    opened, place = "", Place(line=1)
    for token in parser.parse(_FOOTNOTE.sub(lambda note: "\n" * note[0].count("\n"), text)):
        if token.map:
            place = Place(line=token.map[0] + 1)
        if token.type == "inline":
            content = _CALL.sub(call, _inline(flow, token))
            if opened == "heading_open":
                flow.title = flow.title or plain(content)
                flow.heading(content, place)
            else:
                flow.add(content + " ", place)
        elif token.type in ("fence", "code_block", "html_block"):
            flow.add(_TAG.sub(" ", token.content) if token.type == "html_block" else token.content, place)
            flow.end_paragraph()
        elif token.type in ("paragraph_close", "tr_close"):
            flow.end_paragraph()
        opened = token.type
    for uncalled in footnotes.values():
        flow.footnote(*uncalled)
    return Paper(flow.title, "markdown", None, flow.finish())


def _inline(flow: Flow, token: Token) -> str:
    parts, address = [], ""
    for child in token.children or ():
        if child.type == "link_open":
            address = str(child.attrs["href"])
        elif child.type == "link_close" and not address.startswith("#"):
            parts.append(flow.link(address))
        elif child.type.endswith("break"):
            parts.append("\n")
        elif child.type != "html_inline":
            parts.append(clean(child.content))
    return "".join(parts)
