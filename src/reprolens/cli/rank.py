from pathlib import Path
from typing import Any, get_args

import click

from reprolens.cli.output import emit, output_options
from reprolens.cli.paper_options import paper_rubric_options
from reprolens.errors import ReprolensError
from reprolens.files import replacing
from reprolens.model.ranking import Method, Ranking
from reprolens.text import plural, printable
lazy from reprolens.jobs.rank import rank
lazy from reprolens.jobs.weights import derive_weights
lazy from reprolens.reports.papers.author_page import author_pages
lazy from reprolens.reports.papers.ranking import ranking_document
lazy from reprolens.reports.papers.ranking_files import ranking_csv, ranking_json, ranking_xlsx
lazy from reprolens.reports.papers.template import template_csv, template_workbook
lazy from reprolens.reports.render import write
lazy from reprolens.scoring.paper_rubric import load_paper_rubric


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
@click.option(
    "--author-pages",
    "pages_folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write a page for each paper's authors, which names no other paper.",
)
@output_options("terminal", "json", "csv", "xlsx", "html", "markdown")
def command(
    tables: tuple[str, ...],
    ahp: tuple[str, ...],
    top: int,
    template: bool,
    pages_folder: Path | None,
    format_: str,
    output: Path | None,
    **settings: Any,
) -> None:
    """Score and rank papers rated on the rubric's criteria.

    A TABLE is CSV, TSV or xlsx, with a row for each paper and a column for each criterion. Several tables,
    several sheets or a `rater` column are several raters. A blank is unknown, and makes the score a range;
    n/a leaves the criterion out for that paper.
    """
    if template:
        _write_template(tables, settings["rubric"], format_, output)
        return
    if not tables:
        raise click.UsageError("Name a table of ratings. `reprolens rank --template` writes one to fill in.")
    if ahp:
        settings["weights"] = _ahp_weights(ahp, settings)
    ranking = rank(tables, **settings)
    for note in ranking.notes:
        click.echo(f"Note: {printable(note)}", err=True)
    if format_ in ("json", "csv", "xlsx"):
        as_file = {"json": ranking_json, "csv": ranking_csv}.get(format_)
        emit(as_file(ranking) if as_file else ranking_xlsx(ranking), output)
    else:
        emit(write(ranking_document(ranking, top), format_), output)
    if pages_folder:
        _write_author_pages(ranking, pages_folder)


def _write_author_pages(ranking: Ranking, folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ReprolensError(f"Cannot write {folder}: {error.strerror}") from error
    for name, page in author_pages(ranking).items():
        with replacing(folder / f"{name}.html") as draft:
            draft.write_text(write(page, "html"), errors="replace")
    click.echo(printable(f"Wrote {plural(len(ranking.papers), 'page')} for authors in {folder}."), err=True)


def _ahp_weights(tables: tuple[str, ...], settings: dict[str, Any]) -> dict[str, float]:
    if settings["weights"] is not None:
        raise click.UsageError("Give --weights or --ahp, not both.")
    derived = derive_weights(tables, family="paper", rubric=settings["rubric"])
    click.echo(f"AHP: lambda max {derived.lambda_max:.3f}, CR {derived.cr:.3f}", err=True)
    return derived.weights


def _write_template(named: tuple[str, ...], rubric: str | None, format_: str, output: Path | None) -> None:
    targets = [*map(Path, named), *([output] if output else [])]
    if len(targets) > 1 or format_ in ("json", "html", "markdown"):
        raise click.UsageError("--template writes one xlsx or CSV file.")
    target = targets[0] if targets else Path("ratings.csv" if format_ == "csv" else "ratings.xlsx")
    as_csv = format_ == "csv" or target.suffix.lower() == ".csv"
    emit((template_csv if as_csv else template_workbook)(load_paper_rubric(rubric)), target, to_edit=True)
    click.echo(printable(f"Fill it in, then run: reprolens rank {target}"), err=True)
