"""What the terminal and Markdown share: which blocks and items they show, and charts as plain rows."""

from collections.abc import Iterable, Iterator, Sequence

from reprolens.reports.charts import Axis, Histogram, Mark, Plot, Row, RowChart
from reprolens.reports.document import (
    Block,
    Bullets,
    Column,
    DataTable,
    Finding,
    Findings,
    Fold,
    Heading,
    Listing,
    Only,
    Paragraph,
    Picture,
    SideBySide,
    Table,
    Text,
    faint,
    status,
)
from reprolens.reports.numbers import number
from reprolens.reports.wording import listed

type TextBlock = Paragraph | Heading | Bullets | Table | Listing | Findings | RowChart
_LOG_LINES, _OTHER_PLACES = 12, 2


def flattened(blocks: Iterable[Block], verbose: bool) -> Iterator[TextBlock]:
    """The blocks in the forms that text can show. Long lists are cut, with a line that says by how much."""
    for block in blocks:
        match block:
            case SideBySide() | Only(medium="text"):
                yield from flattened(block.blocks, verbose)
            case Fold():
                yield from _unfolded(block, verbose)
            case Only() | Plot():
                pass
            case Picture():
                yield Paragraph(faint(f"[{block.caption}: the HTML report shows this picture]"))
            case Histogram():
                yield _as_rows(block)
            case DataTable():
                yield from _as_table(block, verbose)
            case _:
                yield from _shortened(block, verbose)


def more(count: int) -> Paragraph:
    return Paragraph(faint(f"and {count:,} more (--verbose shows all)"))


def remarks(finding: Finding, verbose: bool) -> list[str]:
    """The lines under a finding's fix."""
    also = listed(finding.also, None if verbose else _OTHER_PLACES)
    return list(filter(None, [finding.note, also and f"Also at {also}."]))


def _unfolded(fold: Fold, verbose: bool) -> Iterator[TextBlock]:
    if verbose:
        yield Heading(fold.title, fold.note)
        yield from flattened(fold.blocks, verbose)
    elif fold.announced:
        yield Paragraph(faint(f"{fold.title}: {fold.note} (--verbose shows them)"))


def _shortened(block: TextBlock, verbose: bool) -> Iterator[TextBlock]:
    match block:
        case Bullets():
            items = _first(block.items, block.shown, verbose)
            yield from [Bullets(items, block.numbered)] if items else []
            yield from [more(len(block.items) - len(items))] if len(items) < len(block.items) else []
        case Table():
            rows = _first(block.rows, block.shown, verbose)
            yield from [Table(block.header, rows, bars=block.bars[: len(rows)])] if rows else []
            yield from [more(len(block.rows) - len(rows))] if len(rows) < len(block.rows) else []
        case Listing(kind="log") if not verbose:
            yield Listing("\n".join(block.text.rstrip().split("\n")[-_LOG_LINES:]), "log")
        case Paragraph(text="") | RowChart(rows=[]) | Findings(items=[]):
            pass
        case _:
            yield block


def _first[T](items: Sequence[T], shown: int | None, verbose: bool) -> Sequence[T]:
    """'And 1 more' would take the line that the item itself needs."""
    return items if verbose or shown is None or len(items) <= shown + 1 else items[:shown]


def _as_rows(chart: Histogram) -> RowChart:
    rows = [Row(name, [Mark("bar", 0, count, chart.tone)], number(count)) for name, count in chart.bins]
    return RowChart(chart.title, rows[::-1], Axis(high=max(*chart.counts, 1)), chart.caption)


def _as_table(table: DataTable, verbose: bool) -> Iterator[TextBlock]:
    def cell(column: Column, value: object) -> Text:
        text = "" if value is None else column.text(value)
        return status(text, column.tones[value]) if value in column.tones else text

    total = len(table.columns[0].values)
    count = total if verbose or table.shown is None else min(total, table.shown)
    filled = [
        (">" * (column.kind == "number") + column.title, cells)
        for column in table.columns
        if any(cells := [cell(column, value) for value in column.values[:count]])
    ]
    if filled:
        yield Table([title for title, _ in filled], list(zip(*(cells for _, cells in filled), strict=True)))
    if count < total:
        yield Paragraph(faint(f"and {total - count:,} more"))
