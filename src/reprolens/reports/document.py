"""What a report says, apart from how it looks. Each module in `writers` turns a Document into one format.

All text here is plain, and the writers escape it. A part of a string in `backticks` is set as code.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

from msgspec import Struct

from reprolens.reports.charts import Histogram, Plot, RowChart, Tone


class Span(Struct, frozen=True):
    """Styled words. A `note` is a remark under what precedes it; a `mark` singles out a table's cell."""

    text: str
    style: Literal["code", "strong", "faint", "note", "status", "mark"]
    tone: Tone | None = None


type Text = str | Span | tuple[Text, ...]


def code(text: str) -> Span:
    return Span(text, "code")


def strong(text: str, tone: Tone | None = None) -> Span:
    return Span(text, "strong", tone)


def faint(text: str) -> Span:
    return Span(text, "faint")


def note(text: str) -> Span:
    return Span(text, "note")


def status(text: str, tone: Tone = "muted") -> Span:
    return Span(text, "status", tone)


def mark(text: str, tone: Tone = "poor") -> Span:
    return Span(text, "mark", tone)


def pieces(text: Text) -> list[str | Span]:
    """Nested text as a flat list, without the empty parts."""
    if isinstance(text, tuple):
        return [piece for part in text for piece in pieces(part)]
    return [text] if (text if isinstance(text, str) else text.text) else []


def plain(text: Text) -> str:
    return "".join(
        piece if isinstance(piece, str) else " " * (piece.style == "note") + piece.text
        for piece in pieces(text)
    )


def joined(parts: Sequence[Text], separator: str = ", ") -> Text:
    """Like `separator.join`, without the empty parts."""
    return tuple((separator if at else "", part) for at, part in enumerate(filter(pieces, parts)))


class Paragraph(Struct, frozen=True):
    """With a tone it stands out as a callout."""

    text: Text
    tone: Tone | None = None


class Heading(Struct, frozen=True):
    title: str
    note: str = ""


class Bullets(Struct, frozen=True):
    """Past the first `shown`, items are left to a click or to --verbose. None shows all."""

    items: Sequence[Text]
    numbered: bool = False
    shown: int | None = 10


class Table(Struct, frozen=True):
    """A heading that opens with '>' is over numbers. A table without rows is left out."""

    header: Sequence[str]
    rows: Sequence[Sequence[Text]]
    shown: int | None = 10
    bars: Sequence[float | None] = ()
    """For a terminal, which has few charts: a length for each row, drawn to scale. It may be negative."""


class Listing(Struct, frozen=True):
    """Lines kept as they are. Of a `log`, the text formats show the end unless they are verbose."""

    text: str
    kind: Literal["text", "log", "diff"] = "text"


class Finding(Struct, frozen=True, kw_only=True):
    """A fault at a place, shown as a compiler shows an error."""

    label: str
    tone: Tone
    message: str
    place: str = ""
    source: str = ""
    """What found it, such as a rule."""
    excerpt: str = ""
    line: int | None = None
    subject: str = ""
    """The words of the excerpt that are at fault."""
    fix: str = ""
    tags: Sequence[str] = ()
    note: str = ""
    also: Sequence[str] = ()
    """The other places with the same cause."""


class Findings(Struct, frozen=True):
    items: Sequence[Finding]
    shown: int = 5


class Picture(Struct, frozen=True):
    """A PNG or JPEG file's bytes. Only a page shows it; the text formats give the caption."""

    caption: str
    data: bytes
    media_type: Literal["image/png", "image/jpeg"] = "image/png"


class SideBySide(Struct, frozen=True):
    """Where there is room. Otherwise one follows the other."""

    blocks: Sequence[Block]


class Fold(Struct, frozen=True):
    """Detail that opens on a click, or with --verbose. The text formats name it only if it is `announced`."""

    title: str
    blocks: Sequence[Block]
    note: str = ""
    announced: bool = False


class Column(Struct, frozen=True):
    """`values` are hashable and can be ordered; None is a blank, which sorts last either way."""

    title: str
    values: Sequence[Any]
    text: Callable[[Any], str] = str
    kind: Literal["name", "text", "word", "number"] = "word"
    """A name is set in bold and text in grey. All but numbers are searched."""
    filter: Literal["choice", "member", "range"] | None = None
    """'member' is for values that are tuples of names."""
    tones: Mapping[Any, Tone] = {}


class RowDetail(Struct, frozen=True):
    """What a row of a DataTable opens to."""

    answers: Sequence[Answer]
    findings: Sequence[Finding] = ()
    note: str = ""


class DataTable(Struct, frozen=True):
    """Many rows, which a page sorts, filters and shows a few at a time. Blank columns are left out."""

    name: str
    columns: Sequence[Column]
    shown: int | None = 200
    """In the text formats."""
    details: Sequence[RowDetail | None] = ()


class Only(Struct, frozen=True):
    """Blocks for one medium, such as a chart of the figures that a table beside it gives as text."""

    medium: Literal["page", "text"]
    blocks: Sequence[Block]


type Block = (
    Paragraph | Heading | Bullets | Table | Listing | Findings | Picture | SideBySide | Fold | DataTable
    | Only | RowChart | Histogram | Plot
)  # fmt: skip


class Section(Struct, frozen=True):
    """`note` follows the title, as a count does; `intro` is a sentence on how to read the blocks."""

    id: str
    title: str
    blocks: Sequence[Block]
    note: str = ""
    intro: str = ""


class Answer(Struct, frozen=True):
    """One of the lines that a report opens with. `more` are further lines of it."""

    question: str
    text: Text
    more: Sequence[Text] = ()
    tone: Tone | None = None


class Card(Struct, frozen=True):
    """A headline figure."""

    title: str
    value: str
    unit: str = ""
    note: str = ""
    tone: Tone = "accent"
    question: str = ""


class Document(Struct, frozen=True, kw_only=True):
    kind: str
    title: str
    facts: Mapping[str, str | None] = {}
    """Those without a value are left out."""
    answers: Sequence[Answer] = ()
    cards: Sequence[Card] = ()
    notes: Sequence[str] = ()
    sections: Sequence[Section] = ()
    footer: str = ""
