"""Rated papers as the rows of a workbook that people correct and `rank` reads."""

import os
from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from reprolens.model.paper import Criterion, PaperReport, Papers
from reprolens.paper.readers.paper_file import SUFFIXES
from reprolens.ranking.corrections import MODEL_RATER_SUFFIX, RULES_RATER, proposal_text
from reprolens.reports.papers.template import TemplateRow
from reprolens.reports.papers.wording import quoted, unread_notes


def proposal_rows(papers: Papers) -> list[TemplateRow]:
    sources = [*(paper.source for paper in papers.papers), *(item.path for item in papers.refused)]
    ids = _ids(sources, papers.ids)
    rater = RULES_RATER if any(paper.raters for paper in papers.papers) else ""
    rows = [row for paper in papers.papers for row in _rows(ids[paper.source], paper, rater)]
    return rows + [TemplateRow(ids[item.path], rater=rater, note=item.reason) for item in papers.refused]


def _ids(sources: list[str], given: dict[str, str]) -> dict[str, str]:
    """The id given, else the file's name without its suffix, or its whole path where two share a name."""
    names = {}
    for source in sources:
        stem = os.path.basename(os.path.abspath(source))
        while stem.lower().endswith(SUFFIXES):
            stem = stem.rpartition(".")[0]
        names[source] = given.get(source, stem)
    counts = Counter(name.casefold() for name in names.values())
    return {
        source: name if name and counts[name.casefold()] == 1 else source for source, name in names.items()
    } | given


def _rows(id_: str, paper: PaperReport, rules_name: str) -> Iterator[TemplateRow]:
    note = " ".join([*(flag.message for flag in paper.flags), *unread_notes(paper)])
    by_rater = {rules_name: paper.criteria}
    for rater in paper.raters:
        is_rules = rater.kind == "rules"
        by_rater[rules_name if is_rules else rater.name + MODEL_RATER_SUFFIX] = {
            name: replace(
                paper.criteria[name] if is_rules else Criterion(None, paper.criteria[name].max),
                level=rating.level,
                evidence=rating.evidence,
                reason=rating.reason,
            )
            for name, rating in rater.ratings.items()
            # The model's 0 for what does not apply would outvote the n/a.
            if is_rules or not paper.criteria[name].not_applicable
        }
    for name, criteria in by_rater.items():
        if criteria:
            levels = {key: criterion.scored_level for key, criterion in criteria.items()}
            yield TemplateRow(
                id_, paper.title, levels, {key: _grounds(c) for key, c in criteria.items()}, name, note
            )


def _grounds(criterion: Criterion) -> str:
    lacks = f" Missing: {'; '.join(criterion.missing)}." * bool(
        criterion.missing and criterion.level != criterion.max
    )
    files = [f"In the artifact: {item.path}" for item in criterion.files[:2] if item.path]
    quotes = [*map(quoted, criterion.evidence[:3]), *files]
    return proposal_text(criterion.scored_level, criterion.derived, criterion.reason + lacks, quotes)
