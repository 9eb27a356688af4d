"""Rated papers as the rows of a workbook that people correct and `rank` reads."""

import os
from collections import Counter

from msgspec.structs import replace

from reprolens.model.paper import Criterion, PaperReport, Papers, Rating
from reprolens.paper.readers.paper_file import SUFFIXES
from reprolens.reports.paper_wording import quote_place, reason, unread_notes
from reprolens.reports.template import TemplateRow


def sheet_rows(papers: Papers) -> list[TemplateRow]:
    ids = _ids([*(paper.source for paper in papers.papers), *(item.path for item in papers.refused)])
    rater = "reprolens" if any(paper.raters for paper in papers.papers) else ""
    rows = [row for paper in papers.papers for row in _rows(ids[paper.source], paper, rater)]
    return rows + [TemplateRow(ids[item.path], rater=rater, note=item.reason) for item in papers.refused]


def _ids(sources: list[str]) -> dict[str, str]:
    """The file's name without its suffix, or its whole path where two share a name."""
    stems = {}
    for source in sources:
        stem = os.path.basename(os.path.abspath(source))
        while stem.lower().endswith(SUFFIXES):
            stem = stem.rpartition(".")[0]
        stems[source] = stem
    counts = Counter(stem.casefold() for stem in stems.values())
    return {
        source: stem if stem and counts[stem.casefold()] == 1 else source for source, stem in stems.items()
    }


def _rows(id_: str, paper: PaperReport, rater: str) -> list[TemplateRow]:
    notes = [flag.message for flag in paper.flags]
    notes += unread_notes(paper)
    rules = paper.raters[0].ratings if paper.raters else paper.criteria
    ratings = {
        rater: {
            name: Rating(
                rating.level,
                rating.evidence,
                _with_lacks(replace(paper.criteria[name], reason=rating.reason)),
            )
            for name, rating in rules.items()
        }
    }
    ratings |= {
        f"{model.name} (model-labelled)": model.ratings for model in paper.raters[1:] if model.ratings
    }
    return [
        TemplateRow(
            id_,
            paper.title,
            {name: rating.level for name, rating in by_name.items()},
            {name: _grounds(rating) for name, rating in by_name.items()},
            who,
            " ".join(notes),
        )
        for who, by_name in ratings.items()
    ]


def _with_lacks(criterion: Criterion) -> str:
    return reason(criterion) + (f" Missing: {'; '.join(criterion.missing)}." if criterion.missing else "")


def _grounds(rating: Rating) -> str:
    quotes = [f"“{quote.quote}” ({quote_place(quote)})" for quote in rating.evidence[:3]]
    return "\n".join(filter(None, [rating.reason, *quotes]))
