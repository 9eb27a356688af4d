"""A ranking, and weights from AHP, as a person reads them."""

import shutil
from collections.abc import Sequence

from msgspec.structs import astuple
from rich.cells import cell_len, set_cell_size

from reprolens.model.paper import Range
from reprolens.model.ranking import Agreement, DerivedWeights, LinmapFit, RankedPaper, Ranking
from reprolens.reports.ranking_wording import METHOD_NAMES, describe_changes, describe_levels
from reprolens.reports.terminal.layout import dim, heading, paragraph
from reprolens.reports.terminal.table import table_lines
from reprolens.text import plural, printable

_MOST_DISAGREEMENTS = 20
_ID_WIDTH, _LEAST_TITLE_WIDTH = 48, 14
_CHANGES_WIDTH, _UNBOUNDED_WIDTH = 24, 140


def render_ranking(ranking: Ranking, top: int = 200) -> str:
    """`top` limits the papers and the disagreements shown; 0 shows all."""
    papers = ranking.papers[: top or None]
    sections = [_opening(ranking), _papers(ranking, papers)]
    if ranking.comparison:
        sections.append(_comparison(ranking, papers))
    if ranking.linmap:
        sections.append(_linmap(ranking.linmap))
    if ranking.agreement:
        sections.append(_agreement(ranking.agreement, len(ranking.raters), min(top, _MOST_DISAGREEMENTS)))
    sections.append(_closing(ranking))
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def render_weights(derived: DerivedWeights) -> str:
    lines = [heading("Weights by AHP", f"lambda max {derived.lambda_max:.3f}, CR {derived.cr:.3f}")]
    lines += table_lines(
        ["<Name", "Weight"], [[name, f"{weight:.3f}"] for name, weight in derived.weights.items()]
    )
    if len(derived.judges) > 1:
        rows = [[judge, f"{one.lambda_max:.3f}", f"{one.cr:.3f}"] for judge, one in derived.judges.items()]
        lines += ["", *table_lines(["<Judge", "Lambda max", "CR"], rows)]
    return "\n".join(lines) + "\n"


def _opening(ranking: Ranking) -> list[str]:
    weights = (
        f"{ranking.scenario} weights"
        if ranking.scenario
        else "weights " + ", ".join(f"{name} {one.weight:.3g}" for name, one in ranking.criteria.items())
    )
    facts = [f"Rubric {ranking.rubric.name} {ranking.rubric.version}", weights]
    if ranking.agreement:
        facts.append(f"the mean of {plural(len(ranking.raters), 'rater')}")
    order = METHOD_NAMES[ranking.method] + (" (lower is better)" if ranking.lower_is_better else "")
    return [
        heading(f"{plural(len(ranking.papers), 'paper')}, ranked by {order}"),
        *paragraph("; ".join(facts), "", faint=True),
    ]


def _papers(ranking: Ranking, papers: Sequence[RankedPaper]) -> list[str]:
    columns = {
        "Rank": [f"{paper.rank:,}" for paper in papers],
        "<Paper": [_fit(paper.id, _ID_WIDTH) for paper in papers],
        "<Title": [],
    }
    if ranking.method != ranking.basis:
        columns[METHOD_NAMES[ranking.method]] = [_span(paper.score_range) for paper in papers]
    columns["WSM"] = [_span(paper.wsm_range) for paper in papers]
    columns["TOPSIS"] = [_span(paper.topsis_range) for paper in papers]
    columns["<Verdict"] = [paper.verdict.replace("_", " ") for paper in papers]
    if firmness := [paper.simulation for paper in papers if paper.simulation]:
        columns["Mean"] = [f"{one.mean:.3f}" for one in firmness]
        columns["5–95%"] = [f"{one.p5:.2f}–{one.p95:.2f}" for one in firmness]
        columns["Ranks"] = [
            "–".join(f"{n:,}" for n in sorted({one.best_rank, one.worst_rank})) for one in firmness
        ]
        columns["Ready"] = [_share(one.ready_share) for one in firmness]
    # A file or a pipe has no edge to wrap at.
    screen = shutil.get_terminal_size((_UNBOUNDED_WIDTH, 24)).columns
    room = screen - sum(
        max(map(cell_len, [name.lstrip("<"), *cells])) + 2 for name, cells in columns.items() if cells
    )
    changes = [describe_changes(paper.changes, "→") for paper in papers]
    beside = room >= _CHANGES_WIDTH
    if beside:
        columns["<To be ready"] = changes
        room -= min(max(map(len, [" To be ready", *changes])) + 2, 2 * _CHANGES_WIDTH)
    if room >= _LEAST_TITLE_WIDTH + 2:
        columns["<Title"] = [_fit(paper.title, room - 2) for paper in papers]
    shown = {name: cells for name, cells in columns.items() if any(cells)}
    lines = table_lines(list(shown), list(zip(*shown.values(), strict=True)))
    if not beside and any(changes):
        rows = [row for row in zip(columns["<Paper"], changes, strict=True) if row[1]]
        lines += ["", *table_lines(["<Paper", "<To be ready"], rows)]
    if hidden := len(ranking.papers) - len(papers):
        lines.append(dim(f"  and {hidden:,} more; --top 0 shows all"))
    if simulation := ranking.simulation:
        legend = (
            f"Mean, 5–95%, Ranks and Ready are of {METHOD_NAMES[ranking.basis]} over "
            f"{plural(simulation.draws, 'draw')} (seed {simulation.seed}). Each moves the weights by up to "
            f"{simulation.spread:.0%}, takes one rater's level where they differ, and fills blanks."
        )
        lines += ["", *paragraph(legend, faint=True)]
    return lines


def _comparison(ranking: Ranking, papers: Sequence[RankedPaper]) -> list[str]:
    names = [METHOD_NAMES[name] for name in papers[0].methods]
    ranks = [
        [_fit(paper.id, _ID_WIDTH), *(f"{one.rank:,}" for one in paper.methods.values())] for paper in papers
    ]
    pairs = [
        [
            " and ".join(METHOD_NAMES[name] for name in one.methods),
            _figure(one.spearman),
            f"{one.largest_move:,}",
        ]
        for one in ranking.comparison
    ]
    by_paper = table_lines(["<Paper", *names], ranks)
    return [
        heading("Ranks by method"),
        *by_paper,
        "",
        *table_lines(["<Methods", "Spearman", "Largest move"], pairs),
    ]


def _linmap(fit: LinmapFit) -> list[str]:
    kept = f"keeps {fit.preferences - len(fit.broken):,} of {plural(fit.preferences, 'preference')}"
    rows = [[name, f"{weight:.3f}", f"{fit.ideal[name]:.3f}"] for name, weight in fit.weights.items()]
    lines = [heading("LINMAP", kept), *table_lines(["<Criterion", "Weight", "Ideal"], rows)]
    if fit.broken:
        broken = ", ".join(f"{better} over {worse}" for better, worse in fit.broken[:10])
        lines += paragraph(f"Not kept: {broken}{', ...' if len(fit.broken) > 10 else ''}")
    return lines


def _agreement(agreement: Agreement, raters: int, top: int) -> list[str]:
    rows = [
        [
            name,
            f"{one.unanimous:,} of {one.papers:,}",
            *map(_figure, (*astuple(one.kappa), one.alpha.ordinal)),
        ]
        for name, one in agreement.criteria.items()
    ]
    rows.append(["mean", "", *map(_figure, (*astuple(agreement.kappa), agreement.alpha.ordinal))])
    kappa = "Cohen's kappa" + (" (mean over pairs)" if raters > 2 else "")
    lines = [heading("Rater agreement", f"{kappa} and Krippendorff's ordinal alpha")]
    lines += table_lines(["<Criterion", "Agree", "Kappa", "Linear", "Quadratic", "Alpha"], rows)
    if shown := agreement.disagreements[: top or None]:
        cases = [[_fit(one.id, _ID_WIDTH), one.criterion, describe_levels(one.levels)] for one in shown]
        lines += ["", heading(plural(len(agreement.disagreements), "disagreement"), "the widest first")]
        lines += table_lines(["<Paper", "<Criterion", "<Levels"], cases)
    if hidden := len(agreement.disagreements) - len(shown):
        lines.append(dim(f"  and {hidden:,} more; --top 0 shows all"))
    return lines


def _closing(ranking: Ranking) -> list[str]:
    rule = f"{METHOD_NAMES[ranking.basis]} above {ranking.threshold:g}" + "".join(
        f", {name} at least {one.required:g}" for name, one in ranking.criteria.items() if one.required
    )
    lines = [heading(f"{ranking.tally.ready:,} of {len(ranking.papers):,} ready", f"({rule})")]
    if ranking.tally.undecided:
        lines.append(f"{ranking.tally.undecided:,} undecided until blank levels are filled in")
    others = [f"{name} {one.ready:,}" for name, one in ranking.scenarios.items() if name != ranking.scenario]
    return lines + (
        paragraph(f"Ready under other weights: {', '.join(others)}", "", faint=True) if others else []
    )


def _fit(text: str, room: int) -> str:
    text = printable(" ".join(text.split()))
    return text if cell_len(text) <= room else set_cell_size(text, room - 1) + "…"


def _span(scores: Range) -> str:
    if scores.low == scores.high:
        return f"{scores.low:.3f}"
    return f"{scores.low:.3f}{' to ' if scores.low < 0 else '–'}{scores.high:.3f}"


def _share(share: float) -> str:
    """Rounding must not turn 'nearly always' into 'always'."""
    return f"{share if share in (0, 1) else min(max(share, 0.01), 0.99):.0%}"


def _figure(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.3f}"
