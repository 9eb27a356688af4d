"""reStructuredText. Nothing is included from other files."""

from functools import cache
from typing import Any

from docutils import nodes
from docutils.frontend import get_default_settings
from docutils.parsers.rst import Parser, states
from docutils.utils import new_document

from reprolens.project.markup.outline import Outline

MAX_PARAGRAPH = 2000
"""docutils takes quadratic time on inline markup that is never closed, so longer paragraphs stay plain."""


@cache
def _settings() -> Any:
    settings = get_default_settings(Parser)
    settings.file_insertion_enabled = settings.raw_enabled = False
    settings.report_level = settings.halt_level = 5
    settings.syntax_highlight = "none"
    settings.line_length_limit = 2**30
    return settings


def read_rst(text: str, outline: Outline) -> None:
    inliner: Any = states.Inliner()
    parse_inline = inliner.parse
    inliner.parse = lambda part, *place: (
        parse_inline(part, *place) if len(part) <= MAX_PARAGRAPH else ([nodes.Text(part)], [])
    )
    document = new_document("document", _settings())
    Parser(inliner=inliner).parse(text, document)
    _Reader(text, document, outline).blocks(document, 0)


class _Reader:
    def __init__(self, text: str, document: nodes.document, outline: Outline) -> None:
        self.source = text
        self.outline = outline
        self.offset = 0
        self.line = 1
        self.targets = {
            name: target["refuri"]
            for target in document.findall(nodes.target)
            if "refuri" in target
            for name in target["names"]
        }

    def seek(self, raw: str) -> None:
        """Move to the line that holds `raw`. The line numbers of docutils are often absent or off."""
        first = raw.lstrip().partition("\n")[0].partition("  ")[0]
        found = self.source.find(first, self.offset, self.offset + 10_000)
        if first and found >= 0:
            self.line += self.source.count("\n", self.offset, found)
            self.offset = found + len(first)
        self.outline.line = self.line

    def blocks(self, parent: nodes.Element, level: int) -> None:
        outline = self.outline
        for node in parent.children:
            if isinstance(node, nodes.system_message):
                self.unknown_directive(node)
            elif isinstance(node, nodes.comment | nodes.target | nodes.substitution_definition | nodes.Text):
                continue
            elif isinstance(node, nodes.title | nodes.rubric):
                self.seek(node.rawsource)
                outline.open_heading()
                outline.text(node.astext())
                outline.close_heading(min(level, 6))
            elif isinstance(node, nodes.literal_block | nodes.doctest_block):
                self.seek(node.astext())
                outline.code(node.astext(), next((c for c in node["classes"] if c != "code"), ""))
            elif isinstance(node, nodes.image):
                self.seek(node["uri"])
                outline.image(node["uri"], node.get("alt", ""))
                outline.end_block()
            elif isinstance(node, nodes.TextElement):
                self.seek(node.rawsource)
                outline.kind = "item" if isinstance(parent, nodes.list_item | nodes.entry) else "prose"
                self.inline(nodes.inline("", "", node.deepcopy()) if node.get("refuri") else node)
                outline.end_block()
            elif isinstance(node, nodes.Element):
                self.blocks(node, level + isinstance(node, nodes.section))

    def unknown_directive(self, message: nodes.system_message) -> None:
        """Sphinx's own directives, such as tabs and prompts, and code blocks with its options."""
        for block in message.findall(nodes.literal_block):
            head, _, body = block.astext().partition("\n")
            if head.startswith("..") and any(word in head for word in ("code", "prompt", "tab", "ipython")):
                self.seek(head)
                self.outline.line += 1
                self.outline.code(body, head.partition("::")[2].strip().partition(" ")[0])

    def inline(self, parent: nodes.Element) -> None:
        outline = self.outline
        for node in parent.children:
            if isinstance(node, nodes.literal | nodes.title_reference):
                outline.span(node.astext().replace("\n", " "))
                outline.line += node.astext().count("\n")
            elif isinstance(node, nodes.reference):
                outline.open_link(node.get("refuri") or self.targets.get(node.get("refname"), ""))
                self.inline(node)
                outline.close_link()
            elif isinstance(node, nodes.image):
                outline.image(node["uri"], node.get("alt", ""))
            elif isinstance(node, nodes.problematic) and node.astext().startswith(":doc:`"):
                target = node.astext()[6:].rstrip("`>").rpartition("<")[2]
                outline.open_link(f"{target}.rst")
                outline.text(target)
                outline.close_link()
            elif isinstance(node, nodes.Element) and not isinstance(node, nodes.substitution_reference):
                outline.bold += isinstance(node, nodes.strong)
                self.inline(node)
                outline.bold -= isinstance(node, nodes.strong)
            elif isinstance(node, nodes.Text):
                for number, line in enumerate(node.astext().split("\n")):
                    if number:
                        outline.end_line()
                        outline.line += 1
                    outline.text(line)
