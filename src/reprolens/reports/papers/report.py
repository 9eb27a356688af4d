"""A paper's rating: as a section of the artifact report, as a report of its own, and for several papers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from reprolens.model.paper import NOT_APPLICABLE, Criterion, PaperReport, Papers, Range
from reprolens.model.report import Report
from reprolens.reports.charts import Axis, Key, Mark, Row, RowChart, Tone
from reprolens.reports.document import (
    Block,
    Bullets,
    Card,
    Column,
    DataTable,
    Document,
    Fold,
    Heading,
    Only,
    Paragraph,
    Section,
    SideBySide,
    Table,
    Text,
    code,
    faint,
    note,
    strong,
)
from reprolens.reports.numbers import number, share, span
from reprolens.reports.papers import wording as paper_wording
from reprolens.reports.papers.wording import NOT_A_VERDICT_ON_SCIENCE, quoted, score_span
from reprolens.reports.wording import shared_folder, source_name, where, words
from reprolens.text import plural

VERDICT_TONES: dict[str, Tone] = {"ready": "good", "undecided": "fair", "not_ready": "poor"}
_MOST_IN_FULL = 200


def section(report: Report) -> Section | None:
    if not (paper := report.paper):
        return None
    verdict = f"{words(paper.verdict).lower()} (WSM {score_span(paper.wsm)}; ready above {paper.threshold:g})"
    title = paper.title or source_name(paper.source)
    return Section("paper", "Paper", [_charts(paper), *_evidence(paper)], verdict, title)


def paper_document(paper: PaperReport) -> Document:
    rated = sum(criterion.level is not None for criterion in paper.criteria.values())
    ready = f"Ready is a score above {paper.threshold:g}."
    left_out = sum(criterion.not_applicable for criterion in paper.criteria.values())
    unknown = len(paper.criteria) - rated - left_out
    unseen = " ".join(
        [f"{unknown} could not be seen."] * bool(unknown) + [f"{left_out} not applicable."] * bool(left_out)
    )
    return Document(
        kind="Paper report",
        title=paper.title or source_name(paper.source),
        facts={
            "File": source_name(paper.source),
            "Pages": (paper.pages and number(paper.pages)) or None,
            "Artifact": paper.artifact and source_name(paper.artifact),
            "Rubric": paper.rubric,
        },
        cards=[
            Card(
                "Verdict",
                words(paper.verdict),
                "",
                ready,
                VERDICT_TONES[paper.verdict],
                "Is it enough to redo it?",
            ),
            Card(
                "WSM",
                score_span(paper.wsm),
                "",
                f"TOPSIS {score_span(paper.topsis)}.",
                "third",
                "The weighted sum, from 0 to 1",
            ),
            Card(
                "Criteria",
                str(rated),
                f"of {len(paper.criteria)}",
                unseen,
                "muted",
                "How many could be rated?",
            ),
        ],
        sections=[
            Section("rating", "Rating", [_charts(paper)]),
            Section(
                "evidence",
                "Evidence",
                list(_evidence(paper)),
                intro="The paper's own words behind each level.",
            ),
        ],
    )


def papers_document(papers: Papers) -> Document:
    rated = papers.papers
    folder = shared_folder([*(paper.source for paper in rated), *(item.path for item in papers.refused)])
    names = [papers.ids.get(paper.source) or paper.source.removeprefix(folder) for paper in rated]
    columns = [
        Column("Paper", names, kind="name"),
        verdict_column([paper.verdict for paper in rated]),
        range_column("WSM", [paper.wsm for paper in rated]),
        *(
            Column(words(name), [paper.criteria[name].scored_level for paper in rated], level_text, "number")
            for name in (rated[0].criteria if rated else ())
        ),
        Column("Flags", [len(paper.flags) or None for paper in rated], kind="number"),
        Column("Title", [paper.title or None for paper in rated], kind="text"),
    ]
    blanks = f"A blank could not be seen, and makes the score a range. {NOT_A_VERDICT_ON_SCIENCE}"
    if any(criterion.not_applicable for paper in rated for criterion in paper.criteria.values()):
        blanks += " An n/a does not apply to the paper, and its other weights are rescaled."
    if any(paper.raters for paper in rated):
        blanks += " Levels are the mean of the rules and a model-labelled rater."
    evidence = [
        Fold(paper.title or name, list(_evidence(paper)), name * bool(paper.title))
        for paper, name in zip(rated[:_MOST_IN_FULL], names, strict=False)
    ]
    cut = f"For the first {_MOST_IN_FULL} papers. The xlsx and JSON formats hold the quotes of all."
    sections = [
        Section("levels", "Levels", [DataTable("Papers", columns, None)], intro=blanks),
        Section("evidence", "Evidence", evidence, intro=cut * (len(rated) > _MOST_IN_FULL)),
    ]
    if open_links := [
        (name, " ".join(dict.fromkeys(link for quote in one.evidence for link in quote.links)))
        for paper, name in zip(rated, names, strict=True)
        if (one := paper.criteria.get("code"))
        and one.level is None
        and any(quote.links for quote in one.evidence)
    ]:
        table = Table(["Paper", "Address"], open_links, None)
        intro = "Their code level is unknown until a person says whether the address is the authors' own."
        sections.insert(1, Section("addresses", "Addresses to settle", [table], intro=intro))
    if papers.refused:
        rows = [
            (code(one.path.removeprefix(folder)), one.reason.replace(folder, "")) for one in papers.refused
        ]
        sections.append(Section("refused", "Refused", [Table(["Paper", "Why"], rows)], number(len(rows))))
    counts = Counter[str](paper.verdict for paper in rated)
    return Document(
        kind="Paper report",
        title=f"{plural(len(rated), 'paper')} rated",
        facts={"Rubric": rated[0].rubric, "Ready above": f"{rated[0].threshold:g}"} if rated else {},
        cards=[
            Card(words(verdict), number(counts[verdict]), f"of {len(rated):,}", tone=tone)
            for verdict, tone in VERDICT_TONES.items()
        ],
        sections=sections,
        footer="For a workbook with the quotes, add `--output ratings.xlsx`.",
    )


def level_text(level: float) -> str:
    return "n/a" if level == NOT_APPLICABLE else f"{level:.3g}"


def verdict_column(verdicts: Sequence[str | None], title: str = "Verdict") -> Column:
    return Column(title, verdicts, words, filter="choice", tones=VERDICT_TONES)


def range_column(title: str, ranges: Sequence[Range], digits: int = 2) -> Column:
    return Column(title, [(one.low, one.high) for one in ranges], partial(ends_text, digits=digits), "number")


def ends_text(ends: tuple[float, float], digits: int = 2) -> str:
    return span(*ends, digits)


def range_marks(score: Range, tone: Tone) -> list[Mark]:
    """A dot for a score, and a bar where blanks make it a range."""
    is_point = score.low == score.high
    return [Mark("dot", score.low, tone=tone) if is_point else Mark("bar", score.low, score.high, tone)]


def _level(criterion: Criterion) -> str:
    if criterion.not_applicable:
        return "n/a"
    if criterion.level is not None:
        return f"{criterion.level:.3g} of {criterion.max}"
    return f"at least {criterion.at_least:g} of {criterion.max}" if criterion.at_least else "unknown"


def _charts(paper: PaperReport) -> Only:
    def row(name: str, criterion: Criterion) -> Row:
        sure = (criterion.at_least if criterion.level is None else criterion.level) / criterion.max
        unseen = [Mark("track", sure, 1, "third")] * (criterion.scored_level is None)
        return Row(words(name), [Mark("bar", 0, sure, "third"), *unseen], _level(criterion))

    is_range = any(criterion.scored_level is None for criterion in paper.criteria.values())
    levels = RowChart(
        "Criteria",
        [row(*item) for item in paper.criteria.items()],
        Axis(high=1, label=share),
        "Each level as a share of its highest.",
        [Key("Seen", "bar", "third"), Key("Could not be seen", "track", "third")] * is_range,
    )
    scores = RowChart(
        "Score",
        [
            Row(name, range_marks(score, "third"), score_span(score))
            for name, score in (("WSM", paper.wsm), ("TOPSIS", paper.topsis))
        ],
        Axis(high=1),
        "It is a range, as a level could not be seen." * is_range,
        [Key(f"Ready above {paper.threshold:g}", "dashed", "ink")],
        paper.threshold,
    )
    return Only("page", [SideBySide([levels, scores])])


def _evidence(paper: PaperReport) -> Iterator[Block]:
    for flag in paper.flags:
        yield Paragraph((strong(flag.message), *(note(quoted(item)) for item in flag.evidence[:1])), "fair")
    for name, criterion in paper.criteria.items():
        yield Heading(words(name), f"{_level(criterion)}, from the {criterion.basis}")
        yield Paragraph(paper_wording.reason(criterion))
        seen: list[Text] = [f"{where(item)}: " * bool(item.path) + item.message for item in criterion.files]
        yield Bullets([*map(quoted, criterion.evidence), *seen], shown=2)
        remarks = [f"Found: {paper_wording.details(criterion, 4)}."] * bool(criterion.found)
        remarks += [f"Missing: {'; '.join(criterion.missing)}."] * bool(criterion.missing)
        for rater in paper.raters:
            if rating := rater.ratings.get(name):
                level = "no level" if rating.level is None else f"{rating.level:g}"
                labelled = " (model-labelled)" * (rater.kind == "model-labelled")
                remarks.append(f"{rater.name}{labelled}: {level}. {rating.reason}")
        yield from (Paragraph(faint(remark)) for remark in remarks)
    yield Heading("About this rating")
    yield Paragraph(faint(" ".join([*paper_wording.notes(paper), NOT_A_VERDICT_ON_SCIENCE])))
