"""A document as lines for a terminal. All text passes through `printable` here."""

import re
import shutil
from collections.abc import Sequence
from itertools import groupby, zip_longest

from click import style
lazy from rich.cells import cell_len

from reprolens.reports.charts import RowChart, Tone
from reprolens.reports.document import (
    Answer,
    Block,
    Bullets,
    Card,
    Document,
    Finding,
    Findings,
    Heading,
    Listing,
    Paragraph,
    Section,
    Span,
    Table,
    Text,
    faint,
    pieces,
    plain,
    strong,
)
from reprolens.reports.writers.text import TextBlock, flattened, more, remarks
from reprolens.text import printable

_COLOURS: dict[Tone | None, str] = {
    "good": "green", "fair": "yellow", "poor": "red", "accent": "blue", "run": "magenta", "third": "cyan",
}  # fmt: skip
_DIFF_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_NARROWEST, _WIDEST_PROSE, _WIDTH_OF_A_FILE = 40, 110, 140
_BAR, _SHORTEST_BAR, _NARROWEST_COLUMN = 24, 6, 16
_FINDINGS_IN_BRIEF = 6
# Latin letters, punctuation and our bars. They spare most reports the import of a table of widths.
_ONE_CELL_EACH = re.compile(r"[ -\u02ff\u2010-\u2026█░]*")
_WORDS = re.compile(r" +|[^ ]+")

type _Line = list[tuple[str, Span | None]]
"""Runs of characters, each with the span that styles it."""


def write(document: Document, verbose: bool = False) -> str:
    facts = "; ".join(f"{name} {value}" for name, value in document.facts.items() if value)
    parts = [
        _wrapped((strong(document.title), "  " * bool(document.title), faint(facts)), ""),
        _answers(document.answers),
        _cards(document.cards),
        [line for note in document.notes for line in _wrapped(note, "  Note: ")],
        *(_section(section, verbose) for section in document.sections),
        _wrapped(faint(document.footer), ""),
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines) + "\n"


def write_blocks(blocks: Sequence[Block], verbose: bool = False) -> str:
    return "".join(f"{line}\n" for line in _blocks(blocks, verbose))


def _answers(answers: Sequence[Answer]) -> list[str]:
    room = max((len(answer.question) for answer in answers), default=0)
    lines = []
    for answer in answers:
        lead = f"  {answer.question:<{room}}  "
        if len(lead) > _screen() // 2:
            lines.append(f"  {answer.question}")
            lead = " " * 4
        lines += _wrapped(answer.text, lead)
        lines += [line for text in answer.more for line in _wrapped(text, " " * len(lead))]
    return lines


def _cards(cards: Sequence[Card]) -> list[str]:
    rows = [(card.title, (strong(card.value), f" {card.unit}".rstrip()), faint(card.note)) for card in cards]
    return _grid(["", "", ""], rows, _prose_width()) if rows else []


def _section(section: Section, verbose: bool) -> list[str]:
    body = _blocks(section.blocks, verbose)
    if not body and not section.note:
        return []
    return [
        *_wrapped((strong(section.title), "  ", section.note), ""),
        *_wrapped(faint(section.intro)),
        *body,
    ]


def _blocks(blocks: Sequence[Block], verbose: bool) -> list[str]:
    lines: list[str] = []
    previous = None
    for block in flattened(blocks, verbose):
        runs_on = isinstance(previous, Heading) or (
            isinstance(block, Paragraph | Bullets) and not isinstance(previous, Findings | Listing)
        )
        lines += [""] * (bool(lines) and not runs_on) + _block(block, verbose)
        previous = block
    return lines


def _block(block: TextBlock, verbose: bool) -> list[str]:
    match block:
        case Paragraph():
            return _wrapped(block.text, "  ! " if block.tone in ("fair", "poor") else "  ")
        case Heading():
            return _wrapped((strong(block.title), "  ", faint(block.note)))
        case Bullets():
            leads = (f"  {at}. " if block.numbered else "  - " for at in range(1, len(block.items) + 1))
            return [
                line for item, lead in zip(block.items, leads, strict=True) for line in _wrapped(item, lead)
            ]
        case Table():
            return _table(block)
        case Listing():
            return _listing(block)
        case Findings():
            return _findings(block, verbose)
        case RowChart():
            return _chart(block)


def _listing(listing: Listing) -> list[str]:
    lines = [printable(line.removesuffix("\r")) for line in listing.text.rstrip("\n").split("\n")]
    if listing.kind == "diff":
        return [style(line, fg=_DIFF_COLOURS.get(line[:1])) for line in lines]
    return [style(f"  | {_clipped(line, 400)}", dim=listing.kind == "log") for line in lines]


def _findings(findings: Findings, verbose: bool) -> list[str]:
    """The first few in full, some more in a line each, and a count of the rest."""
    shown = len(findings.items) if verbose else findings.shown
    in_brief = findings.items[shown : shown + _FINDINGS_IN_BRIEF]
    lines = [line for finding in findings.items[:shown] for line in (*_diagnostic(finding, verbose), "")]
    for finding in in_brief:
        lines += _wrapped((_label(finding), finding.message, " ", faint(finding.place)))
    if (hidden := len(findings.items) - shown - len(in_brief)) > 0:
        lines += _wrapped(more(hidden).text)
    return lines if in_brief else lines[:-1]


def _label(finding: Finding) -> Text:
    return strong(finding.label + f" [{finding.source}]" * bool(finding.source), finding.tone), ": "


def _diagnostic(finding: Finding, verbose: bool) -> list[str]:
    gutter = " " * (len(str(finding.line or 0)) + 2)
    lines = _wrapped((_label(finding), finding.message))
    if finding.place:
        lines += _wrapped((finding.place, "  ", faint(", ".join(finding.tags))), f"{gutter}--> ")
    if finding.excerpt:
        excerpt = _clipped(printable(finding.excerpt), _prose_width() - len(gutter) - 3)
        lines.append(style(f"{finding.line or '':>{len(gutter)}} |", fg="blue") + f" {excerpt}")
    lines += _wrapped(finding.fix, f"{gutter} = fix: ")
    return lines + [
        line for note in remarks(finding, verbose) for line in _wrapped(faint(note), f"{gutter} = ")
    ]


def _chart(chart: RowChart) -> list[str]:
    ends = [mark.end or 0 for row in chart.rows for mark in row.marks]
    highest = max(chart.axis.high or 0, *ends, 0) or 1
    length = min(_BAR, _screen() // 4)
    rows = []
    for row in chart.rows:
        bar = next((mark for mark in row.marks if mark.shape == "bar"), None)
        end = bar.end or 0 if bar else 0
        filled = max(round(length * end / highest), end > 0)
        drawn = (
            Span("█" * filled, "status", bar.tone if bar else None),
            faint("░" * (length - filled) * bool(row.marks)),
        )
        rows.append((row.label, drawn, row.value, faint(row.note)))
    return [*_wrapped((chart.title, "  ", faint(chart.caption))), *_grid(["", "", ">", ""], rows, _screen())]


def _table(table: Table) -> list[str]:
    header, rows = table.header, table.rows
    lengths = [length or 0.0 for length in table.bars]
    room = min(_BAR, _screen() - sum(width + 2 for width in _widths(header, rows)) - 2)
    if any(lengths) and room >= _SHORTEST_BAR:
        scale = room / (max(0, *lengths) - min(0, *lengths))
        origin = round(-min(0, *lengths) * scale)

        def bar(length: float) -> Text:
            filled = round(abs(length) * scale)
            # Wrapping would drop ordinary spaces at the start of a cell.
            gap = "\N{NO-BREAK SPACE}" * (origin - filled * (length < 0)) * bool(filled)
            return gap, Span("█" * filled, "status", "fair" if length < 0 else "accent")

        header, rows = [*header, ""], [[*row, bar(one)] for row, one in zip(rows, lengths, strict=True)]
    return _grid(header, rows, _screen(_WIDTH_OF_A_FILE) if len(header) > 5 else _prose_width())


def _widths(header: Sequence[str], rows: Sequence[Sequence[Text]]) -> list[int]:
    columns = zip([name.removeprefix(">") for name in header], *rows, strict=True)
    return [max(_line_width(_runs(cell)) for cell in column) for column in columns]


def _grid(header: Sequence[str], rows: Sequence[Sequence[Text]], screen: int) -> list[str]:
    """Aligned columns. The widest wrap where the screen is too narrow."""
    widths = _widths(header, rows)
    limit = min(max(widths), screen)
    while limit > _NARROWEST_COLUMN and sum(min(width, limit) + 2 for width in widths) > screen:
        limit -= 1
    titles = [faint(name.removeprefix(">")) for name in header]
    cells = [
        [_fill(cell, limit) for cell in row] for row in ([titles, *rows] if plain(tuple(titles)) else rows)
    ]
    widths = [min(width, limit) for width in widths]
    lines = []
    for row in cells:
        for parts in zip_longest(*row, fillvalue=[]):
            padded = []
            for name, part, width in zip(header, parts, widths, strict=True):
                gap = " " * (width - _line_width(part))
                padded += [gap + _styled(part) if name.startswith(">") else _styled(part) + gap] * bool(width)
            lines.append(("  " + "  ".join(padded)).rstrip())
    return lines


def _wrapped(text: Text, lead: str = "  ") -> list[str]:
    """`text` wrapped to the screen, hanging under a `lead` of plain characters."""
    lines = _fill(text, _prose_width() - len(lead))
    return [(" " * len(lead) if at else lead) + _styled(line) for at, line in enumerate(lines)]


def _fill(text: Text, room: int) -> list[_Line]:
    """Break between words only, so that a path stays whole and can be copied."""
    runs = _runs(text)
    if _line_width(runs) <= room and not any(run.isspace() for run, _ in runs[-1:]):
        return [runs] if runs else []
    tokens = [(token, span) for run, span in runs for token in _WORDS.findall(run)]
    lines: list[_Line] = []
    gap: _Line = []
    used = 0
    for is_gap, group in groupby(tokens, key=lambda token: token[0][0] == " "):
        word = list(group)
        if is_gap:
            gap = word
        elif lines and used + _line_width(gap + word) <= room:
            lines[-1] += gap + word
            used += _line_width(gap + word)
        else:
            lines.append(word)
            used = _line_width(word)
    return lines


def _runs(text: Text) -> _Line:
    def run(at: int, piece: str | Span) -> tuple[str, Span | None]:
        if isinstance(piece, str):
            return printable(piece), None
        # A file or a pipe has no colour to tell a note or a mark by.
        before, after = " – " if at and piece.style == "note" else "", "*" if piece.style == "mark" else ""
        return before + printable(piece.text) + after, piece

    return [run(at, piece) for at, piece in enumerate(pieces(text))]


def _styled(line: _Line) -> str:
    def styled(text: str, span: Span | None) -> str:
        if span is None or span.style == "code":
            return text
        bold, dim = span.style in ("strong", "mark"), span.style in ("faint", "note")
        return style(text, fg=_COLOURS.get(span.tone), bold=bold or None, dim=dim or None)

    return "".join(
        styled("".join(run for run, _ in runs), span) for span, runs in groupby(line, lambda r: r[1])
    )


def _line_width(line: _Line) -> int:
    text = "".join(run for run, _ in line)
    return len(text) if _ONE_CELL_EACH.fullmatch(text) else cell_len(text)


def _clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[: room - 1] + "…"


def _screen(otherwise: int = 100) -> int:
    return max(_NARROWEST, shutil.get_terminal_size((otherwise, 24)).columns)


def _prose_width() -> int:
    return min(_WIDEST_PROSE, _screen())
