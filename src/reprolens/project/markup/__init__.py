"""Documents in any markup, as sections of plain blocks."""

from collections.abc import Iterable

from reprolens.facts.code import Mention
from reprolens.facts.project import Section
from reprolens.project.markup.dialects import as_markdown
from reprolens.project.markup.html import HtmlReader
from reprolens.project.markup.markdown import read_markdown
from reprolens.project.markup.outline import Outline
lazy from reprolens.project.markup.rst import read_rst

MAX_RST = 64_000
"""Characters. docutils can take minutes over more, so a longer document is read as plain text."""
MAX_RST_CELLS = 1500


def read_sections(path: str, text: str, markup: str = "") -> list[Section]:
    """`markup` is a suffix, by default that of the path. Plain text is read as Markdown."""
    outline = Outline(path)
    suffix = markup or path.rpartition(".")[2].lower()
    is_rst = suffix in ("rst", "rest") or (
        not markup and suffix not in ("md", "markdown") and "\n.. code" in text
    )
    if is_rst and len(text) <= MAX_RST and text.count("-+") <= MAX_RST_CELLS:
        read_rst(text, outline)
    elif suffix in ("html", "htm"):
        HtmlReader(outline).feed(text, 1)
    else:
        read_markdown(as_markdown(text, suffix), outline)
    return outline.finish()


def read_cells(path: str, cells: Iterable[Mention]) -> list[Section]:
    """Markdown cells of a notebook."""
    outline = Outline(path)
    for cell in cells:
        outline.end_block()
        outline.cell = cell.at.cell
        read_markdown(cell.text, outline)
    return outline.finish()
