"""One page for the authors of each ranked paper. It holds nothing about any other paper, not even a rank."""

import re
from collections.abc import Iterator

from reprolens.knowledge.vocabulary import table
from reprolens.model.ranking import Grounds, RankedPaper, Ranking
from reprolens.reports.document import Block, Bullets, Card, Document, Heading, Paragraph, Section, faint
from reprolens.reports.papers.report import VERDICT_TONES
from reprolens.reports.papers.wording import (
    NOT_A_VERDICT_ON_SCIENCE,
    describe_changes,
    level_wording,
    rescaled,
    score_span,
)
from reprolens.reports.wording import stamp, words

_ORIGINS = {
    "proposal": "Proposed by reprolens, and not changed.",
    "person": "Given by a reviewer.",
    "derived": "It follows from a level that a reviewer gave.",
}


def author_pages(ranking: Ranking) -> dict[str, Document]:
    """By a file name without its suffix, which is safe in any folder."""
    pages: dict[str, Document] = {}
    taken: set[str] = set()
    for paper in sorted(ranking.papers, key=lambda paper: paper.id):
        name = stem = re.sub(r"[^\w.-]+", "-", paper.id)[-60:].strip(".-") or "paper"
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem}-{copies}"
        taken.add(name.casefold())
        pages[name] = _document(ranking, paper)
    return pages


def _document(ranking: Ranking, paper: RankedPaper) -> Document:
    score = paper.wsm_range if ranking.basis == "wsm" else paper.topsis_range
    is_range = "It is a range, as some levels are unknown." * (score.low != score.high)
    return Document(
        kind="For the authors",
        title=paper.title or paper.id,
        facts={"Submission": paper.id},
        cards=[
            Card(
                "Verdict",
                words(paper.verdict),
                note=f"Ready is a score above {ranking.threshold:g}.",
                tone=VERDICT_TONES[paper.verdict],
                question="Does the paper give enough to redo its work?",
            ),
            Card("Score", score_span(score), "of 1", is_range, "third"),
        ],
        notes=[rescaled(paper.not_applicable)] if paper.not_applicable else [],
        sections=[
            Section("add", "What to add", list(_advice(ranking, paper))),
            Section("levels", "Levels", list(_levels(ranking, paper)), intro=NOT_A_VERDICT_ON_SCIENCE),
        ],
        footer=stamp(ranking.tool, ranking.rubric),
    )


def _advice(ranking: Ranking, paper: RankedPaper) -> Iterator[Block]:
    if paper.changes:
        yield Paragraph(
            f"The shortest way to be ready is {describe_changes(paper.changes, ranking.criteria)}."
        )
    items = []
    for name, criterion in ranking.criteria.items():
        level = paper.levels[name]
        if (
            name in paper.not_applicable
            or level == criterion.max
            or not (criterion.weight or criterion.required)
        ):
            continue
        advice = table("papers/advice").get(name) or f"Aim for: {criterion.levels[-1]}."
        doubt = " We could not tell whether you have." * (level is None)
        required = " This is required." * (name in paper.unmet)
        items.append(f"{criterion.title}: {advice}{doubt}{required}")
    yield Bullets(items, shown=None) if items else Paragraph("Nothing: each criterion is at its top level.")


def _levels(ranking: Ranking, paper: RankedPaper) -> Iterator[Block]:
    for name, criterion in ranking.criteria.items():
        level, grounds = paper.levels[name], paper.grounds.get(name, Grounds("person"))
        if level is None:
            yield Heading(criterion.title, "not applicable" if name in paper.not_applicable else "unknown")
        else:
            yield Heading(
                criterion.title, f"{level:.3g} of {criterion.max}: {level_wording(criterion, level)}"
            )
        if grounds.reason:
            yield Paragraph(grounds.reason)
        yield Bullets(grounds.quotes, shown=None)
        if level is not None or name in paper.not_applicable:
            yield Paragraph(faint(_ORIGINS[grounds.origin]))
