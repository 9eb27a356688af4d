"""A paper as sentences, whatever format it came in."""

from typing import Literal

from msgspec import Struct

from reprolens.model.location import Unread
from reprolens.readers.printed_table import PrintedTable

Format = Literal["pdf", "latex", "markdown", "text"]
Kind = Literal["prose", "heading", "footnote", "reference"]


class Place(Struct, frozen=True, gc=False):
    """A PDF has pages; LaTeX and text have lines, and LaTeX has several files."""

    page: int | None = None
    path: str | None = None
    line: int | None = None


class Sentence(Struct, frozen=True):
    text: str
    place: Place
    kind: Kind
    section: str
    """The heading above it."""
    links: tuple[str, ...] = ()
    """Addresses in the text, and those hidden behind its words."""
    notes: tuple[Sentence, ...] = ()
    """The footnotes that it calls. They are in the paper's sentences too."""
    depth: int = 0
    """For a heading: 1 for a section, 2 for a subsection and so on."""
    text_with_links: str = ""
    """Where its words hide addresses: the text with each address in brackets after its label."""


class Table(Struct, frozen=True):
    """A table by row and column. Its text is in the paper's sentences too."""

    printed: PrintedTable
    place: Place


class Paper(Struct, frozen=True):
    title: str
    format: Format
    pages: int | None
    sentences: tuple[Sentence, ...]
    unread: tuple[Unread, ...] = ()
    """Pages or included files whose text could not be had."""
    tables: tuple[Table, ...] = ()
