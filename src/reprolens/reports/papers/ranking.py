"""A ranking: scores with their intervals, ranks under other weights and methods, and rater agreement."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from heapq import nsmallest
from math import ceil

from msgspec.structs import astuple

from reprolens.model.paper import NOT_APPLICABLE, Range
from reprolens.model.ranking import Agreement, DerivedWeights, LinmapFit, RankedPaper, Ranking
from reprolens.reports.charts import SERIES_TONES, Axis, Histogram, Key, Mark, Row, RowChart, Shape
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
    Section,
    SideBySide,
    Table,
)
from reprolens.reports.numbers import number, share, span, whole
from reprolens.reports.papers.report import (
    VERDICT_TONES,
    ends_text,
    level_text,
    range_column,
    range_marks,
    verdict_column,
)
from reprolens.reports.papers.wording import (
    METHOD_NAMES,
    NOT_A_VERDICT_ON_SCIENCE,
    describe_changes,
    describe_levels,
)
from reprolens.reports.wording import stamp, words
from reprolens.text import plural

_IN_VIEW, _MOST_BORDERLINE, _MOST_CHARTED, _MOST_DISAGREEMENTS = 15, 10, 200, 20
_BINS = 20
_METHOD_MEANINGS = {
    "wsm": "The weighted sum: each level as a share of its highest, times its weight, added up.",
    "topsis": "How near the paper is to a perfect one (1), against one that gives nothing (0).",
    "topsis-classic": "As TOPSIS, but between the best and the worst levels in this table.",
    "promethee": "How often it beats the other papers on a criterion, less how often it loses.",
    "vikor": "How far it falls short of the best levels, in all and at its weakest. Lower is better.",
    "linmap": "Its distance from the ideal paper that your preferences imply. Lower is better.",
}
_SCENARIO_SHAPES: tuple[Shape, ...] = ("dot", "ring", "tick")


def ranking_document(ranking: Ranking, top: int = 200) -> Document:
    """`top` limits the papers that the text formats show, and 0 shows all. A page's tables hold them all."""
    shown = top or None
    sections = [_scores(ranking, shown), _spread(ranking), _glossary(ranking)]
    if ranking.unranked:
        table = Table(["Paper", "Title"], [(paper.id, paper.title) for paper in ranking.unranked], shown)
        intro = "They have no level yet, as when a file could not be read."
        sections.insert(1, Section("unranked", "Not ranked", [table], number(len(ranking.unranked)), intro))
    if ranking.scenarios or ranking.comparison:
        sections.append(_other_weights(ranking, shown))
    if ranking.linmap:
        sections.append(_linmap(ranking.linmap))
    if ranking.agreement:
        sections.append(_agreement(ranking, ranking.agreement, shown and min(shown, _MOST_DISAGREEMENTS)))
    weights = ", ".join(f"{name} {one.weight:.3g}" for name, one in ranking.criteria.items())
    order = METHOD_NAMES[ranking.method] + " (lower is better)" * ranking.lower_is_better
    return Document(
        kind="Ranking",
        title=f"{plural(len(ranking.papers), 'paper')}, ranked by {order}",
        facts={
            "Weights": ranking.scenario or weights,
            "Levels": f"the mean of {plural(len(ranking.raters), 'rater')}" if ranking.agreement else None,
        },
        cards=_cards(ranking),
        notes=ranking.notes,
        sections=sections,
        footer=stamp(ranking.tool, ranking.rubric),
    )


def weights_document(derived: DerivedWeights) -> Document:
    weights = Table(
        ["Name", ">Weight"], [(name, number(one, 3)) for name, one in derived.weights.items()], None
    )
    rows = [(judge, number(one.lambda_max, 3), number(one.cr, 3)) for judge, one in derived.judges.items()]
    judges = Table(["Judge", ">Lambda max", ">CR"], rows if len(rows) > 1 else [], None)
    return Document(
        kind="Weights",
        title="Weights by AHP",
        facts={"Lambda max": number(derived.lambda_max, 3), "CR": number(derived.cr, 3)},
        sections=[Section("weights", "Weights", [weights, judges])],
    )


def _cards(ranking: Ranking) -> list[Card]:
    tally, of = ranking.tally, f"of {len(ranking.papers):,}"
    rule = f"{METHOD_NAMES[ranking.basis]} above {ranking.threshold:g}" + "".join(
        f", {name} at least {one.required:g}" for name, one in ranking.criteria.items() if one.required
    )
    cards = [Card("Ready", number(tally.ready), of, f"{rule}.", "good")]
    if tally.undecided:
        cards.append(
            Card("Undecided", number(tally.undecided), of, "Until blank levels are filled in.", "fair")
        )
    cards.append(Card("Not ready", number(tally.not_ready), of, "The table says what each lacks.", "poor"))
    if agreement := ranking.agreement:
        cases = plural(len(agreement.disagreements), "disagreement")
        cards.append(Card("Agreement", number(agreement.kappa.plain, 2), "kappa", f"{cases}."))
    return cards


def _naming(papers: Sequence[RankedPaper]) -> list[Column]:
    return [
        Column("Rank", [paper.rank for paper in papers], number, "number"),
        Column("Paper", [paper.id for paper in papers], kind="name"),
    ]


def _scores(ranking: Ranking, shown: int | None) -> Section:
    papers = ranking.papers
    columns = [*_naming(papers), verdict_column([paper.verdict for paper in papers])]
    if ranking.method != ranking.basis:
        columns.append(range_column(METHOD_NAMES[ranking.method], [paper.score_range for paper in papers], 3))
    columns += [
        range_column("WSM", [paper.wsm_range for paper in papers], 3),
        range_column("TOPSIS", [paper.topsis_range for paper in papers], 3),
    ]
    if drawn := [paper.simulation for paper in papers if paper.simulation]:
        ranks = [(one.best_rank, one.worst_rank) for one in drawn]
        columns += [
            Column(
                "5% to 95%", [(round(one.p5, 2), round(one.p95, 2)) for one in drawn], ends_text, "number"
            ),
            Column("Ranks", ranks, partial(ends_text, digits=0), "number"),
            Column("Ready in", [one.ready_share for one in drawn], share, "number"),
        ]
    described = {
        changes: describe_changes(changes, ranking.criteria) or None
        for changes in {paper.changes for paper in papers}
    }
    columns += [
        Column("Below required", [paper.unmet or None for paper in papers], ", ".join, "text", "member"),
        Column(
            "Not applicable", [paper.not_applicable or None for paper in papers], ", ".join, "text", "member"
        ),
        Column("To be ready, it needs", [described[paper.changes] for paper in papers], kind="text"),
        Column("Title", [paper.title or None for paper in papers], kind="text"),
    ]
    levels = [
        Column(
            f"{words(name)} (of {one.max})",
            [NOT_APPLICABLE if name in paper.not_applicable else paper.levels[name] for paper in papers],
            level_text,
            "number",
        )
        for name, one in ranking.criteria.items()
    ]
    blocks: list[Block] = [
        DataTable("Papers", columns, shown),
        Fold("Levels", [DataTable("Levels", [*_naming(papers), *levels])], "of each paper"),
    ]
    intro = f"Scores run from 0 to 1, and higher is better. {NOT_A_VERDICT_ON_SCIENCE}"
    if ranking.lower_is_better:
        intro += f" For {METHOD_NAMES[ranking.method]}, lower is better."
    if any(paper.not_applicable for paper in papers):
        intro += " Where a criterion is not applicable, that paper's other weights are rescaled."
    return Section("papers", "Papers", blocks, intro=intro)


def _glossary(ranking: Ranking) -> Section:
    basis = METHOD_NAMES[ranking.basis]
    terms = [
        ("Ready", f"Its {basis} score is above {ranking.threshold:g}: it gives enough to redo the work."),
        ("Undecided", "Some levels are unknown, and the verdict depends on them."),
        ("A score such as 0.4 to 0.7", "The lowest and highest that its unknown levels allow."),
        ("n/a", "The criterion does not apply, so it neither adds to the score nor takes from it."),
        ("To be ready, it needs", "The fewest improvements that would do, each with the level to reach."),
    ]
    shown = dict.fromkeys(["wsm", "topsis", ranking.method, *ranking.papers[0].methods])
    terms += [(METHOD_NAMES[method], _METHOD_MEANINGS[method]) for method in shown]
    if simulation := ranking.simulation:
        draws = (
            f"One of {simulation.draws:,} rescorings (seed {simulation.seed}). "
            f"Each moves the weights by up to {simulation.spread:.0%}, takes one rater's level where they "
            "differ, and fills blanks by chance."
        )
        terms += [
            ("A draw", draws),
            ("5% to 95%", f"The {basis} score in nine draws of ten."),
            ("Ranks", "The best and the worst rank in any draw."),
            ("Ready in", "The share of the draws in which it is ready."),
        ]
    if ranking.comparison:
        terms.append(("Spearman", "How alike two methods rank: 1 is the same order, and 0 is unrelated."))
    scales = [
        (one.title, share(one.weight), " ".join(f"{at} = {text}." for at, text in enumerate(one.levels)))
        for one in ranking.criteria.values()
    ]
    tables = [
        Table(["Term", "Meaning"], terms, None),
        Table(["Criterion", ">Weight", "Levels"], scales, None),
    ]
    return Section("terms", "What the terms and levels mean", tables)


def _basis(ranking: Ranking, paper: RankedPaper) -> Range:
    return paper.wsm_range if ranking.basis == "wsm" else paper.topsis_range


def _spread(ranking: Ranking) -> Section:
    papers = ranking.papers
    has_ranges = any(paper.wsm is None for paper in papers)
    caption = _first_of(papers) + " A bar is the range that blank levels leave open." * has_ranges
    blocks: list[Block] = [_intervals(ranking, papers[:_IN_VIEW], "Scores and their intervals", caption)]
    if rest := papers[_IN_VIEW:_MOST_CHARTED]:
        blocks.append(Fold(f"The next {len(rest)}", [_intervals(ranking, rest, "Scores, continued")]))
    near = "Further down the ranking: the papers whose verdict changes most often between draws."
    blocks.append(_intervals(ranking, _borderline(papers), "Near the threshold", near))

    # A step includes its upper end, as a paper at the threshold is not ready.
    steps = Counter(max(ceil(round(_basis(ranking, paper).low * _BINS, 6)), 1) for paper in papers)
    distribution = Histogram(
        "All scores",
        [steps[step + 1] for step in range(_BINS)],
        Axis(METHOD_NAMES[ranking.basis], 0, 1),
        "Papers",
        "The dashed line is the threshold." + " A range counts by its lower end." * has_ranges,
        "third",
        ranking.threshold,
    )
    weights = [
        Row(one.title, [Mark("bar", 0, one.weight, "muted")], f"{one.weight:.1%}")
        for one in ranking.criteria.values()
    ]
    blocks.append(SideBySide([distribution, RowChart("Weights", weights, Axis(high=0.4, label=share))]))
    return Section("scores", "Scores", [Only("page", blocks)])


def _first_of(papers: Sequence[RankedPaper]) -> str:
    return f"The first {_IN_VIEW} of {len(papers):,}." * (len(papers) > _IN_VIEW)


def _borderline(papers: Sequence[RankedPaper]) -> list[RankedPaper]:
    """Those past the first chart whose verdict the draws change most often, in order of rank."""
    doubts = {
        at: abs(paper.simulation.ready_share - 0.5)
        for at, paper in enumerate(papers[_IN_VIEW:], _IN_VIEW)
        if paper.simulation and 0 < paper.simulation.ready_share < 1
    }
    return [papers[at] for at in sorted(nsmallest(_MOST_BORDERLINE, doubts, key=doubts.__getitem__))]


def _intervals(ranking: Ranking, papers: Sequence[RankedPaper], title: str, caption: str = "") -> RowChart:
    rows = []
    for paper in papers:
        score, drawn = _basis(ranking, paper), paper.simulation
        whisker = [Mark("whisker", drawn.p5, drawn.p95, "muted")] if drawn else []
        marks = [*whisker, *range_marks(score, VERDICT_TONES[paper.verdict])]
        rows.append(Row(paper.id, marks, span(score.low, score.high, 3), paper.title, rank=paper.rank))
    seen = {paper.verdict for paper in papers}
    legend = [Key(words(verdict), "dot", tone) for verdict, tone in VERDICT_TONES.items() if verdict in seen]
    legend += [Key("5% to 95% of the draws", "whisker", "muted")] if ranking.simulation else []
    legend.append(Key(f"Threshold {ranking.threshold:g}", "dashed", "ink"))
    return RowChart(title, rows, Axis(METHOD_NAMES[ranking.basis], 0, 1), caption, legend, ranking.threshold)


def _other_weights(ranking: Ranking, shown: int | None) -> Section:
    papers = ranking.papers
    tallies = [
        (name, *map(number, (one.ready, one.undecided, one.not_ready)))
        for name, one in ranking.scenarios.items()
    ]
    pairs = [
        (
            " and ".join(map(METHOD_NAMES.__getitem__, one.methods)),
            number(one.spearman, 3),
            number(one.largest_move),
        )
        for one in ranking.comparison
    ]
    columns = _naming(papers)
    for name in papers[0].scenarios:
        columns.append(Column(words(name), [one.scenarios[name].rank for one in papers], number, "number"))
    for name in papers[0].methods:
        columns.append(
            Column(METHOD_NAMES[name], [one.methods[name].rank for one in papers], number, "number")
        )
    ranks = DataTable("Ranks", columns, shown)
    blocks: list[Block] = [
        Only("page", [_scenario_chart(papers)]),
        Table(["Weights", ">Ready", ">Undecided", ">Not ready"], tallies),
        Table(["Methods", ">Spearman", ">Largest move"], pairs, None),
        ranks if ranking.comparison else Fold("Every paper's ranks", [ranks]),
    ]
    title = "Other weights and methods" if ranking.comparison else "Other weights"
    intro = "A rank that moves far depends on the choice of weights as well as on the paper."
    return Section("scenarios", title, blocks, intro=intro)


def _scenario_chart(papers: Sequence[RankedPaper]) -> RowChart:
    looks = {
        name: (_SCENARIO_SHAPES[at % len(_SCENARIO_SHAPES)], SERIES_TONES[at % len(SERIES_TONES)])
        for at, name in enumerate(papers[0].scenarios)
    }
    rows = []
    for paper in papers[:_IN_VIEW] if looks else ():
        ranks = [paper.scenarios[name].rank for name in looks]
        marks = [Mark("whisker", min(ranks), max(ranks), "muted")]
        marks += [
            Mark(shape, rank, tone=tone) for rank, (shape, tone) in zip(ranks, looks.values(), strict=True)
        ]
        rows.append(Row(paper.id, marks, " / ".join(map(number, ranks)), paper.title, rank=paper.rank))
    axis = Axis("Rank (1 is best)", 0, 4, lambda rank: whole(rank) if rank else "")
    legend = [Key(name, *look) for name, look in looks.items()]
    return RowChart("Rank under each scenario", rows, axis, _first_of(papers), legend)


def _linmap(fit: LinmapFit) -> Section:
    rows = [(name, number(weight, 3), number(fit.ideal[name], 3)) for name, weight in fit.weights.items()]
    broken = Bullets([f"Not kept: {better} over {worse}" for better, worse in fit.broken])
    kept = f"keeps {fit.preferences - len(fit.broken):,} of {plural(fit.preferences, 'preference')}"
    return Section("linmap", "LINMAP", [Table(["Criterion", ">Weight", ">Ideal"], rows, None), broken], kept)


def _agreement(ranking: Ranking, agreement: Agreement, shown: int | None) -> Section:
    figures = {name: (*astuple(one.kappa), one.alpha.ordinal) for name, one in agreement.criteria.items()}
    figures["mean"] = (*astuple(agreement.kappa), agreement.alpha.ordinal)
    unanimous = {name: f"{one.unanimous:,} of {one.papers:,}" for name, one in agreement.criteria.items()}
    rows = [
        (words(name), unanimous.get(name, ""), *(number(value, 3) for value in values))
        for name, values in figures.items()
    ]

    def drawn(name: str, kappa: float | None, alpha: float | None) -> Row:
        marks = [Mark("dot", kappa)] if kappa is not None else []
        marks += [Mark("ring", alpha, tone="fair")] if alpha is not None else []
        return Row(words(name), marks, f"{number(kappa, 2)} / {number(alpha, 2)}", strong=name == "mean")

    chart = RowChart(
        "Agreement by criterion",
        [drawn(name, values[0], values[-1]) for name, values in figures.items()],
        Axis(high=1),
        legend=[Key("Cohen's kappa", "dot"), Key("Krippendorff's ordinal alpha", "ring", "fair")],
        reference=0,
    )
    header = ["Criterion", ">Unanimous", ">Kappa", ">Linear", ">Quadratic", ">Alpha"]
    blocks: list[Block] = [Only("page", [chart]), Table(header, rows, None)]
    if cases := agreement.disagreements:
        gaps = [max(case.levels.values()) - min(case.levels.values()) for case in cases]
        columns = [
            Column("Paper", [case.id for case in cases], kind="name"),
            Column("Criterion", [case.criterion for case in cases], filter="choice"),
            Column("Gap", gaps, "{:.3g}".format, "number"),
            Column("Levels", [describe_levels(case.levels) for case in cases], kind="text"),
        ]
        title = Heading(plural(len(cases), "disagreement"), "the widest first")
        blocks += [title, DataTable("Disagreements", columns, shown)]
    pairs = ", the mean over pairs of raters," * (len(ranking.raters) > 2)
    intro = (
        f"Raters: {', '.join(ranking.raters)}. Cohen's kappa{pairs} and Krippendorff's ordinal alpha: "
        "1 is full agreement, and 0 is what chance gives."
    )
    return Section("agreement", "Rater agreement", blocks, intro=intro)
