"""Reads the result numbers that an artifact's README and its paper state."""

import os
from pathlib import Path

from reprolens.comparison.claims.documents import (
    Passage,
    PlacedTable,
    paper_statements,
    readme_statements,
    source_tables,
)
from reprolens.comparison.claims.statements import Statement
from reprolens.comparison.outputs import Budget
from reprolens.errors import ReprolensError
from reprolens.facts.artifact import Facts
from reprolens.jobs.exhibits import opened_paper
from reprolens.model.location import Unread
from reprolens.paper.readers.paper_file import read_paper
from reprolens.project.exhibits.article import find_article
from reprolens.readers.paths import suffix_of
from reprolens.readers.pdf_tables import read_pdf_tables
from reprolens.readers.project_files import MAX_TEXT_BYTES, as_text
from reprolens.sources.listing import Listing

MAX_STATEMENTS = 5000
_WITH_TABLES = ("md", "markdown", "rmd", "qmd", "txt", "html", "tex", "")


def stated(
    facts: Facts, paper: str | os.PathLike[str] | None, shipped: str | None, budget: Budget
) -> tuple[list[Statement], list[Unread]]:
    """`paper` is the user's. Without one, the article is the `shipped` file, or is sought in the artifact."""
    readme = facts.project.readme
    article = shipped or find_article(facts.listing, facts.own, or_pdf=True)
    tables: list[PlacedTable] = []
    unread = []
    for path in readme.paths:
        try:
            tables += _tables(facts.listing, path, budget) if suffix_of(path) != "pdf" else []
        except ReprolensError as error:
            unread.append(Unread(path, str(error)))
    statements = readme_statements(readme.sections, tables)
    try:
        if paper is not None:
            with opened_paper(Path(paper)) as (listing, main):
                statements += _of_paper(listing, main, budget)
        elif article and article not in facts.listing.files:
            unread.append(Unread(article, "the artifact does not hold it"))
        elif article and article not in readme.paths:
            statements += _of_paper(facts.listing, article, budget)
    except ReprolensError as error:
        name = Path(paper).name if paper is not None else article or ""
        unread.append(Unread(name, str(error).replace(f"{facts.listing.root}/", "")))
    if len(statements) > MAX_STATEMENTS:
        unread.append(Unread(statements[MAX_STATEMENTS].path, f"only {MAX_STATEMENTS:,} numbers are sought"))
    return statements[:MAX_STATEMENTS], unread


def _of_paper(listing: Listing, main: str, budget: Budget) -> list[Statement]:
    folder = os.path.dirname(main)
    passages = [
        Passage(item.text, item.section, os.path.join(folder, at.path) if at.path else main, at.page, at.line)
        for item in read_paper(listing.root / main).sentences
        if item.kind in ("prose", "footnote") and (at := item.place)
    ]
    return paper_statements(passages, _tables(listing, main, budget))


def _tables(listing: Listing, path: str, budget: Budget) -> list[PlacedTable]:
    if suffix_of(path) == "pdf":
        return [(path, table) for table in budget.run(read_pdf_tables, os.fspath(listing.root / path))[0]]
    text = as_text(listing.read(path, MAX_TEXT_BYTES)) if suffix_of(path) in _WITH_TABLES else ""
    has_tables = suffix_of(path) == "tex" or "|" in text or "<table" in text
    return budget.run(source_tables, listing, path, text) if has_tables else []
