"""The rating of one paper, or of several."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any

from reprolens.model.location import Unread
from reprolens.model.paper import Criterion, PaperReport, Papers, Range
from reprolens.reports import paper_wording
from reprolens.reports.html.charts import Axis, Key, Mark, Row, RowChart, Tone, row_chart
from reprolens.reports.html.filters import figure, share, shared_folder, words
from reprolens.reports.html.page import render_page
from reprolens.reports.html.table import Column, data_table

VERDICT_TONES: dict[str, Tone] = {"ready": "good", "undecided": "fair", "not_ready": "poor"}
_SHARED: dict[str, Any] = {"paper_wording": paper_wording, "verdict_tones": VERDICT_TONES}
_MOST_IN_FULL = 200


def paper_to_html(paper: PaperReport) -> str:
    return render_page("paper.html", **paper_values(paper))


def papers_to_html(papers: Papers) -> str:
    rated = papers.papers
    folder = shared_folder([*(paper.source for paper in rated), *(item.path for item in papers.refused)])
    refused = [
        Unread(item.path.removeprefix(folder), item.reason.replace(folder, "")) for item in papers.refused
    ]
    columns = [
        Column("Paper", [paper.source.removeprefix(folder) for paper in rated], kind="name"),
        Column("Title", [paper.title or None for paper in rated], kind="text"),
        verdict_column([paper.verdict for paper in rated]),
        range_column("WSM", [paper.wsm for paper in rated]),
    ]
    for name in rated[0].criteria if rated else ():
        levels = [paper.criteria[name].level for paper in rated]
        columns.append(Column(words(name), levels, "{:.3g}".format, "number"))
    return render_page(
        "papers.html",
        papers=papers,
        folder=folder,
        refused=refused,
        in_full=rated[:_MOST_IN_FULL],
        verdicts=Counter(paper.verdict for paper in rated),
        table=data_table(columns),
        **_SHARED,
    )


def paper_values(paper: PaperReport) -> dict[str, Any]:
    """What parts/paper.html needs."""
    return {"paper": paper, "levels": _levels(paper), "paper_scores": _scores(paper), **_SHARED}


def verdict_column(verdicts: Sequence[str | None], title: str = "Verdict") -> Column:
    return Column(title, verdicts, words, filter="choice", tones=VERDICT_TONES)


def range_column(title: str, ranges: list[Range], digits: int = 2) -> Column:
    return Column(title, [(one.low, one.high) for one in ranges], partial(span, digits=digits), "number")


def span(ends: tuple[float, float], digits: int = 2) -> str:
    return " to ".join(dict.fromkeys(figure(end, digits) for end in ends))


def _levels(paper: PaperReport) -> RowChart:
    def row(name: str, criterion: Criterion) -> Row:
        if criterion.level is not None:
            bar = Mark("bar", 0, criterion.level / criterion.max, "third")
            return Row(words(name), [bar], f"{criterion.level:.3g} of {criterion.max}")
        sure = criterion.at_least / criterion.max
        marks = [Mark("bar", 0, sure, "third"), Mark("track", sure, 1, "third")]
        return Row(words(name), marks, f"at least {criterion.at_least:g}" if sure else "unknown")

    legend = []
    if any(criterion.level is None for criterion in paper.criteria.values()):
        legend = [Key("Seen", "bar", "third"), Key("Could not be seen", "track", "third")]
    return row_chart(
        [row(*item) for item in paper.criteria.items()], Axis(high=1, label=share), legend=legend
    )


def _scores(paper: PaperReport) -> RowChart:
    rows = [
        Row(name, range_marks(score, "third"), paper_wording.score_span(score))
        for name, score in (("WSM", paper.wsm), ("TOPSIS", paper.topsis))
    ]
    legend = [Key(f"Ready above {paper.threshold:g}", "dashed", "ink")]
    return row_chart(rows, Axis(high=1), reference=paper.threshold, legend=legend)


def range_marks(score: Range, tone: Tone) -> list[Mark]:
    """A dot for a score, and a bar where blanks make it a range."""
    return [
        Mark("dot", score.low, tone=tone)
        if score.low == score.high
        else Mark("bar", score.low, score.high, tone)
    ]
