"""A ranking: scores with their intervals, ranks under other weights and methods, and rater agreement."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from math import ceil

from reprolens.model.paper import Range
from reprolens.model.ranking import Agreement, RankedPaper, Ranking
from reprolens.reports.html import charts
from reprolens.reports.html.charts import Axis, Key, Mark, Plot, Row, RowChart, Shape
from reprolens.reports.html.filters import figure, share, words
from reprolens.reports.html.page import render_page
from reprolens.reports.html.paper import VERDICT_TONES, range_column, range_marks, span, verdict_column
from reprolens.reports.html.table import Column, DataTable, data_table
from reprolens.reports.paper_wording import NOT_A_VERDICT_ON_SCIENCE
from reprolens.reports.ranking_wording import METHOD_NAMES, describe_changes, describe_levels

_IN_VIEW, _MOST_BORDERLINE, _MOST_CHARTED = 15, 10, 200
_BINS = 20
_SCENARIO_SHAPES: tuple[Shape, ...] = ("dot", "ring", "tick")


def ranking_to_html(ranking: Ranking) -> str:
    """One file that makes no requests. The charts show the best papers; the tables hold them all."""
    papers, agreement = ranking.papers, ranking.agreement
    return render_page(
        "ranking.html",
        ranking=ranking,
        names=METHOD_NAMES,
        caveat=NOT_A_VERDICT_ON_SCIENCE,
        has_ranges=any(paper.wsm is None for paper in papers),
        distribution=_distribution(ranking),
        weights=_weights(ranking),
        intervals=_intervals(ranking, papers[:_IN_VIEW]),
        more_intervals=_intervals(ranking, papers[_IN_VIEW:_MOST_CHARTED]),
        borderline=_intervals(ranking, _borderline(papers)),
        scenarios=_scenarios(papers[:_IN_VIEW]),
        papers=_papers(ranking),
        levels=_levels(ranking),
        ranks=_ranks(papers),
        agreement=agreement and _agreement(agreement),
        disagreements=agreement and _disagreements(agreement),
    )


def _basis(ranking: Ranking, paper: RankedPaper) -> Range:
    return paper.wsm_range if ranking.basis == "wsm" else paper.topsis_range


def _borderline(papers: Sequence[RankedPaper]) -> list[RankedPaper]:
    """Those past the first chart whose verdict the draws change most often, in order of rank."""
    doubts = {
        at: abs(paper.simulation.ready_share - 0.5)
        for at, paper in enumerate(papers[_IN_VIEW:], _IN_VIEW)
        if paper.simulation and 0 < paper.simulation.ready_share < 1
    }
    return [papers[at] for at in sorted(nsmallest(_MOST_BORDERLINE, doubts, key=doubts.__getitem__))]


def _distribution(ranking: Ranking) -> Plot:
    # A step includes its upper end, as a paper at the threshold is not ready.
    steps = Counter(max(ceil(round(_basis(ranking, paper).low * _BINS, 6)), 1) for paper in ranking.papers)
    counts = [steps[step + 1] for step in range(_BINS)]
    axis = Axis(METHOD_NAMES[ranking.basis], 0, 1)
    return charts.histogram(counts, axis, "Papers", tone="third", reference=ranking.threshold)


def _weights(ranking: Ranking) -> RowChart:
    rows = [
        Row(one.title, [Mark("bar", 0, one.weight, "muted")], f"{one.weight:.1%}")
        for one in ranking.criteria.values()
    ]
    return charts.row_chart(rows, Axis(high=0.4, label=share))


def _intervals(ranking: Ranking, papers: Sequence[RankedPaper]) -> RowChart:
    rows = []
    for paper in papers:
        score, tone, drawn = _basis(ranking, paper), VERDICT_TONES[paper.verdict], paper.simulation
        marks = [
            *([Mark("whisker", drawn.p5, drawn.p95, "muted")] if drawn else []),
            *range_marks(score, tone),
        ]
        rows.append(Row(paper.id, marks, span((score.low, score.high), 3), paper.title, rank=paper.rank))
    seen = {paper.verdict for paper in papers}
    legend = [Key(words(verdict), "dot", tone) for verdict, tone in VERDICT_TONES.items() if verdict in seen]
    legend += [Key("5% to 95% of the draws", "whisker", "muted")] if ranking.simulation else []
    legend.append(Key(f"Threshold {ranking.threshold:g}", "dashed", "ink"))
    axis = Axis(METHOD_NAMES[ranking.basis], 0, 1)
    return charts.row_chart(rows, axis, reference=ranking.threshold, legend=legend)


def _scenarios(papers: Sequence[RankedPaper]) -> RowChart:
    looks = {
        name: (
            _SCENARIO_SHAPES[at % len(_SCENARIO_SHAPES)],
            charts.SERIES_TONES[at % len(charts.SERIES_TONES)],
        )
        for at, name in enumerate(papers[0].scenarios)
    }
    rows = []
    for paper in papers if looks else ():
        ranks = [paper.scenarios[name].rank for name in looks]
        marks = [Mark("whisker", min(ranks), max(ranks), "muted")]
        marks += [
            Mark(shape, rank, tone=tone) for rank, (shape, tone) in zip(ranks, looks.values(), strict=True)
        ]
        rows.append(Row(paper.id, marks, " / ".join(map(figure, ranks)), paper.title, rank=paper.rank))
    axis = Axis("Rank (1 is best)", 0, 4, lambda rank: charts.whole(rank) if rank else "")
    return charts.row_chart(rows, axis, legend=[Key(name, *look) for name, look in looks.items()])


def _naming(papers: Sequence[RankedPaper]) -> list[Column]:
    return [
        Column("Rank", [paper.rank for paper in papers], figure, "number"),
        Column("Paper", [paper.id for paper in papers], kind="name"),
    ]


def _papers(ranking: Ranking) -> DataTable:
    papers = ranking.papers
    columns = [*_naming(papers), Column("Title", [paper.title or None for paper in papers], kind="text")]
    if ranking.method != ranking.basis:
        columns.append(range_column(METHOD_NAMES[ranking.method], [paper.score_range for paper in papers], 3))
    columns += [
        range_column("WSM", [paper.wsm_range for paper in papers], 3),
        range_column("TOPSIS", [paper.topsis_range for paper in papers], 3),
        verdict_column([paper.verdict for paper in papers]),
    ]
    if drawn := [paper.simulation for paper in papers if paper.simulation]:
        columns += [
            Column("5% to 95%", [(round(one.p5, 2), round(one.p95, 2)) for one in drawn], span, "number"),
            Column(
                "Ranks", [(one.best_rank, one.worst_rank) for one in drawn], partial(span, digits=0), "number"
            ),
            Column("Ready in", [one.ready_share for one in drawn], share, "number"),
        ]
    described = {
        changes: describe_changes(changes) or None for changes in {paper.changes for paper in papers}
    }
    columns += [
        Column("Below required", [paper.unmet or None for paper in papers], ", ".join, "text", "member"),
        Column("To be ready", [described[paper.changes] for paper in papers], kind="text"),
    ]
    return data_table(columns)


def _levels(ranking: Ranking) -> DataTable:
    papers = ranking.papers
    levels = [
        Column(
            f"{words(name)} ({one.max})", [paper.levels[name] for paper in papers], "{:.3g}".format, "number"
        )
        for name, one in ranking.criteria.items()
    ]
    return data_table([*_naming(papers), *levels])


def _ranks(papers: Sequence[RankedPaper]) -> DataTable:
    columns = _naming(papers)
    for name in papers[0].scenarios:
        columns.append(
            Column(words(name), [paper.scenarios[name].rank for paper in papers], figure, "number")
        )
    for name in papers[0].methods:
        columns.append(
            Column(METHOD_NAMES[name], [paper.methods[name].rank for paper in papers], figure, "number")
        )
    return data_table(columns)


def _agreement(agreement: Agreement) -> RowChart:
    def row(name: str, kappa: float | None, alpha: float | None, strong: bool = False) -> Row:
        marks = [Mark("dot", kappa)] if kappa is not None else []
        marks += [Mark("ring", alpha, tone="fair")] if alpha is not None else []
        return Row(name, marks, f"{figure(kappa, 2)} / {figure(alpha, 2)}", strong=strong)

    rows = [row(words(name), one.kappa.plain, one.alpha.ordinal) for name, one in agreement.criteria.items()]
    rows.append(row("Mean", agreement.kappa.plain, agreement.alpha.ordinal, strong=True))
    legend = [Key("Cohen's kappa", "dot"), Key("Krippendorff's ordinal alpha", "ring", "fair")]
    return charts.row_chart(rows, Axis(high=1), reference=0, legend=legend)


def _disagreements(agreement: Agreement) -> DataTable:
    cases = agreement.disagreements
    gaps = [max(case.levels.values()) - min(case.levels.values()) for case in cases]
    return data_table(
        [
            Column("Paper", [case.id for case in cases], kind="name"),
            Column("Criterion", [case.criterion for case in cases], filter="choice"),
            Column("Gap", gaps, "{:.3g}".format, "number"),
            Column("Levels", [describe_levels(case.levels) for case in cases], kind="text"),
        ]
    )
