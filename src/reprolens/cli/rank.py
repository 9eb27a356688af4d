from pathlib import Path
from typing import Any, get_args

import click

from reprolens.cli.output import emit, output_options
from reprolens.cli.paper_options import paper_rubric_options
from reprolens.model.ranking import Method
from reprolens.text import printable


@click.command("rank")
@click.argument("tables", nargs=-1, metavar="TABLE...")
@click.option(
    "--sheet", "sheets", multiple=True, metavar="NAME", help="A sheet to read. Repeat for several raters."
)
@paper_rubric_options
@click.option("--ahp", multiple=True, metavar="TABLE", help="Take the weights from pairwise judgements.")
@click.option(
    "--method",
    type=click.Choice(get_args(Method), case_sensitive=False),
    default="wsm",
    show_default=True,
    help="What orders the papers.",
)
@click.option("--preferences", metavar="TABLE", help="For LINMAP: paper ids in the columns better and worse.")
@click.option("--compare", is_flag=True, help="Rank by every method, and compare the rankings.")
@click.option("--draws", default=500, show_default=True, help="Monte Carlo draws; 0 skips them.")
@click.option("--seed", default=0, show_default=True, help="Seeds the draws.")
@click.option("--spread", default=0.2, show_default=True, help="How far a draw may move each weight.")
@click.option(
    "--top",
    type=click.IntRange(0),
    default=200,
    show_default=True,
    help="Papers shown in a terminal; 0 for all.",
)
@click.option("--template", is_flag=True, help="Write a new table to fill in.  [default file: ratings.xlsx]")
@output_options("terminal", "json", "csv", "xlsx", "html")
def command(
    tables: tuple[str, ...],
    ahp: tuple[str, ...],
    top: int,
    template: bool,
    format_: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Score and rank papers rated on the rubric's criteria.

    A TABLE is CSV, TSV or xlsx, with a row for each paper and a column for each criterion. Several tables,
    several sheets or a `rater` column are several raters. A blank is unknown, and makes the score a range.
    """
    if template:
        _write_template(tables, settings["rubric"], format_, output)
        return
    if not tables:
        raise click.UsageError("Name a table of ratings. `reprolens rank --template` writes one to fill in.")

    from reprolens.jobs.rank import rank
    from reprolens.reports.ranking_files import ranking_csv, ranking_json, ranking_xlsx

    if ahp:
        settings["weights"] = _ahp_weights(ahp, settings)
    ranking = rank(tables, **settings)
    for note in ranking.notes:
        click.echo(f"Note: {printable(note)}", err=True)
    if format_ == "terminal":
        from reprolens.reports.terminal.ranking import render_ranking

        emit(render_ranking(ranking, top), output)
    elif format_ == "html":
        from reprolens.reports.html.ranking import ranking_to_html

        emit(ranking_to_html(ranking), output)
    else:
        text = {"json": ranking_json, "csv": ranking_csv}.get(format_)
        emit(text(ranking) if text else ranking_xlsx(ranking), output)


def _ahp_weights(tables: tuple[str, ...], settings: dict[str, Any]) -> dict[str, float]:
    from reprolens.jobs.weights import derive_weights

    if settings["weights"] is not None:
        raise click.UsageError("Give --weights or --ahp, not both.")
    derived = derive_weights(tables, family="paper", rubric=settings["rubric"])
    click.echo(f"AHP: lambda max {derived.lambda_max:.3f}, CR {derived.cr:.3f}", err=True)
    return derived.weights


def _write_template(named: tuple[str, ...], rubric: str | None, format_: str, output: Path | None) -> None:
    from reprolens.reports.template import template_csv, template_workbook
    from reprolens.scoring.paper_rubric import load_paper_rubric

    targets = [*map(Path, named), *([output] if output else [])]
    if len(targets) > 1 or format_ in ("json", "html"):
        raise click.UsageError("--template writes one xlsx or CSV file.")
    target = targets[0] if targets else Path("ratings.csv" if format_ == "csv" else "ratings.xlsx")
    as_csv = format_ == "csv" or target.suffix.lower() == ".csv"
    emit((template_csv if as_csv else template_workbook)(load_paper_rubric(rubric)), target, to_edit=True)
    click.echo(printable(f"Fill it in, then run: reprolens rank {target}"), err=True)
