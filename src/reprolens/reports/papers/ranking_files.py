"""A ranking as JSON, CSV and a workbook."""

from collections.abc import Iterator

import msgspec

from reprolens.model.ranking import Agreement, Firmness, RankedPaper, Ranking
from reprolens.reports.json import to_json
from reprolens.reports.papers.wording import describe_changes, describe_levels
from reprolens.reports.spreadsheet import Sheet, Value, to_csv, to_xlsx

_MOST_PAPERS_INDENTED = 2_000


def ranking_json(ranking: Ranking) -> str:
    """A long ranking is not indented, which would double its size."""
    if len(ranking.papers) <= _MOST_PAPERS_INDENTED:
        return to_json(ranking)
    return msgspec.json.Encoder().encode_lines([ranking]).decode()


def ranking_csv(ranking: Ranking) -> str:
    sheet = _papers_sheet(ranking)
    return to_csv(sheet.header, sheet.rows)


def ranking_xlsx(ranking: Ranking) -> bytes:
    sheets = [
        _papers_sheet(ranking),
        Sheet("Settings", ("setting", "value"), _settings(ranking), {"setting": 28, "value": 66}),
    ]
    if ranking.comparison:
        pairs: list[list[Value]] = [
            [*one.methods, one.spearman, one.largest_move] for one in ranking.comparison
        ]
        sheets.append(Sheet("Methods", ("first method", "second method", "spearman", "largest_move"), pairs))
    if ranking.agreement:
        sheets += _agreement_sheets(ranking.agreement)
    return to_xlsx(sheets)


def _papers_sheet(ranking: Ranking) -> Sheet:
    """It holds the mean levels under their names, so `rank` can read it again."""
    first = ranking.papers[0]
    other_method = ranking.method != ranking.basis
    header = ["id", "title", "rank", "wsm", "topsis", "ready", "verdict"]
    header += ["wsm_low", "wsm_high", "topsis_low", "topsis_high"]
    header += ["score", "score_low", "score_high"] * other_method
    header += [*ranking.criteria, "raters", "unmet", "changes"]
    header += Firmness.__struct_fields__ if ranking.simulation else ()
    header += [f"rank_{name}" for name in (*first.scenarios, *first.methods)]
    described = {
        changes: describe_changes(changes, ranking.criteria)
        for changes in {paper.changes for paper in ranking.papers}
    }

    def row(paper: RankedPaper) -> list[Value]:
        wsm, topsis = paper.wsm_range, paper.topsis_range
        cells: list[Value] = [
            paper.id,
            paper.title,
            paper.rank,
            paper.wsm,
            paper.topsis,
            paper.ready,
            paper.verdict,
        ]
        cells += wsm.low, wsm.high, topsis.low, topsis.high
        if other_method:
            cells += paper.score, paper.score_range.low, paper.score_range.high
        cells += [
            "n/a" if name in paper.not_applicable else level if level is None or level % 1 else int(level)
            for name, level in paper.levels.items()
        ]
        cells += paper.raters, " ".join(paper.unmet), described[paper.changes]
        if paper.simulation:
            cells += msgspec.structs.astuple(paper.simulation)
        cells += [standing.rank for standing in (*paper.scenarios.values(), *paper.methods.values())]
        return cells

    return Sheet("Ranking", header, map(row, ranking.papers), {"id": 18, "title": 30, "changes": 30})


def _settings(ranking: Ranking) -> Iterator[tuple[str, Value]]:
    yield "tool", f"{ranking.tool.name} {ranking.tool.version}"
    yield "rubric", f"{ranking.rubric.name} {ranking.rubric.version}"
    yield "rubric sha256", ranking.rubric.sha256
    yield "ranked by", ranking.method
    yield f"ready above this {ranking.basis}", ranking.threshold
    yield "scenario", ranking.scenario
    for name, criterion in ranking.criteria.items():
        yield f"weight of {name}", criterion.weight
        if criterion.required:
            yield f"required level of {name}", criterion.required
        if ranking.linmap:
            yield f"LINMAP weight of {name}", ranking.linmap.weights[name]
            yield f"LINMAP ideal of {name}", ranking.linmap.ideal[name]
    if ranking.simulation:
        yield from msgspec.structs.asdict(ranking.simulation).items()
    yield from (("rated by", rater) for rater in ranking.raters)
    yield from (("note", note) for note in ranking.notes)


def _agreement_sheets(agreement: Agreement) -> list[Sheet]:
    astuple = msgspec.structs.astuple
    header = ["criterion", "papers", "unanimous", "kappa", "kappa_linear", "kappa_quadratic"]
    header += ["alpha_nominal", "alpha_ordinal", "alpha_interval"]
    figures: list[list[Value]] = [
        [name, one.papers, one.unanimous, *astuple(one.kappa), *astuple(one.alpha)]
        for name, one in agreement.criteria.items()
    ]
    figures.append(["mean", None, None, *astuple(agreement.kappa), *astuple(agreement.alpha)])
    disagreements = ((one.id, one.criterion, describe_levels(one.levels)) for one in agreement.disagreements)
    return [
        Sheet("Agreement", header, figures, {"criterion": 18}),
        Sheet("Disagreements", ("id", "criterion", "levels"), disagreements, {"criterion": 18, "levels": 60}),
    ]
