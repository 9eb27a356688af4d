"""A document as GitHub-flavoured Markdown, in which users' text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from reprolens.reports.charts import RowChart
from reprolens.reports.document import (
    Bullets,
    Document,
    Finding,
    Findings,
    Heading,
    Listing,
    Paragraph,
    Span,
    Table,
    Text,
    code,
    faint,
    joined,
    pieces,
    strong,
)
from reprolens.reports.writers.text import TextBlock, flattened, more, remarks
from reprolens.text import printable

_MARKUP = re.compile(r"[\\`*\[\]|~#$!]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_OPENS_A_BLOCK = re.compile(r"^[-+=]|(?<=\d)[.)](?= |$)")
# A word joiner after @ keeps a code host from notifying whoever has that name.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8288;"})
_PLAIN_CODE = re.compile(r"`([^`<|\\]+)`")
_FINDINGS_IN_BRIEF = 10


def write(document: Document, verbose: bool = False) -> str:
    """Without `verbose`, lists are cut so that it fits a pull request's comment."""
    answers = (
        inline((strong(answer.question), " ", answer.text))
        + "".join(f"\n  - {inline(text)}" for text in answer.more)
        for answer in document.answers
    )
    cards = [(card.title, (strong(card.value), f" {card.unit}"), card.note) for card in document.cards]
    parts = [
        f"## {inline((document.kind, ': ', code(document.title)) if document.title else document.kind)}",
        inline("; ".join(f"{name} {value}" for name, value in document.facts.items() if value)),
        _bullets(answers),
        table(["Measure", "Value", "Meaning"], cards),
        *(f"> {inline(note)}" for note in document.notes),
    ]
    for section in document.sections:
        body = [part for block in flattened(section.blocks, verbose) for part in _block(block, verbose)]
        if body or section.note:
            parts += [
                f"### {inline(joined([section.title, section.note], ': '))}",
                inline(section.intro),
                *body,
            ]
    return paragraphs([*parts, f"*{inline(document.footer)}*" if document.footer else ""])


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"


def inline(text: Text) -> str:
    """One line that is safe in a paragraph, a list or a table's cell."""
    line = _cell(text)
    opening = re.match(r"[-+=]|\d+[.)](?= |$)", line)
    return _OPENS_A_BLOCK.sub(r"\\\g<0>", line, count=1) if opening else line


def table(header: Sequence[str], rows: Sequence[Sequence[Text]]) -> str:
    rule = ["--:" if name.startswith(">") else "---" for name in header]
    titles = [inline(name.removeprefix(">")) for name in header]
    lines = [titles, rule, *([_cell(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines) if rows else ""


def _cell(text: Text) -> str:
    """A note has no line of its own here, so a dash sets it off."""
    parts = (
        (" – " if at and isinstance(piece, Span) and piece.style == "note" else "") + _piece(piece)
        for at, piece in enumerate(pieces(text))
    )
    return "".join(parts).strip()


def _piece(piece: str | Span) -> str:
    if isinstance(piece, str):
        parts = _PLAIN_CODE.split(printable(piece))
        return "".join(f"`{part}`" if at % 2 else _escaped(part) for at, part in enumerate(parts))
    if piece.style == "code":
        quoted = f"`{printable(piece.text)}`"
        return quoted if _PLAIN_CODE.fullmatch(quoted) else _escaped(quoted[1:-1])
    if piece.style in ("strong", "mark") and piece.text.strip():
        return f"**{_piece(piece.text.strip())}**"
    return _piece(piece.text)


def _escaped(raw: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", raw).translate(_ENTITIES)


def _block(block: TextBlock, verbose: bool) -> Iterator[str]:
    match block:
        case Paragraph():
            yield "> " * bool(block.tone) + inline(block.text)
        case Heading():
            yield f"#### {inline(joined([block.title, block.note], ': '))}"
        case Bullets():
            yield _bullets(map(inline, block.items), block.numbered)
        case Table():
            yield table(block.header, block.rows)
        case Listing():
            yield _fenced(block.text, "diff" if block.kind == "diff" else "text")
        case Findings():
            yield from _findings(block, verbose)
        case RowChart():
            rows = [(row.label, row.value, row.note) for row in block.rows]
            count = 3 if any(row.note for row in block.rows) else 2
            yield table([block.title, ">", ""][:count], [row[:count] for row in rows])
            yield inline(block.caption)


def _findings(findings: Findings, verbose: bool) -> Iterator[str]:
    shown = len(findings.items) if verbose else findings.shown
    for finding in findings.items[:shown]:
        yield inline(_opening(finding))
        yield _fenced(finding.excerpt) if finding.excerpt else ""
        fix = [f"Fix: {finding.fix}"] if finding.fix else []
        yield _bullets(map(inline, [*fix, *remarks(finding, verbose)]))
    in_brief = findings.items[shown : shown + _FINDINGS_IN_BRIEF]
    yield from (inline(_opening(finding)) for finding in in_brief)
    if (hidden := len(findings.items) - shown - len(in_brief)) > 0:
        yield inline(more(hidden).text)


def _opening(finding: Finding) -> Text:
    origin = ", ".join(filter(None, [finding.source, *finding.tags]))
    at = (" at ", code(finding.place)) if finding.place else ""
    return strong(finding.label), at, ": ", finding.message, faint(f" ({origin})" if origin else "")


def _bullets(items: Iterable[str], numbered: bool = False) -> str:
    return "\n".join(f"{f'{at}.' if numbered else '-'} {item}" for at, item in enumerate(items, 1))


def _fenced(text: str, language: str = "text") -> str:
    """A code block, in a fence that nothing inside can close."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    lines = (printable(line.removesuffix("\r")) for line in text.rstrip("\n").split("\n"))
    return "\n".join([fence + language, *lines, fence])
