"""The statements of a README or a paper, whatever its format."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from reprolens.comparison.claims.statements import Statement, sentence_statements, table_statements
from reprolens.facts.project import Block, Section
from reprolens.project.exhibits.article import floats_of, included_texts
from reprolens.readers.markup_tables import html_tables, latex_tables, markdown_tables
from reprolens.readers.paths import suffix_of
from reprolens.readers.printed_table import PrintedTable
from reprolens.sources.listing import Listing

_SENTENCE_END = re.compile(r"(?<=[\w%)][.!?])(?<!\bal\.)(?<![Ff]ig\.)(?<!\bvs\.)\s+(?=[A-Z])")
_OF_OTHERS = re.compile(
    r"(?i)related work|background|prior work|literature|references|acknowledg|licen[cs]e|change ?log"
)
_SHOWS_OUTPUT = re.compile(r"(?i)output|print|result|expect|you (?:should|will) (?:see|get)")
_OUTPUT_LANGUAGES = ("", "text", "txt", "console", "output", "log", "plaintext")


class Passage(NamedTuple):
    """A sentence of a paper."""

    text: str
    section: str
    path: str
    page: int | None
    line: int | None


PlacedTable = tuple[str, PrintedTable]


def paper_statements(passages: Iterable[Passage], tables: Sequence[PlacedTable]) -> list[Statement]:
    groups = count()
    found = [item for path, table in tables for item in table_statements(table, path, next(groups))]
    in_rows = {(path, line) for path, table in tables for line in table.lines}
    # A PDF's sentences hold its tables too, run together.
    pairs = {(t.page, f"{a} {b}") for _, t in tables for row in t.rows for a, b in pairwise(row) if a and b}
    for text, section, path, page, line in passages:
        is_row = (path, line) in in_rows or any(
            at == page and len(pair) > 7 and pair in text for at, pair in pairs if page
        )
        if not is_row and not _OF_OTHERS.search(section):
            found += sentence_statements(text, path, next(groups), page=page, line=line)
    return found


def source_tables(listing: Listing, main: str, text: str) -> list[PlacedTable]:
    """Those of a document in LaTeX, Markdown or HTML. This runs in the worker process."""
    if suffix_of(main) != "tex":
        return [
            (main, table) for table in (html_tables if "htm" in suffix_of(main) else markdown_tables)(text)
        ]
    tables = []
    for item in floats_of(listing, main):
        if item.label.startswith("Table"):
            for path, source in [
                (item.path, "\n" * (item.line - 1) + item.source),
                *included_texts(listing, item, main),
            ]:
                tables += [(path, table) for table in latex_tables(source, f"{item.label}: {item.caption}")]
    return tables or [(main, table) for table in latex_tables(text) if "tabular" in text]


def readme_statements(sections: Sequence[Section], tables: Sequence[PlacedTable]) -> list[Statement]:
    passages = [
        Passage(text, section.heading, block.at.path, None, line)
        for section in sections
        if "results" in section.topics or section.topics.isdisjoint(("aside", "install", "requirements"))
        for above, block in zip([None, *section.blocks], section.blocks, strict=False)
        for text, line in _sentences(block, f"{section.heading} {above.text[-200:] if above else ''}")
    ]
    return paper_statements(passages, tables)


def _sentences(block: Block, introduction: str) -> Iterator[tuple[str, int]]:
    line = block.at.line or 1
    if block.kind != "code":
        position = 0
        for sentence in _SENTENCE_END.split(block.text):
            position = block.text.find(sentence, position)
            yield sentence, line + block.text.count("\n", 0, position)
    elif block.language in _OUTPUT_LANGUAGES and _SHOWS_OUTPUT.search(introduction):
        for number, text in enumerate(block.text.split("\n")[:200], line):
            if not re.search(r"^\s*[$>#]| --?[a-z]|\.(?:py|sh|R)\b", text):
                yield text, number
