"""The tables in Markdown, HTML and LaTeX text."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from typing import Any

lazy from pylatexenc import latex2text, latexwalker, macrospec
lazy from pyromark import Options, events_with_range

from reprolens.readers.printed_table import PrintedTable, padded

_MAX_SPAN = 50
_TABULAR = re.compile(
    r"\\begin\{(tabular[x*y]?|longtable|tabu|NiceTabular)\}.*?(?:\\end\{\1\}|\Z)", re.DOTALL
)
_ARGUMENTS = {
    "multicolumn": "{{{", "multirow": "[{{{", "cline": "{", "rowcolor": "[{", "cellcolor": "[{",
    "textcolor": "[{{",
    "makecell": "[{", "num": "[{", "citep": "*[[{", "citet": "*[[{", "parencite": "*[[{", "textcite": "*[[{",
    "rotatebox": "[{{", "addlinespace": "[", "caption": "[{", "color": "{", "rule": "[{{", "supercite": "{",
}  # fmt: skip
_UNPRINTED = {"cline", "rowcolor", "cellcolor", "addlinespace", "label", "caption", "color", "rule", "vspace"}


def markdown_tables(text: str) -> list[PrintedTable]:
    source = text.encode(errors="replace")
    starts = [0, *(found.end() for found in re.finditer(b"\n", source))]
    tables: list[PrintedTable] = []
    rows: list[list[str]] = []
    lines: list[int] = []
    heading = above = words = ""
    events: Any = events_with_range(source.decode(), options=Options.ENABLE_TABLES, merge_text=True)
    for event, span in events:
        match event:
            case {"Text": part} | {"Code": part}:
                words += part
            case "SoftBreak" | {"InlineHtml": "<br>" | "<br/>" | "<br />"}:
                words += " "
            case {"Start": "TableHead" | "TableRow"}:
                rows.append([])
                lines.append(bisect_right(starts, span["start"]))
            case {"Start": "TableCell" | "Paragraph" | {"Heading": _}}:
                words = ""
            case {"End": "TableCell"}:
                rows[-1].append(words.strip())
            case {"End": "Paragraph"} if words.startswith(("Table:", ": ")) and tables:
                tables[-1] = _captioned(tables[-1], words)  # Pandoc's captions stand below.
            case {"End": "Paragraph"}:
                above = words
            case {"End": {"Heading": _}}:
                heading, above = words, ""
            case {"End": "Table"}:
                caption = f"{heading}\n{above}".strip()
                tables.append(
                    PrintedTable(rows=padded(rows), caption=caption, lines=(*lines,), heading_rows=1)
                )
                rows, lines, above = [], [], ""
    return tables + (html_tables(text) if "<table" in text else [])


def _captioned(table: PrintedTable, caption: str) -> PrintedTable:
    return PrintedTable(rows=table.rows, caption=caption, lines=table.lines, heading_rows=table.heading_rows)


def html_tables(text: str) -> list[PrintedTable]:
    reader = _HtmlTables()
    reader.feed(text)
    return reader.tables


class _HtmlTables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.tables: list[PrintedTable] = []
        self._rows: list[list[str]] = []
        self._lines: list[int] = []
        self._words: list[str] = []
        self._caption = ""
        self._spans = (1, 1)
        self._from_above: dict[tuple[int, int], str] = {}

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "tr":
            self._rows.append([])
            self._lines.append(self.getpos()[0])
        elif tag in ("td", "th", "caption"):
            across, down = (dict(attrs).get(name) or "" for name in ("colspan", "rowspan"))
            self._words, self._spans = [], (_span(across), _span(down))

    def handle_data(self, data: str) -> None:
        self._words.append(data)

    def handle_endtag(self, tag: str) -> None:
        text = " ".join("".join(self._words).split()) if tag in ("td", "th", "caption") else ""
        if tag == "caption":
            self._caption = text
        elif tag in ("td", "th") and self._rows:
            row, number = self._rows[-1], len(self._rows)
            while (number, len(row)) in self._from_above:
                row.append(self._from_above.pop((number, len(row))))
            self._from_above |= {(number + down, len(row)): text for down in range(1, self._spans[1])}
            row += [text] * self._spans[0]
        elif tag == "table":
            if any(self._rows):
                self.tables.append(
                    PrintedTable(rows=padded(self._rows), caption=self._caption, lines=(*self._lines,))
                )
            self._rows, self._lines, self._caption, self._from_above = [], [], "", {}


def _span(text: str) -> int:
    return min(int(text), _MAX_SPAN) if re.fullmatch(r"[1-9]\d?", text) else 1


def latex_tables(text: str, caption: str = "") -> list[PrintedTable]:
    """Text with rows and no environment, as scripts write for a paper to include, is one table."""
    text = re.sub(r"(?<!\\)%.*", "", text)
    text = re.sub(r"\\cmidrule *(\[\w*\])?(\(\w*\))? *\{[\d -]*\}", "", text)
    bodies = [(found.start(), found[0]) for found in _TABULAR.finditer(text)]
    if not bodies and "&" in text and "\\\\" in text and "\\begin" not in text:
        bodies = [(0, rf"\begin{{tabular}}{{l}}{text}\end{{tabular}}")]
    tables = []
    for start, body in bodies:
        first_line = text.count("\n", 0, start) + 1
        if found := list(_latex_rows(body)):
            lines = tuple(first_line + body.count("\n", 0, position) for position, _ in found)
            tables.append(PrintedTable(rows=padded([row for _, row in found]), caption=caption, lines=lines))
    return tables


def latex_as_text(source: str) -> str:
    return " ".join(_text(_nodes(source)).split())


def _latex_rows(source: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with the place of its first cell's end."""
    cells: list[list[Any]] = [[]]
    position = 0
    for node in [*_nodes(source)[0].nodelist, None]:
        if getattr(node, "specials_chars", "") == "&":
            position = node.pos if node and len(cells) == 1 else position
            cells.append([])
        elif node is None or getattr(node, "macroname", "") in ("\\", "tabularnewline"):
            row = [text for cell in cells for text in [" ".join(_text(cell).split())] * _width(cell)]
            if any(row):
                yield position, row
            cells = [[]]
        else:
            cells[-1].append(node)


def _width(cell: list[Any]) -> int:
    spanning = (node for node in cell if getattr(node, "macroname", "") == "multicolumn")
    return next((_span(_text(node.nodeargd.argnlist[:1])) for node in spanning if node.nodeargd), 1)


def _text(nodes: list[Any]) -> str:
    parts = []
    for node in filter(None, nodes):
        name = getattr(node, "macroname", "")
        arguments = [*filter(None, getattr(getattr(node, "nodeargd", None), "argnlist", None) or ())]
        if hasattr(node, "nodelist"):
            parts.append(_text(node.nodelist))
        elif "cite" in name:
            parts.append(" [0]")  # As a numbered citation prints.
        elif name not in _UNPRINTED and not name.endswith("ref"):
            parts.append(_text(arguments[-1:]) if arguments else _printer().node_to_text(node))
    return "".join(parts)


def _nodes(source: str) -> list[Any]:
    walker = latexwalker.LatexWalker(source, latex_context=_context(), tolerant_parsing=True)
    return list(walker.get_latex_nodes()[0])


@cache
def _context() -> Any:
    context = latexwalker.get_default_latex_context_db()
    macros = [macrospec.MacroSpec(name, arguments) for name, arguments in _ARGUMENTS.items()]
    environments = [macrospec.EnvironmentSpec(name, "[{") for name in ("longtable", "tabu", "NiceTabular")]
    environments += [macrospec.EnvironmentSpec(name, "{[{") for name in ("tabulary", "tabularx", "tabular*")]
    environments.append(macrospec.EnvironmentSpec("tabular", "[{"))
    context.add_context_category("tables", macros=macros, environments=environments, prepend=True)
    return context


@cache
def _printer() -> Any:
    return latex2text.LatexNodes2Text()
